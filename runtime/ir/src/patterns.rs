//! Patterns: named rules that rewrite one op, applied in sets.

#[doc(hidden)]
pub use crate::rewrite::{Converting, Offer};
pub use crate::rewrite::{Held, Pattern, PatternSet, RewriteOptions, TypeConverter};
