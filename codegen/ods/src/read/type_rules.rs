//! Reads the traits that relate types, as conditions to check and as rules to infer by.

use opsmith_spec::{Arity, Constraint, Expr, Function, Trait, Typed};
use opsmith_tablegen::{Diagnostic, Record, Value};

use super::constraints::Constraints;
use super::signature::{Signature, type_of};
use crate::context::StageContext;
use crate::expr::{Named, Placeholders, call};
use crate::fields::Fields;
use crate::infer::TypeRule;
use crate::model::Kind;

/// The rules of one op, the preferred ones first.
pub(super) struct TypeRules<'s, 'a, 'r> {
    cx: StageContext<'a, 'r>,
    constraints: &'s mut Constraints<'a, 'r>,
    scope: Placeholders<'s, 'a>,
    rules: Vec<TypeRule<'a>>,
}

impl<'s, 'a, 'r> TypeRules<'s, 'a, 'r> {
    pub(super) fn new(
        cx: StageContext<'a, 'r>,
        constraints: &'s mut Constraints<'a, 'r>,
        names: &'s [Named<'a>],
    ) -> Self {
        let scope = Placeholders { names, ..Placeholders::of(Kind::Op) };
        Self { cx, constraints, scope, rules: Vec::new() }
    }

    /// The condition of a `PredOpTrait`. What it says about types is added to the rules.
    pub(super) fn condition(&mut self, record: Record<'r>) -> Option<&'a Constraint<'a>> {
        let mut test = None;
        if record.is_a("TypesMatchWith") {
            let [from, to] = ["lhs", "rhs"].map(|field| self.named(record.value(field)?));
            let (from, to) = (from?, to?);
            let ty = self.constraints.exprs.transformed(record, from.name, self.scope)?;
            self.rules.extend(typed(to).map(|target| TypeRule { target, source: typed(from), ty }));
            // Under MLIR's prelude the predicate may have a comparison of its own.
            if record.value("predicate").is_none() || has_usual_comparison(record) {
                test = Some(self.types_match(record, [from, to], ty));
            }
        } else if record.is_a("ShapedTypeMatchesElementCountAndTypes") {
            let [from, to] = ["shaped", "elements"].map(|field| self.named(record.value(field)?));
            let (from, to) = (from?, to?);
            let mut ty = call(self.cx.arena, Function::ElementType, &[from.expr]);
            if matches!(to.expr, Expr::Operand(_)) {
                let count = call(self.cx.arena, Function::NumElements, &[from.expr]);
                ty = call(self.cx.arena, Function::Repeat, &[ty, count]);
            }
            self.rules.extend(typed(to).map(|target| TypeRule { target, source: typed(from), ty }));
        } else {
            let listed = record.items("values").into_iter().map(|value| self.named(value));
            let listed: Vec<_> = listed.collect::<Vec<_>>().into_iter().collect::<Option<_>>()?;
            if record.is_a("AllTypesMatch") {
                self.all_match(&listed);
            }
        }
        let test = test.unwrap_or_else(|| self.constraints.exprs.predicate(record, self.scope));
        Some(self.constraints.distinct(record.text("summary"), test, Kind::Op))
    }

    /// What a row says that a trait of C++ checks, if there is one.
    pub(super) fn condition_by_row(&mut self, name: &str) -> Option<&'a Constraint<'a>> {
        let test = self.constraints.exprs.trait_row(name, self.scope)?;
        Some(self.constraints.distinct(&format!("`{name}` is satisfied"), test, Kind::Op))
    }

    fn named(&self, value: Value<'r>) -> Option<Named<'a>> {
        let name = value.as_str()?;
        let found = self.scope.get(name);
        if found.is_none() {
            let known: Vec<_> = self.scope.names.iter().map(|named| named.name).collect();
            let span = self
                .cx
                .report
                .authors_place([value.span_of(self.cx.catalog.sources, 0..name.len())]);
            self.cx.report.error(
                Diagnostic::error(span, format!("this op has nothing called `{name}`"))
                    .did_you_mean(name, known.iter().copied())
                    .note(format!("its names are: {}", known.join(", "))),
            );
        }
        found
    }

    fn type_of_named(&self, named: Named<'a>) -> Expr<'a> {
        match typed(named) {
            Some(_) => named.expr,
            None => call(self.cx.arena, Function::TypeOf, &[named.expr]),
        }
    }

    fn types_match(&self, record: Record<'r>, sides: [Named<'a>; 2], ty: Expr<'a>) -> Expr<'a> {
        let apply = |function, arguments: &[Expr<'a>]| call(self.cx.arena, function, arguments);
        let to = self.type_of_named(sides[1]);
        let mut ways = Vec::new();
        if record.is_a("OptionalTypesMatchWith") {
            let optional =
                |side: &&Named<'a>| matches!(side.kind, Kind::OptionalType | Kind::OptionalAttr);
            let exists =
                sides.iter().filter(optional).map(|side| apply(Function::Exists, &[side.expr]));
            ways.extend(exists.map(|exists| apply(Function::Not, &[exists])));
        }
        ways.push(if sides[1].kind == Kind::Types && !record.is_a("RangedTypesMatchWith") {
            let each = apply(Function::All, &[to, apply(Function::Equal, &[Expr::Item(0), ty])]);
            apply(Function::Or, &[apply(Function::Equal, &[ty, to]), each])
        } else {
            apply(Function::Equal, &[ty, to])
        });
        apply(Function::Or, &ways)
    }

    fn all_match(&mut self, listed: &[Named<'a>]) {
        for &from in listed {
            for &to in listed.iter().filter(|to| to.name != from.name) {
                let Some(target) = typed(to) else { continue };
                let always_there = matches!(from.kind, Kind::Type | Kind::Attr);
                if always_there || from.kind == to.kind {
                    self.rules.push(TypeRule {
                        target,
                        source: typed(from),
                        ty: self.type_of_named(from),
                    });
                }
            }
        }
    }

    /// Adds the rules that come from traits about all operands and results, and from constraints.
    pub(super) fn finish(
        mut self,
        signature: &Signature<'a, 'r>,
        traits: &[Trait<'a>],
    ) -> Vec<TypeRule<'a>> {
        let with_results = traits.contains(&Trait::SameOperandsAndResultType);
        if with_results || traits.contains(&Trait::SameTypeOperands) {
            let alike =
                signature.typed().filter(|(t, _)| with_results || matches!(t, Typed::Operand(_)));
            let mut sources: Vec<_> = alike.clone().collect();
            sources.sort_by_key(|(_, values)| values.spec.arity != Arity::Single);
            for (source, values) in sources {
                let ty = match values.spec.arity {
                    Arity::Single | Arity::Optional => type_of(source),
                    _ => call(self.cx.arena, Function::At, &[type_of(source), Expr::Int(0)]),
                };
                // A variadic result has no operands to count its values by.
                let targets = alike.clone().filter(|(target, values)| {
                    *target != source
                        && (matches!(target, Typed::Operand(_))
                            || values.spec.arity == Arity::Single)
                });
                self.rules.extend(targets.map(|(target, _)| TypeRule {
                    target,
                    source: Some(source),
                    ty,
                }));
            }
        }
        for (target, values) in signature.typed() {
            if matches!(target, Typed::Operand(_)) || values.spec.arity == Arity::Single {
                let built = self.constraints.exprs.buildable(values.constraint);
                self.rules.extend(built.map(|ty| TypeRule { target, source: None, ty }));
            }
        }
        self.rules
    }
}

fn typed(named: Named<'_>) -> Option<Typed> {
    match named.expr {
        Expr::Operand(index) => Some(Typed::Operand(index)),
        Expr::Result(index) => Some(Typed::Result(index)),
        _ => None,
    }
}

/// Whether a C++ `TypesMatchWith` compares by plain equality.
fn has_usual_comparison(record: Record<'_>) -> bool {
    let text = record.record("predicate").map_or("", |predicate| predicate.text("predExpr"));
    let optional = record.is_a("OptionalTypesMatchWith");
    let comparison = if optional { text.splitn(3, " || ").last().unwrap_or(text) } else { text };
    let comparison = comparison.trim_start_matches('(');
    comparison.starts_with("std::equal_to<>()") || comparison.starts_with("llvm::equal(")
}
