//! Compiles `Pattern` records into tables.
//!
//! A rule that is returned is sound as far as definitions show: every name is bound, every argument
//! is of the kind that its op declares, and every new op has a way to get its result types.

mod bindings;
mod conditions;
mod dags;
mod leaves;
mod native;
mod new_op;
mod ops;
mod recursion;
mod results;
mod rule;
mod source;

use opsmith_tablegen::{Diagnostic, Record};

use self::native::Actions;
use self::ops::KnownOps;
use self::rule::RuleCompiler;
use crate::context::StageContext;
use crate::expr::CppTables;
use crate::fields::Fields;
use crate::membership::Member;
use crate::model::{Pattern, PatternGroup, Patterns};
use crate::read::Constraints;
use crate::rust_code::Syntax;

pub(crate) fn compile<'a, 'r>(
    cx: StageContext<'a, 'r>,
    members: Vec<Member<'r>>,
    beside_dialect: bool,
    cpp: &'r CppTables,
) -> Patterns<'a> {
    let mut constraints = Constraints::apart(cx, cpp);
    let mut ops = KnownOps::new(cx, cpp);
    let mut actions = Actions::default();
    let mut rules = Vec::new();
    for Member { record, dialect } in members {
        cx.report.enter(record);
        let group = group(cx, record);
        let compiler = RuleCompiler::new(cx, record, &mut constraints, &mut ops, &mut actions);
        // mlir-tblgen generates a dialect whatever the rules beside it say.
        let spec = if beside_dialect && cx.catalog.upstream {
            cx.report.leniently("this rule is left out", || compiler.compile())
        } else {
            compiler.compile()
        };
        if let Some(spec) = spec {
            rules.push(Pattern { spec, span: record.span(), group, in_dialect: dialect.is_some() });
        }
    }
    let (functions, _) = constraints.exprs.finish();
    if functions.len().max(actions.list.len()) > usize::from(u16::MAX) {
        let message = "the rules of a file are limited to 65,535 pieces of code";
        cx.report.error(Diagnostic::error(cx.report.current().span(), message));
    }
    Patterns { rules, functions, actions: actions.list, dialects: ops.dialects() }
}

fn group<'a, 'r>(cx: StageContext<'a, 'r>, record: Record<'r>) -> PatternGroup<'a> {
    let set = record.value("patternSet");
    if record.is_a("Canonicalizer") {
        if let Some(set) = set {
            let error = Diagnostic::error(set.span(), "a canonicalizer is in no other set");
            cx.report.error(error.help("keep either `Canonicalizer` or `InSet`"));
        }
        return PatternGroup::Canonicalizers;
    }
    match set {
        Some(name) if name.as_str() == Some(PatternGroup::Canonicalizers.name()) => {
            let error = Diagnostic::error(name.span(), "this is the name of a set already");
            cx.report.error(error.help("write `Canonicalizer` in place of `InSet<...>`"));
            PatternGroup::Canonicalizers
        }
        Some(name) => PatternGroup::Named(cx.rust(Some(name), Syntax::Identifier)),
        None => PatternGroup::Named("patterns"),
    }
}
