//! Evaluates TableGen into records. It knows nothing of ops.
//!
//! ```
//! use opsmith_tablegen::{Diagnostics, Options, Sources, evaluate};
//!
//! let mut sources = Sources::default();
//! let file = sources.add("shapes.td", "
//!     class Polygon<int n> { int sides = n; int degrees = !mul(!sub(sides, 2), 180); }
//!     def Square : Polygon<4>;
//! ");
//! let mut diagnostics = Diagnostics::default();
//! let records = evaluate(&mut sources, file, &Options::default(), &mut diagnostics).unwrap();
//!
//! let square = records.def("Square").unwrap();
//! assert!(square.is_a("Polygon"));
//! assert_eq!(square.get("degrees").unwrap().as_int(), Some(360));
//! ```
//!
//! `syntax` follows the includes, makes tokens and parses one top-level statement at a time. `lower` resolves
//! its names and checks its types, giving a `program`, which `eval` runs into the `store`.
//! `records` reads the store.

mod diagnostic;
mod eval;
mod inspect;
mod limits;
mod lower;
mod program;
mod records;
mod source;
mod store;
#[doc(hidden)]
pub mod syntax;

use std::path::PathBuf;

pub use crate::diagnostic::{Diagnostic, Diagnostics, Fix, MessageFormat, Severity, closest};
pub use crate::inspect::{Global, IncludeLink, Inspection, Inspector, Reference};
pub use crate::records::{Dag, DagArg, Field, Record, Records, Value};
pub use crate::source::{FileId, Sources, Span};

/// Where includes are found, and what the preprocessor starts with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// The folders of `-I`.
    pub include_dirs: Vec<PathBuf>,
    /// The folders of other crates. They are searched after that of the including file.
    pub exported_dirs: Vec<PathBuf>,
    /// The macros of `-D`.
    pub defines: Vec<String>,
    /// The name and text of each file that `include` finds when no folder has it.
    pub builtin_files: &'static [(&'static str, &'static str)],
}

/// Evaluates `root` and the files that it includes.
///
/// Errors, warnings and the notes of `dump` go to `diagnostics`. After an error there is no result.
pub fn evaluate(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Records> {
    let mut found = Diagnostics::default();
    let store = limits::with_deep_stack(|| {
        let file = syntax::File::load(sources, root, options, &mut found);
        // With a file missing, nearly every further error would follow from that one.
        (!found.has_errors()).then(|| lower::run(&file, &mut found))
    });
    let records = store.filter(|_| !found.has_errors()).map(Records::new);
    diagnostics.extend(found);
    records
}
