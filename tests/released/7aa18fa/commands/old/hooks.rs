use opsmith_ir::hooks::*;
use opsmith_ir::*;

include_dialect!("aged");
