//! What the ops do when a program runs. A parallel loop takes its points in row-major order.

use opsmith_ir::run::{Datum, Dims, Machine, Step, step};
use opsmith_ir::{AffineExpr, AffineKind, AffineOp, Context, Result, Value, ValueId};

use super::*;
use crate::memref::meaning::{copy_run, load};
use crate::rows::{load_vector, store_vector};
use crate::running::{
    attach, attach_results, element_of, fault, filled_in, for_each_point, run_once,
};

/// A map with its operands, ready to be computed.
struct Results<'a> {
    exprs: Vec<AffineExpr<'a>>,
    operands: Vec<ValueId>,
    dims: usize,
}

impl<'a> Results<'a> {
    fn new(context: &'a Context, applied: &AppliedMap) -> Self {
        let map = applied.map(context);
        Self {
            exprs: map.results().collect(),
            operands: applied.operands().into(),
            dims: map.num_dims(),
        }
    }

    fn compute(&self, machine: &Machine<'_>) -> Result<Dims> {
        let inputs = machine.indices(&self.operands)?;
        let (dims, symbols) = inputs.split_at(self.dims.min(inputs.len()));
        let result = |expr: &AffineExpr<'_>| match expr.evaluate(dims, symbols) {
            Some(number) => Ok(number),
            None => fault(format_args!(
                "overflows, or divides by what is not positive, in {expr} of {inputs:?}"
            )),
        };
        self.exprs.iter().map(result).collect()
    }

    fn has_bad_divisor(&self, machine: &Machine<'_>) -> bool {
        let Ok(inputs) = machine.indices(&self.operands) else { return false };
        let (dims, symbols) = inputs.split_at(self.dims.min(inputs.len()));
        let mut parts = self.exprs.clone();
        while let Some(part) = parts.pop() {
            let AffineKind::Binary(op, lhs, rhs) = part.kind() else { continue };
            let divides = !matches!(op, AffineOp::Add | AffineOp::Mul);
            if divides && rhs.evaluate(dims, symbols).is_none_or(|divisor| divisor <= 0) {
                return true;
            }
            parts.extend([lhs, rhs]);
        }
        false
    }

    fn greatest(&self, machine: &Machine<'_>) -> Result<i64> {
        Ok(self.compute(machine)?.into_iter().max().unwrap_or(i64::MIN))
    }

    fn least(&self, machine: &Machine<'_>) -> Result<i64> {
        Ok(self.compute(machine)?.into_iter().min().unwrap_or(i64::MAX))
    }
}

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_prepared_meaning, |op, _| {
        ApplyOp => picking(op.applied_map(), op.result(), Results::least);
        MinOp => picking(AppliedMap::new(op.map(), op.map_operands().ids())?, op.result(), Results::least);
        MaxOp => picking(AppliedMap::new(op.map(), op.map_operands().ids())?, op.result(), Results::greatest);
        Access => access(op);
        ForOp => counted_loop(op);
        IfOp => conditional(op);
    });
    attach!(context.attach_prepared_meaning, |_op, _| {
        PrefetchOp => step(|_| Ok(()));
        DmaWaitOp => step(|_| Ok(()));
    });
    attach!(context.attach_meaning, |op, machine| {
        ParallelOp => parallel(op, machine);
        DelinearizeIndexOp => delinearize(op, machine);
        DmaStartOp => {
            let targets = op.targets();
            let [source, target, ..] = &targets[..] else { return fault("has no buffers") };
            let [source, target] = [source, target].map(|(buffer, at)| Ok((*buffer, Results::new(op.context(), at).compute(machine)?)));
            copy_run(machine, [source?, target?], op.counts().ids())
        };
    });
    attach_results!(context, |op, machine| {
        LinearizeIndexOp => linearize(op, machine);
    });
}

fn picking<'a>(
    applied: AppliedMap,
    result: Value<'a>,
    pick: fn(&Results<'a>, &Machine<'_>) -> Result<i64>,
) -> Result<Step<'a>> {
    let results = Results::new(result.context(), &applied);
    step(move |machine| {
        // An overflow only gives poison, as it does once the op is lowered.
        let number = pick(&results, machine).ok();
        if number.is_none() && results.has_bad_divisor(machine) {
            return fault("divides by what is not positive");
        }
        machine.set(result, number.map(Datum::index));
        Ok(())
    })
}

