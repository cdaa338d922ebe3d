//! Ops whose meaning is defined elsewhere.

use opsmith_ir::run::{Datum, Machine};
use opsmith_ir::{Result, StringAttr};

use super::expectations::Expectation;
use super::tensor::Tensor;
use crate::{CompositeOp, CustomCallOp};

pub(super) fn composite(op: CompositeOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Datum>> {
    let function = machine.lookup(*op, op.decomposition())?;
    let arguments = machine.take_all(op.inputs());
    machine.call(function, arguments)
}

pub(super) fn custom_call(op: CustomCallOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Datum>> {
    let target = op.call_target_name();
    if let Some(expectation) = Expectation::named(target) {
        let [actual, expected] = &Tensor::take_all(machine, op.inputs())?[..] else {
            fail!("needs two operands for @{target}");
        };
        return expectation.check(actual, expected).map(|()| Vec::new());
    }
    match target {
        // It says how to split a tensor among processes.
        "Sharding" => Ok(machine.take_all(op.inputs())),
        "shape_assertion" => assert_shapes(op, machine).map(|()| Vec::new()),
        _ => {
            let arguments = machine.take_all(op.inputs());
            machine.call_defined(target, &arguments)
        }
    }
}

/// How JAX checks symbolic sizes: a flag, and the numbers for the `{0}`, `{1}`, ... of a message.
fn assert_shapes(op: CustomCallOp<'_>, machine: &mut Machine<'_>) -> Result {
    let operands = Tensor::take_all(machine, op.inputs())?;
    let Some((flag, numbers)) = operands.split_first() else { fail!("has nothing to assert") };
    if flag.integer(0)? != 0 {
        return Ok(());
    }
    let message = op.attr("error_message").and_then(|it| it.cast()).map(StringAttr::value);
    let mut message = message.unwrap_or_default().to_owned();
    for (index, number) in numbers.iter().enumerate() {
        message = message.replace(&format!("{{{index}}}"), &number.integer(0)?.to_string());
    }
    fail!("fails @shape_assertion: {message}");
}
