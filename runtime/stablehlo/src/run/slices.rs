//! Ops that cut a box out of a tensor, or put one in.

use std::iter::zip;

use opsmith_ir::run::{Dims, Machine, Places};
use opsmith_ir::{Result, Value, Values};

use super::tensor::Tensor;
use crate::*;

fn lists(machine: &mut Machine<'_>, values: [Value<'_>; 3]) -> Result<[Dims; 3]> {
    let [a, b, c] = values.map(|value| Tensor::take(machine, value)?.integers());
    Ok([a?, b?, c?])
}

fn check_lengths(operand: &Tensor, lists: [&[i64]; 3]) -> Result {
    let rank = operand.rank();
    ensure!(lists.iter().all(|list| list.len() == rank), "needs lists of {rank} numbers");
    Ok(())
}

pub(super) fn slice(op: SliceOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    ranges(&operand, op.start_indices(), op.limit_indices(), op.strides())
}

pub(super) fn real_dynamic_slice(
    op: RealDynamicSliceOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let [starts, limits, steps] =
        lists(machine, [op.start_indices(), op.limit_indices(), op.strides()])?;
    ranges(&Tensor::take(machine, op.operand())?, &starts, &limits, &steps)
}

fn ranges(operand: &Tensor, starts: &[i64], limits: &[i64], steps: &[i64]) -> Result<Tensor> {
    check_lengths(operand, [starts, limits, steps])?;
    let mut sizes = Dims::new();
    for (axis, &size) in operand.shape().iter().enumerate() {
        let (start, limit, step) = (starts[axis], limits[axis], steps[axis]);
        ensure!(
            0 <= start && start <= limit && limit <= size && step > 0,
            "cannot take {start}:{limit}:{step} of dimension {axis}, whose size is {size}"
        );
        sizes.push(limit.abs_diff(start).div_ceil(step.unsigned_abs()) as i64);
    }
    operand.read(&operand.places().slice(starts, &sizes, steps)?)
}

pub(super) fn dynamic_slice(op: DynamicSliceOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    operand.read(&fitted_box(machine, &operand, op.start_indices(), op.slice_sizes())?)
}

pub(super) fn dynamic_update_slice(
    op: DynamicUpdateSliceOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let mut operand = Tensor::take(machine, op.operand())?;
    let update = Tensor::take(machine, op.update())?;
    let places = fitted_box(machine, &operand, op.start_indices(), update.shape())?;
    operand.write(&places, &update)?;
    Ok(operand)
}

fn fitted_box(
    machine: &mut Machine<'_>,
    operand: &Tensor,
    starts: Values<'_>,
    sizes: &[i64],
) -> Result<Places> {
    let starts = starts.iter().map(|start| Tensor::take(machine, start)?.integer(0));
    let mut starts = starts.collect::<Result<Dims>>()?;
    check_box(operand.shape(), sizes)?;
    move_inside(operand.shape(), &mut starts, sizes);
    operand.window(&starts, sizes)
}

/// Fails unless a box of some sizes fits in a shape.
pub(super) fn check_box(shape: &[i64], sizes: &[i64]) -> Result {
    let fits = |(&room, size): (&i64, &i64)| (0..=room).contains(size);
    ensure!(
        shape.len() == sizes.len() && zip(shape, sizes).all(fits),
        "needs a box that fits in the shape {shape:?}, but got the sizes {sizes:?}"
    );
    Ok(())
}

/// Moves the start of a box that has passed [`check_box`] as far as needed for it to fit.
pub(super) fn move_inside(shape: &[i64], starts: &mut [i64], sizes: &[i64]) {
    for (start, (room, size)) in zip(starts, zip(shape, sizes)) {
        *start = (*start).clamp(0, room - size);
    }
}

pub(super) fn pad(op: PadOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let amounts = [op.edge_padding_low(), op.edge_padding_high(), op.interior_padding()];
    pad_by(machine, op.operand(), op.padding_value(), amounts)
}

pub(super) fn dynamic_pad(op: DynamicPadOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let [low, high, interior] =
        lists(machine, [op.edge_padding_low(), op.edge_padding_high(), op.interior_padding()])?;
    pad_by(machine, op.operand(), op.padding_value(), [&low, &high, &interior])
}

fn pad_by(
    machine: &mut Machine<'_>,
    operand: Value<'_>,
    fill: Value<'_>,
    amounts @ [low, high, interior]: [&[i64]; 3],
) -> Result<Tensor> {
    let (operand, fill) = (Tensor::take(machine, operand)?, Tensor::take(machine, fill)?);
    check_lengths(&operand, amounts)?;
    let padding =
        |axis: usize| Padding { low: low[axis], high: high[axis], interior: interior[axis] };
    padded(&operand, &fill, &Vec::from_iter((0..operand.rank()).map(padding)))
}

/// How many elements go before, after and between those of a dimension.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Padding {
    pub(super) low: i64,
    pub(super) high: i64,
    pub(super) interior: i64,
}

impl Padding {
    /// What becomes of a size. It is negative if more is removed than there is.
    pub(super) fn size(self, size: i64) -> Result<i64> {
        let Self { low, high, interior } = self;
        ensure!(interior >= 0, "needs interior padding that is not negative, but got {interior}");
        let between = i128::from(size - 1).max(0) * i128::from(interior);
        let padded = i128::from(low) + i128::from(size) + between + i128::from(high);
        let Ok(padded) = padded.try_into() else { fail!("pads to a size beyond 64 bits") };
        Ok(padded)
    }
}

/// A tensor with a scalar put around and between its elements.
pub(super) fn padded(operand: &Tensor, fill: &Tensor, paddings: &[Padding]) -> Result<Tensor> {
    if paddings.iter().all(|&padding| padding == Padding::default()) {
        return Ok(operand.clone());
    }
    // The first element that is kept, how many are, where the first goes, and how far apart they go.
    let [mut firsts, mut counts, mut targets, mut steps, mut shape]: [Dims; 5] = Default::default();
    for (&size, padding) in zip(operand.shape(), paddings) {
        let padded = padding.size(size)?;
        let (low, step) = (i128::from(padding.low), i128::from(padding.interior) + 1);
        let count_before =
            |place: i128| (place - low + step - 1).div_euclid(step).clamp(0, size.into());
        let (first, end) = (count_before(0), count_before(padded.into()));
        shape.push(padded);
        firsts.push(first as i64);
        counts.push((end - first) as i64);
        targets.push((low + first * step) as i64);
        steps.push(step as i64);
    }
    let mut result = fill.repeated(&shape, &[])?;
    let kept = operand.read(&operand.window(&firsts, &counts)?)?;
    result.write(&result.places().slice(&targets, &counts, &steps)?, &kept)?;
    Ok(result)
}
