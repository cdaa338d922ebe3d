//! Template parameters, and the arguments that are given for them.

use std::rc::Rc;

use smallvec::SmallVec;

use super::{Local, Lowerer, Typed, Uses};
use crate::Diagnostic;
use crate::program::{ExprId, ExprKind, Operands, Parameter, Var};
use crate::store::{Base, Origin, RecordId, Ty};
use crate::syntax::{Kind, Node};

impl Lowerer {
    /// Declares `NAME` and the parameters of a class or a multiclass.
    pub(super) fn parameters(
        &mut self,
        statement: Node<'_>,
        name: ExprKind,
        origin: Origin,
    ) -> Rc<[Parameter]> {
        let uses = Uses { name: matches!(name, ExprKind::Var(_)), ..Uses::VARIABLES };
        let value = self.add(name, origin, Ty::STRING, uses);
        self.locals.push(Local { name: self.machine.store.intern("NAME"), origin, value });

        let nodes = statement.child(Kind::Parameters).into_iter().flat_map(Node::children);
        nodes.filter_map(|node| self.parameter(node)).collect()
    }

    fn parameter(&mut self, node: Node<'_>) -> Option<Parameter> {
        let (ty, name) = (self.type_in(node), node.child(Kind::Name)?);
        let default = node.child(Kind::Value).map(|default| self.value_as(default, ty).id);
        let (var, value) = self.declare_var(name, ty, Uses::default());
        let (Var::Record(slot) | Var::Multiclass(slot) | Var::Global(slot)) = var;
        Some(Parameter {
            name: self.intern(name),
            origin: self.origin_of(value),
            ty,
            slot,
            default,
        })
    }

    pub(super) fn parameters_of(&self, class: RecordId) -> Rc<[Parameter]> {
        match self.record.as_ref().and_then(|record| record.class.as_ref()) {
            Some((id, parameters)) if *id == class => Rc::clone(parameters),
            _ => self
                .machine
                .program
                .classes
                .get(&class)
                .map(|c| Rc::clone(&c.parameters))
                .unwrap_or_default(),
        }
    }

    /// `Class<arguments>` as a value.
    pub(super) fn instance(&mut self, name: Node<'_>, arguments: Node<'_>) -> Typed {
        let origin = self.machine.store.origin(name.span().to(arguments.span()));
        let Some(class) = self.class_named(name) else {
            self.unclaimed_arguments(Some(arguments));
            return self.poison(origin);
        };
        let (operands, mut uses) =
            self.arguments(name, Some(arguments), &self.parameters_of(class));
        let current = self.record.as_ref().and_then(|record| record.class.as_ref());
        uses.variables |= current.is_some_and(|current| current.0 == class);
        self.add(ExprKind::Instance(class, operands), origin, Ty::of(Base::Class(class)), uses)
    }

    /// Looks for errors in the arguments of a template that was not found.
    pub(super) fn unclaimed_arguments(&mut self, arguments: Option<Node<'_>>) {
        for argument in arguments.into_iter().flat_map(Node::children) {
            self.value(
                argument
                    .child(Kind::Value)
                    .filter(|_| argument.kind() != Kind::Value)
                    .unwrap_or(argument),
            );
        }
    }

    /// One operand for each parameter of the template that `name` stands for.
    pub(super) fn arguments(
        &mut self,
        name: Node<'_>,
        arguments: Option<Node<'_>>,
        parameters: &[Parameter],
    ) -> (Operands, Uses) {
        let mut operands = SmallVec::<[ExprId; 8]>::from_elem(ExprId::DEFAULT, parameters.len());
        let mut uses = Uses::default();
        let (mut has_named, mut has_error) = (false, false);
        for (position, argument) in arguments.into_iter().flat_map(Node::children).enumerate() {
            let label =
                argument.child(Kind::Name).filter(|_| argument.kind() == Kind::NamedArgument);
            has_named |= label.is_some();
            let index = match label {
                Some(label) => self.named_parameter(name, label, parameters, &operands),
                None if has_named => Err(Diagnostic::error(
                    argument.span(),
                    "an argument without a name cannot follow one with a name",
                )),
                None if position < parameters.len() => Ok(position),
                None => {
                    let message = format!("too many arguments for `{}`", name.text());
                    Err(Diagnostic::error(argument.span(), message)
                        .help(self.usage(name, parameters)))
                }
            };
            match index {
                Ok(index) => {
                    let value = match label {
                        Some(label) => {
                            self.refer(label, parameters[index].origin);
                            self.value_in(argument, parameters[index].ty)
                        }
                        None => self.value_as(argument, parameters[index].ty),
                    };
                    (operands[index], uses) = (value.id, uses.and(value.uses));
                }
                Err(error) if !has_error => {
                    self.report(error);
                    has_error = true;
                }
                Err(_) => {}
            }
        }

        for (operand, parameter) in operands.iter_mut().zip(parameters) {
            if *operand == ExprId::DEFAULT && (has_error || parameter.default.is_none()) {
                if !std::mem::replace(&mut has_error, true) {
                    let missing = self.store().name(parameter.name);
                    let message = format!("`{}` needs an argument for `{missing}`", name.text());
                    self.report(
                        Diagnostic::error(name.span(), message).help(self.usage(name, parameters)),
                    );
                }
                *operand = self.poison(parameter.origin).id;
            }
        }
        (self.machine.program.add_operands(operands), uses)
    }

    fn named_parameter(
        &self,
        template: Node<'_>,
        label: Node<'_>,
        parameters: &[Parameter],
        given: &[ExprId],
    ) -> Result<usize, Diagnostic> {
        let names = parameters.iter().map(|parameter| self.store().name(parameter.name));
        let error = |message| Diagnostic::error(label.span(), message);
        match names.clone().position(|name| name == label.text()) {
            Some(index) if given[index] == ExprId::DEFAULT => Ok(index),
            Some(_) => Err(error(format!("`{}` is given twice", label.text()))),
            None => {
                let message = format!("`{}` has no parameter `{}`", template.text(), label.text());
                let error = error(message).did_you_mean(label.text(), names);
                Err(if error.has_help() {
                    error
                } else {
                    error.help(self.usage(template, parameters))
                })
            }
        }
    }

    fn usage(&self, template: Node<'_>, parameters: &[Parameter]) -> String {
        let describe = |parameter: &Parameter| {
            let default = if parameter.default.is_some() { " = ..." } else { "" };
            let store = self.store();
            format!("{} {}{default}", store.type_name(parameter.ty), store.name(parameter.name))
        };
        let parameters: Vec<_> = parameters.iter().map(describe).collect();
        format!("it is declared as `{}<{}>`", template.text(), parameters.join(", "))
    }
}
