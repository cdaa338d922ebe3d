//! The hooks of the ops that extract and insert slices.

use opsmith_ir::hooks::{Canonicalize, Fold, Folded, Verify};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{
    DYNAMIC, Id, InsertPoint, Op, OpId, RankedTensorType, Result, Rewriter, TypeId, Value, ValueId,
    Values,
};

use super::casts::cast_to;
use super::reshapes::splat_like;
use super::{
    DestinationStyle, ExtractSliceOp, InsertSliceOp, ParallelInsertSliceOp, replace_by_cast,
    reshaped, uncast,
};
use crate::regions::{remake, retyped};
use crate::sizes::{is_whole, kept_dims, pick};

/// Checks that `part` is the type of the slice that an op has of `whole`.
fn check_slice(op: Op<'_>, whole: RankedTensorType<'_>, part: RankedTensorType<'_>) -> Result {
    let slice = Slice::of(op).unwrap_or_default();
    slice.verify_lengths(op, whole.rank(), whole.rank())?;
    let full = reshaped(whole, &Mixed::numbers(&slice.sizes))?;
    let fault = if part.rank() > full.rank() {
        Some("expected rank to be smaller or equal to the other rank. ".into())
    } else if kept_dims(full.shape(), part.shape()).is_none() {
        Some(format!("expected type to be '{full}' or a rank-reduced version. (size mismatch) "))
    } else if part.element_type() != full.element_type() {
        Some(format!("expected element type to be '{}'", full.element_type()))
    } else {
        slice.out_of_bounds(whole.shape())
    };
    fault.map_or(Ok(()), |fault| Err(op.plain_error(fault)))
}

fn ranked(tensor: Value<'_>) -> Option<RankedTensorType<'_>> {
    tensor.ty().cast()
}

fn folded_slice(op: Op<'_>) -> Option<Slice> {
    Some(Slice::of(op)?.folded(op.ir()))
}

impl Verify for ExtractSliceOp<'_> {
    fn verify(self) -> Result {
        check_slice(*self, self.source_type(), self.result_type())
    }
}

impl Fold for ExtractSliceOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (source, ty, slice) = (self.source(), self.result().ty(), folded_slice(*self)?);
        if source.ty() == ty && is_whole(&slice, self.source_type().shape()) {
            return Some(source.into());
        }
        match source.defined_by::<InsertSliceOp>() {
            Some(insert) if insert.source().ty() == ty && folded_slice(*insert)? == slice => {
                Some(insert.source().into())
            }
            _ => splat_like(source, ty),
        }
    }
}

impl ExtractSliceOp<'_> {
    /// A more precise source or slice, and the type of the result with them.
    fn refined(self) -> Option<(ValueId, Slice, TypeId)> {
        let (source, slice) = (uncast(self.source()), folded_slice(*self)?);
        let is_new = source != self.source() || Slice::of(*self)? != slice;
        if !is_new || slice.out_of_bounds(ranked(source)?.shape()).is_some() {
            return None;
        }
        let kept = kept_dims(self.static_sizes(), self.result_type().shape())?;
        let ty = reshaped(self.result_type(), &pick(&Mixed::numbers(&slice.sizes), &kept)).ok()?;
        Some((source.id(), slice, ty.id()))
    }
}

impl Canonicalize for ExtractSliceOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some((source, slice, ty)) = rewriter.get(op).and_then(ExtractSliceOp::refined) else {
            return Ok(());
        };
        let new = retyped(rewriter, op, ty)?;
        Self::set_source(rewriter, new, source)?;
        slice.store(rewriter, new)?;
        replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl<'a> DestinationStyle<'a> for InsertSliceOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..2)
    }
}

impl Verify for InsertSliceOp<'_> {
    fn verify(self) -> Result {
        check_slice(*self, self.dest_type(), self.source_type())
    }
}

