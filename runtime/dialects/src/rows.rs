//! Moves a vector to and from the elements of a memref or tensor that follow an index.

use opsmith_ir::run::{Array, Datum, Dims, Element, Machine, for_each_index};
use opsmith_ir::{Result, VectorType};

use crate::running::read_at;

/// An index, moved by `offsets` in its last dimensions. Where the rows lie end to end, what runs
/// past one goes on in the next.
pub(crate) fn moved(base: &Datum, index: &[i64], offsets: &[i64]) -> Dims {
    let mut moved = Dims::from(index);
    for (at, offset) in moved.iter_mut().rev().zip(offsets.iter().rev()) {
        *at = at.saturating_add(*offset);
    }
    let shape = base.shape();
    let follows_on = |dim: usize| match base {
        Datum::Buffer(buffer) => {
            Some(buffer.places().strides[dim - 1])
                == buffer.places().strides[dim].checked_mul(shape[dim])
        }
        _ => true,
    };
    for dim in
        (1..moved.len().min(shape.len())).rev().take_while(|&dim| shape[dim] > 0 && follows_on(dim))
    {
        moved[dim - 1] = moved[dim - 1].saturating_add(moved[dim].div_euclid(shape[dim]));
        moved[dim] = moved[dim].rem_euclid(shape[dim]);
    }
    moved
}

/// `instead` gives what a lane has that is not read.
pub(crate) fn load_vector(
    machine: &Machine<'_>,
    base: &Datum,
    index: &[i64],
    ty: VectorType<'_>,
    instead: impl Fn(usize) -> Result<Option<Datum>>,
) -> Result<Datum> {
    if base.as_buffer()?.holds_vectors() {
        return read_at(base, index);
    }
    let (shape, mut lanes) = (machine.shape_of(ty), 0..);
    let mut vector =
        Array::from_bytes(machine.memory(), Element::of(ty.element_type()), &shape, |_| {})?;
    for_each_index(&shape, |offsets| {
        let lane = lanes.next().unwrap_or_default();
        let element =
            instead(lane)?.map_or_else(|| read_at(base, &moved(base, index, offsets)), Ok)?;
        vector.set(lane, &element)
    })?;
    Ok(vector.into())
}

pub(crate) fn store_vector(
    base: &Datum,
    index: &[i64],
    vector: &Array,
    is_set: impl Fn(usize) -> Result<bool>,
) -> Result {
    let (buffer, mut lanes) = (base.as_buffer()?, 0..);
    if buffer.holds_vectors() {
        return buffer.store(index, &vector.clone().into());
    }
    for_each_index(vector.shape(), |offsets| {
        let lane = lanes.next().unwrap_or_default();
        if is_set(lane)? {
            buffer.store(&moved(base, index, offsets), &vector.get(lane))
        } else {
            Ok(())
        }
    })
}
