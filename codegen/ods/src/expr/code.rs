//! The text of an expression, as pieces that each know where they were written.
//!
//! `SubstLeaves` and `Concat` splice text, and a piece need not be an expression or even balanced.
//! So the pieces are joined before they are parsed, and a position in the whole leads back to its
//! piece. Inline code is never part of the text: it stays a value, and becomes one token.

use std::ops::Range;

use opsmith_tablegen::{Record, Sources, Span, Value};

use super::failure::Failure;
use super::lexer::{self, Token};
use super::syntax::{self, Term};

#[derive(Clone, Default)]
pub(super) struct Code<'r> {
    text: String,
    /// In the order of the text, and none overlaps another. What is between them is glue.
    pieces: Vec<Piece<'r>>,
}

#[derive(Clone)]
struct Piece<'r> {
    /// Its place in the whole.
    range: Range<usize>,
    origin: Origin<'r>,
}

#[derive(Clone, Copy)]
enum Origin<'r> {
    /// A part of this string, from this offset on.
    Written(Value<'r>, usize),
    /// It takes up no text.
    Inline(Inline<'r>),
}

/// Code that is not parsed: Rust, or C++ that is no expression of ours.
#[derive(Clone, Copy)]
pub(super) struct Inline<'r> {
    pub(super) code: Value<'r>,
    /// The `CPred` that holds it, if it is C++.
    pub(super) cpp: Option<Record<'r>>,
}

impl<'r> Code<'r> {
    /// A string of a definition.
    pub(super) fn written(value: Option<Value<'r>>) -> Self {
        let Some(value) = value else { return Self::default() };
        let text = value.as_str().unwrap_or_default().to_owned();
        let pieces = vec![Piece { range: 0..text.len(), origin: Origin::Written(value, 0) }];
        Self { text, pieces }
    }

    /// Text that no author wrote.
    pub(super) fn glue(text: &str) -> Self {
        Self { text: text.to_owned(), pieces: Vec::new() }
    }

    /// Inline code that is applied to `$_self`, so that substitutions reach its subject.
    pub(super) fn inline(code: Inline<'r>) -> Self {
        let pieces = vec![Piece { range: 0..0, origin: Origin::Inline(code) }];
        Self { text: "($_self)".to_owned(), pieces }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// `parts` with `separator` between them.
    pub(super) fn join(parts: &[Self], separator: &str) -> Self {
        let mut whole = Self::default();
        for (index, part) in parts.iter().enumerate() {
            if index > 0 {
                whole.text.push_str(separator);
            }
            whole.append(part, 0..part.text.len());
        }
        whole
    }

    pub(super) fn between(self, before: &str, after: &str) -> Self {
        Self::join(&[Self::glue(before), self, Self::glue(after)], "")
    }

    pub(super) fn replace(&self, pattern: &str, replacement: &Self) -> Self {
        let mut whole = Self::default();
        let mut done = 0;
        for (start, _) in self.text.match_indices(pattern) {
            whole.append(self, done..start);
            whole.append(replacement, 0..replacement.text.len());
            done = start + pattern.len();
        }
        whole.append(self, done..self.text.len());
        whole
    }

    fn append(&mut self, other: &Self, range: Range<usize>) {
        let base = self.text.len();
        self.text.push_str(&other.text[range.clone()]);
        let first = other.pieces.partition_point(|piece| piece.range.end < range.start);
        for piece in other.pieces[first..].iter().take_while(|it| it.range.start < range.end) {
            let (start, end) = (piece.range.start.max(range.start), piece.range.end.min(range.end));
            let origin = match piece.origin {
                Origin::Written(..) if start == end => continue,
                Origin::Written(value, offset) => {
                    Origin::Written(value, offset + start - piece.range.start)
                }
                inline @ Origin::Inline(_) => inline,
            };
            let range = base + start - range.start..base + end - range.start;
            debug_assert!(self.pieces.last().is_none_or(|last| last.range.end <= range.start));
            self.pieces.push(Piece { range, origin });
        }
    }

    /// The inline code, in the order that [`Term::Inline`] counts it in.
    pub(super) fn inline_code(&self) -> Vec<Inline<'r>> {
        self.inline_pieces().map(|(_, code)| code).collect()
    }

    fn inline_pieces(&self) -> impl Iterator<Item = (usize, Inline<'r>)> {
        self.pieces.iter().filter_map(|piece| match piece.origin {
            Origin::Inline(code) => Some((piece.range.start, code)),
            Origin::Written(..) => None,
        })
    }

    pub(super) fn parse(&self) -> Result<Term, Failure> {
        let mut tokens = lexer::tokens(&self.text)?;
        for (index, (offset, _)) in self.inline_pieces().enumerate() {
            let position = tokens.partition_point(|(_, range)| range.start < offset);
            tokens.insert(position, (Token::Inline(index), offset..offset));
        }
        syntax::parse_located(tokens)
    }

    /// The places to blame for a failure, the most exact first.
    pub(super) fn places(&self, failure: &Failure, sources: &Sources) -> Vec<Span> {
        let exact = failure.range.clone().and_then(|range| {
            // A name may stand in quotes or after a `$`.
            let range = match self.text[range.clone()].find(&failure.word) {
                Some(at) if !failure.word.is_empty() => {
                    range.start + at..range.start + at + failure.word.len()
                }
                _ => range,
            };
            self.span(range, sources)
        });
        let pieces = self.pieces.iter().map(|piece| match piece.origin {
            Origin::Written(code, _) | Origin::Inline(Inline { code, .. }) => code.span(),
        });
        failure.in_rust.into_iter().chain(exact).chain(pieces).collect()
    }

    fn span(&self, range: Range<usize>, sources: &Sources) -> Option<Span> {
        let piece = self.pieces.iter().find(|piece| piece.range.contains(&range.start))?;
        let Origin::Written(value, offset) = piece.origin else { return None };
        let in_value = |position| offset + position - piece.range.start;
        Some(
            value.span_of(sources, in_value(range.start)..in_value(range.end.min(piece.range.end))),
        )
    }
}
