//! Syntax trees, whose nodes know their place in the file, so that a tool can edit its text.
//!
//! This module serves opsmith's own tools. It follows the grammar, and may change in any release.

mod errors;
mod include;
mod lexer;
pub(crate) mod literal;
mod nesting;
mod preprocessor;
mod token;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use pest::{Parser, Token};

use self::grammar::Grammar;
pub use self::grammar::Rule as Kind;
use self::lexer::Tokens;
pub use self::lexer::{Trivia, TriviaKind};
pub use self::token::{STATEMENT_WORDS, is_keyword};
pub use crate::limits::with_deep_stack;
use crate::{Diagnostic, Diagnostics, FileId, IncludeLink, Span};

#[allow(missing_docs)]
mod grammar {
    #[derive(pest_derive::Parser)]
    #[grammar = "syntax/grammar.pest"]
    pub(super) struct Grammar;
}

/// One inclusion of a file: the tokens that the preprocessor left, and the files that it includes.
#[derive(PartialEq, Eq)]
pub struct File {
    id: FileId,
    text: Arc<str>,
    tokens: Tokens,
    /// By the index of the `include` among the tokens.
    includes: Vec<(usize, File)>,
    /// Every `include` whose file was found, even if its guard leaves it empty.
    pub(crate) links: Vec<IncludeLink>,
}

impl File {
    /// Which file this is.
    pub fn id(&self) -> FileId {
        self.id
    }

    /// The files that it includes.
    pub fn includes(&self) -> impl Iterator<Item = &File> {
        self.includes.iter().map(|(_, file)| file)
    }

    /// Takes out the files of the `include`s that it starts with, and counts the tokens of those.
    pub(crate) fn take_preamble(&mut self) -> (Vec<File>, usize) {
        let kinds = self.tokens.kinds.as_bytes();
        let pairs = kinds.chunks(2).take_while(|pair| *pair == [token::INCLUDE, token::STRING]);
        let mut tokens = 2 * pairs.count();
        // Junk is reported with the statement before it.
        if kinds.get(tokens).is_some_and(|&next| !token::starts_statement(next)) {
            tokens = tokens.saturating_sub(2);
        }
        let files = self.includes.partition_point(|&(at, _)| at < tokens);
        (self.includes.drain(..files).map(|(_, file)| file).collect(), tokens)
    }

    /// The place of each token.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = Span> {
        self.tokens.offsets.iter().map(|&[start, end]| Span { file: self.id, start, end })
    }

    /// The comments and directives of a file that was read [as written](File::as_written).
    pub fn trivia(&self) -> &[Trivia] {
        &self.tokens.trivia
    }

    /// Parses the whole file.
    pub fn parse(&self, diagnostics: &mut Diagnostics) -> Tree<'_> {
        let mut tree = Tree::new(self);
        with_deep_stack(|| while tree.parse_statement(diagnostics) {});
        tree
    }

    /// The span of a run of tokens. An empty run stands right after the token before it.
    fn span(&self, first: u32, end: u32) -> Span {
        let offsets = &self.tokens.offsets;
        let last = end.checked_sub(1).map_or(0, |last| offsets[last as usize][1]);
        let start = if first < end { offsets[first as usize][0] } else { last };
        Span { file: self.id, start, end: last }
    }
}

/// Top-level statements of a file, as nodes in the order in which they start.
pub struct Tree<'a> {
    file: &'a File,
    nodes: Vec<NodeData>,
    /// How many tokens have been parsed.
    parsed: u32,
}

#[derive(Clone, Copy)]
struct NodeData {
    kind: Kind,
    is_broken: bool,
    first_token: u32,
    end_token: u32,
    /// The index of the first node that is not inside it.
    next: u32,
}

impl<'a> Tree<'a> {
    pub(crate) fn new(file: &'a File) -> Self {
        Tree::after(file, 0)
    }

    /// A tree for the statements that follow some tokens.
    pub(crate) fn after(file: &'a File, tokens: usize) -> Self {
        Tree { file, nodes: Vec::new(), parsed: tokens as u32 }
    }

    /// Forgets the statements so far, so that a large file is never in memory as a whole.
    pub(crate) fn clear(&mut self) {
        self.nodes.clear();
    }

