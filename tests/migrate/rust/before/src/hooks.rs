use opsmith_ir::{Op, Result};

use super::{OwnOp, ShadowOp};

pub const LIMIT: i64 = 10;

pub fn check_even(op: Op<'_>, n: i64) -> Result {
    op.require(n % 2 == 0, "is odd")
}

/// Three is too many.
pub fn verify_own(op: OwnOp<'_>) -> Result {
    if op.n() == 3 {
        return Err(op.error(format!("op is {}, \
 which is three", op.n())));
    }

    Ok(())
}

pub(crate) fn verify_shadow<'a>(op: ShadowOp<'a>) -> Result {
    let (n, op) = (op.n(), *op);
    op.require(n > 0, "is not positive")
}
