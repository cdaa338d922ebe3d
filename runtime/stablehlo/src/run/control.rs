//! Branches, loops, and the values that are no tensors.

use std::iter::{self, zip};

use opsmith_ir::run::{Datum, Machine};
use opsmith_ir::{Op, Result, Value};

use crate::*;

#[derive(Debug, PartialEq)]
struct Token;

/// The members of a tuple or a future.
#[derive(Debug)]
struct Tuple(Vec<Datum>);

impl PartialEq for Tuple {
    fn eq(&self, other: &Self) -> bool {
        let is_same = |pair: (&Datum, &Datum)| match pair {
            (Datum::Array(a), Datum::Array(b)) => a.shape() == b.shape() && a.bytes() == b.bytes(),
            (Datum::Other(a), Datum::Other(b)) => a.equals(&**b),
            (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
        };
        self.0.len() == other.0.len() && zip(&self.0, &other.0).all(is_same)
    }
}

pub(super) fn token<View>(_: View, _: &mut Machine<'_>) -> Result<Datum> {
    Ok(Datum::other(Token))
}

pub(super) fn tuple(op: TupleOp<'_>, machine: &mut Machine<'_>) -> Result<Datum> {
    Ok(Datum::other(Tuple(machine.take_all(op.val()))))
}

pub(super) fn get_tuple_element(
    op: GetTupleElementOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Datum> {
    member(machine, op.operand(), op.index() as usize)
}

fn member(machine: &Machine<'_>, tuple: Value<'_>, index: usize) -> Result<Datum> {
    let Tuple(members) = machine.get(tuple).as_other()?;
    let Some(member) = members.get(index) else { fail!("finds no member #{index}") };
    Ok(member.clone())
}

/// It does its work at once.
pub(super) fn async_start(op: AsyncStartOp<'_>, machine: &mut Machine<'_>) -> Result<Datum> {
    let arguments = machine.take_all(Op::operands(*op));
    Ok(Datum::other(Tuple(machine.run_region(op.body(), arguments)?)))
}

pub(super) fn async_done(op: AsyncDoneOp<'_>, machine: &mut Machine<'_>) -> Result<Datum> {
    member(machine, op.operand(), 0)
}

pub(super) fn optimization_barrier(
    op: OptimizationBarrierOp<'_>,
    machine: &mut Machine<'_>,
) -> Result<Vec<Datum>> {
    Ok(machine.take_all(op.operand()))
}

/// The one element of a tensor that decides where control goes.
fn selector(datum: &Datum) -> Result<Datum> {
    let array = datum.as_array()?;
    ensure!(array.len() == 1, "needs one element to branch on, but got {datum:?}");
    Ok(array.get(0))
}

pub(super) fn branch(op: IfOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Datum>> {
    let holds = selector(machine.get(op.pred()))?.as_bool()?;
    machine.run_region(if holds { op.true_branch() } else { op.false_branch() }, [])
}

pub(super) fn case(op: CaseOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Datum>> {
    let index = usize::try_from(selector(machine.get(op.index()))?.as_i64()?);
    let chosen = index.ok().and_then(|index| op.branches().nth(index));
    let Some(region) = chosen.or_else(|| op.branches().last()) else { fail!("has no branch") };
    machine.run_region(region, [])
}

pub(super) fn repeat(op: WhileOp<'_>, machine: &mut Machine<'_>) -> Result<Vec<Datum>> {
    let mut carried = machine.take_all(op.operand());
    loop {
        let answers = machine.run_region(op.cond(), carried.iter().cloned())?;
        // Once the condition shares no tensor, the body can change them in place.
        machine.set_all(op.cond().arguments(), iter::repeat(Datum::Poison));
        if !selector(answers.first().unwrap_or(&Datum::Poison))?.as_bool()? {
            return Ok(carried);
        }
        carried = machine.run_region(op.body(), carried)?;
    }
}
