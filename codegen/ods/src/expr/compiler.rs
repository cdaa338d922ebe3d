//! Turns `Pred` records and type rules into expressions, and what is not understood into hooks.

use heck::ToSnakeCase;
use opsmith_spec::{Class, Expr, Function};
use opsmith_tablegen::{Diagnostic, Record, Span};
use rustc_hash::FxHashMap;

use super::build::call;
use super::class::spelled_type;
use super::code::Code;
use super::expansion::Expansion;
use super::failure::Failure;
use super::linkage::Linkage;
use super::lower::{Effort, Env, Lowering};
use super::placeholders::{Named, Placeholders};
use super::syntax::{Path, Term};
use super::table::CppTables;
use crate::context::StageContext;
use crate::fields::Fields;
use crate::model::{Body, CodedFunction, Extent, Import, Kind};

pub(crate) struct ExprCompiler<'a, 'r> {
    pub(super) cx: StageContext<'a, 'r>,
    cpp: &'r CppTables,
    pub(super) linkage: Linkage<'a>,
    buildable: FxHashMap<Record<'r>, Option<Expr<'a>>>,
}

impl<'a, 'r> ExprCompiler<'a, 'r> {
    pub(crate) fn new(cx: StageContext<'a, 'r>, cpp: &'r CppTables) -> Self {
        Self { cx, cpp, linkage: Linkage::default(), buildable: FxHashMap::default() }
    }

    /// The functions that the expressions call, and the views that they import.
    pub(crate) fn finish(self) -> (Vec<CodedFunction<'a>>, Vec<Import<'a>>) {
        (self.linkage.functions, self.linkage.imports)
    }

