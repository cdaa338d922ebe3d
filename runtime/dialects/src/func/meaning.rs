//! What the ops do when a program runs.

use opsmith_ir::run::{Datum, Machine, step};
use opsmith_ir::{Context, FlatSymbolRefAttr, Result};

use super::{CallIndirectOp, CallOp};
use crate::running::fault;

pub(crate) fn attach(context: &mut Context) {
    context.attach_prepared_meaning::<CallOp<'static>>(|op, machine| {
        let function = machine.lookup(*op, op.callee())?;
        let (operands, results) = (op.operands(), op.results());
        step(move |machine| {
            let arguments = machine.take_all(operands);
            let returned = machine.call(function, arguments)?;
            machine.set_all(results, returned);
            Ok(())
        })
    });
    context.attach_meaning::<CallIndirectOp<'static>>(call_indirect);
}

fn call_indirect<'a>(op: CallIndirectOp<'a>, machine: &mut Machine<'a>) -> Result {
    let callee = machine.get(op.callee());
    let symbol =
        if let Datum::Attr(symbol) = *callee { op.context().attr(symbol).cast() } else { None };
    let Some(name) = symbol.map(FlatSymbolRefAttr::value) else {
        return fault(format_args!("calls {callee:?}"));
    };
    let (function, arguments) =
        (machine.lookup(*op, name)?, machine.take_all(op.callee_operands()));
    let returned = machine.call(function, arguments)?;
    machine.set_all(op.results(), returned);
    Ok(())
}
