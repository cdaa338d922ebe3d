//! What the ops of arith and index compute, at any width, for folding and for running.
//! A function gives `None` for poison or undefined behaviour.

use std::cmp::{max_by, min_by};

use opsmith_ir::Int;
use opsmith_ir::Sign::{Signed, Unsigned};

macro_rules! functions {
    (|$a:ident, $b:ident| $($name:ident: $result:expr;)*) => {$(
        #[inline]
        pub(crate) fn $name($a: &Int, $b: &Int) -> Option<Int> {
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
