//! Constant vectors, and the lanes that they are indexed by.

use opsmith_ir::hooks::Folded;
use opsmith_ir::{
    Attr, BoolAttr, Context, DenseElementsAttr, FloatAttr, IntegerAttr, Type, Value, VectorType,
};

use crate::ub::{PoisonAttr, is_poison};

/// No fold or pattern spells out more lanes than this, unless its input already did.
pub(super) const MAX_LANES: usize = 1 << 12;

pub(super) fn poison(context: &Context) -> Folded {
    PoisonAttr::get(context).into()
}

pub(super) fn is_poison_value(value: Value<'_>) -> bool {
    value.constant().is_some_and(is_poison)
}

pub(super) fn dense(value: Value<'_>) -> Option<DenseElementsAttr<'_>> {
    value.constant()?.cast()
}

/// The number that a scalar is known to be.
pub(super) fn number(value: Value<'_>) -> Option<Attr<'_>> {
    value.constant().filter(|attr| attr.is::<IntegerAttr>() || attr.is::<FloatAttr>())
}

pub(super) fn known_index(value: Value<'_>) -> Option<i64> {
    value.constant()?.to_i64()
}

/// The constant of a scalar or vector type that has one number in every lane.
pub(super) fn filled<'a>(ty: Type<'a>, number: Attr<'a>) -> Option<Attr<'a>> {
    if !ty.is::<VectorType>() {
        return Some(number);
    }
    DenseElementsAttr::splat(ty.context(), ty, number).ok().map(Attr::from)
}

pub(super) fn filled_mask(ty: Type<'_>, set: bool) -> Option<Attr<'_>> {
    filled(ty, *BoolAttr::get(ty.context(), set))
}

/// How many lanes a vector has, unless it is scalable.
pub(super) fn lane_count(ty: VectorType<'_>) -> Option<usize> {
    ty.num_elements().filter(|_| !ty.is_scalable())?.try_into().ok()
}

/// For each dimension of a shape, how many lanes apart its neighbours are.
pub(super) fn row_major_strides(shape: &[i64]) -> Vec<i64> {
    let mut strides = vec![1_i64; shape.len()];
    for dim in (1..shape.len()).rev() {
        strides[dim - 1] = strides[dim].saturating_mul(shape[dim]);
    }
    strides
}

/// The row-major index of a position, which may leave out trailing dimensions.
pub(super) fn lane_at(shape: &[i64], position: &[i64]) -> i64 {
    let steps = row_major_strides(shape).into_iter().zip(position);
    steps.fold(0, |lane, (stride, &index)| lane.saturating_add(stride.saturating_mul(index)))
}

/// The position that has a row-major index.
pub(super) fn position_of(shape: &[i64], lane: i64) -> Vec<i64> {
    row_major_strides(shape).iter().zip(shape).map(|(stride, size)| lane / stride % size).collect()
}

/// The lanes that nested loops visit, given the count and the stride of each, outermost first.
pub(super) fn lanes(first: i64, loops: Vec<(i64, i64)>) -> impl Iterator<Item = usize> {
    let count = loops.iter().map(|&(count, _)| count).product();
    (0..count).map(move |mut rest: i64| {
        let mut lane = first;
        for &(count, stride) in loops.iter().rev() {
            lane += rest % count * stride;
            rest /= count;
        }
        lane as usize
    })
}
