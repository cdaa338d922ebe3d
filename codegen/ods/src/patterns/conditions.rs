//! Compiles the conditions that follow the results of a rule.

use opsmith_spec::Function;
use opsmith_tablegen::{Diagnostic, Value};

use super::bindings::Thing;
use super::leaves::wanted;
use super::native::positional;
use super::rule::{Compiled, RuleCompiler};
use crate::expr::Placeholders;
use crate::model::Kind;

impl<'a, 'r> RuleCompiler<'_, 'a, 'r> {
    /// `(Constraint $a, $b)` or `(Constraint:$self)`.
    pub(super) fn condition(&mut self, condition: Value<'r>) -> Compiled<()> {
        let arena = self.cx.arena;
        let dag = self.dag(Some(condition))?;
        let head = dag.named_operator();
        let Some(constraint) = head.value.as_record().filter(|it| it.is_a("Constraint")) else {
            let error =
                Diagnostic::error(head.value.span(), format!("`{}` is no constraint", head.value));
            return self.fail(error.help("write `(Constraint<ExprPred<\"$0 != $1\">> $a, $b)`"));
        };
        let subject = match head.name {
            Some(name) => Some(self.resolve(name, head.name_span)?.whole(arena)),
            None => None,
        };
        let arguments =
            self.each(dag.args(), |it, argument| Ok(it.named(argument)?.whole(arena)))?;
        let names = head.name.into_iter().chain(dag.args().filter_map(|argument| argument.name));
        let names = names.map(|name| format!("`${name}`")).collect::<Vec<_>>().join(", ");

        let of_one = ["TypeConstraint", "AttrConstraint", "Property", "PropConstraint"];
        if of_one.iter().any(|class| constraint.is_a(class)) {
            let ((Some(only), []) | (None, &[only])) = (subject, &arguments[..]) else {
                let error = Diagnostic::error(head.value.span(), "this constrains one thing");
                return self.fail(error.help("give it one name"));
            };
            let (test, wanted) = self.leaf_test(head.value, only, None, &names)?;
            self.require(test, &format!("{names} is not {wanted}"));
            return Ok(());
        }

        // A condition of `$_self` may also be given its one argument in the usual place.
        let subject = subject.or(arguments.first().copied()).map(|thing| thing.for_code(arena));
        let subject = subject.unwrap_or(Thing::new(self.call(Function::List, &[]), Kind::Unknown));
        let placeholders = positional(self.cx, &arguments);
        let scope = Placeholders::in_pattern(subject.kind, &placeholders);
        let test = self.constraints.exprs.predicate(constraint, scope);
        let otherwise = match &*names {
            "" => format!("this does not hold: {}", wanted(constraint)),
            _ => format!("this does not hold for {names}: {}", wanted(constraint)),
        };
        self.require(self.applied(test, subject.expr), &otherwise);
        Ok(())
    }
}
