//! What came of reading a file.

use std::path::Path;

use opsmith_tablegen::{Diagnostic, Diagnostics, MessageFormat, Sources};

/// An output, unless there were errors, and the messages about the definitions.
#[must_use]
pub struct Report<T> {
    output: Option<T>,
    sources: Sources,
    diagnostics: Diagnostics,
}

impl<T> Report<T> {
    pub(crate) fn of(work: impl FnOnce(&mut Sources, &mut Diagnostics) -> Option<T>) -> Self {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        Self { output: work(&mut sources, &mut diagnostics), sources, diagnostics }
    }

    /// The errors and warnings as text, which is empty if there are none.
    pub fn messages(&self, format: MessageFormat) -> String {
        self.diagnostics.render(&self.sources, format)
    }

    /// Every file that was read from disk.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.sources.paths()
    }

    /// The output, unless there were errors.
    pub fn into_output(self) -> Option<T> {
        self.output
    }

    #[doc(hidden)]
    pub fn and_then(mut self, check: impl FnOnce(T) -> Result<T, Diagnostic>) -> Self {
        self.output = self
            .output
            .and_then(|output| check(output).map_err(|error| self.diagnostics.push(error)).ok());
        self
    }

    #[doc(hidden)]
    pub fn into_parts(self) -> (Option<T>, Sources, Diagnostics) {
        (self.output, self.sources, self.diagnostics)
    }
}
