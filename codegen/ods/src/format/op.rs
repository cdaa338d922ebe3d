//! Resolves the format of an op, and checks that it covers the whole op.

use opsmith_spec::readback::Proof;
use opsmith_spec::{Arity, Class, Element, Expr, Format, Hook, OpSpec, Presence, Trait, Typed};

use super::ambiguity::Shape;
use super::directives::Directives;
use super::doubts::ResolvedDefs;
use super::source::{Resolved, Source, unzip};
use super::syntax::{Form, FormatNode};
use super::tokens::{self, IrToken};
use crate::context::StageContext;
use crate::declared::{DeclaredOp, ValueGroup};
use crate::expr::settled_class;
use crate::infer::{TypeRule, solve};
use crate::read::PropertySyntax;

/// The directives of an op's format.
pub const DIRECTIVES: &[&str] = &[
    "attr-dict",
    "attr-dict-with-keyword",
    "custom",
    "functional-type",
    "oilist",
    "operands",
    "prop-dict",
    "qualified",
    "ref",
    "regions",
    "results",
    "successors",
    "type",
];

pub(super) fn resolve<'a, 'r>(
    cx: StageContext<'a, 'r>,
    declared: &DeclaredOp<'a, 'r>,
    directives: &mut Directives<'a>,
    defs: &ResolvedDefs<'a>,
) -> Option<Format<'a>> {
    let errors = cx.report.error_count();
    let source = Source::new(cx, directives, declared.record, declared.format?);
    let nodes = source.parse()?;
    let (spec, groups) = (&declared.op.spec, &declared.groups);
    let property_syntax = &declared.property_syntax;
    let mut resolver =
        OpResolver { source, spec, groups, property_syntax, bound: Vec::new(), referring: false };
    let (elements, shapes) = resolver.top_level(&nodes);
    // What a faulty element was meant to name would be reported as missing.
    if cx.report.error_count() > errors {
        return None;
    }
    let inferred = resolver.complete(&declared.rules);
    let format = Format::new(elements, inferred);
    if resolver.source.check_round_trip(&shapes) && cx.report.error_count() == errors {
        let may_be_followed = !spec.traits.contains(&Trait::Terminator);
        resolver.source.warn_of_doubts(
            &nodes,
            &Proof::of_op(&spec.format(format), defs),
            may_be_followed,
        );
    }
    Some(format)
}

pub(super) struct OpResolver<'s, 'a, 'r> {
    pub(super) source: Source<'s, 'a, 'r>,
    pub(super) spec: &'s OpSpec<'a>,
    groups: &'s [(Typed, ValueGroup<'a, 'r>)],
    pub(super) property_syntax: &'s [(&'a str, PropertySyntax<'a>)],
    /// What the format has read so far. `operands` and the like stand for each of their parts.
    bound: Vec<Element<'a>>,
    /// Whether the element at hand is inside `ref(...)`, and so must have been read already.
    pub(super) referring: bool,
}

