//! IR as text, as MLIR reads and writes it.
//!
//! This module knows the generic form and the builtin types and attributes. For what a dialect
//! declares it calls `declared`, which drives the same [`Parser`] and [`Printer`] that hooks do.

mod function;
mod lexer;
mod parse;
mod print;
mod source;

pub use self::parse::{Argument, Delimiter, Operand, OperandVec, ParseOptions, Parser, TypeVec};
pub use self::print::{PrintOptions, Printer, RegionStyle};
pub use self::source::Mark;
use crate::Context;
use crate::stack::recurse;

/// The entries under one name in a file's `external_resources`: each key, and its value as text.
/// They mean nothing to us, and are written back as they were read.
pub(crate) struct ExternalResources {
    name: String,
    entries: Vec<(Vec<u8>, String)>,
}

/// The dialect whose ops need no prefix at the top of a file: that of the top-level op.
fn top_level_dialect(context: &Context) -> &'static str {
    let dialect = context.top_level_op().and_then(|name| context.op_info(name).dialect);
    dialect.map_or("", |(dialect, _)| dialect.name)
}

/// The dialect whose ops need no prefix in the regions of an op.
fn default_dialect(spec: &opsmith_spec::OpSpec<'static>) -> &'static str {
    let named = spec.traits.iter().find_map(|declared| match declared {
        opsmith_spec::Trait::DefaultDialect(name) => Some(*name),
        _ => None,
    });
    named.unwrap_or_default()
}
