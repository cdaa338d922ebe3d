//! The folders of `insert` and `insert_strided_slice`, and the canonicalizer of `insert`.

use std::iter::successors;

use opsmith_ir::hooks::{Canonicalize, Fold, Folded};
use opsmith_ir::{Attr, DenseElementsAttr, Id, Op, Result, Rewriter, Value, ValueId, VectorType};

use super::constants::{
    MAX_LANES, dense, is_poison_value, lane_at, lane_count, lanes, number, poison,
    row_major_strides,
};
use super::dim::{Dim, UNIT};
use super::positions::{Index, POISON, indices, split, type_at};
use super::simplify::{broadcast, splat_source};
use super::window::{MAX_RANK, Window, dims};
use super::{FromElementsOp, InsertOp, InsertStridedSliceOp, ToElementsOp};
use crate::terms::{Term, apply};

/// A constant with other users is copied only up to this many lanes.
const MAX_SHARED_LANES: usize = 256;

/// A vector with a box of it replaced by a value, whose dimensions are the last of the box.
pub(super) struct Insertion<'a> {
    pub(super) value: Value<'a>,
    pub(super) dest: Value<'a>,
    ty: VectorType<'a>,
    /// Where the box starts in each dimension, and its size there.
    pub(super) area: Vec<(Index<'a>, Dim)>,
}

impl<'a> Insertion<'a> {
    /// What an op does, if it is an insertion at a position that is not poison.
    pub(super) fn of(op: Op<'a>) -> Option<Self> {
        let (value, dest, mut start) = if let Some(op) = op.cast::<InsertOp>() {
            let position =
                position(op).filter(|position| !position.contains(&Index::Static(POISON)))?;
            // The verifier, like MLIR's, compares ranks and not sizes.
            if type_at(op.dest_type(), position.len()).ok()? != op.value_to_store().ty() {
                return None;
            }
            (op.value_to_store(), op.dest(), position)
        } else {
            let op = op.cast::<InsertStridedSliceOp>()?;
            (op.value_to_store(), op.dest(), op.offsets().iter().map(Index::Static).collect())
        };
        let (ty, sizes) =
            (dest.ty().cast::<VectorType>().filter(|ty| ty.rank() <= MAX_RANK)?, dims(value.ty()));
        start.resize(ty.rank(), Index::Static(0));
        let sizes = std::iter::repeat_n(UNIT, ty.rank().checked_sub(sizes.len())?).chain(sizes);
        Some(Self { value, dest, ty, area: start.into_iter().zip(sizes).collect() })
    }

    pub(super) fn is_whole(&self, dim: usize) -> bool {
        Dim::all(self.ty).nth(dim).is_some_and(|size| self.area[dim] == (Index::Static(0), size))
    }

    /// The row-major index of each lane that it writes.
    fn written_lanes(&self) -> Option<impl Iterator<Item = usize> + use<>> {
        lane_count(self.ty)?;
        let start: Vec<_> = self.area.iter().map(|it| it.0.as_static()).collect::<Option<_>>()?;
        let loops =
            self.area.iter().map(|(_, dim)| dim.size).zip(row_major_strides(self.ty.shape()));
        Some(lanes(lane_at(self.ty.shape(), &start), loops.collect()))
    }

    fn fold(&self) -> Option<Folded> {
        if self.value.ty() == self.ty {
            return Some(self.value.into());
        }
        let same_splat =
            splat_source(self.value).is_some_and(|it| splat_source(self.dest) == Some(it));
        let all_poison = is_poison_value(self.value) && is_poison_value(self.dest);
        if same_splat || all_poison || self.puts_back() {
            return Some(self.dest.into());
        }
        self.constant().map(Folded::from)
    }

    /// Whether the value was taken from where it is put.
    fn puts_back(&self) -> bool {
        let Some(window) = self.value.defining_op().and_then(Window::of) else { return false };
        let mut area = self.area.iter().enumerate();
        window.source == self.dest
            && window.keeps_order()
            && area.all(|(dim, &part)| (window.origin[dim], window.extent(dim)) == part)
    }

