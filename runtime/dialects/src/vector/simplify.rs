//! The folders and canonicalizers of the ops that give a [`Window`].
//!
//! Each looks up the chain that defines its operand for the furthest value of which its result is
//! a constant, the value itself, or one op. Every rewrite shortens a chain, so they end.

use std::iter::successors;

use opsmith_ir::hooks::{Canonicalize, Fold, Folded};
use opsmith_ir::{
    Attr, DenseElementsAttr, Id, Op, Result, Rewriter, Type, Value, ValueId, VectorType,
};

use super::constants::{filled, filled_mask, is_poison_value, lane_count, number, poison};
use super::dim::{Dim, UNIT, vector_of};
use super::insertions::Insertion;
use super::masks::Mask;
use super::positions::{Index, split, type_at};
use super::window::{Window, dims};
use super::{
    BroadcastOp, ExtractOp, ExtractStridedSliceOp, FromElementsOp, ShapeCastOp, TransposeOp,
};
use crate::terms::{Term, apply};

/// How many ops one step looks through.
const MAX_CHAIN: usize = 128;

fn chain(window: Window<'_>) -> impl Iterator<Item = Window<'_>> {
    successors(Some(window), |window| window.look_through().filter(|_| !window.is_poison()))
        .take(MAX_CHAIN)
}

/// The scalar that is in every lane of a value, as far as one op shows.
pub(super) fn splat_source(value: Value<'_>) -> Option<Value<'_>> {
    let scalar = value.defined_by::<BroadcastOp>().map_or(value, BroadcastOp::source);
    (!scalar.ty().is::<VectorType>()).then_some(scalar)
}

/// A `shape_cast`, unless there is nothing to change.
pub(super) fn reshaped(source: Value<'_>, ty: Type<'_>) -> Term {
    if source.ty() == ty {
        return source.into();
    }
    let (ty, source) = (ty.id(), source.id());
    Term::op(move |b| Ok(ShapeCastOp::build(b, ty, source)?.result()))
}

pub(super) fn broadcast(source: Value<'_>, ty: Type<'_>) -> Term {
    let (ty, source) = (ty.id(), source.id());
    Term::op(move |b| Ok(BroadcastOp::build(b, ty, source)?.result()))
}

pub(super) fn extract(source: Value<'_>, position: &[Index<'_>]) -> Term {
    let (source, (dynamics, statics)) = (source.id(), split(position));
    Term::op(move |b| Ok(ExtractOp::build(b, source, &dynamics, &statics)?.result()))
}

pub(super) fn from_elements(ty: Type<'_>, elements: Vec<ValueId>) -> Term {
    let ty = ty.id();
    Term::op(move |b| Ok(FromElementsOp::build(b, ty, &elements)?.result()))
}

impl<'a> Window<'a> {
    /// The value or the constant that it is.
    fn folded(&self) -> Option<Folded> {
        if self.is_poison() || is_poison_value(self.source) {
            return Some(poison(self.ty.context()));
        }
        if self.ty == self.source.ty() && self.keeps_order() && self.is_whole_from(0) {
            return Some(self.source.into());
        }
        if let Some(made) = self.source.defined_by::<FromElementsOp>() {
            let lane = self.source_lanes().filter(|_| !self.ty.is::<VectorType>())?.next()?;
            return made.elements().get(lane).map(Folded::from);
        }
        self.constant().map(Folded::from)
    }

    fn constant(&self) -> Option<Attr<'a>> {
        if let Some(mask) = Mask::of(self.source) {
            return mask.seen_through(self)?.constant();
        }
        let Some(dense) = self.source.constant()?.cast::<DenseElementsAttr>() else {
            return filled(self.ty, number(self.source)?);
        };
        if let Some(number) = dense.splat_value() {
            return filled(self.ty, number);
        }
        let mut lanes = self.source_lanes()?;
        if !self.ty.is::<VectorType>() {
            return dense.element(lanes.next()?);
        }
        // Spelling out a repeat would make the program larger.
        if self.repeats() {
            return None;
        }
        dense.gather(self.ty, lanes).ok().map(Attr::from)
    }

    /// One op that gives it with no need of the source, where that is made of parts.
    fn remade(&self) -> Option<Term> {
        if let Some(mask) = Mask::of(self.source) {
            return mask.seen_through(self)?.into_term();
        }
        let made = self.source.defined_by::<FromElementsOp>().filter(|_| !self.repeats())?;
        let elements = self.source_lanes()?.map(|lane| made.elements().ids()[lane]);
        self.ty.is::<VectorType>().then(|| from_elements(self.ty, elements.collect()))
    }

    /// One op that gives it from the source.
    pub(super) fn as_op(&self) -> Option<Term> {
        self.as_extract()
            .or_else(|| if self.is_whole_from(0) { self.as_rearrangement() } else { None })
            .or_else(|| self.as_slice())
    }

    /// Two ops that give any window on the whole of a vector, unless it has fewer dimensions.
    pub(super) fn as_transposed_broadcast(&self) -> Option<Term> {
        let (from, to) = (dims(self.source.ty()), self.ty.cast::<VectorType>()?);
        let leading = to.rank().checked_sub(from.len())?;
        // The dimensions of the broadcast that run along none of the source's.
        let mut free = (0..to.rank()).filter(|&dim| dim < leading || from[dim - leading] == UNIT);
        let (mut wide, mut permutation) = (vec![UNIT; to.rank()], Vec::new());
        for (axis, size) in self.axes.iter().zip(Dim::all(to)) {
            let dim = axis.map(|dim| leading + dim).or_else(|| free.next())?;
            wide[dim] = size;
            permutation.push(dim as i64);
        }
        let wide = vector_of(wide, to.element_type()).ok()?;
        let (ty, repeated) = (to.id(), broadcast(self.source, *wide));
        Some(Term::op(move |b| {
            let repeated = repeated.build(b)?;
            Ok(TransposeOp::build(b, ty, repeated, &permutation)?.result())
        }))
    }

    fn as_extract(&self) -> Option<Term> {
        let source = self.source.ty().cast::<VectorType>()?;
        let skipped = source.rank().checked_sub(self.axes.len())?;
        let fits = self.keeps_order()
            && self.is_whole_from(skipped)
            && self.runs_along(|dim| dim + skipped);
        (fits && type_at(source, skipped).ok()? == self.ty)
            .then(|| extract(self.source, &self.origin[..skipped]))
    }

    fn as_rearrangement(&self) -> Option<Term> {
        let from = dims(self.source.ty());
        if !self.ty.is::<VectorType>() {
            return None;
        }
        if self.keeps_order() && self.source.ty().is::<VectorType>() {
            return Some(reshaped(self.source, self.ty));
        }
        let leading = self.axes.len().checked_sub(from.len())?;
        if self.runs_along(|dim| dim.wrapping_sub(leading)) {
            return Some(broadcast(self.source, self.ty));
        }
        if leading > 0 || self.repeats() {
            return None;
        }
        let mut units = (0..from.len()).filter(|&dim| from[dim] == UNIT);
        let permutation = self.axes.iter().map(|axis| Some(axis.or_else(|| units.next())? as i64));
        let permutation: Vec<_> = permutation.collect::<Option<_>>()?;
        let (ty, source) = (self.ty.id(), self.source.id());
        Some(Term::op(move |b| Ok(TransposeOp::build(b, ty, source, &permutation)?.result())))
    }

    fn as_slice(&self) -> Option<Term> {
        let (from, to) = (self.source.ty().cast::<VectorType>()?, self.ty.cast::<VectorType>()?);
        let scalable_is_whole =
            Dim::all(from).zip(Dim::all(to)).all(|(a, b)| a == b || !(a.scalable || b.scalable));
        if from.rank() != to.rank()
            || self.repeats()
            || !self.runs_along(|dim| dim)
            || !scalable_is_whole
        {
            return None;
        }
        let (ty, source) = (to.id(), self.source.id());
        let (offsets, sizes, strides) =
            (self.static_origin()?, to.shape().to_vec(), vec![1; to.rank()]);
        Some(Term::op(move |b| {
            Ok(ExtractStridedSliceOp::build(b, ty, source, &offsets, &sizes, &strides)?.result())
        }))
    }

    /// Whether each dimension that runs along any of the source's runs along the one given.
    fn runs_along(&self, source_dim: impl Fn(usize) -> usize) -> bool {
        self.axes
            .iter()
            .enumerate()
            .all(|(dim, axis)| axis.is_none_or(|axis| axis == source_dim(dim)))
    }
}

