//! Prints diagnostics for people, for `grep` and for editors.

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Renderer, Snippet};
use nojson::DisplayJson;

use super::{Diagnostics, Parts, Severity};
use crate::{Sources, Span};

/// The ways to print [`Diagnostics`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MessageFormat {
    /// With the source lines and marks under them, as rustc does.
    Human {
        /// Whether to use ANSI colours.
        color: bool,
    },
    /// One line each: `FILE:LINE:COL: error: MESSAGE; help: FIX`.
    Short,
    /// One JSON object on each line.
    Json,
}

impl Diagnostics {
    /// The text of all the messages. It is empty or ends with a newline.
    pub fn render(&self, sources: &Sources, format: MessageFormat) -> String {
        let render = |parts| match format {
            MessageFormat::Human { color } => human(parts, sources, color) + "\n\n",
            MessageFormat::Short => short(parts, sources) + "\n",
            MessageFormat::Json => json(parts, sources) + "\n",
        };
        self.iter().map(|diagnostic| render(&diagnostic.0)).collect()
    }
}

impl Severity {
    fn word(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Note => "note",
        }
    }
}

struct Underline<'a> {
    kind: AnnotationKind,
    span: Span,
    label: Option<&'a str>,
}

fn human(parts: &Parts, sources: &Sources, color: bool) -> String {
    let level = match parts.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Note => Level::NOTE,
    };
    let label = parts.label.as_deref();
    let primary = parts.span.map(|span| Underline { kind: AnnotationKind::Primary, span, label });
    let related = parts.related.iter().map(|(span, label)| Underline {
        kind: AnnotationKind::Context,
        span: *span,
        label: Some(label),
    });
    let mut marks: Vec<Underline> = primary.into_iter().chain(related).collect();
    marks.sort_by_key(|mark| (Some(mark.span.file) != parts.span.map(|s| s.file), mark.span.file));

    let files = marks.chunk_by(|a, b| a.span.file == b.span.file);
    let group = Group::with_title(level.primary_title(&parts.message))
        .elements(files.filter_map(|marks| snippet(marks, sources)))
        .elements(parts.notes.iter().map(|note| Level::NOTE.message(note)))
        .elements(parts.helps.iter().map(|help| Level::HELP.message(&help.text)));
    let renderer = if color { Renderer::styled() } else { Renderer::plain() };
    renderer.render(&[group])
}

/// The lines of one file that hold `marks`.
fn snippet<'a>(
    marks: &[Underline<'a>],
    sources: &'a Sources,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let file = marks.first()?.span.file;
    let text = sources.text(file);
    let first = marks.iter().map(|mark| mark.span.range().start).min()?;
    let last = marks.iter().map(|mark| mark.span.range().end).max()?;
    let (line, start) = sources.line_at(file, first);
    let last = text.floor_char_boundary(last.max(start));
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at + 1);
    let lines = &text[start..end];
    let offset = |offset: u32| lines.floor_char_boundary((offset as usize).saturating_sub(start));
    let annotations = marks.iter().map(|mark| {
        mark.kind.span(offset(mark.span.start)..offset(mark.span.end)).label(mark.label)
    });
    Some(Snippet::source(lines).line_start(line).path(sources.name(file)).annotations(annotations))
}

fn place(span: Span, sources: &Sources) -> String {
    let (line, column) = sources.line_column(span);
    format!("{}:{line}:{column}", sources.name(span.file))
}

fn short(parts: &Parts, sources: &Sources) -> String {
    let mut line = parts.span.map(|span| place(span, sources) + ": ").unwrap_or_default();
    line += &format!("{}: {}", parts.severity.word(), parts.message);
    line.extend(parts.label.iter().map(|label| format!(": {label}")));
    let related = parts.related.iter();
    line.extend(related.map(|(span, label)| format!("; {label} ({})", place(*span, sources))));
    line.extend(parts.helps.iter().map(|help| format!("; help: {}", help.text)));
    line.replace(['\r', '\n'], " ")
}

fn json(parts: &Parts, sources: &Sources) -> String {
    let primary = parts.span.map(|span| json_place(span, parts.label.as_deref(), sources));
    let related =
        || parts.related.iter().map(|(span, label)| json_place(*span, Some(label), sources));
    let object = nojson::object(|object| {
        object.member("level", parts.severity.word())?;
        object.member("message", &parts.message)?;
        object.member("span", &primary)?;
        object.member("related", nojson::array(|array| array.elements(related())))?;
        object.member("notes", &parts.notes)?;
        object.member("help", parts.helps.iter().map(|help| &help.text).collect::<Vec<_>>())?;
        object.member("rendered", human(parts, sources, false))
    });
    object.to_string()
}

fn json_place(span: Span, label: Option<&str>, sources: &Sources) -> impl DisplayJson {
    let (line, column) = sources.line_column(span);
    let (end_line, end_column) = sources.line_column(span.end());
    nojson::object(move |object| {
        object.member("file", sources.name(span.file))?;
        object.member("line", line)?;
        object.member("column", column)?;
        object.member("end_line", end_line)?;
        object.member("end_column", end_column)?;
        object.member("byte_start", span.start)?;
        object.member("byte_end", span.end)?;
        object.member("label", label)
    })
}
