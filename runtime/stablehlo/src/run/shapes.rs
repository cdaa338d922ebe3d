//! Ops that rearrange, repeat or count elements, and those about sizes.

use std::iter::zip;
use std::num::Wrapping;

use opsmith_ir::run::{Dims, Machine};
use opsmith_ir::{DYNAMIC, Result, Value};

use super::numbers::Kind;
use super::tensor::{Tensor, axes, axis, count};
use crate::types::extents;
use crate::*;

pub(super) fn broadcast(op: BroadcastOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let (operand, leading) = (Tensor::take(machine, op.operand())?, op.broadcast_sizes());
    let shape = [leading, operand.shape()].concat();
    operand.repeated(&shape, &Vec::from_iter(leading.len()..shape.len()))
}

pub(super) fn broadcast_in_dim(
    op: BroadcastInDimOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let mut shape = Dims::from(op.result_type().shape());
    let axes = axes(op.broadcast_dimensions(), shape.len())?;
    for (&axis, &size) in zip(&axes, operand.shape()) {
        if shape[axis] == DYNAMIC {
            shape[axis] = size;
        }
    }
    ensure!(!shape.contains(&DYNAMIC), "has no size for the dynamic dimension of its result");
    operand.repeated(&shape, &axes)
}

pub(super) fn dynamic_broadcast_in_dim(
    op: DynamicBroadcastInDimOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let shape = Tensor::take(machine, op.output_dimensions())?.integers()?;
    let operand = Tensor::take(machine, op.operand())?;
    operand.repeated(&shape, &axes(op.broadcast_dimensions(), shape.len())?)
}

/// A dynamic dimension gets what the others leave.
pub(super) fn reshape(op: ReshapeOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let mut shape = Dims::from(op.result_type().shape());
    if let Some(open) = shape.iter().position(|&size| size == DYNAMIC) {
        shape[open] = 1;
        shape[open] = operand.len() as i64 / count(&shape).max(1);
    }
    operand.reshaped(&shape)
}

pub(super) fn dynamic_reshape(
    op: DynamicReshapeOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let shape = Tensor::take(machine, op.output_shape())?.integers()?;
    Tensor::take(machine, op.operand())?.reshaped(&shape)
}

/// Of the narrow elements that make a wide one, the first has the lowest bits.
pub(super) fn bitcast_convert(
    op: BitcastConvertOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let (from, to) = (operand.kind(), Kind::of(op.result())?);
    let (from_width, to_width) = (from.width() as usize, to.width() as usize);
    let mut shape = Dims::from(operand.shape());
    if from_width > to_width {
        ensure!(from_width % to_width == 0, "cannot split {from_width} bits into {to_width} each");
        shape.push((from_width / to_width) as i64);
    } else if from_width < to_width {
        let joined = shape.pop().unwrap_or(1).saturating_mul(from_width as i64);
        ensure!(joined == to_width as i64, "cannot make {to_width} bits of {joined}");
    }
    Tensor::new(machine.memory(), to, &shape, |out| {
        if from_width % 8 == 0 && to_width % 8 == 0 {
            return out.copy_from_slice(operand.bytes());
        }
        for bit in 0..operand.len() * from_width {
            let source = bit / from_width * from.size() * 8 + bit % from_width;
            let target = bit / to_width * to.size() * 8 + bit % to_width;
            out[target / 8] |= (operand.bytes()[source / 8] >> (source % 8) & 1) << (target % 8);
        }
    })
}

pub(super) fn transpose(op: TransposeOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    operand.transposed(&axes(op.permutation(), operand.rank())?)
}

pub(super) fn reverse(op: ReverseOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    operand.reversed(&axes(op.dimensions(), operand.rank())?)
}

pub(super) fn concatenate(op: ConcatenateOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let inputs = Tensor::take_all(machine, op.inputs())?;
    let Some(first) = inputs.first() else { fail!("has nothing to join") };
    let along = axis(op.dimension(), first.rank())?;
    let mut shape = Dims::from(first.shape());
    shape[along] = 0;
    for input in &inputs {
        let agrees = |axis| axis == along || input.shape()[axis] == shape[axis];
        ensure!(
            input.rank() == first.rank() && (0..first.rank()).all(agrees),
            "cannot join the shapes {:?} and {:?}",
            first.shape(),
            input.shape()
        );
        shape[along] = shape[along].saturating_add(input.shape()[along]);
    }
    let mut joined = Tensor::zeros(machine.memory(), first.kind(), &shape)?;
    let mut start = vec![0; shape.len()];
    for input in inputs.iter().filter(|input| !input.is_empty()) {
        joined.write(&joined.window(&start, input.shape())?, input)?;
        start[along] += input.shape()[along];
    }
    Ok(joined)
}

pub(super) fn get_dimension_size(
    op: GetDimensionSizeOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let shape = machine.get(op.operand()).as_array()?.shape();
    let size = shape[axis(op.dimension(), shape.len())?];
    ensure!(i32::try_from(size).is_ok(), "cannot give the size {size} as an 'i32'");
    Tensor::from_numbers(machine.memory(), &[], [Wrapping(size)])
}

/// A bounded dimension that grows again gets zeros.
pub(super) fn set_dimension_size(
    op: SetDimensionSizeOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let size = Tensor::take(machine, op.size())?.integer(0)?;
    let along = axis(op.dimension(), operand.rank())?;
    let bound = extents(op.operand().ty())[along].limit().unwrap_or(operand.shape()[along]);
    ensure!((0..=bound).contains(&size), "needs a size from 0 to {bound}, but got {size}");
    let (mut shape, origin) = (Dims::from(operand.shape()), vec![0; operand.rank()]);
    shape[along] = size.min(shape[along]);
    let kept = operand.read(&operand.window(&origin, &shape)?)?;
    shape[along] = size;
    let mut resized = Tensor::zeros(machine.memory(), operand.kind(), &shape)?;
    resized.write(&resized.window(&origin, kept.shape())?, &kept)?;
    Ok(resized)
}

pub(super) fn iota(op: IotaOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    counting(machine, op.output(), op.output_type().shape(), op.iota_dimension())
}

pub(super) fn dynamic_iota(op: DynamicIotaOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let shape = Tensor::take(machine, op.output_shape())?.integers()?;
    counting(machine, op.result(), &shape, op.iota_dimension())
}

fn counting(
    machine: &Machine<'_>,
    result: Value<'_>,
    shape: &[i64],
    dimension: i64,
) -> Result<Tensor> {
    let along = axis(dimension, shape.len())?;
    let length = if shape.contains(&0) { 1 } else { shape[along] };
    let counts = Tensor::from_numbers(machine.memory(), &[length], (0..length).map(Wrapping))?;
    counts.converted(Kind::of(result)?)?.repeated(shape, &[along])
}
