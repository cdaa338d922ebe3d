//! Where and how faults are reported.

use opsmith_tablegen::{Diagnostic, Record, Span};

use super::Reader;
use crate::versions;

impl<'r> Reader<'_, 'r> {
    pub(crate) fn warn(&mut self, warning: Diagnostic) {
        self.diagnostics.push(warning);
    }

    pub(crate) fn error(&mut self, error: Diagnostic) {
        self.errors += 1;
        let Some(span) = error.span() else { return self.diagnostics.push(error) };
        if self.reported.insert((span, error.message().to_owned())) {
            let chain = self.chain_to(span);
            self.diagnostics.push(chain.into_iter().fold(error, Diagnostic::note));
        }
    }

    /// How the current definition inherits what is written at `span`, if that is in a class.
    fn chain_to(&self, span: Span) -> Option<String> {
        let current = self.current;
        let named = current.classes().chain(self.records.defs().filter(|def| !def.is_anonymous()));
        let before =
            named.filter(|it| it.span().file == span.file && it.span().start <= span.start);
        let class = before.max_by_key(|record| record.span().start)?.name();
        let step = |record: &Record<'r>| {
            record.direct_classes().find(|parent| parent.name() == class || parent.is_a(class))
        };
        let chain = std::iter::successors(Some(current), step).map(|it| format!("`{}`", it.name()));
        let chain: Vec<_> = chain.collect();
        (chain.len() > 1).then(|| format!("reached through {}", chain.join(" -> ")))
    }

    /// How many errors there have been, to tell whether a step added any.
    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    /// Reports an error, or under MLIR's prelude a warning.
    pub(crate) fn strict(
        &mut self,
        span: Span,
        message: String,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        if self.upstream {
            self.diagnostics.push(explain(Diagnostic::warning(span, message)));
        } else {
            self.error(explain(Diagnostic::error(span, message)));
        }
    }

    pub(super) fn deprecation(&mut self, span: Span, message: String, help: &str) {
        if self.options.deny_deprecated {
            self.error(Diagnostic::error(span, message).help(help));
        } else {
            self.diagnostics.push(Diagnostic::warning(span, message).help(help));
        }
    }

    /// Warns if a record that is used at `span` is deprecated.
    pub(super) fn note_use(&mut self, record: Record<'r>, span: Span) {
        if let Some(reason) = versions::code(record, "odsDeprecated") {
            let classes = record.direct_classes();
            let named = classes.take(1).find(|_| record.is_anonymous()).unwrap_or(record);
            let span = self.authors_place([span]);
            self.deprecation(span, format!("`{}` is deprecated", named.name()), reason);
        }
    }

    /// The first of `places` that is not in a built-in file, or else the current definition.
    pub(crate) fn authors_place(&self, places: impl IntoIterator<Item = Span>) -> Span {
        let mut places = places.into_iter();
        places.find(|place| !self.is_builtin(*place)).unwrap_or_else(|| self.current.span())
    }

    fn is_builtin(&self, span: Span) -> bool {
        self.sources.path(span.file).is_none() && span.file != self.current.span().file
    }
}
