//! Puts an author's Rust into a printed module as it was written.
//!
//! Each line ends in a comment with its place in the definitions. rustc quotes the line that an
//! error is on, and so leads back there.

use opsmith_ods::RustCode;
use proc_macro2::{TokenStream, TokenTree};
use quote::{ToTokens, format_ident};

const MARK: &str = "__AUTHORS_CODE_";

/// The code that the marks of one module stand for.
#[derive(Default)]
pub(super) struct Verbatim {
    pieces: Vec<Vec<Line>>,
}

struct Line {
    text: String,
    /// Whether it starts inside a string, where spaces count.
    continues_literal: bool,
}

impl Verbatim {
    /// A mark to print in place of `code`. It must be all that is in its block.
    pub(super) fn mark(&mut self, code: RustCode<'_>) -> TokenStream {
        let mark = format_ident!("{MARK}{}", self.pieces.len());
        self.pieces.push(lines(code));
        mark.into_token_stream()
    }

    /// Replaces each mark in a printed module.
    pub(super) fn fill(&self, printed: String) -> String {
        if self.pieces.is_empty() {
            return printed;
        }
        let mut filled = String::with_capacity(printed.len());
        for line in printed.lines() {
            let Some((before, piece, after)) = self.split(line) else {
                filled.extend([line, "\n"]);
                continue;
            };
            let outer = &line[..indent(line)];
            let mut inner = outer.to_owned();
            if !before.trim().is_empty() {
                filled.extend([before.trim_end(), "\n"]);
                inner.push_str("    ");
            }
            for Line { text, continues_literal } in piece {
                let inner = if *continues_literal || text.is_empty() { "" } else { &inner };
                filled.extend([inner, text, "\n"]);
            }
            if !after.is_empty() {
                filled.extend([outer, after.trim_start(), "\n"]);
            }
        }
        filled
    }

    /// What is before a line's mark, what that stands for, and what is after it.
    fn split<'l>(&self, line: &'l str) -> Option<(&'l str, &[Line], &'l str)> {
        let (before, rest) =
            line.split_once(MARK).filter(|_| !line.trim_start().starts_with("//"))?;
        let after = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        let index: usize = rest[..rest.len() - after.len()].parse().ok()?;
        Some((before, self.pieces.get(index)?, after))
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

fn lines(code: RustCode<'_>) -> Vec<Line> {
    let written: Vec<_> = code.text.lines().collect();
    debug_assert_eq!(written.len(), code.places.len());
    let mut continues = vec![false; written.len() + 1];
    mark_literals(code.text.parse().unwrap_or_default(), &mut continues);

    // The first line starts at the opening bracket.
    let later = written.iter().zip(&continues).skip(1);
    let later = later.filter(|(line, continues)| !**continues && !line.trim().is_empty());
    let common = later.map(|(line, _)| indent(line)).min().unwrap_or(0);
    let mut lines = Vec::new();
    for (index, (line, place)) in written.iter().zip(code.places).enumerate() {
        let (continues_literal, is_continued) = (continues[index], continues[index + 1]);
        let start = match index {
            _ if continues_literal => 0,
            0 => indent(line),
            _ => indent(line).min(common),
        };
        let text = match line[start..].trim_end() {
            _ if is_continued => line[start..].to_owned(),
            "" => continue,
            text => format!("{text} // {place}"),
        };
        lines.push(Line { text, continues_literal });
    }
    lines
}

/// Sets the flag of each line that starts inside a literal.
fn mark_literals(tokens: TokenStream, continues: &mut [bool]) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => mark_literals(group.stream(), continues),
            // A span counts lines from 1, and the flags from 0.
            TokenTree::Literal(literal) => {
                let (first, last) = (literal.span().start().line, literal.span().end().line);
                continues.iter_mut().take(last).skip(first).for_each(|flag| *flag = true);
            }
            TokenTree::Ident(_) | TokenTree::Punct(_) => {}
        }
    }
}
