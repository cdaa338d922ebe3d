//! What the ops do when a program runs, where an index has 64 bits.

use opsmith_ir::run::{Datum, Step};
use opsmith_ir::{Context, Int, Op, Result, Sign};

use super::*;
use crate::integers::*;
use crate::running::{attach, attach_results, division, natively, on_integers, signature, unary};

const WIDTH: u32 = 64;

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        AddOp => natively!(op, on_integers(*op, add), [i64], |a, b| Some(a.wrapping_add(b)));
        SubOp => natively!(op, on_integers(*op, sub), [i64], |a, b| Some(a.wrapping_sub(b)));
        MulOp => natively!(op, on_integers(*op, mul), [i64], |a, b| Some(a.wrapping_mul(b)));
        MaxSOp => on_integers(*op, max_signed);
        MaxUOp => on_integers(*op, max_unsigned);
        MinSOp => on_integers(*op, min_signed);
        MinUOp => on_integers(*op, min_unsigned);
        AndOp => on_integers(*op, and);
        OrOp => on_integers(*op, or);
        XOrOp => on_integers(*op, xor);
        ShlOp => on_integers(*op, shift_left);
        ShrSOp => on_integers(*op, shift_right_signed);
        ShrUOp => on_integers(*op, shift_right_unsigned);
        DivSOp => division(*op, div_signed, false);
        DivUOp => division(*op, div_unsigned, false);
        CeilDivSOp => division(*op, ceil_div_signed, false);
        CeilDivUOp => division(*op, ceil_div_unsigned, false);
        FloorDivSOp => division(*op, floor_div_signed, false);
        RemSOp => division(*op, rem_signed, false);
        RemUOp => division(*op, rem_unsigned, false);
        CastSOp => cast(*op, Sign::Signed);
        CastUOp => cast(*op, Sign::Unsigned);
        CmpOp => {
            let predicate = op.pred();
            on_integers(*op, move |a, b| Some(predicate.holds(a, b).into()))
        };
    });
    attach_results!(context, |op, machine| {
        SizeOfOp => Datum::index(WIDTH.into());
    });
}

fn cast(op: Op<'_>, sign: Sign) -> Result<Step<'_>> {
    let width = signature::<1>(op).1.ty().bit_width().unwrap_or(WIDTH);
    unary(op, move |x: Int| x.resize(width, sign))
}
