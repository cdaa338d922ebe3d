//! The edits that carry out a diagnostic's help.

use super::{Diagnostic, closest};
use crate::{Sources, Span};

/// An edit that mends what a [`Diagnostic`] reports.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    /// The help that it carries out.
    pub help: String,
    /// The text to replace.
    pub span: Span,
    /// What takes its place.
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Help {
    pub text: String,
    pub edit: Option<Edit>,
}

/// Whoever reports an error has no source text, so an edit may refer to what it will find there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Edit {
    Replace { span: Span, text: String },
    Respell { span: Span, word: String, candidate: String },
    Enclose { span: Span, open: &'static str, close: &'static str },
}

impl Diagnostic {
    fn help_by(mut self, help: impl Into<String>, edit: Option<Edit>) -> Self {
        self.0.helps.push(Help { text: help.into(), edit });
        self
    }

    /// Says how to mend it.
    pub fn help(self, help: impl Into<String>) -> Self {
        self.help_by(help, None)
    }

    /// Says how to mend it, which is to put `text` in the place of `span`.
    pub fn fix(self, help: impl Into<String>, span: Span, text: impl Into<String>) -> Self {
        self.help_by(help, Some(Edit::Replace { span, text: text.into() }))
    }

    /// Says how to mend it, which is to put `span` between two marks.
    pub(crate) fn enclose(
        self,
        help: &str,
        span: Span,
        open: &'static str,
        close: &'static str,
    ) -> Self {
        self.help_by(help, Some(Edit::Enclose { span, open, close }))
    }

    /// Suggests the candidate that `word` is most likely a slip for, if there is one.
    pub fn did_you_mean<'a>(
        self,
        word: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let Some(candidate) = closest(word, candidates) else { return self };
        let respell =
            |span| Edit::Respell { span, word: word.to_owned(), candidate: candidate.to_owned() };
        let edit = self.span().map(respell);
        self.help_by(format!("did you mean `{candidate}`?"), edit)
    }

    /// The helps that a program can carry out.
    pub fn fixes(&self, sources: &Sources) -> impl Iterator<Item = Fix> {
        self.0.helps.iter().filter_map(|help| {
            let (span, text) = help.edit.as_ref()?.resolve(sources)?;
            Some(Fix { help: help.text.clone(), span, text })
        })
    }
}

impl Edit {
    fn resolve(&self, sources: &Sources) -> Option<(Span, String)> {
        match self {
            Edit::Replace { span, text } => Some((*span, text.clone())),
            Edit::Enclose { span, open, close } => {
                Some((*span, format!("{open}{}{close}", sources.snippet(*span))))
            }
            Edit::Respell { span, word, candidate } => {
                // The mark may be wider than the word, as on `$name` or `"name"`.
                let start = span.range().start + sources.snippet(*span).rfind(word)?;
                Some((Span::new(span.file, start..start + word.len()), candidate.clone()))
            }
        }
    }
}
