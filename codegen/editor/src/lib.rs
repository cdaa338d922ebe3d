//! The formatter and the language server behind `opsmith fmt` and `opsmith lsp`.
//!
//! The server has three layers, each of which imports only those after it: `server` speaks the
//! protocol, `features` has a module for each kind of request, and `workspace` knows the files and
//! what evaluating them gave.

mod features;
mod files;
mod format;
mod server;
mod workspace;

pub use crate::files::definition_files;
pub use crate::format::format;
pub use crate::server::{Ending, ServerOptions, serve};
