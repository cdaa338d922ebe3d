//! Named patterns, and sets of them that are indexed by the op that each starts at.

use std::fmt;
use std::sync::Arc;

use opsmith_spec::PatternSpec;
use rustc_hash::FxHashMap;

use super::driver::{self, Ending};
use super::{Builder, RewriteOptions};
use crate::base::Result;
use crate::declared::{Id, OpKind};
use crate::graph::{Ir, OpId};

type Rule<'p> = dyn Fn(OpId, &mut Builder<'_, '_>) -> Result + Send + Sync + 'p;

/// One way to rewrite an op. Its rule makes one step, or leaves the IR alone. It gets a builder
/// that inserts before the op, with its location.
#[derive(Clone)]
pub struct Pattern<'p> {
    name: &'p str,
    /// The name of the op that it starts at, unless that may be any.
    root: Option<&'p str>,
    benefit: i32,
    /// Its table, if it is a declared rule.
    pub(super) spec: Option<&'p PatternSpec<'p>>,
    rule: Arc<Rule<'p>>,
}

impl<'p> Pattern<'p> {
    /// A pattern for one kind of op, or for a family. It is offered only ops that have a typed view.
    pub fn new<T: OpKind + 'p>(
        name: &'p str,
        rule: impl Fn(Id<T>, &mut Builder<'_, '_>) -> Result + Send + Sync + 'p,
    ) -> Self {
        if T::def().is_family {
            return Self::for_any_op(name, move |op, builder| match builder.op(op).view::<T>() {
                Some(_) => rule(Id::new(builder.op(op)), builder),
                None => Ok(()),
            });
        }
        Self::for_op(name, T::def().name(), move |op, builder| {
            if builder.op(op).view::<T>().is_none() {
                return builder.decline("the op breaks its declared constraints");
            }
            rule(Id::new(builder.op(op)), builder)
        })
    }

    /// A pattern for the ops of a full name, such as `arith.addi`, registered or not.
    pub fn for_op(
        name: &'p str,
        op: &'p str,
        rule: impl Fn(OpId, &mut Builder<'_, '_>) -> Result + Send + Sync + 'p,
    ) -> Self {
        Self { root: Some(op), ..Self::for_any_op(name, rule) }
    }

    /// A pattern that is offered every op.
    pub fn for_any_op(
        name: &'p str,
        rule: impl Fn(OpId, &mut Builder<'_, '_>) -> Result + Send + Sync + 'p,
    ) -> Self {
        Self { name, root: None, benefit: 1, spec: None, rule: Arc::new(rule) }
    }

    /// Sets its benefit, which is 1 by default. Patterns are tried from the highest benefit down,
    /// and otherwise in the order in which they were added.
    pub fn benefit(self, benefit: i32) -> Self {
        Self { benefit, ..self }
    }

    /// Its table, if it is a declared rule.
    #[doc(hidden)]
    pub fn spec(&self) -> Option<&'p PatternSpec<'p>> {
        self.spec
    }

    /// The name that a trace shows.
    pub fn name(&self) -> &'p str {
        self.name
    }
}

impl fmt::Debug for Pattern<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}

/// Patterns that are applied together. An op meets only those that can start at it.
#[derive(Clone, Debug, Default)]
pub struct PatternSet<'p> {
    patterns: Vec<Pattern<'p>>,
    /// For each op that a pattern names, the places in `patterns` of all that it is offered to, in
    /// the order in which they are tried.
    by_root: FxHashMap<&'p str, Vec<usize>>,
    /// The same for every other op.
    for_any: Vec<usize>,
}

impl<'p> PatternSet<'p> {
    /// An empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a pattern.
    pub fn add(&mut self, pattern: Pattern<'p>) -> &mut Self {
        let Self { patterns, by_root, for_any } = self;
        let enter = |order: &mut Vec<usize>| {
            let place = order.partition_point(|&other| patterns[other].benefit >= pattern.benefit);
            order.insert(place, patterns.len());
        };
        match pattern.root {
            Some(root) => enter(by_root.entry(root).or_insert_with(|| for_any.clone())),
            None => by_root.values_mut().chain([for_any]).for_each(enter),
        }
        patterns.push(pattern);
        self
    }

    /// Rewrites the ops inside `root` until no pattern applies, as [`rewrite`](super::rewrite)
    /// does, and tells whether it got that far.
    ///
    /// If the patterns change a type and leave invalid IR, that is an error.
    pub fn apply(&self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result<bool> {
        self.apply_with(ir, root, RewriteOptions::default())
    }

    /// Does what [`apply`](Self::apply) does, with options.
    pub fn apply_with(
        &self,
        ir: &mut Ir<'_>,
        root: impl Into<OpId>,
        options: RewriteOptions,
    ) -> Result<bool> {
        let root = root.into();
        let Ending { converged, retyped } =
            driver::run(ir, root, options, &mut |op, builder| self.offer(op, builder).map(drop))?;
        if retyped {
            ir.op(root).verify().map_err(|error| {
                error.note("a pattern has changed a type; a `Conversion` converts the users too")
            })?;
        }
        Ok(converged)
    }

    /// Offers an op to each pattern until one fires, and tells whether any did.
    pub(crate) fn offer(&self, op: OpId, builder: &mut Builder<'_, '_>) -> Result<bool> {
        for pattern in self.candidates(builder.op(op).name()) {
            if builder.attempt(pattern.name, op, |builder| (pattern.rule)(op, builder))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(super) fn candidates<'s>(
        &'s self,
        op: &str,
    ) -> impl Iterator<Item = &'s Pattern<'p>> + use<'s, 'p> {
        let order = self.by_root.get(op).unwrap_or(&self.for_any);
        order.iter().map(|&place| &self.patterns[place])
    }
}

impl<'p> Extend<Pattern<'p>> for PatternSet<'p> {
    fn extend<I: IntoIterator<Item = Pattern<'p>>>(&mut self, patterns: I) {
        for pattern in patterns {
            self.add(pattern);
        }
    }
}

impl<'p> FromIterator<Pattern<'p>> for PatternSet<'p> {
    fn from_iter<I: IntoIterator<Item = Pattern<'p>>>(patterns: I) -> Self {
        let mut set = Self::new();
        set.extend(patterns);
        set
    }
}

impl<'p> IntoIterator for PatternSet<'p> {
    type Item = Pattern<'p>;
    type IntoIter = std::vec::IntoIter<Pattern<'p>>;

    fn into_iter(self) -> Self::IntoIter {
        self.patterns.into_iter()
    }
}
