//! Resolves the calls of C++: by what the definitions declare, or by a row of the table.

use opsmith_spec::{Class, Expr, Function, HookRef};
use opsmith_tablegen::Diagnostic;

use super::cpp;
use super::failure::Failure;
use super::lower::{Bound, Effort, Env, Frame, Lowered, Lowering};
use super::syntax::{Path, Term};
use super::table::{ARGUMENTS, Row};
use crate::fields::Fields;
use crate::model::Kind;
use crate::versions;

impl<'a, 'r> Lowering<'_, 'a, 'r> {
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
        // Inside a method of a type or attribute, a getter is one of the same class.
        if !method && !name.contains("::") && env.binds("this") {
            let this = Term::Name(Path::new("this"));
            let on_this: Vec<_> = [this].into_iter().chain(arguments.iter().cloned()).collect();
            if let Ok(member) = self.row(callee, true, &on_this, env) {
                return Ok(member);
            }
        }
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
        let class = receiver.and_then(|it| cpp::cast_class(it).or_else(|| self.checked_cast(it)));
        if let Some(class) = class.filter(|_| callee.templates.is_empty())
            && let Some(member) = self.member(class, name, arguments, env)
        {
            return member
                .map_err(|failure| if failure.word.is_empty() { unknown } else { failure });
        }
        if let Some(translated) = self.translate(callee, method, arguments, env, |_| true) {
            if let (Ok(value), Some("TypeAttr"), "getValue") = (&translated, class, name) {
                self.note_kind(*value, Kind::Type);
            }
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
            self.apply(&lambda, &arguments[usize::from(method)..], env, Self::lower)
        } else if let Some(lowered) = self.later_call(callee, method, arguments, env) {
            lowered
        } else {
            cpp::enum_constant(self.cx.catalog, name)
                .filter(|_| arguments.is_empty())
                .ok_or(unknown)
        }
    }

    /// The C++ that the first release did not understand.
    fn later_call(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Term],
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        match arguments {
            _ if self.effort == Effort::AsReleased => None,
            _ if let Some(class) = callee.name.strip_suffix("::get") => {
                self.constructed(class, arguments, env)
            }
            [receiver] if method && callee.name.starts_with("get") => {
                self.getter_of_any_def(&callee.name, receiver, env)
            }
            _ => None,
        }
    }

    pub(super) fn find_row(
        &self,
        callee: &Path,
        method: bool,
        arity: usize,
        fits: fn(&Row) -> bool,
    ) -> Option<&'r Row> {
        let namespace = self.cx.catalog.dialect.text("cppNamespace");
        let mut tables =
            self.cpp.in_order(self.scope.in_pattern, self.effort != Effort::AsReleased);
        tables.find_map(|table| table.row(callee, method, arity, namespace).filter(|row| fits(row)))
    }

    /// A call by its row, if it has one.
    pub(super) fn translate(
        &mut self,
        callee: &Path,
        method: bool,
        arguments: &[Term],
        env: Env<'_>,
        fits: fn(&Row) -> bool,
    ) -> Option<Lowered<'a>> {
        let row = self.find_row(callee, method, arguments.len(), fits)?;
        let arguments = arguments.iter().map(|argument| Bound::Term(argument, env));
        let frame = Frame::of_row(ARGUMENTS.into_iter().zip(arguments).collect());
        let lowered = self.lower(&row.meaning, Env(Some(&frame)));
        let is_final =
            self.scope.in_pattern || matches!(self.effort, Effort::Thorough | Effort::LeafByLeaf);
        if let (Err(failure), Some(span), true) = (&lowered, row.span, is_final) {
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
        let mut test = test.or_else(|| cpp::is_enum_attr(self.cx, class, subject));
        if test.is_none() && self.effort != Effort::AsReleased {
            test = self.is_of_base(class, subject);
        }
        test.ok_or_else(|| Failure::unknown("class", class, []))
    }

    /// The class of `dyn_cast<Class>(x)` and its like.
    pub(super) fn checked_cast<'t>(&self, term: &'t Term) -> Option<&'t str> {
        cpp::checked_cast_class(term).filter(|_| self.effort != Effort::AsReleased)
    }

    /// `subject` if it is of a class, and otherwise nothing.
    pub(super) fn cast_if(&mut self, class: &str, subject: &Term, env: Env<'_>) -> Lowered<'a> {
        let (is_one, subject) = (self.isa(class, subject, env)?, self.lower(subject, env)?);
        let nothing = self.call(Function::At, &[self.call(Function::List, &[]), Expr::Int(0)]);
        let cast = self.call(Function::If, &[is_one, subject, nothing]);
        self.note_kind(
            cast,
            if class.ends_with("Attr") { Kind::OptionalAttr } else { Kind::OptionalType },
        );
        Ok(cast)
    }
}
