//! What each op does when a program runs.

use opsmith_ir::hooks::Evaluate;
use opsmith_ir::run::{Array, Element, Machine};
use opsmith_ir::{Float, FloatFormat, Result, Sign, Value};

use crate::{AddOp, ConstantOp, MatmulOp, MulOp, PrintOp, TransposeOp, shapes};

fn at(matrix: &Array, row: i64, column: i64) -> Result<f64> {
    Ok(matrix.at(&[row, column])?.as_float()?.to_f64())
}

fn tabulate(
    machine: &Machine,
    shape: [i64; 2],
    number: impl Fn(i64, i64) -> Result<f64>,
) -> Result<Array> {
    Array::from_fn(machine.memory(), Element::Float(FloatFormat::F64), &shape, |place| {
        Ok(Float::from(number(place as i64 / shape[1], place as i64 % shape[1])?).into())
    })
}

fn elementwise(
    machine: &mut Machine,
    [lhs, rhs, result]: [Value; 3],
    join: fn(f64, f64) -> f64,
) -> Result {
    let (a, b) = (machine.get(lhs).as_array()?, machine.get(rhs).as_array()?);
    let shape = shapes::of_elementwise(a.shape(), b.shape())?;
    machine.set(result, tabulate(machine, shape, |i, j| Ok(join(at(a, i, j)?, at(b, i, j)?)))?);
    Ok(())
}

impl Evaluate for AddOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        elementwise(machine, [self.lhs(), self.rhs(), self.result()], |a, b| a + b)
    }
}

impl Evaluate for MulOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        elementwise(machine, [self.lhs(), self.rhs(), self.result()], |a, b| a * b)
    }
}

impl Evaluate for MatmulOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        let (a, b) = (machine.get(self.lhs()).as_array()?, machine.get(self.rhs()).as_array()?);
        let dot =
            |i, j| (0..a.shape()[1]).try_fold(0.0, |sum, k| Ok(sum + at(a, i, k)? * at(b, k, j)?));
        machine
            .set(self.result(), tabulate(machine, shapes::of_matmul(a.shape(), b.shape())?, dot)?);
        Ok(())
    }
}

impl Evaluate for TransposeOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        let input = machine.get(self.input()).as_array()?;
        let shape = [input.shape()[1], input.shape()[0]];
        machine.set(self.result(), tabulate(machine, shape, |i, j| at(input, j, i))?);
        Ok(())
    }
}

impl Evaluate for ConstantOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        machine.set(self.result(), machine.datum_of(self.value().into(), self.result().ty())?);
        Ok(())
    }
}

/// Each row is printed as `vector.print` would.
impl Evaluate for PrintOp<'_> {
    fn evaluate(self, machine: &mut Machine) -> Result {
        let matrix = machine.get(self.input()).as_array()?.clone();
        for row in 0..matrix.shape()[0] {
            let numbers = (0..matrix.shape()[1])
                .map(|column| matrix.at(&[row, column])?.printed(Sign::Signed));
            writeln!(machine, "( {} )", numbers.collect::<Result<Vec<_>>>()?.join(", "))?;
        }
        Ok(())
    }
}
