//! The ops that move vectors to and from memrefs and tensors.

use opsmith_ir::run::{Array, Datum, Dims, Machine, Places, for_each_index};
use opsmith_ir::{Context, Result, Value, Values};

use super::super::transfer::Transfer;
use super::super::*;
use super::{is_set, vector};
use crate::rows::{load_vector, moved, store_vector};
use crate::running::{attach, attach_results, read_at, write_at};

pub(super) fn attach(context: &mut Context) {
    attach_results!(context, |op, machine| {
        TransferReadOp => transfer_read(op, machine, None)?;
        TransferWriteOp => transfer_write(op, machine, None)?;
        LoadOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            load_vector(machine, &base, &index, op.result_type(), |_| Ok(None))?
        };
        MaskedLoadOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            let (mask, others) = (vector(machine, op.mask())?, vector(machine, op.pass_thru())?);
            load_vector(machine, &base, &index, op.result_type(), |lane| Ok((!is_set(Some(mask), lane)?).then(|| others.get(lane))))?
        };
        ExpandLoadOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            let mut lanes = vector(machine, op.pass_thru())?.clone();
            for (count, lane) in (0..).zip(set_lanes(vector(machine, op.mask())?, None)?) {
                lanes.set(lane, &read_at(&base, &moved(&base, &index, &[count]))?)?;
            }
            lanes
        };
        GatherOp => gather(op, machine, None)?;
        ScatterOp => {
            let (mut base, index) = place(machine, op.base(), op.offsets())?;
            let (offsets, lanes) = (vector(machine, op.indices())?, vector(machine, op.value_to_store())?);
            for lane in set_lanes(vector(machine, op.mask())?, None)? {
                let at = moved(&base, &index, &[offsets.get(lane).as_i64()?]);
                write_at(&mut base, &at, &lanes.get(lane))?;
            }
            base
        };
        TypeCastOp => {
            let ty = op.result_type();
            machine.view_as(machine.get(op.memref()).as_buffer()?, 0, ty.element_type(), Places::all(ty.shape()))?
        };
    });
    attach!(context.attach_meaning, |op, machine| {
        StoreOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            store_vector(&base, &index, vector(machine, op.value_to_store())?, |_| Ok(true))
        };
        MaskedStoreOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            let mask = vector(machine, op.mask())?;
            store_vector(&base, &index, vector(machine, op.value_to_store())?, |lane| is_set(Some(mask), lane))
        };
        CompressStoreOp => {
            let (base, index) = place(machine, op.base(), op.indices())?;
            let lanes = vector(machine, op.value_to_store())?;
            let mut kept = (0..).zip(set_lanes(vector(machine, op.mask())?, None)?);
            kept.try_for_each(|(count, lane)| base.as_buffer()?.store(&moved(&base, &index, &[count]), &lanes.get(lane)))
        };
    });
}

fn place(machine: &mut Machine<'_>, base: Value<'_>, indices: Values<'_>) -> Result<(Datum, Dims)> {
    Ok((machine.take(base), machine.indices(indices.ids())?))
}

/// The lanes that a mask sets, and so does any `other`.
fn set_lanes(mask: &Array, other: Option<&Array>) -> Result<Vec<usize>> {
    let mut lanes = Vec::new();
    for lane in 0..mask.len() {
        if is_set(other, lane)? && is_set(Some(mask), lane)? {
            lanes.push(lane);
        }
    }
    Ok(lanes)
}

pub(super) fn gather(
    op: GatherOp<'_>,
    machine: &mut Machine<'_>,
    outer_mask: Option<&Array>,
) -> Result<Datum> {
    let (base, index) = place(machine, op.base(), op.offsets())?;
    let (offsets, mut lanes) =
        (vector(machine, op.indices())?, vector(machine, op.pass_thru())?.clone());
    for lane in set_lanes(vector(machine, op.mask())?, outer_mask)? {
        lanes.set(lane, &read_at(&base, &moved(&base, &index, &[offsets.get(lane).as_i64()?]))?)?;
    }
    Ok(lanes.into())
}

