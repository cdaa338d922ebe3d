//! The outline of a document, and the search for names in the workspace.

use lsp_types::{
    DocumentSymbol, DocumentSymbolResponse, Location, OneOf, Position, SymbolKind, Uri,
    WorkspaceSymbol, WorkspaceSymbolResponse,
};
use opsmith_tablegen::syntax::{Children, Kind};
use opsmith_tablegen::{FileId, Sources};

use super::cursor::{Cursor, declared_name, with_syntax};
use crate::workspace::{Workspace, range};

/// More would not be read, and a longer query finds the others.
const MOST_RESULTS: usize = 1000;

pub(crate) fn of_document(workspace: &Workspace, uri: &Uri) -> Option<DocumentSymbolResponse> {
    let cursor = Cursor::new(workspace, uri, Position::default())?;
    Some(outline(&cursor.analysis.sources, cursor.file).into())
}

pub(crate) fn of_workspace(workspace: &Workspace, query: &str) -> WorkspaceSymbolResponse {
    let mut found = Vec::new();
    for path in workspace.files() {
        let (Some(text), Some(uri)) = (workspace.text(&path), workspace.uri(&path)) else {
            continue;
        };
        let mut sources = Sources::default();
        let file = sources.add("", text);
        let mut pending = outline(&sources, file);
        while let Some(symbol) = pending.pop() {
            pending.extend(symbol.children.into_iter().flatten());
            if symbol.kind != SymbolKind::FIELD && matches(query, &symbol.name) {
                found.push(WorkspaceSymbol {
                    name: symbol.name,
                    kind: symbol.kind,
                    location: OneOf::Left(Location::new(uri.clone(), symbol.selection_range)),
                    tags: None,
                    container_name: None,
                    data: None,
                });
            }
        }
    }
    // The shortest names have the least that was not asked for.
    found.sort_by(|a, b| (a.name.len(), &a.name).cmp(&(b.name.len(), &b.name)));
    found.truncate(MOST_RESULTS);
    WorkspaceSymbolResponse::Nested(found)
}

/// Whether `name` has the letters of `query` in their order, case aside.
pub(super) fn matches(query: &str, name: &str) -> bool {
    let mut letters = name.chars();
    query.chars().all(|wanted| letters.any(|letter| letter.eq_ignore_ascii_case(&wanted)))
}

fn outline(sources: &Sources, file: FileId) -> Vec<DocumentSymbol> {
    with_syntax(sources, file, |_, tree| symbols(sources, tree.statements()))
}

fn symbols(sources: &Sources, nodes: Children<'_>) -> Vec<DocumentSymbol> {
    let mut found = Vec::new();
    for node in nodes {
        let kind = match node.kind() {
            Kind::Class | Kind::Multiclass => SymbolKind::CLASS,
            Kind::Def | Kind::Defm => SymbolKind::STRUCT,
            Kind::Defvar | Kind::Defset => SymbolKind::VARIABLE,
            Kind::Deftype => SymbolKind::TYPE_PARAMETER,
            Kind::Field => SymbolKind::FIELD,
            Kind::Let | Kind::Foreach | Kind::If | Kind::Block | Kind::Body => {
                found.extend(symbols(sources, node.children()));
                continue;
            }
            _ => continue,
        };
        let Some(name) = declared_name(node) else { continue };
        let origin = node.child(Kind::Parent).and_then(declared_name).or(node.child(Kind::Type));
        #[expect(deprecated, reason = "the protocol's type has the field")]
        found.push(DocumentSymbol {
            name: name.text().to_owned(),
            detail: origin.map(|it| it.text().to_owned()),
            kind,
            range: range(sources, node.span()),
            selection_range: range(sources, name.span()),
            children: Some(symbols(sources, node.children())),
            tags: None,
            deprecated: None,
        });
    }
    found
}
