//! What the language server asks of the generator. It may change in any release.

use std::path::Path;

use opsmith_files::Change;
use opsmith_ods::{Definitions, Dialect, HookSelection};
use opsmith_tablegen::{Diagnostic, Sources, Span};

use crate::names::Names;
use crate::{emit, stubs};

/// The Rust types that take the hooks of the op, type or attribute that is defined at `span`.
pub fn hook_targets(dialect: &Dialect<'_>, span: Span) -> Vec<String> {
    let names = Names::new(dialect);
    let ops = dialect.ops.iter().zip(&names.ops).filter(|(op, _)| op.span == span);
    let ops = ops.flat_map(|(_, op)| [&op.view].into_iter().chain(&op.inputs));
    let defs = dialect.types.iter().zip(&names.types).chain(dialect.attrs.iter().zip(&names.attrs));
    let defs = defs.filter(|(def, _)| def.span == span).map(|(_, view)| view);
    ops.chain(defs).map(ToString::to_string).collect()
}

/// The change that gives `file` the missing impls for `targets`, unless none is missing.
pub fn with_stubs(
    definitions: &Definitions<'_>,
    targets: &[String],
    file: &Path,
) -> Result<Option<Change>, Diagnostic> {
    let wanted = |name: &str| targets.iter().any(|target| target == name);
    let stubs = stubs::missing(
        definitions,
        file,
        &mut Sources::default(),
        &HookSelection::default(),
        wanted,
    )?;
    Ok(if stubs.impls().is_empty() { None } else { Some(stubs.change) })
}

/// The Rust of some definitions.
pub fn rust(definitions: &Definitions<'_>) -> Result<String, Diagnostic> {
    emit::file(definitions)
}
