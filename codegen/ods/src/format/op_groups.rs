//! Resolves the elements of an op's format that hold others: groups, `oilist` and `custom`.

use opsmith_spec::{Arity, Clause, Element, Group, Presence, Storage, Typed};

use super::ambiguity::Shape;
use super::op::OpResolver;
use super::source::{Resolved, unzip};
use super::syntax::{Form, FormatNode};
use crate::model::{DirectiveArgument, Piece};

impl<'a> OpResolver<'_, 'a, '_> {
    pub(super) fn group(
        &mut self,
        node: &FormatNode<'_>,
        then: &[FormatNode<'_>],
        otherwise: &[FormatNode<'_>],
    ) -> Option<Resolved<'a>> {
        let errors = self.source.cx.report.error_count();
        let mut branches = [self.sequence(then), self.sequence(otherwise)];
        if self.source.cx.report.error_count() > errors {
            return None;
        }
        let (branch, position) = self.source.anchor(node, then, otherwise)?;
        let anchor = branches[branch][position].0;
        if !self.can_be_absent(anchor) {
            let message = "an anchor must be something that the op may lack: optional, variadic \
                           or with a default";
            return self.reject(&[then, otherwise][branch][position], message);
        }
        for (node, (element, _)) in then.iter().chain(otherwise).zip(branches.iter().flatten()) {
            self.check_skippable(node, *element)?;
        }
        let first = branches[0].iter().position(|(element, _)| !element.is_layout()).unwrap_or(0);
        if !branches[0].get(first).is_some_and(|(element, _)| self.can_lead(*element)) {
            let message = "a group starts with a literal, a variable or `custom`, by which the \
                           parser sees that it is there";
            return self.reject(then.get(first).unwrap_or(node), message);
        }

        branches[0][first].1.require();
        for (element, shape) in &mut branches[branch] {
            if subject(*element) == subject(anchor) {
                shape.require();
            }
        }
        self.check_nothing_is_lost([then, otherwise][branch], &branches[branch], anchor);
        let arena = self.source.cx.arena;
        let [(then, then_shapes), (otherwise, else_shapes)] =
            branches.map(|branch| unzip(arena, branch));
        let group = arena.alloc(Group { then, otherwise, anchor, inverted: branch == 1 });
        Some((
            Element::Optional(group),
            Shape::Choice { then: then_shapes, otherwise: else_shapes },
        ))
    }

    fn can_be_absent(&self, element: Element<'a>) -> bool {
        match element {
            Element::Attr(index) | Element::Qualified(index) => {
                self.spec.attrs[usize::from(index)].presence != Presence::Required
            }
            Element::Region(_) | Element::Regions => true,
            Element::FunctionalType(inputs, _) => self.can_be_absent(Element::Type(inputs)),
            Element::Custom(_, arguments) => arguments.iter().any(|&a| self.can_be_absent(a)),
            element => self.arity(element) != Arity::Single,
        }
    }

    fn can_lead(&self, element: Element<'a>) -> bool {
        use Element::*;
        matches!(
            element,
            Literal(_)
                | Operand(_)
                | Attr(_)
                | Qualified(_)
                | Region(_)
                | Successor(_)
                | Custom(..)
        )
    }

    /// Rejects what the op always has, in a part of the format that may be skipped.
    fn check_skippable(&mut self, node: &FormatNode<'_>, element: Element<'a>) -> Option<()> {
        let always = match element {
            Element::Operand(_)
            | Element::Successor(_)
            | Element::Type(_)
            | Element::BareType(..) => !self.can_be_absent(element),
            Element::Attr(_) | Element::Qualified(_) => {
                !self.source.cx.catalog.upstream && !self.can_be_absent(element)
            }
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => true,
            _ => false,
        };
        if always {
            return self
                .reject(node, "the op always has this, so it cannot be in an optional part");
        }
        Some(())
    }

    /// Reports an operand or attribute that could be there while the anchor is not.
    fn check_nothing_is_lost(
        &mut self,
        nodes: &[FormatNode<'_>],
        branch: &[Resolved<'a>],
        anchor: Element<'a>,
    ) {
        let lost = nodes.iter().zip(branch).find(|(_, (element, _))| {
            matches!(element, Element::Operand(_) | Element::Attr(_) | Element::Qualified(_))
                && subject(*element) != subject(anchor)
        });
        if let Some((node, _)) = lost {
            self.source.lost_without_anchor(node);
        }
    }

    pub(super) fn oilist(
        &mut self,
        node: &FormatNode<'_>,
        clauses: &[Vec<FormatNode<'_>>],
    ) -> Option<Resolved<'a>> {
        let arena = self.source.cx.arena;
        let (mut table, mut shapes) = (Vec::new(), Vec::new());
        for clause in clauses {
            let mut resolved = self.sequence(clause);
            let Some(&(Element::Literal(keyword), _)) = resolved.first() else {
                return self
                    .reject(clause.first().unwrap_or(node), "a clause starts with a literal");
            };
            for (node, (element, shape)) in clause.iter().zip(&mut resolved) {
                self.check_skippable(node, *element)?;
                match *element {
                    Element::Attr(i)
                        if self.spec.attrs[usize::from(i)].storage == Storage::Unit =>
                    {
                        *shape = Shape::Nothing;
                    }
                    _ => shape.require(),
                }
            }
            let (elements, clause_shapes) = unzip(arena, resolved);
            table.push(Clause(keyword, &elements[1..]));
            shapes.push(clause_shapes);
        }
        Some((Element::Oilist(arena.alloc_slice_copy(&table)), Shape::AnyOrder(shapes)))
    }

    pub(super) fn custom(
        &mut self,
        name: &str,
        arguments: &[FormatNode<'_>],
    ) -> Option<Element<'a>> {
        let resolved: Vec<_> =
            arguments.iter().map(|argument| self.custom_argument(argument)).collect();
        let (elements, arguments): (Vec<_>, Vec<_>) =
            resolved.into_iter().collect::<Option<_>>()?;
        let arena = self.source.cx.arena;
        let hook = self.source.directives.add(arena, name, arguments);
        Some(Element::Custom(hook, arena.alloc_slice_copy(&elements)))
    }

    /// Makes a directive of a property whose syntax is C++.
    pub(super) fn with_property_syntax(
        &mut self,
        node: &FormatNode<'_>,
        resolved: Resolved<'a>,
    ) -> Resolved<'a> {
        let (Element::Attr(index) | Element::Qualified(index), _) = resolved else {
            return resolved;
        };
        let attr = &self.spec.attrs[usize::from(index)];
        let Some((_, syntax)) = self.property_syntax.iter().find(|it| it.0 == attr.name) else {
            return resolved;
        };
        let arena = self.source.cx.arena;
        let piece = Piece::Attr(self.arity(Element::Attr(index)), attr.storage);
        let argument = DirectiveArgument { name: attr.name, piece, given: false };
        let hook = self.source.directives.add_for_property(arena, syntax, argument);
        (Element::Custom(hook, arena.alloc([Element::Attr(index)])), Shape::token(node, []))
    }

    fn custom_argument(
        &mut self,
        node: &FormatNode<'_>,
    ) -> Option<(Element<'a>, DirectiveArgument<'a>)> {
        let arena = self.source.cx.arena;
        match &node.form {
            Form::Text(text) => return Some(self.source.text_argument(text)),
            Form::Directive("ref", inner) if !self.referring && inner.len() == 1 => {
                self.referring = true;
                let resolved = self.custom_argument(&inner[0]);
                self.referring = false;
                let (element, argument) = resolved?;
                return Some((
                    Element::Ref(arena.alloc(element)),
                    DirectiveArgument { given: true, ..argument },
                ));
            }
            _ => {}
        }
        let element = match self.element(node)?.0 {
            Element::BareType(typed, _) => Element::Type(typed),
            Element::Qualified(index) => Element::Attr(index),
            element => element,
        };
        let (spec, arity) = (self.spec, self.arity(element));
        let typed_name = |name| &*arena.alloc_str(&format!("{name}_type"));
        let (name, piece) =
            match element {
                Element::Operand(i) => {
                    (spec.operands[usize::from(i)].name, Piece::Operand(plain(arity)))
                }
                Element::Operands => ("operands", Piece::Operand(arity)),
                Element::Type(Typed::Operand(i)) => {
                    (typed_name(spec.operands[usize::from(i)].name), Piece::Type(plain(arity)))
                }
                Element::Type(Typed::Result(i)) => {
                    (typed_name(spec.results[usize::from(i)].name), Piece::Type(arity))
                }
                Element::Type(_) => ("types", Piece::Type(arity)),
                Element::Attr(i) => {
                    let arity =
                        if self.can_be_absent(element) { Arity::Optional } else { Arity::Single };
                    let attr = &spec.attrs[usize::from(i)];
                    (attr.name, Piece::Attr(arity, attr.storage))
                }
                Element::Region(i) => (spec.regions[usize::from(i)].name, Piece::Region(arity)),
                Element::Successor(i) => {
                    (spec.successors[usize::from(i)].name, Piece::Successor(arity))
                }
                Element::AttrDict | Element::PropDict => ("attrs", Piece::AttrDict),
                _ => return self.reject(
                    node,
                    "`custom` takes variables, `type(...)`, `ref(...)`, `attr-dict` and strings",
                ),
            };
        Some((element, DirectiveArgument { name, piece, given: false }))
    }
}

/// Drops the attribute from `Nested`, so that ops with different ones share a directive.
fn plain(arity: Arity) -> Arity {
    if let Arity::Nested(_) = arity { Arity::Nested(0) } else { arity }
}

/// The operand, result or attribute that an element shows, or shows the type of.
fn subject(element: Element<'_>) -> Element<'_> {
    match element {
        Element::Type(Typed::Operand(index)) => Element::Operand(index),
        Element::Qualified(index) => Element::Attr(index),
        other => other,
    }
}
