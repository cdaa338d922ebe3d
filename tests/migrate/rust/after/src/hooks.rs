use opsmith_ir::{Op, Result};
use opsmith_ir::hooks::Verify;

use super::{OwnOp, ShadowOp};

pub const LIMIT: i64 = 10;

pub fn check_even(op: Op<'_>, n: i64) -> Result {
    op.require(n % 2 == 0, "is odd")
}

impl Verify for OwnOp<'_> {
    /// Three is too many.
    fn verify(self) -> Result {
        if self.n() == 3 {
            return Err(self.error(format!("op is {}, \
 which is three", self.n())));
        }

        Ok(())
    }
}

impl<'a> Verify for ShadowOp<'a> {
    fn verify(self) -> Result {
        let op = self;
        let (n, op) = (op.n(), *op);
        op.require(n > 0, "is not positive")
    }
}

impl Verify for super::DirectOp<'_> {
    fn verify(self) -> Result {
        check_even(*self, self.n())
    }
}

impl Verify for super::DeepOp<'_> {
    fn verify(self) -> Result {
        check_even(*self, self.n())
    }
}

impl Verify for super::InlineOp<'_> {
    fn verify(self) -> Result {
        #[allow(unused_imports)]
        use {opsmith_ir::*, super::*};
        let limit = IntegerAttr::i64(self.context(), LIMIT);
        if self.n() > 10 {
            return Err(self.error(format!("is over {limit}")));
        }
        opsmith_ir::Result::Ok(())
    }
}

impl Verify for super::FirstOp<'_> {
    fn verify(self) -> Result {
        self.require(self.n() != 1, "is one")
    }
}

impl Verify for super::SecondOp<'_> {
    fn verify(self) -> Result {
        self.require(self.n() != 1, "is one")
    }
}
