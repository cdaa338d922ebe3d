//! Bounds how deeply the parser will recurse, before it runs.

use crate::limits;

/// The brackets that are open, and the statements such as `let ... in` that wait for their body.
#[derive(Default)]
pub(super) struct Nesting {
    open: Vec<u8>,
    /// The last token was a `;` or a `}`, so the next may start a new statement.
    at_boundary: bool,
}

/// Stands in `open` for a statement that waits for its body.
const STATEMENT: u8 = b' ';

impl Nesting {
    pub fn is_too_deep(&self) -> bool {
        self.open.len() > limits::NESTING
    }

    pub fn word(&mut self, word: &[u8]) {
        let at_boundary = std::mem::take(&mut self.at_boundary);
        match word {
            b"in" | b"then" => self.open.push(STATEMENT),
            b"else" => {}
            _ if at_boundary => self.close_while(|open| open == STATEMENT),
            _ => {}
        }
    }

    pub fn punctuation(&mut self, byte: u8) {
        self.at_boundary = matches!(byte, b';' | b'}');
        match (byte, self.open.last()) {
            (b'(' | b'[' | b'{' | b'<', _) => self.open.push(byte),
            (b')', Some(b'(')) | (b']', Some(b'[')) | (b'>', Some(b'<')) => _ = self.open.pop(),
            (b';', _) => self.close_while(|open| !matches!(open, b'{' | STATEMENT)),
            (b'}', _) => {
                self.close_while(|open| open != b'{');
                self.open.pop();
            }
            _ => {}
        }
    }

    fn close_while(&mut self, closes: impl Fn(u8) -> bool) {
        while self.open.pop_if(|open| closes(*open)).is_some() {}
    }
}
