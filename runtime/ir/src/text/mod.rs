//! IR as text, as MLIR reads and writes it.
//!
//! `parse` and `print` know the generic form and the builtin types and attributes. `format` reads
//! and writes what a dialect declares, with the same [`Parser`] and [`Printer`] that hooks do.

mod external;
mod format;
mod function;
mod lexer;
mod parse;
mod print;
mod rehearsal;
mod source;

pub(crate) use self::external::ExternalValue;
pub(crate) use self::format::{DefProof, FormatFacts, has_custom_form, has_own_syntax};
pub use self::format::{Directive, Parsed, Printed};
pub(crate) use self::lexer::is_word;
pub use self::parse::{Argument, Delimiter, Operand, OperandVec, ParseOptions, Parser, TypeVec};
pub(crate) use self::parse::{FragmentParser, MAX_NESTING, how_to_add};
pub(crate) use self::print::FragmentPrinter;
pub use self::print::{PrintOptions, Printer, RegionStyle};
pub use self::source::Mark;
use crate::base::recurse;
use crate::context::Context;

/// The dialect whose ops need no prefix at the top of a file: that of the top-level op.
fn top_level_dialect(context: &Context) -> &'static str {
    let dialect = context.op_info(context.top_level_op()).dialect;
    dialect.map_or("", |registered| registered.dialect.name)
}

/// The dialect whose ops are read with no prefix in the regions of an op.
fn default_dialect_on_input(spec: &opsmith_spec::OpSpec<'static>) -> &'static str {
    if spec.traits.contains(&opsmith_spec::Trait::ReadsOwnOpsWithoutPrefix) {
        return spec.name.split('.').next().unwrap_or_default();
    }
    default_dialect(spec)
}

/// The dialect whose ops need no prefix in the regions of an op.
fn default_dialect(spec: &opsmith_spec::OpSpec<'static>) -> &'static str {
    let named = spec.traits.iter().find_map(|declared| match declared {
        opsmith_spec::Trait::DefaultDialect(name) => Some(*name),
        _ => None,
    });
    named.unwrap_or_default()
}
