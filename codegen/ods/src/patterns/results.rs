//! Compiles the results of a rule into steps that build, and finds what replaces the root.

use opsmith_spec::{AttrSpec, Expr, Function, Slot};
use opsmith_tablegen::{Dag, DagArg, Diagnostic, Span, Value};

use super::bindings::{Binding, Thing, noun, split_index};
use super::dags::{native_call, operator, span_of};
use super::ops::KnownOp;
use super::rule::{Compiled, RuleCompiler};
use crate::fields::Fields;
use crate::model::Kind;

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    /// Returns what replaces each result group of the root: the last values of the results.
    pub(super) fn results(&mut self, root: &KnownOp<'a, 'r>) -> Compiled<Vec<Expr<'a>>> {
        let results = self.record.items("resultPatterns");
        let counts = self.each(&results, |compiler, &result| compiler.value_count(result))?;
        let replaced = Binding::of_op(self.cx.arena, Expr::Bound(Slot::ROOT), root);
        let replaced = replaced.each();
        let made: usize = counts.iter().sum();
        let Some(spare) = made.checked_sub(replaced.len()) else {
            let span = results.last().map_or(self.record.span(), |last| last.span());
            let (name, wanted) = (root.spec.name, replaced.len());
            let message = format!("the rule replaces {made} of the {wanted} results of '{name}'");
            let help = "list a result for each, in `Pattern<source, [first, second]>`";
            return self.fail(Diagnostic::error(self.place(span), message).help(help));
        };

        let mut replacements = Vec::new();
        let mut position = 0;
        for (&result, count) in results.iter().zip(counts) {
            let range = position..position + count;
            position = range.end;
            if range.end <= spare {
                self.top_level(result, None)?;
                continue;
            }
            if range.start < spare {
                let message = "only some results of this would replace those of the matched op";
                let help =
                    "choose one with `:$name__0`, and list others as `(replaceWithValue $name__1)`";
                return self.fail(Diagnostic::error(result.span(), message).help(help));
            }
            let targets = &replaced[range.start - spare..range.end - spare];
            let values = self.top_level(result, Some(targets))?;
            for (&value, target) in values.each().iter().zip(targets) {
                // How many a list holds is checked when the rule is applied.
                let wanted = if value.is_value() { Kind::Values } else { target.kind };
                self.check_kind(value, wanted, result.span(), "a result of the matched op")?;
                self.check_not_root(value, result.span())?;
                replacements.push(value.expr);
            }
        }
        for extra in self.record.items("supplementalPatterns") {
            self.top_level(extra, None)?;
        }
        Ok(replacements)
    }

    /// How many values, or groups of them, a result of the rule gives.
    fn value_count(&mut self, result: Value<'r>) -> Compiled<usize> {
        let dag = self.dag(Some(result))?;
        let chooses_one =
            dag.named_operator().name.is_some_and(|name| split_index(name).1.is_some());
        if chooses_one || operator(result) == Some("replaceWithValue") {
            return Ok(1);
        }
        match native_call(result) {
            Some(call) => self.return_count(call),
            None => {
                Ok(self.op(dag, ", a `NativeCodeCall` or `replaceWithValue`")?.spec.results.len())
            }
        }
    }

    /// A result of the rule. `replaced` are the root's groups that its values replace.
    fn top_level(
        &mut self,
        result: Value<'r>,
        replaced: Option<&[Thing<'a>]>,
    ) -> Compiled<Binding<'a>> {
        let wanted = match replaced {
            Some([only]) => only.kind,
            _ => Kind::Value,
        };
        self.nested(self.dag(Some(result))?, wanted, replaced)
    }

    /// A dag that makes or computes something, which its name is then bound to.
    fn nested(
        &mut self,
        dag: Dag<'r>,
        wanted: Kind,
        replaced: Option<&[Thing<'a>]>,
    ) -> Compiled<Binding<'a>> {
        let head = dag.named_operator();
        let (name, index) = head.name.map_or(("_", None), split_index);
        let made = if head.value.as_record().is_some_and(|it| it.name() == "replaceWithValue") {
            let [only] = dag.args().collect::<Vec<_>>()[..] else {
                let error =
                    Diagnostic::error(head.value.span(), "`replaceWithValue` takes one value");
                return self.fail(error.help("write `(replaceWithValue $name)`"));
            };
            Binding::One(self.argument(only, wanted, None)?)
        } else if let Some(call) = native_call(head.value) {
            self.call_native(call, head.value.span(), None, dag.args().collect(), wanted)?
        } else {
            let op = self.op(dag, ", or a `NativeCodeCall`")?;
            self.new_op(dag, &op, replaced.filter(|_| index.is_none()))?
        };
        self.bind(name, head.name_span, made.clone())?;
        match index {
            Some(index) => {
                made.result(index, head.name_span).map(Binding::One).or_else(|it| self.fail(it))
            }
            None => Ok(made),
        }
    }

    /// An argument of a new op or of a call. `attr` declares it, if it is an attribute of an op.
    pub(super) fn argument(
        &mut self,
        argument: DagArg<'r>,
        wanted: Kind,
        attr: Option<AttrSpec<'a>>,
    ) -> Compiled<Thing<'a>> {
        let (arena, value) = (self.cx.arena, argument.value);
        if let Some(dag) = value.as_dag() {
            let made = match operator(value) {
                Some("variadic") => Binding::One(self.variadic(dag)?),
                _ => self.nested(dag, wanted, None)?,
            };
            self.bind(argument.name.unwrap_or("_"), argument.name_span, made.clone())?;
            return Ok(made.whole(arena));
        }
        if value.is_unset() && argument.name.is_none() {
            let absent = self.call(Function::At, &[self.call(Function::List, &[]), Expr::Int(0)]);
            let kind = if attr.is_some() { Kind::OptionalAttr } else { Kind::OptionalValue };
            return Ok(Thing::new(absent, kind));
        }
        if value.is_unset() {
            return Ok(self.named(argument)?.whole(arena));
        }
        if let Some(call) = native_call(value) {
            let subject = match argument.name {
                Some(name) => Some(self.resolve(name, argument.name_span)?.whole(arena)),
                None => None,
            };
            return Ok(self
                .call_native(call, value.span(), subject, Vec::new(), wanted)?
                .whole(arena));
        }
        if let Some(record) = value.as_record() {
            if let Some(constant) = self.constant(record, attr, value)? {
                return Ok(Thing::new(constant, Kind::Attr));
            }
            if record.is_a("ConstantAttr") || record.is_a("ConstantProp") {
                return Ok(self.cpp_constant(record));
            }
            // As in MLIR, a constraint may be repeated before a name, and then says nothing.
            if let (true, Some(name)) = (record.is_a("Constraint"), argument.name) {
                return Ok(self.resolve(name, argument.name_span)?.whole(arena));
            }
        }
        self.fail(
            Diagnostic::error(value.span(), format!("nothing can be built from `{value}`"))
                .help("write a bound name, an op, a `ConstantAttr<...>` or a `NativeCodeCall`"),
        )
    }

    fn variadic(&mut self, dag: Dag<'r>) -> Compiled<Thing<'a>> {
        let values = self.each(dag.args(), |compiler, argument| {
            let value = compiler.argument(argument, Kind::Value, None)?;
            compiler.check_kind(
                value,
                Kind::Values,
                span_of(argument),
                "an argument of `variadic`",
            )?;
            Ok(value.expr)
        })?;
        Ok(Thing::new(self.call(Function::Concat, &values), Kind::Values))
    }

    /// Checks that a new use is not of the root's results, which are about to go.
    pub(super) fn check_not_root(&self, values: Thing<'a>, span: Span) -> Compiled<()> {
        if !is_result_of_root(&values.expr) {
            return Ok(());
        }
        let error =
            Diagnostic::error(self.place(span), "this uses a result that the rule replaces");
        self.fail(error.help(
            "use an operand of the matched op; its name is only for types, locations and code",
        ))
    }

    /// Checks that a thing can be given to `what`, which is of the kind `wanted`.
    pub(super) fn check_kind(
        &self,
        thing: Thing<'a>,
        wanted: Kind,
        span: Span,
        what: &str,
    ) -> Compiled<()> {
        if wanted.accepts(thing.kind) {
            return Ok(());
        }
        let taken = if wanted == Kind::OptionalValue { Kind::Value } else { wanted };
        let message = format!("{what} takes {}, but this is {}", noun(taken), noun(thing.kind));
        let help = match (taken, thing.kind) {
            (Kind::Value, Kind::Values) => "choose one, with `$name__0` or `(variadic $first)`",
            (Kind::Value, Kind::OptionalValue) => {
                "match it as `(variadic $name)`, so that it is there"
            }
            (Kind::Value | Kind::Values, _) if thing.is_attr() => {
                "make a value of it with a constant op"
            }
            (Kind::Attr | Kind::OptionalAttr, _) if thing.is_value() => {
                "bind the attribute of a constant with `(ConstantLikeMatcher $name)`"
            }
            _ => "check the order of the arguments",
        };
        self.fail(Diagnostic::error(self.place(span), message).help(help))
    }
}

fn is_result_of_root(values: &Expr<'_>) -> bool {
    match values {
        Expr::Call(Function::ResultGroup, [op, _]) => *op == Expr::Bound(Slot::ROOT),
        Expr::Call(Function::Concat, parts) => parts.iter().any(is_result_of_root),
        _ => false,
    }
}
