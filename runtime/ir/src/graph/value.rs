//! Views of values and their uses.

use std::ops::{Range, RangeBounds};

use cranelift_entity::EntityRef;

use super::{Block, Ir, Op, Owner, ValueId, view};
use crate::base::Cast;
use crate::interned::{Location, Type, TypeId};

view! {
    /// A result or a block argument.
    Value, ValueId
}

/// Where a value is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ValueDef<'a> {
    /// It is this result of this op.
    Result(Op<'a>, usize),
    /// It is this argument of this block.
    Argument(Block<'a>, usize),
}

/// One operand of one op.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Use<'a> {
    /// The op.
    pub op: Op<'a>,
    /// Which of its operands.
    pub index: usize,
}

impl<'a> Value<'a> {
    /// The id of the type.
    #[inline]
    pub(crate) fn type_id(self) -> TypeId {
        self.ir.store.values[self.id].ty
    }

    /// The type.
    #[inline]
    pub fn ty(self) -> Type<'a> {
        self.ir.context.ty(self.type_id())
    }

    /// Where it is defined.
    #[inline]
    pub fn def(self) -> ValueDef<'a> {
        match self.ir.store.values[self.id].owner {
            Owner::Op(op) => {
                let op = self.ir.op(op);
                ValueDef::Result(op, self.id.index() - op.data().results.range().start)
            }
            Owner::Block(block, index) => ValueDef::Argument(self.ir.block(block), index as usize),
        }
    }

    /// The op whose result it is.
    #[inline]
    pub fn defining_op(self) -> Option<Op<'a>> {
        match self.ir.store.values[self.id].owner {
            Owner::Op(op) => Some(self.ir.op(op)),
            Owner::Block(..) => None,
        }
    }

    /// The op whose result it is, if that is a `T`.
    pub fn defined_by<T: Cast<Op<'a>>>(self) -> Option<T> {
        self.defining_op()?.cast()
    }

    /// The block that it is defined in.
    #[inline]
    pub fn block(self) -> Option<Block<'a>> {
        match self.ir.store.values[self.id].owner {
            Owner::Op(op) => self.ir.op(op).block(),
            Owner::Block(block, _) => Some(self.ir.block(block)),
        }
    }

    /// Whether it has been erased, alone or with its op or block.
    #[inline]
    pub fn is_erased(self) -> bool {
        match self.def() {
            ValueDef::Result(op, _) => op.is_erased(),
            ValueDef::Argument(block, index) => block.data().arguments.get(index) != Some(&self.id),
        }
    }

    /// Where it came from.
    pub fn location(self) -> Location {
        match self.def() {
            ValueDef::Result(op, _) => op.location(),
            ValueDef::Argument(block, index) => {
                block.data().argument_locations.get(index).copied().unwrap_or_default()
            }
        }
    }

    /// Its uses, the newest first.
    pub fn uses(self) -> impl Iterator<Item = Use<'a>> + Clone {
        self.ir.store.operands.uses(self.id).map(move |(op, slot)| {
            let op = self.ir.op(op);
            Use { op, index: slot - op.data().operands.range().start }
        })
    }

    /// Whether any op uses it.
    #[inline]
    pub fn is_used(self) -> bool {
        self.ir.store.operands.uses(self.id).next().is_some()
    }

    /// Whether it is used exactly once.
    pub fn has_one_use(self) -> bool {
        self.ir.store.operands.uses(self.id).take(2).count() == 1
    }
}

/// A list of values: operands, results or block arguments.
#[derive(Clone, Copy)]
pub struct Values<'a> {
    pub(super) ir: &'a Ir<'a>,
    pub(super) ids: &'a [ValueId],
}

impl<'a> Values<'a> {
    /// How many there are.
    #[inline]
    pub fn len(self) -> usize {
        self.ids.len()
    }

    /// Whether there are none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.ids.is_empty()
    }

    /// The value at an index.
    #[inline]
    pub fn get(self, index: usize) -> Option<Value<'a>> {
        self.ids.get(index).map(|&id| self.ir.value(id))
    }

    /// The first value.
    #[inline]
    pub fn first(self) -> Option<Value<'a>> {
        self.get(0)
    }

    /// The values in a range, or none if it is out of bounds.
    #[inline]
    pub fn slice(self, range: impl RangeBounds<usize>) -> Self {
        let bounds = (range.start_bound().cloned(), range.end_bound().cloned());
        Self { ids: self.ids.get(bounds).unwrap_or_default(), ..self }
    }

    /// Where `part`, a slice of this list, lies in it. Empty if it is no such slice.
    pub(crate) fn range_of(self, part: Values<'_>) -> Range<usize> {
        let start = part.ids.first().and_then(|first| self.ids.element_offset(first));
        start.map_or(0..0, |start| start..self.len().min(start + part.len()))
    }

    /// The ids.
    #[inline]
    pub fn ids(self) -> &'a [ValueId] {
        self.ids
    }

    /// The values in order.
    #[inline]
    pub fn iter(self) -> ValueIter<'a> {
        self.into_iter()
    }

    /// The type of each.
    pub fn types(self) -> impl DoubleEndedIterator<Item = Type<'a>> + ExactSizeIterator + Clone {
        self.into_iter().map(Value::ty)
    }
}

impl PartialEq for Values<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.ids == other.ids
    }
}

impl Eq for Values<'_> {}

impl std::fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.ids.fmt(f)
    }
}

impl<'a> IntoIterator for Values<'a> {
    type Item = Value<'a>;
    type IntoIter = ValueIter<'a>;

    #[inline]
    fn into_iter(self) -> ValueIter<'a> {
        ValueIter { ir: self.ir, ids: self.ids.iter() }
    }
}

/// An iterator over [`Values`].
#[derive(Clone)]
pub struct ValueIter<'a> {
    ir: &'a Ir<'a>,
    ids: std::slice::Iter<'a, ValueId>,
}

impl<'a> Iterator for ValueIter<'a> {
    type Item = Value<'a>;

    #[inline]
    fn next(&mut self) -> Option<Value<'a>> {
        self.ids.next().map(|&id| self.ir.value(id))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.ids.size_hint()
    }
}

impl DoubleEndedIterator for ValueIter<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        self.ids.next_back().map(|&id| self.ir.value(id))
    }
}

impl ExactSizeIterator for ValueIter<'_> {}
