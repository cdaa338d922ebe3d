//! Errors and warnings, with their places and their fixes.

mod fix;
mod render;
mod spelling;

use rustc_hash::FxHashSet;

pub use self::fix::Fix;
use self::fix::Help;
pub use self::render::MessageFormat;
pub use self::spelling::closest;
use crate::Span;

/// How serious a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The run fails.
    Error,
    /// The run goes on.
    Warning,
    /// Nothing is wrong.
    Note,
}

/// One message to the author.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct Diagnostic(Box<Parts>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Parts {
    severity: Severity,
    span: Option<Span>,
    message: String,
    label: Option<String>,
    related: Vec<(Span, String)>,
    notes: Vec<String>,
    helps: Vec<Help>,
}

impl Diagnostic {
    fn new(severity: Severity, span: Option<Span>, message: String) -> Self {
        let (related, notes, helps) = Default::default();
        Diagnostic(Box::new(Parts { severity, span, message, label: None, related, notes, helps }))
    }

    /// An error at `span`.
    pub fn error(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Error, Some(span), message.into())
    }

    /// A warning at `span`.
    pub fn warning(span: Span, message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, Some(span), message.into())
    }

    /// An error that no place in a file is to blame for.
    pub fn unlocated(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, None, message.into())
    }

    /// Changes how serious this is.
    pub fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Sets the text under the mark.
    pub fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(label.into());
        self
    }

    /// Marks another place that has a part in this.
    pub fn also(mut self, span: Span, label: impl Into<String>) -> Self {
        self.0.related.push((span, label.into()));
        self
    }

    /// Adds background.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Moves the mark to `span`, and keeps the old place as a secondary one.
    pub(crate) fn blame(mut self, span: Span, old_label: &str) -> Self {
        if let Some(old) = self.0.span.replace(span) {
            let label = self.0.label.take().unwrap_or_else(|| old_label.to_owned());
            self.0.related.insert(0, (old, label));
        }
        self
    }

    /// How serious this is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The place of the mark.
    pub fn span(&self) -> Option<Span> {
        self.0.span
    }

    /// The headline.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The headline with the label, and a line for each note and each help.
    pub fn full_message(&self) -> String {
        let Parts { message, label, notes, helps, .. } = &*self.0;
        let mut text = message.clone();
        text.extend(label.iter().map(|label| format!(": {label}")));
        text.extend(notes.iter().map(|note| format!("\nnote: {note}")));
        text.extend(helps.iter().map(|help| format!("\nhelp: {}", help.text)));
        text
    }

    /// The other places that have a part in this, each with its label.
    pub fn related(&self) -> &[(Span, String)] {
        &self.0.related
    }

    /// Whether this names a fix.
    pub fn has_help(&self) -> bool {
        !self.0.helps.is_empty()
    }
}

/// The messages of a run, in the order of their discovery, each once.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics {
    list: Vec<Diagnostic>,
    seen: FxHashSet<(Option<Span>, String)>,
    errors: usize,
}

impl Diagnostics {
    /// Adds a message, unless one with the same place and headline is here already.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if self.seen.insert((diagnostic.span(), diagnostic.message().to_owned())) {
            self.errors += usize::from(diagnostic.severity() == Severity::Error);
            self.list.push(diagnostic);
        }
    }

    /// Whether any message is an error.
    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// How many messages are errors.
    pub fn error_count(&self) -> usize {
        self.errors
    }

    /// Whether there is no message at all.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The messages.
    pub fn iter(&self) -> std::slice::Iter<'_, Diagnostic> {
        self.list.iter()
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        let mut diagnostics = Diagnostics::default();
        diagnostics.push(diagnostic);
        diagnostics
    }
}

impl Extend<Diagnostic> for Diagnostics {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        diagnostics.into_iter().for_each(|diagnostic| self.push(diagnostic));
    }
}

impl IntoIterator for Diagnostics {
    type Item = Diagnostic;
    type IntoIter = std::vec::IntoIter<Diagnostic>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.into_iter()
    }
}
