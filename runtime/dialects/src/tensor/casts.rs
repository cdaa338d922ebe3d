//! The hooks of `tensor.cast` and `tensor.bitcast`, and how rewrites see past a cast.

use opsmith_ir::hooks::{Canonicalize, CastTypes};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{
    Attr, Builder, DYNAMIC, Id, OpId, RankedTensorType, Result, Rewriter, TensorType, Type, TypeId,
    Value, ValueId,
};

use super::{AnyTensorOp, BitcastOp, CastOp, EmptyOp, ExtractSliceOp};
use crate::regions::retyped;
use crate::sizes::{bypass_cast, implies, kept_dims, may_all_equal};

/// The element types of two tensors whose shapes can be the same.
fn elements<'a>(inputs: &[Type<'a>], outputs: &[Type<'a>]) -> Option<(Type<'a>, Type<'a>)> {
    let ([from], [to]) = (inputs, outputs) else { return None };
    let (from, to) = (from.cast::<TensorType>()?, to.cast::<TensorType>()?);
    let fits = from.shape().zip(to.shape()).is_none_or(|(from, to)| may_all_equal(from, to));
    fits.then(|| (from.element_type(), to.element_type()))
}

impl CastTypes for CastOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        elements(inputs, outputs).is_some_and(|(from, to)| from == to)
    }
}

impl CastTypes for BitcastOp<'_> {
    fn can_cast(inputs: &[Type<'_>], outputs: &[Type<'_>]) -> bool {
        elements(inputs, outputs).is_some_and(|(from, to)| from.bit_width() == to.bit_width())
    }
}

/// A type like another, of this shape.
pub(crate) fn reshaped<'a>(
    like: RankedTensorType<'a>,
    shape: &[i64],
) -> Result<RankedTensorType<'a>> {
    RankedTensorType::with_encoding(
        like.context(),
        shape,
        like.element_type(),
        like.encoding().map(Attr::id),
    )
}

/// Whether both types are ranked, and `to` states nothing that `from` does not.
fn only_forgets(from: Type<'_>, to: Type<'_>) -> bool {
    let both = from.cast::<RankedTensorType>().zip(to.cast::<RankedTensorType>());
    both.is_some_and(|(from, to)| {
        from.encoding() == to.encoding() && implies(from.shape(), to.shape())
    })
}

/// A tensor, or what it is a cast of, if that has a more precise type.
pub(crate) fn uncast(tensor: Value<'_>) -> Value<'_> {
    let source = tensor.defined_by::<CastOp>().map(|cast| cast.source());
    source.filter(|source| only_forgets(source.ty(), tensor.ty())).unwrap_or(tensor)
}

/// A tensor of a type: the given one, or a cast of it.
pub(crate) fn cast_to(b: &mut Builder<'_, '_>, tensor: ValueId, ty: TypeId) -> Result<ValueId> {
    if b.type_of(tensor).id() == ty {
        return Ok(tensor);
    }
    Ok(CastOp::build(b, ty, tensor)?.result())
}

/// Replaces an op by a tensor, with a cast if that has another type than its result.
pub(crate) fn replace_by_cast(
    rewriter: &mut Rewriter<'_, '_>,
    op: OpId,
    tensor: ValueId,
) -> Result {
    let wanted = rewriter.op(op).results().types().map(Type::id).next();
    let tensor = wanted.map_or(Ok(tensor), |ty| cast_to(rewriter, tensor, ty))?;
    rewriter.replace_op(op, &[tensor])
}

/// Whether a cast through `middle` asserts nothing that its two ends do not.
fn adds_nothing(from: TensorType<'_>, middle: TensorType<'_>, to: TensorType<'_>) -> bool {
    let Some(shape) = middle.shape() else { return true };
    let ends = [from.shape(), to.shape()];
    let is_stated =
        |dim: usize, size: &i64| ends.iter().flatten().any(|end| end.get(dim) == Some(size));
    ends != [None, None]
        && shape.iter().enumerate().all(|(dim, size)| *size == DYNAMIC || is_stated(dim, size))
}

/// `sizes`, with the static ones of `shape` in place of those in `dims`.
fn stated(
    mut sizes: Vec<Mixed>,
    dims: impl IntoIterator<Item = usize>,
    shape: &[i64],
) -> Vec<Mixed> {
    for (dim, &size) in dims.into_iter().zip(shape) {
        if let Some(slot) = sizes.get_mut(dim).filter(|_| size != DYNAMIC) {
            *slot = Mixed::Static(size);
        }
    }
    sizes
}

/// Has the op that gives the source of a cast give the more precise type at once.
fn refine_source(rewriter: &mut Rewriter<'_, '_>, op: Id<CastOp<'_>>) -> Result<Option<ValueId>> {
    let Some(view) = rewriter.get(op) else { return Ok(None) };
    let (source, ty) = (view.source(), view.dest().ty());
    let Some(shape) = view.dest_type().shape().filter(|_| only_forgets(ty, source.ty())) else {
        return Ok(None);
    };
    let ty = ty.id();
    match source.defined_by() {
        Some(AnyTensorOp::Empty(empty)) => {
            let sizes = Mixed::list(empty.result_type().shape(), empty.dynamic_sizes());
            let sizes = Mixed::values(&stated(sizes, 0.., shape));
            Ok(Some(EmptyOp::build(rewriter, ty, &sizes)?.result()))
        }
        Some(AnyTensorOp::ExtractSlice(extract)) => {
            let kept = kept_dims(extract.static_sizes(), extract.result_type().shape());
            let (Some(mut slice), Some(kept)) = (Slice::of(*extract), kept) else {
                return Ok(None);
            };
            slice.sizes = stated(slice.sizes, kept, shape);
            if slice.out_of_bounds(extract.source_type().shape()).is_some() {
                return Ok(None);
            }
            let extract: Id<ExtractSliceOp<'static>> = extract.id();
            let new = retyped(rewriter, extract, ty)?;
            slice.store(rewriter, new).map(|()| Some(new.result()))
        }
        Some(AnyTensorOp::Pad(pad)) if source.has_one_use() && pad.can_give(shape) => {
            let source = source.id();
            rewriter.set_type(source, ty);
            Ok(Some(source))
        }
        _ => Ok(None),
    }
}

impl Canonicalize for CastOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        if let Some(refined) = refine_source(rewriter, op)? {
            return rewriter.replace_op(op, &[refined]);
        }
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        if let Some(inner) = view.source().defined_by::<CastOp>()
            && inner.source() != view.source()
            && adds_nothing(inner.source_type(), inner.dest_type(), view.dest_type())
            && Self::can_cast(&[inner.source().ty()], &[view.dest().ty()])
        {
            let original = inner.source().id();
            return Self::set_source(rewriter, op, original);
        }
        bypass_cast(rewriter, op.into(), |user| {
            !user.results().types().any(|ty| ty.is::<TensorType>())
        })
    }
}
