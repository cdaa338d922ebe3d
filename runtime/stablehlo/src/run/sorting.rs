//! `sort`, which is always stable.

use std::iter::zip;

use opsmith_ir::Result;
use opsmith_ir::run::Machine;

use super::body::Body;
use super::tensor::{Numbers, Tensor, axis, other_axes, same_shape};
use crate::SortOp;

pub(super) fn sort<'a>(op: SortOp<'a>, machine: &mut Machine<'a>) -> Result<Vec<Tensor>> {
    let inputs = Tensor::take_all(machine, op.inputs())?;
    let shape = same_shape(&inputs)?;
    let from_end = if op.dimension() < 0 { shape.len() as i64 } else { 0 };
    let along = axis(op.dimension() + from_end, shape.len())?;
    if shape.contains(&0) {
        return Ok(inputs);
    }
    let order = [other_axes(&[along], shape.len()), vec![along]].concat();
    let rows = inputs.iter().map(|input| input.transposed(&order)).collect::<Result<Vec<_>>>()?;
    let mut comparator = Body::new(machine, op.comparator(), 2 * rows.len(), 1)?;
    let arguments =
        comparator.adapt(0, rows.iter().flat_map(|it| [it.clone(), it.clone()]).collect())?;

    let length = shape[along] as usize;
    let mut places = Numbers::filled(machine.memory(), 0, length)?;
    let mut spare = Numbers::filled(machine.memory(), 0, length)?;
    let mut sorted = rows.clone();
    for row in (0..rows[0].len()).step_by(length) {
        zip(&mut *places, row..).for_each(|(slot, place)| *slot = place);
        merge_sort(&mut places, &mut spare, &mut |a, b| {
            let pairs = zip(&arguments, [a, b].into_iter().cycle());
            comparator.ask(machine, pairs.map(|(tensor, place)| tensor.run(place, 1)))
        })?;
        for (target, source) in zip(&mut sorted, &rows) {
            zip(row.., &*places)
                .try_for_each(|(to, &from)| target.set_run(to, source.run(from, 1)))?;
        }
    }
    sorted.iter().map(|tensor| tensor.transposed_back(&order)).collect()
}

/// The standard library's sorts cannot stop at an error, and may panic if `is_less` is no order.
fn merge_sort(
    items: &mut [usize],
    spare: &mut [usize],
    is_less: &mut impl FnMut(usize, usize) -> Result<bool>,
) -> Result {
    let middle = items.len() / 2;
    if middle == 0 {
        return Ok(());
    }
    merge_sort(&mut items[..middle], spare, is_less)?;
    merge_sort(&mut items[middle..], spare, is_less)?;
    spare[..middle].copy_from_slice(&items[..middle]);
    let (mut left, mut right) = (0, middle);
    while left < middle {
        let slot = left + right - middle;
        if right < items.len() && is_less(items[right], spare[left])? {
            items[slot] = items[right];
            right += 1;
        } else {
            items[slot] = spare[left];
            left += 1;
        }
    }
    Ok(())
}
