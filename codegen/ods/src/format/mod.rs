//! Reads an `assemblyFormat`: its syntax, then its names, then whether it round-trips.

mod ambiguity;
mod def;
mod directives;
mod op;
mod op_groups;
mod syntax;
mod tokens;

use std::ops::Range;

use opsmith_spec::{DefSpec, Element, Format, OpSpec};
use opsmith_tablegen::{Diagnostic, Record, Span, Value};

use self::ambiguity::Shape;
pub(crate) use self::directives::Directives;
use self::syntax::Node;
use crate::fields::Fields;
use crate::infer::Rule;
use crate::read::{Reader, Signature};

const WAIVER: &str = "`let allowAmbiguousFormat = 1;` accepts this, to match an existing syntax";

/// An element, beside the tokens that it reads.
type Resolved<'a> = (Element<'a>, Shape<'a>);

/// The format at hand.
struct Source<'s, 'a, 'r> {
    reader: &'s mut Reader<'a, 'r>,
    text: Value<'r>,
    /// Whether the definition accepts that it may not round-trip.
    waived: bool,
}

impl<'a, 'r> Reader<'a, 'r> {
    pub(crate) fn op_format(
        &mut self,
        op: Record<'r>,
        text: Value<'r>,
        spec: &OpSpec<'a>,
        signature: &Signature<'a, 'r>,
        rules: &[Rule<'a>],
    ) -> Option<Format<'a>> {
        let errors = self.error_count();
        let mut source = Source { reader: self, text, waived: op.flag("allowAmbiguousFormat") };
        let nodes = source.parse()?;
        let mut resolver = op::Resolver::new(source, spec, signature);
        let (elements, shapes) = resolver.top_level(&nodes);
        // What a faulty element was meant to name would be reported as missing.
        if resolver.source.reader.error_count() > errors {
            return None;
        }
        let inferred = resolver.complete(rules);
        resolver.source.check_round_trip(&shapes);
        Some(Format::new(elements, inferred))
    }

    pub(crate) fn def_format(
        &mut self,
        def: Record<'r>,
        text: Value<'r>,
        spec: &DefSpec<'a>,
    ) -> &'a [Element<'a>] {
        let errors = self.error_count();
        let mut source = Source { reader: self, text, waived: def.flag("allowAmbiguousFormat") };
        let Some(nodes) = source.parse() else { return &[] };
        let mut resolver = def::Resolver::new(source, spec);
        let (elements, shapes) = resolver.sequence(&nodes);
        if resolver.source.reader.error_count() == errors {
            resolver.complete();
            resolver.source.check_round_trip(&shapes);
        }
        elements
    }
}

impl<'a, 'r> Source<'_, 'a, 'r> {
    fn parse(&mut self) -> Option<Vec<Node<'r>>> {
        let parsed = syntax::parse(self.text.as_str()?);
        parsed.map_err(|(range, message)| self.fail(&range, message)).ok()
    }

    fn span(&self, range: &Range<usize>) -> Span {
        self.reader.authors_place([self.text.span_of(self.reader.sources, range.clone())])
    }

    fn error(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(range), message.into())
    }

    fn fail(&mut self, range: &Range<usize>, message: impl Into<String>) {
        let error = self.error(range, message);
        self.reader.error(error);
    }

    /// Reports something that the format as a whole lacks.
    fn missing(&mut self, message: String, help: String) {
        let span = self.reader.authors_place([self.text.span()]);
        self.reader.error(Diagnostic::error(span, message).help(help));
    }

    fn unknown<'k>(
        &mut self,
        node: &Node<'_>,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        let error = self.error(&node.range, format!("there is no {what} `{word}`"));
        self.reader.error(error.did_you_mean(word, known));
    }

    /// A literal, which may only be layout.
    fn literal(&mut self, node: &Node<'_>, text: &str) -> Resolved<'a> {
        let layout = match text {
            "" => Element::NoSpace,
            " " => Element::Space,
            "\\n" | "\n" => Element::Newline,
            _ => {
                if !tokens::is_literal(text) {
                    let error = self.error(&node.range, format!("`{text}` is not one token of IR"));
                    self.reader.error(error.help(format!(
                        "a literal is a keyword, or one of {}",
                        tokens::PUNCTUATION.join(" ")
                    )));
                }
                let text = self.reader.keep(text);
                return (Element::Literal(text), Shape::token(node, tokens::of_literal(text)));
            }
        };
        (layout, if layout == Element::NoSpace { Shape::Nothing } else { Shape::Gap })
    }

    fn check_round_trip(&mut self, shapes: &[Shape<'a>]) {
        let Some(clash) = ambiguity::find(shapes).filter(|_| !self.waived) else {
            return;
        };
        let text = self.text.as_str().unwrap_or_default();
        let (earlier, later) = (&text[clash.earlier.clone()], &text[clash.later.clone()]);
        let help = if earlier == "attr-dict" {
            "write `attr-dict-with-keyword`, or move `attr-dict`".to_owned()
        } else if earlier == later {
            "start each with a keyword of its own, or use `oilist`".to_owned()
        } else {
            format!("put a keyword before {later}, or brackets around {earlier}")
        };
        let (first, token) = (self.span(&clash.earlier), clash.token);
        self.reader.strict(
            self.span(&clash.later),
            "this format is ambiguous".to_owned(),
            |error| {
                error
                    .label(format!("this may start with {token}"))
                    .also(first, format!("but this would read {token} as its own"))
                    .help(help)
                    .note(WAIVER)
            },
        );
    }
}

/// Splits resolved elements into a table and their shapes.
fn unzip<'a>(
    arena: &'a bumpalo::Bump,
    resolved: Vec<Resolved<'a>>,
) -> (&'a [Element<'a>], Vec<Shape<'a>>) {
    let (elements, shapes): (Vec<_>, _) = resolved.into_iter().unzip();
    (arena.alloc_slice_copy(&elements), shapes)
}

fn is_layout(element: &Element<'_>) -> bool {
    matches!(element, Element::Space | Element::NoSpace | Element::Newline)
}

/// What groups and custom directives have in common, in ops and in types and attributes.
impl<'a> Source<'_, 'a, '_> {
    /// The branch of a group that has the anchor, and its position there.
    fn anchor(
        &mut self,
        group: &Node<'_>,
        then: &[Node<'_>],
        otherwise: &[Node<'_>],
    ) -> Option<(usize, usize)> {
        let branches = [then, otherwise];
        let mut anchors = (0..2).flat_map(|branch| {
            (0..branches[branch].len())
                .filter(move |&at| branches[branch][at].anchor)
                .map(move |at| (branch, at))
        });
        match (anchors.next(), anchors.next()) {
            (Some(anchor), None) => return Some(anchor),
            (_, Some((branch, at))) => {
                self.fail(&branches[branch][at].range, "a group has one anchor")
            }
            (None, _) => {
                let error = self.error(&group.range, "this optional group has no anchor");
                self.reader
                    .error(error.help("put `^` after the element that decides if it is printed"));
            }
        }
        None
    }

    fn lost_without_anchor(&mut self, node: &Node<'_>) {
        if !self.waived && !self.reader.upstream {
            self.reader.error(
                self.error(&node.range, "this is not printed when the group's anchor is absent")
                    .help("give it an optional group of its own")
                    .note(WAIVER),
            );
        }
    }

    fn text_argument(&self, text: &str) -> (Element<'a>, crate::DirectiveArgument<'a>) {
        let argument =
            crate::DirectiveArgument { name: "text", piece: crate::Piece::Text, given: true };
        (Element::Text(self.reader.keep(&text.replace("\\\"", "\""))), argument)
    }
}
