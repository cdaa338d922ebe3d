//! Definition, references and rename.

use std::collections::HashMap;
use std::path::Path;

use lsp_types::{
    GotoDefinitionResponse, Location, PrepareRenameResponse, ReferenceParams, RenameParams,
    TextDocumentPositionParams, TextEdit, WorkspaceEdit,
};
use opsmith_tablegen::Span;
use opsmith_tablegen::syntax::is_keyword;

use super::cursor::{Cursor, is_name_character};
use super::names::{Name, Occurrence, clash, occurrences};
use super::{Refusal, hooks};
use crate::workspace::{Workspace, range};

pub(crate) fn definition(
    workspace: &Workspace,
    place: &TextDocumentPositionParams,
) -> Option<GotoDefinitionResponse> {
    let cursor = Cursor::at(workspace, place)?;
    let impls = hooks::promised_by_flag(&cursor).unwrap_or_default();
    if !impls.is_empty() {
        return Some(impls.into());
    }
    let spans = match cursor.analysis.inspection.includes.iter().find(|it| cursor.touches(it.name))
    {
        Some(include) => vec![Span::new(include.file, 0..0)],
        None => Name::at(&cursor)?.declarations,
    };
    let locations = spans.into_iter().filter_map(|span| workspace.location(cursor.analysis, span));
    Some(locations.collect::<Vec<_>>().into())
}

pub(crate) fn references(workspace: &Workspace, params: &ReferenceParams) -> Option<Vec<Location>> {
    let cursor = Cursor::at(workspace, &params.text_document_position)?;
    if let Some(include) =
        cursor.analysis.inspection.includes.iter().find(|it| cursor.touches(it.name))
    {
        return Some(includes_of(
            workspace,
            cursor.analysis.path(include.file)?,
            cursor.snippet(include.name),
        ));
    }
    let mut found = occurrences(&cursor, &Name::at(&cursor)?);
    found.retain(|it| params.context.include_declaration || !it.declares);
    let location =
        |it: Occurrence| Some(Location::new(workspace.uri(&it.site.path)?, it.site.range));
    Some(found.into_iter().filter_map(location).collect())
}

/// Each `include` in the workspace of the file `target`, one of whose spellings is `literal`.
fn includes_of(workspace: &Workspace, target: &Path, literal: &str) -> Vec<Location> {
    let ending = literal.rsplit(['/', '\\']).next().unwrap_or(literal).trim_matches('"');
    let mut locations = Vec::new();
    for path in workspace.files() {
        if workspace.text(&path).is_some_and(|text| text.contains(ending))
            && let Some(analysis) = workspace.analyse_file(&path)
        {
            let includes = analysis.inspection.includes.iter().filter(|it| {
                analysis.path(it.name.file) == Some(&path) && analysis.path(it.file) == Some(target)
            });
            locations.extend(includes.filter_map(|it| workspace.location(&analysis, it.name)));
        }
    }
    locations
}

pub(crate) fn prepare_rename(
    workspace: &Workspace,
    place: &TextDocumentPositionParams,
) -> Result<Option<PrepareRenameResponse>, Refusal> {
    let Some(cursor) = Cursor::at(workspace, place) else { return Ok(None) };
    let Some(name) = Name::at(&cursor) else { return Ok(None) };
    for &declaration in &name.declarations {
        let is_literal = cursor.snippet(declaration) == name.text;
        check_renamable(workspace, name.text, cursor.analysis.path(declaration.file), is_literal)?;
    }
    Ok(Some(PrepareRenameResponse::Range(range(&cursor.analysis.sources, name.span))))
}

pub(crate) fn rename(
    workspace: &Workspace,
    params: &RenameParams,
) -> Result<Option<WorkspaceEdit>, Refusal> {
    let Some(cursor) = Cursor::at(workspace, &params.text_document_position) else {
        return Ok(None);
    };
    let Some(name) = Name::at(&cursor) else { return Ok(None) };
    let is_part = name
        .declarations
        .iter()
        .any(|it| cursor.snippet(Span { start: 0, ..it.start() }).ends_with('$'));
    let new = params.new_name.strip_prefix('$').filter(|_| is_part).unwrap_or(&params.new_name);
    let is_name =
        new.starts_with(|c: char| !c.is_ascii_digit()) && new.chars().all(is_name_character);
    if !is_name || !is_part && is_keyword(new) {
        return Err(Refusal(format!("`{new}` cannot be a name")));
    }

    #[expect(clippy::mutable_key_type, reason = "the protocol's type")]
    let mut changes = HashMap::<_, Vec<_>>::new();
    let all = occurrences(&cursor, &name);
    for found in &all {
        check_renamable(workspace, name.text, Some(&found.site.path), found.is_literal)?;
        let Some(uri) = workspace.uri(&found.site.path) else { continue };
        changes.entry(uri).or_default().push(TextEdit::new(found.site.range, new.to_owned()));
    }
    let token = if is_part { format!("${new}") } else { new.to_owned() };
    if new != name.text
        && let Some(site) = clash(workspace, &all, &token)
    {
        let (file, line) = (site.path.display(), site.range.start.line + 1);
        let reason = format!("`{token}` is already in use at {file}:{line}");
        return Err(Refusal(format!("cannot rename `{}`: {reason}", name.text)));
    }
    Ok(Some(WorkspaceEdit::new(changes)))
}

fn check_renamable(
    workspace: &Workspace,
    name: &str,
    path: Option<&Path>,
    is_literal: bool,
) -> Result<(), Refusal> {
    let reason = match path {
        _ if !is_literal => "it is computed".to_owned(),
        Some(path) if workspace.owns(path) => return Ok(()),
        Some(path) if !workspace.builtins.holds(path) => {
            format!("it stands in {}, outside the workspace", path.display())
        }
        _ => "it is built in".to_owned(),
    };
    Err(Refusal(format!("cannot rename `{name}`: {reason}")))
}
