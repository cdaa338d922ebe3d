//! The hooks of the ops that make tensors and buffers of each other. New stubs arrive here.

use opsmith_ir::hooks::{Canonicalize, CastTypes, Fold, Folded, MemoryEffects, Verify};
use opsmith_ir::slices::Mixed;
use opsmith_ir::{
    Attr, BaseMemRefType, Effect, Id, InsertPoint, MemRefType, Op, RankedTensorType, Result,
    Rewriter, TensorType, Use, Value, ValueId, Values,
};

use super::{AllocTensorOp, MaterializeInDestinationOp, ToBufferOp, ToTensorOp};
use crate::regions::retyped;
use crate::sizes::{check_dynamic_sizes, constant_below, may_all_equal};
use crate::tensor::DestinationStyle;
use crate::{memref, tensor};

fn check_alike(op: Op<'_>, tensor: TensorType<'_>, buffer: BaseMemRefType<'_>) -> Result {
    if tensor.shape() != buffer.shape() {
        return Err(op.plain_error("shapes do not match"));
    }
    if tensor.element_type() != buffer.element_type() {
        return Err(op.plain_error("element types do not match"));
    }
    Ok(())
}

impl Verify for ToTensorOp<'_> {
    fn verify(self) -> Result {
        check_alike(*self, self.result_type(), self.buffer_type())
    }
}

impl Verify for ToBufferOp<'_> {
    fn verify(self) -> Result {
        check_alike(*self, self.tensor_type(), self.buffer_type())
    }
}

impl Fold for ToTensorOp<'_> {
    fn fold(self) -> Option<Folded> {
        // Any op in between might write the buffer.
        let made =
            self.buffer().defined_by::<ToBufferOp>().filter(|made| made.next() == Some(*self))?;
        Some(made.tensor().into())
    }
}

/// Reads the tensor in place of each element that is loaded from its buffer, if that never changes.
fn forward_loads(rewriter: &mut Rewriter<'_, '_>, op: Id<ToBufferOp<'_>>) -> Result {
    let Some(view) = rewriter.get(op) else { return Ok(()) };
    let as_load = |used: Use<'_>| {
        let load = used.op.cast::<memref::LoadOp>()?;
        Some((used.op.id(), load.indices().ids().to_vec()))
    };
    if !view.read_only() && !view.buffer().uses().all(|used| used.op.is::<memref::LoadOp>()) {
        return Ok(());
    }
    let (loads, tensor) =
        (view.buffer().uses().filter_map(as_load).collect::<Vec<_>>(), view.tensor().id());
    for (load, indices) in loads {
        let element = tensor::ExtractOp::build(
            &mut rewriter.at(InsertPoint::Before(load)),
            tensor,
            &indices,
        )?;
        rewriter.replace_op(load, &[element.result()])?;
    }
    Ok(())
}

impl Canonicalize for ToBufferOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let Some(view) = rewriter.get(op) else { return Ok(()) };
        let (wanted, tensor) = (view.buffer().ty(), tensor::uncast(view.tensor()));
        // A cast that states more of a layout might be false, where a copy would have been made.
        if let Some(buffer) = tensor.defined_by::<ToTensorOp>().map(|it| it.buffer())
            && (buffer.ty() == wanted
                || memref::CastOp::can_cast(&[buffer.ty()], &[wanted])
                    && (view.buffer_type().rank().is_none()
                        || memref::only_forgets(buffer.ty(), wanted)))
        {
            let buffer = buffer.id();
            return memref::replace_by_cast(rewriter, op.into(), buffer);
        }
        let types = tensor.ty().cast::<RankedTensorType>().zip(wanted.cast::<MemRefType>());
        let Some((precise, old)) = types.filter(|_| tensor != view.tensor()) else {
            return forward_loads(rewriter, op);
        };
        let (layout, space) = (old.layout().map(Attr::id), old.memory_space().map(Attr::id));
        let ty = MemRefType::with_layout(
            view.context(),
            precise.shape(),
            old.element_type(),
            layout,
            space,
        )?;
        let new =
            Self::builder(ty.id(), tensor.id()).read_only(view.read_only()).build(rewriter)?;
        memref::replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl Verify for AllocTensorOp<'_> {
    fn verify(self) -> Result {
        if self.copy().is_none() {
            return check_dynamic_sizes(
                *self,
                self.result_type().shape().unwrap_or_default(),
                self.dynamic_sizes(),
            );
        }
        if self.dynamic_sizes().is_empty() {
            return Ok(());
        }
        Err(self.plain_error("dynamic sizes not needed when copying a tensor"))
    }
}

