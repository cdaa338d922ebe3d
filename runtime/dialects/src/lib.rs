//! The dialects that ship with opsmith.
//!
//! Each module has a `DIALECT` to register, and a view for each op, type and attribute. It is
//! behind a Cargo feature of its name. Those of arith, builtin, cf, func, scf, shape, ub and vector
//! are on by default, and `all` turns on the rest.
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
#![cfg_attr(
    not(feature = "all"),
    allow(dead_code, unused_imports, unused_macros, unused_variables)
)]

// Generated code names other dialects by their `rustPath`.
extern crate self as opsmith_dialects;

#[cfg(feature = "affine")]
pub mod affine;
#[cfg(feature = "arith")]
pub mod arith;
#[cfg(feature = "bufferization")]
pub mod bufferization;
#[cfg(feature = "builtin")]
pub mod builtin;
#[cfg(feature = "cf")]
pub mod cf;
#[cfg(feature = "complex")]
pub mod complex;
#[cfg(any(feature = "affine", feature = "scf"))]
mod counted_loop;
#[cfg(feature = "func")]
pub mod func;
#[cfg(feature = "index")]
pub mod index;
#[cfg(any(feature = "arith", feature = "index"))]
mod integers;
#[cfg(all(feature = "run", feature = "arith"))]
mod joins;
#[cfg(feature = "linalg")]
pub mod linalg;
#[cfg(feature = "math")]
pub mod math;
#[cfg(feature = "memref")]
pub mod memref;
#[cfg(any(feature = "affine", feature = "scf"))]
mod region_syntax;
#[cfg(feature = "arith")]
mod regions;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod regrouping;
#[cfg(feature = "run")]
mod rows;
#[cfg(feature = "run")]
mod running;
#[cfg(feature = "scf")]
pub mod scf;
#[cfg(feature = "shape")]
pub mod shape;
#[cfg(any(feature = "memref", feature = "tensor"))]
mod sizes;
#[cfg(feature = "tensor")]
pub mod tensor;
#[cfg(feature = "arith")]
mod terms;
#[cfg(feature = "ub")]
pub mod ub;
#[cfg(feature = "vector")]
pub mod vector;

/// Every dialect of this crate whose Cargo feature is on.
pub static ALL: &[&opsmith_ir::dialect::Dialect] = &[
    #[cfg(feature = "affine")]
    &affine::DIALECT,
    #[cfg(feature = "arith")]
    &arith::DIALECT,
    #[cfg(feature = "bufferization")]
    &bufferization::DIALECT,
    #[cfg(feature = "builtin")]
    &builtin::DIALECT,
    #[cfg(feature = "cf")]
    &cf::DIALECT,
    #[cfg(feature = "complex")]
    &complex::DIALECT,
    #[cfg(feature = "func")]
    &func::DIALECT,
    #[cfg(feature = "index")]
    &index::DIALECT,
    #[cfg(feature = "linalg")]
    &linalg::DIALECT,
    #[cfg(feature = "math")]
    &math::DIALECT,
    #[cfg(feature = "memref")]
    &memref::DIALECT,
    #[cfg(feature = "scf")]
    &scf::DIALECT,
    #[cfg(feature = "shape")]
    &shape::DIALECT,
    #[cfg(feature = "tensor")]
    &tensor::DIALECT,
    #[cfg(feature = "ub")]
    &ub::DIALECT,
    #[cfg(feature = "vector")]
    &vector::DIALECT,
];

/// Lets a [`Machine`](opsmith_ir::run::Machine) run the ops of [`ALL`]. It needs the feature `run`.
#[cfg(feature = "run")]
pub fn attach_meanings(context: &mut opsmith_ir::Context) {
    #[cfg(feature = "affine")]
    affine::meaning::attach(context);
    #[cfg(feature = "arith")]
    arith::meaning::attach(context);
    #[cfg(feature = "bufferization")]
    bufferization::meaning::attach(context);
    #[cfg(feature = "builtin")]
    builtin::meaning::attach(context);
    #[cfg(feature = "cf")]
    cf::meaning::attach(context);
    #[cfg(feature = "complex")]
    complex::meaning::attach(context);
    #[cfg(feature = "func")]
    func::meaning::attach(context);
    #[cfg(feature = "index")]
    index::meaning::attach(context);
    #[cfg(feature = "linalg")]
    linalg::meaning::attach(context);
    #[cfg(feature = "math")]
    math::meaning::attach(context);
    #[cfg(feature = "memref")]
    memref::meaning::attach(context);
    #[cfg(feature = "scf")]
    scf::meaning::attach(context);
    #[cfg(feature = "tensor")]
    tensor::meaning::attach(context);
    #[cfg(feature = "vector")]
    vector::meaning::attach(context);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/runtime.md")]
struct RuntimePage;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bytecode.md")]
struct BytecodePage;
