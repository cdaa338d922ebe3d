//! Quick fixes, and the writing of stubs.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, CodeActionResponse, TextEdit, WorkspaceEdit,
};
use opsmith_tablegen::{Diagnostic, Fix};

use super::cursor::Cursor;
use super::{diagnostics, hooks};
use crate::workspace::{Workspace, range};

pub(crate) fn at(workspace: &Workspace, params: &CodeActionParams) -> Option<CodeActionResponse> {
    let cursor = Cursor::new(workspace, &params.text_document.uri, params.range.start)?;
    let Cursor { analysis, file, .. } = cursor;
    // Editors ask for wherever the cursor is, which need only be on the message's line.
    let is_asked_for = |diagnostic: &&Diagnostic| {
        diagnostics::anchor(analysis, file, diagnostic).is_some_and(|anchor| {
            let shown = range(&analysis.sources, anchor);
            shown.start.line <= params.range.end.line && params.range.start.line <= shown.end.line
        })
    };
    let mut actions = Vec::new();
    for diagnostic in analysis.diagnostics.iter().filter(is_asked_for) {
        let fixes = diagnostic.fixes(&analysis.sources);
        actions.extend(fixes.filter_map(|fix| quick_fix(&cursor, diagnostic, fix)));
    }
    actions.extend(hooks::write_stubs(&cursor));
    if let Some(kinds) = &params.context.only {
        actions.retain(|action| action.kind.as_ref().is_some_and(|kind| kinds.contains(kind)));
    }
    Some(actions.into_iter().map(Into::into).collect())
}

fn quick_fix(cursor: &Cursor<'_>, diagnostic: &Diagnostic, fix: Fix) -> Option<CodeAction> {
    let Cursor { workspace, analysis, file, .. } = *cursor;
    if !workspace.owns(analysis.path(fix.span.file)?) {
        return None;
    }
    let location = workspace.location(analysis, fix.span)?;
    let edits = [(location.uri, vec![TextEdit::new(location.range, fix.text)])];
    Some(CodeAction {
        title: fix.help,
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: diagnostics::convert(workspace, analysis, file, diagnostic).map(|it| vec![it]),
        edit: Some(WorkspaceEdit::new(edits.into())),
        is_preferred: Some(true),
        ..Default::default()
    })
}
