//! The state of a run, and the loop that takes its steps.

use std::fmt;
use std::io::Write;
use std::rc::Rc;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntityRef, SecondaryMap};
use smallvec::SmallVec;

use super::calls::Calls;
use super::plan::Plan;
use super::{Datum, Dims, Memory};
use crate::base::{Diagnostic, Result, recurse};
use crate::context::Context;
use crate::graph::{Block, BlockId, Ir, Op, OpId, RegionId, ValueId, Values};
use crate::interned::{ShapedType, VectorType};

/// How much a run may do.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How many ops it may run.
    pub steps: u64,
    /// How deep its calls may be.
    pub depth: usize,
    /// How many bytes its arrays, buffers and recursive calls may hold at once. A buffer counts twice.
    pub memory: usize,
    /// What the scalable sizes of vectors are multiplied by.
    pub vscale: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            steps: 1_000_000_000,
            depth: 10_000,
            memory: usize::try_from(4_u64 << 30).unwrap_or(usize::MAX),
            vscale: 1,
        }
    }
}

/// Why a run ended in an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stop {
    /// The program is at fault: it has undefined behaviour, or an assertion has failed.
    Fault,
    /// It has reached one of its [`Limits`].
    Limit,
    /// It has come to an op or a function that has no meaning.
    NoMeaning,
}

/// Runs the functions of one verified [`Ir`].
pub struct Machine<'a> {
    ir: &'a Ir<'a>,
    /// The datum of each value. A function that calls itself puts its own aside.
    data: Vec<Datum>,
    takers: SecondaryMap<ValueId, PackedOption<OpId>>,
    plans: SecondaryMap<BlockId, Option<Rc<Plan<'a>>>>,
    current: PackedOption<OpId>,
    successor: usize,
    pub(super) limits: Limits,
    pub(super) steps_left: u64,
    pub(super) calls: Calls,
    pub(super) memory: Memory,
    output: Box<dyn Write + 'a>,
    reason: Option<Stop>,
    /// Whether the error that is on its way out names its op already.
    pub(super) is_located: bool,
}

impl<'a> Machine<'a> {
    /// A machine whose programs print to `output`.
    pub fn new(ir: &'a Ir<'a>, limits: Limits, output: impl Write + 'a) -> Self {
        Self {
            ir,
            data: vec![Datum::Poison; ir.value_count()],
            takers: SecondaryMap::new(),
            plans: SecondaryMap::new(),
            current: None.into(),
            successor: 0,
            limits,
            steps_left: limits.steps,
            calls: Calls::default(),
            memory: Memory::new(limits.memory),
            output: Box::new(output),
            reason: None,
            is_located: false,
        }
    }

    /// The IR that it runs.
    #[inline]
    pub fn ir(&self) -> &'a Ir<'a> {
        self.ir
    }

