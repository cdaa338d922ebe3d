//! Where and how faults are reported.
//!
//! Each fault belongs to the definition that was entered last. Faults come out grouped by
//! definition, in the order in which those were first entered, whichever stage found them.

use std::cell::{Cell, RefCell};

use opsmith_tablegen::{Diagnostic, Diagnostics, Record, Severity, Span};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::catalog::Catalog;
use crate::{unread, versions};

pub(crate) struct Reporter<'r> {
    catalog: &'r Catalog<'r>,
    deny_deprecated: Cell<bool>,
    errors: Cell<usize>,
    current: Cell<Record<'r>>,
    log: RefCell<Log<'r>>,
}

#[derive(Default)]
struct Log<'r> {
    /// Each message, after the rank of its definition.
    messages: Vec<(usize, Diagnostic)>,
    ranks: FxHashMap<Record<'r>, usize>,
    /// The place and message of each error so far. Many ops may inherit one fault.
    seen: FxHashSet<(Span, String)>,
    /// The records whose unread fields have been reported.
    inspected: FxHashSet<Record<'r>>,
}

impl<'r> Reporter<'r> {
    pub(crate) fn new(catalog: &'r Catalog<'r>, deny_deprecated: bool) -> Self {
        let (current, deny_deprecated) = (Cell::new(catalog.dialect), Cell::new(deny_deprecated));
        let reporter = Self {
            catalog,
            deny_deprecated,
            errors: Cell::new(0),
            current,
            log: RefCell::default(),
        };
        reporter.enter(catalog.dialect);
        reporter
    }

    /// Makes `definition` the one that faults belong to.
    pub(crate) fn enter(&self, definition: Record<'r>) {
        self.current.set(definition);
        let ranks = &mut self.log.borrow_mut().ranks;
        let next = ranks.len();
        ranks.entry(definition).or_insert(next);
    }

    /// The definition that was entered last.
    pub(crate) fn current(&self) -> Record<'r> {
        self.current.get()
    }

    /// Reads a definition on behalf of the current one, and gives nothing if it has an error.
    /// Its warnings are dropped, since they concern whoever generates it.
    pub(crate) fn errors_only<T>(
        &self,
        definition: Record<'r>,
        read: impl FnOnce() -> T,
    ) -> Option<T> {
        let (outer, errors, start) =
            (self.current(), self.error_count(), self.log.borrow().messages.len());
        self.enter(definition);
        let denied = self.deny_deprecated.replace(false);
        let found = read();
        self.deny_deprecated.set(denied);
        self.enter(outer);
        let messages = &mut self.log.borrow_mut().messages;
        let added = messages.split_off(start).into_iter();
        messages.extend(added.filter(|(_, message)| message.severity() == Severity::Error));
        (self.errors.get() == errors).then_some(found)
    }

    /// Runs a step whose errors are only warnings, each with `consequence` as a note.
    pub(crate) fn leniently<T>(&self, consequence: &str, step: impl FnOnce() -> T) -> T {
        let (errors, start) = (self.error_count(), self.log.borrow().messages.len());
        let outcome = step();
        self.errors.set(errors);
        for (_, message) in &mut self.log.borrow_mut().messages[start..] {
            if message.severity() == Severity::Error {
                *message = message.clone().with_severity(Severity::Warning).note(consequence);
            }
        }
        outcome
    }

    /// Hands over the messages, and says whether none of them is an error.
    pub(crate) fn finish(&self, diagnostics: &mut Diagnostics) -> bool {
        let mut log = self.log.take();
        log.messages.sort_by_key(|(rank, _)| *rank);
        for (_, message) in log.messages {
            diagnostics.push(message);
        }
        self.errors.get() == 0
    }

    fn push(&self, message: Diagnostic) {
        let mut log = self.log.borrow_mut();
        let rank = log.ranks[&self.current()];
        log.messages.push((rank, message));
    }

    pub(crate) fn warn(&self, warning: Diagnostic) {
        self.push(warning);
    }

    pub(crate) fn error(&self, error: Diagnostic) {
        self.errors.update(|errors| errors + 1);
        let Some(span) = error.span() else { return self.push(error) };
        let is_new = self.log.borrow_mut().seen.insert((span, error.message().to_owned()));
        if is_new {
            self.push(match self.chain_to(span) {
                Some(chain) => error.note(chain),
                None => error,
            });
        }
    }

    /// How the current definition inherits what is written at `span`, if that is in a class.
    fn chain_to(&self, span: Span) -> Option<String> {
        let current = self.current();
        let defs = self.catalog.records.defs().filter(|def| !def.is_anonymous());
        let before = (current.classes().chain(defs))
            .filter(|it| it.span().file == span.file && it.span().start <= span.start);
        let class = before.max_by_key(|record| record.span().start)?.name();
        let step = |record: &Record<'r>| {
            record.direct_classes().find(|parent| parent.name() == class || parent.is_a(class))
        };
        let chain = std::iter::successors(Some(current), step).map(|it| format!("`{}`", it.name()));
        let chain: Vec<_> = chain.collect();
        if chain.len() == 1 {
            return None;
        }
        Some(format!("reached through {}", chain.join(" -> ")))
    }

    /// How many errors there have been, to tell whether a step added any.
    pub(crate) fn error_count(&self) -> usize {
        self.errors.get()
    }

    /// Reports an error, or under MLIR's prelude a warning.
    pub(crate) fn strict(
        &self,
        span: Span,
        message: String,
        explain: impl FnOnce(Diagnostic) -> Diagnostic,
    ) {
        if self.catalog.upstream {
            self.warn(explain(Diagnostic::warning(span, message)));
        } else {
            self.error(explain(Diagnostic::error(span, message)));
        }
    }

    pub(crate) fn denies_deprecated(&self) -> bool {
        self.deny_deprecated.get()
    }

    pub(crate) fn deprecation(&self, span: Span, message: String, help: &str) {
        if self.denies_deprecated() {
            self.error(Diagnostic::error(span, message).help(help));
        } else {
            self.warn(Diagnostic::warning(span, message).help(help));
        }
    }

    /// Warns of the fields of a record that were set to no effect.
    pub(crate) fn note_unread(&self, record: Record<'r>) {
        if self.log.borrow_mut().inspected.insert(record) {
            unread::warnings(self.catalog, record).into_iter().for_each(|it| self.warn(it));
        }
    }

    /// The same for a record that is used at `span`, and warns too if it is deprecated.
    pub(crate) fn note_use(&self, record: Record<'r>, span: Span) {
        // A type or attribute speaks for itself, in its own dialect.
        if !record.is_a("AttrOrTypeDef") {
            self.note_unread(record);
        }
        let Some(reason) = versions::code(record, "odsDeprecated") else { return };
        let named = match record.direct_classes().next() {
            Some(class) if record.is_anonymous() => class,
            _ => record,
        };
        let span = self.authors_place([span]);
        self.deprecation(span, format!("`{}` is deprecated", named.name()), reason);
    }

    /// The first of `places` that is not in a built-in file, or else the current definition.
    pub(crate) fn authors_place(&self, places: impl IntoIterator<Item = Span>) -> Span {
        let mut places = places.into_iter();
        places.find(|place| !self.is_builtin(*place)).unwrap_or_else(|| self.current().span())
    }

    fn is_builtin(&self, span: Span) -> bool {
        self.catalog.sources.path(span.file).is_none() && span.file != self.current().span().file
    }
}
