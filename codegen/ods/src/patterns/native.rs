//! Compiles the calls of code in a rule.
//!
//! Code that only reads is a part of an expression, and is handed views. Code that may change the
//! IR is an action: it is a step of its own, and is handed ids and the builder.

use heck::ToSnakeCase;
use opsmith_spec::{BuildStep, Expr, Function, HookRef};
use opsmith_tablegen::{Dag, DagArg, Diagnostic, Record, Span, Value};

use super::bindings::{Binding, Thing};
use super::dags::{is_trailing, span_of};
use super::rule::{Compiled, Reported, RuleCompiler};
use crate::context::StageContext;
use crate::expr::{Named, Placeholders};
use crate::fields::Fields;
use crate::model::{Body, CodedFunction, Extent, Kind, RustCode};
use crate::rust_code::{self, Syntax, replace_placeholders};

const MAX_RETURNS: i64 = 100;

/// The actions of a file's rules, in the order of their `HookRef`s. Equal ones are kept once.
#[derive(Default)]
pub(super) struct Actions<'a> {
    pub(super) list: Vec<CodedFunction<'a>>,
}

impl<'a> Actions<'a> {
    fn add(&mut self, action: CodedFunction<'a>) -> HookRef<'a> {
        let is_same = |known: &CodedFunction<'a>| {
            (known.body, &known.parameters, known.returns)
                == (action.body, &action.parameters, action.returns)
        };
        let index = self.list.iter().position(is_same).unwrap_or_else(|| {
            self.list.push(action);
            self.list.len() - 1
        });
        HookRef(index as u16, self.list[index].name)
    }
}

/// A piece of code and what it is given.
struct Call<'a, 'r> {
    /// The `NativeCodeCall`, or for a bare string the rule.
    record: Record<'r>,
    code: Value<'r>,
    subject: Option<Thing<'a>>,
    arguments: Vec<Thing<'a>>,
    /// What it must return, which is `Unknown` if nothing.
    returns: Kind,
}

