//! What the ops do when a program runs. Parallel loops take their points in row-major order.

use opsmith_ir::run::{Datum, Machine, Step, step};
use opsmith_ir::{Context, Int, Op, Region, Result, Sign};

use super::{ExecuteRegionOp, ForOp, ForallOp, IfOp, IndexSwitchOp, ParallelOp, WhileOp};
use crate::regions::terminator;
use crate::running::{attach, condition, fault, filled_in, for_each_point, insert_slice, run_once};

pub(crate) fn attach(context: &mut Context) {
    attach!(context.attach_meaning, |op, machine| {
        ExecuteRegionOp => run_once(machine, op.body(), op.results());
        IndexSwitchOp => {
            let key = machine.get(op.arg());
            let key = condition(key).and(key.as_i64())?;
            let case = op.cases().iter().zip(op.case_regions()).find(|(case, _)| **case == key);
            run_once(machine, case.map_or(op.default_region(), |(_, region)| region), op.results())
        };
        ParallelOp => parallel(op, machine);
        ForallOp => forall(op, machine);
    });
    attach!(context.attach_prepared_meaning, |op, _| {
        IfOp => {
            let (flag, regions, results) = (op.condition().id(), [op.else_region(), op.then_region()], op.results());
            step(move |machine| {
                let holds = condition(machine.get(flag))?;
                run_once(machine, regions[usize::from(holds)], results)
            })
        };
        ForOp => counted_loop(op);
        WhileOp => while_loop(op);
    });
}

fn counted_loop(op: ForOp<'_>) -> Result<Step<'_>> {
    let Some(counter) = op.induction_variable().map(|it| it.id()) else {
        return fault("has no counter");
    };
    let bounds = [op.lower_bound(), op.upper_bound(), op.step()].map(|it| it.id());
    let sign = if op.unsigned_cmp() { Sign::Unsigned } else { Sign::Signed };
    let (body, inits, carried) = (op.region().id(), op.init_args().ids(), op.carried().ids());
    let (yielded, results) = (op.yielded().ids(), op.results().ids());
    step(move |machine| {
        let [lower, upper, stride] = bounds
            .map(|bound| condition(machine.get(bound)).and(machine.get(bound).as_int().cloned()));
        let (lower, upper, stride) = (lower?, upper?, stride?);
        let goes_on = |at: &Int| at.compare(&upper, sign).is_lt();
        let mut next = Some(lower).filter(goes_on);
        if next.is_some() && (stride.is_zero() || (sign == Sign::Signed && stride.is_negative())) {
            return fault(format_args!(
                "needs a step that is positive, but got {}",
                stride.display(sign)
            ));
        }
        let mut sources = inits;
        let mut round = |at: Int| {
            machine.assign(carried, std::mem::replace(&mut sources, yielded));
            machine.set(counter, at);
            machine.enter(body).map(drop)
        };
        let narrow = |it: &Int| it.to_i64().filter(|_| sign == Sign::Signed);
        let by = narrow(&stride).and_then(|it| usize::try_from(it).ok());
        if let (Some(from), Some(to), Some(by)) =
            (next.as_ref().and_then(narrow), narrow(&upper), by)
        {
            let width = upper.width();
            (from..to).step_by(by).try_for_each(|at| round(Int::new(width, at)))?;
        } else {
            while let Some(at) = next {
                next = at.checked_add(&stride, sign).filter(goes_on);
                round(at)?;
            }
        }
        machine.assign(results, sources);
        Ok(())
    })
}

fn while_loop(op: WhileOp<'_>) -> Result<Step<'_>> {
    let (before, after) = (op.before(), op.after());
    let (Some(test), Some(next)) = (terminator(before), terminator(after)) else {
        return fault("has no terminators");
    };
    let Some((&flag, passed)) = test.operands().ids().split_first() else {
        return fault("has no condition");
    };
    let (first_arguments, second_arguments) = (before.arguments().ids(), after.arguments().ids());
    step(move |machine| {
        machine.assign(first_arguments, op.inits().ids());
        machine.enter(before)?;
        while condition(machine.get(flag))? {
            machine.assign(second_arguments, passed);
            machine.enter(after)?;
            machine.assign(first_arguments, next.operands().ids());
            machine.enter(before)?;
        }
        machine.assign(op.results().ids(), passed);
        Ok(())
    })
}

fn parallel(op: ParallelOp<'_>, machine: &mut Machine<'_>) -> Result {
    let [lower, upper, steps] =
        [op.lower_bound(), op.upper_bound(), op.step()].map(|it| machine.indices(it.ids()));
    let mut totals = machine.take_all(op.init_vals());
    let reductions: Vec<_> = terminator(op.region()).into_iter().flat_map(Op::regions).collect();
    for_each_point([&lower?, &upper?, &steps?], |point| {
        let parts = machine.run_region(op.region(), point)?;
        for ((total, part), &reduction) in totals.iter_mut().zip(parts).zip(&reductions) {
            *total = machine.run_region(reduction, [std::mem::take(total), part])?.pop().into();
        }
        Ok(())
    })?;
    machine.set_all(op.results(), totals);
    Ok(())
}

fn forall(op: ForallOp<'_>, machine: &mut Machine<'_>) -> Result {
    let lower = filled_in(machine, op.static_lower_bound(), op.dynamic_lower_bound())?;
    let upper = filled_in(machine, op.static_upper_bound(), op.dynamic_upper_bound())?;
    let steps = filled_in(machine, op.static_step(), op.dynamic_step())?;
    let shared = machine.take_all(op.outputs());
    let mut results = shared.iter().cloned().map(Datum::into_array).collect::<Result<Vec<_>>>()?;
    let writes: Vec<_> =
        terminator(op.region()).into_iter().flat_map(Op::regions).flat_map(Region::ops).collect();
    for_each_point([&lower, &upper, &steps], |point| {
        machine.run_region(op.region(), point.chain(shared.iter().cloned()))?;
        for &write in &writes {
            let target = op
                .shared_outputs()
                .iter()
                .position(|output| write.operands().get(1) == Some(output));
            let written = match target {
                Some(target) => insert_slice(machine, write, &mut results[target]),
                None => fault("writes none of the shared tensors"),
            };
            written.map_err(|error| write.error(error.message()))?;
        }
        Ok(())
    })?;
    machine.set_all(op.results(), results.into_iter().map(Datum::Array));
    Ok(())
}
