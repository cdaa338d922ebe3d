use opsmith_ir::Result;
use opsmith_ir::hooks::Verify;

use super::AssumingAllOp;

impl Verify for AssumingAllOp<'_> {
    fn verify(self) -> Result {
        if self.inputs().is_empty() {
            return Err(self.error("no operands specified"));
        }
        Ok(())
    }
}
