//! Resolves the calls of C++: by what the definitions declare, or by a row of the table.

use opsmith_spec::{Class, Expr, Function, HookRef};
use opsmith_tablegen::Diagnostic;

use super::class::builtin_class;
use super::cpp;
use super::failure::Failure;
use super::lower::{Bound, Env, Frame, Lowered, Lowering};
use super::syntax::{Path, Term};
use super::table::{ARGUMENTS, Row};
use crate::fields::Fields;
use crate::model::Kind;
use crate::versions;

impl<'a> Lowering<'_, 'a, '_> {
    /// A call in C++: a getter of what the definitions declare, or a row of the table.
    pub(super) fn row(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Term],
        env: Env<'_>,
    ) -> Lowered<'a> {
        let name = callee.name.as_str();
        let known = self.scope.functions().map(Function::name).chain(["is", "implements"]);
        let unknown = Failure::unknown("function", name, known);
        let receiver = arguments.first().filter(|_| method).map(|receiver| env.resolve(receiver).0);
        let is_on_op = arguments.len() == usize::from(method)
            && receiver.is_none_or(|term| match term {
                Term::Call { callee, .. } => callee.name == "getProperties",
                Term::Name(Path { name, .. }) | Term::Placeholder(Path { name, .. }) => {
                    name == "this" || name == "_op"
                }
                _ => false,
            });
        if is_on_op
            && let Some(named) = self.scope.names.iter().find(|it| cpp::is_getter_of(name, it.name))
        {
            return Ok(named.expr);
        }
        if let Some(class) =
            receiver.and_then(cpp::cast_class).filter(|_| callee.templates.is_empty())
            && let Some(member) = self.member(class, name, arguments, env)
        {
            return member
                .map_err(|failure| if failure.word.is_empty() { unknown } else { failure });
        }
        if let Some(translated) = self.translate(callee, method, arguments, env, |_| true) {
            return translated;
        }

        if let (Some(float), [subject]) = (cpp::float_of_test(name), arguments) {
            let subject = self.lower(subject, env)?;
            Ok(self.call(Function::Equal, &[subject, self.parse_type(&float)]))
        } else if let Some(float) = cpp::float_of_builder(name) {
            Ok(self.parse_type(&float))
        } else if let Some(class) = name.strip_suffix("::get")
            && let Some(def) = self.cx.catalog.defs.find(class)
            && def.dag_args("parameters").is_empty()
            && let Some(Class::DialectType(name)) = self.named_class(class)
        {
            Ok(self.parse_type(&format!("!{name}")))
        } else if (is_on_op || !method)
            && self.scope.subject == Kind::Op
            && let Some(lambda) = cpp::inline_method(self.cx.report.current(), name)
        {
            self.apply(&lambda, &arguments[usize::from(method)..], env)
        } else {
            cpp::enum_constant(self.cx.catalog, name)
                .filter(|_| arguments.is_empty())
                .ok_or(unknown)
        }
    }

    /// A method of a dialect's own class. The rows for any class do not apply to such a one.
    fn member(
        &mut self,
        class: &str,
        name: &str,
        arguments: &[Term],
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        let callee = Path { templates: vec![class.to_owned()], ..Path::new(name) };
        if let Some(translated) =
            self.translate(&callee, true, arguments, env, Row::is_for_one_class)
        {
            return Some(translated);
        }
        let def = self.cx.catalog.defs.find(class).filter(|_| builtin_class(class).is_none());
        match (def.and_then(|def| cpp::parameter(def, name)), arguments) {
            (Some((parameter, is_attr)), [owner]) => Some(self.lower(owner, env).map(|owner| {
                let stored =
                    self.call(Function::Param, &[owner, Expr::Str(self.cx.keep(parameter))]);
                if is_attr { stored } else { self.call(Function::Value, &[stored]) }
            })),
            (None, [owner])
                if name == "getRank"
                    && def.is_some_and(|def| cpp::parameter(def, "shape").is_some()) =>
            {
                let shape = self.member(class, "shape", std::slice::from_ref(owner), env)?;
                Some(shape.map(|shape| self.call(Function::Len, &[shape])))
            }
            _ if def.is_some() || class.contains("::") && class.ends_with("Type") => {
                Some(Err(Failure::new("")))
            }
            _ => None,
        }
    }

    /// A call by its row, if it has one.
    fn translate(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Term],
        env: Env<'_>,
        fits: fn(&Row) -> bool,
    ) -> Option<Lowered<'a>> {
        let namespace = self.cx.catalog.dialect.text("cppNamespace");
        let row = self.cpp.in_order(self.scope.in_pattern).find_map(|table| {
            table.row(callee, method, arguments.len(), namespace).filter(|row| fits(row))
        })?;
        let arguments = arguments.iter().map(|argument| Bound::Term(argument, env));
        let bindings = ARGUMENTS.into_iter().zip(arguments).collect();
        let lowered =
            self.lower(&row.meaning, Env(Some(&Frame { bindings, outer: Env::default() })));
        if let (Err(failure), Some(span)) = (&lowered, row.span) {
            let warning =
                Diagnostic::warning(span, format!("this row leaves a hook: {}", failure.message));
            self.cx.report.warn(
                warning.did_you_mean(&failure.word, failure.known.iter().map(String::as_str)),
            );
        }
        Some(lowered)
    }

    /// `value.getDefiningOp()`, which with a class is nothing for an op of another.
    pub(super) fn defining_op(&mut self, callee: &Path, value: &Term, env: Env<'_>) -> Lowered<'a> {
        let value = self.lower(value, env)?;
        let op = self.call(Function::DefiningOp, &[value]);
        let Some(class) = callee.templates.first() else { return Ok(op) };
        let class = self.named_class(class).ok_or_else(|| Failure::unknown("class", class, []))?;
        let nothing = self.call(Function::At, &[self.call(Function::List, &[]), Expr::Int(0)]);
        let is_wanted = Expr::Is(self.cx.arena.alloc(op), class);
        let kept = self.call(Function::If, &[is_wanted, value, nothing]);
        Ok(self.call(Function::DefiningOp, &[kept]))
    }

    pub(super) fn isa(&mut self, class: &str, subject: &Term, env: Env<'_>) -> Lowered<'a> {
        let callee = Path { templates: vec![class.to_owned()], ..Path::new("isa") };
        if let Some(test) =
            self.translate(&callee, false, std::slice::from_ref(subject), env, |_| true)
        {
            return test;
        }
        if let Some(float) = cpp::float_of_class(class) {
            let subject = self.lower(subject, env)?;
            return Ok(self.call(Function::Equal, &[subject, self.parse_type(&float)]));
        }
        let (found, subject) = (self.named_class(class), self.lower(subject, env)?);
        let mut test = found.map(|class| Expr::Is(self.cx.arena.alloc(subject), class));
        let interface = self.cx.catalog.interfaces.find(class);
        if interface.is_some_and(|it| versions::code(it, "extraClassOf").is_some()) {
            let more = Expr::Hook(HookRef::missing("extraClassOf"), &[]);
            test = test.map(|declares| self.call(Function::And, &[declares, more]));
        }
        test.or_else(|| cpp::is_enum_attr(self.cx, class, subject))
            .ok_or_else(|| Failure::unknown("class", class, []))
    }
}
