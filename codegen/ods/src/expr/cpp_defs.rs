//! The C++ that asks about a dialect's own types and attributes, which their definitions answer.

use opsmith_spec::{Expr, Function, HookRef};
use opsmith_tablegen::Record;

use super::class::builtin_class;
use super::cpp;
use super::failure::Failure;
use super::lower::{Bound, Effort, Env, Frame, Lowered, Lowering};
use super::syntax::{Path, Term};
use super::table::Row;
use crate::fields::Fields;
use crate::index::{def_name, last_segment, owner, without_usual_namespaces};
use crate::model::Kind;

impl<'a, 'r> Lowering<'_, 'a, 'r> {
    /// A method of a dialect's own class. The rows for any class do not apply to such a one.
    pub(super) fn member(
        &mut self,
        class: &str,
        name: &str,
        arguments: &[Term],
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        let base = self.base_by_row(class);
        for class in [Some(class), base.as_deref()].into_iter().flatten() {
            let callee = Path { templates: vec![class.to_owned()], ..Path::new(name) };
            let translated = self.translate(&callee, true, arguments, env, Row::is_for_one_class);
            if translated.is_some() {
                return translated;
            }
        }
        let def = self.cx.catalog.defs.find(class).filter(|_| builtin_class(class).is_none());
        match (def.and_then(|def| cpp::parameter(def, name)), arguments) {
            (Some(parameter), [owner]) => {
                Some(self.lower(owner, env).map(|owner| self.parameter(owner, parameter)))
            }
            (None, [owner])
                if name == "getRank"
                    && def.is_some_and(|def| cpp::parameter(def, "shape").is_some()) =>
            {
                let shape = self.member(class, "shape", std::slice::from_ref(owner), env)?;
                Some(shape.map(|shape| self.call(Function::Len, &[shape])))
            }
            (None, [owner, given @ ..])
                if self.effort != Effort::AsReleased
                    && let Some(Term::Lambda { parameters, body }) =
                        def.and_then(|def| cpp::inline_method(def, name))
                    && parameters.len() == given.len() =>
            {
                let names = parameters.iter().map(String::as_str).chain(["this"]);
                let terms = given.iter().chain([owner]).map(|term| Bound::Term(term, env));
                let frame = Frame::of_row(names.zip(terms).collect());
                // What is unknown inside it is unknown of the method as a whole.
                Some(self.lower(&body, Env(Some(&frame))).map_err(|_| Failure::new("")))
            }
            _ if def.is_some() || class.contains("::") && class.ends_with("Type") => {
                Some(Err(Failure::new("")))
            }
            _ => None,
        }
    }

    /// The class that a row such as `cast<A>($0) => cast<B>($0)` derives this one from.
    fn base_by_row(&self, class: &str) -> Option<String> {
        if self.effort == Effort::AsReleased {
            return None;
        }
        let cast = Path { templates: vec![class.to_owned()], ..Path::new("cast") };
        let row = self.find_row(&cast, false, 1, Row::is_for_one_class)?;
        cpp::cast_class(&row.meaning).map(str::to_owned)
    }

    /// A parameter as its getter gives it.
    fn parameter(&mut self, owner: Expr<'a>, (name, cpp_type): (&str, &str)) -> Expr<'a> {
        let stored = self.call(Function::Param, &[owner, Expr::Str(self.cx.keep(name))]);
        let value = self.call(Function::Value, &[stored]);
        match without_usual_namespaces(cpp_type) {
            ty if ty.ends_with("Attr") || ty.ends_with("Attribute") => return stored,
            ty if ty.ends_with("Type") && self.cx.catalog.enums.find(ty).is_none() => {
                self.note_kind(value, Kind::Type);
            }
            "int" | "unsigned" | "int32_t" | "uint32_t" | "int64_t" | "size_t" => {
                self.note_kind(value, Kind::Int);
            }
            _ => {}
        }
        value
    }

    /// A getter on something whose class is not written, by the definitions that have such a
    /// parameter. For anything else the answer is unknown.
    pub(super) fn getter_of_any_def(
        &mut self,
        getter: &str,
        receiver: &Term,
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        let defs = self.cx.catalog.records.derived_from("AttrOrTypeDef");
        let defs: Vec<_> = defs.filter(|&def| cpp::parameter(def, getter).is_some()).collect();
        let parameter = cpp::parameter(*defs.first()?, getter)?;
        if defs.iter().any(|&def| cpp::parameter(def, getter) != Some(parameter)) {
            return None;
        }
        Some(self.lower(receiver, env).map(|owner| {
            let (is_known, value) =
                (self.is_one_of(owner, &defs), self.parameter(owner, parameter));
            let unknown = Expr::Hook(HookRef::missing(self.cx.keep(getter)), &[]);
            self.call(Function::If, &[is_known, value, unknown])
        }))
    }

    /// Whether `subject` is of a class that the dialect's types name as their C++ base. With
    /// several such bases, only C++ knows which derives from which.
    pub(super) fn is_of_base(&mut self, base: &str, subject: Expr<'a>) -> Option<Expr<'a>> {
        let base_of = |def: Record<'r>| last_segment(def.text("cppBaseClassName"));
        let types = || self.cx.catalog.records.derived_from("TypeDef");
        let dialect = owner(types().find(|&def| base_of(def) == last_segment(base))?);
        let siblings = types().filter(|&def| owner(def) == dialect);
        let (derived, others): (Vec<_>, Vec<_>) =
            siblings.partition(|&def| base_of(def) == last_segment(base));
        if others.iter().any(|&def| base_of(def) != "Type") {
            return None;
        }
        // A type that no definition declares may derive from it too.
        let is_text = Expr::Is(self.cx.arena.alloc(subject), opsmith_spec::Class::OpaqueType);
        let is_other = self.is_one_of(subject, &others);
        let unknown = Expr::Hook(HookRef::missing(self.cx.keep(last_segment(base))), &[]);
        let undeclared = [is_text, self.call(Function::Not, &[is_other]), unknown];
        let tests = [self.is_one_of(subject, &derived), self.call(Function::And, &undeclared)];
        Some(self.call(Function::Or, &tests))
    }

    fn is_one_of(&mut self, subject: Expr<'a>, defs: &[Record<'r>]) -> Expr<'a> {
        let subject = &*self.cx.arena.alloc(subject);
        let mut tests = Vec::new();
        for &def in defs {
            let kind = if def.is_a("TypeDef") { Kind::Type } else { Kind::Attr };
            tests.push(Expr::Is(subject, self.linkage.class(self.cx, kind, &def_name(def))));
        }
        self.call(Function::Or, &tests)
    }

    /// `Class::get(context, parameters...)`. A type whose syntax is C++ may be kept as text, and
    /// then equals none that is made so. It is left out.
    pub(super) fn constructed(
        &mut self,
        class: &str,
        arguments: &[Term],
        env: Env<'_>,
    ) -> Option<Lowered<'a>> {
        let def = self.cx.catalog.defs.find(class).filter(|def| def.is_a("TypeDef"))?;
        let (context, given) = arguments.split_first()?;
        let is_context = match env.resolve(context).0 {
            Term::Call { callee, .. } => callee.name == "getContext",
            Term::Placeholder(path) => ["_ctxt", "_builder"].contains(&path.name.as_str()),
            _ => false,
        };
        let format = def.value("assemblyFormat")?.as_str()?;
        if !is_context
            || given.len() != def.dag_args("parameters").len()
            || format.contains("custom<")
            || def.flag("skipDefaultBuilders")
        {
            return None;
        }
        let mut parts = vec![Ok(Expr::Str(self.cx.keep(&def_name(def))))];
        parts.extend(given.iter().map(|argument| self.lower(argument, env)));
        let parts: Result<Vec<_>, _> = parts.into_iter().collect();
        Some(parts.map(|parts| self.call(Function::TypeWith, &parts)))
    }
}
