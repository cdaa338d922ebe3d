//! Bounds how deeply the parser will recurse, before it runs.

use super::token::{ELSE, IN, THEN};
use crate::limits;

/// The index of the first token that is nested too deeply.
///
/// A bracket nests, and so does a statement such as `let ... in` while it waits for its body.
pub(super) fn first_too_deep(tokens: &[u8]) -> Option<usize> {
    let mut open = Vec::new();
    let close_while = |open: &mut Vec<u8>, closes: fn(u8) -> bool| {
        while open.pop_if(|token| closes(*token)).is_some() {}
    };
    let mut may_start_statement = false;
    for (index, &token) in tokens.iter().enumerate() {
        match (token, open.last()) {
            (b'(' | b'[' | b'{' | b'<' | IN | THEN, _) => open.push(token),
            (b')', Some(b'(')) | (b']', Some(b'[')) | (b'>', Some(b'<')) => _ = open.pop(),
            (b';', _) => close_while(&mut open, |token| matches!(token, b'(' | b'[' | b'<')),
            (b'}', _) => {
                close_while(&mut open, |token| token != b'{');
                open.pop();
            }
            (ELSE, _) => {}
            _ if may_start_statement => close_while(&mut open, |token| matches!(token, IN | THEN)),
            _ => {}
        }
        if open.len() > limits::NESTING {
            return Some(index);
        }
        may_start_statement = matches!(token, b';' | b'}');
    }
    None
}