fn access(op: Access<'_>) -> Result<Step<'_>> {
    let Some((memref, at)) = op.target() else { return fault("has no buffer") };
    let (at, moves_vector) = (Results::new(op.context(), &at), op.moves_vector());
    match (op.results().first(), op.operands().first()) {
        (Some(result), _) => step(move |machine| {
            let index = at.compute(machine)?;
            let read = match result.ty().cast().filter(|_| moves_vector) {
                Some(ty) => load_vector(machine, machine.get(memref), &index, ty, |_| Ok(None))?,
                None => load(machine.get(memref), &index, result)?,
            };
            machine.set(result, read);
            Ok(())
        }),
        (None, Some(value)) => step(move |machine| {
            let (index, buffer) = (at.compute(machine)?, machine.get(memref));
            if moves_vector {
                return store_vector(buffer, &index, machine.get(value).as_array()?, |_| Ok(true));
            }
            buffer.as_buffer()?.store(&index, machine.get(value))
        }),
        (None, None) => fault("moves nothing"),
    }
}

fn counted_loop(op: ForOp<'_>) -> Result<Step<'_>> {
    let [lower, upper] =
        [op.lower_bound(), op.upper_bound()].map(|it| Results::new(op.context(), &it));
    let (Some(counter), Ok(stride @ 1..)) = (op.induction_variable(), usize::try_from(op.step()))
    else {
        return fault("needs a counter and a step that is positive");
    };
    let (body, carried) = (op.region(), op.carried().ids());
    let yielded = crate::regions::terminator(body).map_or(&[][..], |last| last.operands().ids());
    step(move |machine| {
        let mut sources = op.inits().ids();
        for at in (lower.greatest(machine)?..upper.least(machine)?).step_by(stride) {
            machine.assign(carried, sources);
            machine.set(counter, Datum::index(at));
            machine.enter(body)?;
            sources = yielded;
        }
        machine.assign(op.results().ids(), sources);
        Ok(())
    })
}

fn conditional(op: IfOp<'_>) -> Result<Step<'_>> {
    let Some(applied) = op.constraints() else { return fault("has no condition") };
    let sides = Results::new(op.context(), &applied);
    step(move |machine| {
        let mut tests = sides.compute(machine)?.into_iter().zip(op.condition().constraints());
        let holds =
            tests.all(|(side, (_, is_equality))| if is_equality { side == 0 } else { side >= 0 });
        run_once(machine, if holds { op.then_region() } else { op.else_region() }, op.results())
    })
}

fn parallel(op: ParallelOp<'_>, machine: &mut Machine<'_>) -> Result {
    let lower =
        op.lower_bounds().into_iter().map(|it| Results::new(op.context(), &it).greatest(machine));
    let upper =
        op.upper_bounds().into_iter().map(|it| Results::new(op.context(), &it).least(machine));
    let (lower, upper) = (lower.collect::<Result<Dims>>()?, upper.collect::<Result<Dims>>()?);
    let mut totals: Vec<_> = op
        .reductions()
        .iter()
        .zip(op.results())
        .map(|(kind, it)| kind.join().neutral(element_of(it)))
        .collect();
    for_each_point([&lower, &upper, &op.steps().to_vec()], |point| {
        let parts = machine.run_region(op.region(), point)?;
        for ((total, part), kind) in totals.iter_mut().zip(parts).zip(op.reductions()) {
            *total = kind.join().apply(total, &part);
        }
        Ok(())
    })?;
    machine.set_all(op.results(), totals);
    Ok(())
}

/// The bases of all but the first of `digits`, if they are known and positive.
fn inner_bases(bases: Result<Dims>, digits: usize) -> Option<Dims> {
    let bases = bases.ok().filter(|bases| bases.iter().all(|&base| base > 0))?;
    Some(bases.get((bases.len() + 1).checked_sub(digits)?..)?.into())
}

fn delinearize(op: DelinearizeIndexOp<'_>, machine: &mut Machine<'_>) -> Result {
    let results = op.multi_index();
    let stated = filled_in(machine, op.static_basis(), op.dynamic_basis())?;
    let product = |bases: &[i64]| bases.iter().try_fold(1_i64, |all, &base| all.checked_mul(base));
    let Some(bases) =
        inner_bases(Ok(stated.clone()), results.len()).filter(|it| product(it).is_some())
    else {
        return fault(format_args!(
            "needs a basis that is positive and does not overflow, but got {stated:?}"
        ));
    };
    // With an outer bound, the op promises that the index is within it.
    let end = product(&stated).filter(|_| stated.len() > bases.len());
    let index = machine.get(op.linear_index()).as_i64().ok();
    let index = index.filter(|index| {
        stated.len() == bases.len() || (*index >= 0 && end.is_none_or(|end| *index < end))
    });
    let mut digits = vec![Datum::Poison; results.len()];
    if let (Some(mut rest), [first, later @ ..]) = (index, &mut digits[..]) {
        for (digit, base) in later.iter_mut().zip(bases).rev() {
            (*digit, rest) = (Datum::index(rest.rem_euclid(base)), rest.div_euclid(base));
        }
        *first = Datum::index(rest);
    }
    machine.set_all(results, digits);
    Ok(())
}

fn linearize(op: LinearizeIndexOp<'_>, machine: &Machine<'_>) -> Option<Datum> {
    let digits = machine.indices(op.multi_index().ids()).ok()?;
    let stated = filled_in(machine, op.static_basis(), op.dynamic_basis());
    let is_digit = |(digit, &base): (&i64, &i64)| (0..base).contains(digit);
    if op.disjoint()
        && !stated
            .as_ref()
            .is_ok_and(|bases| digits.iter().rev().zip(bases.iter().rev()).all(is_digit))
    {
        return None;
    }
    let (bases, (&first, later)) = (inner_bases(stated, digits.len())?, digits.split_first()?);
    let sum = later
        .iter()
        .zip(bases)
        .try_fold(first, |sum, (&digit, base)| sum.checked_mul(base)?.checked_add(digit));
    sum.map(Datum::index)
}
