//! Ops that read or write at places that another tensor holds.

use std::iter::zip;

use opsmith_ir::Result;
use opsmith_ir::run::{Dims, Machine, Places, for_each_index};

use super::body::Body;
use super::slices::{check_box, move_inside};
use super::tensor::{Tensor, axes, axis, count, other_axes, same_shape};
use super::windows::for_each_row;
use crate::*;

/// The roles of dimensions, which are alike in `gather` and `scatter`. Both have an operand, indices
/// into it, and a tensor of the windows that start there.
struct Roles<'l> {
    /// The dimensions of the windows that are within one window.
    window: &'l [i64],
    /// The dimensions of the operand that a window lacks, and those that pair up with the indices'.
    collapsed: &'l [i64],
    operand_batching: &'l [i64],
    index_batching: &'l [i64],
    /// The dimension of the operand that each number of a start is for.
    index_map: &'l [i64],
    /// The dimension of the indices along which a start lies. If they lack it, it has one number.
    index_vector: i64,
}

/// Where the windows start, and how they lie.
struct Layout {
    /// The starts, one after another.
    indices: Tensor,
    /// The shape of the indices, less the dimension of a start.
    batch: Dims,
    index_map: Vec<usize>,
    /// Pairs of a dimension of the operand and one of `batch`.
    batching: Vec<(usize, usize)>,
    /// The dimensions of the operand that a window has.
    kept: Vec<usize>,
    /// The dimensions of the windows: those of `batch`, and then those within one.
    order: Vec<usize>,
    rank: usize,
}

impl Layout {
    fn new(roles: &Roles<'_>, operand: &[i64], mut indices: Tensor) -> Result<Self> {
        let rank = operand.len();
        if roles.index_vector == indices.rank() as i64 {
            let shape = [indices.shape(), &[1]].concat();
            indices = indices.reshaped(&shape)?;
        }
        let vector = axis(roles.index_vector, indices.rank())?;
        let batch_axes = other_axes(&[vector], indices.rank());
        let (batch, length) = (indices.sizes(&batch_axes), indices.shape()[vector]);
        let index_map = axes(roles.index_map, rank)?;
        ensure!(
            length == index_map.len() as i64,
            "needs starts of {} numbers, but got {length}",
            index_map.len()
        );

        let mut batching = Vec::new();
        for (own, paired) in zip(axes(roles.operand_batching, rank)?, roles.index_batching) {
            let paired = batch_axes.iter().position(|&axis| axis as i64 == *paired);
            let Some(paired) = paired.filter(|&paired| batch[paired] == operand[own]) else {
                fail!(
                    "needs batching dimensions of one size, but got {operand:?} and {:?}",
                    indices.shape()
                );
            };
            batching.push((own, paired));
        }
        let kept =
            other_axes(&axes(&[roles.collapsed, roles.operand_batching].concat(), rank)?, rank);
        ensure!(kept.len() == roles.window.len(), "needs windows of rank {}", kept.len());
        let window = axes(roles.window, batch.len() + kept.len())?;
        let order = [other_axes(&window, batch.len() + kept.len()), window].concat();
        let indices = indices.transposed(&[&batch_axes[..], &[vector]].concat())?;
        Ok(Self { indices, batch, index_map, batching, kept, order, rank })
    }

    /// The places of one window of these sizes, with as many dimensions as the operand.
    fn window(&self, sizes: &[i64]) -> Places {
        let mut shape = vec![1; self.rank];
        zip(&self.kept, sizes).for_each(|(&axis, &size)| shape[axis] = size);
        Places::all(&shape)
    }

    /// Visits each start with its count.
    fn for_each_start(&self, mut visit: impl FnMut(usize, &mut [i64]) -> Result) -> Result {
        let (mut number, mut start) = (0, vec![0; self.rank]);
        for_each_index(&self.batch, |index| {
            start.fill(0);
            for (at, &axis) in self.index_map.iter().enumerate() {
                start[axis] = self.indices.integer(number * self.index_map.len() + at)?;
            }
            self.batching.iter().for_each(|&(own, paired)| start[own] = index[paired]);
            number += 1;
            visit(number - 1, &mut start)
        })
    }
}

