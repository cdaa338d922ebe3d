//! Which ops may stay.

use std::cell::RefCell;
use std::sync::Arc;

use opsmith_ir::patterns::TypeConverter;
use opsmith_ir::{Context, Diagnostic, Op, OpName, Result};
use rustc_hash::FxHashMap;

use super::retype;

#[derive(Clone)]
pub(super) enum Legality<'p> {
    Legal,
    Illegal,
    If(Arc<dyn Fn(Op<'_>) -> bool + Send + Sync + 'p>),
    /// Legal once it has the new types.
    Retyped,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    Legal,
    Illegal,
    /// No rule speaks of the op.
    Unknown,
}

/// The rule for each name of an op or a dialect.
#[derive(Clone, Default)]
pub(super) struct Target<'p>(FxHashMap<&'p str, Legality<'p>>);

impl<'p> Target<'p> {
    pub(super) fn insert(&mut self, name: &'p str, legality: Legality<'p>) {
        self.0.insert(name, legality);
    }

    fn rule(&self, op: &str) -> Option<&Legality<'p>> {
        self.0.get(op).or_else(|| self.0.get(op.split_once('.')?.0))
    }

    /// The names of the ops that only need new types.
    pub(super) fn retyped_ops(&self, context: &Context) -> Vec<&'p str> {
        let mut names = Vec::new();
        for (&name, _) in self.0.iter().filter(|(_, rule)| matches!(rule, Legality::Retyped)) {
            match context.dialect(name) {
                Some(dialect) => {
                    let ops = dialect.ops().iter().map(|def| def.name());
                    names.extend(ops.filter(|op| !self.0.contains_key(op)));
                }
                None => names.push(name),
            }
        }
        names
    }

    /// A misspelt name would leave the ops that it means unconverted, without a word.
    pub(super) fn check_names(&self, context: &Context) -> Result {
        let is_misspelt = |&(name, rule): &(&&str, &Legality<'_>)| match name.split_once('.') {
            Some((dialect, _)) => {
                context.dialect(dialect).is_some() && context.op_def(name).is_none()
            }
            None => {
                matches!(rule, Legality::Illegal)
                    && context.dialect(name).is_none()
                    && !context.allows_unregistered_dialects()
            }
        };
        match self.0.iter().filter(is_misspelt).map(|(name, _)| name).min() {
            Some(name) => Err(Diagnostic::error(format!(
                "the conversion names '{name}', which is no registered op or dialect"
            ))),
            None => Ok(()),
        }
    }
}

/// Applies a target, and looks up the rule for each kind of op once.
pub(super) struct Judge<'j, 'p> {
    target: &'j Target<'p>,
    types: &'j TypeConverter<'p>,
    rules: RefCell<FxHashMap<OpName, Option<&'j Legality<'p>>>>,
}

impl<'j, 'p> Judge<'j, 'p> {
    pub(super) fn new(target: &'j Target<'p>, types: &'j TypeConverter<'p>) -> Self {
        Self { target, types, rules: RefCell::default() }
    }

    pub(super) fn verdict(&self, op: Op<'_>) -> Verdict {
        let look_up = || self.target.rule(op.name());
        let rule = *self.rules.borrow_mut().entry(op.op_name()).or_insert_with(look_up);
        let is_legal = match rule {
            None => return Verdict::Unknown,
            Some(Legality::Legal) => true,
            Some(Legality::Illegal) => false,
            Some(Legality::If(test)) => test(op),
            Some(Legality::Retyped) => retype::is_done(op, self.types),
        };
        if is_legal { Verdict::Legal } else { Verdict::Illegal }
    }
}
