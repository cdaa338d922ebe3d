//! The hooks of `tensor.collapse_shape`, `tensor.expand_shape` and `tensor.reshape`.

use opsmith_ir::hooks::{Canonicalize, CastTypes, Fold, Folded, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    ArrayOf, DYNAMIC, DenseElementsAttr, Id, Op, OpId, RankedTensorType, Result, Rewriter,
    ShapedType, TensorType, Type, TypeId, Value, ValueId,
};

use super::{
    AnyTensorOp, CastOp, CollapseShapeOp, DimOp, ExpandShapeOp, FromElementsOp, ReshapeOp,
    replace_by_cast, reshaped, uncast,
};
use crate::regrouping::{
    Reassociation, Regrouping, Shortcut, check_output_shape, check_shape_operand, collapsed_shape,
    group_lengths,
};
use crate::sizes::constant_below;

/// The constant of a static type that has the one value of all elements of `tensor`.
pub(crate) fn splat_like(tensor: Value<'_>, ty: Type<'_>) -> Option<Folded> {
    let value = tensor.constant()?.cast::<DenseElementsAttr>()?.splat_value()?;
    ty.cast::<ShapedType>().filter(|ty| ty.has_static_shape())?;
    Some(DenseElementsAttr::splat(ty.context(), ty, value).ok()?.into())
}

fn constant_as(tensor: Value<'_>, ty: Type<'_>) -> Option<Folded> {
    Some(tensor.constant()?.cast::<DenseElementsAttr>()?.reshape(ty).ok()?.into())
}

fn ranked<'a>(op: Op<'_>, ty: TensorType<'a>) -> Result<RankedTensorType<'a>> {
    ty.cast().ok_or_else(|| op.error(format!("expects ranked tensor type, but got '{ty}'")))
}

/// Checks that the groups take the dimensions of a shape of this rank in order.
fn check_order(op: Op<'_>, rank: usize, groups: Reassociation<'_>) -> Result {
    if groups.is_empty() {
        return Ok(());
    }
    let highest = groups.iter().flatten().max().unwrap_or_default();
    op.require(
        i128::from(highest) + 1 == rank as i128,
        format_args!(
            "expected reassociation map #0 to have size equal to the expanded rank ({rank}), but it is  {}.",
            i128::from(highest) + 1
        ),
    )?;
    let mut next = 0..;
    let stray = groups.iter().position(|group| group.iter().any(|dim| Some(dim) != next.next()));
    match stray.or((next.start != highest + 1).then(|| groups.len() - 1)) {
        Some(group) => {
            Err(op
                .error(format!("expected reassociation map #{group} to be valid and contiguous.")))
        }
        None => Ok(()),
    }
}

fn check_groups(
    op: Op<'_>,
    fine: RankedTensorType<'_>,
    coarse: RankedTensorType<'_>,
    groups: Reassociation<'_>,
) -> Result {
    op.require(
        fine.rank() >= coarse.rank(),
        format_args!(
            "expected the expanded type, '{fine}' to have a higher (or same) rank than the collapsed type, '{coarse}'."
        ),
    )?;
    op.require(
        coarse.rank() == groups.len(),
        format_args!(
            "expected collapsed rank ({}) to equal the number of reassociation maps ({}).",
            coarse.rank(),
            groups.len()
        ),
    )?;
    check_order(op, fine.rank(), groups)?;
    let shape = collapsed_shape(fine.shape(), &group_lengths(groups));
    if let Some(dim) = shape.iter().zip(coarse.shape()).position(|(wanted, given)| wanted != given)
    {
        let wanted = match shape[dim] {
            DYNAMIC => "dynamic since one or more of the corresponding dimensions in the expanded type is dynamic".into(),
            size => format!("static value of {size}"),
        };
        return Err(op.error(format!("expected dimension {dim} of collapsed type to be {wanted}")));
    }
    let wanted = RankedTensorType::get(op.context(), &shape, fine.element_type())?;
    op.require(
        coarse.element_type() == fine.element_type(),
        format_args!("expected collapsed type to be '{wanted}', but got '{coarse}'"),
    )
}

impl Verify for CollapseShapeOp<'_> {
    fn verify(self) -> Result {
        let groups = self.reassociation();
        self.require(
            !groups.iter().any(ArrayOf::is_empty),
            "reassociation indices must not be empty",
        )?;
        check_groups(
            *self,
            ranked(*self, self.src_type())?,
            ranked(*self, self.result_type())?,
            groups,
        )
    }
}

