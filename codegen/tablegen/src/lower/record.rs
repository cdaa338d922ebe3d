//! Lowers classes and defs: their parents, their fields and their `let`s.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::scope::Bare;
use super::{Lowerer, RecordScope, Typed, Uses};
use crate::program::{
    Body, Class, Def, ExprKind, How, Item, Multiclass, Operator, Parent, Set, Statement, TextOp,
    Var,
};
use crate::store::{Data, FieldDecl, Origin, RecordId, RecordKind, Shape, Symbol, Ty};
use crate::syntax::{Kind, Node};
use crate::{Diagnostic, limits};

impl Lowerer {
    pub(super) fn class(&mut self, node: Node<'_>) -> Option<()> {
        let name = node.child(Kind::Name)?;
        let (symbol, origin) = (self.new_name(name), self.origin(name));
        let id = self.class_id(name, symbol, origin)?;
        let RecordScope { class, shape, body, .. } =
            self.in_record(Some(symbol), origin, |this| {
                this.record.as_mut()?.class = Some((id, Rc::default()));
                let parameters = this.parameters(node, ExprKind::ThisName, origin);
                let record = this.record.as_mut()?;
                record.class = Some((id, parameters));
                record.first_inner_local = this.locals.len();

                this.parents(node);
                let shape = this.machine.edit_shape(&mut this.record.as_mut()?.shape);
                shape.classes.push(id);
                let parents = std::mem::replace(&mut shape.parents, vec![id]);
                this.machine.store.record_mut(id).parents = parents.into();
                this.body(node);
                Some(())
            })?;
        let depth = 1 + body.parents.iter().map(|parent| parent.template.depth).max().unwrap_or(0);
        self.machine.store.record_mut(id).shape = shape;
        let class = Class { id, span: node.span(), depth, parameters: class?.1, body };
        self.machine.program.classes.insert(id, Rc::new(class));
        self.machine.charge(1, origin).ok()
    }

    /// The id of a new class, or of one that has only been declared, as in `class Name;`.
    fn class_id(&mut self, name: Node<'_>, symbol: Symbol, origin: Origin) -> Option<RecordId> {
        if self.type_aliases.contains_key(&symbol) {
            self.error(name, format!("there is a type named `{}` already", name.text()));
        }
        let Some(&id) = self.store().classes.get(&symbol) else {
            let id =
                self.machine.store.add_record(RecordKind::Class, symbol, origin, Arc::default());
            self.machine.store.classes.insert(symbol, id);
            return Some(id);
        };
        let first = self.store().record(id);
        let is_empty = first.shape.fields().is_empty() && first.parents.is_empty();
        if !is_empty || !self.parameters_of(id).is_empty() {
            self.defined_twice(name, first.origin);
            return None;
        }
        let forward = std::mem::replace(&mut self.machine.store.record_mut(id).origin, origin);
        self.machine.refer(self.machine.span(forward), name.span());
        Some(id)
    }

    pub(super) fn def(&mut self, node: Node<'_>) -> Option<Statement> {
        let (name, origin) = self.record_name(node);
        let symbol = match name.map(|name| self.kind_of(name)) {
            Some(ExprKind::Const(text)) => {
                self.refer(node.child(Kind::RecordName)?, origin);
                let text = self.store().str(text)?.to_owned();
                Some(self.machine.store.intern(&text))
            }
            _ => None,
        };
        let RecordScope { shape, body, .. } = self.in_record(symbol, origin, |this| {
            this.parents(node);
            this.body(node);
            Some(())
        })?;
        Some(Statement::Def(Def { origin, name: name.map(|name| name.id), shape, body }))
    }

    /// The name of a `def` or a `defm`, and the place that stands for the statement.
    pub(super) fn record_name(&mut self, statement: Node<'_>) -> (Option<Typed>, Origin) {
        let Some(node) = statement.child(Kind::RecordName) else {
            return (None, self.machine.store.origin(statement.first_token()));
        };
        let origin = self.origin(node);
        let name = self.pasted(node, Bare::Text);
        if let ExprKind::Const(Data::Unset) = self.kind_of(name) {
            return (None, origin);
        }
        let name = self.expect(name, Ty::STRING);
        (Some(if name.uses.name { name } else { self.after_multiclass_name(name, origin) }), origin)
    }

