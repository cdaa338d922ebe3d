//! Lowers statements, and runs those that are in no multiclass, loop or condition.

use std::rc::Rc;

use super::{Lowerer, MulticlassScope, TypeAlias, Uses};
use crate::program::{
    Body, Check, Defm, ExprId, ExprKind, Item, Multiclass, Parent, Statement, Var,
};
use crate::store::{Base, Data, Ty};
use crate::syntax::{File, Kind, Node, Tree};
use crate::{Diagnostic, limits};

impl Lowerer {
    pub(crate) fn file(&mut self, file: &File) {
        self.rest_of(Tree::new(file));
    }

    /// Lowers and runs the statements that a tree has yet to parse.
    pub(crate) fn rest_of(&mut self, mut tree: Tree<'_>) {
        while !self.machine.has_halted && tree.parse_statement(&mut self.machine.diagnostics) {
            self.statements(tree.statements());
            self.machine.halt_after_too_many_errors();
            tree.clear();
        }
    }

    fn statements<'t>(&mut self, nodes: impl Iterator<Item = Node<'t>>) {
        for node in nodes {
            if self.machine.has_halted {
                return;
            }
            if self.deferred.is_none() {
                self.machine.statement = Some(node.span());
            }
            if node.is_broken() || self.statement(node).is_none() {
                self.lose(node);
            }
        }
    }

    /// Returns `None` if an error left the statement out.
    fn statement(&mut self, node: Node<'_>) -> Option<()> {
        let mark = self.machine.program.mark();
        let statement = match node.kind() {
            Kind::Class | Kind::Multiclass | Kind::Defset | Kind::Deftype
                if self.deferred.is_some() =>
            {
                let span = node.first_token();
                let keyword = &node.text()[..span.range().len()];
                let message =
                    format!("`{keyword}` cannot stand in a multiclass, a `foreach` or an `if`");
                self.report(Diagnostic::error(span, message).help("move it to the top level"));
                return None;
            }
            Kind::Class => return self.class(node),
            Kind::Multiclass => return self.multiclass(node),
            Kind::Let => return self.let_in(node),
            Kind::Defset => return self.defset(node),
            Kind::Deftype => return self.deftype(node),
            Kind::Include => {
                node.included().into_iter().for_each(|file| self.file(file));
                return Some(());
            }
            Kind::Defvar => match self.defvar(node) {
                Some((var, value)) => Statement::Define(var, value),
                None => return Some(()),
            },
            Kind::Def => self.def(node)?,
            Kind::Defm => self.defm(node)?,
            Kind::Foreach => self.foreach(node)?,
            Kind::If => self.if_then(node)?,
            _ => Statement::Check(self.check(node)?),
        };
        match &mut self.deferred {
            Some(statements) => statements.push(statement),
            None => {
                let errors = self.machine.diagnostics.error_count();
                self.machine.run(&statement);
                self.machine.program.rewind(mark);
                // An error may have kept a computed name from being made.
                if node.kind() != Kind::Def && self.machine.diagnostics.error_count() > errors {
                    self.lose_prefixes(node.descendants().filter(|n| n.kind() == Kind::RecordName));
                }
            }
        }
        Some(())
    }

    /// Lowers a block whose statements run later.
    fn deferred_block(&mut self, block: Option<Node<'_>>) -> Vec<Statement> {
        let outer = self.deferred.replace(Vec::new());
        self.scoped(|this| this.statements(block.into_iter().flat_map(Node::children)));
        std::mem::replace(&mut self.deferred, outer).unwrap_or_default()
    }

    /// Declares a variable. Returns its slot and its value, unless that is known already.
    pub(super) fn defvar(&mut self, node: Node<'_>) -> Option<(Var, ExprId)> {
        let name = node.child(Kind::Name)?;
        let value = self.value_in(node, Ty::UNKNOWN);
        let runs_now = self.record.is_none() && self.deferred.is_none();
        if runs_now || !(value.uses.variables || value.uses.defs) {
            let value = self.evaluated(value);
            self.declare(name, value);
            return None;
        }
        Some((self.declare_var(name, value.ty, value.uses).0, value.id))
    }

    pub(super) fn check(&mut self, node: Node<'_>) -> Option<Check> {
        let mut values = node.children_of(Kind::Value);
        let first = values.next()?;
        Some(match values.next() {
            Some(message) => Check::Assert {
                condition: self.value_as(first, Ty::INT).id,
                message: self.value(message).id,
            },
            None => Check::Dump { message: self.value(first).id },
        })
    }

    fn deftype(&mut self, node: Node<'_>) -> Option<()> {
        let (name, ty) = (node.child(Kind::Name)?, self.type_in(node));
        let (symbol, origin) = (self.new_name(name), self.origin(name));
        if ty.is_record() {
            self.error(node.child(Kind::Type)?, "`deftype` cannot give a class another name");
        }
        if self.store().classes.contains_key(&symbol)
            || self.type_aliases.insert(symbol, TypeAlias { ty, origin }).is_some()
        {
            self.error(name, format!("there is a type named `{}` already", name.text()));
        }
        Some(())
    }

    fn let_in(&mut self, node: Node<'_>) -> Option<()> {
        let block = node.child(Kind::Block)?;
        let outer = self.lets.len();
        for binding in node.children_of(Kind::Binding) {
            let binding = self.binding(binding);
            self.lets.extend(binding);
        }
        self.scoped(|this| this.statements(block.children()));
        self.lets.truncate(outer);
        Some(())
    }

    fn defset(&mut self, node: Node<'_>) -> Option<()> {
        let (name, block, ty) =
            (node.child(Kind::Name)?, node.child(Kind::Block)?, self.type_in(node));
        let element = ty.element().filter(|element| element.is_record());
        if element.is_none() && ty.base != Base::Unknown {
            self.error(node.child(Kind::Type)?, "the type of a `defset` must be a list of a class");
        }
        self.machine.defsets.push((element.unwrap_or(Ty::UNKNOWN), Vec::new()));
        self.statements(block.children());
        let (_, defs) = self.machine.defsets.pop()?;
        let origin = self.origin(name);
        let list = self.machine.seq(&defs, origin).ok()?;
        let value = self.constant(Data::List(list), origin, ty);
        self.declare_in(None, name, value);
        Some(())
    }

    fn foreach(&mut self, node: Node<'_>) -> Option<Statement> {
        let name = node.child(Kind::Name)?;
        let origin = self.origin(name);
        let range = node.child(Kind::Range);
        let list = match range.filter(|range| range.children().count() == 1) {
            Some(single) => self.value_in(single, Ty::UNKNOWN),
            None => {
                let ranges = node.child(Kind::Ranges).unwrap_or(node);
                let (pieces, origin) =
                    (self.range_pieces(ranges.children()), self.origin(range.unwrap_or(ranges)));
                self.indices(&pieces, origin)
            }
        };
        let list = match list.ty {
            ty if ty.is_number() => self.indices(&[list], origin),
            Ty::UNKNOWN | Ty { lists: 1.., .. } => list,
            _ => self.mismatch(list, "a list or a range", None),
        };
        self.scoped(|this| {
            let (var, _) =
                this.declare_var(name, list.ty.element().unwrap_or(Ty::UNKNOWN), Uses::default());
            let body = this.deferred_block(node.child(Kind::Block));
            Some(Statement::Foreach { origin, var, list: list.id, body })
        })
    }

    fn if_then(&mut self, node: Node<'_>) -> Option<Statement> {
        let condition = self.value_in(node, Ty::INT).id;
        let mut blocks = node.children_of(Kind::Block);
        let (then, otherwise) =
            (self.deferred_block(blocks.next()), self.deferred_block(blocks.next()));
        Some(Statement::If { condition, then, otherwise })
    }

    fn multiclass(&mut self, node: Node<'_>) -> Option<()> {
        let name = node.child(Kind::Name)?;
        let (symbol, origin) = (self.new_name(name), self.origin(name));
        if let Some(first) = self.multiclasses.get(&symbol) {
            self.defined_twice(name, first.origin);
            return None;
        }
        let errors = self.machine.diagnostics.error_count();
        self.multiclass = Some(MulticlassScope { frame_size: Multiclass::NAME_SLOT + 1, depth: 1 });
        let (parameters, parents, statements) = self.scoped(|this| {
            let name = ExprKind::Var(Var::Multiclass(Multiclass::NAME_SLOT));
            let parameters = this.parameters(node, name, origin);
            let parents =
                node.children_of(Kind::Parent).filter_map(|p| this.multiclass_parent(p)).collect();
            (parameters, parents, this.deferred_block(node.child(Kind::Block)))
        });
        let MulticlassScope { frame_size, depth } = self.multiclass.take()?;
        let multiclass = Multiclass { origin, depth, parameters, frame_size, parents, statements };
        self.multiclasses.insert(symbol, Rc::new(multiclass));
        if self.machine.diagnostics.error_count() > errors
            || node.descendants().any(Node::is_broken)
        {
            self.lost_names.insert(name.text().to_owned());
        }
        Some(())
    }

    fn multiclass_parent(&mut self, node: Node<'_>) -> Option<Parent<Multiclass>> {
        let (name, arguments) = (node.child(Kind::Name)?, node.child(Kind::Arguments));
        let symbol = self.intern(name);
        let Some(template) = self.multiclasses.get(&symbol).cloned() else {
            let text = name.text();
            let error =
                Diagnostic::error(name.span(), format!("cannot find the multiclass `{text}`"));
            let error = match self.find_class(text) {
                Some(_) => error.help(format!("`{text}` is a class: use it with `def`")),
                None => error
                    .did_you_mean(text, self.multiclasses.keys().map(|&m| self.store().name(m))),
            };
            if !self.is_lost(text) {
                self.report(error);
            }
            self.unclaimed_arguments(arguments);
            return None;
        };
        self.refer(name, template.origin);
        if template.depth >= limits::NESTING {
            self.error(
                name,
                format!("this passes the limit of {} levels of multiclasses", limits::NESTING),
            );
            return None;
        }
        if let Some(outer) = &mut self.multiclass {
            outer.depth = outer.depth.max(template.depth + 1);
        }
        let (arguments, _) = self.arguments(name, arguments, &template.parameters);
        Some(Parent { template, arguments })
    }

    fn defm(&mut self, node: Node<'_>) -> Option<Statement> {
        let (name, origin) = self.record_name(node);
        let mut multiclasses = Vec::new();
        let items = self.lets.iter().map(|&(set, _)| Item::Set(set)).collect();
        let mut extra = Body { items, ..Body::default() };
        for parent in node.children_of(Kind::Parent) {
            let parent_name = parent.child(Kind::Name)?.text();
            if self.is_lost(parent_name) {
                self.machine.has_lost_defs = true;
                self.lose_prefixes(node.children_of(Kind::RecordName));
            }
            let is_class = !multiclasses.is_empty() && self.find_class(parent_name).is_some();
            if is_class || !extra.parents.is_empty() {
                extra.parents.push(self.parent(parent)?);
            } else {
                multiclasses.push(self.multiclass_parent(parent)?);
            }
        }
        let name = name.map(|name| name.id);
        let is_nested = self.multiclass.is_some();
        Some(Statement::Defm(Defm { origin, name, is_nested, multiclasses, extra: Rc::new(extra) }))
    }
}
