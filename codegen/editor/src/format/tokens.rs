//! The tokens of a file, each with what stands between it and the one before.

use std::borrow::Cow;

use opsmith_tablegen::Span;
use opsmith_tablegen::syntax::{File, Tree, TriviaKind};

use super::spacing;

pub(super) struct Token<'a> {
    /// The token, after any comments such as `/*name=*/` that share its line.
    pub text: Cow<'a, str>,
    /// The token alone. The one that stands for the end of the file is empty.
    pub bare: &'a str,
    /// Whether a space parts it from the token before, when both are on one line.
    pub spaced: bool,
    /// The comments and directives before it that end their line.
    pub remarks: Vec<Remark<'a>>,
    pub gap: Gap,
}

/// A comment or a directive.
pub(super) struct Remark<'a> {
    pub text: &'a str,
    pub kind: TriviaKind,
    pub gap: Gap,
}

/// The white space that stood before something.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Space,
    LineEnd,
    BlankLine,
}

impl Token<'_> {
    /// The width of its first line.
    pub fn width(&self) -> usize {
        self.text.lines().next().map_or(0, |line| line.chars().count())
    }

    pub fn is_multiline(&self) -> bool {
        self.bare.contains('\n')
    }

    pub fn has_inline_comment(&self) -> bool {
        self.text.len() > self.bare.len()
    }
}

pub(super) fn read<'a>(text: &'a str, file: &File, tree: &Tree<'_>) -> Vec<Token<'a>> {
    let end = Span::new(file.id(), text.len()..text.len());
    let spans: Vec<_> = file.tokens().chain([end]).collect();
    let bare: Vec<_> = spans.iter().map(|span| &text[span.range()]).collect();
    let spaces = spacing::spaces(&bare, tree);

    let mut trivia = file.trivia().iter().peekable();
    let mut previous_end = 0;
    let mut gap_before = |span: Span| {
        let between = &text[previous_end..span.range().start];
        previous_end = span.range().end;
        match between.matches('\n').count() {
            0 if between.is_empty() => Gap::None,
            0 => Gap::Space,
            1 => Gap::LineEnd,
            _ => Gap::BlankLine,
        }
    };
    let mut tokens = Vec::with_capacity(spans.len());
    for (index, &span) in spans.iter().enumerate() {
        let mut remarks = Vec::new();
        while let Some(next) = trivia.next_if(|next| next.span.start < span.start) {
            let text = text[next.span.range()].trim_end();
            remarks.push(Remark { text, kind: next.kind, gap: gap_before(next.span) });
        }
        let (bare, spaced, gap) = (bare[index], spaces[index], gap_before(span));
        let mut token = Token { text: bare.into(), bare, spaced, remarks, gap };
        token.take_inline_comments();
        // A comment is not glued to a value, even before a `,`.
        token.spaced |= token.has_inline_comment() && !tokens.last().is_some_and(is_opener);
        tokens.push(token);
    }
    tokens
}

fn is_opener(token: &Token<'_>) -> bool {
    matches!(token.bare, "(" | "[" | "<")
}

impl Token<'_> {
    /// Moves the comments that the token follows on their line from its remarks to its text.
    fn take_inline_comments(&mut self) {
        let is_inline =
            |it: &mut Remark<'_>| it.kind == TriviaKind::BlockComment && !it.text.contains('\n');
        let mut pieces = vec![];
        while self.gap <= Gap::Space
            && !self.bare.is_empty()
            && let Some(comment) = self.remarks.pop_if(is_inline)
        {
            pieces.extend([if self.gap == Gap::Space { " " } else { "" }, comment.text]);
            self.gap = comment.gap;
        }
        if !pieces.is_empty() {
            self.text = pieces.into_iter().rev().chain([self.bare]).collect::<String>().into();
        }
    }
}
