//! Runs an op that has no other meaning by its folder.

use std::cell::RefCell;

use opsmith_spec::Trait;

use super::{Datum, Machine, Step, Stop, step};
use crate::base::Result;
use crate::graph::{InsertPoint, Ir, Op, OpId, ValueId};
use crate::rewrite::{Builder, Folded};

pub(super) fn prepare<'a>(op: Op<'a>, machine: &mut Machine<'a>) -> Result<Step<'a>> {
    if op.has_trait(Trait::ConstantLike)
        && let Some(result) = op.results().first()
        && let Some(attr) = result.constant()
    {
        let (datum, result) = (machine.datum_of(attr, result.ty())?, result.id());
        return step(move |machine| {
            machine.set(result, datum.clone());
            Ok(())
        });
    }
    let alone = RefCell::new(Alone::new(op)?);
    step(move |machine| alone.borrow_mut().fold(op, machine))
}

/// A copy of an op in an IR of its own, so that its folder sees nothing but its operands' data.
struct Alone<'a> {
    ir: Ir<'a>,
    copy: OpId,
    operands: Vec<ValueId>,
}

impl<'a> Alone<'a> {
    fn new(op: Op<'a>) -> Result<Self> {
        let mut ir = Ir::new(op.context());
        let block = ir.create_block();
        let operands: Vec<_> =
            op.operands().types().map(|ty| ir.add_argument(block, ty, op.location())).collect();
        let mut state = op.state();
        state.operands = operands.iter().copied().collect();
        let copy = Builder::new(&mut ir, InsertPoint::End(block)).insert(state)?;
        Ok(Self { ir, copy, operands })
    }

    fn fold(&mut self, op: Op<'a>, machine: &mut Machine<'a>) -> Result {
        let known = op.operands().iter().zip(&self.operands).filter_map(|(operand, &argument)| {
            Some((argument, machine.attr_of(machine.get(operand), operand.ty())?.id()))
        });
        let is_buffer = |operand| matches!(machine.get(operand), Datum::Buffer(_));
        let constants =
            if op.operands().iter().any(is_buffer) { Vec::new() } else { known.collect() };
        let parts = match self.ir.assuming(constants, |ir| ir.op(self.copy).fold()) {
            Some(Folded::Each(parts)) => parts,
            Some(one) => vec![one],
            None if op.operands().iter().any(|operand| machine.get(operand).is_poison()) => {
                op.results().iter().for_each(|result| machine.set(result, Datum::Poison));
                return Ok(());
            }
            None => Vec::new(),
        };
        let mut results = Vec::new();
        for (part, result) in parts.into_iter().zip(op.results()) {
            let operand =
                |value| op.operands().get(self.operands.iter().position(|&it| it == value)?);
            results.extend(match part {
                Folded::Constant(attr) => {
                    Some(machine.datum_of(op.context().attr(attr), result.ty())?)
                }
                Folded::Value(value) => operand(value).map(|operand| machine.get(operand).clone()),
                _ => None,
            });
        }
        if results.len() != op.results().len() {
            let operands: Vec<_> =
                op.operands().iter().map(|operand| machine.get(operand)).collect();
            let message = format!(
                "has no meaning but its folder, which gives nothing for the operands {operands:?}"
            );
            return Err(machine.stop(Stop::NoMeaning, message));
        }
        machine.set_all(op.results(), results);
        Ok(())
    }
}
