use opsmith_ir::Result;

/// 25
pub /* 26 */ fn check_first(
    op: FirstOp<'_>, // 27
) -> Result {
    op.require(false, "never")
}