    /// The context of that.
    pub fn context(&self) -> &'a Context {
        self.ir.context()
    }

    /// What new arrays take their room from.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// What the scalable sizes of vectors are multiplied by.
    pub fn vscale(&self) -> i64 {
        self.limits.vscale.into()
    }

    /// The sizes that a type states, with scalable ones multiplied out.
    pub fn shape_of<'t>(&self, ty: impl Into<ShapedType<'t>>) -> Dims {
        let ty = ty.into();
        let Some(vector) = ty.cast::<VectorType>() else {
            return ty.shape().unwrap_or_default().into();
        };
        vector
            .dims()
            .map(|(size, scales)| if scales { size.saturating_mul(self.vscale()) } else { size })
            .collect()
    }

    /// What a value is.
    #[inline]
    pub fn get(&self, value: impl Into<ValueId>) -> &Datum {
        &self.data[value.into().index()]
    }

    /// What an operand of the current op is, to keep. If no later op needs it, it is moved out, so
    /// that an array can be changed without a copy. So take it once, and `get` it no more.
    #[inline]
    pub fn take(&mut self, value: impl Into<ValueId>) -> Datum {
        let value = value.into();
        match &mut self.data[value.index()] {
            array @ Datum::Array(_)
                if self.takers[value] == self.current && self.current.is_some() =>
            {
                std::mem::take(array)
            }
            datum => datum.clone(),
        }
    }

    /// [`take`](Self::take) for each of some operands.
    pub fn take_all(&mut self, values: Values<'_>) -> Vec<Datum> {
        values.ids().iter().map(|&value| self.take(value)).collect()
    }

    /// What some integers are, read as signed. Poison is an error.
    #[inline]
    pub fn indices(&self, values: &[ValueId]) -> Result<Dims> {
        let mut indices = Dims::new();
        for &value in values {
            indices.push(self.get(value).as_i64()?);
        }
        Ok(indices)
    }

    /// Says what a result or the argument of a block is.
    #[inline(always)]
    pub fn set(&mut self, value: impl Into<ValueId>, datum: impl Into<Datum>) {
        // In a loop a number replaces a number, which needs no call to drop it.
        match (&mut self.data[value.into().index()], datum.into()) {
            (Datum::Int(old), Datum::Int(new)) => *old = new,
            (Datum::Float(old), Datum::Float(new)) => *old = new,
            (old, new) => *old = new,
        }
    }

    /// [`set`](Self::set) for each of some values.
    pub fn set_all(&mut self, values: Values<'_>, data: impl IntoIterator<Item = Datum>) {
        values.ids().iter().zip(data).for_each(|(&value, datum)| self.set(value, datum));
    }

    /// Sets each target to what its source is, all at once.
    #[inline]
    pub fn assign(&mut self, targets: &[ValueId], sources: &[ValueId]) {
        match (targets, sources) {
            ([], _) => {}
            (&[target], &[source]) => match self.get(source) {
                Datum::Int(number) => self.set(target, number.clone()),
                &Datum::Float(number) => self.set(target, number),
                _ => self.data[target.index()] = self.take(source),
            },
            _ => {
                let data: SmallVec<[Datum; 4]> = sources.iter().map(|&it| self.take(it)).collect();
                targets.iter().zip(data).for_each(|(&target, datum)| self.set(target, datum));
            }
        }
    }

    pub(super) fn replace(&mut self, value: ValueId, datum: Datum) -> Datum {
        std::mem::replace(&mut self.data[value.index()], datum)
    }

    pub(super) fn allow_taking(&mut self, value: ValueId, taker: OpId) {
        self.takers[value] = taker.into();
    }

    /// For a terminator: control goes on to the successor of this index.
    #[inline]
    pub fn jump(&mut self, successor: usize) {
        self.successor = successor;
    }

    /// Writes to the program's output, as in `write!(machine, "{x}")`.
    pub fn write_fmt(&mut self, text: fmt::Arguments<'_>) -> Result {
        self.output
            .write_fmt(text)
            .map_err(|error| Diagnostic::error(format!("cannot print: {error}")))
    }

    /// Sends on what the output has held back.
    pub fn flush(&mut self) -> Result {
        self.output.flush().map_err(|error| Diagnostic::error(format!("cannot print: {error}")))
    }

    /// Counts work against the limit on steps. An op that loops without running a region calls this.
    #[inline]
    pub fn spend(&mut self, steps: u64) -> Result {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => return Err(self.out_of_steps()),
        }
        Ok(())
    }

    #[cold]
    fn out_of_steps(&mut self) -> Diagnostic {
        self.stop(Stop::Limit, format!("is past the limit of {} steps", self.limits.steps))
    }

    /// An error for which the program is not at fault.
    pub fn stop(&mut self, reason: Stop, message: impl fmt::Display) -> Diagnostic {
        self.reason = Some(reason);
        Diagnostic::error(message)
    }

    /// Why the last run ended in an error. It answers once.
    pub fn take_reason(&mut self) -> Stop {
        let otherwise = if self.memory.take_refusal() { Stop::Limit } else { Stop::Fault };
        self.reason.take().unwrap_or(otherwise)
    }

    /// Runs a region with these arguments, and gives the operands of the terminator that leaves it.
    pub fn run_region(
        &mut self,
        region: impl Into<RegionId>,
        arguments: impl IntoIterator<Item = Datum>,
    ) -> Result<Vec<Datum>> {
        let region = self.ir.region(region.into());
        self.set_all(region.arguments(), arguments);
        let last = self.enter(region)?;
        Ok(last.map(|last| self.take_all(last.operands())).unwrap_or_default())
    }

    /// Runs a region whose arguments are set, and gives the op that it ends in. That is then the
    /// current op, whose operands may be taken.
    pub fn enter(&mut self, region: impl Into<RegionId>) -> Result<Option<Op<'a>>> {
        let Some(entry) = self.ir.region(region.into()).entry() else { return Ok(None) };
        recurse(|| self.run_from(entry))
    }

    #[inline]
    fn run_from(&mut self, mut block: Block<'a>) -> Result<Option<Op<'a>>> {
        loop {
            let plan = self.plan(block);
            let last = plan.last.map(Op::id);
            if let Err(error) = self.spend(plan.steps.len() as u64 + 1) {
                return Err(self.located(error, last));
            }
            for (op, step) in &plan.steps {
                self.current = (*op).into();
                if let Err(error) = step(self) {
                    return Err(self.located(error, Some(*op)));
                }
            }
            self.current = last.into();
            let exit = plan.exits.get(std::mem::take(&mut self.successor));
            let Some(&(next, arguments)) = exit else { return Ok(plan.last) };
            self.assign(next.arguments().ids(), arguments);
            block = next;
        }
    }

    #[inline]
    fn plan(&mut self, block: Block<'a>) -> Rc<Plan<'a>> {
        if let Some(plan) = &self.plans[block.id()] {
            return Rc::clone(plan);
        }
        let plan = Rc::new(Plan::new(block, self));
        self.plans[block.id()] = Some(Rc::clone(&plan));
        plan
    }

    /// Makes the op that an error comes from its subject, unless it has one.
    #[cold]
    fn located(&mut self, error: Diagnostic, op: Option<OpId>) -> Diagnostic {
        let was_located = std::mem::replace(&mut self.is_located, op.is_some());
        match op.map(|op| self.ir.op(op)) {
            Some(op) if !was_located && error.position().is_none() => {
                let located = op.error(error.message());
                error.notes().iter().fold(located, |all, note| {
                    all.note_at(note.position().cloned(), note.message())
                })
            }
            _ => error,
        }
    }

    pub(super) fn current_op(&self) -> Option<Op<'a>> {
        self.current.expand().map(|op| self.ir.op(op))
    }
}
