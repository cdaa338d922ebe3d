//! Turns TableGen records into a checked dialect.
//!
//! Whatever this crate returns is consistent: every name resolves, every index of a table is in
//! range, every constraint implies the storage that its accessor reads, and every format
//! round-trips. One reader serves opsmith's prelude and those of MLIR 14 to 22.
//!
//! [`definitions`] is the pipeline. Each stage takes a finished value and returns one, and goes on
//! after a fault, so that one run reports them all.
//!
//! ```
//! use opsmith_tablegen::{Diagnostics, Options, Sources, evaluate};
//!
//! let (mut sources, mut errors) = (Sources::default(), Diagnostics::default());
//! let file = sources.add("toy.ops", r#"
//!     include "prelude.ops"
//!     def Toy : Dialect { let name = "toy"; }
//!     def HaltOp : Op<Toy, "halt", [Terminator]>;
//! "#);
//! let options = Options { builtin_files: opsmith_defs::FILES, ..Options::default() };
//! let records = evaluate(&mut sources, file, &options, &mut errors).unwrap();
//!
//! let (arena, options) = (bumpalo::Bump::new(), opsmith_ods::Options::default());
//! let dialect = opsmith_ods::dialect(&arena, &records, &sources, file, &options, &mut errors);
//! assert_eq!(dialect.unwrap().ops[0].spec.name, "toy.halt");
//! ```

mod assemble;
mod catalog;
mod context;
mod coverage;
mod declared;
mod expr;
mod fields;
mod format;
mod index;
mod infer;
mod model;
mod patterns;
mod read;
mod report;
mod rust_code;
mod select;
mod versions;

use bumpalo::Bump;
use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Records, Sources, Span};

use crate::catalog::Catalog;
use crate::context::StageContext;
pub use crate::coverage::{Need, Purpose};
use crate::expr::CppTables;
pub use crate::expr::settled_class;
pub use crate::model::*;
use crate::report::Reporter;

/// What to read, and how strictly.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The name of the dialect, where the file leaves a choice.
    pub dialect: Option<String>,
    /// Whether the use of something deprecated is an error rather than a warning.
    pub deny_deprecated: bool,
    /// Files of rows that translate C++ functions, which come before the built-in rows.
    pub predicates: Vec<FileId>,
}

/// Whether the records hold a dialect at all. A file of shared constraints has none.
pub fn has_dialect(records: &Records) -> bool {
    records.derived_from("Dialect").next().is_some()
}

/// Reads the file `root`: one dialect, and rewrite rules. Returns nothing if it reported an error.
pub fn definitions<'a>(
    arena: &'a Bump,
    records: &Records,
    sources: &Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Definitions<'a>> {
    let name = options.dialect.as_deref();
    let only_rules = name.is_none() && patterns::stand_alone(records, sources, root);
    let record = match patterns::first_dialect(records) {
        Some(record) if only_rules => record,
        _ => select::dialect(records, root, name).map_err(|error| diagnostics.push(error)).ok()?,
    };
    let catalog = Catalog::new(records, sources, record);
    let report = Reporter::new(&catalog, options.deny_deprecated);
    let cx = StageContext { arena, catalog: &catalog, report: &report };
    let cpp = CppTables::read(&options.predicates, sources, |error| report.error(error));

    let mut dialect = None;
    if !only_rules {
        let declarations = read::declarations(cx, root, &cpp);
        let formats = format::resolve(cx, &declarations);
        dialect = Some(assemble::dialect(cx, declarations, formats));
    }
    let patterns = patterns::compile(cx, root, !only_rules, &cpp);
    report.finish(diagnostics).then_some(Definitions { dialect, patterns })
}

/// The dialect of [`definitions`]. It is an error if the file holds only rules.
pub fn dialect<'a>(
    arena: &'a Bump,
    records: &Records,
    sources: &Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Dialect<'a>> {
    let dialect = definitions(arena, records, sources, root, options, diagnostics)?.dialect;
    if dialect.is_none() {
        let error =
            Diagnostic::error(Span::new(root, 0..0), "this file defines only rewrite rules");
        diagnostics.push(error.help("choose a dialect that it includes with `--dialect NAME`"));
    }
    dialect
}
