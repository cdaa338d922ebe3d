//! StableHLO, the dialect in which JAX, PyTorch/XLA and TensorFlow hand models to compilers.
//!
//! [`register`] adds it to a context. Each op has a view and a builder, such as [`DotGeneralOp`].

use opsmith_ir::Context;

#[macro_use]
mod checks;

mod attributes;
mod calls;
mod channels;
mod collectives;
mod control;
mod convolution;
mod elementwise;
mod indexing;
mod numerics;
mod products;
mod reducer;
mod reductions;
#[cfg(feature = "run")]
mod run;
mod shapes;
mod slices;
mod sources;
mod syntax;
mod types;
mod window;

#[cfg(feature = "run")]
pub use self::run::attach_meanings;
#[doc(hidden)]
pub use self::types::{has_one_bounded_dimension, has_quantized_type, is_quantized};

// Lets the definitions name this crate as their users do.
extern crate self as opsmith_stablehlo;

opsmith_ir::include_dialect!("stablehlo");

#[cfg(doctest)]
#[doc = include_str!("../../../docs/stablehlo.md")]
struct Manual;

/// Adds the dialect to a context, with errors for what comes with StableHLO but is not supported.
pub fn register(context: &mut Context) {
    context.register(&DIALECT);
    context.explain_absence("quant", "quantized types are not supported");
    context
        .explain_absence("chlo", "CHLO is not supported: lower it to StableHLO before exporting");
    context.explain_absence("vhlo", "VHLO is not supported: deserialize it to StableHLO first");
}