/// Where the parts of a transfer's vector lie. A part is a lane, or a vector if the base holds those.
struct Parts {
    start: Dims,
    /// For each dimension of the vector, that of the base that it runs along, unless it repeats.
    along: Vec<Option<usize>>,
    in_bounds: Vec<bool>,
    shape: Dims,
    /// The shape of a part.
    inner: Dims,
    mask: Option<Array>,
}

impl Parts {
    fn new(
        transfer: Transfer<'_>,
        machine: &Machine<'_>,
        outer_mask: Option<&Array>,
    ) -> Result<Self> {
        let mut shape = machine.shape_of(transfer.vector);
        let own_mask = transfer.mask.map(|mask| vector(machine, mask)).transpose()?;
        Ok(Self {
            start: machine.indices(transfer.indices.ids())?,
            along: transfer.map.results().map(|it| it.as_dim()).collect(),
            in_bounds: transfer.in_bounds.to_vec(),
            inner: shape.drain(transfer.map.num_results().min(shape.len())..).collect(),
            shape,
            mask: own_mask.or(outer_mask).cloned(),
        })
    }

    /// Visits the lanes of each part, and its index in a base of these sizes, unless it is left out.
    fn for_each(
        &self,
        sizes: &[i64],
        mut visit: impl FnMut(&Places, Option<&[i64]>) -> Result,
    ) -> Result {
        // The mask has the dimensions that do not repeat, in the order of the base.
        let mut masked: Vec<_> =
            (0..self.along.len()).filter(|&dim| self.along[dim].is_some()).collect();
        masked.sort_by_key(|&dim| self.along[dim]);
        let mut lanes = Places::all(&self.inner);
        for_each_index(&self.shape, |part| {
            let flag = masked.iter().fold(0, |flag, &dim| flag * self.shape[dim] + part[dim]);
            let (mut index, mut is_moved) =
                (self.start.clone(), is_set(self.mask.as_ref(), flag as usize)?);
            for &dim in &masked {
                let along = self.along[dim].unwrap_or_default();
                index[along] = index[along].saturating_add(part[dim]);
                is_moved &= self.in_bounds.get(dim) == Some(&true) || index[along] < sizes[along];
            }
            visit(&lanes, is_moved.then_some(&index))?;
            lanes.offset += self.inner.iter().product::<i64>();
            Ok(())
        })
    }
}

pub(super) fn transfer_read(
    op: TransferReadOp<'_>,
    machine: &Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let (parts, base) = (Parts::new(op.into(), machine, mask)?, machine.get(op.base()));
    let mut read = machine.poison_of(op.vector().ty())?.into_array()?;
    parts.for_each(shape_of(base)?, |lanes, index| {
        match index
            .map_or_else(|| Ok(machine.get(op.padding()).clone()), |index| read_at(base, index))?
        {
            Datum::Array(part) => read.write(lanes, &part),
            scalar => read.set(lanes.offset as usize, &scalar),
        }
    })?;
    Ok(read.into())
}

/// Gives the base, as it is afterwards.
pub(super) fn transfer_write(
    op: TransferWriteOp<'_>,
    machine: &mut Machine<'_>,
    mask: Option<&Array>,
) -> Result<Datum> {
    let (parts, mut base) = (Parts::new(op.into(), machine, mask)?, machine.take(op.base()));
    let (written, holds_vectors) = (
        vector(machine, op.value_to_store())?,
        op.base_type().element_type().is::<opsmith_ir::VectorType>(),
    );
    parts.for_each(&Dims::from(shape_of(&base)?), |lanes, index| {
        let Some(index) = index else { return Ok(()) };
        let part = if holds_vectors {
            written.read(lanes)?.into()
        } else {
            written.get(lanes.offset as usize)
        };
        write_at(&mut base, index, &part)
    })?;
    Ok(base)
}

fn shape_of(base: &Datum) -> Result<&[i64]> {
    if base.is_poison() {
        crate::running::fault("has poison as its base")
    } else {
        Ok(base.shape())
    }
}
