//! Runs the tables that `Pat` records compile to, in compiled and loaded files alike.
//!
//! Invariants: a rule edits nothing until all of it has matched; it takes back the ops that it has
//! made if it then fails; and one whose code is missing never fires.

mod building;
mod functions;
mod held;
mod matching;
mod slots;

use opsmith_spec::{BuildStep, Expr, NewOp, PatternSpec};

pub use self::held::{Held, held};
use self::matching::Mismatch;
use self::slots::Slots;
use super::{Builder, Pattern, PatternSet};
use crate::base::Result;
use crate::declared::Predicate;
use crate::declared::eval::mentions;
use crate::graph::OpId;

/// Code of a rule that may change the IR.
pub type Action = fn(&mut Builder<'_, '_>, &[Held]) -> Result<Held>;

/// The hand-written code that rules call by its index. Loaded rules have none.
#[derive(Clone, Copy, Default)]
pub struct RuleCode {
    /// What expressions call.
    pub functions: &'static [Predicate],
    /// What [`BuildStep::Action`] calls.
    pub actions: &'static [Action],
}

/// The patterns of some rules.
pub fn rule_set(rules: &[&'static PatternSpec<'static>], code: RuleCode) -> PatternSet<'static> {
    let pattern = |&spec: &&'static PatternSpec<'static>| {
        let missing = spec.building.iter().find_map(|step| missing_code(step, code));
        let rule = Rule { spec, code, missing };
        let mut pattern =
            Pattern::for_op(spec.name, spec.root, move |op, builder| rule.apply(op, builder));
        pattern.spec = Some(spec);
        pattern.benefit(spec.benefit.into())
    };
    rules.iter().map(pattern).collect()
}

#[derive(Clone, Copy)]
struct Rule {
    spec: &'static PatternSpec<'static>,
    code: RuleCode,
    /// Code that building would need, and that is not there.
    missing: Option<&'static str>,
}

impl Rule {
    fn apply(self, root: OpId, builder: &mut Builder<'_, '_>) -> Result {
        let mut slots = Slots::new(self.spec, self.code, root);
        let matched = matching::run(builder, self.spec, &mut slots);
        match (matched, self.missing) {
            (Err(Mismatch::Because(reason)), _) => builder.decline(reason),
            (Err(Mismatch::Missing(code)), _) | (Ok(_), Some(code)) => {
                builder.context().note_unapplied(self.spec.name, code);
                builder
                    .decline(format_args!("it needs the code `{code}`, which is not compiled in"))
            }
            (Ok(matched), None) => building::run(builder, self.spec, slots, &matched),
        }
    }
}

fn missing_code(step: &BuildStep<'static>, code: RuleCode) -> Option<&'static str> {
    let in_expr = |expr: &Expr<'static>| {
        let mut missing = None;
        mentions(expr, &mut |part| {
            if let Expr::Hook(hook, _) = part
                && usize::from(hook.0) >= code.functions.len()
            {
                missing = Some(hook.1);
            }
            missing.is_some()
        });
        missing
    };
    match *step {
        BuildStep::Let(_, expr) => in_expr(&expr),
        BuildStep::Op(_, &NewOp { result_types, .. }) => result_types.iter().find_map(in_expr),
        BuildStep::Action(_, hook, _) if usize::from(hook.0) >= code.actions.len() => Some(hook.1),
        BuildStep::Action(..) => None,
    }
}
