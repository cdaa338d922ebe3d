//! The dialects that ship with opsmith.

pub mod shape;

/// Every dialect of this crate.
pub static ALL: &[&opsmith_ir::dialect::Dialect] = &[&shape::DIALECT];
