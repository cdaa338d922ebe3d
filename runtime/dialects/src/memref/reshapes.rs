//! The hooks of `memref.collapse_shape`, `memref.expand_shape` and `memref.reshape`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{DYNAMIC, Id, MemRefType, Op, OpId, Result, Rewriter, TypeId, Value, ValueId};

use super::casts::can_stand_for;
use super::layout::{Layout, contiguous, is_identity};
use super::{AnyMemrefOp, CollapseShapeOp, ExpandShapeOp, ReshapeOp, replace_by_cast, uncast};
use crate::regrouping::{
    Reassociation, Regrouping, Shortcut, check_output_shape, check_shape_operand, collapsed_shape,
    group_lengths, product,
};

/// Checks that the groups take the fine dimensions in order, and make the coarse sizes. Returns
/// their lengths.
fn check_groups(
    op: Op<'_>,
    fine: &[i64],
    coarse: &[i64],
    groups: Reassociation<'_>,
) -> Result<Vec<usize>> {
    op.require(
        groups.len() == coarse.len(),
        format_args!(
            "invalid number of reassociation groups: found {}, expected {}",
            groups.len(),
            coarse.len()
        ),
    )?;
    let mut next = 0;
    for (dim, (group, &size)) in groups.iter().zip(coarse).enumerate() {
        let start = next;
        for index in group {
            op.require(
                usize::try_from(index) == Ok(next),
                "reassociation indices must be contiguous",
            )?;
            op.require(
                next < fine.len(),
                format_args!("reassociation index {index} is out of bounds"),
            )?;
            next += 1;
        }
        let joined = product(fine[start..next].iter().copied());
        op.require(
            (size == DYNAMIC) == (joined == DYNAMIC),
            format_args!("collapsed dim ({dim}) must be dynamic if and only if reassociation group is dynamic"),
        )?;
        op.require(
            size == joined,
            format_args!(
                "collapsed dim size ({size}) must equal reassociation group size ({joined})"
            ),
        )?;
    }
    if coarse.is_empty() {
        let are_ones = fine.iter().all(|&size| size == 1);
        op.require(are_ones, "rank 0 memrefs can only be extended/collapsed with/from ones")?;
    } else {
        op.require(
            next == fine.len(),
            format_args!(
                "expanded rank ({}) inconsistent with number of reassociation indices ({next})",
                fine.len()
            ),
        )?;
    }
    Ok(group_lengths(groups))
}

fn collapsed_type<'a>(source: MemRefType<'a>, lengths: &[usize]) -> Option<MemRefType<'a>> {
    if is_identity(source) {
        return contiguous(source, &collapsed_shape(source.shape(), lengths)).ok();
    }
    Layout::of(source)?.collapsed(lengths)?.to_type(source).ok()
}

fn expanded_type<'a>(
    source: MemRefType<'a>,
    shape: &[i64],
    lengths: &[usize],
) -> Option<MemRefType<'a>> {
    if is_identity(source) {
        return contiguous(source, shape).ok();
    }
    Layout::of(source)?.expanded(shape, lengths).to_type(source).ok()
}

impl Verify for CollapseShapeOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.src_type(), self.result_type());
        let (more, fewer) = (from.rank(), to.rank());
        self.require(
            more >= fewer,
            format_args!("has source rank {more} and result rank {fewer}. This is not a collapse ({more} < {fewer})."),
        )?;
        let lengths = check_groups(*self, from.shape(), to.shape(), self.reassociation())?;
        let Some(wanted) = collapsed_type(from, &lengths) else {
            return Err(self.error("invalid source layout map or collapsing non-contiguous dims"));
        };
        self.require(
            to == wanted,
            format_args!("expected collapsed type to be '{wanted}' but found '{to}'"),
        )
    }
}

impl Verify for ExpandShapeOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.src_type(), self.result_type());
        let (fewer, more) = (from.rank(), to.rank());
        self.require(
            fewer <= more,
            format_args!("has source rank {fewer} and result rank {more}. This is not an expansion ({fewer} > {more})."),
        )?;
        let lengths = check_groups(*self, to.shape(), from.shape(), self.reassociation())?;
        let Some(wanted) = expanded_type(from, to.shape(), &lengths) else {
            return Err(self.error("invalid source layout map"));
        };
        self.require(
            to == wanted,
            format_args!("expected expanded type to be '{wanted}' but found '{to}'"),
        )?;
        let output = self.static_output_shape();
        check_output_shape(*self, more, (output, self.output_shape()), "bounds")?;
        match to
            .shape()
            .iter()
            .zip(output)
            .position(|(&size, &given)| size != DYNAMIC && size != given)
        {
            Some(dim) => Err(self.error(format!("invalid output shape provided at pos {dim}"))),
            None => Ok(()),
        }
    }
}

