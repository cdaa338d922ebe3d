//! Errors and remarks about IR.

use std::fmt;

/// The result of anything that can find fault with IR.
pub type Result<T = (), E = Diagnostic> = std::result::Result<T, E>;

/// A message about a place in the IR, with its notes. It outlives the IR and the context.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Diagnostic(Box<Content>);

#[derive(Clone, PartialEq, Eq, Hash)]
struct Content {
    severity: Severity,
    position: Option<Position>,
    message: String,
    notes: Vec<Diagnostic>,
}

/// How serious a diagnostic is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Severity {
    /// The IR is wrong.
    Error,
    /// The IR may be wrong.
    Warning,
    /// More about another diagnostic.
    Note,
    /// Information.
    Remark,
}

/// A place in a file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The name of the file.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}

impl Diagnostic {
    /// A diagnostic with no notes.
    pub fn new(severity: Severity, position: Option<Position>, message: impl fmt::Display) -> Self {
        let message = message.to_string();
        Self(Box::new(Content { severity, position, message, notes: Vec::new() }))
    }

    /// An error with no place yet. The parser or builder that meets it supplies one.
    pub fn error(message: impl fmt::Display) -> Self {
        Self::new(Severity::Error, None, message)
    }

    /// Gives it a place, if it has none.
    pub fn or_at(mut self, position: Option<Position>) -> Self {
        self.0.position = self.0.position.take().or(position);
        self
    }

    /// Puts text before the message.
    pub(crate) fn prefixed(mut self, prefix: impl fmt::Display) -> Self {
        self.0.message = format!("{prefix}{}", self.0.message);
        self
    }

    /// Adds a note at the same place.
    pub fn note(self, message: impl fmt::Display) -> Self {
        let position = self.0.position.clone();
        self.note_at(position, message)
    }

    /// Adds a note about another place.
    pub fn note_at(mut self, position: Option<Position>, message: impl fmt::Display) -> Self {
        self.0.notes.push(Self::new(Severity::Note, position, message));
        self
    }

    /// How serious it is.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Where it points, if that is known.
    pub fn position(&self) -> Option<&Position> {
        self.0.position.as_ref()
    }

    /// The text, with no place or severity.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The notes.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.0.notes
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.position() {
            Some(position) => write!(f, "{position}: ")?,
            None => f.write_str("<unknown>:0: ")?,
        }
        write!(f, "{}: {}", self.severity(), self.message())?;
        self.notes().iter().try_for_each(|note| write!(f, "\n{note}"))
    }
}

impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Diagnostic {}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
            Self::Remark => "remark",
        })
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}
