//! Ops that apply their region to elements. A total starts as its initial value, and takes in the
//! elements in row-major order.

use std::iter::zip;
use std::slice;

use opsmith_ir::run::{Dims, Machine, Places, for_each_index};
use opsmith_ir::{Result, Values};

use super::body::{Body, LANES};
use super::tensor::{Tensor, axes, count, other_axes, same_shape};
use super::windows::{WindowOptions, edges, for_each_row, positions, slide};
use crate::*;

pub(super) fn map<'a>(op: MapOp<'a>, machine: &mut Machine<'a>) -> Result<Tensor> {
    let mut body = Body::new(machine, op.computation(), op.inputs().len(), 1)?;
    let inputs = body.adapt(0, Tensor::take_all(machine, op.inputs())?)?;
    let mut result = Tensor::zeros(machine.memory(), body.result_kind(0), &same_shape(&inputs)?)?;
    for done in (0..result.len()).step_by(LANES) {
        let lanes = LANES.min(result.len() - done);
        body.run(machine, lanes, inputs.iter().map(|input| input.run(done, lanes)))?;
        result.set_run(done, body.result(0, lanes))?;
    }
    Ok(result)
}

/// Totals of a shape, which start as some scalars.
fn fresh_totals(body: &Body<'_>, initial: &[Tensor], shape: &[i64]) -> Result<Vec<Tensor>> {
    body.adapt(0, initial.to_vec())?.iter().map(|scalar| scalar.repeated(shape, &[])).collect()
}

/// Operands that take the place of elements.
fn elements(machine: &mut Machine<'_>, body: &Body<'_>, values: Values<'_>) -> Result<Vec<Tensor>> {
    body.adapt(values.len(), Tensor::take_all(machine, values)?)
}

pub(super) fn reduce<'a>(op: ReduceOp<'a>, machine: &mut Machine<'a>) -> Result<Vec<Tensor>> {
    let mut body = Body::folding(machine, op.body(), op.inputs().len())?;
    let inputs = elements(machine, &body, op.inputs())?;
    let whole = Places::all(&same_shape(&inputs)?);
    let kept = other_axes(&axes(op.dimensions(), whole.sizes.len())?, whole.sizes.len());
    let shape = whole.pick(kept.iter().copied()).sizes;
    let mut totals = fresh_totals(&body, &Tensor::take_all(machine, op.init_values())?, &shape)?;
    if whole.sizes.contains(&0) {
        return Ok(totals);
    }
    // Then each row has one element for each total.
    let order = [other_axes(&kept, whole.sizes.len()), kept].concat();
    let rows = inputs.iter().map(|input| input.transposed(&order)).collect::<Result<Vec<_>>>()?;
    let length = count(&shape) as usize;
    for row in (0..count(&whole.sizes) as usize).step_by(length) {
        body.fold(machine, (&mut totals, 0), (&rows, row), length)?;
    }
    Ok(totals)
}

pub(super) fn reduce_window<'a>(
    op: ReduceWindowOp<'a>,
    machine: &mut Machine<'a>,
) -> Result<Vec<Tensor>> {
    let options = WindowOptions {
        strides: op.window_strides(),
        base_dilations: op.base_dilations(),
        window_dilations: op.window_dilations(),
        edges: edges(op.padding()),
    };
    let windows = options.windows(op.window_dimensions())?;
    let mut body = Body::folding(machine, op.body(), op.inputs().len())?;
    let inputs = elements(machine, &body, op.inputs())?;
    let initial = Tensor::take_all(machine, op.init_values())?;
    let shape = positions(&same_shape(&inputs)?, &windows)?;
    let mut totals = fresh_totals(&body, &initial, &shape)?;
    if shape.contains(&0) {
        return Ok(totals);
    }
    let fills = body.adapt(inputs.len(), initial)?;
    let slid = zip(&inputs, &fills).map(|(input, fill)| slide(input, fill, &windows));
    let (slid, rank) = (slid.collect::<Result<Vec<_>>>()?, shape.len());
    for_each_index(op.window_dimensions(), |within| {
        // The same element of every window.
        let read = |(padded, places): &(Tensor, Places)| {
            let offset = places.pick(rank..2 * rank).at(within)?;
            padded.read(&Places { offset, ..places.pick(0..rank) })
        };
        let row = slid.iter().map(read).collect::<Result<Vec<_>>>()?;
        body.fold(machine, (&mut totals, 0), (&row, 0), count(&shape) as usize)
    })?;
    Ok(totals)
}

/// Padding is never selected, and a window with nothing else drops its value.
pub(super) fn select_and_scatter<'a>(
    op: SelectAndScatterOp<'a>,
    machine: &mut Machine<'a>,
) -> Result<Vec<Tensor>> {
    let mut select = Body::new(machine, op.select(), 2, 1)?;
    let mut scatter = Body::folding(machine, op.scatter(), 1)?;
    let operand = select.adapt(0, vec![Tensor::take(machine, op.operand())?; 2])?;
    let source = scatter.adapt(1, vec![Tensor::take(machine, op.source())?])?;
    let outer = Places::all(&same_shape(&operand)?);
    let initial = Tensor::take(machine, op.init_value())?;
    let mut totals = fresh_totals(&scatter, slice::from_ref(&initial), &outer.sizes)?;

    let options = WindowOptions {
        strides: op.window_strides(),
        edges: edges(op.padding()),
        ..Default::default()
    };
    let windows = options.windows(op.window_dimensions().unwrap_or_default())?;
    let (shape, given) = (positions(&outer.sizes, &windows)?, same_shape(&source)?);
    ensure!(shape == given, "has {shape:?} windows, but a source of shape {given:?}");
    let mut number = 0;
    for_each_index(&shape, |index| {
        // Only the part of a window that is inside matters, however large the window is.
        let (mut start, mut sizes) = (Dims::new(), Dims::new());
        for ((at, window), &size) in zip(index, &windows).zip(&outer.sizes) {
            let low = (at * window.stride).saturating_sub(window.padding.low);
            start.push(low.clamp(0, size));
            sizes.push(low.saturating_add(window.size).clamp(0, size) - low.clamp(0, size));
        }
        let mut chosen = None;
        for_each_row(&outer, &Places::all(&sizes), &start, |first, _, length| {
            for place in first..first + length {
                let pair = |old| [operand[0].run(old, 1), operand[1].run(place, 1)];
                if !chosen.map_or(Ok(false), |old| select.ask(machine, pair(old)))? {
                    chosen = Some(place);
                }
            }
            Ok(())
        })?;
        number += 1;
        chosen
            .map_or(Ok(()), |to| scatter.fold(machine, (&mut totals, to), (&source, number - 1), 1))
    })?;
    Ok(totals)
}
