//! The hooks of the dialect itself, and what the hooks of its ops share.

use opsmith_ir::hooks::MaterializeConstant;
use opsmith_ir::{
    Attr, AttrId, BoolAttr, Builder, Context, DenseElementsAttr, Op, RankedTensorType, Result,
    Type, TypeId, Value, ValueId,
};

use super::*;
use crate::{arith, ub};

/// The most dimensions that a constant shape may have. A splat could claim billions.
pub(super) const MAX_RANK: usize = 1 << 16;

impl MaterializeConstant for ShapeDialect {
    fn materialize_constant(b: &mut Builder<'_, '_>, value: AttrId, ty: TypeId) -> Option<ValueId> {
        let (attr, view) = (b.context().attr(value), b.context().ty(ty));
        Some(match view {
            _ if ub::is_poison(attr) => arith::materialize(b, value, ty)?,
            _ if view.is::<ShapeType>() || is_extent_tensor(view) => {
                ConstShapeOp::builder(value).result_types(&[ty]).build(b).ok()?.result()
            }
            _ if view.is::<SizeType>() => ConstSizeOp::build(b, attr.to_i64()?).ok()?.result(),
            _ if view.is::<WitnessType>() => {
                ConstWitnessOp::build(b, attr.cast::<BoolAttr>()?.value()).ok()?.result()
            }
            _ => arith::materialize(b, value, ty)?,
        })
    }
}

pub(super) fn is_extent_tensor(ty: Type<'_>) -> bool {
    ty.cast::<RankedTensorType>().is_some_and(|it| it.rank() == 1 && it.element_type().is_index())
}

/// `tensor<RANKxindex>`, where the rank may be `DYNAMIC`.
pub(super) fn extent_tensor(context: &Context, rank: i64) -> Result<TypeId> {
    Ok(RankedTensorType::get(context, &[rank], TypeId::INDEX)?.id())
}

/// The constant that stands for a shape.
pub(super) fn shape_constant<'a>(context: &'a Context, extents: &[i64]) -> Option<Attr<'a>> {
    let ty = extent_tensor(context, extents.len().try_into().ok()?).ok()?;
    DenseElementsAttr::from_i64s(context, ty, extents.iter().copied()).ok().map(Into::into)
}

/// The sizes of a shape that is a constant.
pub(super) fn known_extents(shape: Value<'_>) -> Option<Vec<i64>> {
    let dense = shape.constant()?.cast::<DenseElementsAttr>().filter(|it| it.len() <= MAX_RANK)?;
    dense.ints()?.map(|extent| extent.to_i64()).collect()
}

/// The value of a size or an index that is a constant.
pub(super) fn known_size(size: Value<'_>) -> Option<i64> {
    size.constant()?.to_i64()
}

/// Checks that the result can pass on an error that an operand may hold.
pub(super) fn check_errors_pass(op: Op<'_>, result: &str, can_hold_error: bool) -> Result {
    let may_be_error =
        |ty: Type<'_>| ty.is::<SizeType>() || ty.is::<ShapeType>() || ty.is::<ValueShapeType>();
    if can_hold_error || !op.operands().types().any(may_be_error) {
        return Ok(());
    }
    Err(op.error(format!(
        "if at least one of the operands can hold error values then the result must be of type \
         `{result}` to propagate them"
    )))
}
