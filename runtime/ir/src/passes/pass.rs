//! What is known of a pass before it runs.

use super::{PassInstance, Transform};
use crate::base::Result;
use crate::declared::is_named_in_dialect;
use crate::graph::{Ir, Op, OpId, Region};

/// A transformation that a command can offer as a flag.
#[derive(Clone, Copy, Debug)]
pub struct Pass {
    pub(super) spec: PassSpec,
    pub(super) body: Body,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Body {
    Function(fn(&mut Ir<'_>, OpId) -> Result),
    /// Makes the pass with its default options.
    Declared(fn() -> PassInstance),
}

/// What the definition of a pass says.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "only generated code names it")]
pub struct PassSpec {
    pub name: &'static str,
    /// The name of its definition.
    pub title: &'static str,
    pub summary: &'static str,
    pub anchor: Anchor,
    pub options: &'static [PassOption],
    /// The name and the summary of each.
    pub statistics: &'static [(&'static str, &'static str)],
}

/// The ops that a pass runs on.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "only generated code names it")]
pub enum Anchor {
    Any,
    /// By its full name, or that of its class.
    Op(&'static str),
    Interface(&'static str),
}

/// One option of a pass.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct PassOption {
    /// Its name on a command line.
    pub name: &'static str,
    /// What it does, in a line.
    pub summary: &'static str,
}

impl PassOption {
    #[doc(hidden)]
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, summary }
    }
}

impl PassSpec {
    /// A pass of any op, with no options.
    pub const fn new(name: &'static str, summary: &'static str) -> Self {
        Self { name, title: name, summary, anchor: Anchor::Any, options: &[], statistics: &[] }
    }
}

/// Spares generated code the name `Result`, which an author may have taken.
pub type OptionResult = Result<(), String>;

/// The generated side of a pass that a definition declares.
pub trait DeclaredPass: Default {
    /// What the definition says.
    const SPEC: PassSpec;

    /// Sets the option of this index from its text, or says what was expected.
    fn set_option(&mut self, _index: usize, _text: &str) -> OptionResult {
        Ok(())
    }

    /// What has been counted since the last call.
    fn take_statistics(&mut self) -> Vec<u64> {
        Vec::new()
    }
}

impl Pass {
    /// A pass whose flag is `--NAME`. `transform` is given a valid op, and works inside it.
    pub const fn new(
        name: &'static str,
        summary: &'static str,
        transform: fn(&mut Ir<'_>, OpId) -> Result,
    ) -> Self {
        Self { spec: PassSpec::new(name, summary), body: Body::Function(transform) }
    }

    #[doc(hidden)]
    pub const fn declared<T: DeclaredPass + Transform>() -> Self {
        Self { spec: T::SPEC, body: Body::Declared(|| T::default().into()) }
    }

    /// The name of its flag.
    pub const fn name(&self) -> &'static str {
        self.spec.name
    }

    /// What it does, in a line.
    pub const fn summary(&self) -> &'static str {
        self.spec.summary
    }

    /// Its options.
    pub const fn options(&self) -> &'static [PassOption] {
        self.spec.options
    }

    /// Transforms a valid op with the default options, and verifies the outcome. A pass that is
    /// declared for another kind of op takes each of those that is directly inside `root`.
    pub fn run(&self, ir: &mut Ir<'_>, root: impl Into<OpId>) -> Result {
        let (root, pass) = (ir.op(root), PassInstance::from(*self));
        let targets: Vec<_> = match pass.runs_on(root) {
            true => vec![root.id()],
            false => {
                let inner = root.regions().flat_map(Region::ops);
                inner.filter(|&op| pass.runs_on(op)).map(Op::id).collect()
            }
        };
        let root = root.id();
        targets.into_iter().try_for_each(|target| pass.clone().run(ir, target))?;
        let verified = ir.op(root).verify();
        verified.map_err(|error| error.note(format!("after the pass '{}'", self.name())))
    }
}

impl Anchor {
    pub(super) fn admits(self, op: Op<'_>) -> bool {
        match self {
            Self::Any => true,
            Self::Op(name) => is_named_in_dialect(op, name),
            Self::Interface(name) => op.is_registered() && op.has_interface(name),
        }
    }
}
