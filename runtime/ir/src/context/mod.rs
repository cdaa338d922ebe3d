//! What all IR of a program shares: dialects, op names, types and attributes.

mod interner;

use hashbrown::Equivalent;
use rustc_hash::FxHashMap;

pub(crate) use self::interner::Interner;
use crate::attrs::AttrData;
use crate::dialect::{Dialect, OpDef};
use crate::types::TypeData;

/// The registered dialects, and every type and attribute made so far.
///
/// Ids belong to the context that made them. Using one with another context may panic.
#[derive(Default)]
pub struct Context {
    dialects: Vec<&'static Dialect>,
    /// The ops of the registered dialects, with the index of their dialect.
    ops: FxHashMap<&'static str, (&'static OpDef, usize)>,
    op_names: Interner<OpInfo>,
    pub(crate) types: Interner<TypeData>,
    pub(crate) attrs: Interner<AttrData>,
}

/// The interned name of an op, registered or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName(u32);

/// What a context knows about one op name.
pub(crate) struct OpInfo {
    pub(crate) name: Box<str>,
    pub(crate) def: Option<&'static OpDef>,
}

#[derive(Hash)]
struct OpKey<'a>(&'a str);

impl Equivalent<OpInfo> for OpKey<'_> {
    fn equivalent(&self, info: &OpInfo) -> bool {
        *self.0 == *info.name
    }
}

impl Context {
    /// A context with no dialects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a dialect, unless one of its name is there.
    pub fn register(&mut self, dialect: &'static Dialect) {
        if self.dialects.iter().any(|known| known.name == dialect.name) {
            return;
        }
        let index = self.dialects.len();
        self.dialects.push(dialect);
        self.ops.extend(dialect.ops.iter().map(|&op| (op.spec.name, (op, index))));
        // No IR borrows the context now, so no name is in use.
        self.op_names = Interner::default();
    }

    /// Interns the name of an op.
    pub fn op_name(&self, name: &str) -> OpName {
        OpName(self.op_names.intern_with(OpKey(name), |_| OpInfo {
            name: name.into(),
            def: self.ops.get(name).map(|&(def, _)| def),
        }))
    }

    #[inline]
    pub(crate) fn op_info(&self, name: OpName) -> &OpInfo {
        self.op_names.get(name.0)
    }
}
