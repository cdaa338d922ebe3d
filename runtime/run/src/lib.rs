//! Runs IR as it stands, with no lowering.
//!
//! The [`Machine`] and its data come from `opsmith_ir::run`. This crate gives it the shipped
//! dialects and the usual printing functions, makes a command of it, and [judges](check) rewrites.
//!
//! ```
//! use opsmith_ir::{Int, Ir, SymbolTables};
//! use opsmith_run::{Limits, Machine};
//!
//! let context = opsmith_run::context();
//! let text = "func.func @square(%x: i32) -> i32 { %0 = arith.muli %x, %x : i32  return %0 : i32 }";
//! let (ir, module) = Ir::parse(&context, "square.mlir", text)?;
//! ir.op(module).verify()?;
//!
//! let square = SymbolTables::new().lookup_in(ir.op(module), "square").unwrap();
//! let mut machine = Machine::new(&ir, Limits::default(), std::io::stdout());
//! let results = machine.run(square, vec![Int::new(32, 7).into()])?;
//! assert_eq!(results[0].as_i64()?, 49);
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

pub mod check;
#[cfg(feature = "command")]
mod command;
mod host;
#[cfg(feature = "command")]
mod npy;

use opsmith_ir::Context;
pub use opsmith_ir::run::*;

#[cfg(feature = "command")]
pub use self::command::main;

/// A context with the shipped dialects, ready to run them.
pub fn context() -> Context {
    let mut context = Context::new();
    opsmith_dialects::ALL.iter().for_each(|dialect| context.register(dialect));
    #[cfg(feature = "stablehlo")]
    opsmith_stablehlo::register(&mut context);
    attach(&mut context);
    context
}

/// Gives a context the meanings of the shipped dialects, and the functions that programs written for
/// `mlir-runner` call, such as `printMemrefF32`.
pub fn attach(context: &mut Context) {
    opsmith_dialects::attach_meanings(context);
    #[cfg(feature = "stablehlo")]
    opsmith_stablehlo::attach_meanings(context);
    host::define(context);
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/running.md")]
struct RunningPage;
