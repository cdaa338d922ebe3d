//! Reads constraints, keeping one copy of equal ones.

use opsmith_spec::{Constraint, Expr};
use opsmith_tablegen::Record;

use super::Reader;
use crate::Kind;
use crate::expr::{Scope, any_part};
use crate::fields::Fields;

impl<'a, 'r> Reader<'a, 'r> {
    /// A constraint on a type or a region.
    pub(super) fn constraint(&mut self, record: Record<'r>, subject: Kind) -> &'a Constraint<'a> {
        if let Some(known) = self.cache.constraints.get(&record) {
            return known;
        }
        let test = self.predicate(record, Scope::of(subject), false);
        let constraint = self.distinct(summary(record), test, subject);
        self.cache.constraints.insert(record, constraint);
        constraint
    }

    pub(super) fn distinct(
        &mut self,
        summary: &str,
        test: Expr<'a>,
        subject: Kind,
    ) -> &'a Constraint<'a> {
        let summary = self.keep(summary);
        let next_key = self.cache.distinct_constraints.len() as u32;
        self.cache.distinct_constraints.entry((summary, test)).or_insert_with(|| {
            let interned = matches!(subject, Kind::Type | Kind::Attr);
            let cacheable = interned && !any_part(&test, &mut |part| *part == Expr::Op);
            self.arena.alloc(Constraint::new(cacheable.then_some(next_key), summary, test))
        })
    }
}

/// What messages call a constraint.
pub(super) fn summary(record: Record<'_>) -> &str {
    match record.text("summary") {
        "" if !record.is_anonymous() && !record.is_a("AttrOrTypeDef") => record.name(),
        summary => summary,
    }
}
