//! Resolves the format of a type or attribute, and checks that it covers every parameter.

use opsmith_spec::{Arity, AttrSpec, DefSpec, Element, Group, Presence};

use super::ambiguity::Shape;
use super::syntax::{Kind, Node};
use super::tokens::{self, Token};
use super::{Resolved, Source, is_layout, unzip};
use crate::{DirectiveArgument, Piece};

pub(super) struct Resolver<'s, 'a, 'r> {
    pub(super) source: Source<'s, 'a, 'r>,
    spec: &'s DefSpec<'a>,
    /// The parameters that the format has read so far.
    bound: Vec<u16>,
}

impl<'s, 'a, 'r> Resolver<'s, 'a, 'r> {
    pub(super) fn new(source: Source<'s, 'a, 'r>, spec: &'s DefSpec<'a>) -> Self {
        Self { source, spec, bound: Vec::new() }
    }

    pub(super) fn sequence(&mut self, nodes: &[Node<'_>]) -> (&'a [Element<'a>], Vec<Shape<'a>>) {
        let resolved = self.all(nodes).unwrap_or_default();
        unzip(self.source.reader.arena, resolved)
    }

    /// Every element, or nothing if any is faulty.
    fn all(&mut self, nodes: &[Node<'_>]) -> Option<Vec<Resolved<'a>>> {
        let resolved: Vec<_> = nodes.iter().map(|node| self.element(node)).collect();
        resolved.into_iter().collect()
    }

    fn reject<T>(&mut self, node: &Node<'_>, message: &str) -> Option<T> {
        self.source.fail(&node.range, message);
        None
    }

    fn param(&self, index: u16) -> &'a AttrSpec<'a> {
        &self.spec.params[usize::from(index)]
    }

    fn element(&mut self, node: &Node<'_>) -> Option<Resolved<'a>> {
        let element = match &node.kind {
            Kind::Literal(text) => return Some(self.source.literal(node, text)),
            Kind::Group { then, otherwise } => return self.group(node, then, otherwise),
            Kind::Variable(_) => {
                let index = self.variable(node)?;
                Element::Attr(self.bind(node, index)?)
            }
            Kind::Custom(name, arguments) => self.custom(name, arguments)?,
            Kind::Directive("qualified", inner) => match self.all(inner)?[..] {
                [(Element::Attr(index), _)] => Element::Qualified(index),
                _ => return self.reject(node, "`qualified` takes one parameter"),
            },
            Kind::Directive("params", _) => {
                let all =
                    (0..self.spec.params.len() as u16).filter(|&i| self.spec.self_type != Some(i));
                let all: Option<Vec<_>> =
                    all.map(|i| self.bind(node, i).map(Element::Attr)).collect();
                Element::Params(self.source.reader.arena.alloc_slice_copy(&all?))
            }
            Kind::Directive("struct", members) => self.members(node, members)?,
            Kind::Directive(name, _) => {
                let known = ["custom", "params", "qualified", "ref", "struct"];
                self.source.unknown(node, "directive of types and attributes", name, known);
                return None;
            }
            Kind::Text(_) | Kind::Oilist(_) => {
                return self.reject(node, "a type or attribute cannot have this in its format");
            }
        };
        Some((element, self.shape(node, element)))
    }

    fn variable(&mut self, node: &Node<'_>) -> Option<u16> {
        let Kind::Variable(name) = node.kind else {
            return self.reject(node, "expected a `$parameter`");
        };
        let found = self.spec.params.iter().position(|param| param.name == name);
        if found.is_none() {
            let known: Vec<_> = self.spec.params.iter().map(|p| format!("${}", p.name)).collect();
            self.source.unknown(
                node,
                "parameter",
                &format!("${name}"),
                known.iter().map(String::as_str),
            );
        }
        Some(found? as u16)
    }

    fn bind(&mut self, node: &Node<'_>, index: u16) -> Option<u16> {
        if self.bound.contains(&index) {
            let name = self.param(index).name;
            return self.reject(node, &format!("the format already has `{name}`"));
        }
        self.bound.push(index);
        Some(index)
    }

    fn members(&mut self, node: &Node<'_>, members: &[Node<'_>]) -> Option<Element<'a>> {
        let (elements, _) = unzip(self.source.reader.arena, self.all(members)?);
        let named = |member: &Element<'_>| {
            matches!(
                member,
                Element::Attr(_) | Element::Qualified(_) | Element::Custom(_, [Element::Attr(_)])
            )
        };
        match elements {
            [Element::Params(all)] => Some(Element::Struct(all)),
            _ if elements.iter().all(named) => Some(Element::Struct(elements)),
            _ => self.reject(node, "`struct` takes `params`, or parameters"),
        }
    }

    fn custom(&mut self, name: &str, nodes: &[Node<'_>]) -> Option<Element<'a>> {
        let arena = self.source.reader.arena;
        let (mut elements, mut arguments) = (Vec::new(), Vec::new());
        for node in nodes {
            let (index, given) = match &node.kind {
                Kind::Text(text) => {
                    let (element, argument) = self.source.text_argument(text);
                    elements.push(element);
                    arguments.push(argument);
                    continue;
                }
                Kind::Directive("ref", inner) if inner.len() == 1 => {
                    (self.variable(&inner[0])?, true)
                }
                _ => (self.variable(node)?, false),
            };
            if given && !self.bound.contains(&index) {
                return self.reject(node, "`ref` needs this to be read earlier");
            }
            elements.push(match given {
                true => Element::Ref(arena.alloc(Element::Attr(index))),
                false => Element::Attr(self.bind(node, index)?),
            });
            let param = self.param(index);
            let arity =
                if param.presence == Presence::Required { Arity::Single } else { Arity::Optional };
            arguments.push(DirectiveArgument {
                name: param.name,
                piece: Piece::Attr(arity, param.storage),
                given,
            });
        }
        let hook = self.source.reader.directives.add(arena, name, arguments);
        Some(Element::Custom(hook, arena.alloc_slice_copy(&elements)))
    }

    fn group(
        &mut self,
        node: &Node<'_>,
        then: &[Node<'_>],
        otherwise: &[Node<'_>],
    ) -> Option<Resolved<'a>> {
        let (first, second) = (self.all(then), self.all(otherwise));
        let mut branches = [first?, second?];
        let (branch, position) = self.source.anchor(node, then, otherwise)?;
        let anchor = branches[branch][position].0;
        if matches!(anchor, Element::Literal(_)) || is_layout(&anchor) {
            return self.reject(&[then, otherwise][branch][position], "an anchor is a parameter");
        }
        for (node, (element, _)) in then.iter().chain(otherwise).zip(branches.iter().flatten()) {
            if !self.can_be_absent(element) {
                return self
                    .reject(node, "a parameter in a group must be optional or have a default");
            }
            if matches!(element, Element::Attr(_) | Element::Qualified(_)) && !node.anchor {
                self.source.lost_without_anchor(node);
            }
        }
        branches[branch][position].1.require();
        let leader = branches[0].iter_mut().find(|(element, _)| !is_layout(element));
        let Some((_, leader)) = leader else { return self.reject(node, "this group is empty") };
        leader.require();
        let arena = self.source.reader.arena;
        let [(then, then_shapes), (otherwise, else_shapes)] =
            branches.map(|branch| unzip(arena, branch));
        let group = arena.alloc(Group { then, otherwise, anchor, inverted: branch == 1 });
        Some((
            Element::Optional(group),
            Shape::Choice { then: then_shapes, otherwise: else_shapes },
        ))
    }

    fn can_be_absent(&self, element: &Element<'a>) -> bool {
        match *element {
            Element::Attr(index) | Element::Qualified(index) => {
                self.param(index).presence != Presence::Required
            }
            Element::Params(parts) | Element::Struct(parts) | Element::Custom(_, parts) => {
                parts.iter().all(|part| self.can_be_absent(part))
            }
            _ => true,
        }
    }

    fn shape(&mut self, node: &Node<'_>, element: Element<'a>) -> Shape<'a> {
        let optional = self.can_be_absent(&element);
        let comma = Token::Literal(",");
        match element {
            Element::Attr(index) | Element::Qualified(index) => {
                Shape::leaf(node, tokens::of_plain(self.param(index).storage), optional)
            }
            Element::Params(parts) => {
                let mut shapes = Vec::new();
                for (position, &part) in parts.iter().enumerate() {
                    let mut then = vec![self.shape(node, part)];
                    then[0].require();
                    then.splice(..0, (position > 0).then(|| Shape::token(node, [comma])));
                    match self.can_be_absent(&part) {
                        true => shapes.push(Shape::Choice { then, otherwise: Vec::new() }),
                        false => shapes.extend(then),
                    }
                }
                Shape::Sequence(shapes)
            }
            Element::Struct(parts) => {
                let keys = parts.iter().filter_map(|part| match *part {
                    Element::Attr(index) | Element::Qualified(index) => {
                        Some(Token::Literal(self.param(index).name))
                    }
                    _ => None,
                });
                let open_ended = parts.iter().any(|part| self.can_be_absent(part));
                Shape::leaf(
                    node,
                    (keys.collect(), open_ended.then_some(comma).into_iter().collect()),
                    optional,
                )
            }
            _ => Shape::token(node, []),
        }
    }

    /// Reports the parameters that the format leaves out.
    pub(super) fn complete(&mut self) {
        for (index, param) in (0..).zip(self.spec.params) {
            if !self.bound.contains(&index) && self.spec.self_type != Some(index) {
                let message = format!("this format leaves out the parameter `{}`", param.name);
                self.source.missing(message, format!("add `${}`", param.name));
            }
        }
    }
}
