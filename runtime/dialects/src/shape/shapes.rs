//! The hooks of the ops that make and combine shapes.

use opsmith_ir::hooks::{Canonicalize, CastTypes, CustomSyntax, Fold, Folded, InferTypes, Verify};
use opsmith_ir::{
    ArrayAttr, Attr, DYNAMIC, Delimiter, Id, Op, OpId, OpState, Parser, Printer, RankedTensorType,
    Result, Rewriter, ShapedType, TensorType, Type, TypeId, Value,
};

use super::hooks::*;
use super::*;

fn shape(op: Op<'_>, extents: &[i64]) -> Option<Folded> {
    shape_constant(op.context(), extents).map(Folded::from)
}

/// The number of dimensions that a tensor of extents has room for, which may be `DYNAMIC`.
fn stated_rank(ty: Type<'_>) -> Option<i64> {
    ty.cast::<RankedTensorType>()?.shape().first().copied()
}

/// Whether two types could hold the same shape.
fn could_be_one_shape(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
    let ([a], [b]) = (inferred, written) else { return false };
    match (stated_rank(*a), stated_rank(*b)) {
        (Some(a), Some(b)) => a == b || a == DYNAMIC || b == DYNAMIC,
        _ => [a, b].iter().all(|ty| ty.is::<ShapeType>() || is_extent_tensor(**ty)),
    }
}

impl CustomSyntax for ConstShapeOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        parser.attr_dict(state)?;
        let (context, start) = (parser.context(), parser.position());
        let list = parser.attr_of_type(Some(TypeId::NONE))?.cast::<ArrayAttr>();
        let extents = list.and_then(|it| it.iter().map(Attr::to_i64).collect::<Option<Vec<_>>>());
        let shape = extents.and_then(|extents| shape_constant(context, &extents));
        let shape = shape.ok_or_else(|| parser.error_at(start, "expected a list of integers"))?;
        state.set_attr(context, "shape", shape);
        parser.expect(":")?;
        state.result_types.push(parser.ty()?.id());
        Ok(())
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text(" ").attr_dict(*self, &["shape"]).text("[");
        printer.list(self.shape().iter(), Printer::attr_without_type);
        printer.text("] : ").ty(self.result().ty());
    }
}

impl InferTypes for ConstShapeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        match self.shape().len() {
            rank @ ..=MAX_RANK => Ok(vec![extent_tensor(self.context(), rank as i64)?]),
            _ => Err(self.error(format!("exceeds the limit of {MAX_RANK} dimensions"))),
        }
    }

    fn compatible(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
        inferred == written || matches!(written, [ty] if ty.is::<ShapeType>())
    }
}

impl Fold for ConstShapeOp<'_> {
    fn fold(self) -> Option<Folded> {
        Some(self.shape().into())
    }
}

impl Fold for FromExtentsOp<'_> {
    fn fold(self) -> Option<Folded> {
        shape(*self, &self.extents().iter().map(known_size).collect::<Option<Vec<_>>>()?)
    }
}

impl CastTypes for ToExtentTensorOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        let ([from], [to]) = (inputs, outputs) else { return false };
        (from.is::<ShapeType>() || is_extent_tensor(*from))
            && to.cast::<TensorType>().is_some_and(|it| it.element_type().is_index())
    }
}

impl Fold for ToExtentTensorOp<'_> {
    fn fold(self) -> Option<Folded> {
        let extents = known_extents(self.input())?;
        let fits = stated_rank(self.result().ty()) == extents.len().try_into().ok();
        shape(*self, &extents).filter(|_| fits)
    }
}

impl InferTypes for ShapeOfOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        Ok(vec![match self.arg().ty().cast().map(ShapedType::rank) {
            Some(rank) => extent_tensor(self.context(), rank.map_or(DYNAMIC, |it| it as i64))?,
            None => ShapeType::get(self.context()).id(),
        }])
    }

    fn compatible(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
        could_be_one_shape(inferred, written)
    }
}

impl Verify for ShapeOfOp<'_> {
    fn verify(self) -> Result {
        check_errors_pass(*self, "shape", self.result().ty().is::<ShapeType>())
    }
}

