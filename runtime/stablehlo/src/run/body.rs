//! Applies a region on scalars to many elements.

use std::collections::HashMap;
use std::iter::zip;

use opsmith_ir::run::{Datum, Machine};
use opsmith_ir::{Op, RankedTensorType, Region, Result, Value, ValueId};

use super::elementwise::kernel_of;
use super::kernel::Kernel;
use super::numbers::Kind;
use super::tensor::{ELEMENTS_IN_A_STEP, Tensor};
use crate::ConstantOp;

/// How many elements a region gets at once. So many stay in the processor's cache.
pub(super) const LANES: usize = 256;

/// A region whose arguments and results are scalars, ready to run on rows of them.
///
/// If it has only elementwise ops and constants, each op's kernel runs on a whole row. Otherwise
/// the machine runs the region for each element.
pub(super) struct Body<'a> {
    region: Region<'a>,
    arguments: Vec<Kind>,
    results: Vec<Kind>,
    /// A row for each value. Those of the arguments come first.
    rows: Vec<Vec<u8>>,
    result_rows: Vec<usize>,
    instructions: Option<Vec<Instruction>>,
}

/// The operands' rows come before the result's.
struct Instruction {
    kernel: Kernel,
    operands: Vec<usize>,
    result: usize,
    size: usize,
}

fn scalar_kind(value: Value<'_>) -> Result<Kind> {
    let is_scalar = value.ty().cast().is_some_and(|ty: RankedTensorType| ty.shape().is_empty());
    ensure!(is_scalar, "needs a region on scalars, but it has a '{}'", value.ty());
    Kind::of(value)
}

impl<'a> Body<'a> {
    /// It is an error unless the region has so many arguments and results.
    pub(super) fn new(
        machine: &Machine<'a>,
        region: Region<'a>,
        arguments: usize,
        results: usize,
    ) -> Result<Self> {
        let last = region.only_block().and_then(|block| block.last_op());
        let returned: Vec<_> = last.into_iter().flat_map(Op::operands).collect();
        ensure!(
            (region.arguments().len(), returned.len()) == (arguments, results),
            "needs a region with {arguments} arguments and {results} results"
        );
        let mut body = Self {
            region,
            arguments: region.arguments().iter().map(scalar_kind).collect::<Result<_>>()?,
            results: returned.iter().copied().map(scalar_kind).collect::<Result<_>>()?,
            rows: vec![Vec::new(); arguments + results],
            result_rows: (arguments..arguments + results).collect(),
            instructions: None,
        };
        body.instructions = body.compile(machine, &returned);
        Ok(body)
    }

    /// A region that gets so many totals and as many elements, and gives the new totals.
    pub(super) fn folding(machine: &Machine<'a>, region: Region<'a>, count: usize) -> Result<Self> {
        let body = Self::new(machine, region, 2 * count, count)?;
        ensure!(
            body.results == body.arguments[..count],
            "needs a region that keeps its totals' types"
        );
        Ok(body)
    }