fn gather_roles(numbers: GatherDimensionNumbersAttr<'_>) -> Roles<'_> {
    Roles {
        window: numbers.offset_dims(),
        collapsed: numbers.collapsed_slice_dims(),
        operand_batching: numbers.operand_batching_dims(),
        index_batching: numbers.start_indices_batching_dims(),
        index_map: numbers.start_index_map(),
        index_vector: numbers.index_vector_dim(),
    }
}

pub(super) fn gather(op: GatherOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let indices = Tensor::take(machine, op.start_indices())?;
    take_windows(&operand, indices, &gather_roles(op.dimension_numbers()), op.slice_sizes())
}

pub(super) fn dynamic_gather(op: DynamicGatherOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    let operand = Tensor::take(machine, op.operand())?;
    let indices = Tensor::take(machine, op.start_indices())?;
    let sizes = Tensor::take(machine, op.slice_sizes())?.integers()?;
    take_windows(&operand, indices, &gather_roles(op.dimension_numbers()), &sizes)
}

pub(super) fn torch_index_select(
    op: TorchIndexSelectOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Tensor> {
    let (operand, index) =
        (Tensor::take(machine, op.operand())?, Tensor::take(machine, op.index())?);
    let (rank, index_rank) = (operand.rank() as i64, index.rank() as i64);
    let from_end = |number: i64, rank: i64| if number < 0 { number + rank } else { number };
    let (dim, paired) = (from_end(op.dim(), rank), from_end(op.batch_dims(), index_rank));
    ensure!(
        (0..rank).contains(&dim) && (0..=dim.min(index_rank)).contains(&paired),
        "cannot index dimension {dim} of rank {rank} after {paired} batching dimensions"
    );
    let (batching, added) = (Dims::from_iter(0..paired), index_rank - paired);
    let roles = Roles {
        window: &Dims::from_iter((paired..dim).chain(dim + added..rank - 1 + added)),
        collapsed: &[dim],
        operand_batching: &batching,
        index_batching: &batching,
        index_map: &[dim],
        index_vector: index_rank,
    };
    let size =
        |(axis, &size): (i64, &i64)| if axis < paired || axis == dim { size.min(1) } else { size };
    take_windows(&operand, index, &roles, &Dims::from_iter(zip(0.., operand.shape()).map(size)))
}

fn take_windows(
    operand: &Tensor,
    indices: Tensor,
    roles: &Roles<'_>,
    sizes: &[i64],
) -> Result<Tensor> {
    check_box(operand.shape(), sizes)?;
    let layout = Layout::new(roles, operand.shape(), indices)?;
    let kept_sizes = Dims::from_iter(layout.kept.iter().map(|&axis| sizes[axis]));
    let shape = [&layout.batch[..], &kept_sizes].concat();
    let mut windows = Tensor::zeros(operand.memory(), operand.kind(), &shape)?;
    if !windows.is_empty() {
        let (outer, inner, each) =
            (operand.places(), layout.window(&kept_sizes), count(&kept_sizes) as usize);
        layout.for_each_start(|number, start| {
            move_inside(operand.shape(), start, sizes);
            for_each_row(&outer, &inner, start, |from, to, length| {
                windows.set_run(number * each + to, operand.run(from, length))
            })
        })?;
    }
    windows.transposed_back(&layout.order)
}

pub(super) fn scatter<'a>(op: ScatterOp<'a>, machine: &mut Machine<'a>) -> Result<Vec<Tensor>> {
    let numbers = op.scatter_dimension_numbers();
    let roles = Roles {
        window: numbers.update_window_dims(),
        collapsed: numbers.inserted_window_dims(),
        operand_batching: numbers.input_batching_dims(),
        index_batching: numbers.scatter_indices_batching_dims(),
        index_map: numbers.scatter_dims_to_operand_dims(),
        index_vector: numbers.index_vector_dim(),
    };
    let inputs = op.inputs().len();
    let mut body = Body::folding(machine, op.update_computation(), inputs)?;
    let mut totals = body.adapt(0, Tensor::take_all(machine, op.inputs())?)?;
    let updates = body.adapt(inputs, Tensor::take_all(machine, op.updates())?)?;
    let outer = Places::all(&same_shape(&totals)?);
    let layout = Layout::new(&roles, &outer.sizes, Tensor::take(machine, op.scatter_indices())?)?;

    let rank = layout.order.len();
    ensure!(same_shape(&updates)?.len() == rank, "needs updates of rank {rank}");
    let updates =
        updates.iter().map(|it| it.transposed(&layout.order)).collect::<Result<Vec<_>>>()?;
    let shape = same_shape(&updates)?;
    let (batch, sizes) = shape.split_at(layout.batch.len());
    ensure!(*batch == *layout.batch, "has {:?} starts, but {batch:?} updates", layout.batch);
    if !shape.contains(&0) {
        let (inner, each) = (layout.window(sizes), count(sizes) as usize);
        layout.for_each_start(|number, start| {
            for_each_row(&outer, &inner, start, |to, from, length| {
                body.fold(machine, (&mut totals, to), (&updates, number * each + from), length)
            })
        })?;
    }
    Ok(totals)
}
