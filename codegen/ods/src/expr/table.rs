//! The table that translates C++ functions into expressions.

use std::cell::OnceCell;

use opsmith_tablegen::{Diagnostic, FileId, Sources, Span};
use rustc_hash::FxHashMap;

use super::cpp::cast_class;
use super::failure::Failure;
use super::syntax::{Path, Term, parse};
use crate::index::last_segment;

/// The placeholders of a row, which stand for the arguments in their order.
pub(super) const ARGUMENTS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

/// Rows of the form `CALL => EXPRESSION`.
#[derive(Default)]
pub(super) struct Table {
    /// By the last segment of the function's name.
    rows: FxHashMap<String, Vec<Row>>,
}

pub(super) struct Row {
    callee: Path,
    method: bool,
    arity: usize,
    pub(super) meaning: Term,

    /// Where a user wrote it.
    pub(super) span: Option<Span>,
}

impl Row {
    pub(super) fn is_for_one_class(&self) -> bool {
        !self.callee.templates.is_empty()
    }
}

/// A user's rows, and the built-in ones.
pub(crate) struct CppTables {
    own: Table,
    /// Parsed when the first C++ is met, since most `.ops` files have none.
    builtin: OnceCell<Table>,
    added: OnceCell<Table>,
    of_patterns: OnceCell<Table>,
}

impl CppTables {
    pub(crate) fn read(
        files: &[FileId],
        sources: &Sources,
        mut report: impl FnMut(Diagnostic),
    ) -> Self {
        let mut own = Table::default();
        for &file in files {
            for (start, line) in lines(sources.text(file)) {
                let span = Span::new(file, start..start + line.len());
                if let Err(failure) = own.add(line, Some(span)) {
                    let error =
                        Diagnostic::error(span, format!("in this row: {}", failure.message));
                    report(error.help("a row reads like `$0.isWide($1) => $0.width() > $1`"));
                }
            }
        }
        Self { own, builtin: OnceCell::new(), added: OnceCell::new(), of_patterns: OnceCell::new() }
    }

    /// The tables in the order in which they are consulted.
    pub(super) fn in_order(
        &self,
        in_pattern: bool,
        with_added: bool,
    ) -> impl Iterator<Item = &Table> {
        let mut of_patterns = None;
        if in_pattern {
            of_patterns = Some(
                self.of_patterns
                    .get_or_init(|| Table::builtin(&[include_str!("cpp_patterns.txt")])),
            );
        }
        let general = self.builtin.get_or_init(|| {
            Table::builtin(&[include_str!("cpp.txt"), include_str!("cpp_dialects.txt")])
        });
        let added = || self.added.get_or_init(|| Table::builtin(&[include_str!("cpp_added.txt")]));
        [Some(&self.own), of_patterns, Some(general), with_added.then(added)].into_iter().flatten()
    }
}

impl Table {
    fn builtin(texts: &[&str]) -> Self {
        let mut table = Self::default();
        for text in texts {
            for (_, line) in lines(text) {
                table.add(line, None).expect("a built-in row parses");
            }
        }
        table
    }

    fn add(&mut self, line: &str, span: Option<Span>) -> Result<(), Failure> {
        let (call, meaning) = line.split_once("=>").ok_or_else(|| Failure::new("expected `=>`"))?;
        let (mut callee, method, mut arguments) = match parse(call)? {
            Term::Call { callee, method, arguments } => (callee, method, arguments),
            Term::Name(callee) => (callee, false, Vec::new()),
            _ => return Err(Failure::new("expected a call or a name before `=>`")),
        };
        // A method of one class is kept with that class as its template argument.
        if let Some(receiver) = arguments.first_mut().filter(|_| method)
            && let Some(class) = cast_class(receiver)
        {
            callee.templates = vec![class.to_owned()];
            if let Term::Call { arguments, .. } = receiver
                && let Some(subject) = arguments.pop()
            {
                *receiver = subject;
            }
        }
        let is_in_place = |(index, argument): (usize, &Term)| match argument {
            Term::Placeholder(path) => ARGUMENTS.get(index) == Some(&path.name.as_str()),
            _ => false,
        };
        if !arguments.iter().enumerate().all(is_in_place) {
            return Err(Failure::new("the arguments must be `$0` to `$7`, in that order"));
        }
        let rows = self.rows.entry(last_segment(&callee.name).to_owned()).or_default();
        rows.push(Row { callee, method, arity: arguments.len(), meaning: parse(meaning)?, span });
        Ok(())
    }

    /// The row for a call that is written inside `namespace`. One with no template arguments
    /// serves for any.
    pub(super) fn row(
        &self,
        callee: &Path,
        method: bool,
        arity: usize,
        namespace: &str,
    ) -> Option<&Row> {
        let is_named = |full: &str, written: &str| {
            // A function of MLIR's own namespace has none in its row.
            !method
                && last_segment(written) == full
                && written
                    .strip_suffix(full)
                    .is_some_and(|outer| namespace.ends_with(outer.trim_end_matches(':')))
                || full.strip_suffix(written).is_some_and(|outer| {
                    let outer = outer.strip_suffix("::");
                    full == written
                        || outer.is_some_and(|outer| {
                            namespace.split("::").any(|it| it == last_segment(outer))
                        })
                })
        };
        let has_templates = |row: &Row| {
            let (ours, theirs) = (&row.callee.templates, &callee.templates);
            ours.len() == theirs.len()
                && ours.iter().zip(theirs).all(|(ours, theirs)| is_named(ours, theirs))
        };
        let rows = self.rows.get(last_segment(&callee.name))?.iter();
        let mut rows = rows.filter(|row| {
            (row.method, row.arity) == (method, arity) && is_named(&row.callee.name, &callee.name)
        });
        rows.clone()
            .find(|row| has_templates(row))
            .or_else(|| rows.find(|row| row.callee.templates.is_empty()))
    }
}

/// The rows of a file and their offsets, without blank lines and comments.
fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut end = 0;
    text.split_inclusive('\n').filter_map(move |line| {
        end += line.len();
        let rest = line.trim_start_matches('\u{feff}').trim_start();
        if rest.is_empty() || rest.starts_with('#') {
            return None;
        }
        Some((end - rest.len(), rest.trim_end()))
    })
}
