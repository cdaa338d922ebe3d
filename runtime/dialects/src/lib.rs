//! The dialects that ship with opsmith.

// Generated code names other dialects by their `rustPath`.
extern crate self as opsmith_dialects;

pub mod arith;
pub mod builtin;
pub mod func;
pub mod ub;

/// Every dialect of this crate.
pub static ALL: &[&opsmith_ir::dialect::Dialect] =
    &[&arith::DIALECT, &builtin::DIALECT, &func::DIALECT, &ub::DIALECT];
