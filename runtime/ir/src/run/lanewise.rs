//! The meaning of an op that does the same to each element of its operands.

use super::{Array, Datum, Element, Machine, Step, step};
use crate::base::{Diagnostic, Result};
use crate::graph::{Value, ValueId};
use crate::interned::ShapedType;

/// The step that sets `result` to what `compute` makes of scalars. If it is a vector or a tensor,
/// that is done for each element, with any scalar operand the same for all.
///
/// `compute` also gets poison, and decides what follows from that.
pub fn lanewise<'a, const N: usize>(
    operands: [Value<'a>; N],
    result: Value<'a>,
    compute: impl Fn([&Datum; N]) -> Result<Datum> + 'a,
) -> Result<Step<'a>> {
    let (operands, target) = (operands.map(Value::id), result.id());
    if let Some(ty) = result.ty().cast::<ShapedType>() {
        return on_arrays(operands, target, Element::of(ty.element_type()), Box::new(compute));
    }
    step(move |machine| {
        let datum = compute(std::array::from_fn(|index| machine.get(operands[index])))?;
        machine.set(target, datum);
        Ok(())
    })
}

type Compute<'a, const N: usize> = Box<dyn Fn([&Datum; N]) -> Result<Datum> + 'a>;

// It is not generic over the op, so that the loop is compiled once for each number of operands.
fn on_arrays<'a, const N: usize>(
    operands: [ValueId; N],
    result: ValueId,
    element: Element,
    compute: Compute<'a, N>,
) -> Result<Step<'a>> {
    step(move |machine: &mut Machine<'a>| {
        let operands = operands.map(|operand| machine.get(operand));
        let mut shapes =
            operands.iter().filter(|it| matches!(it, Datum::Array(_))).map(|it| it.shape());
        let Some(shape) = shapes.next() else {
            machine.set(result, Datum::Poison);
            return Ok(());
        };
        if let Some(other) = shapes.find(|&other| other != shape) {
            return Err(Diagnostic::error(format!(
                "needs operands of one shape, but got {shape:?} and {other:?}"
            )));
        }
        let array = Array::from_fn(machine.memory(), element, shape, |place| {
            let lanes: [Datum; N] = std::array::from_fn(|index| match operands[index] {
                Datum::Array(array) => array.get(place),
                scalar => scalar.clone(),
            });
            compute(lanes.each_ref())
        })?;
        machine.set(result, array);
        Ok(())
    })
}
