//! Declares names and looks them up.

use std::sync::Arc;

use super::{Local, Lowerer, Typed, Uses};
use crate::Diagnostic;
use crate::program::{ExprKind, Var};
use crate::store::{Base, Data, Origin, RecordId, RecordKind, Symbol, Ty};
use crate::syntax::{Kind, Node, is_keyword};

/// What a name that is not a local, a field or a template argument stands for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bare {
    /// A def or a top-level variable.
    Global,
    /// Its own spelling, as in the name of a def and after `#`.
    Text,
}

impl Lowerer {
    /// Runs `job` in a new scope for variables.
    pub(super) fn scoped<T>(&mut self, job: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.locals.len();
        let outer = self.scope_start.replace(start);
        let result = job(self);
        self.locals.truncate(start);
        self.scope_start = outer;
        result
    }

    /// A slot in the frame of the innermost record or multiclass.
    pub(super) fn new_var(&mut self) -> Var {
        let next = |size: &mut u32| std::mem::replace(size, *size + 1);
        match (&mut self.record, &mut self.multiclass) {
            (Some(record), _) => Var::Record(next(&mut record.body.frame_size)),
            (None, Some(multiclass)) => Var::Multiclass(next(&mut multiclass.frame_size)),
            (None, None) => self.machine.add_global(),
        }
    }

    /// Declares a variable with a slot of its own, and returns the expression that reads it.
    pub(super) fn declare_var(&mut self, name: Node<'_>, ty: Ty, uses: Uses) -> (Var, Typed) {
        let (var, origin) = (self.new_var(), self.origin(name));
        let value = self.add(ExprKind::Var(var), origin, ty, uses.and(Uses::VARIABLES));
        self.declare(name, value);
        (var, value)
    }

    pub(super) fn declare(&mut self, name: Node<'_>, value: Typed) {
        self.declare_in(self.scope_start, name, value);
    }

    pub(super) fn declare_in(&mut self, scope_start: Option<usize>, name: Node<'_>, value: Typed) {
        let local = Local { name: self.new_name(name), origin: self.origin(name), value };
        let first = match scope_start {
            Some(start) => {
                let first = self.locals.find(local.name).filter(|&(index, _)| index >= start);
                self.locals.push(local);
                first.map(|(_, first)| first.origin)
            }
            None => {
                let def =
                    self.store().defs.get(&local.name).map(|&def| self.store().record(def).origin);
                self.variables.insert(local.name, local).map(|first| first.origin).or(def)
            }
        };
        if let Some(first) = first {
            self.defined_twice(name, first);
        }
    }

    /// The symbol of a name that is being declared.
    pub(super) fn new_name(&mut self, name: Node<'_>) -> Symbol {
        if is_keyword(name.text()) {
            self.error(name, format!("`{}` is a keyword, and cannot be a name", name.text()));
        }
        self.machine.refer(name.span(), name.span());
        self.intern(name)
    }

    pub(super) fn defined_twice(&mut self, name: Node<'_>, first: Origin) {
        let error = Diagnostic::error(name.span(), format!("`{}` is defined twice", name.text()));
        self.report(error.also(self.machine.span(first), "first defined here"));
    }

    /// The value that a name stands for.
    pub(super) fn name(&mut self, node: Node<'_>, bare: Bare) -> Typed {
        let (text, origin) = (node.text(), self.origin(node));
        if let "true" | "false" = text {
            return self.constant(Data::int((text == "true").into()), origin, Ty::INT);
        }
        let symbol = self.store().symbol(text);
        if let Some(value) = symbol.and_then(|name| self.local_name(node, name, origin)) {
            return value;
        }
        if bare == Bare::Text {
            let text = self.machine.store.add_string(text);
            return self.constant(text, origin, Ty::STRING);
        }
        if let Some(value) = symbol.and_then(|name| self.global_name(node, name, origin)) {
            return value;
        }
        self.unknown_value(node);
        self.poison(origin)
    }

    fn local_name(&mut self, node: Node<'_>, name: Symbol, origin: Origin) -> Option<Typed> {
        let local = self.locals.find(name);
        if let Some(record) = &self.record
            && local.is_none_or(|(index, _)| index < record.first_inner_local)
            && let Some(field) = record.shape.field(name)
        {
            self.refer(node, field.origin);
            return Some(self.add(ExprKind::Field(name), origin, field.ty, Uses::VARIABLES));
        }
        let (_, local) = local?;
        self.refer(node, local.origin);
        Some(self.use_of(local.value, origin))
    }

