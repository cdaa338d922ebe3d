//! Runs small functions before and after the folders, canonicalizers and rules of a dialect.

use std::fmt::Write;

use opsmith_ir::dialect::Dialect;
use opsmith_ir::passes::CANONICALIZE;
use opsmith_ir::patterns::{PatternSet, RewriteOptions};
use opsmith_ir::spec::MatchStep;
use opsmith_ir::{Context, Ir, OpId, Result};
use opsmith_run::check::Behaviour;

use super::cases::Cases;

/// A rule is tried until so many cases have been judged, or so many made.
const ENOUGH_FOR_A_RULE: usize = 16;
const MAX_CASES_FOR_A_RULE: u64 = 1500;
const CASES_FOR_AN_OP: u64 = 64;

/// Returns a summary, or else the errors.
pub(super) fn test(context: &mut Context, dialect: &Dialect) -> Result<String, String> {
    context.allow_unregistered_dialects(true);
    let (context, mut cases) = (&*context, Cases::new(context));
    let (mut notes, mut errors, mut judged) = (String::new(), Vec::new(), 0);
    let is_ours = |op: &&str| op.split('.').next() == Some(dialect.name());
    let own: Vec<_> =
        dialect.ops().iter().map(|def| def.name()).filter(|name| cases.prepare(name)).collect();

    let mut seen = Vec::new();
    for pattern in context.canonicalizers().clone().into_iter().chain(context.patterns().clone()) {
        let Some(spec) = pattern.spec().filter(|spec| !seen.contains(&(spec.name, spec.root)))
        else {
            continue;
        };
        seen.push((spec.name, spec.root));
        let mut inner = matched_ops(spec.matching);
        if !inner.iter().chain([&spec.root]).any(is_ours) {
            continue;
        }
        inner.iter().chain([&spec.root]).for_each(|name| _ = cases.prepare(name));
        // The values of a dialect's own types come from its constants.
        inner.extend(
            own.iter()
                .filter(|name| context.op_def(name).is_some_and(|def| def.is_constant_like())),
        );
        let alone = PatternSet::from_iter([pattern]);
        let apply = |ir: &mut Ir<'_>, top| {
            alone
                .apply_with(ir, top, RewriteOptions::default().fold(false).erase_dead_code(false))
                .map(drop)
        };
        let trial = Trial { culprit: format!("the rule '{}'", spec.name), rewrite: &apply };
        match trial.run(MAX_CASES_FOR_A_RULE, ENOUGH_FOR_A_RULE, |seed| {
            cases.make(spec.root, &inner, seed)
        }) {
            Ok(0) => {
                _ = writeln!(
                    notes,
                    "note: no case was found on which the rule '{}' fires, and that runs",
                    spec.name
                )
            }
            Ok(count) => judged += count,
            Err(error) => errors.push(error),
        }
    }

    // A wrong canonicalizer would fail these too, under a name that says less.
    for &name in own.iter().take_while(|_| errors.is_empty()).collect::<Vec<_>>() {
        let culprit = format!("folding or canonicalizing '{name}'");
        let trial = Trial { culprit, rewrite: &|ir, top| CANONICALIZE.run(ir, top) };
        // The simplest cases come first, so that the op at fault is named.
        let inner = |seed| match seed {
            ..24 => &[][..],
            24..40 => std::slice::from_ref(&name),
            _ => &own[..],
        };
        match trial.run(CASES_FOR_AN_OP, usize::MAX, |seed| cases.make(name, inner(seed), seed)) {
            Ok(count) => judged += count,
            Err(error) => errors.push(error),
        }
    }
    if !errors.is_empty() {
        errors.sort_by_key(String::len);
        errors.truncate(5);
        return Err(errors.join("\n").trim_end().to_owned());
    }
    if judged > 0 {
        _ = writeln!(
            notes,
            "{}: {judged} functions do the same after its rewrites",
            dialect.name()
        );
    }
    Ok(notes)
}

/// The ops that a rule looks for behind the operands of its root.
fn matched_ops(steps: &[MatchStep<'static>]) -> Vec<&'static str> {
    let mut names = Vec::new();
    for step in steps {
        match *step {
            MatchStep::DefiningOp(_, _, name, _) => names.push(name),
            MatchStep::Either(_, _, steps) => names.extend(matched_ops(steps)),
            _ => {}
        }
    }
    names
}

struct Trial<'t> {
    culprit: String,
    rewrite: &'t dyn Fn(&mut Ir<'_>, OpId) -> Result,
}

impl Trial<'_> {
    /// Returns how many cases the rewrite has changed, and that run.
    fn run<'c>(
        &self,
        cases: u64,
        enough: usize,
        make: impl Fn(u64) -> Option<(Ir<'c>, OpId)>,
    ) -> Result<usize, String> {
        let mut judged = 0;
        for seed in 0..cases {
            let Some((mut ir, top)) = make(seed).filter(|_| judged < enough) else { continue };
            let revision = ir.revision();
            let rewritten = (self.rewrite)(&mut ir, top);
            // A pattern may refuse an op with an error.
            if rewritten.is_err() || ir.revision() == revision {
                continue;
            }
            let Some((original, old_top)) = make(seed) else { continue };
            let (before, after) = (original.op(old_top), ir.op(top));
            let behaviour = Behaviour::of(before);
            let fault = match after.verify() {
                Ok(()) => behaviour.difference(&Behaviour::of(after), after, &self.culprit),
                Err(error) => Some(
                    after
                        .plain_error(format!("{} leaves invalid IR", self.culprit))
                        .note(error.message()),
                ),
            };
            if let Some(fault) = fault {
                let notes: String = fault
                    .notes()
                    .iter()
                    .map(|note| format!("note: {}\n", note.message()))
                    .collect();
                let [before, after] = [before, after].map(|module| module.to_string());
                return Err(format!(
                    "error: {}\n{notes}\n{}\n\nbecomes\n\n{}\n",
                    fault.message(),
                    before.trim_end(),
                    after.trim_end()
                ));
            }
            judged += usize::from(behaviour.gaps(before).is_empty());
        }
        Ok(judged)
    }
}