fn regrouping(result: Value<'_>) -> Option<Regrouping<'_>> {
    let (source, groups, output) = match result.defined_by()? {
        AnyMemrefOp::CollapseShape(op) => (op.src(), op.reassociation(), None),
        AnyMemrefOp::ExpandShape(op) => {
            let output = Mixed::list(op.static_output_shape(), op.output_shape());
            (op.src(), op.reassociation(), Some(output))
        }
        _ => return None,
    };
    Regrouping::new(source, result, groups, output)
}

/// A shorter way to the result of an op: from which buffer, how, and to which type.
fn shortcut(result: Value<'_>) -> Option<(ValueId, Shortcut, TypeId)> {
    let (ir, last) = (result.ir(), regrouping(result)?);
    let (source, ty) = (ir.value(last.source), result.ty().cast::<MemRefType>()?);
    if source.ty() == *ty {
        return Some((last.source, Shortcut::Nothing, ty.id()));
    }
    let (source, way) = match regrouping(source) {
        Some(first) if first.source != last.source => (ir.value(first.source), first.then(&last)?),
        _ => return without_cast(result, &last),
    };
    let from = source.ty().cast::<MemRefType>()?;
    let reached = match &way {
        Shortcut::Nothing => from,
        Shortcut::Collapse(lengths) => collapsed_type(from, lengths)?,
        Shortcut::Expand(lengths, _) => expanded_type(from, ty.shape(), lengths)?,
    };
    can_stand_for(*reached, *ty).then_some((source.id(), way, reached.id()))
}

/// The same op on the source of a cast.
fn without_cast(result: Value<'_>, op: &Regrouping<'_>) -> Option<(ValueId, Shortcut, TypeId)> {
    let source = Some(uncast(result.ir().value(op.source))).filter(|it| it.id() != op.source)?;
    let (from, lengths) = (source.ty().cast::<MemRefType>()?, op.lengths().to_vec());
    let (reached, way) = if result.defined_by::<CollapseShapeOp>().is_some() {
        (collapsed_type(from, &lengths)?, Shortcut::Collapse(lengths))
    } else {
        let sizes = op.output_for(result.ir(), from.shape())?;
        (
            expanded_type(from, &Mixed::numbers(&sizes), &lengths)?,
            Shortcut::expansion(lengths, &sizes),
        )
    };
    can_stand_for(*reached, result.ty()).then_some((source.id(), way, reached.id()))
}

fn simplify(rewriter: &mut Rewriter<'_, '_>, op: OpId, result: ValueId) -> Result {
    let Some((source, way, ty)) = shortcut(rewriter.value(result)) else { return Ok(()) };
    let buffer = way.build(
        rewriter,
        source,
        |b, groups| Ok(CollapseShapeOp::build(b, ty, source, groups)?.result()),
        |b, groups, sizes| {
            let (values, numbers) = (Mixed::values(sizes), Mixed::numbers(sizes));
            Ok(ExpandShapeOp::build(b, ty, source, groups, &values, &numbers)?.result())
        },
    )?;
    replace_by_cast(rewriter, op, buffer)
}

impl Canonicalize for CollapseShapeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        simplify(rewriter, op.into(), op.result())
    }
}

impl Canonicalize for ExpandShapeOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        simplify(rewriter, op.into(), op.result())
    }
}

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.source_type(), self.result_type());
        self.require(
            from.element_type() == to.element_type(),
            "element types of source and destination memref types should be the same",
        )?;
        self.require(
            from.cast().is_none_or(is_identity),
            "source memref type should have identity affine map",
        )?;
        self.require(
            to.cast().is_none_or(is_identity),
            "result memref type should have identity affine map",
        )?;
        check_shape_operand(*self, self.shape_type().shape(), to.rank(), "memref")
    }
}
