//! Turns the holes and the junk in a tree into messages, one for each slip.

use super::token::{self, STATEMENT_WORDS};
use super::{File, Kind, Node, Tree};
use crate::{Diagnostic, Diagnostics, limits};

/// Reports the errors of the nodes from `first` on, and marks the nodes that they break.
pub(super) fn report(tree: &mut Tree<'_>, first: usize, diagnostics: &mut Diagnostics) {
    let mut walk = Walk { file: tree.file, diagnostics, last_error: None, broken: Vec::new() };
    let mut statements = tree.statements();
    statements.next = first as u32;
    statements.for_each(|statement| _ = walk.visit(statement, None));
    for index in walk.broken {
        tree.nodes[index as usize].is_broken = true;
    }
}

struct Walk<'a> {
    file: &'a File,
    diagnostics: &'a mut Diagnostics,
    /// The token of the last error, until the parser has found its feet again.
    last_error: Option<usize>,
    broken: Vec<u32>,
}

impl Walk<'_> {
    /// Returns whether `node` breaks its parent.
    fn visit(&mut self, node: Node<'_>, parent: Option<Node<'_>>) -> bool {
        let kind = node.kind();
        let at = node.data().first_token as usize;
        let is_hole = node.span().range().is_empty() && node.children().next().is_none();
        let is_error = is_hole || matches!(kind, Kind::Junk | Kind::Stray);
        if is_error {
            let follows = |last: usize| !self.file.tokens.kinds[last..at].contains(';');
            let follows = self.last_error.replace(at).is_some_and(follows);
            if !follows && self.diagnostics.error_count() < limits::ERRORS {
                self.diagnostics.push(self.describe(node, parent));
            }
        } else if kind == Kind::Set || is_statement(kind) {
            self.last_error = None;
        }
        // A statement that only lacks the `;` at the end of its line is understood.
        let is_understood = kind == Kind::NoSemicolon && self.ends_line(at);
        let mut is_broken = is_error && !is_understood;
        for child in node.children() {
            is_broken |= self.visit(child, Some(node));
        }
        if is_broken {
            self.broken.push(node.index);
        }
        is_broken && !matches!(kind, Kind::Body | Kind::Block)
    }

    /// Whether the token at index `at` is on a later line than the one before it.
    fn ends_line(&self, at: usize) -> bool {
        match self.file.tokens.offsets.get(at.saturating_sub(1)..=at) {
            Some(&[[_, end], [start, _]]) => {
                self.file.text[end as usize..start as usize].contains('\n')
            }
            _ => true,
        }
    }

    fn describe(&self, node: Node<'_>, parent: Option<Node<'_>>) -> Diagnostic {
        let (index, kinds) = (node.data().first_token, self.file.tokens.kinds.as_bytes());
        let at = index as usize;
        let next = kinds.get(at).copied().unwrap_or(token::UNKNOWN);
        let before = self.file.span(index, index);
        let here = if at < kinds.len() { self.file.span(index, index + 1) } else { before };
        let token = self.file.text[here.range()].lines().next().unwrap_or_default();
        let found = match token.chars().next() {
            None => "the end of the file".to_owned(),
            Some(unseen) if unseen.is_whitespace() || unseen.is_control() => {
                format!("the character U+{:04X}", u32::from(unseen))
            }
            Some(_) => format!("`{token}`"),
        };
        let expected = |what: &str| {
            // What is missing from the end of a line belongs to that line.
            let span = if self.ends_line(at) { before } else { here };
            Diagnostic::error(span, format!("expected {what}, found {found}"))
        };
        let unclosed = |closer: &str| {
            let error = expected(&format!("`,` or `{closer}`"));
            match parent {
                _ if next == token::DAG_NAME => error.fix(
                    format!("write `:{token}` to name the value before"),
                    before.to(here.start()),
                    ":",
                ),
                _ if token::starts_value(next) => error.fix("add the missing `,`", before, ","),
                Some(parent) => error.also(parent.first_token(), "this is still open").fix(
                    format!("add the missing `{closer}`"),
                    before,
                    closer,
                ),
                None => error,
            }
        };
        let parent_kind = parent.map(Node::kind);
        // The first word of a declaration, which may be a misspelt or a forgotten `let`.
        let field_type =
            parent.filter(|p| p.kind() == Kind::Field).and_then(|p| p.child(Kind::Type));

        match node.kind() {
            Kind::NoSemicolon if self.ends_line(at) || token == "}" => Diagnostic::error(
                before,
                format!("expected `;`, found {found}"),
            )
            .fix("add `;` at the end of the statement", before, ";"),
            Kind::NoSemicolon => expected("`;`"),
            Kind::NoName => match field_type {
                Some(word) if token == "=" => {
                    Diagnostic::error(word.span(), "expected `let` or a type before this name").fix(
                        format!("to set a field, write `let {} = ...;`", word.text()),
                        word.span().start(),
                        "let ",
                    )
                }
                _ if token::is_reserved(next) && !self.ends_line(at) => {
                    expected("a name").label("this is a keyword")
                }
                _ => expected("a name"),
            },
            Kind::NoBody if self.ends_line(at) => {
                expected("`;` or `{`").fix("add `;` at the end of the statement", before, ";")
            }
            Kind::NoBody if token == "=" || token::starts_value(next) => {
                expected("`:`, `;` or `{`")
                    .help("parent classes follow a `:`, with `,` between them")
            }
            Kind::NoBody => expected("`;` or `{`"),
            Kind::NoCloseBrace => {
                let error = expected("`}`").fix("add the missing `}`", before, "\n}");
                parent.into_iter().fold(error, |e, p| e.also(p.first_token(), "this is still open"))
            }
            Kind::NoCommaOrAngle => unclosed(">"),
            Kind::NoCommaOrBrace => unclosed("}"),
            Kind::NoCommaOrBracket => unclosed("]"),
            Kind::NoCommaOrParen if token == "," => {
                expected("an argument or `)`").fix("no `,` follows the operator of a dag", here, "")
            }
            Kind::NoCommaOrParen => unclosed(")"),
            Kind::NoDagName if next == token::NAME || token::is_reserved(next) => {
                expected("a `$name`").fix(format!("write `${token}`"), here.start(), "$")
            }
            Kind::NoDagName => expected("a `$name`"),
            Kind::NoValue if kinds[..at].ends_with(b",") => {
                let error = expected("a value");
                if matches!(token, ")" | ">" | "}") {
                    error.fix("remove the last `,`", self.file.span(index - 1, index), "")
                } else {
                    error
                }
            }
            Kind::NoValue if token == "'" => expected("a value").help("strings take double quotes"),
            Kind::NoValue => expected("a value"),
            Kind::NoIn if token == ";" => expected("`in`")
                .help("outside a record, `let` applies to the statements after its `in`"),
            Kind::NoIn => expected("`in`"),
            Kind::NoThen => expected("`then`"),
            Kind::NoCloseAngle => expected("`>`"),
            Kind::NoColon => expected("`:`"),
            Kind::NoComma => expected("`,`"),
            Kind::NoEquals => expected("`=`"),
            Kind::NoFileName => expected("a file name in double quotes"),
            Kind::NoInt => expected("a number"),
            Kind::NoOpenAngle => expected("`<`"),
            Kind::NoOpenBrace => expected("`{`"),
            Kind::NoOpenParen => expected("`(`"),
            Kind::NoType => expected("a type"),
            _ if matches!(token, ";" | "}") => {
                Diagnostic::error(here, format!("unexpected {found}")).fix("remove it", here, "")
            }
            _ if kinds[at..].starts_with(&[b'#', token::INCLUDE]) => Diagnostic::error(
                here,
                "unexpected `#`",
            )
            .fix("write `include` without the `#`", here, ""),
            _ if parent_kind == Some(Kind::Body) => {
                Diagnostic::error(here, format!("expected a field or `let`, found {found}"))
            }
            _ => Diagnostic::error(here, format!("expected a statement, found {found}"))
                .did_you_mean(token, STATEMENT_WORDS),
        }
    }
}

fn is_statement(kind: Kind) -> bool {
    use Kind::*;
    matches!(kind, Def | Defm | Defset | Deftype | Defvar | Class | Multiclass | Let)
        || matches!(kind, Foreach | If | Include | Assert | Dump)
}