    /// Adds the next top-level statement and any junk after it. Returns whether there was one.
    pub(crate) fn parse_statement(&mut self, diagnostics: &mut Diagnostics) -> bool {
        let (start, first) = (self.parsed, self.nodes.len());
        let rest = &self.file.tokens.kinds[start as usize..];
        if rest.is_empty() {
            return false;
        }
        let pairs = match Grammar::parse(Kind::top, rest) {
            Ok(pairs) => pairs,
            Err(error) => {
                let span = self.file.span(start, start + 1);
                diagnostics.push(Diagnostic::error(span, error.variant.message()));
                return false;
            }
        };
        // While a node is open, its `next` links to its parent.
        let mut open = u32::MAX;
        let mut has_errors = false;
        for token in pairs.tokens() {
            let (Token::Start { rule: kind, pos } | Token::End { rule: kind, pos }) = token;
            self.add_leaves(start + pos.pos() as u32);
            let count = self.nodes.len() as u32;
            if let Token::Start { .. } = token {
                self.push(kind, std::mem::replace(&mut open, count));
            } else {
                let node = &mut self.nodes[open as usize];
                node.end_token = self.parsed;
                has_errors |=
                    node.first_token == self.parsed || matches!(kind, Kind::Junk | Kind::Stray);
                open = std::mem::replace(&mut node.next, count);
            }
        }
        if has_errors {
            errors::report(self, first, diagnostics);
        }
        true
    }

    /// Passes the tokens before `end`, and adds those that are nodes.
    fn add_leaves(&mut self, end: u32) {
        while self.parsed < end {
            if let Some(kind) = token::leaf(self.file.tokens.kinds.as_bytes()[self.parsed as usize])
            {
                self.push(kind, self.nodes.len() as u32 + 1);
            }
            self.parsed += 1;
        }
    }

    fn push(&mut self, kind: Kind, next: u32) {
        let (first_token, end_token) = (self.parsed, self.parsed + 1);
        self.nodes.push(NodeData { kind, is_broken: false, first_token, end_token, next });
    }

    /// The top-level statements.
    pub fn statements(&self) -> Children<'_> {
        Children { tree: self, next: 0, end: self.nodes.len() as u32 }
    }
}

/// A part of a statement. `grammar.pest` shows the children of each [`Kind`].
#[derive(Clone, Copy)]
pub struct Node<'a> {
    tree: &'a Tree<'a>,
    index: u32,
}

impl<'a> Node<'a> {
    fn data(self) -> &'a NodeData {
        &self.tree.nodes[self.index as usize]
    }

    /// The rule that made it.
    pub fn kind(self) -> Kind {
        self.data().kind
    }

    /// Whether it has a syntax error, other than in a `Body` or a `Block` inside it.
    pub fn is_broken(self) -> bool {
        self.data().is_broken
    }

    /// Its text, with any comments in it.
    pub fn text(self) -> &'a str {
        &self.tree.file.text[self.span().range()]
    }

    /// From its first token to its last.
    pub fn span(self) -> Span {
        self.tree.file.span(self.data().first_token, self.data().end_token)
    }

    /// The span of its first token, such as the keyword of a statement.
    pub fn first_token(self) -> Span {
        let NodeData { first_token, end_token, .. } = *self.data();
        self.tree.file.span(first_token, end_token.min(first_token + 1))
    }

    /// The indices of its tokens among [`File::tokens`].
    pub fn tokens(self) -> Range<usize> {
        self.data().first_token as usize..self.data().end_token as usize
    }

    /// The nodes directly inside it.
    pub fn children(self) -> Children<'a> {
        Children { tree: self.tree, next: self.index + 1, end: self.data().next }
    }

    /// Its children of one kind.
    pub fn children_of(self, kind: Kind) -> impl Iterator<Item = Node<'a>> + Clone {
        self.children().filter(move |child| child.kind() == kind)
    }

    /// Its first child of one kind.
    pub fn child(self, kind: Kind) -> Option<Node<'a>> {
        self.children_of(kind).next()
    }

    /// Every node inside it, in the order in which they start.
    pub fn descendants(self) -> impl Iterator<Item = Node<'a>> {
        (self.index + 1..self.data().next).map(move |index| Node { index, ..self })
    }

    /// The content of a `String` or a `Code`.
    pub fn content(self) -> Cow<'a, str> {
        literal::content(self.text())
    }

    /// The file that an `Include` brings in, unless it is missing or its guard leaves it empty.
    pub fn included(self) -> Option<&'a File> {
        let includes = &self.tree.file.includes;
        let index =
            includes.binary_search_by_key(&(self.data().first_token as usize), |&(at, _)| at);
        Some(&includes[index.ok()?].1)
    }
}

/// Nodes that have one parent.
#[derive(Clone)]
pub struct Children<'a> {
    tree: &'a Tree<'a>,
    next: u32,
    end: u32,
}

impl<'a> Iterator for Children<'a> {
    type Item = Node<'a>;

    fn next(&mut self) -> Option<Node<'a>> {
        let node = (self.next < self.end).then_some(Node { tree: self.tree, index: self.next })?;
        self.next = node.data().next;
        Some(node)
    }
}