impl Canonicalize for ShapeOfOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let known = |op: ShapeOfOp<'_>| match op.arg().defined_by::<WithOp>() {
            Some(pair) => Some(pair.shape().into()),
            None => {
                let ty = op.arg().ty().cast::<ShapedType>().filter(|ty| ty.has_static_shape())?;
                shape(*op, ty.shape()?)
            }
        };
        let Some(known) = rewriter.get(op).and_then(known) else { return Ok(()) };
        rewriter.replace_with(op, known).map(drop)
    }
}

/// The sizes that two shapes broadcast to, unless they clash. Neither has a dynamic size.
pub(super) fn broadcast(a: Vec<i64>, b: Vec<i64>) -> Option<Vec<i64>> {
    let (mut long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    for (size, &other) in long.iter_mut().rev().zip(short.iter().rev()) {
        if *size == 1 {
            *size = other;
        } else if other != 1 && other != *size {
            return None;
        }
    }
    Some(long)
}

/// Drops the operands that add nothing to a broadcast, but leaves `least`: repeated shapes, and
/// those with no dimension. Tells whether there were any.
pub(super) fn drop_idle_shapes(
    op: OpId,
    least: usize,
    rewriter: &mut Rewriter<'_, '_>,
) -> Result<bool> {
    let operands = rewriter.op(op).operands();
    let mut seen = std::collections::HashSet::new();
    let is_empty = |shape: Value<'_>| {
        stated_rank(shape.ty()) == Some(0) || known_extents(shape).is_some_and(|it| it.is_empty())
    };
    let kept = operands.iter().filter(|&shape| seen.insert(shape.id()) && !is_empty(shape));
    let kept: Vec<_> = kept.map(Value::id).collect();
    if kept.len() == operands.len() || kept.len() < least {
        return Ok(false);
    }
    rewriter.set_operands(op, &kept).map(|()| true)
}

impl Verify for BroadcastOp<'_> {
    fn verify(self) -> Result {
        check_errors_pass(*self, "shape", self.result().ty().is::<ShapeType>())
    }
}

impl Fold for BroadcastOp<'_> {
    fn fold(self) -> Option<Folded> {
        let mut shapes = self.shapes().iter();
        if shapes.len() == 1 {
            return shapes.next().map(Folded::from);
        }
        let first = known_extents(shapes.next()?)?;
        shape(*self, &shapes.try_fold(first, |all, next| broadcast(all, known_extents(next)?))?)
    }
}

impl Canonicalize for BroadcastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        if drop_idle_shapes(op.into(), 1, rewriter)? {
            return Ok(());
        }
        // Several constants among the operands become one.
        let shapes = rewriter.op(op).operands().iter();
        let constants: Vec<_> = shapes.clone().filter_map(known_extents).collect();
        let mut others: Vec<_> =
            shapes.filter(|&it| known_extents(it).is_none()).map(Value::id).collect();
        if constants.len() < 2 {
            return Ok(());
        }
        let joined = constants.into_iter().try_fold(Vec::new(), broadcast);
        let Some(joined) = joined.and_then(|it| shape_constant(rewriter.context(), &it)) else {
            return Ok(());
        };
        others.push(ConstShapeOp::build(rewriter, joined)?.result());
        rewriter.set_operands(op, &others)
    }
}

impl Fold for ConcatOp<'_> {
    fn fold(self) -> Option<Folded> {
        shape(*self, &[known_extents(self.lhs())?, known_extents(self.rhs())?].concat())
    }
}

impl Fold for SplitAtOp<'_> {
    fn fold(self) -> Option<Folded> {
        let (extents, index) = (known_extents(self.operand())?, known_size(self.index())?);
        let index = if index < 0 { index + extents.len() as i64 } else { index };
        let (head, tail) = extents.split_at_checked(index.try_into().ok()?)?;
        Some(Folded::Each(vec![shape(*self, head)?, shape(*self, tail)?]))
    }
}

macro_rules! extremes {
    ($($op:ident $inputs:ident,)*) => {$(
        impl InferTypes for $inputs<'_> {
            fn infer_types(self) -> Result<Vec<TypeId>> {
                let are_alike = self.lhs().ty() == self.rhs().ty();
                Ok(vec![if are_alike { self.lhs().ty().id() } else { SizeType::get(self.context()).id() }])
            }
        }

        impl Fold for $op<'_> {
            fn fold(self) -> Option<Folded> {
                (self.lhs() == self.rhs()).then(|| self.lhs().into())
            }
        }
    )*};
}