impl<'a> OpResolver<'_, 'a, '_> {
    fn top_level(&mut self, nodes: &[FormatNode<'_>]) -> (&'a [Element<'a>], Vec<Shape<'a>>) {
        if let Some(anchor) = nodes.iter().find(|node| node.anchor) {
            self.source.fail(&anchor.range, "an anchor `^` belongs in an optional group `(...)?`");
        }
        let resolved = self.sequence(nodes);
        unzip(self.source.cx.arena, resolved)
    }

    pub(super) fn sequence(&mut self, nodes: &[FormatNode<'_>]) -> Vec<Resolved<'a>> {
        nodes
            .iter()
            .map(|node| match self.element(node) {
                Some(resolved) => self.with_property_syntax(node, resolved),
                None => (Element::NoSpace, Shape::Nothing),
            })
            .collect()
    }

    /// An element, or nothing after an error.
    pub(super) fn element(&mut self, node: &FormatNode<'_>) -> Option<Resolved<'a>> {
        let element = match &node.form {
            Form::Literal(text) => return Some(self.source.literal(node, text)),
            Form::Group { then, otherwise } => return self.group(node, then, otherwise),
            Form::Oilist(clauses) => return self.oilist(node, clauses),
            Form::Custom(name, arguments) => self.custom(name, arguments)?,
            Form::Text(_) => return self.reject(node, "a string is only an argument of `custom`"),
            Form::Variable(name) => match self.variable(node, name)? {
                Element::Type(_) => {
                    return self.reject(node, &format!("a result is written as `type(${name})`"));
                }
                element => self.bind(node, element)?,
            },
            Form::Directive(name, arguments) => self.directive(node, name, arguments)?,
        };
        Some((element, self.shape(node, element)))
    }

    pub(super) fn reject<T>(&mut self, node: &FormatNode<'_>, message: &str) -> Option<T> {
        self.source.fail(&node.range, message);
        None
    }

    /// What `$name` is. A result is given as its type.
    fn variable(&mut self, node: &FormatNode<'_>, name: &str) -> Option<Element<'a>> {
        let spec = self.spec;
        let all = (0..)
            .zip(spec.operands)
            .map(|(i, v)| (v.name, Element::Operand(i)))
            .chain((0..).zip(spec.attrs).map(|(i, a)| (a.name, Element::Attr(i))))
            .chain((0..).zip(spec.results).map(|(i, v)| (v.name, Element::Type(Typed::Result(i)))))
            .chain((0..).zip(spec.regions).map(|(i, r)| (r.name, Element::Region(i))))
            .chain((0..).zip(spec.successors).map(|(i, s)| (s.name, Element::Successor(i))))
            .filter(|(known, _)| !known.is_empty());
        let found = all.clone().find(|(known, _)| *known == name);
        if found.is_none() {
            // What the format has yet to name is the likelier meaning.
            let (bound, unbound): (Vec<_>, Vec<_>) = all.partition(|(_, e)| self.bound.contains(e));
            let known: Vec<_> =
                unbound.iter().chain(&bound).map(|(name, _)| format!("${name}")).collect();
            let what = "operand, result, attribute or region";
            self.source.unknown(node, what, &format!("${name}"), known.iter().map(String::as_str));
        }
        Some(found?.1)
    }

    fn directive(
        &mut self,
        node: &FormatNode<'_>,
        name: &str,
        arguments: &[FormatNode<'_>],
    ) -> Option<Element<'a>> {
        let element = match (name, arguments) {
            ("attr-dict", []) => Element::AttrDict,
            ("attr-dict-with-keyword", []) => Element::AttrDictWithKeyword,
            ("prop-dict", []) => Element::PropDict,
            ("operands", []) => Element::Operands,
            ("regions", []) => Element::Regions,
            ("successors", []) => Element::Successors,
            ("type", [typed]) => {
                let typed = self.typed(typed)?;
                return Some(self.bare_type(typed).unwrap_or(Element::Type(typed)));
            }
            ("functional-type", [inputs, results]) => {
                let (inputs, results) = (self.typed(inputs), self.typed(results));
                return Some(Element::FunctionalType(inputs?, results?));
            }
            ("qualified", [inner]) => {
                return match self.element(inner)?.0 {
                    Element::Attr(index) => Some(Element::Qualified(index)),
                    Element::Type(typed) | Element::BareType(typed, _) => {
                        Some(Element::Type(typed))
                    }
                    _ => self.reject(inner, "`qualified` takes an attribute or a `type(...)`"),
                };
            }
            ("results", _) => return self.reject(node, "results are written as `type(results)`"),
            ("ref", _) => return self.reject(node, "`ref` is only an argument of `custom`"),
            ("functional-type", _) => {
                return self.reject(node, "`functional-type` takes two arguments");
            }
            ("type" | "qualified", _) => {
                return self.reject(node, &format!("`{name}` takes one argument"));
            }
            _ => {
                self.source.unknown(node, "directive", name, DIRECTIVES.iter().copied());
                return None;
            }
        };
        self.bind(node, element)
    }

    /// An argument of `type` or `functional-type`.
    fn typed(&mut self, node: &FormatNode<'_>) -> Option<Typed> {
        let typed = match &node.form {
            Form::Directive("operands", _) => Some(Typed::Operands),
            Form::Directive("results", _) => Some(Typed::Results),
            Form::Variable(name) => match self.variable(node, name)? {
                Element::Operand(index) => Some(Typed::Operand(index)),
                Element::Type(result) => Some(result),
                _ => None,
            },
            Form::Directive(name, _) => {
                self.source.unknown(node, "directive", name, ["operands", "results"]);
                return None;
            }
            _ => None,
        };
        let Some(typed) = typed else {
            return self.reject(node, "only operands and results have a type in a format");
        };
        self.bind(node, Element::Type(typed)).map(|_| typed)
    }

    fn bare_type(&self, typed: Typed) -> Option<Element<'a>> {
        let (_, values) = self.groups.iter().find(|(known, _)| *known == typed)?;
        match settled_class(&values.spec.constraint.test, &Expr::Subject)? {
            Class::DialectType(name)
                if values.spec.arity == Arity::Single
                    && self.source.cx.catalog.has_own_syntax(name, values.constraint) =>
            {
                Some(Element::BareType(typed, name))
            }
            _ => None,
        }
    }

    /// Notes that the format reads an element, which it may do once.
    fn bind(&mut self, node: &FormatNode<'_>, element: Element<'a>) -> Option<Element<'a>> {
        let each =
            |count: usize, part: fn(u16) -> Element<'a>| (0..count as u16).map(part).collect();
        let parts: Vec<_> = match element {
            Element::Operands => each(self.spec.operands.len(), Element::Operand),
            Element::Regions => each(self.spec.regions.len(), Element::Region),
            Element::Successors => each(self.spec.successors.len(), Element::Successor),
            Element::Type(Typed::Operands) => {
                each(self.spec.operands.len(), |index| Element::Type(Typed::Operand(index)))
            }
            Element::Type(Typed::Results) => {
                each(self.spec.results.len(), |index| Element::Type(Typed::Result(index)))
            }
            Element::AttrDictWithKeyword => vec![Element::AttrDict],
            element => vec![element],
        };
        if self.referring {
            let read = parts.iter().all(|part| self.bound.contains(part));
            return if read {
                Some(element)
            } else {
                self.reject(node, "`ref` needs this to be read earlier")
            };
        }
        if parts.iter().any(|part| self.bound.contains(part)) {
            return self.reject(node, "the format already has this");
        }
        self.bound.extend(parts);
        Some(element)
    }

    /// How many of a thing an element reads.
    pub(super) fn arity(&self, element: Element<'a>) -> Arity {
        let spec = self.spec;
        match element {
            Element::Operand(i) | Element::Type(Typed::Operand(i)) => {
                spec.operands[usize::from(i)].arity
            }
            Element::Type(Typed::Result(i)) => spec.results[usize::from(i)].arity,
            Element::Region(i) => spec.regions[usize::from(i)].arity,
            Element::Successor(i) => spec.successors[usize::from(i)].arity,
            Element::Attr(i) | Element::Qualified(i) => match spec.attrs[usize::from(i)].presence {
                Presence::Optional | Presence::OptionalOr(_) => Arity::Optional,
                Presence::Required | Presence::Default(_) => Arity::Single,
            },
            Element::Operands | Element::Regions | Element::Successors | Element::Type(_) => {
                Arity::Variadic
            }
            _ => Arity::Single,
        }
    }

    fn shape(&self, node: &FormatNode<'_>, element: Element<'a>) -> Shape<'a> {
        let spec = self.spec;
        let arity = self.arity(element);
        let optional = match element {
            Element::AttrDict | Element::AttrDictWithKeyword | Element::PropDict => true,
            Element::Operands | Element::Type(Typed::Operands) => {
                spec.operands.iter().all(|v| v.arity != Arity::Single)
            }
            Element::Regions => spec.regions.iter().all(|r| r.arity != Arity::Single),
            Element::Successors => spec.successors.iter().all(|s| s.arity != Arity::Single),
            Element::Type(Typed::Results) => spec.results.iter().all(|v| v.arity != Arity::Single),
            _ => arity != Arity::Single,
        };
        let first = match element {
            Element::Attr(index) | Element::Qualified(index) => {
                return Shape::leaf(
                    node,
                    tokens::of_attr(&spec.attrs[usize::from(index)]),
                    optional,
                );
            }
            Element::Operand(_) | Element::Type(_) if matches!(arity, Arity::Nested(_)) => {
                IrToken::Literal("(")
            }
            Element::Operand(_) | Element::Operands => IrToken::Value,
            Element::Region(_) | Element::Regions | Element::AttrDict => IrToken::Literal("{"),
            Element::Successor(_) | Element::Successors => IrToken::Block,
            Element::Type(_) => IrToken::Type,
            Element::FunctionalType(..) => IrToken::Literal("("),
            Element::AttrDictWithKeyword => IrToken::Literal("attributes"),
            Element::PropDict => IrToken::Literal("<"),
            _ => return Shape::token(node, []),
        };
        let mut more = Vec::new();
        if matches!(arity, Arity::Variadic | Arity::Nested(_)) {
            more.push(IrToken::Literal(","));
        }
        if first == IrToken::Type || matches!(element, Element::FunctionalType(..)) {
            more.push(IrToken::Angle);
        }
        Shape::leaf(node, (vec![first], more), optional)
    }

    /// Reports what the format leaves out, and returns the types that follow from the others.
    fn complete(&mut self, rules: &[TypeRule<'a>]) -> &'a [(Typed, Expr<'a>)] {
        let spec = self.spec;
        let parts = (0..)
            .zip(spec.operands)
            .map(|(i, v)| (Element::Operand(i), "operand", v.name))
            .chain((0..).zip(spec.regions).map(|(i, r)| (Element::Region(i), "region", r.name)))
            .chain(
                (0..)
                    .zip(spec.successors)
                    .map(|(i, s)| (Element::Successor(i), "successor", s.name)),
            );
        for (_, noun, name) in parts.filter(|(element, ..)| !self.bound.contains(element)) {
            let (message, fix) = match name {
                "" => (format!("this format leaves out an unnamed {noun}"), format!("{noun}s")),
                _ => (format!("this format leaves out the {noun} `{name}`"), format!("${name}")),
            };
            self.source.missing(message, format!("add `{fix}`"), &fix);
        }
        if !self.bound.contains(&Element::AttrDict) {
            let message = "this format has no place for other attributes".to_owned();
            self.source.missing(message, "add `attr-dict`".to_owned(), "attr-dict");
        }
        self.check_properties();

        let written = |typed| self.bound.contains(&Element::Type(typed));
        let mut results = (0..spec.results.len() as u16).map(Typed::Result);
        let by_hook = spec.has_hook(Hook::InferTypes) && !results.any(written);
        let usable =
            rules.iter().filter(|rule| !by_hook || matches!(rule.target, Typed::Operand(_)));
        let inferred = solve(&usable.copied().collect::<Vec<_>>(), written);
        let mut known: Vec<_> = inferred.iter().map(|(typed, _)| *typed).collect();
        for &(typed, values) in self.groups {
            let is_result = matches!(typed, Typed::Result(_));
            if written(typed) || known.contains(&typed) || (is_result && by_hook) {
                continue;
            }
            let (noun, name) = (if is_result { "result" } else { "operand" }, values.spec.name);
            let (subject, fix) = match name {
                "" => (format!("an unnamed {noun}"), format!("type({noun}s)")),
                _ => (format!("the {noun} `{name}`"), format!("type(${name})")),
            };
            self.source.missing(
                format!("the type of {subject} is neither in this format nor inferred"),
                format!("add `{fix}`, or a trait such as `AllTypesMatch` that settles it"),
                &format!("`:` {fix}"),
            );
            // Whatever follows from this type is no second fault.
            known.push(typed);
            let more = solve(rules, |typed| written(typed) || known.contains(&typed));
            known.extend(more.iter().map(|(typed, _)| *typed));
        }
        self.source.cx.arena.alloc_slice_copy(&inferred)
    }

    fn check_properties(&mut self) {
        let unwritten = (0..)
            .zip(self.spec.attrs)
            .find(|(index, attr)| attr.plain && !self.bound.contains(&Element::Attr(*index)));
        if let Some((_, property)) = unwritten
            && !self.bound.contains(&Element::PropDict)
            && !self.source.cx.catalog.upstream
        {
            let message = format!("this format leaves out the property `{}`", property.name);
            self.source.missing(
                message,
                format!("add `${}` or `prop-dict`", property.name),
                "prop-dict",
            );
        }
    }
}
