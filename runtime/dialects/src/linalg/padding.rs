//! What the rules about padding with the value of a filled tensor call.

use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{Builder, DYNAMIC, Op, Result, Value, ValueId};

use super::fill::{self, value_of};
use super::structured::shape_of;
use crate::regions::terminator;
use crate::{arith, sizes, tensor};

/// How many insertions are passed over in the search for a filled tensor.
const MAX_INSERTIONS: usize = 64;

/// Whether a `tensor.pad` may be folded, and pads with `value` throughout.
fn pads_with(pad: tensor::PadOp<'_>, value: Value<'_>) -> bool {
    !pad.nofold() && terminator(pad.region()).is_some_and(|it| it.operands().ids() == [value.id()])
}

/// What a tensor is padded with, if that is what it is filled with.
pub(super) fn padded_value(padded: Value<'_>) -> Option<Value<'_>> {
    let pad = padded.defined_by::<tensor::PadOp>()?;
    value_of(pad.source()).filter(|&value| pads_with(pad, value))
}

/// Makes a filled tensor that equals one for which [`padded_value`] has an answer.
pub(super) fn build_padded(b: &mut Builder<'_, '_>, padded: ValueId) -> Result<ValueId> {
    let pad = b.value(padded).defined_by::<tensor::PadOp>();
    let (Some(pad), Some(value)) = (pad, padded_value(b.value(padded)).map(Value::id)) else {
        return Ok(padded);
    };
    let (source, ty) = (pad.source().id(), b.type_of(padded));
    let low = Mixed::list(pad.static_low(), pad.low());
    let high = Mixed::list(pad.static_high(), pad.high());
    let mut dynamic_sizes = Vec::new();
    for (dim, ((&size, low), high)) in (0..).zip(shape_of(ty).iter().zip(low).zip(high)) {
        if size == DYNAMIC {
            let dim = sizes::value_of(b, Mixed::Static(dim))?;
            let mut size = tensor::DimOp::build(b, source, dim)?.result();
            for padding in [low, high] {
                let padding = sizes::value_of(b, padding)?;
                size = arith::AddIOp::build(b, size, padding)?.result();
            }
            dynamic_sizes.push(size);
        }
    }
    let empty = tensor::EmptyOp::build(b, ty, &dynamic_sizes)?.result();
    fill::build(b, value, empty)
}

/// If `inserted` is a padded tensor put where there is that padding already: the tensor itself, and
/// where it goes.
pub(super) fn unpadded_insertion(inserted: Value<'_>) -> Option<(ValueId, Slice)> {
    let insertion = inserted.defined_by::<tensor::InsertSliceOp>()?;
    let (pad, mut slice) =
        (insertion.source().defined_by::<tensor::PadOp>()?, Slice::of(*insertion)?);
    let shape = shape_of(pad.source().ty());
    if shape.len() != slice.sizes.len() || shape.contains(&DYNAMIC) || shape.contains(&0) {
        return None;
    }
    // Negative padding cuts elements off, and so may that which is not known.
    if pad.static_low().iter().chain(pad.static_high()).any(|&amount| amount < 0) {
        return None;
    }
    filled_under(insertion.dest(), &slice).filter(|&value| pads_with(pad, value))?;

    let dims = slice.offsets.iter_mut().zip(pad.static_low()).zip(&slice.strides);
    for ((offset, &low), stride) in dims {
        if low != 0 {
            let skipped = low.checked_mul(stride.number()?).filter(|&it| it > 0)?;
            *offset = Mixed::Static(offset.number()?.checked_add(skipped)?);
        }
    }
    slice.sizes = shape.iter().copied().map(Mixed::Static).collect();
    let fits = slice.out_of_bounds(shape_of(insertion.dest().ty())).is_none();
    fits.then(|| (pad.source().id(), slice))
}

/// The one value that a tensor has in a slice, if it was filled and has not been written there since.
fn filled_under<'a>(mut tensor: Value<'a>, slice: &Slice) -> Option<Value<'a>> {
    for _ in 0..MAX_INSERTIONS {
        let Some(earlier) = tensor.defined_by::<tensor::InsertSliceOp>() else { break };
        if !are_disjoint(&Slice::of(*earlier)?, slice) {
            return None;
        }
        tensor = earlier.dest();
    }
    value_of(tensor)
}

fn are_disjoint(left: &Slice, right: &Slice) -> bool {
    (0..left.sizes.len()).any(|dim| match (extent(left, dim), extent(right, dim)) {
        (Some([left_first, left_last]), Some([right_first, right_last])) => {
            left_last < right_first || right_last < left_first
        }
        _ => false,
    })
}

/// The first and the last index of a slice along a dimension, if they are known and in that order.
fn extent(slice: &Slice, dim: usize) -> Option<[i64; 2]> {
    let (first, size) = (slice.offsets.get(dim)?.number()?, slice.sizes.get(dim)?.number()?);
    let stride = slice.strides.get(dim)?.number().filter(|&stride| stride > 0)?;
    Some([first, first.checked_add(size.checked_sub(1)?.checked_mul(stride)?)?])
}

/// Makes the insertion that [`unpadded_insertion`] finds.
pub(super) fn build_unpadded(b: &mut Builder<'_, '_>, inserted: ValueId) -> Result<ValueId> {
    let old = b.value(inserted).defining_op().map(Op::state);
    let (Some(mut state), Some((source, slice))) = (old, unpadded_insertion(b.value(inserted)))
    else {
        return Ok(inserted);
    };
    state.operands[0] = source;
    let new = b.insert(state)?;
    slice.store(b, new)?;
    Ok(b.op(new).results().ids()[0])
}
