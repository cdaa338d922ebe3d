//! Writes the tokens in order, with their comments, and measures what is yet to be written.

use std::ops::Range;

use opsmith_tablegen::syntax::TriviaKind;

use super::tokens::{Gap, Remark, Token};
use super::{CONTINUATION, WIDTH};

pub(super) struct Writer<'a> {
    /// The last one stands for the end of the file.
    tokens: &'a [Token<'a>],
    /// The first token that is not written yet.
    next: usize,
    lines: Vec<Line>,
    column: usize,
    /// The indentation of the last line that the layout asked for.
    indent: usize,
    pending: Option<Break>,
}

/// A line, which a code block or a comment in it may stretch over several.
#[derive(Default)]
struct Line {
    indent: usize,
    /// With its indentation.
    code: String,
    /// The comments after the code.
    trailing: String,
}

/// A line end before the next token.
#[derive(Clone, Copy)]
struct Break {
    indent: usize,
    remark_indent: usize,
    /// Whether a blank line is kept before the first remark or else the token.
    blank_before: bool,
    /// Whether a blank line is kept right before the token.
    blank_after: bool,
}

impl<'a> Writer<'a> {
    pub fn new(tokens: &'a [Token<'a>]) -> Self {
        Writer { tokens, next: 0, lines: Vec::new(), column: 0, indent: 0, pending: None }
    }

    pub fn token(&self, index: usize) -> &'a Token<'a> {
        &self.tokens[index]
    }

    pub fn next(&self) -> usize {
        self.next
    }

    /// The indentation of the line that the next token is on, comments aside.
    pub fn indent(&self) -> usize {
        self.pending.map_or(self.indent, |pending| pending.indent)
    }

    pub fn starts_line(&self) -> bool {
        self.pending.is_some()
    }

    /// The column at which the next token starts.
    pub fn column(&self) -> usize {
        let token = self.token(self.next);
        match self.pending {
            Some(pending) => pending.indent,
            None if !token.remarks.is_empty() => self.indent + CONTINUATION,
            None => self.column + usize::from(token.spaced),
        }
    }

    /// Indents what the next token opens as if that token started its line.
    pub fn indent_here(&mut self) {
        self.indent = self.column();
    }

    /// Starts a line with the next token.
    pub fn line(&mut self, indent: usize) {
        self.break_with(indent, indent, false, true);
    }

    /// The same, and keeps a blank line that stood there.
    pub fn paragraph(&mut self, indent: usize) {
        self.break_with(indent, indent, true, true);
    }

    /// Starts a line with a closing bracket. The comments before it stay with what it encloses.
    pub fn closing_line(&mut self, indent: usize, inner: usize) {
        self.break_with(indent, inner, true, false);
    }

    fn break_with(
        &mut self,
        indent: usize,
        remark_indent: usize,
        blank_before: bool,
        blank_after: bool,
    ) {
        self.pending = Some(Break { indent, remark_indent, blank_before, blank_after });
    }

    /// The column after `tokens`, if they can stand on one line from `column` on.
    fn end_of(&self, tokens: Range<usize>, mut column: usize) -> Option<usize> {
        for (index, token) in self.tokens[tokens.clone()].iter().enumerate() {
            let is_inner = index > 0;
            column += usize::from(is_inner && token.spaced) + token.width();
            let ends_line = token.is_multiline() && index + 1 < tokens.len();
            if column > WIDTH || ends_line || is_inner && !token.remarks.is_empty() {
                return None;
            }
        }
        Some(column)
    }

    /// Whether `tokens` fit on one line from `column` on. The last may open a code block.
    pub fn head_fits_at(&self, tokens: Range<usize>, column: usize) -> bool {
        self.end_of(tokens, column).is_some()
    }

    /// Whether the tokens before `end` fit on the current line. The last may open a code block.
    pub fn head_fits(&self, end: usize) -> bool {
        self.head_fits_at(self.next..end, self.column())
    }

    /// Whether `tokens` and the punctuation that must follow them fit on one line from `column` on.
    pub fn fits_at(&self, tokens: Range<usize>, column: usize) -> bool {
        !self.token(tokens.end - 1).is_multiline()
            && self.head_fits_at(tokens.start..self.after_punctuation(tokens.end), column)
    }

    /// Whether the tokens before `end` and the punctuation after them fit on the current line.
    pub fn fits(&self, end: usize) -> bool {
        self.fits_at(self.next..end, self.column())
    }

    /// The first token from `index` on that a line may start with.
    fn after_punctuation(&self, mut index: usize) -> usize {
        while self.token(index - 1).bare != ";" && self.token(index).remarks.is_empty() {
            match self.token(index).bare {
                "," | ";" | "#" | "{" | "in" | "then" => return index + 1,
                ")" | "]" | ">" => index += 1,
                ":" if !self.token(index).spaced => index += 2,
                _ => break,
            }
        }
        index
    }

    /// Writes the tokens before `end`. Only a comment starts another line among them.
    pub fn write_to(&mut self, end: usize) {
        while self.next < end {
            let token = self.token(self.next);
            if self.pending.is_some() || !token.remarks.is_empty() {
                self.start_line(token);
            } else if token.spaced {
                self.push(" ");
            }
            self.push(&token.text);
            self.next += 1;
        }
    }

    /// Writes the remarks before `token`, and its indentation.
    fn start_line(&mut self, token: &Token<'_>) {
        self.indent = self.indent();
        let indent = self.indent + CONTINUATION;
        let forced =
            Break { indent, remark_indent: indent, blank_before: false, blank_after: false };
        let line_break = self.pending.take().unwrap_or(forced);

        let mut keeps_blank = line_break.blank_before;
        let mut is_remark_line = false;
        for remark in &token.remarks {
            let is_directive = remark.kind == TriviaKind::Directive;
            if let Some(line) = self.lines.last_mut()
                && remark.gap <= Gap::Space
                && !is_directive
            {
                line.add_comment(remark, is_remark_line);
                continue;
            }
            let indent = if is_directive { 0 } else { line_break.remark_indent };
            self.new_line(indent, keeps_blank && remark.gap == Gap::BlankLine);
            match is_directive {
                true => self.push(&remark.text.split_whitespace().collect::<Vec<_>>().join(" ")),
                false => self.push(remark.text),
            }
            (keeps_blank, is_remark_line) = (true, true);
        }
        if !token.bare.is_empty() {
            let is_blank = keeps_blank && line_break.blank_after && token.gap == Gap::BlankLine;
            self.new_line(line_break.indent, is_blank);
        }
    }

    fn new_line(&mut self, indent: usize, after_blank: bool) {
        if after_blank && !self.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.lines.push(Line { indent, code: " ".repeat(indent), trailing: String::new() });
        self.column = indent;
    }

    fn push(&mut self, text: &str) {
        if let Some(line) = self.lines.last_mut() {
            line.code.push_str(text);
        }
        self.column = match text.rsplit_once('\n') {
            Some((_, last)) => last.chars().count(),
            None => self.column + text.chars().count(),
        };
    }

    pub fn finish(mut self, line_end: &str) -> String {
        debug_assert_eq!(self.next + 1, self.tokens.len(), "every token is written");
        self.paragraph(0);
        self.write_to(self.tokens.len());
        let mut text = String::new();
        for run in
            self.lines.chunk_by(|a, b| a.can_align() && b.can_align() && a.indent == b.indent)
        {
            let column = comment_column(run);
            for Line { code, trailing, .. } in run {
                let column = if trailing.is_empty() { 0 } else { column };
                text.extend([&format!("{code:column$}"), trailing, line_end]);
            }
        }
        text
    }
}

impl Line {
    fn add_comment(&mut self, comment: &Remark<'_>, is_remark_line: bool) {
        let text = if is_remark_line { &mut self.code } else { &mut self.trailing };
        text.extend([" ", comment.text]);
    }

    fn can_align(&self) -> bool {
        !self.trailing.is_empty() && !self.code.contains('\n') && !self.trailing.contains('\n')
    }
}

/// Where the comments of neighbouring lines start, or 0 if there is no room to line them up.
fn comment_column(lines: &[Line]) -> usize {
    let code = lines.iter().map(|line| line.code.chars().count()).max().unwrap_or(0);
    let comments = lines.iter().map(|line| line.trailing.chars().count()).max().unwrap_or(0);
    if code + comments <= WIDTH { code } else { 0 }
}
