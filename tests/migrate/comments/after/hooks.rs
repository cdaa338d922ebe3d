use opsmith_ir::Result;
use opsmith_ir::hooks::Verify;

impl Verify for FirstOp<'_> {
    /// 25
    /* 26 */ // 27
fn verify(self) -> Result {
        self.require(false, "never")
    }
}
