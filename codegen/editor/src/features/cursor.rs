//! A place in a document, and the syntax around it.

use lsp_types::{Position, TextDocumentPositionParams, Uri};
use opsmith_tablegen::syntax::{File, Kind, Node, Tree};
use opsmith_tablegen::{Diagnostics, FileId, Record, Sources, Span};

use crate::workspace::{Analysis, Document, Workspace, offset, path_of};

pub(super) struct Cursor<'a> {
    pub workspace: &'a Workspace,
    pub document: &'a Document,
    pub analysis: &'a Analysis,
    pub file: FileId,
    pub text: &'a str,
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    pub fn at(workspace: &'a Workspace, place: &TextDocumentPositionParams) -> Option<Self> {
        Self::new(workspace, &place.text_document.uri, place.position)
    }

    pub fn new(workspace: &'a Workspace, uri: &Uri, position: Position) -> Option<Self> {
        let path = path_of(uri);
        let document = workspace.document(&path)?;
        let analysis = document.analysis.as_deref()?;
        let file = analysis.file(&path)?;
        let text = analysis.sources.text(file);
        Some(Cursor { workspace, document, analysis, file, text, offset: offset(text, position) })
    }

    pub fn touches(&self, span: Span) -> bool {
        span.contains(Span::new(self.file, self.offset..self.offset))
    }

    pub fn snippet(&self, span: Span) -> &'a str {
        self.analysis.sources.snippet(span)
    }

    /// The name that the cursor touches, without any `$`. It may be empty.
    pub fn word(&self) -> Span {
        let on_dollar = self.text[self.offset..].starts_with('$');
        let (before, after) = self.text.split_at(self.offset + usize::from(on_dollar));
        let start = before.trim_end_matches(is_name_character).len();
        let end = self.text.len() - after.trim_start_matches(is_name_character).len();
        Span::new(self.file, start..end)
    }

    /// The defs that the `def` or `defm` around the cursor makes.
    pub fn defs(&self) -> Vec<Record<'a>> {
        let statement = with_syntax(&self.analysis.sources, self.file, |_, tree| {
            let is_def = |node: &Node<'_>| matches!(node.kind(), Kind::Def | Kind::Defm);
            path_to(tree, |node| self.touches(node.span()))
                .into_iter()
                .rfind(is_def)
                .map(Node::span)
        });
        let Some(statement) = statement else { return Vec::new() };
        let is_made_here = |def: &Record<'_>| {
            [def.span()].into_iter().chain(def.instantiated_from()).any(|it| statement.contains(it))
        };
        self.analysis
            .records()
            .defs()
            .filter(|def| !def.is_anonymous())
            .filter(is_made_here)
            .collect()
    }
}

pub(super) fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

/// Hands `read` a file as it is written, whatever its errors.
pub(super) fn with_syntax<T>(
    sources: &Sources,
    file: FileId,
    read: impl FnOnce(&File, &Tree<'_>) -> T,
) -> T {
    let known_already = &mut Diagnostics::default();
    let file = File::as_written(sources, file, known_already);
    read(&file, &file.parse(known_already))
}

/// The nodes that `encloses` holds for, from a top-level statement inwards.
pub(super) fn path_to<'t>(
    tree: &'t Tree<'t>,
    encloses: impl Fn(Node<'t>) -> bool,
) -> Vec<Node<'t>> {
    let outermost = tree.statements().find(|&node| encloses(node));
    std::iter::successors(outermost, |node| node.children().find(|&it| encloses(it))).collect()
}

pub(super) fn is_record(node: Node<'_>) -> bool {
    matches!(node.kind(), Kind::Class | Kind::Def | Kind::Defm)
}

/// The name that a statement, a field or a parameter declares.
pub(super) fn declared_name(node: Node<'_>) -> Option<Node<'_>> {
    node.child(Kind::Name).or(node.child(Kind::RecordName))
}
