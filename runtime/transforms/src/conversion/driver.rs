//! Offers each op that is not legal to the patterns, and then clears away the casts.

use opsmith_dialects::builtin::UnrealizedConversionCastOp as CastOp;
use opsmith_ir::patterns::{Converting, Offer, Pattern, PatternSet};
use opsmith_ir::{Diagnostic, Ir, Op, OpId, OpKind, Result, Rewriter, Type, Value, Values};
use rustc_hash::{FxHashMap, FxHashSet};

use super::target::{Judge, Verdict};
use super::{Conversion, retype};
use crate::casts;

/// How many patterns in a row may rewrite what the one before has made. More are taken for a circle.
const MAX_GENERATIONS: u32 = 100;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Partial,
    Full,
}

pub(super) fn run(conversion: &Conversion<'_>, ir: &mut Ir<'_>, root: OpId, mode: Mode) -> Result {
    let context = ir.context();
    conversion.target.check_names(context)?;
    let mut patterns = conversion.patterns.clone();
    let retyped = conversion.target.retyped_ops(context).into_iter();
    patterns.extend(retyped.map(|op| {
        Pattern::for_op("Retype", op, |op, b| retype::apply(op, b, &conversion.types)).benefit(0)
    }));
    let judge = Judge::new(&conversion.target, &conversion.types);
    let mut driver = Driver { conversion, judge, mode, refusals: FxHashMap::default() };
    let mut converting = Converting::new(&conversion.types, context.op_name(CastOp::def().name()));

    let revision = ir.revision();
    let converted = driver.convert_all(ir, root, &patterns, &mut converting);
    let made = converting.into_casts();
    let casts = casts::reconcile(ir, &made)?;
    converted?;
    let casts: FxHashSet<_> = casts.into_iter().collect();
    if !casts.is_empty() || ir.op(root).walk().skip(1).any(|op| driver.must_go(op)) {
        driver.erase_leftovers(ir, root, &casts)?;
        driver.materialize(ir, root, &casts)?;
        driver.check(ir.op(root), &casts)?;
    }
    // The type of a declaration or of an unused argument changes with no cast.
    let may_have_retyped = !conversion.types.keeps_all() && ir.revision() != revision;
    if made.is_empty() && !may_have_retyped {
        return Ok(());
    }
    ir.op(root).verify().map_err(|error| error.note("after a conversion that changes types"))
}

struct Driver<'d, 'p> {
    conversion: &'d Conversion<'p>,
    judge: Judge<'d, 'p>,
    mode: Mode,
    /// For each op that no pattern took, what each said.
    refusals: FxHashMap<OpId, Vec<String>>,
}

impl Driver<'_, '_> {
    fn must_go(&self, op: Op<'_>) -> bool {
        match self.judge.verdict(op) {
            Verdict::Legal => false,
            Verdict::Illegal => true,
            Verdict::Unknown => self.mode == Mode::Full,
        }
    }

    fn convert_all(
        &mut self,
        ir: &mut Ir<'_>,
        root: OpId,
        patterns: &PatternSet<'_>,
        converting: &mut Converting<'_>,
    ) -> Result {
        let ops = ops_in_order(ir.op(root), self.conversion.is_last_first);
        ops.iter().for_each(|&op| _ = converting.meet(op));
        let mut pending: Vec<_> = ops.into_iter().rev().map(|op| (op, 0)).collect();
        while let Some((op, generation)) = pending.pop() {
            let view = ir.op(op);
            if view.block().is_none() || self.judge.verdict(view) == Verdict::Legal {
                continue;
            }
            if generation > MAX_GENERATIONS {
                let note =
                    format!("patterns have rewritten each other's ops {MAX_GENERATIONS} times");
                return Err(self.failure(view).note(note));
            }
            match converting.offer(ir, op, patterns)? {
                Offer::Refused(reasons) if self.must_go(ir.op(op)) => {
                    self.refusals.insert(op, reasons);
                }
                Offer::Refused(_) => {}
                Offer::Taken(mut made) => {
                    made.retain(|&op| converting.meet(op));
                    if !ir.op(op).is_erased() && self.must_go(ir.op(op)) {
                        made.push(op);
                    }
                    if !self.conversion.is_last_first {
                        made.reverse();
                    }
                    pending.extend(made.into_iter().map(|op| (op, generation + 1)));
                }
            }
        }
        Ok(())
    }

