//! A module for each kind of request, and those that they share: `cursor`, `names` and `parts`.
//!
//! Nothing here changes a file. A request about a place that means nothing has no answer, which is
//! no error.

pub(crate) mod actions;
pub(crate) mod completion;
mod cursor;
pub(crate) mod diagnostics;
pub(crate) mod formatting;
pub(crate) mod hooks;
pub(crate) mod hover;
mod names;
pub(crate) mod navigation;
mod parts;
pub(crate) mod symbols;

/// Why a request is not carried out, for the user to read.
pub(crate) struct Refusal(pub String);
