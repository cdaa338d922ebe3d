//! What all IR of a program shares: dialects, op names, types and attributes.

mod interner;

use std::sync::OnceLock;

use hashbrown::Equivalent;
use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

pub(crate) use self::interner::Interner;
use crate::affine::AffineNode;
use crate::attrs::AttrStore;
use crate::declared::{Caches, Prepared};
use crate::dialect::{Dialect, OpDef, ParamDef};
use crate::types::TypeStore;

/// The registered dialects, and every type and attribute made so far.
///
/// Ids belong to the context that made them. Using one with another context may panic.
#[derive(Default)]
pub struct Context {
    dialects: Vec<&'static Dialect>,
    /// The registered ops. Nearly every question about an op comes here, so they are not interned.
    ops: Vec<OpInfo>,
    op_names: FxHashMap<&'static str, OpName>,
    /// Their numbers follow those of `ops`.
    unregistered_ops: Interner<OpInfo>,
    type_defs: FxHashMap<&'static str, &'static ParamDef>,
    attr_defs: FxHashMap<&'static str, &'static ParamDef>,
    top_level: Option<&'static OpDef>,
    allows_unregistered: bool,
    pub(crate) allows_threads: bool,
    pub(crate) caches: Caches,
    pub(crate) interfaces: crate::interface::Interfaces,
    pub(crate) types: TypeStore,
    pub(crate) attrs: AttrStore,
    pub(crate) affine: Interner<AffineNode>,
}

/// The interned name of an op, registered or not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct OpName(u32);

impl OpName {
    /// Names no op, in a state that is only used to gather parameters.
    pub(crate) const NONE: Self = Self(u32::MAX);
}

/// What a context knows about one op name.
pub(crate) struct OpInfo {
    pub(crate) name: Box<str>,
    pub(crate) def: Option<&'static OpDef>,
    /// The dialect that the name starts with, if that is registered, and its index.
    pub(crate) dialect: Option<(&'static Dialect, u16)>,
    pub(crate) prepared: OnceLock<Prepared>,
}

impl OpInfo {
    /// An unregistered op has one slot, for its properties.
    #[inline]
    pub(crate) fn slot_count(&self) -> usize {
        self.def.map_or(1, |def| def.spec.attrs.len())
    }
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

    /// Adds a dialect and those that it depends on, unless one of that name is there.
    pub fn register(&mut self, dialect: &'static Dialect) {
        if self.dialect(dialect.name).is_some() {
            return;
        }
        self.dialects.push(dialect);
        for &def in dialect.ops {
            self.op_names.insert(def.spec.name, OpName(self.ops.len() as u32));
            self.ops.push(self.describe_op(def.spec.name, Some(def)));
        }
        self.type_defs.extend(dialect.types.iter().map(|&def| (def.spec.name, def)));
        self.attr_defs.extend(dialect.attrs.iter().map(|&def| (def.spec.name, def)));
        let mut ops = dialect.ops.iter().copied();
        self.top_level =
            self.top_level.or_else(|| ops.find(|op| op.spec.traits.contains(&Trait::TopLevel)));
        // No IR borrows the context now, so nothing relies on what was found without this dialect.
        self.unregistered_ops = Interner::default();
        self.ops.iter_mut().for_each(|info| info.prepared = OnceLock::new());
        self.caches.forget_spellings();
        dialect.dependencies.iter().for_each(|dependency| self.register(dependency));
        (dialect.attach_interfaces)(self);
    }

    /// Lets ops, types and attributes of unknown dialects through. They are refused by default.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allows_unregistered = allow;
    }

    /// Whether ops, types and attributes of unknown dialects are let through.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered
    }

    /// Lets the verifier check ops that are isolated from above on several threads. The errors and
    /// their order stay the same. It uses one thread by default.
    pub fn allow_threads(&mut self, allow: bool) {
        self.allows_threads = allow;
    }

    /// The registered dialect of a name.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        self.indexed_dialect(name).map(|(dialect, _)| dialect)
    }

    /// The registered dialects.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter().copied()
    }

    pub(crate) fn indexed_dialect(&self, name: &str) -> Option<(&'static Dialect, u16)> {
        self.dialects().zip(0..=u16::MAX).find(|(dialect, _)| dialect.name == name)
    }

    /// The registered op of a full name, such as `shape.add`.
    pub fn op_def(&self, name: &str) -> Option<&'static OpDef> {
        self.op_info(*self.op_names.get(name)?).def
    }

    /// The registered type of a full name, such as `shape.size`.
    pub(crate) fn type_def(&self, name: &str) -> Option<&'static ParamDef> {
        self.type_defs.get(name).copied()
    }

    /// The registered attribute of a full name, such as `arith.fastmath`.
    pub(crate) fn attr_def(&self, name: &str) -> Option<&'static ParamDef> {
        self.attr_defs.get(name).copied()
    }

    /// The op that the parser wraps a file's ops in.
    pub(crate) fn top_level_op(&self) -> Option<OpName> {
        self.top_level.map(|def| self.op_name(def.spec.name))
    }

    /// Interns the name of an op.
    pub fn op_name(&self, name: &str) -> OpName {
        self.op_names.get(name).copied().unwrap_or_else(|| {
            let describe = |_| self.describe_op(name, None);
            OpName(self.ops.len() as u32 + self.unregistered_ops.intern_with(OpKey(name), describe))
        })
    }

    fn describe_op(&self, name: &str, def: Option<&'static OpDef>) -> OpInfo {
        let dialect = self.indexed_dialect(name.split('.').next().unwrap_or(name));
        OpInfo { name: name.into(), def, dialect, prepared: OnceLock::new() }
    }

    #[inline]
    pub(crate) fn op_info(&self, name: OpName) -> &OpInfo {
        let registered = self.ops.get(name.0 as usize);
        registered.unwrap_or_else(|| self.unregistered_op(name))
    }

    #[cold]
    fn unregistered_op(&self, name: OpName) -> &OpInfo {
        self.unregistered_ops.get(name.0 - self.ops.len() as u32)
    }
}
