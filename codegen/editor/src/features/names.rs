//! What a name stands for.
//!
//! Each use is linked to a declaration, and declarations of one thing to each other: a field that
//! two parents have, or an operand that many ops declare for one inherited format. So the uses of
//! a name are all that links lead to.

use std::path::{Path, PathBuf};

use lsp_types::Range;
use opsmith_tablegen::{FileId, Global, Reference, Sources, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use super::cursor::{Cursor, is_record, path_to, with_syntax};
use super::parts::{self, Mention};
use crate::workspace::{Analysis, Workspace, offset, range};

/// The name at a cursor.
pub(super) struct Name<'a> {
    pub text: &'a str,
    pub span: Span,
    /// Never empty.
    pub declarations: Vec<Span>,
}

impl<'a> Name<'a> {
    pub fn at(cursor: &Cursor<'a>) -> Option<Self> {
        let mut span = cursor.word();
        if cursor.text[..span.range().start].ends_with('$') {
            span.end = span.start + parts::without_result_number(cursor.snippet(span)).len() as u32;
        }
        let text = cursor.snippet(span);
        let links = links(cursor.analysis, cursor.file, text).into_iter();
        let mut declarations: Vec<_> =
            links.filter(|it| it.name == span).map(|it| it.declaration).collect();
        declarations.sort();
        declarations.dedup();
        if declarations.len() > 1 {
            declarations.retain(|&it| it != span);
        }
        if declarations.is_empty() && !is_in_text(cursor) {
            declarations.push(global(cursor.analysis, text)?);
        }
        (!declarations.is_empty()).then_some(Name { text, span, declarations })
    }
}

/// Whether the cursor is in a comment or a string.
fn is_in_text(cursor: &Cursor<'_>) -> bool {
    let word = cursor.word();
    with_syntax(&cursor.analysis.sources, cursor.file, |file, _| file.tokens().all(|it| it != word))
}

/// Looks a name up by its spelling, for a statement that an error kept from being evaluated.
fn global(analysis: &Analysis, name: &str) -> Option<Span> {
    let record = analysis.records().def(name).or(analysis.records().class(name));
    let mut others = analysis.inspection.globals.iter().map(|global| match *global {
        Global::Variable(span) | Global::Multiclass(span) | Global::Type(span) => span,
    });
    record.map(|it| it.span()).or_else(|| others.find(|&it| analysis.sources.snippet(it) == name))
}

/// The links of all that is spelt `name`. Records that were not evaluated count only in `file`.
fn links(analysis: &Analysis, file: FileId, name: &str) -> Vec<Reference> {
    let sources = &analysis.sources;
    let mut links = analysis.inspection.references.clone();
    links.retain(|link| sources.snippet(link.name) == name);

    let mut link_all = |mentions: Vec<Mention>| {
        if let Some(first) = mentions.iter().find(|mention| mention.declares) {
            links.extend(
                mentions.iter().map(|it| Reference { name: it.span, declaration: first.span }),
            );
        }
    };
    for def in analysis.records().defs() {
        link_all(parts::evaluated(def, name, sources));
    }
    with_syntax(sources, file, |_, tree| {
        let nodes = tree.statements().flat_map(|it| [it].into_iter().chain(it.descendants()));
        for statement in nodes.filter(|&node| is_record(node)) {
            let mut mentions = parts::written(statement);
            mentions.retain(|mention| sources.snippet(mention.span) == name);
            link_all(mentions);
        }
    });
    links
}

/// A place that means the same in every analysis.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Site {
    pub path: PathBuf,
    pub range: Range,
}

pub(super) struct Occurrence {
    pub site: Site,
    pub declares: bool,
    /// Whether the name itself is written there, and not something that computes it.
    pub is_literal: bool,
}

/// Every occurrence of a name in the workspace and in what that includes, in the order of places.
pub(super) fn occurrences(cursor: &Cursor<'_>, name: &Name<'_>) -> Vec<Occurrence> {
    let mut graph = Graph::default();
    graph.add(cursor.analysis, cursor.file, name.text);
    // A name that was only looked up has no link yet.
    let own =
        name.declarations.iter().map(|&declaration| Reference { name: name.span, declaration });
    own.for_each(|link| graph.link(cursor.analysis, link, name.text));

    for path in cursor.workspace.files() {
        let mentions = || cursor.workspace.text(&path).is_some_and(|text| text.contains(name.text));
        if !graph.has_read(&path)
            && mentions()
            && let Some(analysis) = cursor.workspace.analyse_file(&path)
            && let Some(file) = analysis.file(&path)
        {
            graph.add(&analysis, file, name.text);
        }
    }
    site(cursor.analysis, name.span).map_or_else(Vec::new, |start| graph.reached_from(start))
}

/// Where `token` stands in one statement with an occurrence, so that a rename would merge the two.
pub(super) fn clash(
    workspace: &Workspace,
    occurrences: &[Occurrence],
    token: &str,
) -> Option<Site> {
    occurrences.chunk_by(|a, b| a.site.path == b.site.path).find_map(|in_file| {
        let path = &in_file[0].site.path;
        let mut sources = Sources::default();
        let id = sources.add("", workspace.text(path)?);
        let span = with_syntax(&sources, id, |file, tree| {
            let equal: Vec<_> = file.tokens().filter(|&it| sources.snippet(it) == token).collect();
            in_file.iter().find_map(|occurrence| {
                let at = offset(sources.text(id), occurrence.site.range.start);
                let around = path_to(tree, |node| node.span().range().contains(&at));
                let statement = around.iter().rfind(|&&it| is_record(it)).or(around.first())?;
                equal.iter().copied().find(|&it| statement.span().contains(it))
            })
        })?;
        Some(Site { path: path.clone(), range: range(&sources, span) })
    })
}

fn site(analysis: &Analysis, span: Span) -> Option<Site> {
    Some(Site { path: analysis.path(span.file)?.to_owned(), range: range(&analysis.sources, span) })
}

#[derive(Default)]
struct Graph {
    vertices: FxHashMap<Site, Vertex>,
    read: FxHashSet<PathBuf>,
}

#[derive(Default)]
struct Vertex {
    neighbours: Vec<Site>,
    declares: bool,
    is_literal: bool,
}

impl Graph {
    fn has_read(&self, path: &Path) -> bool {
        self.read.contains(path)
    }

    fn add(&mut self, analysis: &Analysis, file: FileId, name: &str) {
        self.read.extend(analysis.files().map(|(_, path)| path.to_owned()));
        for link in links(analysis, file, name) {
            self.link(analysis, link, name);
        }
    }

    fn link(&mut self, analysis: &Analysis, link: Reference, name: &str) {
        let (Some(from), Some(to)) = (site(analysis, link.name), site(analysis, link.declaration))
        else {
            return;
        };
        let used = self.vertices.entry(from.clone()).or_default();
        used.neighbours.push(to.clone());
        used.is_literal = true;
        let declared = self.vertices.entry(to).or_default();
        declared.neighbours.push(from);
        declared.declares = true;
        declared.is_literal = analysis.sources.snippet(link.declaration) == name;
    }

    fn reached_from(mut self, start: Site) -> Vec<Occurrence> {
        let (mut pending, mut found) = (vec![start], Vec::new());
        while let Some(site) = pending.pop() {
            if let Some(Vertex { neighbours, declares, is_literal }) = self.vertices.remove(&site) {
                pending.extend(neighbours);
                found.push(Occurrence { site, declares, is_literal });
            }
        }
        found.sort_by_cached_key(|it| (it.site.path.clone(), it.site.range.start));
        found
    }
}
