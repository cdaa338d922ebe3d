//! The hooks of the dialect itself, and of `arith.constant`.

use opsmith_ir::hooks::{Fold, Folded, MaterializeConstant, ValueNames, Verify};
use opsmith_ir::{
    AttrId, Builder, DenseElementsAttr, ElementsAttr, FloatAttr, IntegerAttr, IntegerType, Result,
    Sign, TypeId, TypedAttr, Value, ValueId, VectorType,
};

use super::{ArithDialect, ConstantOp};
use crate::ub::{self, PoisonOp};

/// Builds the `arith.constant` or `ub.poison` of this value and type, if there can be one.
pub fn materialize(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
    let value = b.context().attr(value);
    if ub::is_poison(value) {
        return Some(PoisonOp::build(b, ty).ok()?.result());
    }
    let value =
        value.cast::<TypedAttr>().filter(|it| it.ty().id() == ty && fault(*it).is_none())?;
    Some(ConstantOp::build(b, value).ok()?.result())
}

impl MaterializeConstant for ArithDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        materialize(b, value, ty)
    }
}

/// Why `arith.constant` cannot hold a value.
fn fault(value: TypedAttr<'_>) -> Option<&'static str> {
    let ty = value.ty();
    if ty.is::<IntegerType>() && !ty.is_signless_integer() {
        return Some("integer return type must be signless");
    }
    if !(value.is::<IntegerAttr>() || value.is::<FloatAttr>() || value.is::<ElementsAttr>()) {
        return Some("value must be an integer, float, or elements attribute");
    }
    let is_splat = value.cast().is_some_and(DenseElementsAttr::is_splat);
    // The spelling is MLIR's.
    (ty.cast().is_some_and(VectorType::is_scalable) && !is_splat).then_some(
        "intializing scalable vectors with elements attribute is not supported unless it's a \
         vector splat",
    )
}

impl Verify for ConstantOp<'_> {
    fn verify(self) -> Result {
        fault(self.value()).map_or(Ok(()), |fault| Err(self.error(fault)))
    }
}

impl Fold for ConstantOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(self.value().into())
    }
}

impl ValueNames for ConstantOp<'_> {
    fn value_names(self, name: &mut dyn FnMut(Value<'_>, &str)) {
        let (result, ty) = (self.result(), self.value().ty());
        let Some(number) = self.value().cast().map(IntegerAttr::value) else {
            return name(result, "cst");
        };
        // Constants are so many that `format!` would show in the time to print.
        let (mut small, mut bits) = (itoa::Buffer::new(), itoa::Buffer::new());
        let (wide, signed);
        if let Some(number) = number.to_i64() {
            signed = small.format(number);
        } else {
            wide = number.display(Sign::Signed).to_string();
            signed = &wide;
        }
        match ty.bit_width() {
            Some(1) => name(result, if number.is_zero() { "false" } else { "true" }),
            Some(width) => name(result, &["c", signed, "_i", bits.format(width)].concat()),
            None => name(result, &["c", signed].concat()),
        }
    }
}
