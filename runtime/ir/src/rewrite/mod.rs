//! Building and rewriting: folding, patterns run to a fixed point, and the removal of dead code.
//!
//! A pattern reports nothing: it has fired if it has edited the IR. The same patterns serve the
//! driver here and a conversion, where the [`Builder`] also bridges old and new types.

mod attempt;
mod builder;
mod constants;
mod convert;
mod cycles;
mod dead;
mod driver;
mod fold;
mod options;
mod pattern;
mod rename;
mod replace;
mod rewriter;
mod rules;
mod type_converter;

use opsmith_spec::Trait;

pub use self::builder::Builder;
pub use self::convert::{Converting, Offer};
pub(crate) use self::cycles::holds_own_uses;
pub use self::driver::rewrite;
pub(crate) use self::driver::run as run_driver;
pub use self::fold::Folded;
pub use self::options::RewriteOptions;
pub use self::pattern::{Pattern, PatternSet};
pub use self::rewriter::Rewriter;
pub use self::rules::{Held, RuleCode, held, rule_set};
pub use self::type_converter::TypeConverter;
use crate::graph::Op;

/// Whether the regions of an op are rewritten on their own.
fn is_isolated(op: Op<'_>) -> bool {
    op.has_trait(Trait::IsolatedFromAbove) && op.regions().len() > 0
}
