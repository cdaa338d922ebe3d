//! The dialects that ship with opsmith.
//!
//! Each module has a `DIALECT` to register, and a view for each op, type and attribute.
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
