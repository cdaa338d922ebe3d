//! An IR that reads and writes MLIR's text.
//!
//! A [`Context`] knows the dialects, and interns types and attributes. An [`Ir`] holds ops, blocks,
//! regions and values. **Ids change the IR, and views read it**: an id such as [`ValueId`] has no
//! lifetime, and a view such as [`Value`] is `Copy`, borrows the IR and needs no other argument.
//!
//! ```
//! use opsmith_ir::{Context, Ir};
//!
//! let mut context = Context::new();
//! context.allow_unregistered_dialects(true);
//! let text = r#"
//!     %x = "toy.input"() : () -> i32
//!     %y = "toy.copy"(%x) : (i32) -> i32
//!     "toy.output"(%y) : (i32) -> ()
//! "#;
//! let (mut ir, top) = Ir::parse(&context, "toy.mlir", text)?;
//!
//! let copy = ir.op(top).walk().find(|op| op.name() == "toy.copy").unwrap();
//! let (copy, source) = (copy.id(), copy.operands().ids().to_vec());
//! ir.replace_op(copy, &source)?;
//!
//! assert!(ir.op(top).to_string().contains(r#""toy.output"(%0)"#));
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

mod affine;
mod attrs;
mod builder;
mod cast;
mod context;
mod declared;
mod diagnostic;
pub mod dialect;
mod dominance;
mod extension;
pub mod hooks;
mod interface;
mod interned;
mod ir;
mod location;
mod number;
pub mod passes;
mod rewrite;
mod stack;
#[doc(hidden)]
pub mod support;
mod symbols;
mod text;
mod types;
mod verify;

pub use affine::*;
pub use attrs::*;
pub use builder::Builder;
pub use cast::{Cast, Id, OneResult, OpKind};
pub use context::{Context, OpName};
pub use declared::Unchecked;
pub use diagnostic::{Diagnostic, Position, Result, Severity};
pub use dominance::Dominance;
pub use extension::{DialectAttr, DialectType, OpaqueAttr, OpaqueType};
pub use interface::Interface;
pub use ir::*;
pub use location::{Location, LocationAttr, LocationKind};
pub use number::*;
#[doc(hidden)]
pub use opsmith_spec as spec;
pub use opsmith_spec::{Effect, Signedness, Trait};
pub use rewrite::{Rewriter, rewrite};
pub use support::ArrayOf;
pub use symbols::{SymbolTables, Visibility};
pub use text::*;
pub use types::*;
