//! The text of a format, and what resolving it has in common for ops, types and attributes.

use std::ops::Range;

use opsmith_spec::Element;
use opsmith_tablegen::{Diagnostic, Record, Span, Value};

use super::ambiguity::{self, Shape};
use super::directives::Directives;
use super::syntax::{self, FormatNode};
use super::tokens;
use crate::context::StageContext;
use crate::fields::Fields;
use crate::model::{DirectiveArgument, Piece};

const WAIVER: &str = "`let allowAmbiguousFormat = 1;` accepts this, to match an existing syntax";

/// An element, beside the tokens that it reads.
pub(super) type Resolved<'a> = (Element<'a>, Shape<'a>);

/// The format at hand.
pub(super) struct Source<'s, 'a, 'r> {
    pub(super) cx: StageContext<'a, 'r>,
    pub(super) directives: &'s mut Directives<'a>,
    text: Value<'r>,
    /// Whether the definition accepts that it may not round-trip.
    waived: bool,
}

impl<'s, 'a, 'r> Source<'s, 'a, 'r> {
    pub(super) fn new(
        cx: StageContext<'a, 'r>,
        directives: &'s mut Directives<'a>,
        owner: Record<'r>,
        text: Value<'r>,
    ) -> Self {
        cx.report.enter(owner);
        Self { cx, directives, text, waived: owner.flag("allowAmbiguousFormat") }
    }

    pub(super) fn parse(&self) -> Option<Vec<FormatNode<'r>>> {
        let parsed = syntax::parse(self.text.as_str()?);
        parsed.map_err(|(range, message)| self.fail(&range, message)).ok()
    }

    pub(super) fn span(&self, range: &Range<usize>) -> Span {
        self.cx.report.authors_place([self.text.span_of(self.cx.catalog.sources, range.clone())])
    }

    pub(super) fn error(&self, range: &Range<usize>, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span(range), message.into())
    }

    pub(super) fn fail(&self, range: &Range<usize>, message: impl Into<String>) {
        let error = self.error(range, message);
        self.cx.report.error(error);
    }

    /// Reports an `element` that the format as a whole lacks. An editor can add it at the end.
    pub(super) fn missing(&self, message: String, help: String, element: &str) {
        let error = Diagnostic::error(self.cx.report.authors_place([self.text.span()]), message);
        let text = self.text.as_str().unwrap_or_default().trim_end();
        let last = text.floor_char_boundary(text.len().saturating_sub(1))..text.len();
        let span = self.span(&last);
        self.cx.report.error(match self.cx.catalog.sources.snippet(span) == &text[last] {
            true => error.fix(help, span.end(), format!(" {element}")),
            false => error.help(help),
        });
    }

    pub(super) fn unknown<'k>(
        &self,
        node: &FormatNode<'_>,
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) {
        let error = self.error(&node.range, format!("there is no {what} `{word}`"));
        self.cx.report.error(error.did_you_mean(word, known));
    }

    /// A literal, which may only be layout.
    pub(super) fn literal(&self, node: &FormatNode<'_>, text: &str) -> Resolved<'a> {
        let layout = match text {
            "" => Element::NoSpace,
            " " => Element::Space,
            "\\n" | "\n" => Element::Newline,
            _ => {
                if !tokens::is_literal(text) {
                    let error = self.error(&node.range, format!("`{text}` is not one token of IR"));
                    self.cx.report.error(error.help(format!(
                        "a literal is a keyword, or one of {}",
                        tokens::PUNCTUATION.join(" ")
                    )));
                }
                let text = self.cx.keep(text);
                return (Element::Literal(text), Shape::token(node, tokens::of_literal(text)));
            }
        };
        (layout, if layout == Element::NoSpace { Shape::Nothing } else { Shape::Gap })
    }

    /// Rejects the format if two of its elements clash. Returns whether there is more to be said
    /// of it: not if it clashes, nor if the definition accepts that.
    pub(super) fn check_round_trip(&self, shapes: &[Shape<'a>]) -> bool {
        if self.waived {
            return false;
        }
        let Some(clash) = ambiguity::find(shapes) else { return true };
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
        self.cx.report.strict(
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
        false
    }
}

/// Splits resolved elements into a table and their shapes.
pub(super) fn unzip<'a>(
    arena: &'a bumpalo::Bump,
    resolved: Vec<Resolved<'a>>,
) -> (&'a [Element<'a>], Vec<Shape<'a>>) {
    let (elements, shapes): (Vec<_>, _) = resolved.into_iter().unzip();
    (arena.alloc_slice_copy(&elements), shapes)
}

/// What groups and custom directives have in common, in ops and in types and attributes.
impl<'a> Source<'_, 'a, '_> {
    /// The branch of a group that has the anchor, and its position there.
    pub(super) fn anchor(
        &self,
        group: &FormatNode<'_>,
        then: &[FormatNode<'_>],
        otherwise: &[FormatNode<'_>],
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
                self.cx
                    .report
                    .error(error.help("put `^` after the element that decides if it is printed"));
            }
        }
        None
    }

    pub(super) fn lost_without_anchor(&self, node: &FormatNode<'_>) {
        if !self.waived && !self.cx.catalog.upstream {
            self.cx.report.error(
                self.error(&node.range, "this is not printed when the group's anchor is absent")
                    .help("give it an optional group of its own")
                    .note(WAIVER),
            );
        }
    }

    pub(super) fn text_argument(&self, text: &str) -> (Element<'a>, DirectiveArgument<'a>) {
        let argument = DirectiveArgument { name: "text", piece: Piece::Text, given: true };
        (Element::Text(self.cx.keep(&text.replace("\\\"", "\""))), argument)
    }
}
