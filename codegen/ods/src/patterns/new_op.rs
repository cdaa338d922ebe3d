//! Compiles an op that a rule makes: its arguments, its result types and its location.

use opsmith_spec::{Arity, BuildStep, Expr, Function, NewOp, Presence, Trait};
use opsmith_tablegen::{Dag, DagArg, Diagnostic, Span};

use super::bindings::{Binding, Thing};
use super::dags::{is_trailing, operator, span_of};
use super::ops::{KnownOp, OpParameter};
use super::rule::{Compiled, Reported, RuleCompiler};
use crate::fields::Fields;
use crate::model::Kind;

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    /// `replaced` are the root's result groups that the op's own replace.
    pub(super) fn new_op(
        &mut self,
        dag: Dag<'r>,
        op: &KnownOp<'a, 'r>,
        replaced: Option<&[Thing<'a>]>,
    ) -> Compiled<Binding<'a>> {
        let (arena, span) = (self.cx.arena, dag.operator().span());
        let (directives, arguments): (Vec<_>, Vec<_>) =
            dag.args().partition(|it| is_trailing(it.value));
        self.check_count(dag, op, arguments.len())?;
        if op.spec.successors.iter().any(|successor| successor.arity == Arity::Single) {
            let message = format!("a rule cannot give '{}' its successors", op.spec.name);
            return self.unbuildable(op, span, message, "build it in a `NativeCodeCall`");
        }

        let given = self.each(
            arguments.into_iter().zip(&op.parameters),
            |compiler, (argument, &parameter)| compiler.op_argument(argument, op, parameter),
        )?;
        let (mut operands, mut attrs) = (Vec::new(), Vec::new());
        for (expr, parameter) in given.into_iter().zip(&op.parameters) {
            match parameter {
                OpParameter::Operand(..) => operands.push(expr),
                OpParameter::Attr(attr) => attrs.push((attr.name, expr)),
            }
        }

        let result_types = match self.directive(&directives, "returnType")? {
            Some(written) => self.written_types(written, op)?,
            None => {
                self.implied_types(op, replaced, attrs.first().map(|(_, first)| *first), span)?
            }
        };
        let location = match self.directive(&directives, "location")? {
            Some(written) => self.location(written)?,
            None => Vec::new(),
        };
        let slot = self.building_slot();
        let new = NewOp {
            name: op.spec.name,
            operands: arena.alloc_slice_copy(&operands),
            attrs: arena.alloc_slice_copy(&attrs),
            result_types: arena.alloc_slice_copy(&result_types),
            location: arena.alloc_slice_copy(&location),
        };
        self.building.push(BuildStep::Op(slot, arena.alloc(new)));
        Ok(Binding::of_op(arena, Expr::Bound(slot), op))
    }

    fn op_argument(
        &mut self,
        argument: DagArg<'r>,
        op: &KnownOp<'a, 'r>,
        parameter: OpParameter<'a>,
    ) -> Compiled<Expr<'a>> {
        let (wanted, attr) = match parameter {
            OpParameter::Operand(_, group) => (Kind::of_values(group.arity), None),
            OpParameter::Attr(attr) if attr.presence == Presence::Required => {
                (Kind::Attr, Some(attr))
            }
            OpParameter::Attr(attr) => (Kind::OptionalAttr, Some(attr)),
        };
        let thing = self.argument(argument, wanted, attr)?;
        let what = op.describe(parameter);
        self.check_kind(thing, wanted, span_of(argument), &what)?;
        self.check_not_root(thing, span_of(argument))?;
        if (wanted, thing.kind) == (Kind::Attr, Kind::OptionalAttr) {
            if argument.value.is_unset() && argument.name.is_none() {
                let error = Diagnostic::error(span_of(argument), format!("{what} is required"));
                return self.fail(error.help("give it a bound name or a `ConstantAttr<...>`"));
            }
            self.require_present(thing, &format!("there is nothing to give {what}"));
        }
        Ok(thing.expr)
    }

    fn directive(&self, directives: &[DagArg<'r>], name: &str) -> Compiled<Option<Dag<'r>>> {
        let mut found = directives.iter().filter(|it| operator(it.value) == Some(name));
        let first = found.next();
        if let Some(second) = found.next() {
            let error = Diagnostic::error(second.value.span(), format!("an op has one `{name}`"));
            return self.fail(error.help("list all its arguments in the first"));
        }
        Ok(first.and_then(|directive| directive.value.as_dag()))
    }

    /// `(returnType ...)`.
    fn written_types(&mut self, dag: Dag<'r>, op: &KnownOp<'a, 'r>) -> Compiled<Vec<Expr<'a>>> {
        let types = self.each(dag.args(), Self::written_type)?;
        match op.spec.results {
            [only] if only.arity != Arity::Single => Ok(vec![self.call(Function::Concat, &types)]),
            groups if groups.len() == types.len() => Ok(types),
            groups => {
                let (name, wanted, given) = (op.spec.name, groups.len(), types.len());
                let message =
                    format!("'{name}' is given {given} result types, but declares {wanted}");
                let error = Diagnostic::error(dag.operator().span(), message);
                self.fail(error.help("give `returnType` one argument for each result"))
            }
        }
    }

    fn written_type(&mut self, argument: DagArg<'r>) -> Compiled<Expr<'a>> {
        let value = argument.value;
        if value.as_str().is_some() {
            return Ok(self.type_from_code(value)?.expr);
        }
        if let Some(constraint) = value.as_record().filter(|it| it.is_a("TypeConstraint")) {
            return match self.constraints.exprs.buildable(constraint) {
                Some(ty) => Ok(ty),
                None => self.fail(
                    Diagnostic::error(value.span(), "more than one type satisfies this")
                        .help("write one type such as `I32`, or a value that has the type"),
                ),
            };
        }
        let thing = self.argument(argument, Kind::Type, None)?;
        if thing.is_value() || thing.is_attr() {
            return Ok(self.call(Function::TypeOf, &[thing.expr]));
        }
        self.check_kind(thing, Kind::Types, span_of(argument), "`returnType`")?;
        Ok(thing.expr)
    }

    /// The result types of an op that is given none. They are left to the op where it infers them.
    fn implied_types(
        &mut self,
        op: &KnownOp<'a, 'r>,
        replaced: Option<&[Thing<'a>]>,
        first_attr: Option<Expr<'a>>,
        span: Span,
    ) -> Compiled<Vec<Expr<'a>>> {
        let type_of = |expr| self.call(Function::TypeOf, &[expr]);
        let traits = op.record.records("traits");
        if let Some(attr) = first_attr
            && traits.iter().any(|it| it.name() == "FirstAttrDerivedResultType")
        {
            let is_type = Expr::Is(self.cx.arena.alloc(attr), opsmith_spec::Class::TypeAttr);
            let held = self.call(Function::Value, &[attr]);
            let ty = self.call(Function::If, &[is_type, held, type_of(attr)]);
            return Ok(vec![ty; op.spec.results.len()]);
        }
        let follows_operands = op.spec.traits.contains(&Trait::SameOperandsAndResultType);
        match replaced {
            Some(replaced) if !(follows_operands && op.infers_types()) => {
                Ok(replaced.iter().map(|group| type_of(group.expr)).collect())
            }
            _ if op.infers_types() => Ok(Vec::new()),
            _ => {
                let message = format!("the result type of '{}' cannot be known", op.spec.name);
                let help =
                    "add `(returnType $value)` after its arguments, or a trait that settles it";
                self.unbuildable(op, span, message, help)
            }
        }
    }

    /// Reports an op that a rule cannot build. A builder in C++ might, so there it is only left out.
    fn unbuildable<T>(
        &self,
        op: &KnownOp<'a, 'r>,
        span: Span,
        message: String,
        help: &str,
    ) -> Compiled<T> {
        if self.cx.catalog.upstream && !op.record.records("builders").is_empty() {
            let warning = Diagnostic::warning(span, message).help(help);
            self.cx
                .report
                .warn(warning.note("the op's builders are C++, so this rule is left out"));
            return Err(Reported);
        }
        self.fail(Diagnostic::error(span, message).help(help))
    }

    /// `(location ...)`.
    fn location(&mut self, dag: Dag<'r>) -> Compiled<Vec<Expr<'a>>> {
        let names = dag.args().filter(|argument| argument.value.as_str().is_some()).count();
        if dag.args().len() == 0 || names > 1 {
            let message = "`location` takes bound values, and at most one string";
            let error = Diagnostic::error(dag.operator().span(), message);
            return self.fail(error.help("write `(location $a, $b)` or `(location \"name\")`"));
        }
        self.each(dag.args(), |compiler, argument| {
            if let Some(name) = argument.value.as_str() {
                return Ok(Expr::Str(compiler.cx.keep(name)));
            }
            match compiler.named(argument)? {
                Binding::Results { op: Some(op), .. } => Ok(op),
                other => {
                    let thing = other.whole(compiler.cx.arena);
                    compiler.check_kind(thing, Kind::Values, span_of(argument), "`location`")?;
                    Ok(thing.expr)
                }
            }
        })
    }
}
