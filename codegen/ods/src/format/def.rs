//! Resolves the format of a type or attribute, and checks that it covers every parameter.

use opsmith_spec::readback::Proof;
use opsmith_spec::{Arity, AttrSpec, DefSpec, Element, Group, Presence};

use super::ambiguity::Shape;
use super::directives::Directives;
use super::doubts::ResolvedDefs;
use super::source::{Resolved, Source, unzip};
use super::syntax::{Form, FormatNode};
use super::tokens::{self, IrToken};
use crate::context::StageContext;
use crate::declared::{DeclaredDef, DefSyntax};
use crate::model::{DirectiveArgument, Piece};

/// The directives of the format of a type or an attribute.
pub const DIRECTIVES: &[&str] = &["custom", "params", "qualified", "ref", "struct"];

pub(super) fn resolve<'a, 'r>(
    cx: StageContext<'a, 'r>,
    declared: &DeclaredDef<'a, 'r>,
    directives: &mut Directives<'a>,
    defs: &ResolvedDefs<'a>,
) -> &'a [Element<'a>] {
    let spec = &declared.def.spec;
    let text = match declared.syntax {
        DefSyntax::Declared(text) => text,
        DefSyntax::Usual => return usual_format(cx.arena, spec),
        DefSyntax::NoFormat => return &[],
    };
    let errors = cx.report.error_count();
    let source = Source::new(cx, directives, declared.record, text);
    let Some(nodes) = source.parse() else { return &[] };
    let mut resolver = DefResolver { source, spec, bound: Vec::new() };
    let (elements, shapes) = resolver.sequence(&nodes);
    if cx.report.error_count() == errors {
        resolver.complete();
        if resolver.source.check_round_trip(&shapes) && cx.report.error_count() == errors {
            resolver.source.warn_of_doubts(
                &nodes,
                &Proof::of_def(&spec.format(elements), defs),
                false,
            );
        }
    }
    elements
}

/// The parameters between angle brackets: by position, or by name if any may be left out.
fn usual_format<'a>(arena: &'a bumpalo::Bump, spec: &DefSpec<'a>) -> &'a [Element<'a>] {
    let written = (0..spec.params.len() as u16).filter(|&index| spec.self_type != Some(index));
    let params: Vec<_> = written.map(Element::Attr).collect();
    if params.is_empty() {
        return &[];
    }
    let params = arena.alloc_slice_copy(&params);
    let positional = spec.params.iter().all(|param| param.presence == Presence::Required);
    let inner = if positional { Element::Params(params) } else { Element::Struct(params) };
    arena.alloc([Element::Literal("<"), inner, Element::Literal(">")])
}

struct DefResolver<'s, 'a, 'r> {
    source: Source<'s, 'a, 'r>,
    spec: &'s DefSpec<'a>,
    /// The parameters that the format has read so far.
    bound: Vec<u16>,
}

