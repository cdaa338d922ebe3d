//! Holds ops, types and attributes to their tables, in compiled and loaded dialects alike.
//!
//! `eval` answers expressions, `check` holds an op to its declaration, and `create` makes only what
//! passes. What depends on the kind of op alone is worked out once, in `prepared`.
//!
//! Invariant: a hook or a typed view is given only an op whose declared constraints hold.

mod attrs;
mod cache;
mod check;
pub(crate) mod create;
mod dynamic;
pub(crate) mod enums;
pub(crate) mod eval;
mod functions;
pub(crate) mod groups;
mod mixed;
mod numbers;
mod op_names;
pub(crate) mod prepared;
mod properties;
mod quantization;
mod signature;
mod spelling;
pub(crate) mod storage;
mod type_traits;
mod typed;

pub(crate) use self::attrs::check_written_attr;
pub(crate) use self::cache::Caches;
pub use self::cache::Unchecked;
pub(crate) use self::check::check_all;
pub(crate) use self::create::{
    check_inferred, create_attr, create_checked, create_type, infer_from_inputs, infers_own_results,
};
pub use self::dynamic::{Dynamic, Predicate};
pub(crate) use self::mixed::check_slice;
pub use self::mixed::{Mixed, Slice};
pub(crate) use self::op_names::{class_of, is_named, is_named_in_dialect, is_one_of, op_of_class};
pub(crate) use self::prepared::Prepared;
pub(crate) use self::storage::store;
pub use self::typed::{Id, OneResult, OpKind};