extremes!(MaxOp MaxOpInputs, MinOp MinOpInputs,);

impl InferTypes for MeetOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        let types = [self.arg0().ty(), self.arg1().ty()];
        let is_size = |ty: Type<'_>| ty.is_index() || ty.is::<SizeType>();
        if is_size(types[0]) != is_size(types[1]) {
            return Err(self.plain_error("requires all sizes or shapes"));
        }
        if !is_size(types[0]) && !could_be_one_shape(&types[..1], &types[1..]) {
            return Err(self.plain_error("unequal shape cardinality"));
        }
        // The type that can hold the most.
        let reach = |ty: &Type<'_>| match stated_rank(*ty) {
            Some(rank) => u8::from(rank == DYNAMIC),
            None => 2 * u8::from(!ty.is_index()),
        };
        Ok(vec![std::cmp::max_by_key(types[0], types[1], reach).id()])
    }

    fn compatible(inferred: &[Type<'_>], written: &[Type<'_>]) -> bool {
        inferred.iter().chain(written).all(|ty| ty.is_index() || ty.is::<SizeType>())
            || could_be_one_shape(inferred, written)
    }
}

impl Fold for AnyOp<'_> {
    fn fold(self) -> Option<Folded> {
        self.inputs().iter().next_back()?.constant().map(Folded::from)
    }
}

impl CustomSyntax for ReduceOp<'_> {
    fn parse(parser: &mut Parser<'_>, state: &mut OpState) -> Result {
        let start = parser.position();
        let operands = parser.operands(Delimiter::Paren)?;
        parser.expect(":")?;
        let (shape_type, types) = (parser.ty()?, parser.eat_arrow_types()?);
        let Some((&shape, initial)) = operands.split_first() else {
            return Err(parser.error_at(start, "expected a shape to reduce"));
        };
        state.operands.push(parser.resolve(shape, shape_type)?);
        parser.resolve_all(initial, types.iter().copied(), parser.name_position(), state)?;
        state.result_types.extend(types.into_iter().map(Type::id));
        state.regions.push(parser.region(&[])?);
        parser.attr_dict(state)
    }

    fn print(self, printer: &mut Printer<'_>) {
        printer.text("(").values(self.operands()).text(") : ").ty(self.shape().ty());
        if !self.result().is_empty() {
            printer.arrow_types(self.result().types());
        }
        printer.text(" ").region(self.region(), Default::default()).attr_dict(*self, &[]);
    }

    /// The syntax takes the types of the initial values from the results.
    fn fits_custom_syntax(&self) -> bool {
        self.init_vals().types().eq(self.result().types())
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        let arguments: Vec<_> = self.region().arguments().types().collect();
        let wanted = self.init_vals().len() + 2;
        let ([index, extent, carried @ ..], true) = (&arguments[..], arguments.len() == wanted)
        else {
            return Err(self.error(format!("ReduceOp body is expected to have {wanted} arguments")));
        };
        let expects = |what| Err(self.error(format!("argument {what}")));
        if !index.is_index() {
            return expects("0 of ReduceOp body is expected to be of IndexType");
        }
        match self.shape().ty().is::<ShapeType>() {
            true if !extent.is::<SizeType>() => expects(
                "1 of ReduceOp body is expected to be of SizeType if the ReduceOp operates on a \
                 ShapeType",
            ),
            false if !extent.is_index() => expects(
                "1 of ReduceOp body is expected to be of IndexType if the ReduceOp operates on an \
                 extent tensor",
            ),
            _ => match self.init_vals().types().zip(carried).position(|(given, &ty)| given != ty) {
                Some(index) => Err(self.error(format!(
                    "type mismatch between argument {} of ReduceOp body and initial value {index}",
                    index + 2
                ))),
                None => Ok(()),
            },
        }
    }
}

impl Verify for YieldOp<'_> {
    fn verify(self) -> Result {
        let Some(results) = self.parent_op().map(Op::results) else { return Ok(()) };
        if results.len() != self.operands().len() {
            return Err(
                self.error("number of operands does not match number of results of its parent")
            );
        }
        if !results.types().eq(self.operands().types()) {
            return Err(self.error("types mismatch between yield op and its parent"));
        }
        Ok(())
    }
}
