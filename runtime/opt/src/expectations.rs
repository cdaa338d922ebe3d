//! Holds diagnostics to the comments that announce them, such as `// expected-error @+1 {{text}}`.

use std::collections::HashMap;
use std::sync::LazyLock;

use opsmith_ir::{Diagnostic, Position, Severity};
use regex_lite::Regex;

use crate::session::Piece;

static COMMENT: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"expected-(error|warning|note|remark)(-re)?\s*(?:@([+-][0-9]+|above|below|unknown))?\s*\{\{(.*)\}\}\s*$";
    Regex::new(pattern).expect("the pattern is valid")
});

struct Expectation<'a> {
    comment: Position,
    severity: Severity,
    /// The line that the diagnostic points at, or `None` for one with no place.
    line: Option<u32>,
    text: &'a str,
    pattern: Option<Regex>,
    is_met: bool,
}

/// An error for each diagnostic that was not announced, and each that was but did not come.
pub(crate) fn check(piece: Piece<'_>, diagnostics: &[Diagnostic]) -> Vec<Diagnostic> {
    let mut expectations = match read(piece) {
        Ok(expectations) => expectations,
        Err(error) => return vec![error],
    };
    let mut by_line = HashMap::<_, Vec<usize>>::new();
    for (index, expectation) in expectations.iter().enumerate() {
        by_line.entry(expectation.line).or_default().push(index);
    }
    let mut errors = Vec::new();
    for found in diagnostics.iter().flat_map(|it| std::iter::once(it).chain(it.notes())) {
        let line = found.position().filter(|it| it.file == piece.file).map(|it| it.line);
        let fitting = by_line.get(&line).into_iter().flatten().filter(|&&index| {
            let expectation = &expectations[index];
            expectation.severity == found.severity() && expectation.matches(found.message())
        });
        // A diagnostic meets one comment, though a comment may announce several.
        match fitting.min_by_key(|&&index| expectations[index].is_met) {
            Some(&index) => expectations[index].is_met = true,
            // That note only spells a location out.
            None if found.severity() == Severity::Note && found.message() == "called from" => {}
            None => {
                let message = format!("unexpected {}: {}", found.severity(), found.message());
                errors.push(Diagnostic::error(message).or_at(found.position().cloned()));
            }
        }
    }
    errors.extend(expectations.into_iter().filter(|it| !it.is_met).map(|missed| {
        let message = format!("expected {} \"{}\" was not produced", missed.severity, missed.text);
        Diagnostic::error(message).or_at(Some(missed.comment))
    }));
    errors
}

impl Expectation<'_> {
    fn matches(&self, message: &str) -> bool {
        self.pattern.as_ref().map_or_else(|| message.contains(self.text), |it| it.is_match(message))
    }
}

fn read(piece: Piece<'_>) -> Result<Vec<Expectation<'_>>, Diagnostic> {
    let mut expectations: Vec<Expectation<'_>> = Vec::new();
    // `@above` and `@below` pass over the lines that hold expectations themselves.
    let (mut last_plain_line, mut waiting) = (0, Vec::<usize>::new());
    for (number, line) in (piece.first_line..=u32::MAX).zip(piece.text.lines()) {
        let parts = if line.contains("expected-") { COMMENT.captures(line) } else { None };
        let Some(parts) = parts else {
            waiting.drain(..).for_each(|index| expectations[index].line = Some(number));
            last_plain_line = number;
            continue;
        };
        let part = |index| parts.get(index).map_or("", |found| found.as_str());
        let column = parts.get(0).map_or(0, |whole| whole.start()) as u32 + 1;
        let comment = Position { file: piece.file.into(), line: number, column };
        let severity = match part(1) {
            "error" => Severity::Error,
            "warning" => Severity::Warning,
            "note" => Severity::Note,
            _ => Severity::Remark,
        };
        let line = match part(3) {
            "unknown" => None,
            "above" => Some(last_plain_line),
            "" => Some(number),
            "below" => {
                waiting.push(expectations.len());
                Some(0)
            }
            offset => Some(offset.parse().map_or(0, |it| number.saturating_add_signed(it))),
        };
        let pattern = match part(2) {
            "" => None,
            _ => Some(pattern(part(4)).map_err(|error| error.or_at(Some(comment.clone())))?),
        };
        expectations.push(Expectation {
            comment,
            severity,
            line,
            text: part(4),
            pattern,
            is_met: false,
        });
    }
    Ok(expectations)
}

/// Text that stands for itself, with regular expressions between `{{` and `}}`.
fn pattern(mut text: &str) -> Result<Regex, Diagnostic> {
    let mut pattern = String::new();
    while let Some((literal, rest)) = text.split_once("{{") {
        let unclosed = || Diagnostic::error("found start of regex with no end '}}'");
        let (expression, rest) = rest.split_once("}}").ok_or_else(unclosed)?;
        pattern += &format!("{}(?:{expression})", regex_lite::escape(literal));
        text = rest;
    }
    pattern += &regex_lite::escape(text);
    Regex::new(&pattern).map_err(|error| Diagnostic::error(format!("invalid regex: {error}")))
}
