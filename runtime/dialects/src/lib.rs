//! The dialects that ship with opsmith.

// Generated code names other dialects by their `rustPath`.
extern crate self as opsmith_dialects;

pub mod shape;

/// Every dialect of this crate.
pub static ALL: &[&opsmith_ir::dialect::Dialect] = &[&shape::DIALECT];
