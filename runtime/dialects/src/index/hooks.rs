//! The hooks of the dialect. Each op folds by its function in [`integers`], tried at both widths.

use opsmith_ir::Sign::{Signed, Unsigned};
use opsmith_ir::hooks::{CastTypes, Fold, Folded, MaterializeConstant, ValueNames};
use opsmith_ir::{AttrId, BoolAttr, Builder, Int, IntegerAttr, Sign, Type, TypeId, Value, ValueId};

use super::*;
use crate::integers;

const NARROW: u32 = 32;
const WIDE: u32 = 64;

impl MaterializeConstant for IndexDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let value = b.context().attr(value);
        match ty {
            TypeId::I1 => {
                Some(BoolConstantOp::build(b, value.cast::<BoolAttr>()?.value()).ok()?.result())
            }
            TypeId::INDEX => Some(ConstantOp::build(b, value.to_i64()?).ok()?.result()),
            _ => None,
        }
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(IntegerAttr::index(self.context(), self.value()).into())
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.result(), &format!("idx{}", self.value()));
    }
}

impl Fold for BoolConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(BoolAttr::get(self.context(), self.value()).into())
    }
}

impl ValueNames for BoolConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        name(self.result(), if self.value() { "true" } else { "false" });
    }
}

/// What a constant is where an index has this width.
fn known(value: Value<'_>, width: u32) -> Option<Int> {
    let number = value.constant()?.cast::<IntegerAttr>()?.value();
    Some(if value.ty().is_index() { number.resize(width, Signed) } else { number.clone() })
}

/// The constant of type `ty` that `compute` gives for either width of an index.
fn on_any_target(ty: Type<'_>, compute: impl Fn(u32) -> Option<Int>) -> Option<Folded> {
    let (narrow, wide) = (compute(NARROW)?, compute(WIDE)?);
    if wide.resize(narrow.width(), Signed) != narrow {
        return None;
    }
    IntegerAttr::from_int(ty.context(), ty, wide).ok().map(Folded::from)
}

/// An op may also name the right operand with which it gives one of its operands.
macro_rules! folders {
    ($($op:ident $function:ident $(, $special:literal gives $operand:ident)*;)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                $(if known(self.rhs(), WIDE) == Some(Int::new(WIDE, $special)) {
                    return Some(self.$operand().into());
                })*
                on_any_target(self.result().ty(), |width| {
                    integers::$function(&known(self.lhs(), width)?, &known(self.rhs(), width)?)
                })
            }
        }
    )*};
}

folders! {
    AddOp add, 0 gives lhs;
    SubOp sub, 0 gives lhs;
    MulOp mul, 1 gives lhs, 0 gives rhs;
    MaxSOp max_signed;
    MaxUOp max_unsigned;
    MinSOp min_signed;
    MinUOp min_unsigned;
    DivSOp div_signed;
    DivUOp div_unsigned;
    CeilDivSOp ceil_div_signed;
    CeilDivUOp ceil_div_unsigned;
    FloorDivSOp floor_div_signed;
    RemSOp rem_signed;
    RemUOp rem_unsigned;
    AndOp and;
    OrOp or;
    XOrOp xor;
    ShlOp shift_left;
    ShrSOp shift_right_signed;
    ShrUOp shift_right_unsigned;
}

macro_rules! casts {
    ($($op:ident $sign:expr,)*) => {$(
        impl CastTypes for $op<'_> {
            fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
                matches!((inputs, outputs), ([from], [to]) if from.is_index() != to.is_index())
            }
        }

        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                let ty = self.output().ty();
                on_any_target(ty, |width| {
                    Some(known(self.input(), width)?.resize(ty.bit_width().unwrap_or(width), $sign))
                })
            }
        }
    )*};
}

casts!(CastSOp Signed, CastUOp Unsigned,);

/// The least and the greatest that a value can be, read with a sign.
fn range(value: Value<'_>, width: u32, sign: Sign) -> [Int; 2] {
    if let Some(number) = known(value, width) {
        return [number.clone(), number];
    }
    let (floor, ceiling) = match sign {
        Signed => (value.defined_by().map(MaxSOp::rhs), value.defined_by().map(MinSOp::rhs)),
        Unsigned => (value.defined_by().map(MaxUOp::rhs), value.defined_by().map(MinUOp::rhs)),
    };
    [
        floor.and_then(|it| known(it, width)).unwrap_or_else(|| Int::min_value(width, sign)),
        ceiling.and_then(|it| known(it, width)).unwrap_or_else(|| Int::max_value(width, sign)),
    ]
}

impl CmpOp<'_> {
    /// Its result, if the ranges of its operands under one reading settle that.
    fn outcome(self, width: u32, sign: Sign) -> Option<bool> {
        let predicate = self.pred();
        let [[lhs_low, lhs_high], [rhs_low, rhs_high]] =
            [self.lhs(), self.rhs()].map(|it| range(it, width, sign));
        // A range that keeps to one top bit is in the same order under both readings.
        let is_ordered = predicate.sign().is_none_or(|it| it == sign)
            || lhs_low.is_negative() == lhs_high.is_negative()
                && rhs_low.is_negative() == rhs_high.is_negative();
        let is_settled = match predicate.sign() {
            Some(_) => predicate.holds(&lhs_low, &rhs_high) == predicate.holds(&lhs_high, &rhs_low),
            None => lhs_low.compare(&rhs_high, sign) == lhs_high.compare(&rhs_low, sign),
        };
        (is_ordered && is_settled).then(|| predicate.holds(&lhs_low, &rhs_high))
    }
}

impl Fold for CmpOp<'_> {
    fn fold(self) -> Option<Folded> {
        on_any_target(self.result().ty(), |width| {
            if self.lhs() == self.rhs() {
                let any = Int::new(width, 0);
                return Some(self.pred().holds(&any, &any).into());
            }
            self.outcome(width, Signed).or_else(|| self.outcome(width, Unsigned)).map(Int::from)
        })
    }
}