    /// The class of a dialect's type or attribute. Its Rust view is imported, if it has one.
    pub(crate) fn dialect_class(&mut self, kind: Kind, name: &str) -> Class<'a> {
        self.linkage.class(self.cx, kind, name)
    }

    pub(super) fn lowering<'l>(&'l mut self, scope: Placeholders<'l, 'a>) -> Lowering<'l, 'a, 'r> {
        Lowering::new(self.cx, self.cpp, &mut self.linkage, scope)
    }

    /// The predicate of a constraint or trait.
    pub(crate) fn predicate(&mut self, owner: Record<'r>, scope: Placeholders<'_, 'a>) -> Expr<'a> {
        self.predicate_given(owner, None, scope)
    }

    /// The same, where one part of it is `known` to hold already.
    pub(crate) fn predicate_given(
        &mut self,
        owner: Record<'r>,
        known: Option<Record<'r>>,
        scope: Placeholders<'_, 'a>,
    ) -> Expr<'a> {
        let Some(pred) = owner.record("predicate") else { return Expr::Bool(true) };
        let mut expansion = match scope.stored {
            Some(_) => Expansion::of_value(),
            None => Expansion::default(),
        };
        expansion.known = known;
        self.combination(pred, owner, scope, &mut expansion)
    }

    /// Keeps `And`, `Or` and `Neg` apart, so that only the leaves that need one become hooks.
    fn combination(
        &mut self,
        pred: Record<'r>,
        owner: Record<'r>,
        scope: Placeholders<'_, 'a>,
        expansion: &mut Expansion<'r>,
    ) -> Expr<'a> {
        if expansion.is_known(pred) {
            return Expr::Bool(true);
        }
        let function = match pred.record("kind").map(|kind| kind.name()) {
            Some("PredCombinerAnd" | "PredCombinerSubstLeaves") => Function::And,
            Some("PredCombinerOr") => Function::Or,
            Some("PredCombinerNot") => Function::Not,
            _ => return self.leaf(pred, owner, scope, expansion),
        };
        if let Err(failure) = expansion.enter(pred) {
            self.report_failure(&failure, &Code::default(), owner.span());
            return Expr::Bool(false);
        }
        let mut parts = Vec::new();
        for child in pred.records("children") {
            parts.push(self.combination(child, owner, scope, expansion));
        }
        expansion.leave();
        call(self.cx.arena, function, &parts)
    }

    fn leaf(
        &mut self,
        pred: Record<'r>,
        owner: Record<'r>,
        scope: Placeholders<'_, 'a>,
        expansion: &mut Expansion<'r>,
    ) -> Expr<'a> {
        let code = match expansion.leaf(pred) {
            Ok(code) => code,
            Err(failure) => {
                self.report_failure(&failure, &Code::default(), owner.span());
                return Expr::Bool(false);
            }
        };
        let mut lowering = self.lowering(scope).with_inline(code.inline_code());
        match code.parse().and_then(|term| lowering.condition(&term)) {
            Ok(expr) => expr,
            Err(failure) if expansion.has_cpp && scope.in_pattern && !failure.is_of_argument() => {
                self.hook(&hook_name(&failure, owner), code.text(), scope, Kind::Bool)
            }
            Err(failure) if expansion.has_cpp && !scope.in_pattern => {
                let finer = expansion.parsable_leaf(pred).ok().and_then(|code| {
                    let lowering = self.lowering(scope).with_inline(code.inline_code());
                    lowering.with_effort(Effort::LeafByLeaf).condition(&code.parse().ok()?).ok()
                });
                let (whole, arguments) =
                    self.whole_hook(&code, &failure, owner, scope.subject, Kind::Bool);
                self.link(whole, arguments, finer)
            }
            Err(failure) => {
                self.report_failure(&failure, &code, owner.span());
                Expr::Bool(false)
            }
        }
    }

    /// The type that the `transformer` of a `TypesMatchWith` makes of `$source`.
    pub(crate) fn transformed(
        &mut self,
        rule: Record<'r>,
        source: &str,
        scope: Placeholders<'_, 'a>,
    ) -> Option<Expr<'a>> {
        let transformer = rule.value("transformer")?;
        let code = Code::written(Some(transformer));
        let subject = Term::call("type_of", [Term::Placeholder(Path::new(source))]);
        let mut lowering = self.lowering(scope);
        let ty = lowering.value(&subject).ok()?;
        let lowered = if rule.is_a("RustTypesMatchWith") {
            lowering.rust_function(transformer, ty, Kind::Type)
        } else {
            code.parse().and_then(|term| lowering.value_of(&term, &subject))
        };
        match lowered {
            Ok(expr) => Some(expr),
            Err(failure) if self.cx.is_cpp(rule) => {
                let one_or_list = |is_list| if is_list { Kind::Types } else { Kind::Type };
                let takes = one_or_list(scope.kind(&ty, &[]) == Kind::Types);
                let returns = one_or_list(rule.is_a("RangedTypesMatchWith"));
                let mut lowering = self.lowering(scope).with_effort(Effort::Thorough);
                let finer = code.parse().and_then(|term| lowering.value_of(&term, &subject));
                let (whole, _) = self.whole_hook(&code, &failure, rule, takes, returns);
                Some(self.link(whole, vec![ty], finer.ok()))
            }
            Err(failure) => {
                self.report_failure(&failure, &code, rule.span());
                None
            }
        }
    }

    /// The condition of the row `OpTrait::NAME => CONDITION`, if there is one and it is understood.
    pub(crate) fn trait_row(
        &mut self,
        name: &str,
        scope: Placeholders<'_, 'a>,
    ) -> Option<Expr<'a>> {
        let mut lowering = self.lowering(scope).with_effort(Effort::Thorough);
        let name = Path::new(&format!("OpTrait::{name}"));
        lowering.translate(&name, false, &[], Env::default(), |_| true)?.ok()
    }

    /// The one type that satisfies a constraint, if it says which that is.
    pub(crate) fn buildable(&mut self, constraint: Record<'r>) -> Option<Expr<'a>> {
        let constraint = match constraint.record("baseType") {
            Some(base) if !constraint.is_a("Type") => base,
            _ => constraint,
        };
        if let Some(&known) = self.buildable.get(&constraint) {
            return known;
        }
        let code = Code::written(constraint.value("builderCall"));
        if code.text().is_empty() {
            return None;
        }
        let mut lowering = self.lowering(Placeholders::of(Kind::Unknown));
        let built = match code.parse().and_then(|term| lowering.value(&term)) {
            Ok(expr) => Some(expr),
            Err(failure) if self.cx.is_cpp(constraint) => {
                let scope = Placeholders::of(Kind::Unknown);
                let mut lowering = self.lowering(scope).with_effort(Effort::Thorough);
                let finer = code.parse().and_then(|term| lowering.value(&term));
                let (whole, arguments) =
                    self.whole_hook(&code, &failure, constraint, Kind::Unknown, Kind::Type);
                Some(self.link(whole, arguments, finer.ok()))
            }
            Err(failure) => {
                self.report_failure(&failure, &code, constraint.span());
                None
            }
        };
        self.buildable.insert(constraint, built);
        built
    }

    /// Whether `subject` is of a C++ class, if that class is understood.
    pub(crate) fn isa(&mut self, class: &str, subject: Expr<'a>, kind: Kind) -> Option<Expr<'a>> {
        let names = &[Named { name: "subject", expr: subject, kind }];
        let mut lowering = self.lowering(Placeholders { names, ..Placeholders::of(Kind::Attr) });
        lowering.isa(class, &Term::Placeholder(Path::new("subject")), Env::default()).ok()
    }

    /// The IR text of the type that an expression builds, if that is always the same.
    pub(crate) fn fixed_type(&mut self, term: &Term) -> Option<&'a str> {
        let built = self.lowering(Placeholders::of(Kind::Unknown)).value(term).ok()?;
        Some(self.cx.keep(&spelled_type(&built)?))
    }

    /// The hook for all of some C++, and what it is given.
    fn whole_hook(
        &self,
        code: &Code<'r>,
        failure: &Failure,
        owner: Record<'r>,
        subject: Kind,
        returns: Kind,
    ) -> (CodedFunction<'a>, Vec<Expr<'a>>) {
        let cx = self.cx;
        let mut inputs = Vec::new();
        if !matches!(subject, Kind::Op | Kind::Unknown) {
            inputs.push((("subject", subject), Expr::Subject));
        }
        if subject == Kind::Op || (code.text().contains("$_op") && returns == Kind::Bool) {
            inputs.push((("op", Kind::Op), Expr::Op));
        }
        let (parameters, arguments): (_, Vec<_>) = inputs.into_iter().unzip();
        let (name, body) = (cx.keep(&hook_name(failure, owner)), Body::Cpp(cx.keep(code.text())));
        (CodedFunction { name, parameters, returns, body, extent: Extent::Whole }, arguments)
    }

    /// A call of the hook for all of some C++, unless the `finer` translation of that will do.
    fn link(
        &mut self,
        whole: CodedFunction<'a>,
        arguments: Vec<Expr<'a>>,
        finer: Option<Expr<'a>>,
    ) -> Expr<'a> {
        let arguments = &*self.cx.arena.alloc_slice_copy(&arguments);
        match finer {
            Some(finer) => self.linkage.refine(self.cx, whole, arguments, finer),
            None => Expr::Hook(self.linkage.function(self.cx, whole), arguments),
        }
    }

    /// Reports a failure where its author wrote it, or else at `fallback`.
    pub(super) fn report_failure(&self, failure: &Failure, code: &Code<'r>, fallback: Span) {
        let places = code.places(failure, self.cx.catalog.sources);
        let span = self.cx.report.authors_place(places.into_iter().chain([fallback]));
        if failure.is_of_argument() && self.cx.report.current().is_a("Pattern") {
            let error = Diagnostic::error(self.cx.report.current().span(), failure.message.clone());
            let help = "write `(Code $a, $b)` for `$0` and `$1`, and `Code:$name` for `$_self`";
            return self.cx.report.error(error.also(span, "this code uses it").help(help));
        }
        let error = Diagnostic::error(span, format!("in this expression: {}", failure.message));
        let known = failure.known.iter().map(String::as_str);
        self.cx.report.error(error.did_you_mean(&failure.word, known));
    }
}

/// A hook is named after the function that was not understood, or else after its record.
fn hook_name(failure: &Failure, owner: Record<'_>) -> String {
    match failure.word.to_snake_case() {
        word if word.starts_with(char::is_alphabetic) => word,
        _ if owner.is_anonymous() => "predicate".to_owned(),
        _ => owner.name().to_snake_case(),
    }
}
