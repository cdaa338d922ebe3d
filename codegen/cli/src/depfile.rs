//! The rule that tells Make, Ninja or Bazel which files an output was made from.

use std::path::Path;

use opsmith_tablegen::{Diagnostic, Diagnostics, Severity, Sources};

/// `TARGET: INPUT...`, with a warning for each path that Make has no spelling for.
pub fn rule(target: &Path, sources: &Sources, diagnostics: &mut Diagnostics) -> String {
    let mut spell = |path: &Path, unspellable: &[char]| {
        let text = path.to_string_lossy();
        if let Some(mark) = text.chars().find(|mark| unspellable.contains(mark)) {
            let message = format!("Make will misread the {mark:?} in `{text}` in the depfile");
            diagnostics.push(Diagnostic::unlocated(message).with_severity(Severity::Warning));
        }
        escape(&text)
    };
    let mut rule = spell(target, &['\n', '=', '%']) + ":";
    for input in sources.paths() {
        rule.push(' ');
        rule += &spell(input, &['\n', '=']);
    }
    rule + "\n"
}

fn escape(path: &str) -> String {
    let mut escaped = String::new();
    for mark in path.chars() {
        let backslashes = escaped.len() - escaped.trim_end_matches('\\').len();
        match mark {
            '$' => escaped.push('$'),
            // The colon of a drive is understood as it is.
            ':' if cfg!(windows) => {}
            // A backslash of the path itself would cancel ours, unless it is doubled.
            ' ' | '\t' | '#' | ':' | '|' => escaped += &"\\".repeat(backslashes + 1),
            // Make looks for a recipe twice, and takes one layer of backslashes off each time.
            ';' => escaped += &"\\".repeat(3 * backslashes + 3),
            _ => {}
        }
        escaped.push(mark);
    }
    escaped
}
