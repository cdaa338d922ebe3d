//! Parses, verifies, transforms and prints IR, as `mlir-opt` does.
//!
//! A [`Tool`] is `opsmith-opt` with your dialects and passes beside the shipped ones. It makes both
//! your command and your IR tests one line:
//!
//! ```no_run
//! # use opsmith_dialects::shape as poly;
//! use opsmith_opt::Tool;
//!
//! static TOOL: Tool = Tool::new("poly-opt").dialects(&[&poly::DIALECT]);
//!
//! fn main() -> std::process::ExitCode {
//!     TOOL.main()
//! }
//!
//! fn ir_tests() {
//!     TOOL.test("tests");
//! }
//! ```

#[cfg(feature = "run")]
mod check_passes;
mod command;
mod expectations;
mod files;
#[cfg(feature = "load")]
mod load;
mod options;
mod passes;
mod session;
mod test_dialect;
mod testing;
mod timing;

use opsmith_ir::Context;
use opsmith_ir::dialect::Dialect;
use opsmith_ir::passes::Pass;

#[cfg(feature = "load")]
pub use crate::load::{Config, load, load_patterns};

/// A command like `opsmith-opt`.
#[derive(Clone, Copy)]
pub struct Tool {
    name: &'static str,
    dialects: &'static [&'static Dialect],
    passes: &'static [Pass],
    setup: fn(&mut Context),
    can_load: bool,
}

impl Tool {
    /// A command with the shipped dialects and passes.
    pub const fn new(name: &'static str) -> Self {
        Self { name, dialects: &[], passes: &[], setup: |_| {}, can_load: false }
    }

    /// Sets the dialects that it has beside the shipped ones.
    pub const fn dialects(self, dialects: &'static [&'static Dialect]) -> Self {
        Self { dialects, ..self }
    }

    /// Sets the passes that it has beside the shipped ones. Each becomes a flag.
    pub const fn passes(self, passes: &'static [Pass]) -> Self {
        Self { passes, ..self }
    }

    /// Sets what it does to each context once the dialects are in, such as attaching interfaces.
    pub const fn setup(self, setup: fn(&mut Context)) -> Self {
        Self { setup, ..self }
    }

    /// Gives it `--load`, and the flags that go with that.
    #[cfg(feature = "load")]
    pub const fn with_load(self) -> Self {
        Self { can_load: true, ..self }
    }

    /// A context with all its dialects.
    pub fn context(&self) -> Context {
        let mut context = Context::new();
        for dialect in self.dialects.iter().chain(opsmith_dialects::ALL) {
            context.register(dialect);
        }
        #[cfg(feature = "stablehlo")]
        opsmith_stablehlo::register(&mut context);
        #[cfg(feature = "run")]
        opsmith_run::attach(&mut context);
        (self.setup)(&mut context);
        context
    }

    /// Runs as a command like `opsmith-run`, with its dialects and the arguments of this process.
    #[cfg(feature = "runner")]
    pub fn runner_main(&self) -> std::process::ExitCode {
        opsmith_run::main(self.name, &self.context())
    }

    /// Its passes. One of its own takes the place of a shipped one of that name.
    fn all_passes(&self) -> Vec<Pass> {
        let is_replaced = |pass: &&Pass| self.passes.iter().any(|own| own.name() == pass.name());
        let shipped = opsmith_transforms::passes::ALL.iter().chain(opsmith_lowering::ALL);
        shipped.filter(|pass| !is_replaced(pass)).chain(self.passes).copied().collect()
    }
}
