//! What a name is, in Markdown.

use bumpalo::Bump;
use lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, TextDocumentPositionParams};
use opsmith_build::editor::{hook_targets, rust};
use opsmith_tablegen::syntax::{File, Kind, Node, TriviaKind};
use opsmith_tablegen::{Record, Sources, Span};

use super::cursor::{Cursor, path_to, with_syntax};
use super::names::Name;
use super::parts::{self, FORMAT_FIELD};
use crate::workspace::{Workspace, range};

pub(crate) fn at(workspace: &Workspace, place: &TextDocumentPositionParams) -> Option<Hover> {
    let cursor = Cursor::at(workspace, place)?;
    let name = Name::at(&cursor)?;
    let (sources, declaration) = (&cursor.analysis.sources, *name.declarations.first()?);
    let (code, comments) = as_declared(sources, declaration)?;

    let mut sections = vec![fenced("tablegen", &code)];
    let def = cursor.analysis.records().def(name.text).filter(|def| def.span() == declaration);
    let described = def
        .or_else(|| constraint_of(&cursor, declaration))
        .or_else(|| instance_at(&cursor, name.span));
    sections.extend(described.and_then(|it| text(it, "summary")));
    if let Some(def) = def {
        sections.extend(syntax(def).map(|syntax| fenced("text", &syntax)));
        sections.extend(builders(&cursor, def).map(|builders| fenced("rust", &builders)));
        sections.extend(text(def, "description"));
    }
    sections.push(comments);

    sections.retain(|section| !section.is_empty());
    let contents = MarkupContent { kind: MarkupKind::Markdown, value: sections.join("\n\n") };
    Some(Hover {
        contents: HoverContents::Markup(contents),
        range: Some(range(sources, name.span)),
    })
}

fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|character| character != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat((longest + 1).max(3));
    format!("{fence}{language}\n{}\n{fence}", code.trim_end())
}

/// A string field, without the indentation that it has in the file.
fn text(def: Record<'_>, field: &str) -> Option<String> {
    let text = def.get(field)?.as_str()?;
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = text.lines().skip(1).filter(|it| !it.trim().is_empty()).map(indent).min();
    let lines = text.lines().map(|line| &line[indent(line).min(least.unwrap_or(0))..]);
    Some(lines.collect::<Vec<_>>().join("\n").trim().to_owned())
}

/// The declaration of a name without any body, and the comments that go with it.
fn as_declared(sources: &Sources, name: Span) -> Option<(String, String)> {
    with_syntax(sources, name.file, |file, tree| {
        let is_whole =
            |node: &Node<'_>| !matches!(node.kind(), Kind::Name | Kind::DagName | Kind::RecordName);
        let path = path_to(tree, |node| node.span().contains(name));
        let record_name = path.iter().position(|node| node.kind() == Kind::RecordName);
        let node = path.into_iter().take(record_name.unwrap_or(usize::MAX)).rfind(is_whole)?;
        let end = node.child(Kind::Body).or(node.child(Kind::Block));
        let head = Span { end: end.map_or(node.span().end, |it| it.span().start), ..node.span() };
        Some((sources.snippet(head).to_owned(), comments(sources, file, node.span())))
    })
}

/// The `//` comments on the lines right above a declaration, and at its end.
fn comments(sources: &Sources, file: &File, declaration: Span) -> String {
    let between = |start: Span, end: Span| {
        sources.snippet(Span { start: start.end, end: end.start, ..start })
    };
    let starts_line = |span: Span| {
        let before = sources
            .snippet(Span { start: 0, ..span.start() })
            .trim_end_matches([' ', '\t', '\u{feff}']);
        before.is_empty() || before.ends_with('\n')
    };
    let all =
        file.trivia().iter().filter(|it| it.kind == TriviaKind::LineComment).map(|it| it.span);
    let mut found = Vec::from_iter(all.clone().find(|&it| {
        it.start >= declaration.end
            && between(declaration, it).trim_matches([' ', '\t', ',']).is_empty()
    }));
    let mut below = declaration;
    for comment in all.rev().filter(|it| it.end <= declaration.start) {
        if between(comment, below).trim_matches([' ', '\t']) != "\n" || !starts_line(comment) {
            break;
        }
        found.insert(0, comment);
        below = comment;
    }
    let lines = found.into_iter().map(|it| sources.snippet(it).trim_start_matches('/').trim());
    lines.collect::<Vec<_>>().join("\n")
}

/// The constraint of the `$name` that is declared at `span`.
fn constraint_of<'a>(cursor: &Cursor<'a>, span: Span) -> Option<Record<'a>> {
    let mut parts = cursor.analysis.records().defs().flat_map(parts::declared);
    parts.find(|&(_, declared, _)| declared == span)?.2.as_record()
}

/// The def that `Class<...>` gives, where `name` is the class.
fn instance_at<'a>(cursor: &Cursor<'a>, name: Span) -> Option<Record<'a>> {
    let parts = cursor.analysis.records().defs().flat_map(parts::declared);
    let written_here =
        parts.map(|(.., constraint)| constraint).find(|it| it.span().start() == name.start());
    let made_here =
        || cursor.analysis.records().defs().find(|it| it.span().start() == name.start());
    written_here.and_then(|it| it.as_record()).or_else(made_here)
}

/// An op's name in IR text, and its format.
fn syntax(op: Record<'_>) -> Option<String> {
    let dialect = text(op.get("opDialect")?.as_record()?, "name")?;
    let format = text(op, FORMAT_FIELD).unwrap_or_default();
    let words: Vec<_> = format.split_whitespace().collect();
    Some(format!("{dialect}.{} {}", text(op, "opName")?, words.join(" ")))
}

/// The signatures of the generated functions that make an op.
fn builders(cursor: &Cursor<'_>, op: Record<'_>) -> Option<String> {
    op.get("opName")?;
    let (sound, arena) = (cursor.document.sound.as_deref()?, Bump::new());
    let span = sound.records().def(op.name())?.span();
    let mut definitions = sound.definitions(&arena)?;
    (definitions.patterns, definitions.passes) = Default::default();
    let dialect = definitions.dialect.as_mut()?;
    dialect.ops.retain(|op| op.span == span);
    let view = hook_targets(dialect, span).into_iter().next()?;
    let generated = syn::parse_file(&rust(&definitions).ok()?).ok()?;

    let modules = generated.items.into_iter().filter_map(|item| match item {
        syn::Item::Mod(module) => module.content,
        _ => None,
    });
    let impls = modules.flat_map(|(_, items)| items).filter_map(|item| match item {
        syn::Item::Impl(block) if block.trait_.is_none() && is_named(&block.self_ty, &view) => {
            Some(block.items)
        }
        _ => None,
    });
    let signatures: Vec<_> = impls.flatten().filter_map(builder_signature).collect();
    let view: syn::Ident = syn::parse_str(&view).ok()?;
    // A trait is the only place for functions without bodies.
    let printed = prettyplease::unparse(&syn::parse_quote!(trait #view { #(#signatures;)* }));
    Some(printed.replacen("trait", "impl", 1))
}

fn is_named(ty: &syn::Type, name: &str) -> bool {
    matches!(ty, syn::Type::Path(ty) if ty.path.segments.last().is_some_and(|it| it.ident == name))
}

/// Builders are the functions of a view that neither read an op nor set a part of one.
fn builder_signature(item: syn::ImplItem) -> Option<syn::Signature> {
    let syn::ImplItem::Fn(syn::ImplItemFn { sig, .. }) = item else { return None };
    let is_builder = sig.receiver().is_none() && !sig.ident.to_string().starts_with("set_");
    is_builder.then_some(sig)
}
