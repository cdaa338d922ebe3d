//! A dialect as the context sees it: tables beside hooks. Generated code and `--load` make these.
// A definition holds the hooks of every layer, and each op, type and attribute refers to its own.
// So any layer may name `Dialect`, `OpDef` and `ParamDef`, though this module comes after them all.

mod op;
mod param;
mod written;

pub use self::op::OpDef;
pub use self::param::{ParamDef, ParamKind};
#[doc(hidden)]
pub use self::written::{Unwritten, Written};
use crate::base::Result;
use crate::bytecode::Upgrader;
pub use crate::declared::{Dynamic, Predicate};
use crate::graph::{Op, ValueId};
use crate::hooks::{MaterializeConstant, Upgrade, VerifyAttributes};
use crate::interned::{Attr, AttrId, TypeId};
use crate::rewrite::{Builder, PatternSet};
pub use crate::text::{Directive, Parsed, Printed};

type Materializer = fn(&mut Builder<'_, '_>, AttrId, TypeId) -> Option<ValueId>;

/// A dialect, ready to be registered.
pub struct Dialect {
    pub(crate) name: &'static str,
    pub(crate) ops: &'static [&'static OpDef],
    pub(crate) types: &'static [&'static ParamDef],
    pub(crate) attrs: &'static [&'static ParamDef],
    pub(crate) families: &'static [&'static OpDef],
    pub(crate) dependencies: &'static [&'static Dialect],
    predicates: &'static [Predicate],
    optional_predicates: &'static [Option<Predicate>],
    directives: &'static [Directive],
    optional_directives: &'static [Option<Directive>],
    pub(crate) attach_interfaces: fn(&mut crate::context::Context),
    pub(crate) canonicalizers: fn() -> PatternSet<'static>,
    pub(crate) allows_unknown_ops: bool,
    pub(crate) allows_unknown_types: bool,
    is_replaceable: bool,
    is_open: bool,
    /// Whether its attributes on ops, and on arguments and results, count as unchecked with no hook.
    pub(crate) promises_attribute_checks: bool,
    pub(crate) promises_argument_checks: bool,
    pub(crate) materialize_constant: Option<Materializer>,
    pub(crate) verify_attribute: Option<AttributeChecks>,
    pub(crate) bytecode_version: u64,
    pub(crate) upgrader: Option<Upgrader>,
}

/// The functions of a [`VerifyAttributes`] hook.
#[derive(Clone, Copy)]
pub(crate) struct AttributeChecks {
    pub(crate) on_op: fn(Op<'_>, &str, Attr<'_>) -> Result,
    pub(crate) on_argument: fn(Op<'_>, usize, &str, Attr<'_>) -> Result,
    pub(crate) on_result: fn(Op<'_>, usize, &str, Attr<'_>) -> Result,
}

impl Dialect {
    /// A dialect with these ops.
    pub const fn new(name: &'static str, ops: &'static [&'static OpDef]) -> Self {
        Self {
            name,
            ops,
            types: &[],
            attrs: &[],
            families: &[],
            dependencies: &[],
            predicates: &[],
            optional_predicates: &[],
            directives: &[],
            optional_directives: &[],
            attach_interfaces: |_| {},
            canonicalizers: PatternSet::new,
            allows_unknown_ops: false,
            allows_unknown_types: false,
            is_replaceable: false,
            is_open: false,
            promises_attribute_checks: false,
            promises_argument_checks: false,
            materialize_constant: None,
            verify_attribute: None,
            bytecode_version: 0,
            upgrader: None,
        }
    }

    /// The name that its ops start with.
    pub const fn name(&self) -> &'static str {
        self.name
    }

