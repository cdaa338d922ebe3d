//! The formatter and the language server behind `opsmith fmt` and `opsmith lsp`.

mod files;
mod format;

pub use crate::files::definition_files;
pub use crate::format::format;
