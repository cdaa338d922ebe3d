//! What each op computes, at any width. A function gives `None` for poison or undefined behaviour.

use std::cmp::{max_by, min_by};

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::{Int, Sign};

use super::IndexCmpPredicate;

macro_rules! functions {
    (|$a:ident, $b:ident| $($name:ident: $result:expr;)*) => {$(
        pub(super) fn $name($a: &Int, $b: &Int) -> Option<Int> {
            $result
        }
    )*};
}

functions! { |a, b|
    add: Some(a.wrapping_add(b));
    sub: Some(a.wrapping_sub(b));
    mul: Some(a.wrapping_mul(b));
    max_signed: Some(max_by(a, b, |a, b| a.compare(b, Signed)).clone());
    max_unsigned: Some(max_by(a, b, |a, b| a.compare(b, Unsigned)).clone());
    min_signed: Some(min_by(a, b, |a, b| a.compare(b, Signed)).clone());
    min_unsigned: Some(min_by(a, b, |a, b| a.compare(b, Unsigned)).clone());
    div_signed: a.checked_div(b, Signed);
    div_unsigned: a.checked_div(b, Unsigned);
    ceil_div_signed: a.checked_div_ceil(b, Signed);
    ceil_div_unsigned: a.checked_div_ceil(b, Unsigned);
    floor_div_signed: a.checked_div_floor(b, Signed);
    rem_signed: a.checked_rem(b, Signed);
    rem_unsigned: a.checked_rem(b, Unsigned);
    and: Some(a & b);
    or: Some(a | b);
    xor: Some(a ^ b);
    shift_left: Some(a.shift_left(distance(b)?));
    shift_right_signed: Some(a.shift_right(distance(b)?, Signed));
    shift_right_unsigned: Some(a.shift_right(distance(b)?, Unsigned));
}

fn distance(amount: &Int) -> Option<u32> {
    u32::try_from(amount.to_u64()?).ok().filter(|&distance| distance < amount.width())
}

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