/// `$0`, `$1` and so on.
pub(super) fn positional<'a>(cx: StageContext<'a, '_>, arguments: &[Thing<'a>]) -> Vec<Named<'a>> {
    let named = arguments.iter().enumerate().map(|(index, argument)| {
        let Thing { expr, kind, .. } = argument.for_code(cx.arena);
        Named { name: cx.keep(&index.to_string()), expr, kind }
    });
    named.collect()
}

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    pub(super) fn return_count(&self, call: Record<'r>) -> Compiled<usize> {
        match call.int("numReturns") {
            count @ 0..=MAX_RETURNS => Ok(count as usize),
            _ => {
                let message = format!("a call returns from 0 to {MAX_RETURNS} values");
                self.fail(Diagnostic::error(self.place(call.place("numReturns")), message))
            }
        }
    }

    fn code_of(&self, call: Record<'r>) -> Compiled<Value<'r>> {
        match call.value("expression") {
            Some(code) => Ok(code),
            None => self.fail(Diagnostic::error(call.span(), "this call has no code")),
        }
    }

    /// A call among the results, whose place wants something of the kind `wanted`.
    pub(super) fn call_native(
        &mut self,
        record: Record<'r>,
        span: Span,
        subject: Option<Thing<'a>>,
        mut arguments: Vec<DagArg<'r>>,
        wanted: Kind,
    ) -> Compiled<Binding<'a>> {
        if let Some(&directive) = arguments.iter().find(|it| is_trailing(it.value)) {
            let message = "only an op takes `location` and `returnType`".to_owned();
            self.cx.report.strict(span_of(directive), message, |it| it.help("remove this"));
            arguments.retain(|argument| !is_trailing(argument.value));
        }
        let arguments =
            self.each(arguments, |it, argument| it.argument(argument, Kind::Any, None))?;
        let count = self.return_count(record)?;
        let returns = match (count, wanted) {
            (0, _) => Kind::Unknown,
            (1, Kind::OptionalValue) => Kind::Value,
            (1, Kind::OptionalAttr) => Kind::Attr,
            (1, _) => wanted,
            _ => Kind::Values,
        };
        let returned =
            self.run(Call { record, code: self.code_of(record)?, subject, arguments, returns })?;
        if count > 0 && !matches!(wanted, Kind::OptionalValue | Kind::OptionalAttr) {
            self.require_present(returned, &format!("{} gives nothing", title(record)));
        }
        match count {
            0 => Ok(Binding::Results { op: None, each: [].into() }),
            1 => Ok(Binding::One(returned)),
            _ => {
                self.check_kind(returned, Kind::Values, span, "a call with several results")?;
                let at = |index| self.call(Function::At, &[returned.expr, Expr::Int(index as i64)]);
                let each = (0..count).map(|index| Thing::new(at(index), Kind::Value));
                Ok(Binding::Results { op: None, each: each.collect() })
            }
        }
    }

    /// Keeps the rule from matching if a thing is nothing, where matching can tell.
    pub(super) fn require_present(&mut self, thing: Thing<'a>, otherwise: &str) {
        if !self.needs_building(&thing.expr) {
            self.require(self.call(Function::Exists, &[thing.expr]), otherwise);
        }
    }

    /// A string in `returnType`.
    pub(super) fn type_from_code(&mut self, code: Value<'r>) -> Compiled<Thing<'a>> {
        let record = self.record;
        self.run(Call { record, code, subject: None, arguments: Vec::new(), returns: Kind::Type })
    }

    /// A constant whose value is C++ that is no literal.
    pub(super) fn cpp_constant(&mut self, record: Record<'r>) -> Thing<'a> {
        let scope = Placeholders::in_pattern(Kind::Unknown, &[]);
        let builder = record.record("attr").map_or("", |attr| attr.text("constBuilderCall"));
        let cpp =
            if builder.is_empty() { "$0" } else { builder }.replace("$0", record.text("value"));
        let expr = self.constraints.exprs.hook("constant", &cpp, scope, Kind::Attr);
        let constant = self.keep(Thing::new(expr, Kind::Attr));
        self.require_present(
            constant,
            &format!("the constant `{}` is not built", record.text("value")),
        );
        constant
    }

    /// A call in the source. It is given the op that defines `value`, and its arguments match what
    /// it returns.
    pub(super) fn match_native(
        &mut self,
        dag: Dag<'r>,
        record: Record<'r>,
        value: Thing<'a>,
        what: &str,
    ) -> Compiled<()> {
        let mut kinds = Vec::new();
        for output in dag.args() {
            if output.value.as_dag().is_some() {
                let error =
                    Diagnostic::error(output.value.span(), "a call in a source has only leaves");
                return self.fail(error.help("write `$name`, or `I32Attr:$name` for an attribute"));
            }
            let is_value = match output.value.as_record() {
                Some(constraint) => constraint.is_a("TypeConstraint"),
                None => record.name() != "ConstantLikeMatcher",
            };
            kinds.push(if is_value { Kind::Value } else { Kind::Attr });
        }
        let returns = match kinds[..] {
            [] => Kind::Bool,
            [only] => only,
            _ => Kind::Any,
        };
        let op = self.keep(Thing::new(self.call(Function::DefiningOp, &[value.expr]), Kind::Op));
        self.require_present(op, &format!("no op defines {what}"));
        let code = self.code_of(record)?;
        let call = Call { record, code, subject: Some(op), arguments: Vec::new(), returns };
        let found = match record.name() {
            "ConstantLikeMatcher" if kinds == [Kind::Attr] => {
                Thing::new(self.call(Function::ConstantValue, &[op.expr]), Kind::Attr)
            }
            "ConstantLikeMatcher" => {
                let error = Diagnostic::error(dag.operator().span(), "this matches one attribute");
                return self.fail(error.help("write `(ConstantLikeMatcher $name)`"));
            }
            // Its `$0` are places to write to, which no expression has.
            _ if self.is_cpp(record) => self.hook(&call),
            _ => self.read(&call)?,
        };
        let found = self.keep(found);
        let otherwise = format!("{what} does not match {}", title(record));
        match returns {
            Kind::Bool => self.require(found.expr, &otherwise),
            _ => self.require_present(found, &otherwise),
        }
        self.each((0..).zip(dag.args().zip(&kinds)), |compiler, (index, (output, &kind))| {
            let expr = match returns {
                Kind::Any => compiler.call(Function::At, &[found.expr, Expr::Int(index)]),
                _ => found.expr,
            };
            let what = format!("what {} finds in {what}", title(record));
            compiler.match_leaf(output, Thing::new(expr, kind), None, &what)
        })?;
        Ok(())
    }

    fn is_cpp(&self, record: Record<'r>) -> bool {
        !record.is_a("ExprCall") && self.cx.is_cpp(record)
    }

    /// Runs a call once, and gives what it returned.
    fn run(&mut self, call: Call<'a, 'r>) -> Compiled<Thing<'a>> {
        let mut uses_builder = false;
        replace_placeholders(call.code.as_str().unwrap_or_default(), |name, _| {
            uses_builder |= matches!(name, "_builder" | "_loc");
            String::new()
        });
        let is_void = call.returns == Kind::Unknown;
        let returned = if !self.is_cpp(call.record) {
            if (uses_builder || is_void) && !call.record.is_a("ExprCall") {
                return self.action(&call);
            }
            self.read(&call)?
        } else if let Some(translated) = self.translated(&call).filter(|_| !is_void) {
            translated
        } else {
            // C++ also takes the builder to make types and attributes, which changes nothing.
            let makes_ops = call.code.as_str().is_some_and(|cpp| cpp.contains("create"));
            if is_void
                || makes_ops
                || (uses_builder && matches!(call.returns, Kind::Value | Kind::Values))
            {
                return self.action(&call);
            }
            self.hook(&call)
        };
        Ok(self.keep(returned))
    }

    /// Gives `compile` what the placeholders of a call stand for, and puts in its subject.
    fn with_scope(
        &mut self,
        call: &Call<'a, 'r>,
        compile: impl FnOnce(&mut Self, Placeholders<'_, 'a>) -> Option<Expr<'a>>,
    ) -> Option<Thing<'a>> {
        let names = positional(self.cx, &call.arguments);
        let subject = call.subject.map(|subject| subject.for_code(self.cx.arena));
        let scope = Placeholders::in_pattern(subject.map_or(Kind::Unknown, |it| it.kind), &names);
        let expr = compile(self, scope)?;
        let kind = match scope.kind(&expr, &[]) {
            Kind::Unknown => call.returns,
            kind => kind,
        };
        Some(Thing::new(self.applied(expr, subject.map_or(Expr::Subject, |it| it.expr)), kind))
    }

    /// Rust, or the expression language, that only reads.
    fn read(&mut self, call: &Call<'a, 'r>) -> Compiled<Thing<'a>> {
        let compiled = self.with_scope(call, |compiler, scope| {
            let exprs = &mut compiler.constraints.exprs;
            if call.record.is_a("ExprCall") {
                exprs.expression(call.code, scope)
            } else {
                exprs.rust_call(&function_name(call.record), call.code, scope, call.returns)
            }
        });
        compiled.ok_or(Reported)
    }

    fn translated(&mut self, call: &Call<'a, 'r>) -> Option<Thing<'a>> {
        let translated =
            self.with_scope(call, |it, scope| it.constraints.exprs.translation(call.code, scope));
        translated.filter(|thing| call.returns.accepts(thing.kind))
    }

    /// C++ that only reads, for which the author writes a hook.
    fn hook(&mut self, call: &Call<'a, 'r>) -> Thing<'a> {
        let (name, cpp) = (function_name(call.record), call.code.as_str().unwrap_or_default());
        let hook = self.with_scope(call, |compiler, scope| {
            Some(compiler.constraints.exprs.hook(&name, cpp, scope, call.returns))
        });
        hook.expect("a hook can stand in for any C++")
    }

    fn action(&mut self, call: &Call<'a, 'r>) -> Compiled<Thing<'a>> {
        let cx = self.cx;
        let mut inputs = positional(cx, &call.arguments);
        inputs.extend(call.subject.map(|subject| {
            let Thing { expr, kind, .. } = subject.for_code(cx.arena);
            Named { name: "_self", expr, kind }
        }));
        let body = if self.is_cpp(call.record) {
            Body::Cpp(cx.keep(call.code.as_str().unwrap_or_default()))
        } else {
            Body::Rust(self.action_body(call.code, &inputs)?)
        };
        let returns = if call.returns == Kind::Any { Kind::Value } else { call.returns };
        let parameters =
            inputs.iter().map(|it| (cx.keep(&rust_code::parameter_name(it.name)), it.kind));
        let name = cx.keep(&function_name(call.record));
        let hook = self.actions.add(CodedFunction {
            name,
            parameters: parameters.collect(),
            returns,
            body,
            extent: Extent::Whole,
        });
        let arguments = cx.arena.alloc_slice_fill_iter(inputs.iter().map(|input| input.expr));
        let slot = self.building_slot();
        self.building.push(BuildStep::Action(slot, hook, arguments));
        Ok(Thing::new(Expr::Bound(slot), returns))
    }

    fn action_body(&self, code: Value<'r>, inputs: &[Named<'a>]) -> Compiled<RustCode<'a>> {
        self.cx.check_rust(code, Syntax::Statements);
        let known = inputs.iter().map(|input| input.name).chain(["_builder", "_loc"]);
        let mut sound = Ok(());
        let body = replace_placeholders(code.as_str().unwrap_or_default(), |name, range| {
            if !known.clone().any(|known| known == name) {
                let span = self.place(code.span_of(self.cx.catalog.sources, range));
                let given: Vec<_> = known.clone().map(|name| format!("`${name}`")).collect();
                let error = Diagnostic::error(span, format!("this call is given no `${name}`"));
                sound = self.fail(error.help(format!("it has {}", given.join(", "))));
            }
            rust_code::parameter_name(name)
        });
        sound.map(|()| self.cx.placed(code, &body))
    }
}

/// What messages call a call.
fn title(call: Record<'_>) -> String {
    match call.is_anonymous() {
        true => format!(
            "`{}`",
            call.text("expression").split_whitespace().collect::<Vec<_>>().join(" ")
        ),
        false => format!("`{}`", call.name()),
    }
}

/// A function is named after its def, or else after the function that its code starts with.
fn function_name(call: Record<'_>) -> String {
    if !call.is_anonymous() {
        return call.name().to_snake_case();
    }
    let (callee, _) = call.text("expression").split_once('(').unwrap_or_default();
    match callee.rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next() {
        Some(word) if word.starts_with(char::is_alphabetic) => word.to_snake_case(),
        _ => "call".to_owned(),
    }
}