    /// Erases the ops that must go and that only converted ops used, such as a constant that a
    /// pattern has looked through.
    fn erase_leftovers(&self, ir: &mut Ir<'_>, root: OpId, casts: &FxHashSet<OpId>) -> Result {
        let mut pending: Vec<_> = ir.op(root).walk().skip(1).map(Op::id).collect();
        while let Some(op) = pending.pop() {
            let view = ir.op(op);
            if view.is_erased() || view.is_used() || !(casts.contains(&op) || self.must_go(view)) {
                continue;
            }
            if view.is_removable() && !view.results().is_empty() {
                let definers = view.operands().iter().filter_map(Value::defining_op);
                pending.extend(definers.filter(|&it| ir.op(root).contains(it)).map(Op::id));
                ir.erase_op(op)?;
            }
        }
        Ok(())
    }

    /// Lets the type converter put real ops in place of the casts that are left.
    fn materialize(&self, ir: &mut Ir<'_>, root: OpId, casts: &FxHashSet<OpId>) -> Result {
        let left: Vec<_> = ir.op(root).walk().map(Op::id).filter(|op| casts.contains(op)).collect();
        for cast in left {
            let inputs = ir.op(cast).operands().ids().to_vec();
            let types: Vec<_> = ir.op(cast).results().types().map(Type::id).collect();
            let mut rewriter = Rewriter::new(ir, cast);
            let Some(values) = self.conversion.types.build_cast(&mut rewriter, &inputs, &types)?
            else {
                continue;
            };
            if !values.iter().map(|&value| ir.type_of(value)).eq(types.iter().copied()) {
                return Err(ir
                    .op(cast)
                    .plain_error("a materialization has built values of other types"));
            }
            ir.replace_op(cast, &values)?;
        }
        Ok(())
    }

    /// An op that is left says more than the casts around it, so it is reported first.
    fn check(&self, root: Op<'_>, casts: &FxHashSet<OpId>) -> Result {
        let left = root.walk().skip(1).filter(|&op| self.must_go(op));
        match left.min_by_key(|op| casts.contains(&op.id())) {
            None => Ok(()),
            Some(cast) if casts.contains(&cast.id()) => Err(unresolved(cast)),
            Some(op) => Err(self.failure_with_reasons(op)),
        }
    }

    fn failure(&self, op: Op<'_>) -> Diagnostic {
        let how =
            if self.mode == Mode::Partial { " that was explicitly marked illegal" } else { "" };
        op.plain_error(format!("failed to legalize operation '{}'{how}", op.name()))
    }

    fn failure_with_reasons(&self, op: Op<'_>) -> Diagnostic {
        let error = self.failure(op);
        match self.refusals.get(&op.id()).map(Vec::as_slice) {
            None => error.note("it was made or changed after its turn, and is not legal"),
            Some([]) if self.judge.verdict(op) == Verdict::Unknown => {
                error.note("the conversion does not call it legal, and has no pattern for it")
            }
            Some([]) => error.note("the conversion has no pattern for it"),
            Some(reasons) => reasons.iter().fold(error, Diagnostic::note),
        }
    }
}

/// The ops inside `root`, each before those that it holds.
fn ops_in_order(root: Op<'_>, is_last_first: bool) -> Vec<OpId> {
    if !is_last_first {
        return root.walk().skip(1).map(Op::id).collect();
    }
    let mut ops: Vec<_> = root.walk_post_order().map(Op::id).collect();
    ops.pop();
    ops.reverse();
    ops
}

fn unresolved(cast: Op<'_>) -> Diagnostic {
    let list = |values: Values<'_>| {
        values.types().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
    };
    let error = cast.plain_error(format!(
        "failed to legalize unresolved materialization from ({}) to ({}) that remained live after \
         conversion",
        list(cast.operands()),
        list(cast.results())
    ));
    match cast.results().iter().flat_map(Value::uses).next() {
        Some(used) => {
            let note = format!("'{}' still needs it here", used.op.name());
            error.note_at(used.op.position(), note)
        }
        None => error,
    }
}
