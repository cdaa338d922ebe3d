//! What any structured op can be asked: its operands, its loops, its body and its effects.
//!
//! The answers mean something only for an op that has been verified, but none of them panics on
//! another, since the ops in a body are verified before the op around them is done.

use opsmith_ir::hooks::{MemoryEffects, Speculate};
use opsmith_ir::{
    AffineExpr, AffineMapAttr, ArrayAttr, Attr, BaseMemRefType, Block, Context, DenseArrayAttr,
    Effect, MemRefType, RankedTensorType, Region, TensorType, Type, Value, ValueId, Values,
};

use super::{
    BroadcastOp, ElementwiseOp, IteratorType, IteratorTypeAttr, MapOp, NamedOp, ReduceOp,
    StructuredOp, TransposeOp,
};
use crate::tensor::DestinationStyle;

/// The dimension of an operand that says how long a loop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LoopSource {
    /// The index of the operand, among the inputs and then the inits.
    pub operand: usize,
    /// The dimension.
    pub dim: usize,
}

impl<'a> StructuredOp<'a> {
    /// The operands that it only reads: tensors, buffers or scalars.
    pub fn inputs(self) -> Values<'a> {
        self.operands().slice(..self.input_count())
    }

    /// The buffers that it writes, or the tensors that its results start from.
    pub fn inits(self) -> Values<'a> {
        self.operands().slice(self.input_count()..)
    }

    fn input_count(self) -> usize {
        let all = self.operands().len();
        let sizes = self.attr("operandSegmentSizes").and_then(Attr::cast::<DenseArrayAttr>);
        match sizes.and_then(DenseArrayAttr::as_slice::<i32>) {
            _ if self.is::<ReduceOp>() => all / 2,
            _ if self.has_exact_shapes() => all.saturating_sub(1),
            Some(&[inputs, _]) => usize::try_from(inputs).map_or(0, |inputs| inputs.min(all)),
            _ => all.saturating_sub(1),
        }
    }

    /// For each input and then each init, the map from the loop counters to its indices.
    pub fn indexing_maps(self) -> Vec<AffineMapAttr<'a>> {
        let context = self.context();
        if let Some(op) = self.cast::<TransposeOp>() {
            op.maps()
        } else if let Some(op) = self.cast::<BroadcastOp>() {
            op.maps()
        } else if let Some(op) = self.cast::<ReduceOp>() {
            op.maps()
        } else if self.is::<MapOp>() {
            vec![AffineMapAttr::identity(context, self.output_rank()); self.operands().len()]
        } else if let Some(op) = self.cast::<NamedOp>() {
            op.maps()
        } else {
            self.attr("indexing_maps").map(maps_in).unwrap_or_default()
        }
    }

    /// For each loop, the outermost first, whether it is a reduction.
    pub fn iterator_types(self) -> Vec<IteratorType> {
        if let Some(op) = self.cast::<NamedOp>() {
            return op.output_map().map(iterators_of_output).unwrap_or_default();
        }
        if self.is::<ReduceOp>() {
            return self.indexing_maps().pop().map(iterators_of_output).unwrap_or_default();
        }
        if self.has_exact_shapes() || self.is::<ElementwiseOp>() {
            return vec![IteratorType::Parallel; self.output_rank()];
        }
        let listed = self.attr("iterator_types").and_then(Attr::cast::<ArrayAttr>);
        let listed = listed.into_iter().flatten().filter_map(Attr::cast::<IteratorTypeAttr>);
        listed.map(IteratorTypeAttr::value).collect()
    }

    /// The block that gets an element of each operand, and yields one for each init.
    pub fn body(self) -> Option<Block<'a>> {
        self.region(0).and_then(Region::only_block)
    }

    /// For each loop, the first dimension of an operand that it indexes alone. Every valid op has
    /// them.
    pub fn loop_sources(self) -> Option<Vec<LoopSource>> {
        loop_sources(&self.indexing_maps())
    }

    /// Whether it has buffers, and no tensors.
    pub fn is_on_buffers(self) -> bool {
        self.has_buffer() && !self.has_tensor()
    }

    /// Whether it has tensors, and no buffers.
    pub fn is_on_tensors(self) -> bool {
        self.has_tensor() && !self.has_buffer()
    }

    fn has_buffer(self) -> bool {
        self.operands().types().any(|ty| ty.is::<BaseMemRefType>())
    }

    fn has_tensor(self) -> bool {
        self.operands().types().any(|ty| ty.is::<TensorType>())
    }

    /// Whether a size that one operand knows must be known to all that share it.
    pub(super) fn has_exact_shapes(self) -> bool {
        self.is::<MapOp>()
            || self.is::<ReduceOp>()
            || self.is::<TransposeOp>()
            || self.is::<BroadcastOp>()
    }

    pub(super) fn output_rank(self) -> usize {
        self.inits().first().map_or(0, |init| shape_of(init.ty()).len())
    }

    /// Whether its body does nothing but yield the element of its first operand.
    pub(super) fn yields_its_input(self) -> bool {
        let Some(body) = self.body() else { return false };
        let (Some(only), Some(input)) = (body.first_op(), body.arguments().first()) else {
            return false;
        };
        only.next().is_none() && only.operands().ids() == [input.id()]
    }

    /// The buffers that it reads. Of an init, it may only overwrite the elements.
    fn buffers_read(self) -> impl Iterator<Item = Value<'a>> {
        let (inputs, body) = (self.input_count(), self.body());
        let is_read = move |index: usize| {
            let element = body.and_then(|body| body.arguments().get(index));
            index < inputs || element.is_none_or(Value::is_used)
        };
        let operands = self.operands().iter().enumerate();
        operands.filter(move |&(index, it)| is_buffer(it) && is_read(index)).map(|(_, it)| it)
    }

    fn buffers_written(self) -> impl Iterator<Item = Value<'a>> {
        self.inits().iter().filter(|&init| is_buffer(init))
    }
}

