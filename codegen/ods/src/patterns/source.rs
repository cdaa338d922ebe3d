//! Compiles the source of a rule into steps that match, and binds its names.

use std::rc::Rc;

use opsmith_spec::{Arity, Expr, Function, MatchStep, Slot};
use opsmith_tablegen::{Dag, DagArg, Diagnostic};

use super::bindings::{Binding, Thing, noun, split_index};
use super::dags::{native_call, operator};
use super::ops::{KnownOp, OpParameter};
use super::rule::{Compiled, RuleCompiler};
use crate::model::Kind;

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    pub(super) fn root(&mut self, source: Dag<'r>) -> Compiled<Rc<KnownOp<'a, 'r>>> {
        let op = self.op(source, "")?;
        self.match_op(source, &op, Slot::ROOT)?;
        Ok(op)
    }

    /// Matches the arguments of the op in `slot`. Returns the result that `:$name__N` chooses.
    fn match_op(
        &mut self,
        dag: Dag<'r>,
        op: &KnownOp<'a, 'r>,
        slot: Slot,
    ) -> Compiled<Option<Thing<'a>>> {
        self.matched_ops += 1;
        let this = Expr::Bound(slot);
        let head = dag.named_operator();
        let mut chosen = None;
        if let Some((name, index)) = head.name.map(split_index) {
            let binding = Binding::of_op(self.cx.arena, this, op);
            if let Some(index) = index {
                chosen = Some(binding.result(index, head.name_span).or_else(|it| self.fail(it))?);
            }
            self.bind_or_compare(name, head, binding)?;
        }

        let width =
            |argument: DagArg<'r>| if operator(argument.value) == Some("either") { 2 } else { 1 };
        self.check_count(dag, op, dag.args().map(width).sum())?;
        let mut rest = &op.parameters[..];
        self.each(dag.args(), |compiler, argument| {
            let taken;
            (taken, rest) = rest.split_at(width(argument));
            match *taken {
                [only] => {
                    let thing = compiler.argument_of(this, only);
                    compiler.match_argument(argument, thing, only, &op.describe(only))
                }
                _ => compiler.match_either(argument, op, this, taken),
            }
        })?;
        Ok(chosen)
    }

    fn argument_of(&self, op: Expr<'a>, parameter: OpParameter<'a>) -> Thing<'a> {
        let arena = self.cx.arena;
        match parameter {
            OpParameter::Operand(index, group) => {
                Thing::group(arena, Function::OperandGroup, op, index.into(), group.arity)
            }
            OpParameter::Attr(attr) => Thing::attr(arena, op, &attr),
        }
    }

    fn match_argument(
        &mut self,
        argument: DagArg<'r>,
        thing: Thing<'a>,
        parameter: OpParameter<'a>,
        what: &str,
    ) -> Compiled<()> {
        let Some(dag) = argument.value.as_dag() else {
            let attr = if let OpParameter::Attr(attr) = parameter { Some(attr) } else { None };
            return self.match_leaf(argument, thing, attr, what);
        };
        if let Some(name) = argument.name {
            self.bind_or_compare(name, argument, Binding::One(thing))?;
        }
        let span = dag.operator().span();
        match (thing.kind, operator(argument.value)) {
            (_, Some("either")) => self
                .fail(Diagnostic::error(span, "`either` stands only among the arguments of an op")),
            (Kind::Values | Kind::OptionalValue, Some("variadic")) => {
                self.match_variadic(dag, thing, parameter, what)
            }
            (Kind::Value, Some("variadic")) => self.fail(
                Diagnostic::error(span, format!("{what} is not variadic"))
                    .help("remove `variadic`"),
            ),
            (Kind::Value | Kind::OptionalValue, _) => self.match_definition(dag, thing, what),
            (Kind::Values, _) => self.fail(
                Diagnostic::error(span, format!("{what} is variadic, so no one op defines it"))
                    .help("list its values in `(variadic ...)`"),
            ),
            _ => self.fail(
                Diagnostic::error(span, format!("{what} is no operand, so no op defines it"))
                    .help("write a name, or an attribute constraint and a name"),
            ),
        }
    }

    /// `$name`, `Constraint` or `Constraint:$name`.
    pub(super) fn match_leaf(
        &mut self,
        leaf: DagArg<'r>,
        thing: Thing<'a>,
        attr: Option<opsmith_spec::AttrSpec<'a>>,
        what: &str,
    ) -> Compiled<()> {
        if let Some(name) = leaf.name {
            self.bind_or_compare(name, leaf, Binding::One(thing))?;
        }
        if leaf.value.is_unset() {
            return Ok(());
        }
        let (test, wanted) = self.leaf_test(leaf.value, thing, attr, what)?;
        self.require(test, &format!("{what} is not {wanted}"));
        Ok(())
    }

    /// Binds a name, or if it is bound, requires that it stands for the same.
    fn bind_or_compare(
        &mut self,
        name: &'r str,
        at: DagArg<'r>,
        binding: Binding<'a>,
    ) -> Compiled<()> {
        let earlier = match (self.names.get(name), split_index(name)) {
            (Some((first, earlier)), _) => Some((first, earlier.clone())),
            (None, (base, Some(_))) if let Some((first, _)) = self.names.get(base) => {
                Some((first, self.resolve(name, at.name_span)?))
            }
            (None, _) => None,
        };
        let Some((first, earlier)) = earlier else { return self.bind(name, at.name_span, binding) };
        let [earlier, later] = [earlier, binding].map(|binding| binding.whole(self.cx.arena));
        if earlier.is_value() != later.is_value() {
            let message =
                format!("`${name}` cannot be both {} and {}", noun(earlier.kind), noun(later.kind));
            let error = Diagnostic::error(at.name_span, message).also(first, "first bound here");
            return self.fail(error.help("rename one of them"));
        }
        // As lists, two things that are both absent are equal.
        let sides = [earlier, later].map(|thing| match (earlier.kind, later.kind) {
            (Kind::Value, Kind::Value) | (Kind::Attr, Kind::Attr) => thing.expr,
            _ => self.call(Function::Concat, &[thing.expr]),
        });
        let otherwise = self.cx.keep(&format!("the two `${name}` differ"));
        self.equalities.push(MatchStep::Require(self.call(Function::Equal, &sides), otherwise));
        Ok(())
    }

    /// Matches the op that defines a value.
    fn match_definition(&mut self, dag: Dag<'r>, value: Thing<'a>, what: &str) -> Compiled<()> {
        if let Some(call) = native_call(dag.operator()) {
            let head = dag.named_operator();
            if let Some(name) = head.name {
                self.bind_or_compare(
                    name,
                    head,
                    Binding::One(Thing { kind: Kind::Value, ..value }),
                )?;
            }
            return self.match_native(dag, call, value, what);
        }
        let op = self.op(dag, ", or a `NativeCodeCall`")?;
        if op.spec.results.is_empty() {
            let message = format!("'{}' has no result, so it cannot define {what}", op.spec.name);
            return self.fail(Diagnostic::error(dag.operator().span(), message));
        }
        let slot = self.matching_slot();
        let otherwise = self.cx.keep(&format!("{what} is not defined by '{}'", op.spec.name));
        self.matching.push(MatchStep::DefiningOp(slot, value.expr, op.spec.name, otherwise));
        if let Some(chosen) = self.match_op(dag, &op, slot)? {
            let candidates = self.call(Function::Concat, &[chosen.expr]);
            let test = self.call(Function::Contains, &[candidates, value.expr]);
            self.require(test, &format!("{what} is another result of '{}'", op.spec.name));
        }
        Ok(())
    }

    fn match_variadic(
        &mut self,
        dag: Dag<'r>,
        group: Thing<'a>,
        parameter: OpParameter<'a>,
        what: &str,
    ) -> Compiled<()> {
        let head = dag.named_operator();
        if let Some(name) = head.name {
            self.bind_or_compare(name, head, Binding::One(group))?;
        }
        let values = self.call(Function::Concat, &[group.expr]);
        let count = dag.args().len();
        let sides = [self.call(Function::Len, &[values]), Expr::Int(count as i64)];
        self.require(self.call(Function::Equal, &sides), &format!("{what} is not {count} long"));
        self.each((0..).zip(dag.args()), |compiler, (index, argument)| {
            let value =
                Thing::new(compiler.call(Function::At, &[values, Expr::Int(index)]), Kind::Value);
            compiler.match_argument(
                argument,
                value,
                parameter,
                &format!("value #{index} of {what}"),
            )
        })?;
        Ok(())
    }

    fn match_either(
        &mut self,
        either: DagArg<'r>,
        op: &KnownOp<'a, 'r>,
        this: Expr<'a>,
        parameters: &[OpParameter<'a>],
    ) -> Compiled<()> {
        let dag = self.dag(Some(either.value))?;
        let span = dag.operator().span();
        if dag.args().len() != 2 {
            let error = Diagnostic::error(span, "`either` takes two operands");
            return self.fail(error.help("write `(either $a, $b)`"));
        }
        let mut slots = Vec::new();
        for &parameter in parameters {
            if !matches!(parameter, OpParameter::Operand(_, group) if group.arity == Arity::Single)
            {
                let message = format!("`either` cannot exchange {}", op.describe(parameter));
                let help = format!("put it around two single operands of `{}`", op.example());
                return self.fail(Diagnostic::error(span, message).help(help));
            }
            let slot = self.matching_slot();
            self.matching.push(MatchStep::Let(slot, self.argument_of(this, parameter).expr));
            slots.push(slot);
        }

        let outer = std::mem::take(&mut self.matching);
        let what = format!("either operand of '{}'", op.spec.name);
        let matched = self.each(dag.args().zip(&slots), |compiler, (argument, &slot)| {
            let value = Thing::new(Expr::Bound(slot), Kind::Value);
            compiler.match_argument(argument, value, parameters[0], &what)
        });
        let inner = std::mem::replace(&mut self.matching, outer);
        let inner = self.cx.arena.alloc_slice_copy(&inner);
        self.matching.push(MatchStep::Either(slots[0], slots[1], inner));
        matched.map(drop)
    }
}
