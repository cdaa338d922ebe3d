//! Loops and accesses whose indices are affine.
//!
//! An [`AppliedMap`] is a map with its operands: a bound, or the subscripts of an access.
//!
//! ```
//! use opsmith_dialects::affine::{AppliedMap, ApplyOp, ForOp, LoadOp, StoreOp};
//! use opsmith_dialects::func::FuncOp;
//! use opsmith_ir::{AffineExpr, AffineMapAttr, Builder, Context, InsertPoint, Ir};
//!
//! let mut context = Context::new();
//! opsmith_dialects::ALL.iter().for_each(|dialect| context.register(dialect));
//! let text = "func.func @shift(%m: memref<8xf32>) { return }";
//! let (mut ir, module) = Ir::parse(&context, "shift.mlir", text)?;
//! let body = ir.op(module).walk().find_map(|op| op.cast::<FuncOp>()?.body().entry()).unwrap();
//! let (body, buffer) = (body.id(), body.arguments().ids()[0]);
//!
//! let successor = AffineMapAttr::get(&context, 1, 0, [AffineExpr::dim(&context, 0) + 1])?;
//! let [lower, upper] = [0, 7].map(|bound| AppliedMap::constant(&context, bound));
//! let mut b = Builder::new(&mut ir, InsertPoint::Start(body));
//! ForOp::build_with(&mut b, [&lower, &upper], 1, &[], |b, i, _| {
//!     let next = ApplyOp::build(b, successor, &[i])?.result();
//!     let source = AppliedMap::identity(&context, &[next]).composed(b);
//!     let element = LoadOp::build_at(b, buffer, &source)?.result();
//!     StoreOp::build_at(b, element, buffer, &AppliedMap::identity(&context, &[i]))?;
//!     Ok(vec![])
//! })?;
//!
//! ir.op(module).verify()?;
//! assert!(ir.op(module).to_string().contains("affine.load %arg0[%arg1 + 1]"));
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

mod access;
mod applied;
mod apply;
mod basis;
mod conditional;
mod dma;
mod for_loop;
mod formula;
#[rustfmt::skip]
mod generated;
#[cfg(feature = "run")]
pub(crate) mod meaning;
mod parallel;
mod range;
mod scope;
mod simplify;
mod syntax;

pub use self::applied::AppliedMap;
pub use self::generated::*;
