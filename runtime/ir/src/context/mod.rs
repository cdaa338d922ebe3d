//! What all IR of a program shares: dialects, op names, types and attributes.
//!
//! A context holds a piece of each layer's state, and every view borrows it. So any layer may name
//! [`Context`] and what it knows of a name, though this module comes after them all.

mod dialects;
mod interfaces;
mod ops;
mod parts;
mod registrations;
mod spellings;

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use self::dialects::Dialects;
pub(crate) use self::dialects::{DialectId, Registered};
use self::interfaces::Interfaces;
pub use self::interfaces::{Definition, Implementor, Interface};
pub(crate) use self::ops::OpInfo;
use self::ops::OpTable;
use self::registrations::Registration;
pub use self::registrations::Registrations;
use self::spellings::Spellings;
use crate::bytecode::Encodings;
use crate::declared::Caches;
use crate::dialect::{Dialect, OpDef, ParamDef};
use crate::graph::OpName;
use crate::interned::Interner;
use crate::interned::affine::AffineNode;
use crate::interned::attrs::AttrStore;
use crate::interned::types::TypeStore;
use crate::rewrite::{Pattern, PatternSet};
use crate::run::Meanings;
use crate::text::DefProof;

/// The registered dialects, and every type and attribute made so far.
///
/// Ids belong to the context that made them. Using one with another context may panic.
#[derive(Default)]
pub struct Context {
    dialects: Dialects,
    registrations: Registrations,
    ops: OpTable,
    type_defs: FxHashMap<&'static str, DefInfo>,
    attr_defs: FxHashMap<&'static str, DefInfo>,
    top_level: Option<&'static str>,
    spellings: Spellings,
    allows_unregistered: bool,
    /// Why some dialects are not registered, by name.
    absences: FxHashMap<&'static str, &'static str>,
    pub(crate) allows_threads: bool,
    pub(crate) traces_patterns: bool,
    pub(crate) canonicalizers: PatternSet<'static>,
    /// For each canonicalizer, in the order of arrival, the dialect that brought it.
    canonicalizer_owners: Vec<Option<&'static Dialect>>,
    patterns: PatternSet<'static>,
    pub(crate) caches: Caches,
    interfaces: Interfaces,
    pub(crate) meanings: Meanings,
    pub(crate) encodings: Encodings,
    pub(crate) types: TypeStore,
    pub(crate) attrs: AttrStore,
    pub(crate) affine: Interner<AffineNode>,
}

/// A registered type or attribute.
struct DefInfo {
    def: &'static ParamDef,
    proof: DefProof,
    /// The part of its dialect that it came with, unless that was the first.
    part: Option<Registered>,
}

impl DefInfo {
    fn new(def: &'static ParamDef) -> Self {
        Self { def, proof: DefProof::default(), part: None }
    }
}

impl Context {
    /// A context with no dialects.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a dialect and those that it depends on. If one of that name is there, that stays,
    /// unless it is [replaceable](Dialect::replaceable) and the new one is not.
    pub fn register(&mut self, dialect: &'static Dialect) {
        match self.dialect(dialect.name) {
            Some(old) if old.is_replaceable() && !dialect.is_replaceable() => self.forget(old),
            Some(_) => return,
            None => {}
        }
        self.registrations.0.push(Registration::Dialect(dialect));
        self.dialects.insert(dialect);
        self.ops.register(dialect.ops, &self.dialects);
        self.type_defs.extend(dialect.types.iter().map(|&def| (def.spec.name, DefInfo::new(def))));
        self.attr_defs.extend(dialect.attrs.iter().map(|&def| (def.spec.name, DefInfo::new(def))));
        if self.top_level.is_none() {
            let is_top_level = |op: &&&OpDef| op.spec.traits.contains(&Trait::TopLevel);
            self.top_level = dialect.ops.iter().find(is_top_level).map(|op| op.name());
        }
        self.forget_conclusions();
        dialect.dependencies.iter().for_each(|dependency| self.register(dependency));
        (dialect.attach_interfaces)(self);
        self.add_canonicalizers_of(Some(dialect), (dialect.canonicalizers)());
    }

    /// Drops the proofs, spellings and verdicts, which may have lacked a definition that is there now.
    fn forget_conclusions(&mut self) {
        for info in self.type_defs.values_mut().chain(self.attr_defs.values_mut()) {
            info.proof = DefProof::default();
        }
        self.spellings = Spellings::default();
        self.caches.signatures = Default::default();
    }

    /// Drops all that a dialect has brought. Rules find ops by name, so those of the dialects that
    /// build on it go too.
    fn forget(&mut self, old: &'static Dialect) {
        self.ops.forget(old);
        for (table, defs) in [(&mut self.type_defs, old.types), (&mut self.attr_defs, old.attrs)] {
            defs.iter().for_each(|def| _ = table.remove(def.name()));
        }
        let owners = std::mem::take(&mut self.canonicalizer_owners);
        for (pattern, owner) in std::mem::take(&mut self.canonicalizers).into_iter().zip(owners) {
            if !owner.is_some_and(|owner| builds_on(owner, old)) {
                self.add_canonicalizers_of(owner, [pattern]);
            }
        }
    }