fn fold(op: Op<'_>) -> Option<Folded> {
    chain(Window::of(op)?).find_map(|window| window.folded())
}

fn shorten(op: Op<'_>) -> Option<Term> {
    let mut windows: Vec<_> = chain(Window::of(op)?).collect();
    if windows.len() == MAX_CHAIN {
        // Each of many extractions would go down a long run of insertions, a step at a time.
        let is_insertion =
            |window: &Window<'_>| window.source.defining_op().and_then(Insertion::of).is_some();
        windows.truncate(windows.iter().position(is_insertion).map_or(MAX_CHAIN, |at| at + 1));
    }
    let (own, further) = windows.split_first()?;
    let last = further.last().unwrap_or(own);
    last.remade()
        .or_else(|| {
            let is_reshape =
                last.keeps_order() && last.is_whole_from(0) && last.ty.is::<VectorType>();
            let cast = last.source.defined_by::<ShapeCastOp>().filter(|_| is_reshape)?;
            Some(reshaped(cast.source(), last.ty))
        })
        .or_else(|| further.iter().rev().find_map(Window::as_op))
}

/// Simplifies a `shape_cast` that regroups lanes, and so is no window.
fn shorten_reshape(op: ShapeCastOp<'_>) -> Option<Term> {
    let (ty, definition) = (*op.result_type(), op.source().defining_op()?);
    if let Some(cast) = definition.cast::<ShapeCastOp>() {
        return Some(reshaped(cast.source(), ty));
    }
    if let Some(made) = definition.cast::<FromElementsOp>() {
        return Some(from_elements(ty, made.elements().ids().to_vec()));
    }
    let window = Window::of(definition).filter(|window| window.is_whole_from(0))?;
    if window.keeps_order() && window.source.ty().is::<VectorType>() {
        return Some(reshaped(window.source, ty));
    }
    // Whole copies of a value, one after another, can be regrouped in any way that keeps each.
    let copy: Vec<_> =
        dims(window.source.ty()).into_iter().skip_while(|&dim| dim == UNIT).collect();
    let fits = definition.is::<BroadcastOp>()
        && [window.ty, ty].into_iter().all(|ty| dims(ty).ends_with(&copy))
        && dims(window.source.ty()).len() <= op.result_type().rank();
    fits.then(|| broadcast(window.source, ty))
}