impl<'a> DefResolver<'_, 'a, '_> {
    fn sequence(&mut self, nodes: &[FormatNode<'_>]) -> (&'a [Element<'a>], Vec<Shape<'a>>) {
        let resolved = self.all(nodes).unwrap_or_default();
        unzip(self.source.cx.arena, resolved)
    }

    /// Every element, or nothing if any is faulty.
    fn all(&mut self, nodes: &[FormatNode<'_>]) -> Option<Vec<Resolved<'a>>> {
        let resolved: Vec<_> = nodes.iter().map(|node| self.element(node)).collect();
        resolved.into_iter().collect()
    }

    fn reject<T>(&mut self, node: &FormatNode<'_>, message: &str) -> Option<T> {
        self.source.fail(&node.range, message);
        None
    }

    fn param(&self, index: u16) -> &'a AttrSpec<'a> {
        &self.spec.params[usize::from(index)]
    }

    fn element(&mut self, node: &FormatNode<'_>) -> Option<Resolved<'a>> {
        let element = match &node.form {
            Form::Literal(text) => return Some(self.source.literal(node, text)),
            Form::Group { then, otherwise } => return self.group(node, then, otherwise),
            Form::Variable(_) => {
                let index = self.variable(node)?;
                Element::Attr(self.bind(node, index)?)
            }
            Form::Custom(name, arguments) => self.custom(name, arguments)?,
            Form::Directive("qualified", inner) => match self.all(inner)?[..] {
                [(Element::Attr(index), _)] => Element::Qualified(index),
                _ => return self.reject(node, "`qualified` takes one parameter"),
            },
            Form::Directive("params", _) => {
                let all =
                    (0..self.spec.params.len() as u16).filter(|&i| self.spec.self_type != Some(i));
                let all: Option<Vec<_>> =
                    all.map(|i| self.bind(node, i).map(Element::Attr)).collect();
                Element::Params(self.source.cx.arena.alloc_slice_copy(&all?))
            }
            Form::Directive("struct", members) => self.members(node, members)?,
            Form::Directive(name, _) => {
                let known = DIRECTIVES.iter().copied();
                self.source.unknown(node, "directive of types and attributes", name, known);
                return None;
            }
            Form::Text(_) | Form::Oilist(_) => {
                return self.reject(node, "a type or attribute cannot have this in its format");
            }
        };
        Some((element, self.shape(node, element)))
    }

    fn variable(&mut self, node: &FormatNode<'_>) -> Option<u16> {
        let Form::Variable(name) = node.form else {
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

    fn bind(&mut self, node: &FormatNode<'_>, index: u16) -> Option<u16> {
        if self.bound.contains(&index) {
            let name = self.param(index).name;
            return self.reject(node, &format!("the format already has `{name}`"));
        }
        self.bound.push(index);
        Some(index)
    }

    fn members(
        &mut self,
        node: &FormatNode<'_>,
        members: &[FormatNode<'_>],
    ) -> Option<Element<'a>> {
        let (elements, _) = unzip(self.source.cx.arena, self.all(members)?);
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

    fn custom(&mut self, name: &str, nodes: &[FormatNode<'_>]) -> Option<Element<'a>> {
        let arena = self.source.cx.arena;
        let (mut elements, mut arguments) = (Vec::new(), Vec::new());
        for node in nodes {
            let (index, given) = match &node.form {
                Form::Text(text) => {
                    let (element, argument) = self.source.text_argument(text);
                    elements.push(element);
                    arguments.push(argument);
                    continue;
                }
                Form::Directive("ref", inner) if inner.len() == 1 => {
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
        let hook = self.source.directives.add(arena, name, arguments);
        Some(Element::Custom(hook, arena.alloc_slice_copy(&elements)))
    }

    fn group(
        &mut self,
        node: &FormatNode<'_>,
        then: &[FormatNode<'_>],
        otherwise: &[FormatNode<'_>],
    ) -> Option<Resolved<'a>> {
        let (first, second) = (self.all(then), self.all(otherwise));
        let mut branches = [first?, second?];
        let (branch, position) = self.source.anchor(node, then, otherwise)?;
        let anchor = branches[branch][position].0;
        if matches!(anchor, Element::Literal(_)) || anchor.is_layout() {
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
        let leader = branches[0].iter_mut().find(|(element, _)| !element.is_layout());
        let Some((_, leader)) = leader else { return self.reject(node, "this group is empty") };
        leader.require();
        let arena = self.source.cx.arena;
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

    fn shape(&mut self, node: &FormatNode<'_>, element: Element<'a>) -> Shape<'a> {
        let optional = self.can_be_absent(&element);
        let comma = IrToken::Literal(",");
        match element {
            Element::Attr(index) | Element::Qualified(index) => {
                Shape::leaf(node, tokens::of_plain(self.param(index).storage), optional)
            }
            Element::Params(parts) => {
                let mut shapes = Vec::new();
                for (position, &part) in parts.iter().enumerate() {
                    let mut then = vec![self.shape(node, part)];
                    then[0].require();
                    if position > 0 {
                        then.insert(0, Shape::token(node, [comma]));
                    }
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
                        Some(IrToken::Literal(self.param(index).name))
                    }
                    _ => None,
                });
                let open_ended = parts.iter().any(|part| self.can_be_absent(part));
                let more = if open_ended { vec![comma] } else { Vec::new() };
                Shape::leaf(node, (keys.collect(), more), optional)
            }
            _ => Shape::token(node, []),
        }
    }

    /// Reports the parameters that the format leaves out.
    fn complete(&mut self) {
        for (index, param) in (0..).zip(self.spec.params) {
            if !self.bound.contains(&index) && self.spec.self_type != Some(index) {
                let message = format!("this format leaves out the parameter `{}`", param.name);
                self.source.missing(
                    message,
                    format!("add `${}`", param.name),
                    &format!("${}", param.name),
                );
            }
        }
    }
}