    /// In a multiclass, `NAME # name`.
    fn after_multiclass_name(&mut self, name: Typed, origin: Origin) -> Typed {
        if self.multiclass.is_none() {
            return name;
        }
        let prefix = ExprKind::Var(Var::Multiclass(Multiclass::NAME_SLOT));
        let prefix = self.add(prefix, origin, Ty::STRING, Uses::VARIABLES);
        self.apply(Operator::Text(TextOp::Concat), &[prefix, name], origin, Ty::STRING)
    }

    fn in_record(
        &mut self,
        name: Option<Symbol>,
        origin: Origin,
        job: impl FnOnce(&mut Self) -> Option<()>,
    ) -> Option<RecordScope> {
        let (shape, body, first_inner_local) = (Arc::default(), Body::default(), self.locals.len());
        self.record =
            Some(RecordScope { class: None, name, origin, shape, body, first_inner_local });
        self.scoped(job);
        self.record.take()
    }

    fn parents(&mut self, statement: Node<'_>) {
        let mut end = statement.first_token().end();
        for node in statement.children_of(Kind::Parent) {
            let previous_end = std::mem::replace(&mut end, node.span().end());
            let parent = self.parent(node);
            let Some(record) = &mut self.record else { return };
            let Some(parent) = parent else {
                Arc::make_mut(&mut record.shape).incomplete = true;
                continue;
            };
            let class = parent.template.id;
            if record.shape.is_a(class) {
                let name = self.store().record_name(class);
                let error =
                    Diagnostic::error(node.span(), format!("this derives from `{name}` already"));
                self.report(error.fix("remove this parent", previous_end.to(node.span()), ""));
                continue;
            }
            let shape = Arc::clone(&self.machine.store.record(class).shape);
            self.machine.inherit(&mut record.shape, &shape);
            record.body.parents.push(parent);
        }
    }

    pub(super) fn parent(&mut self, node: Node<'_>) -> Option<Parent<Class>> {
        let (name, arguments) = (node.child(Kind::Name)?, node.child(Kind::Arguments));
        let Some(id) = self.class_named(name) else {
            self.unclaimed_arguments(arguments);
            return None;
        };
        let heir = self.record.as_ref().and_then(|record| Some(record.class.as_ref()?.0));
        if heir.is_some_and(|heir| heir == id || self.shape_of(id).is_a(heir)) {
            self.error(name, "a class cannot derive from itself");
            return None;
        }
        let template = Rc::clone(self.machine.program.classes.get(&id)?);
        if template.depth >= limits::NESTING {
            self.error(
                name,
                format!("this passes the limit of {} levels of classes", limits::NESTING),
            );
            return None;
        }
        let (arguments, _) = self.arguments(name, arguments, &template.parameters);
        Some(Parent { template, arguments })
    }

    /// Applies the enclosing `let`s, and then the items of the record's own body.
    fn body(&mut self, statement: Node<'_>) {
        for (set, value) in self.lets.clone() {
            self.set(set, value);
        }
        let Some(body) = statement.child(Kind::Body) else { return };
        self.scoped(|this| {
            for item in body.children() {
                if item.is_broken() {
                    this.broken_item(item);
                } else {
                    this.item(item);
                }
            }
        });
    }

    fn broken_item(&mut self, item: Node<'_>) {
        if let Some(record) = &mut self.record {
            // The def is left unfinished, so that nothing finds fault with a value that it lacks.
            Arc::make_mut(&mut record.shape).incomplete |= item.kind() != Kind::Set;
        }
        if let Some(name) = item.child(Kind::Binding).and_then(|binding| binding.child(Kind::Name))
        {
            let (field, origin) = (self.intern(name), self.origin(name));
            let value = self.poison(origin).id;
            self.push_item(Item::Set(Set { field, origin, how: How::Replace, value }));
        }
    }

