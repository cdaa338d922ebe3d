//! Pipelines of passes, dialect conversion, and the passes that know no dialect.
//!
//! ```
//! use opsmith_ir::{Context, Ir};
//! use opsmith_transforms::Pipeline;
//! use opsmith_transforms::passes::{Canonicalizer, Cse, Inliner};
//!
//! let mut context = Context::new();
//! opsmith_dialects::ALL.iter().for_each(|dialect| context.register(dialect));
//! let (mut ir, module) = Ir::parse(&context, "empty.mlir", "")?;
//!
//! let each_function = Pipeline::on("func.func")
//!     .pass(Cse::default())
//!     .pass(Canonicalizer::default().max_iterations(3));
//! Pipeline::new().pass(Inliner::default()).nest(each_function).run(&mut ir, module)?;
//! # Ok::<(), opsmith_ir::Diagnostic>(())
//! ```

mod calls;
mod casts;
mod conversion;
pub mod passes;
mod pipeline;

pub use opsmith_ir::patterns::TypeConverter;

pub use self::conversion::Conversion;
pub use self::pipeline::{Dumps, Measurement, Pipeline, RunOptions, RunReport, Statistic};
