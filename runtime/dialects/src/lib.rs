//! The dialects that ship with opsmith.

// Generated code names other dialects by their `rustPath`.
extern crate self as opsmith_dialects;

pub mod arith;
pub mod builtin;
pub mod cf;
pub mod func;
mod regions;
pub mod scf;
pub mod shape;
mod terms;
pub mod ub;
pub mod vector;

/// Every dialect of this crate.
pub static ALL: &[&opsmith_ir::dialect::Dialect] = &[
    &arith::DIALECT,
    &builtin::DIALECT,
    &cf::DIALECT,
    &func::DIALECT,
    &scf::DIALECT,
    &shape::DIALECT,
    &ub::DIALECT,
    &vector::DIALECT,
];

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct RuntimePage;
