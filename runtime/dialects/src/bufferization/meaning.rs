//! What the ops do when a program runs. Each crossing of the border makes a copy.

use opsmith_ir::run::{Array, Buffer, Datum, Machine};
use opsmith_ir::{Context, Result};

use super::*;
use crate::running::{attach, attach_results, condition, element_of, fault, filled_in};

pub(crate) fn attach(context: &mut Context) {
    attach_results!(context, |op, machine| {
        ToTensorOp => machine.get(op.buffer()).as_buffer()?.to_array()?;
        ToBufferOp => {
            let tensor = machine.take(op.tensor()).into_array()?;
            let buffer = machine.allocate_like(op.buffer_type(), tensor.shape())?;
            buffer.fill_from(&tensor)?;
            if op.read_only() {
                buffer.make_constant();
            }
            buffer
        };
        CloneOp => {
            let original = machine.get(op.input()).as_buffer()?.clone();
            let buffer = machine.allocate_like(op.output_type(), original.sizes())?;
            buffer.copy_from(&original).map(|()| buffer)?
        };
        AllocTensorOp => match op.copy() {
            Some(original) => machine.take(original),
            None => {
                let shape = filled_in(machine, op.result_type().shape().unwrap_or_default(), op.dynamic_sizes())?;
                Array::filled(machine.memory(), element_of(op.result()), &shape, &Datum::Poison)?.into()
            }
        };
        MaterializeInDestinationOp => {
            let tensor = machine.take(op.source()).into_array()?;
            match machine.get(op.dest()) {
                Datum::Buffer(buffer) => buffer.fill_from(&tensor)?,
                dest if dest.shape() == tensor.shape() => {}
                dest => return fault(format_args!("cannot put the shape {:?} in {dest:?}", tensor.shape())),
            }
            tensor
        };
    });
    attach!(context.attach_meaning, |op, machine| {
        DeallocTensorOp => machine.get(op.tensor()).as_array().map(drop);
        DeallocOp => deallocate(op, machine);
    });
}

fn deallocate(op: DeallocOp<'_>, machine: &mut Machine<'_>) -> Result {
    let mut owned: Vec<Buffer> = Vec::new();
    for (memref, flag) in op.memrefs().iter().zip(op.conditions()) {
        let buffer = machine.get(memref).as_buffer()?;
        if condition(machine.get(flag))? && !owned.iter().any(|it| it.shares_memory_with(buffer)) {
            owned.push(buffer.clone());
        }
    }
    let retained = op
        .retained()
        .iter()
        .map(|it| machine.get(it).as_buffer().cloned())
        .collect::<Result<Vec<_>>>()?;
    let is_among =
        |buffer: &Buffer, others: &[Buffer]| others.iter().any(|it| it.shares_memory_with(buffer));
    machine.set_all(op.results(), retained.iter().map(|it| is_among(it, &owned).into()));
    owned.iter().filter(|it| !is_among(it, &retained)).try_for_each(Buffer::free)
}
