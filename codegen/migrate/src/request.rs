//! What `sites` asks of a language, and the answer.

use opsmith_tablegen::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::definitions::OpRecord;
use crate::edit::{Edit, words};
use crate::rules::CodeField;

/// Asks for an op's code to become its method.
pub(crate) struct MoveRequest<'a> {
    pub op: &'a OpRecord,
    pub field: &'a CodeField,
    pub code: &'a str,
    /// It includes `code`.
    pub dialect_code: &'a DialectCode,
}

impl MoveRequest<'_> {
    /// Whether the same field of another op in the dialect has this word.
    pub fn peers_mention(&self, word: &str) -> bool {
        let own = words(self.code).any(|own| own == word);
        self.dialect_code.mentioning(word).len() > usize::from(own)
    }
}

/// The code of one field, in all the ops of one dialect.
#[derive(Default)]
pub(crate) struct DialectCode {
    codes: Vec<String>,
    /// For each word, the positions in `codes` of those that have it.
    by_word: FxHashMap<String, Vec<usize>>,
}

impl DialectCode {
    pub fn add(&mut self, code: String) {
        for word in words(&code).collect::<FxHashSet<_>>() {
            self.by_word.entry(word.to_owned()).or_default().push(self.codes.len());
        }
        self.codes.push(code);
    }

    /// The code of each op that has this word in it.
    pub fn mentioning(&self, word: &str) -> impl ExactSizeIterator<Item = &str> {
        let positions = self.by_word.get(word).map_or(&[][..], Vec::as_slice);
        positions.iter().map(|&position| self.codes[position].as_str())
    }
}

/// How an op gets its method.
pub(crate) enum CodeMove {
    /// The function that the field calls becomes the method.
    InPlace { edits: Vec<Edit>, function: Span, name: Span },
    /// A method holds the field's code, comments and all. With no edits, it was there already.
    Copied(Vec<Edit>),
    /// The function that the field calls has become the method already.
    Done,
}
