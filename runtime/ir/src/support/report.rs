//! Shows diagnostics as MLIR's tools do: the message, the source line, and a mark under the place.

use std::cell::OnceCell;

use crate::base::{Diagnostic, Position};

/// How many bytes of a long line are shown on either side of the mark.
const CONTEXT: usize = 160;

pub struct Reporter<'a> {
    file: &'a str,
    text: &'a str,
    lines: OnceCell<Vec<&'a str>>,
}

impl<'a> Reporter<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Self {
        Self { file, text, lines: OnceCell::new() }
    }

    pub fn render(&self, diagnostics: &[Diagnostic]) -> String {
        let mut out = String::new();
        for diagnostic in diagnostics {
            self.add(diagnostic, true, &mut out);
            for note in diagnostic.notes() {
                self.add(note, note.position() != diagnostic.position(), &mut out);
            }
        }
        out
    }

    fn add(&self, diagnostic: &Diagnostic, shows_source: bool, out: &mut String) {
        let (severity, message) = (diagnostic.severity(), diagnostic.message());
        let place = diagnostic.position().map_or("<unknown>:0".to_owned(), Position::to_string);
        *out += &format!("{place}: {severity}: {message}\n");
        out.extend(diagnostic.position().filter(|_| shows_source).and_then(|it| self.excerpt(it)));
    }

    fn excerpt(&self, position: &Position) -> Option<String> {
        let lines = self.lines.get_or_init(|| self.text.lines().collect());
        let index = position.line.checked_sub(1)?;
        let line = lines.get(index as usize).filter(|_| position.file == self.file)?;
        let mark = line.floor_char_boundary(position.column.saturating_sub(1) as usize);
        let start = line.floor_char_boundary(mark.saturating_sub(CONTEXT));
        let end = line.floor_char_boundary(mark + CONTEXT);
        let margin = line[start..mark].chars().map(|it| if it == '\t' { '\t' } else { ' ' });
        Some(format!("{}\n{}^\n", &line[start..end], margin.collect::<String>()))
    }
}
