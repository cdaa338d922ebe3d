//! What a comparison asks.

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::{Int, Sign};

use super::IndexCmpPredicate;

impl IndexCmpPredicate {
    /// Whether it holds for two integers of one width.
    pub fn holds(self, lhs: &Int, rhs: &Int) -> bool {
        let order = lhs.compare(rhs, self.sign().unwrap_or(Signed));
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Slt | Self::Ult => order.is_lt(),
            Self::Sle | Self::Ule => order.is_le(),
            Self::Sgt | Self::Ugt => order.is_gt(),
            Self::Sge | Self::Uge => order.is_ge(),
        }
    }

    /// How it reads its operands, if it asks for their order.
    pub(super) fn sign(self) -> Option<Sign> {
        match self {
            Self::Eq | Self::Ne => None,
            Self::Slt | Self::Sle | Self::Sgt | Self::Sge => Some(Signed),
            Self::Ult | Self::Ule | Self::Ugt | Self::Uge => Some(Unsigned),
        }
    }
}
