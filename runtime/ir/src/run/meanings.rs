//! The meanings that are attached to a context: those of ops, and those of external functions.

use rustc_hash::FxHashMap;

use super::{Datum, Machine};
use crate::base::Result;
use crate::context::{Context, Definition};
use crate::declared::OpKind;
use crate::dialect::OpDef;
use crate::graph::Op;

/// One op, ready to be run any number of times. It sets the op's results.
pub type Step<'a> = Box<dyn Fn(&mut Machine<'a>) -> Result + 'a>;

/// Makes a [`Step`] of a closure.
#[inline]
pub fn step<'a>(run: impl Fn(&mut Machine<'a>) -> Result + 'a) -> Result<Step<'a>> {
    Ok(Box::new(run))
}

type Preparer = Box<dyn for<'a> Fn(Op<'a>, &mut Machine<'a>) -> Result<Step<'a>> + Send + Sync>;
type HostFunction = Box<dyn Fn(&mut Machine<'_>, &[Datum]) -> Result<Vec<Datum>> + Send + Sync>;

#[derive(Default)]
pub(crate) struct Meanings {
    ops: FxHashMap<Definition, Preparer>,
    functions: FxHashMap<Box<str>, HostFunction>,
}

impl Meanings {
    pub(super) fn of_op(&self, def: &'static OpDef) -> Option<&Preparer> {
        [def].iter().chain(def.families).find_map(|&def| self.ops.get(&Definition::of(def)))
    }

    pub(super) fn of_function(&self, name: &str) -> Option<&HostFunction> {
        self.functions.get(name)
    }
}

impl Context {
    /// Gives a kind of op, or a family, a meaning: what its `Evaluate` hook would do. It takes the
    /// place of any that it had.
    pub fn attach_meaning<T: OpKind + 'static>(
        &mut self,
        evaluate: for<'a> fn(T::View<'a>, &mut Machine<'a>) -> Result,
    ) {
        let prepare: Preparer =
            Box::new(move |op, _| step(move |machine| evaluate(T::wrap(op), machine)));
        self.meanings.ops.insert(Definition::of(T::def()), prepare);
    }

    /// The same for an op that runs often. `prepare` is called once for each op, and can read its
    /// attributes then, so that the step need not.
    pub fn attach_prepared_meaning<T: OpKind + 'static>(
        &mut self,
        prepare: for<'a> fn(T::View<'a>, &mut Machine<'a>) -> Result<Step<'a>>,
    ) {
        let prepare: Preparer = Box::new(move |op, machine| prepare(T::wrap(op), machine));
        self.meanings.ops.insert(Definition::of(T::def()), prepare);
    }

    /// Gives a body to each function of this name that a program only declares. An op may also
    /// ask for it, with [`Machine::call_defined`].
    pub fn define_function(
        &mut self,
        name: &str,
        body: impl Fn(&mut Machine<'_>, &[Datum]) -> Result<Vec<Datum>> + Send + Sync + 'static,
    ) {
        self.meanings.functions.insert(name.into(), Box::new(body));
    }
}
