//! An IR that reads and writes MLIR's text and bytecode.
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

// The layers, the lowest first. Each imports only from those before it.
mod base;

mod interned;

mod graph;

mod declared;

mod analysis;

mod text;

mod verify;

mod rewrite;

pub mod bytecode;

// What ties them together: a dialect holds each layer's hooks, and a context each layer's state.
pub mod hooks;

pub mod dialect;

mod context;

#[doc(hidden)]
pub mod instances;
pub mod passes;
pub mod patterns;
pub mod run;
pub mod slices;
#[doc(hidden)]
pub mod support;

#[doc(hidden)]
pub use opsmith_spec as spec;
pub use opsmith_spec::{Effect, Signedness, Trait};

pub use self::analysis::{Dominance, SymbolTables, Visibility};
pub use self::base::*;
pub use self::context::{Context, Interface};
pub use self::declared::{Id, OneResult, OpKind, Unchecked};
pub use self::graph::*;
pub use self::interned::*;
pub use self::rewrite::{Builder, Rewriter, rewrite};
pub use self::support::ArrayOf;
pub use self::text::{
    Argument, Delimiter, Mark, Operand, OperandVec, ParseOptions, Parser, PrintOptions, Printer,
    RegionStyle, TypeVec,
};