    fn constant(&self) -> Option<Attr<'a>> {
        let (dest, part) = (dense(self.dest)?, dense(self.value));
        let uniform = part.map_or_else(|| number(self.value), DenseElementsAttr::splat_value);
        if uniform.is_some() && uniform == dest.splat_value() {
            return Some(*dest);
        }
        let limit = if self.dest.has_one_use() { MAX_LANES } else { MAX_SHARED_LANES };
        if dest.len() > limit || (uniform.is_none() && part.is_none()) {
            return None;
        }
        let mut elements: Vec<_> = dest.iter().collect();
        for (index, lane) in self.written_lanes()?.enumerate() {
            elements[lane] = uniform.or_else(|| part?.element(index))?;
        }
        DenseElementsAttr::get(self.ty.context(), self.ty, elements).ok().map(Attr::from)
    }

    /// The insertion that gives the destination to this one alone.
    fn previous(&self) -> Option<Self> {
        Self::of(self.dest.defining_op().filter(|_| self.dest.has_one_use())?)
    }
}

fn position(op: InsertOp<'_>) -> Option<Vec<Index<'_>>> {
    indices(op.static_position(), op.dynamic_position(), op.dest_type())
}

impl Fold for InsertOp<'_> {
    fn fold(self) -> Option<Folded> {
        if position(self)?.contains(&Index::Static(POISON)) {
            return Some(poison(self.context()));
        }
        Insertion::of(*self)?.fold()
    }
}

impl Fold for InsertStridedSliceOp<'_> {
    fn fold(self) -> Option<Folded> {
        Insertion::of(*self)?.fold()
    }
}

fn simplify(op: InsertOp<'_>) -> Option<Term> {
    let insertion = Insertion::of(*op)?;
    if (0..insertion.ty.rank()).all(|dim| insertion.is_whole(dim)) {
        return Some(broadcast(insertion.value, *insertion.ty));
    }
    let previous = insertion.dest.defining_op().and_then(Insertion::of);
    let overwritten = previous.filter(|previous| previous.area == insertion.area);
    let (dynamics, statics) = split(&position(op)?);
    if overwritten.is_none() && dynamics.len() == op.dynamic_position().len() {
        return gather_chain(op, insertion);
    }
    let (value, dest) = (insertion.value.id(), overwritten.unwrap_or(insertion).dest.id());
    Some(Term::op(move |b| Ok(InsertOp::build(b, value, dest, &dynamics, &statics)?.result())))
}

/// Turns a chain of insertions that writes every lane into one `from_elements`.
fn gather_chain(op: InsertOp<'_>, last: Insertion<'_>) -> Option<Term> {
    let result = op.result();
    let continues = result.has_one_use()
        && result
            .uses()
            .all(|used| used.op.cast::<InsertOp>().is_some_and(|it| it.dest() == result));
    let count = lane_count(last.ty).filter(|&count| count <= MAX_LANES && !continues)?;
    // For each lane, the piece that it comes from, and its index there.
    let (mut sources, mut missing) = (vec![None; count], count);
    let mut pieces = Vec::new();
    for insertion in successors(Some(last), Insertion::previous) {
        let before = missing;
        for (index, lane) in insertion.written_lanes()?.enumerate() {
            missing -= usize::from(sources[lane].is_none());
            sources[lane].get_or_insert((pieces.len(), index));
        }
        if missing < before {
            pieces.push((insertion.value.id(), insertion.value.ty().is::<VectorType>()));
        }
        if missing == 0 {
            break;
        }
    }
    let (ty, sources) = (op.result_type().id(), sources.into_iter().collect::<Option<Vec<_>>>()?);
    Some(Term::op(move |b| {
        let mut parts = Vec::<Vec<ValueId>>::new();
        for (piece, is_vector) in pieces {
            parts.push(if is_vector {
                ToElementsOp::build(b, piece)?.results().collect()
            } else {
                vec![piece]
            });
        }
        let elements: Vec<_> = sources.iter().map(|&(piece, index)| parts[piece][index]).collect();
        Ok(FromElementsOp::build(b, ty, &elements)?.result())
    }))
}

impl Canonicalize for InsertOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, simplify)
    }
}