impl Verify for ExpandShapeOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (ranked(*self, self.src_type())?, ranked(*self, self.result_type())?);
        check_output_shape(
            *self,
            to.rank(),
            (self.static_output_shape(), self.output_shape()),
            "dims",
        )?;
        check_groups(*self, to, from, self.reassociation())
    }
}

impl Fold for CollapseShapeOp<'_> {
    fn fold(self) -> Option<Folded> {
        constant_as(self.src(), self.result().ty())
    }
}

impl Fold for ExpandShapeOp<'_> {
    fn fold(self) -> Option<Folded> {
        constant_as(self.src(), self.result().ty())
    }
}

fn regrouping(result: Value<'_>) -> Option<Regrouping<'_>> {
    let (source, groups, output) = match result.defined_by()? {
        AnyTensorOp::CollapseShape(op) => (op.src(), op.reassociation(), None),
        AnyTensorOp::ExpandShape(op) => {
            let output = Mixed::list(op.static_output_shape(), op.output_shape());
            (op.src(), op.reassociation(), Some(output))
        }
        _ => return None,
    };
    Regrouping::new(source, result, groups, output)
}

/// A shorter way to the result of an op: from which tensor, how, and to which type.
fn shortcut(result: Value<'_>) -> Option<(ValueId, Shortcut, TypeId)> {
    let (ir, last) = (result.ir(), regrouping(result)?);
    let (source, ty) = (ir.value(last.source), result.ty().cast::<RankedTensorType>()?);
    if source.ty() == *ty {
        return Some((last.source, Shortcut::Nothing, ty.id()));
    }
    if let Some(first) = regrouping(source).filter(|first| first.source != last.source) {
        let way = first.then(&last)?;
        let fits = !matches!(way, Shortcut::Nothing)
            || CastOp::can_cast(&[ir.value(first.source).ty()], &[*ty]);
        return fits.then_some((first.source, way, ty.id()));
    }
    let source = Some(uncast(source)).filter(|it| it.id() != last.source)?;
    let (from, lengths) =
        (source.ty().cast::<RankedTensorType>()?.shape(), last.lengths().to_vec());
    let (shape, way) = if result.defined_by::<CollapseShapeOp>().is_some() {
        (collapsed_shape(from, &lengths), Shortcut::Collapse(lengths))
    } else {
        let sizes = last.output_for(ir, from)?;
        (Mixed::numbers(&sizes), Shortcut::expansion(lengths, &sizes))
    };
    let reached = reshaped(ty, &shape).ok()?;
    CastOp::can_cast(&[*reached], &[*ty]).then_some((source.id(), way, reached.id()))
}

fn simplify(rewriter: &mut Rewriter<'_, '_>, op: OpId, result: ValueId) -> Result {
    let Some((source, way, ty)) = shortcut(rewriter.value(result)) else { return Ok(()) };
    let tensor = way.build(
        rewriter,
        source,
        |b, groups| Ok(CollapseShapeOp::build(b, ty, source, groups)?.result()),
        |b, groups, sizes| {
            let (values, numbers) = (Mixed::values(sizes), Mixed::numbers(sizes));
            Ok(ExpandShapeOp::build(b, ty, source, groups, &values, &numbers)?.result())
        },
    )?;
    replace_by_cast(rewriter, op, tensor)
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
            "element types of source and destination tensor types should be the same",
        )?;
        self.require(
            from.num_elements().zip(to.num_elements()).is_none_or(|(from, to)| from == to),
            "source and destination tensor should have the same number of elements",
        )?;
        check_shape_operand(*self, self.shape_type().shape(), to.rank(), "tensor")
    }
}

impl Fold for ReshapeOp<'_> {
    fn fold(self) -> Option<Folded> {
        let source = self.source();
        if let Some(constant) = constant_as(source, self.result().ty()) {
            return Some(constant);
        }
        let shape = self.source_type().shape().filter(|_| source.ty() == self.result().ty())?;
        let is_own_size = |(dim, size): (usize, Value<'_>)| {
            let asked = size.defined_by::<DimOp>().filter(|it| it.source() == source);
            shape[dim] != DYNAMIC
                || asked.is_some_and(|it| constant_below(it.index(), shape.len()) == Some(dim))
        };
        let lists_own_sizes = |list: FromElementsOp<'_>| {
            list.elements().len() == shape.len()
                && list.elements().iter().enumerate().all(is_own_size)
        };
        let is_same = shape.len() <= 1
            || !shape.contains(&DYNAMIC)
            || self.shape().defined_by().is_some_and(lists_own_sizes);
        is_same.then(|| source.into())
    }
}
