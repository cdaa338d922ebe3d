//! Takes settings out of definition files, and puts flags in.

use std::collections::BTreeSet;

use opsmith_tablegen::{Sources, Span};

use super::{Form, LetIn, OpRecord, Setting};
use crate::edit::{self, Edit};

/// What becomes of a setting.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fate {
    Removed,
    /// It becomes `?`, to go on hiding a setting that stays.
    Unset,
    /// The flag takes its place.
    Replaced(&'static str),
}

pub(crate) fn for_settings(fates: &[(&Setting, Fate)], sources: &Sources) -> Vec<Edit> {
    let removed = fates.iter().filter(|(_, fate)| *fate != Fate::Unset);
    let removed: BTreeSet<_> = removed.map(|(setting, _)| setting.name).collect();
    let is_removed = |binding: &Span| {
        let start = Span { end: binding.start, ..*binding };
        removed.range(start..).next().is_some_and(|&name| binding.contains(name))
    };
    let mut edits = Vec::new();
    for &(setting, fate) in fates {
        let (file, text) = (setting.name.file, sources.text(setting.name.file));
        match (&setting.form, fate) {
            (_, Fate::Unset) => edits.push(Edit::at(setting.value_span, "?")),
            (Form::Item(item), Fate::Replaced(flag)) => {
                edits.push(Edit::at(*item, flag_item(flag)))
            }
            (Form::Item(item), Fate::Removed) => {
                edits.push(Edit::delete(file, edit::with_lines(text, item.range())))
            }
            (Form::Around(statement), _) => {
                edits.extend(without_bindings(statement, is_removed, text))
            }
            (Form::Declaration, _) => {}
        }
    }
    edits
}

/// Removes some bindings of a `let ... in`, and the statement itself if none is left.
fn without_bindings(
    statement: &LetIn,
    is_removed: impl Fn(&Span) -> bool,
    text: &str,
) -> Vec<Edit> {
    let LetIn { head, bindings, closing_brace } = statement;
    let Some(last_kept) = bindings.iter().rposition(|binding| !is_removed(binding)) else {
        let parts = [head].into_iter().chain(closing_brace).map(|part| part.range());
        return parts.map(|part| Edit::delete(head.file, edit::with_lines(text, part))).collect();
    };
    let removed = bindings.iter().enumerate().filter(|(_, binding)| is_removed(binding));
    let with_comma = |(index, binding): (usize, &Span)| {
        if index < last_kept {
            binding.range().start..bindings[index + 1].range().start
        } else {
            bindings[index - 1].range().end..binding.range().end
        }
    };
    removed.map(with_comma).map(|range| Edit::delete(head.file, range)).collect()
}

fn flag_item(flag: &str) -> String {
    format!("let {flag} = 1;")
}

/// Sets flags at the end of an op's body.
pub(crate) fn add_flags(op: &OpRecord, flags: &[&str], sources: &Sources) -> Edit {
    let (file, text) = (op.name.file, sources.text(op.name.file));
    let last = op.statement.range().end - 1;
    let indent = edit::indentation(text, op.statement.range().start);
    let inner = match op.last_item.map(|item| item.range().start) {
        Some(item) if edit::starts_line(text, item) => edit::indentation(text, item).to_owned(),
        _ => format!("{indent}  "),
    };
    let lines: String = flags.iter().map(|flag| format!("{inner}{}\n", flag_item(flag))).collect();
    match op.body {
        None => Edit::replace(
            file,
            text[..last].trim_end_matches(' ').len()..last + 1,
            format!(" {{\n{lines}{indent}}}"),
        ),
        Some(_) if edit::starts_line(text, last) => {
            Edit::insert(file, edit::line_start(text, last), lines)
        }
        Some(_) => {
            let items: String = flags.iter().map(|flag| flag_item(flag) + " ").collect();
            Edit::insert(
                file,
                last,
                if text[..last].ends_with(' ') { items } else { format!(" {items}") },
            )
        }
    }
}
