//! Shows the messages of `opsmith check` in a document.

use std::path::Path;

use lsp_types::{DiagnosticRelatedInformation, DiagnosticSeverity, PublishDiagnosticsParams};
use opsmith_tablegen::{Diagnostic, FileId, Severity, Span};

use crate::workspace::{Analysis, Workspace, range};

pub(crate) fn of(workspace: &Workspace, path: &Path) -> Option<PublishDiagnosticsParams> {
    let document = workspace.document(path).filter(|_| !workspace.builtins.holds(path))?;
    let analysis = document.analysis.as_deref()?;
    let file = analysis.file(path)?;
    let shown = analysis.diagnostics.iter().filter_map(|it| convert(workspace, analysis, file, it));
    Some(PublishDiagnosticsParams::new(
        document.uri.clone(),
        shown.collect(),
        Some(document.version),
    ))
}

/// A message as `file` shows it, if it does.
pub(super) fn convert(
    workspace: &Workspace,
    analysis: &Analysis,
    file: FileId,
    diagnostic: &Diagnostic,
) -> Option<lsp_types::Diagnostic> {
    let anchor = anchor(analysis, file, diagnostic)?;
    let mut message = diagnostic.full_message();
    let mut related = diagnostic.related().to_vec();
    if let Some(span) = diagnostic.span().filter(|&span| span != anchor) {
        let (line, _) = analysis.sources.line_column(span);
        message = format!("in {}:{line}: {message}", analysis.sources.name(span.file));
        related.insert(0, (span, diagnostic.message().to_owned()));
    }
    let related = related.into_iter().filter_map(|(span, message)| {
        Some(DiagnosticRelatedInformation {
            location: workspace.location(analysis, span)?,
            message,
        })
    });
    Some(lsp_types::Diagnostic {
        range: range(&analysis.sources, anchor),
        severity: Some(match diagnostic.severity() {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
            Severity::Note => DiagnosticSeverity::INFORMATION,
        }),
        source: Some("opsmith".to_owned()),
        message,
        related_information: Some(related.collect()),
        ..Default::default()
    })
}

/// Where in `file` a message goes: on its own place, on one that has a part in it, or on the
/// `include` that leads to it. Any other error goes at the top, since it may hide this file's.
pub(super) fn anchor(analysis: &Analysis, file: FileId, diagnostic: &Diagnostic) -> Option<Span> {
    let related = diagnostic.related().iter().map(|&(span, _)| span);
    let includes = &analysis.inspection.includes;
    let include_of =
        |span: &Span| includes.iter().find(|it| it.file == span.file).map(|it| it.name);
    // Files may include each other.
    let chain = std::iter::successors(diagnostic.span(), include_of).take(includes.len() + 1);
    let mut places = diagnostic.span().into_iter().chain(related).chain(chain);
    match places.find(|span| span.file == file) {
        None if diagnostic.severity() == Severity::Error => Some(Span::new(file, 0..0)),
        found => found,
    }
}
