//! The typed views of ops, and the ids of ops whose kind is known.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;

use cranelift_entity::EntityRef;

use crate::dialect::OpDef;
use crate::graph::{Ir, Op, OpId, Run, ValueId};

/// The generated view of one kind of op, or of a family.
pub trait OpKind {
    /// This view, borrowing the IR for `'a`.
    type View<'a>: Copy;

    /// The op's definition.
    fn def() -> &'static OpDef;

    /// Wraps an op of this kind whose declared constraints hold.
    #[doc(hidden)]
    fn wrap(op: Op<'_>) -> Self::View<'_>;
}

/// A kind of op that always has exactly one result.
pub trait OneResult: OpKind {}

/// The id of an op of a known kind, such as `Id<AddOp>`.
pub struct Id<T> {
    op: OpId,
    results: Run,
    kind: PhantomData<fn() -> T>,
}

impl<T> Id<T> {
    pub(crate) fn new(op: Op<'_>) -> Self {
        Self { op: op.id(), results: op.data().results, kind: PhantomData }
    }

    /// The untyped id.
    pub fn op(self) -> OpId {
        self.op
    }

    /// The op's results.
    pub fn results(self) -> impl ExactSizeIterator<Item = ValueId> + Clone + use<T> {
        self.results.range().map(ValueId::new)
    }
}

impl<T: OneResult> Id<T> {
    /// The op's result.
    pub fn result(self) -> ValueId {
        ValueId::new(self.results.range().start)
    }
}

impl Ir<'_> {
    /// The typed view of an op, unless it has been erased or breaks its declared constraints.
    pub fn get<T: OpKind>(&self, id: Id<T>) -> Option<T::View<'_>> {
        self.op(id).view::<T>()
    }
}

impl<'a> Op<'a> {
    #[doc(hidden)]
    #[inline]
    pub fn view<T: OpKind>(self) -> Option<T::View<'a>> {
        let is_wanted = |def: &OpDef| std::ptr::eq(def, T::def());
        let same_kind = self
            .def()
            .is_some_and(|def| is_wanted(def) || def.families.iter().any(|it| is_wanted(it)));
        if !same_kind || self.is_erased() || self.check_declared().is_err() {
            return None;
        }
        Some(T::wrap(self))
    }
}

impl<T> From<Id<T>> for OpId {
    fn from(id: Id<T>) -> Self {
        id.op
    }
}

impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Id<T> {}

impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.op == other.op
    }
}

impl<T> Eq for Id<T> {}

impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.op.hash(state);
    }
}

impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.op.fmt(f)
    }
}