    /// A copy with other members.
    pub(crate) const fn with_members(
        &self,
        ops: &'static [&'static OpDef],
        [types, attrs]: [&'static [&'static ParamDef]; 2],
    ) -> Self {
        Self { ops, types, attrs, ..*self }
    }

    /// Its ops.
    pub const fn ops(&self) -> &'static [&'static OpDef] {
        self.ops
    }

    /// Sets its types.
    pub const fn types(mut self, types: &'static [&'static ParamDef]) -> Self {
        self.types = types;
        self
    }

    /// Sets its attributes.
    pub const fn attrs(mut self, attrs: &'static [&'static ParamDef]) -> Self {
        self.attrs = attrs;
        self
    }

    /// Sets the families of ops that it defines.
    pub const fn families(mut self, families: &'static [&'static OpDef]) -> Self {
        self.families = families;
        self
    }

    /// Sets the dialects that are registered along with it.
    pub const fn dependencies(mut self, dependencies: &'static [&'static Dialect]) -> Self {
        self.dependencies = dependencies;
        self
    }

    /// Sets the functions that its constraints call by index.
    pub const fn predicates(mut self, predicates: &'static [Predicate]) -> Self {
        self.predicates = predicates;
        self
    }

    /// The same, where some may be missing.
    #[doc(hidden)]
    pub const fn optional_predicates(mut self, predicates: &'static [Option<Predicate>]) -> Self {
        self.optional_predicates = predicates;
        self
    }

    pub(crate) fn predicate(&self, index: u16) -> Option<Predicate> {
        let optional = || *self.optional_predicates.get(usize::from(index))?;
        self.predicates.get(usize::from(index)).copied().or_else(optional)
    }

    /// Sets the `custom<>` directives that its formats call by index.
    pub const fn directives(mut self, directives: &'static [Directive]) -> Self {
        self.directives = directives;
        self
    }

    /// The same, where some may be missing.
    #[doc(hidden)]
    pub const fn optional_directives(mut self, directives: &'static [Option<Directive>]) -> Self {
        self.optional_directives = directives;
        self
    }

    pub(crate) fn directive(&self, index: u16) -> Option<Directive> {
        let optional = || *self.optional_directives.get(usize::from(index))?;
        self.directives.get(usize::from(index)).copied().or_else(optional)
    }

    /// Lets [`Context::add_part`](crate::Context::add_part) add to it.
    #[doc(hidden)]
    pub const fn open(mut self) -> Self {
        self.is_open = true;
        self
    }

    /// Whether it is [`open`](Self::open).
    #[doc(hidden)]
    pub const fn is_open(&self) -> bool {
        self.is_open
    }

    /// Lets a dialect of the same name, registered later, take its place.
    pub const fn replaceable(mut self) -> Self {
        self.is_replaceable = true;
        self
    }

    /// Whether it is [`replaceable`](Self::replaceable).
    pub const fn is_replaceable(&self) -> bool {
        self.is_replaceable
    }

    /// Sets what attaches the interfaces that its ops, types and attributes declare.
    pub const fn attach_interfaces(mut self, attach: fn(&mut crate::context::Context)) -> Self {
        self.attach_interfaces = attach;
        self
    }

    /// Sets the patterns that it adds to canonicalization.
    pub const fn canonicalizers(mut self, patterns: fn() -> PatternSet<'static>) -> Self {
        self.canonicalizers = patterns;
        self
    }

    /// Lets through ops that have its prefix but no definition.
    pub const fn allow_unknown_ops(mut self) -> Self {
        self.allows_unknown_ops = true;
        self
    }

    /// Keeps as text the types and attributes that have its prefix but no definition, as those do
    /// that exist only in C++.
    pub const fn allow_unknown_types(mut self) -> Self {
        self.allows_unknown_types = true;
        self
    }

    /// Says which of its attributes its definition promises to check.
    #[doc(hidden)]
    pub const fn promise_checks(mut self, on_ops: bool, on_arguments: bool) -> Self {
        (self.promises_attribute_checks, self.promises_argument_checks) = (on_ops, on_arguments);
        self
    }

    /// Adds the [`MaterializeConstant`] hook of `T`.
    pub const fn materialize_constant<T: MaterializeConstant>(mut self) -> Self {
        self.materialize_constant = Some(T::materialize_constant);
        self
    }

    /// Adds the [`VerifyAttributes`] hook of `T`.
    pub const fn verify_attributes<T: VerifyAttributes>(mut self) -> Self {
        self.verify_attribute = Some(AttributeChecks {
            on_op: T::verify_attribute,
            on_argument: T::verify_argument_attribute,
            on_result: T::verify_result_attribute,
        });
        self
    }

    /// Sets the version that bytecode files get. Zero is none.
    pub const fn bytecode_version(mut self, version: u64) -> Self {
        self.bytecode_version = version;
        self
    }

    /// Adds the [`Upgrade`] hook of `T`.
    pub const fn upgrade<T: Upgrade>(mut self) -> Self {
        self.upgrader = Some(Upgrader {
            renamed: T::renamed,
            read_properties: T::read_properties,
            upgrade: T::upgrade,
        });
        self
    }
}
