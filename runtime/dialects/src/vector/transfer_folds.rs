//! The canonicalizers of `transfer_read` and `transfer_write`.

use std::iter::successors;

use opsmith_ir::hooks::Canonicalize;
use opsmith_ir::{DYNAMIC, Id, RankedTensorType, Result, Rewriter, Value};

use super::constants::known_index;
use super::dim::{Dim, UNIT};
use super::masking::is_masked;
use super::masks::Mask;
use super::transfer::Transfer;
use super::window::Window;
use super::{TransferReadOp, TransferWriteOp};
use crate::terms::{Term, apply};

/// How many unrelated writes a pattern looks past.
const MAX_WRITES: usize = 32;

impl<'a> Transfer<'a> {
    /// Whether a dimension of the vector is known to stay inside the base.
    fn stays_inside(self, dim: usize) -> Option<bool> {
        let Some(along) = self.map.result(dim)?.as_dim() else { return Some(true) };
        let (size, scalable) = self.vector.dims().nth(dim)?;
        let (start, limit) =
            (known_index(self.indices.get(along)?)?, *self.base_type.shape()?.get(along)?);
        Some(!scalable && limit != DYNAMIC && start >= 0 && start.checked_add(size)? <= limit)
    }

    /// `in_bounds` with all that is known, if that is more than it says.
    fn better_bounds(self) -> Option<Vec<bool>> {
        let flags = self.in_bounds.iter().enumerate();
        let flags: Vec<_> =
            flags.map(|(dim, flag)| flag || self.stays_inside(dim) == Some(true)).collect();
        (!self.in_bounds.iter().eq(flags.iter().copied())).then_some(flags)
    }

    fn has_full_mask(self) -> bool {
        self.mask.and_then(Mask::uniform) == Some(true)
    }

    /// Whether each of its lanes is one element of a tensor, and no `vector.mask` applies.
    fn is_simple(self) -> bool {
        self.base_type.is::<RankedTensorType>()
            && self.base_type.element_type() == self.vector.element_type()
            && !is_masked(self.op)
    }

    /// Whether it moves every lane.
    fn is_total(self) -> bool {
        self.is_simple() && self.mask.is_none() && self.in_bounds.iter().all(|flag| flag)
    }

    /// The dimension of the vector that runs along one of the base.
    fn dim_along(self, along: usize) -> Option<usize> {
        self.map.results().position(|result| result.as_dim() == Some(along))
    }

    /// How much of a dimension of the base it covers.
    fn extent(self, along: usize) -> Dim {
        self.dim_along(along).and_then(|dim| Dim::all(self.vector).nth(dim)).unwrap_or(UNIT)
    }

    fn has_same_lanes(self, other: Self) -> bool {
        (self.indices, self.map, self.vector) == (other.indices, other.map, other.vector)
    }

    fn is_disjoint(self, other: Self) -> bool {
        let is_apart = |(along, (first, second)): (usize, (Value<'_>, Value<'_>))| {
            let ends_before = |start, Dim { size, scalable }, next| {
                !scalable && i64::saturating_add(start, size) <= next
            };
            known_index(first).zip(known_index(second)).is_some_and(|(first, second)| {
                ends_before(first, self.extent(along), second)
                    || ends_before(second, other.extent(along), first)
            })
        };
        self.indices.iter().zip(other.indices).enumerate().any(is_apart)
    }

    /// The writes that made its base, back to the first that may touch its elements.
    fn earlier_writes(self) -> impl Iterator<Item = TransferWriteOp<'a>> {
        let writer = |base: Value<'a>| {
            base.defined_by().filter(|&op: &TransferWriteOp<'a>| Transfer::from(op).is_simple())
        };
        let next = move |&write: &TransferWriteOp<'a>| {
            if self.is_disjoint(write.into()) { writer(write.base()) } else { None }
        };
        successors(writer(self.base).filter(|_| self.is_simple()), next).take(MAX_WRITES)
    }
}

/// What a read gives, if one write put all of it there.
fn forward(op: TransferReadOp<'_>) -> Option<Term> {
    let read = Transfer::from(op);
    let last = read.earlier_writes().last()?;
    let (write, value) = (Transfer::from(last), last.value_to_store());
    let same_box = (0..read.indices.len()).all(|along| read.extent(along) == write.extent(along));
    if !(read.is_total() && write.is_total() && read.indices == write.indices && same_box) {
        return None;
    }
    if read.has_same_lanes(write) {
        return Some(value.into());
    }
    let axis = |dim| write.dim_along(read.map.result(dim)?.as_dim()?);
    let window = Window::new(*read.vector, value, Vec::new(), axis);
    window.as_op().or_else(|| window.as_transposed_broadcast())
}

impl Canonicalize for TransferReadOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(read) = rewriter.get(op).map(Transfer::from) else { return Ok(()) };
        if let Some(flags) = read.better_bounds() {
            Self::set_in_bounds(rewriter, op, &flags)
        } else if read.has_full_mask() {
            Self::set_mask(rewriter, op, None)
        } else {
            apply(op, rewriter, forward)
        }
    }
}

/// The tensor that a write gives, if the value was read from the same place of one that it equals
/// elsewhere.
fn restored(op: TransferWriteOp<'_>) -> Option<Value<'_>> {
    let (write, read) =
        (Transfer::from(op), Transfer::from(op.value_to_store().defined_by::<TransferReadOp>()?));
    let plain = |it: Transfer<'_>| it.is_simple() && it.mask.is_none();
    if !(plain(read)
        && plain(write)
        && read.has_same_lanes(write)
        && read.base_type == write.base_type)
    {
        return None;
    }
    let is_whole = |(along, &size): (usize, &i64)| {
        write.extent(along) == Dim::fixed(size)
            && write.indices.get(along).and_then(known_index) == Some(0)
    };
    let covers_all = write.base_type.shape()?.iter().enumerate().all(is_whole);
    (covers_all || read.base == write.base).then_some(read.base)
}

/// An earlier write that nothing sees before this one replaces all of it.
fn overwritten(op: TransferWriteOp<'_>) -> Option<TransferWriteOp<'_>> {
    let write = Transfer::from(op);
    let unseen =
        write.earlier_writes().take_while(|it| it.result().is_some_and(Value::has_one_use));
    let earlier = unseen.last()?;
    let covers = write.mask.is_none() || write.mask == earlier.mask();
    (covers && write.has_same_lanes(earlier.into())).then_some(earlier)
}

impl Canonicalize for TransferWriteOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let write = Transfer::from(view);
        if let Some(flags) = write.better_bounds() {
            Self::set_in_bounds(rewriter, op, &flags)
        } else if write.has_full_mask() {
            Self::set_mask(rewriter, op, None)
        } else if let Some(tensor) = restored(view).map(Value::id) {
            rewriter.replace_op(op, &[tensor])
        } else if let Some((dead, base)) = overwritten(view).map(|it| (it.id(), it.base().id())) {
            rewriter.replace_op(dead, &[base])
        } else {
            Ok(())
        }
    }
}