/// Answers each `tensor.dim` of a new tensor from what it was made of.
fn forward_sizes(rewriter: &mut Rewriter<'_, '_>, op: Id<AllocTensorOp<'_>>) -> Result {
    let Some(view) = rewriter.get(op) else { return Ok(()) };
    if let Some(original) = view.copy().map(Value::id) {
        return rewriter
            .replace_uses_if(op.result(), original, |used| used.op.is::<tensor::DimOp>());
    }
    let sizes = Mixed::list(view.result_type().shape().unwrap_or_default(), view.dynamic_sizes());
    let answer = |used: Use<'_>| {
        let dim = constant_below(used.op.cast::<tensor::DimOp>()?.index(), sizes.len())?;
        Some((used.op.id(), sizes[dim].value()?))
    };
    let answers: Vec<_> = view.result().uses().filter_map(answer).collect();
    answers.into_iter().try_for_each(|(dim, size)| rewriter.replace_op(dim, &[size]))
}

impl Canonicalize for AllocTensorOp<'_> {
    fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
        let settled = rewriter
            .get(op)
            .and_then(|it| tensor::settled_type(*it, it.result_type().cast()?, it.dynamic_sizes()));
        let Some((ty, sizes)) = settled else { return forward_sizes(rewriter, op) };
        let new = retyped(rewriter, op, ty)?;
        Self::set_dynamic_sizes(rewriter, new, &sizes)?;
        tensor::replace_by_cast(rewriter, op.into(), new.result())
    }
}

impl<'a> DestinationStyle<'a> for MaterializeInDestinationOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.operands().slice(1..)
    }
}

impl Verify for MaterializeInDestinationOp<'_> {
    fn verify(self) -> Result {
        let (dest, result) = (self.dest_type(), self.result_type());
        let is_buffer = dest.is::<BaseMemRefType>();
        self.require(is_buffer || dest.is::<TensorType>(), "'dest' must be a tensor or a memref")?;
        self.require(
            is_buffer || result.is_some(),
            "tensor 'dest' implies exactly one tensor result",
        )?;
        self.require(!is_buffer || result.is_none(), "memref 'dest' implies zero results")?;
        self.require(
            result.is_none_or(|result| *result == *dest),
            "result and 'dest' types must match",
        )?;
        self.require(
            is_buffer || !self.restrict(),
            "'restrict' is valid only for memref destinations",
        )?;
        self.require(
            self.writable() == is_buffer,
            "'writable' must be specified if and only if the destination is of memref type",
        )?;
        let (from, to) = (self.source_type().shape(), dest.shape());
        self.require(from.is_some() == to.is_some(), "source/destination shapes are incompatible")?;
        let (from, to) = (from.unwrap_or_default(), to.unwrap_or_default());
        self.require(from.len() == to.len(), "rank mismatch between source and destination shape")?;
        self.require(may_all_equal(from, to), "source/destination shapes are incompatible")
    }
}

impl MemoryEffects for MaterializeInDestinationOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        if self.dest_type().is::<BaseMemRefType>() { &[Effect::Write] } else { &[] }
    }

    fn affected(self, _: Effect) -> Option<Vec<ValueId>> {
        Some(vec![self.dest().id()])
    }
}
