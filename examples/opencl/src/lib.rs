//! Writes func, arith and scf as OpenCL C, through an interface that is attached to those dialects
//! from outside.
//!
//! Each function becomes a C function. Each public one also gets a kernel, `NAME_kernel`, which
//! applies it to arrays, one element for each work item.

mod arith;
mod control;
mod functions;
mod scalar;
mod writer;

use opsmith_ir::{Context, Ir, Result};

pub use crate::writer::Writer;

opsmith_ir::include_dialect!("opencl");

/// The shipped dialects, with [`EmitOpenCl`] attached.
pub fn context() -> Context {
    let mut context = Context::new();
    opsmith_dialects::ALL.iter().for_each(|dialect| context.register(dialect));
    context.attach::<dyn EmitOpenCl>(|op| Some(Box::new(arith::Arith(op.cast()?))));
    context.attach::<dyn EmitOpenCl>(|op| Some(Box::new(control::Scf(op.cast()?))));
    context.attach::<dyn EmitOpenCl>(|op| Some(Box::new(functions::Func(op.cast()?))));
    context
}

/// The OpenCL C for a file of IR.
pub fn translate(context: &Context, file: &str, text: &str) -> Result<String> {
    let (ir, module) = Ir::parse(context, file, text)?;
    let module = ir.op(module);
    module.verify()?;
    let mut writer = Writer::default();
    functions::module(module, &mut writer)?;
    Ok(writer.finish())
}

/// Declares a wrapper of another crate's view, on which this crate may implement any trait.
macro_rules! wrapper {
    ($name:ident, $view:ident) => {
        pub(crate) struct $name<'a>(pub(crate) $view<'a>);

        impl<'a> std::ops::Deref for $name<'a> {
            type Target = opsmith_ir::Op<'a>;

            fn deref(&self) -> &Self::Target {
                &self.0
            }
        }
    };
}
use wrapper;
