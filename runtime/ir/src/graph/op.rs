//! The untyped view of an op.

use std::fmt::Display;
use std::iter::successors;

use opsmith_spec::{OpSpec, Trait};

use super::{Block, Ir, OpData, OpId, OpName, Region, RegionId, Values, view};
use crate::base::{Cast, Diagnostic, Position};
use crate::context::OpInfo;
use crate::dialect::OpDef;
use crate::interned::{Attr, AttrId, DictionaryAttr, Location};

view! {
    /// An op of any kind. [`cast`](Self::cast) gives a typed view.
    Op, OpId
}

impl<'a> Op<'a> {
    #[inline]
    pub(crate) fn data(self) -> &'a OpData {
        &self.ir.store.ops[self.id]
    }

    /// This op as a `T`, if it is one and its declared constraints hold.
    pub fn cast<T: Cast<Self>>(self) -> Option<T> {
        T::cast(self)
    }

    /// Whether [`cast`](Self::cast) gives a `T`.
    pub fn is<T: Cast<Self>>(self) -> bool {
        T::cast(self).is_some()
    }

    /// The full name, such as `arith.addi`.
    pub fn name(self) -> &'a str {
        &self.info().name
    }

    /// The interned name.
    #[inline]
    pub fn op_name(self) -> OpName {
        self.data().name
    }

    #[inline]
    pub(crate) fn info(self) -> &'a OpInfo {
        self.context().op_info(self.op_name())
    }

    #[inline]
    pub(crate) fn def(self) -> Option<&'static OpDef> {
        self.data().def
    }

    #[inline]
    pub(crate) fn spec(self) -> Option<&'static OpSpec<'static>> {
        self.def().map(|def| &def.spec)
    }

    /// Whether a registered dialect defines it.
    #[inline]
    pub fn is_registered(self) -> bool {
        self.def().is_some()
    }

    /// Whether it is registered and has a trait.
    #[inline(always)]
    pub fn has_trait(self, wanted: Trait<'_>) -> bool {
        self.def().is_some_and(|def| {
            def.traits.contains(wanted).unwrap_or_else(|| def.spec.traits.contains(&wanted))
        })
    }

    /// Whether it has a trait, or is unregistered and so may have any.
    #[inline(always)]
    pub fn may_have_trait(self, wanted: Trait<'_>) -> bool {
        self.has_trait(wanted) || !self.is_registered()
    }

    /// Whether it has been erased.
    #[inline]
    pub fn is_erased(self) -> bool {
        self.data().erased
    }

    /// Where it came from.
    pub fn location(self) -> Location {
        self.ir.store.locations[self.id]
    }

    /// The place that a diagnostic about it points at.
    pub fn position(self) -> Option<Position> {
        self.location().position(self.context())
    }

    /// An error at this op that starts with its name: `'arith.addi' op MESSAGE`.
    pub fn error(self, message: impl Display) -> Diagnostic {
        self.plain_error(format_args!("'{}' op {message}", self.name()))
    }

    /// Fails with [`error`](Self::error) unless a condition holds.
    pub fn require(self, condition: bool, message: impl Display) -> crate::base::Result {
        if condition { Ok(()) } else { Err(self.error(message)) }
    }

    /// An error at this op that does not name it.
    pub fn plain_error(self, message: impl Display) -> Diagnostic {
        self.locate(Diagnostic::error(message))
    }

    /// Puts a diagnostic that has no place at this op, with a note for each call that led here.
    pub(crate) fn locate(self, diagnostic: Diagnostic) -> Diagnostic {
        self.location().place(self.context(), diagnostic)
    }

    /// The operands.
    #[inline]
    pub fn operands(self) -> Values<'a> {
        Values { ir: self.ir, ids: self.ir.store.operands.targets(self.data().operands) }
    }

    /// The results.
    #[inline]
    pub fn results(self) -> Values<'a> {
        Values { ir: self.ir, ids: &self.ir.store.value_ids[self.data().results.range()] }
    }

    /// The regions.
    #[inline]
    pub fn regions(
        self,
    ) -> impl DoubleEndedIterator<Item = Region<'a>> + ExactSizeIterator + Clone {
        self.region_ids().iter().map(move |&id| self.ir.region(id))
    }

    /// The region at an index.
    #[inline]
    pub fn region(self, index: usize) -> Option<Region<'a>> {
        Some(self.ir.region(*self.region_ids().get(index)?))
    }

    #[inline]
    fn region_ids(self) -> &'a [RegionId] {
        let store = &self.ir.store;
        match self.data().control.expand() {
            Some(control) => &store.op_regions[store.controls[control].regions.range()],
            None => &[],
        }
    }

    /// The blocks that it may branch to.
    #[inline]
    pub fn successors(self) -> impl ExactSizeIterator<Item = Block<'a>> + Clone {
        let store = &self.ir.store;
        let ids = match self.data().control.expand() {
            Some(control) => store.successors.targets(store.controls[control].successors),
            None => &[],
        };
        ids.iter().map(move |&id| self.ir.block(id))
    }

    /// The declared attributes, in the order of the spec.
    #[inline]
    pub(crate) fn slots(self) -> &'a [Option<AttrId>] {
        &self.ir.store.slots[self.data().slots()]
    }

    /// The declared attribute of this index.
    #[inline]
    pub(crate) fn slot(self, index: usize) -> Option<Attr<'a>> {
        Some(self.context().attr((*self.slots().get(index)?)?))
    }

    /// The dictionary of the attributes that its kind does not declare, unless there are none.
    #[inline]
    pub fn extra_attrs(self) -> Option<DictionaryAttr<'a>> {
        self.context().attr(self.data().extra_attrs?).cast()
    }

    /// The block that holds it.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        self.data().block.map(|id| self.ir.block(id))
    }

    /// The op that holds it.
    #[inline]
    pub fn parent_op(self) -> Option<Self> {
        self.block()?.parent_op()
    }

    /// The ops that hold it, the nearest first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> + Clone {
        successors(self.parent_op(), |op| op.parent_op())
    }

    /// Whether `other` is this op, or inside it.
    pub fn contains(self, other: Self) -> bool {
        other == self || other.ancestors().any(|ancestor| ancestor == self)
    }

    /// Whether any of its results is used.
    #[inline]
    pub fn is_used(self) -> bool {
        self.results().iter().any(|result| result.is_used())
    }

    /// The next op of its block.
    #[inline]
    pub fn next(self) -> Option<Self> {
        self.data().next.map(|id| self.ir.op(id))
    }

    /// The previous op of its block.
    #[inline]
    pub fn previous(self) -> Option<Self> {
        self.data().previous.map(|id| self.ir.op(id))
    }

    /// Whether both ops are in one block, with this one first.
    #[inline]
    pub fn is_before(self, other: Self) -> bool {
        let (this, other) = (self.data(), other.data());
        this.block.is_some() && this.block == other.block && this.order < other.order
    }

    /// This op and all ops inside it, each before those that it holds.
    pub fn walk(self) -> impl Iterator<Item = Self> + Clone {
        successors(Some(self), move |&op| match op.next() {
            Some(next) if op.id != self.id && op.regions().len() == 0 => Some(next),
            _ => self.next_in_walk(op),
        })
    }

    fn next_in_walk(self, op: Self) -> Option<Self> {
        op.regions().find_map(|region| region.ops().next()).or_else(|| {
            // Parents are looked up only when needed, as most walks end at their first op.
            let mut inner = op;
            while inner != self {
                if let Some(next) = inner.next_in_parent() {
                    return Some(next);
                }
                inner = inner.parent_op()?;
            }
            None
        })
    }

    /// This op and all ops inside it, each after those that it holds.
    pub fn walk_post_order(self) -> impl Iterator<Item = Self> + Clone {
        let innermost = |op: Self| {
            successors(Some(op), |op| op.regions().find_map(|region| region.ops().next())).last()
        };
        successors(innermost(self), move |&op| match op.next_in_parent() {
            _ if op == self => None,
            Some(next) => innermost(next),
            None => op.parent_op(),
        })
    }

    /// The next op in the same block, or in a later block or region of the same parent.
    fn next_in_parent(self) -> Option<Self> {
        self.next().or_else(|| {
            let block = self.block()?;
            successors(block.next(), |block| block.next()).find_map(Block::first_op).or_else(|| {
                let region = block.region()?;
                let later = region.parent_op()?.regions().skip_while(|&other| other != region);
                later.skip(1).find_map(|region| region.ops().next())
            })
        })
    }
}