    fn item(&mut self, node: Node<'_>) -> Option<()> {
        match node.kind() {
            Kind::Set => {
                let (set, value) = self.binding(node.child(Kind::Binding)?)?;
                self.set(set, value);
            }
            Kind::Field => self.field(node)?,
            Kind::Defvar => {
                let (var, value) = self.defvar(node)?;
                self.push_item(Item::Define(var, value));
            }
            _ => {
                let check = self.check(node)?;
                self.push_item(Item::Check(check));
            }
        }
        Some(())
    }

    fn push_item(&mut self, item: Item) {
        if let Some(record) = &mut self.record {
            record.body.items.push(item);
        }
    }

    fn field(&mut self, node: Node<'_>) -> Option<()> {
        let (ty, name) = (self.type_in(node), node.child(Kind::Name)?);
        let (field, origin) = (self.new_name(name), self.origin(name));
        if name.text() == "NAME" {
            self.error(name, "`NAME` is reserved for the name of the record");
        }
        let may_stay_open = node.child(Kind::FieldKeyword).is_some();
        let shape: &mut Arc<Shape> = &mut self.record.as_mut()?.shape;
        let first = shape.field(field);
        if first.is_none() {
            self.machine.edit_shape(shape).declare(FieldDecl {
                name: field,
                ty,
                origin,
                may_stay_open,
            });
        }
        if let Some(first) = first {
            self.refer(name, first.origin);
        }
        if let Some(first) = first
            && ![ty.base, first.ty.base].contains(&Ty::UNKNOWN.base)
            && !self.always_fits(ty, first.ty)
            && node.child(Kind::Value).is_none()
        {
            let (old, new) = (self.store().type_name(first.ty), self.store().type_name(ty));
            let message = format!("`{}` has type `{old}`, not `{new}`", name.text());
            let error = Diagnostic::error(name.span(), message);
            self.report(error.also(self.machine.span(first.origin), "first declared here"));
        }
        let value = self.value_in(node, first.map_or(ty, |first| first.ty));
        self.push_item(Item::Set(Set { field, origin, how: How::Replace, value: value.id }));
        Some(())
    }

    /// `name = value` after a `let`.
    pub(super) fn binding(&mut self, node: Node<'_>) -> Option<(Set, Typed)> {
        let name = node.child(Kind::Name)?;
        let (field, origin) = (self.intern(name), self.origin(name));
        let ranges = node.child(Kind::Ranges).or(node.child(Kind::AngleRanges));
        let how = match (node.child(Kind::Mode), ranges) {
            (None, None) => How::Replace,
            (Some(mode), None) if mode.text() == "append" => How::Append,
            (Some(mode), None) if mode.text() == "prepend" => How::Prepend,
            (Some(mode), None) => {
                let error = Diagnostic::error(
                    mode.span(),
                    "expected `append`, `prepend` or the name of a field",
                );
                let error = error.did_you_mean(mode.text(), ["append", "prepend"]);
                self.report(if error.has_help() {
                    error
                } else {
                    error.help("`let` takes no type")
                });
                return None;
            }
            (Some(mode), Some(_)) => {
                self.error(mode, "nothing can be added to a range of bits");
                return None;
            }
            (None, Some(ranges)) => {
                let indices = self.bit_indices(ranges)?;
                let mut seen = FxHashSet::default();
                if !self
                    .store()
                    .seq(indices)
                    .iter()
                    .all(|index| seen.insert(self.store().int(index.data)))
                {
                    self.error(ranges, "this sets a bit twice");
                    return None;
                }
                How::Bits(indices)
            }
        };
        let value = self.value_in(node, Ty::UNKNOWN);
        Some((Set { field, origin, how, value: value.id }, value))
    }

    fn set(&mut self, set: Set, value: Typed) {
        let Some(RecordScope { name, shape, .. }) = &self.record else { return };
        let owner = |machine: &crate::eval::Machine| match name {
            Some(name) => format!("`{}`", machine.store.name(*name)),
            None => "this def".to_owned(),
        };
        if let Ok(ty) = self.machine.settable_type(shape, &set, owner) {
            let value = self.expect(value, ty).id;
            self.push_item(Item::Set(Set { value, ..set }));
        }
    }
}
