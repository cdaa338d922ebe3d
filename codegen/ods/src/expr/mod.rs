//! Predicates and type rules: from text to [`Expr`].
//!
//! One grammar covers opsmith's expression language and the C++ that ODS predicates use. A name
//! is a built-in function or a row of the C++ table. What is neither is never assumed true: in C++
//! it becomes a hook, and elsewhere it is an error.
//!
//! A `Pred` record is expanded into `Code`, which is parsed into a [`Term`], which is lowered.
//!
//! C++ may be lowered twice. The first release made one hook of each predicate that it did not
//! wholly understand, and users have written those. So the first attempt knows just what that
//! release knew, and settles their names. The second knows all, and leaves hooks only for leaves.

mod build;
mod calls;
mod class;
mod code;
mod compiler;
mod cpp;
mod cpp_calls;
mod cpp_defs;
mod expansion;
mod failure;
mod inline_rust;
mod leaves;
mod lexer;
mod linkage;
mod lower;
mod names;
mod placeholders;
mod syntax;
mod table;

pub(crate) use self::build::{any_part, call, with_subject};
pub use self::class::settled_class;
pub(crate) use self::class::{builtin_class, spelled_type};
pub(crate) use self::compiler::ExprCompiler;
pub(crate) use self::cpp::inline_method;
pub(crate) use self::lexer::without_comments;
pub(crate) use self::placeholders::{Named, Placeholders};
pub(crate) use self::syntax::{Path, Term, parse};
pub(crate) use self::table::CppTables;
