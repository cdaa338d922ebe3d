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
mod membership;
mod model;
mod passes;
mod patterns;
mod ranking;
mod read;
mod report;
mod rust_code;
mod select;
mod selection;
mod unread;
mod versions;

use bumpalo::Bump;
use opsmith_tablegen::{Diagnostic, Diagnostics, FileId, Records, Sources, Span};

use crate::catalog::Catalog;
use crate::context::StageContext;
pub use crate::coverage::{Need, Purpose};
use crate::expr::CppTables;
pub use crate::expr::settled_class;
pub use crate::format::{DEF_DIRECTIVES, OP_DIRECTIVES};
use crate::membership::Membership;
pub use crate::model::*;
pub use crate::ranking::{Ranking, Step};
use crate::report::Reporter;
pub use crate::selection::HookSelection;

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
    /// The hooks to do without, unless they are written.
    pub left_out: HookSelection,
}

/// Whether the records hold a dialect or a pass at all. A file of shared constraints has none.
pub fn has_definitions(records: &Records) -> bool {
    ["Dialect", "PassBase"].iter().any(|class| records.derived_from(class).next().is_some())
}

/// Reads the file `root`: one dialect, rewrite rules and passes. Returns nothing if it reported an
/// error.
pub fn definitions<'a>(
    arena: &'a Bump,
    records: &Records,
    sources: &Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Option<Definitions<'a>> {
    let name = options.dialect.as_deref();
    let members = Membership::new(records, sources, root);
    let stands_alone = name.is_none() && members.stands_alone();
    let read_passes = |dialect: Option<_>, diagnostics: &mut Diagnostics| {
        let passes = members.passes(dialect).into_iter().map(|pass| pass.record);
        passes::read(arena, records, sources, passes, dialect.map(|_| root), diagnostics)
    };
    if stands_alone && members.rules(None).is_empty() {
        let passes = read_passes(None, diagnostics)?;
        return Some(Definitions { dialect: None, patterns: Patterns::default(), passes });
    }
    let record = match members.first_matched_dialect() {
        Some(record) if stands_alone => record,
        _ => select::dialect(records, root, name).map_err(|error| diagnostics.push(error)).ok()?,
    };
    let catalog = Catalog::new(records, sources, record);
    let report = Reporter::new(&catalog, options.deny_deprecated);
    let cx = StageContext { arena, catalog: &catalog, report: &report };
    let cpp = CppTables::read(&options.predicates, sources, |error| report.error(error));

    let mut dialect = None;
    if !stands_alone {
        let declarations = read::declarations(cx, root, &cpp);
        let formats = format::resolve(cx, &declarations);
        let assembled = assemble::dialect(cx, declarations, formats, options.left_out.clone());
        options.left_out.check(&assembled).unwrap_or_else(|error| report.error(error));
        dialect = Some(assembled);
    }
    let own = dialect.as_ref().map(|_| record);
    let patterns = patterns::compile(cx, members.rules(own), own.is_some(), &cpp);
    let is_sound = report.finish(diagnostics);
    // The C++ passes of an imported dialect are none of its hooks, so it builds without them.
    let passes =
        if catalog.upstream && own.is_some() { Vec::new() } else { read_passes(own, diagnostics)? };
    is_sound.then_some(Definitions { dialect, patterns, passes })
}

/// The dialect of [`definitions`]. It is an error if the file holds only rules and passes.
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
        let error = Diagnostic::error(
            Span::new(root, 0..0),
            "this file defines only rewrite rules or passes",
        );
        diagnostics.push(error.help("choose a dialect that it includes with `--dialect NAME`"));
    }
    dialect
}
