//! A pass as a value, with its options and its state.

use std::fmt;

use super::pass::{Body, DeclaredPass, Pass, PassSpec};
use crate::base::{Diagnostic, Result};
use crate::graph::{Ir, Op, OpId};

/// What a pass does.
///
/// A nested pass takes each op with a fresh copy of itself, so that nothing depends on how threads
/// share them. To gather something across functions, run on their module.
#[diagnostic::on_unimplemented(
    message = "the pass `{Self}` has no `impl Transform`",
    note = "`opsmith stubs FILE.ops --into FILE.rs` writes the stub"
)]
pub trait Transform: Clone + Send + Sync + 'static {
    /// Works inside `root`, which is valid.
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result;
}

/// A pass that is ready to run. A [`Pass`] converts into one with its default options, and so does
/// a value of a pass's generated type.
pub struct PassInstance {
    spec: PassSpec,
    transform: Box<dyn AnyTransform>,
}

trait AnyTransform: Send + Sync {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result;

    fn copy(&self) -> Box<dyn AnyTransform>;

    fn set_option(&mut self, _index: usize, _text: &str) -> Result<(), String> {
        Ok(())
    }

    fn take_statistics(&mut self) -> Vec<u64> {
        Vec::new()
    }
}

/// A transform with no definition, and so no options and no statistics.
struct Plain<T>(T);

impl<T: Transform> AnyTransform for Plain<T> {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        self.0.run(ir, root)
    }

    fn copy(&self) -> Box<dyn AnyTransform> {
        Box::new(Self(self.0.clone()))
    }
}

struct Declared<T>(T);

impl<T: DeclaredPass + Transform> AnyTransform for Declared<T> {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        self.0.run(ir, root)
    }

    fn copy(&self) -> Box<dyn AnyTransform> {
        Box::new(Self(self.0.clone()))
    }

    fn set_option(&mut self, index: usize, text: &str) -> Result<(), String> {
        self.0.set_option(index, text)
    }

    fn take_statistics(&mut self) -> Vec<u64> {
        self.0.take_statistics()
    }
}

#[derive(Clone)]
struct Function(fn(&mut Ir<'_>, OpId) -> Result);

impl Transform for Function {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        (self.0)(ir, root)
    }
}

impl PassInstance {
    /// A pass that has no definition.
    pub fn new(name: &'static str, transform: impl Transform) -> Self {
        Self { spec: PassSpec::new(name, ""), transform: Box::new(Plain(transform)) }
    }

    /// The name of its flag.
    pub fn name(&self) -> &'static str {
        self.spec.name
    }

    #[doc(hidden)]
    pub fn spec(&self) -> &PassSpec {
        &self.spec
    }

    /// Whether it is declared for this kind of op.
    pub fn runs_on(&self, op: Op<'_>) -> bool {
        self.spec.anchor.admits(op)
    }

    /// Sets one option from the text that a command line gives it.
    pub fn set_option(&mut self, name: &str, text: &str) -> Result {
        let PassSpec { name: pass, options, .. } = self.spec;
        let Some(index) = options.iter().position(|option| option.name == name) else {
            let known: Vec<_> = options.iter().map(|option| option.name).collect();
            return Err(Diagnostic::error(format!("no such option {name}")).note(
                match known[..] {
                    [] => format!("the pass '{pass}' has no options"),
                    _ => format!("the options of '{pass}' are: {}", known.join(", ")),
                },
            ));
        };
        self.transform.set_option(index, text).map_err(|wanted| {
            Diagnostic::error(format!(
                "the option '{name}' of '{pass}' takes {wanted}, not '{text}'"
            ))
        })
    }

    /// Transforms a valid op, and does not verify the outcome.
    pub fn run(&mut self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        let root = root.into();
        self.transform.run(ir, root).map_err(|error| ir.op(root).locate(error))
    }

    /// What it has counted since the last call, in the order of its definition.
    #[doc(hidden)]
    pub fn take_statistics(&mut self) -> Vec<u64> {
        self.transform.take_statistics()
    }
}

impl From<Pass> for PassInstance {
    fn from(pass: Pass) -> Self {
        match pass.body {
            Body::Function(function) => {
                Self { spec: pass.spec, transform: Box::new(Plain(Function(function))) }
            }
            Body::Declared(create) => create(),
        }
    }
}

impl<T: DeclaredPass + Transform> From<T> for PassInstance {
    fn from(pass: T) -> Self {
        Self { spec: T::SPEC, transform: Box::new(Declared(pass)) }
    }
}

impl Clone for PassInstance {
    fn clone(&self) -> Self {
        Self { spec: self.spec, transform: self.transform.copy() }
    }
}

impl fmt::Debug for PassInstance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.spec.name)
    }
}
