//! Why a text is no expression.

use std::ops::Range;

use opsmith_tablegen::Span;

#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub(super) message: String,
    /// The word at fault, and the words that would have been understood.
    pub(super) word: String,
    pub(super) known: Vec<String>,
    /// The part of the expression's text that is at fault.
    pub(super) range: Option<Range<usize>>,
    /// The place of the fault, if that is in inline Rust and so not in the text.
    pub(super) in_rust: Option<Span>,
}

impl Failure {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Self {
            message: message.into(),
            word: String::new(),
            known: Vec::new(),
            range: None,
            in_rust: None,
        }
    }

    pub(super) fn unknown<'k>(
        what: &str,
        word: &str,
        known: impl IntoIterator<Item = &'k str>,
    ) -> Self {
        let known = known.into_iter().map(str::to_owned).collect();
        Self { word: word.to_owned(), known, ..Self::new(format!("unknown {what} `{word}`")) }
    }

    /// Whether the fault is a `$0` or `$_self` that nothing was given for.
    pub(super) fn is_of_argument(&self) -> bool {
        self.word.parse::<u16>().is_ok() || self.word == "_self"
    }

    /// Blames `range`, unless something inside it has been blamed already.
    pub(super) fn at(self, range: Option<Range<usize>>) -> Self {
        Self { range: self.range.or(range), ..self }
    }
}