    fn compile(
        &mut self,
        machine: &Machine<'a>,
        returned: &[Value<'a>],
    ) -> Option<Vec<Instruction>> {
        let mut known: HashMap<_, _> =
            zip(self.region.arguments().ids().iter().copied(), 0..).collect();
        let mut instructions = Vec::new();
        for op in self.region.ops().filter(|op| op.next().is_some() && !op.is::<ConstantOp>()) {
            let (kernel, value) = (kernel_of(op)?, op.results().first()?);
            let operands = op.operands().iter().map(|it| self.row_of(machine, &mut known, it));
            let operands = operands.collect::<Option<_>>()?;
            let (result, size) = (self.rows.len(), scalar_kind(value).ok()?.size());
            known.insert(value.id(), result);
            self.rows.push(vec![0; LANES * size]);
            instructions.push(Instruction { kernel, operands, result, size });
        }
        let results = returned.iter().map(|&value| self.row_of(machine, &mut known, value));
        self.result_rows = results.collect::<Option<_>>()?;
        Some(instructions)
    }

    /// A value that has no row yet is a constant, or comes from outside the region.
    fn row_of(
        &mut self,
        machine: &Machine<'a>,
        known: &mut HashMap<ValueId, usize>,
        value: Value<'a>,
    ) -> Option<usize> {
        if let Some(&row) = known.get(&value.id()) {
            return Some(row);
        }
        scalar_kind(value).ok()?;
        let datum = match value.defined_by::<ConstantOp>() {
            Some(_) => machine.datum_of(value.constant()?, value.ty()).ok()?,
            None => machine.get(value).clone(),
        };
        self.rows.push(datum.as_array().ok()?.bytes()?.repeat(LANES));
        known.insert(value.id(), self.rows.len() - 1);
        Some(self.rows.len() - 1)
    }

    /// Converts tensors for the arguments from `first` on, which may be wider.
    pub(super) fn adapt(&self, first: usize, tensors: Vec<Tensor>) -> Result<Vec<Tensor>> {
        zip(tensors, &self.arguments[first..])
            .map(|(tensor, &kind)| tensor.converted(kind))
            .collect()
    }

    pub(super) fn result_kind(&self, index: usize) -> Kind {
        self.results[index]
    }

    /// Runs on up to [`LANES`] elements of each argument.
    pub(super) fn run<'b>(
        &mut self,
        machine: &mut Machine<'a>,
        lanes: usize,
        arguments: impl IntoIterator<Item = &'b [u8]>,
    ) -> Result {
        for (row, bytes) in zip(&mut self.rows, arguments) {
            bytes.clone_into(row);
        }
        let Some(instructions) = &self.instructions else { return self.interpret(machine, lanes) };
        machine
            .spend((instructions.len() as u64 + 1) * lanes.div_ceil(ELEMENTS_IN_A_STEP) as u64)?;
        for Instruction { kernel, operands, result, size } in instructions {
            let (earlier, later) = self.rows.split_at_mut(*result);
            let row = |index| operands.get(index).map_or(&[][..], |&row: &usize| &earlier[row]);
            kernel([row(0), row(1), row(2)], &mut later[0][..lanes * size]);
        }
        Ok(())
    }

    fn interpret(&mut self, machine: &mut Machine<'a>, lanes: usize) -> Result {
        self.result_rows.iter().for_each(|&row| self.rows[row].clear());
        for lane in 0..lanes {
            let mut arguments = Vec::new();
            for (&kind, row) in zip(&self.arguments, &self.rows) {
                let bytes = &row[lane * kind.size()..][..kind.size()];
                let scalar =
                    Tensor::new(machine.memory(), kind, &[], |out| out.copy_from_slice(bytes));
                arguments.push(Datum::from(scalar?));
            }
            for (datum, &row) in zip(machine.run_region(self.region, arguments)?, &self.result_rows)
            {
                let Some(bytes) = datum.as_array()?.bytes() else {
                    fail!("gets poison from its region")
                };
                self.rows[row].extend(bytes);
            }
        }
        Ok(())
    }

    /// What the last run, on so many elements, gave for a result.
    pub(super) fn result(&self, index: usize, lanes: usize) -> &[u8] {
        &self.rows[self.result_rows[index]][..lanes * self.results[index].size()]
    }

    /// The answer for one element of each argument.
    pub(super) fn ask<'b>(
        &mut self,
        machine: &mut Machine<'a>,
        arguments: impl IntoIterator<Item = &'b [u8]>,
    ) -> Result<bool> {
        self.run(machine, 1, arguments)?;
        Ok(self.result(0, 1)[0] & 1 == 1)
    }

    /// Combines `length` elements of each of `sources` into as many of `totals`. Each list comes
    /// with the place of the first.
    pub(super) fn fold(
        &mut self,
        machine: &mut Machine<'a>,
        (totals, to): (&mut [Tensor], usize),
        (sources, from): (&[Tensor], usize),
        length: usize,
    ) -> Result {
        for done in (0..length).step_by(LANES) {
            let lanes = LANES.min(length - done);
            let old = totals.iter().map(|total| total.run(to + done, lanes));
            let new = sources.iter().map(|source| source.run(from + done, lanes));
            self.run(machine, lanes, old.chain(new))?;
            for (index, total) in totals.iter_mut().enumerate() {
                total.set_run(to + done, self.result(index, lanes))?;
            }
        }
        Ok(())
    }
}
