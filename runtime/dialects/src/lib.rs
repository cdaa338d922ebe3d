//! The dialects that ship with opsmith.
//!
//! Each module has a `DIALECT` to register, and a view for each op, type and attribute. It is
//! behind a Cargo feature of its name. Those of arith, builtin, cf, func, scf, shape, ub and vector
//! are on by default.
//!
//! ```
//! use opsmith_dialects::arith;
//! use opsmith_ir::{Context, Ir};
//!
//! let mut context = Context::new();
//! opsmith_dialects::ALL.iter().for_each(|dialect| context.register(dialect));
//! let text = "%0 = arith.constant 2 : index  %1 = arith.muli %0, %0 : index";
//! let (ir, module) = Ir::parse(&context, "square.mlir", text)?;
//! ir.op(module).verify()?;
//!
//! let product = ir.op(module).walk().find_map(|op| op.cast::<arith::MulIOp>()).unwrap();
//! assert!(product.lhs() == product.rhs());
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

// Dialects lend each other functions, which have no caller when the borrower is off.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

// Generated code names other dialects by their `rustPath`.
extern crate self as opsmith_dialects;

#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "builtin")]
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "func")]
pub mod func;
#[cfg(any(feature = "cf", feature = "shape"))]
mod regions;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(feature = "arith")]
mod terms;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

/// Every dialect of this crate whose Cargo feature is on.
pub static ALL: &[&opsmith_ir::dialect::Dialect] = &[
    #[cfg(feature = "arith")]
    &arith::DIALECT,
    #[cfg(feature = "builtin")]
    &builtin::DIALECT,
    #[cfg(feature = "cf")]
    &cf::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "scf")]
    &scf::DIALECT,
    #[cfg(feature = "shape")]
    &shape::DIALECT,
    #[cfg(feature = "ub")]
    &ub::DIALECT,
    #[cfg(feature = "vector")]
    &vector::DIALECT,
];

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct RuntimePage;
