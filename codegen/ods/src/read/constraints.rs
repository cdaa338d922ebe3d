//! Reads constraints, keeping one copy of equal ones.

use opsmith_spec::{AttrSpec, Constraint, Expr, HookRef, Trait};
use opsmith_tablegen::Record;
use rustc_hash::FxHashMap;

use super::enums::Enums;
use crate::context::StageContext;
use crate::expr::{CppTables, ExprCompiler, Placeholders, any_part};
use crate::fields::Fields;
use crate::model::Kind;

/// What constraint records have been read as. Ops share most of them.
///
/// Equal constraints have one address, by which the emitter tells them apart, and no two that
/// differ have one key.
pub(crate) struct Constraints<'a, 'r> {
    pub(super) cx: StageContext<'a, 'r>,
    pub(crate) exprs: ExprCompiler<'a, 'r>,
    pub(super) enums: Enums<'a, 'r>,
    pub(super) attrs: FxHashMap<Record<'r>, AttrSpec<'a>>,
    by_record: FxHashMap<Record<'r>, &'a Constraint<'a>>,
    distinct: FxHashMap<(&'a str, Expr<'a>), &'a Constraint<'a>>,
}

impl<'a, 'r> Constraints<'a, 'r> {
    pub(super) fn new(
        cx: StageContext<'a, 'r>,
        exprs: ExprCompiler<'a, 'r>,
        enums: Enums<'a, 'r>,
    ) -> Self {
        let (attrs, by_record, distinct) = Default::default();
        Self { cx, exprs, enums, attrs, by_record, distinct }
    }

    /// A table that shares nothing with that of a dialect.
    pub(crate) fn apart(cx: StageContext<'a, 'r>, cpp: &'r CppTables) -> Self {
        Self::new(cx, ExprCompiler::new(cx, cpp), Enums::new(cx))
    }

    /// A constraint on a type or a region.
    pub(super) fn constraint(&mut self, record: Record<'r>, subject: Kind) -> &'a Constraint<'a> {
        if let Some(known) = self.by_record.get(&record) {
            return known;
        }
        let test = self.exprs.predicate(record, Placeholders::of(subject));
        let constraint = self.distinct(summary(record), test, subject);
        self.by_record.insert(record, constraint);
        constraint
    }

    /// The constraint on a successor, unless any block satisfies it.
    pub(super) fn successor(&mut self, record: Record<'r>) -> Option<&'a Constraint<'a>> {
        match self.exprs.predicate(record, Placeholders::of(Kind::Block)) {
            Expr::Bool(true) => None,
            test => Some(self.distinct(summary(record), test, Kind::Block)),
        }
    }

    /// A rule that stands for C++ with no hook, so that each use of its op counts as not checked.
    pub(super) fn unchecked(&mut self, name: &'a str) -> Trait<'a> {
        let unknown = Expr::Hook(HookRef::missing(name), &[]);
        Trait::Rule(self.distinct(&format!("`{name}` is satisfied"), unknown, Kind::Op))
    }

    pub(super) fn distinct(
        &mut self,
        summary: &str,
        test: Expr<'a>,
        subject: Kind,
    ) -> &'a Constraint<'a> {
        let summary = self.cx.keep(summary);
        let next_key = self.distinct.len() as u32;
        self.distinct.entry((summary, test)).or_insert_with(|| {
            let interned = matches!(subject, Kind::Type | Kind::Attr);
            let cacheable = interned && !any_part(&test, &mut |part| *part == Expr::Op);
            self.cx.arena.alloc(Constraint::new(cacheable.then_some(next_key), summary, test))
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
