//! The one interpreter of the tables in `opsmith-spec`, for compiled and loaded dialects alike.
//!
//! `eval` answers expressions, `check` holds an op to its declaration, `create` makes only what
//! passes, and `format` reads and writes declared syntax. What depends on the kind of op alone is
//! worked out once, in `prepared`.

mod attrs;
mod cache;
mod check;
mod create;
pub(crate) mod enums;
mod eval;
mod format;
mod functions;
mod groups;
mod prepared;
mod spelling;
mod storage;
mod type_traits;

pub(crate) use self::attrs::check_written_attr;
pub(crate) use self::cache::Caches;
pub use self::cache::Unchecked;
pub(crate) use self::check::{check_all, is_named};
pub(crate) use self::create::{check_inferred, create_attr, create_checked, create_type};
pub(crate) use self::format::{
    has_custom_form, has_syntax, parse_attr, parse_op, parse_type, print_attr, print_op, print_type,
};
pub(crate) use self::prepared::Prepared;
pub(crate) use self::storage::store;