impl Fold for ShapeCastOp<'_> {
    fn fold(self) -> Option<Folded> {
        fold(*self).or_else(|| {
            let ty = self.result_type();
            if let Some(set) = Mask::uniform(self.source()) {
                return filled_mask(*ty, set).map(Folded::from);
            }
            let constant = self.source().constant()?;
            match constant.cast::<DenseElementsAttr>() {
                Some(dense) if dense.is_splat() || lane_count(ty).is_some() => {
                    dense.reshape(ty).ok().map(Folded::from)
                }
                _ => is_poison_value(self.source()).then(|| constant.into()),
            }
        })
    }
}

macro_rules! fold_windows {
    ($($op:ident)*) => {$(
        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                fold(*self)
            }
        }
    )*};
}

fold_windows!(BroadcastOp ExtractOp ExtractStridedSliceOp TransposeOp);

impl Canonicalize for BroadcastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| shorten(*op))
    }
}

impl Canonicalize for ExtractStridedSliceOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| shorten(*op))
    }
}

impl Canonicalize for ShapeCastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| shorten(*op).or_else(|| shorten_reshape(op)))
    }
}

impl Canonicalize for TransposeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| {
            shorten(*op).or_else(|| {
                Window::of(*op)?.keeps_order().then(|| reshaped(op.vector(), *op.result_type()))
            })
        })
    }
}

impl Canonicalize for ExtractOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        apply(op, rewriter, |op| {
            shorten(*op).or_else(|| {
                let window = Window::of(*op)?;
                let dynamic = window.origin.iter().filter(|index| index.as_static().is_none());
                if dynamic.count() < op.dynamic_position().len() { window.as_op() } else { None }
            })
        })
    }
}