    fn add_canonicalizers_of(
        &mut self,
        owner: Option<&'static Dialect>,
        patterns: impl IntoIterator<Item = Pattern<'static>>,
    ) {
        for pattern in patterns {
            self.canonicalizers.add(pattern);
            self.canonicalizer_owners.push(owner);
        }
    }

    /// Adds to the patterns that `--apply-patterns` applies.
    pub fn add_patterns(&mut self, patterns: PatternSet<'static>) {
        self.patterns.extend(patterns);
    }

    /// All that [`add_patterns`](Self::add_patterns) has been given.
    pub fn patterns(&self) -> &PatternSet<'static> {
        &self.patterns
    }

    /// The patterns that canonicalization applies before an op's own hook.
    #[doc(hidden)]
    pub fn canonicalizers(&self) -> &PatternSet<'static> {
        &self.canonicalizers
    }

    /// Makes canonicalization apply these patterns too, before an op's own hook.
    pub fn add_canonicalizers(&mut self, patterns: PatternSet<'static>) {
        self.add_canonicalizers_of(None, patterns);
    }

    /// Lets ops, types and attributes of unknown dialects through. They are refused by default.
    pub fn allow_unregistered_dialects(&mut self, allow: bool) {
        self.allows_unregistered = allow;
    }

    /// Sets the error for an op, type or attribute that is refused because the dialect of this name
    /// is not registered. It takes the place of the usual advice to register it.
    pub fn explain_absence(&mut self, dialect: &'static str, message: &'static str) {
        self.absences.insert(dialect, message);
    }

    /// What [`explain_absence`](Self::explain_absence) has been told of a dialect.
    pub(crate) fn absence(&self, dialect: &str) -> Option<&'static str> {
        self.absences.get(dialect).copied()
    }

    /// Whether ops, types and attributes of unknown dialects are let through.
    pub fn allows_unregistered_dialects(&self) -> bool {
        self.allows_unregistered
    }

    /// Lets the parser, the printer, the verifier and nested passes take functions and the like on
    /// several threads. The results, the errors and their order stay the same. One is used by default.
    pub fn allow_threads(&mut self, allow: bool) {
        self.allows_threads = allow;
    }

    /// Makes each pattern that is offered an op leave a remark: that it fired, or what stopped it.
    pub fn trace_patterns(&mut self, trace: bool) {
        self.traces_patterns = trace;
    }

    /// The registered dialect of a name.
    pub fn dialect(&self, name: &str) -> Option<&'static Dialect> {
        Some(self.dialects.named(name)?.dialect)
    }

    /// The registered dialects.
    pub fn dialects(&self) -> impl Iterator<Item = &'static Dialect> {
        self.dialects.iter()
    }

    /// The registered op of a full name, such as `shape.add`.
    pub fn op_def(&self, name: &str) -> Option<&'static OpDef> {
        self.ops.def(name)
    }

    /// The registered family of ops of a full name, such as `linalg.NamedOp`.
    pub fn family(&self, name: &str) -> Option<&'static OpDef> {
        let families = self.dialect_of(name)?.dialect.families;
        families.iter().copied().find(|family| family.name() == name)
    }

    /// The registered type of a full name, such as `shape.size`.
    pub(crate) fn type_def(&self, name: &str) -> Option<&'static ParamDef> {
        self.type_defs.get(name).map(|info| info.def)
    }

    /// The registered attribute of a full name, such as `arith.fastmath`.
    pub(crate) fn attr_def(&self, name: &str) -> Option<&'static ParamDef> {
        self.attr_defs.get(name).map(|info| info.def)
    }

    /// What is known of the format of a type or attribute, if that is registered.
    pub(crate) fn def_proof(&self, def: &ParamDef) -> Option<&DefProof> {
        self.def_info(def).map(|info| &info.proof)
    }

    fn def_info(&self, def: &ParamDef) -> Option<&DefInfo> {
        // A type and an attribute may have one name.
        let mut infos =
            [&self.attr_defs, &self.type_defs].into_iter().filter_map(|it| it.get(def.name()));
        infos.find(|info| std::ptr::eq(info.def, def))
    }

    /// The op that the parser wraps a file's ops in.
    pub(crate) fn top_level_op(&self) -> OpName {
        self.op_name(self.top_level.unwrap_or(opsmith_spec::DEFAULT_TOP_LEVEL))
    }

    /// Interns the name of an op. It stays valid when dialects are registered later.
    pub fn op_name(&self, name: &str) -> OpName {
        self.ops.intern(name, || self.dialect_of(name))
    }

    /// The registered dialect that the name of an op, type or attribute starts with.
    pub(crate) fn dialect_of(&self, name: &str) -> Option<Registered> {
        self.dialects.of(name)
    }

    /// Whether what a dialect does not know may pass as part of an unregistered one of its name. So
    /// a file that opened before that dialect was shipped still does.
    pub(crate) fn may_be_anothers(&self, dialect: &Dialect) -> bool {
        dialect.is_replaceable() && self.allows_unregistered_dialects()
    }

    #[inline]
    pub(crate) fn op_info(&self, name: OpName) -> &OpInfo {
        self.ops.info(name)
    }
}

fn builds_on(dialect: &Dialect, base: &Dialect) -> bool {
    std::iter::once(dialect)
        .chain(dialect.dependencies.iter().copied())
        .any(|it| std::ptr::eq(it, base))
}
