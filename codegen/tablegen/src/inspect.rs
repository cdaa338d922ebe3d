//! Evaluation for an editor, which wants what can be known of a file that has errors.

use crate::syntax::File;
use crate::{Diagnostics, FileId, Options, Records, Sources, Span, limits, lower};

/// What is known of a file and of all that it includes.
pub struct Inspection {
    /// The records. After an error some may be missing, and some defs have no values.
    pub records: Records,
    /// Every name that was resolved. A declaration refers to itself, and to an earlier one of the
    /// same class or field.
    pub references: Vec<Reference>,
    /// The declarations at the top level that are no records.
    pub globals: Vec<Global>,
    /// Every `include` whose file was found.
    pub includes: Vec<IncludeLink>,
}

/// A name, and what it stands for.
#[derive(Clone, Copy, Debug)]
pub struct Reference {
    /// The name.
    pub name: Span,
    /// The name in the declaration, or for a def with a computed name, what computes that.
    pub declaration: Span,
}

/// A top-level declaration that is no record, by the place of its name.
#[derive(Clone, Copy, Debug)]
pub enum Global {
    /// A `defvar` or a `defset`.
    Variable(Span),
    /// A `multiclass`.
    Multiclass(Span),
    /// A `deftype`.
    Type(Span),
}

/// An `include`, and where it leads.
#[derive(Clone, Copy, Debug)]
pub struct IncludeLink {
    /// The file's name, with its quotes.
    pub name: Span,
    /// The file.
    pub file: FileId,
}

/// Evaluates `root` with the messages of [`evaluate`](crate::evaluate), but goes on after errors.
pub fn inspect(
    sources: &mut Sources,
    root: FileId,
    options: &Options,
    diagnostics: &mut Diagnostics,
) -> Inspection {
    let mut found = Diagnostics::default();
    let inspection = limits::with_deep_stack(|| {
        let file = File::load(sources, root, options, &mut found);
        let mut consequences = Diagnostics::default();
        let reported = if found.has_errors() { &mut consequences } else { &mut found };
        let mut inspection = lower::inspect(&file, reported);
        let mut pending = vec![&file];
        while let Some(file) = pending.pop() {
            inspection.includes.extend(&file.links);
            pending.extend(file.includes());
        }
        inspection
    });
    diagnostics.extend(found);
    inspection
}