impl MemoryEffects for StructuredOp<'_> {
    fn memory_effects(self) -> &'static [Effect] {
        match (self.buffers_read().next(), self.buffers_written().next()) {
            (None, None) => &[],
            (Some(_), None) => &[Effect::Read],
            (None, Some(_)) => &[Effect::Write],
            (Some(_), Some(_)) => &[Effect::Read, Effect::Write],
        }
    }

    fn affected(self, effect: Effect) -> Option<Vec<ValueId>> {
        match effect {
            Effect::Read => Some(self.buffers_read().map(Value::id).collect()),
            Effect::Write => Some(self.buffers_written().map(Value::id).collect()),
            Effect::Allocate | Effect::Free => None,
        }
    }
}

impl Speculate for StructuredOp<'_> {
    fn is_speculatable(&self) -> bool {
        self.is_on_tensors()
    }
}

impl<'a> DestinationStyle<'a> for StructuredOp<'a> {
    fn destinations(&self) -> Values<'a> {
        self.inits()
    }
}

pub(super) fn is_buffer(value: Value<'_>) -> bool {
    value.ty().is::<BaseMemRefType>()
}

/// The sizes that an op indexes in an operand. It takes any other type whole, even a vector.
pub(super) fn shape_of(ty: Type<'_>) -> &[i64] {
    let of_tensor = ty.cast::<RankedTensorType>().map(RankedTensorType::shape);
    of_tensor.or_else(|| ty.cast::<MemRefType>().map(MemRefType::shape)).unwrap_or_default()
}

/// The type that a body sees of an operand.
pub(super) fn element_of(ty: Type<'_>) -> Type<'_> {
    let of_tensor = ty.cast::<RankedTensorType>().map(RankedTensorType::element_type);
    of_tensor.or_else(|| ty.cast::<MemRefType>().map(MemRefType::element_type)).unwrap_or(ty)
}

pub(super) fn maps_in(array: Attr<'_>) -> Vec<AffineMapAttr<'_>> {
    array.cast::<ArrayAttr>().into_iter().flatten().filter_map(Attr::cast).collect()
}

/// The map that picks these of `loops` counters. Those that there are not are left out.
pub(super) fn projection(
    context: &Context,
    loops: usize,
    picked: impl IntoIterator<Item = usize>,
) -> AffineMapAttr<'_> {
    let picked = picked.into_iter().filter(|&dim| dim < loops);
    let results: Vec<_> = picked.map(|dim| AffineExpr::dim(context, dim)).collect();
    AffineMapAttr::get(context, loops, 0, results).expect("each counter is in range")
}

/// The map that picks all of `loops` counters but these.
pub(super) fn dropping<'a>(
    context: &'a Context,
    loops: usize,
    dropped: &[i64],
) -> AffineMapAttr<'a> {
    projection(context, loops, (0..loops).filter(|&dim| !dropped.contains(&(dim as i64))))
}

pub(super) fn loop_sources(maps: &[AffineMapAttr<'_>]) -> Option<Vec<LoopSource>> {
    let mut sources = vec![None; maps.iter().map(|map| map.num_dims()).max().unwrap_or(0)];
    for (operand, map) in maps.iter().enumerate() {
        for (dim, index) in map.results().enumerate() {
            if let Some(counter) = index.as_dim() {
                sources[counter].get_or_insert(LoopSource { operand, dim });
            }
        }
    }
    sources.into_iter().collect()
}

/// A loop that does not index the output is a reduction.
fn iterators_of_output(output: AffineMapAttr<'_>) -> Vec<IteratorType> {
    let mut iterators = vec![IteratorType::Reduction; output.num_dims()];
    for counter in output.results().filter_map(AffineExpr::as_dim) {
        iterators[counter] = IteratorType::Parallel;
    }
    iterators
}