    /// A def hides an earlier variable of its name, as in llvm-tblgen.
    fn global_name(&mut self, node: Node<'_>, name: Symbol, origin: Origin) -> Option<Typed> {
        if let Some(&def) = self.store().defs.get(&name) {
            self.refer(node, self.store().record(def).origin);
            return Some(self.constant(Data::Def(def), origin, Ty::of(Base::Def(def))));
        }
        if let Some(&variable) = self.variables.get(&name) {
            self.refer(node, variable.origin);
            return Some(self.use_of(variable.value, origin));
        }
        let record = self.record.as_ref().filter(|r| r.class.is_none() && r.name == Some(name))?;
        let shape = Arc::clone(&record.shape);
        self.refer(node, record.origin);
        let ty = match shape.classes.is_empty() || shape.incomplete {
            true => Ty::UNKNOWN,
            false => self.type_of_classes(shape.classes.clone()),
        };
        Some(self.add(ExprKind::This, origin, ty, Uses::VARIABLES))
    }

    /// A use of a variable. A constant stays where it was written, unless it is a def.
    fn use_of(&mut self, value: Typed, origin: Origin) -> Typed {
        match self.kind_of(value) {
            ExprKind::Const(Data::Def(_)) | ExprKind::Var(_) => {
                self.add(self.kind_of(value), origin, value.ty, value.uses)
            }
            _ => value,
        }
    }

    fn unknown_value(&mut self, node: Node<'_>) {
        let name = node.text();
        // It may be a field of the parent that is missing.
        if self.is_lost(name) || self.record.as_ref().is_some_and(|record| record.shape.incomplete)
        {
            return;
        }
        let store = self.store();
        let error = Diagnostic::error(node.span(), format!("cannot find `{name}`"));
        if let Some(class) = self.find_class(name) {
            let has_parameters = self.parameters_of(class).iter().any(|p| p.default.is_none());
            let arguments = if has_parameters { "..." } else { "" };
            let help =
                format!("`{name}` is a class: write `{name}<{arguments}>` for an instance of it");
            return self.report(match has_parameters {
                true => error.help(help),
                false => error.fix(help, node.span().end(), "<>"),
            });
        }
        let fields = self.record.iter().flat_map(|record| record.shape.fields());
        let is_named = |def: RecordId| store.record(def).kind == RecordKind::Named;
        let defs = store.defs.iter().filter(|&(_, &def)| is_named(def)).map(|(&name, _)| name);
        let symbols = self
            .locals
            .names()
            .chain(fields.map(|field| field.name))
            .chain(self.variables.keys().copied())
            .chain(defs);
        let candidates = symbols.map(|symbol| store.name(symbol)).chain(["true", "false"]);
        let mut error = error.did_you_mean(name, candidates);
        if !error.has_help() {
            error = error.did_you_mean(name, self.class_names());
        }
        if !error.has_help() {
            error = error.help("define it, or include the file that does, before this point");
        }
        self.report(error);
    }

    pub(super) fn find_class(&self, name: &str) -> Option<RecordId> {
        self.store().classes.get(&self.store().symbol(name)?).copied()
    }

    pub(super) fn class_names(&self) -> impl Iterator<Item = &str> {
        self.store().classes.keys().map(|&name| self.store().name(name))
    }

    /// The class that a name stands for.
    pub(super) fn class_named(&mut self, node: Node<'_>) -> Option<RecordId> {
        let name = node.text();
        let class = self.find_class(name);
        if let Some(class) = class {
            self.refer(node, self.store().record(class).origin);
        } else if !self.is_lost(name) {
            let error = Diagnostic::error(node.span(), format!("cannot find the class `{name}`"));
            self.report(match self.store().symbol(name) {
                Some(symbol) if self.multiclasses.contains_key(&symbol) => error.help(format!(
                    "`{name}` is a multiclass: use it with `defm`, before any class"
                )),
                Some(symbol) if self.store().defs.contains_key(&symbol) => error
                    .help(format!("`{name}` is a def, which takes no arguments and has no heirs")),
                _ => error.did_you_mean(name, self.class_names()),
            });
        }
        class
    }

    /// Whether an earlier error explains that nothing has this name.
    pub(super) fn is_lost(&self, name: &str) -> bool {
        self.lost_names.contains(name) || self.lost_prefixes.iter().any(|p| name.starts_with(p))
    }

    /// Notes that a statement was left out, with whatever it would have defined.
    pub(super) fn lose(&mut self, statement: Node<'_>) {
        self.machine.has_lost_defs = true;
        let words = statement.text().split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        self.lost_names.extend(words.map(str::to_owned));
        let names = statement.descendants().filter(|node| node.kind() == Kind::RecordName);
        self.lose_prefixes(names);
    }

    /// Notes that the defs whose names start as these do may be missing.
    pub(super) fn lose_prefixes<'t>(&mut self, record_names: impl Iterator<Item = Node<'t>>) {
        let starts = record_names.filter_map(|name| name.children().next());
        self.lost_prefixes.extend(starts.map(|start| start.text().trim_matches('"').to_owned()));
    }
}