impl Verify for ParallelInsertSliceOp<'_> {
    fn verify(self) -> Result {
        let Some(parent) = self.parent_op().filter(|op| !op.has_interface("InParallelOpInterface"))
        else {
            return check_slice(*self, self.dest_type(), self.source_type());
        };
        Err(self
            .plain_error("expected InParallelOpInterface parent, got:")
            .note_at(parent.position(), format!("'{}'", parent.name())))
    }
}

impl Fold for InsertSliceOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (source, dest, slice) = (self.source(), self.dest(), folded_slice(*self)?);
        if source.ty() == dest.ty() && is_whole(&slice, self.dest_type().shape()) {
            return Some(source.into());
        }
        let came_from_there = |extract: ExtractSliceOp<'_>| {
            extract.source() == dest && folded_slice(*extract).as_ref() == Some(&slice)
        };
        let changes_nothing = slice.sizes.contains(&Mixed::Static(0))
            || source.defined_by().is_some_and(came_from_there);
        changes_nothing.then(|| dest.into())
    }
}

/// More precise parts for an insertion.
struct Insertion {
    source: ValueId,
    /// What the source must be cast to, to fit the slice.
    source_type: TypeId,
    dest: ValueId,
    slice: Slice,
}

impl Insertion {
    /// Takes what the constants of an op say, and the types of its source and of `dest`.
    fn refining(op: Op<'_>, dest: Value<'_>) -> Option<Self> {
        let (written, old_source) = (Slice::of(op)?, op.operands().first()?);
        let (source, mut slice) = (uncast(old_source), written.folded(op.ir()));
        let kept = kept_dims(&Mixed::numbers(&written.sizes), ranked(old_source)?.shape())?;
        for (&dim, &size) in
            kept.iter().zip(ranked(source)?.shape()).filter(|(_, size)| **size != DYNAMIC)
        {
            if slice.sizes[dim].number().is_some_and(|given| given != size) {
                return None;
            }
            slice.sizes[dim] = Mixed::Static(size);
        }
        let is_new = source != old_source || slice != written || op.operands().get(1) != Some(dest);
        if !is_new || slice.out_of_bounds(ranked(dest)?.shape()).is_some() {
            return None;
        }
        let source_type =
            reshaped(ranked(source)?, &pick(&Mixed::numbers(&slice.sizes), &kept)).ok()?.id();
        Some(Self { source: source.id(), source_type, dest: dest.id(), slice })
    }

    /// Gives the parts to `op`. Any cast goes before `place`.
    fn store(&self, rewriter: &mut Rewriter<'_, '_>, op: OpId, place: OpId) -> Result {
        let source =
            cast_to(&mut rewriter.at(InsertPoint::Before(place)), self.source, self.source_type)?;
        rewriter.set_operand(op, 0, source)?;
        rewriter.set_operand(op, 1, self.dest)?;
        self.slice.store(rewriter, op)
    }
}

impl Canonicalize for InsertSliceOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        if let Some(earlier) = view.dest().defined_by::<InsertSliceOp>()
            && earlier.dest() != view.dest()
            && folded_slice(*earlier) == folded_slice(*view)
        {
            let overwritten = earlier.dest().id();
            return Self::set_dest(rewriter, op, overwritten);
        }
        let Some(parts) = Insertion::refining(*view, uncast(view.dest())) else { return Ok(()) };
        let ty = rewriter.type_of(parts.dest).id();
        let new = remake(rewriter, op.into(), |state| {
            (state.operands[1], state.result_types[0]) = (parts.dest, ty)
        })?;
        parts.store(rewriter, new, new)?;
        let result = rewriter.op(new).results().ids()[0];
        replace_by_cast(rewriter, op.into(), result)
    }
}

impl Canonicalize for ParallelInsertSliceOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (Some(parts), Some(parent)) =
            (Insertion::refining(*view, view.dest()), view.parent_op())
        else {
            return Ok(());
        };
        // Its parent holds nothing but insertions.
        let parent = parent.id();
        parts.store(rewriter, op.into(), parent)
    }
}
