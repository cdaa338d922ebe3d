//! Loads and stores, with and without masks, and `type_cast`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::{
    AffineMapAttr, Id, IntegerAttr, MemRefType, Op, OpId, Result, Rewriter, ShapedType, Type,
    Value, ValueId, Values, VectorType,
};

use super::constants::{dense, lane_count};
use super::dim::Dim;
use super::masking::is_masked;
use super::masks::Mask;
use super::window::{dims, shape};
use super::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskedLoadOp, MaskedStoreOp, ScatterOp,
    StepOp, StoreOp, TypeCastOp,
};

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Load,
    Store,
}

impl Direction {
    /// What messages call the vector that moves.
    fn vector_name(self) -> &'static str {
        match self {
            Self::Load => "result",
            Self::Store => "valueToStore",
        }
    }
}

pub(super) fn check_index_count(op: Op<'_>, base: Type<'_>, indices: Values<'_>) -> Result {
    let rank = base.cast().and_then(ShapedType::rank);
    let rank =
        rank.ok_or_else(|| op.error("requires base to be a memref or ranked tensor type"))?;
    op.require(indices.len() == rank, format_args!("requires {rank} indices"))
}

fn check_plain(
    op: Op<'_>,
    base: MemRefType<'_>,
    vector: VectorType<'_>,
    direction: Direction,
) -> Result {
    let name = direction.vector_name();
    let is_contiguous = lane_count(vector) == Some(1) || base.has_unit_last_stride();
    op.require(is_contiguous, "most minor memref dim must have unit stride")?;
    let (memref, other, types) = match direction {
        Direction::Load => ("destination", "result vector", "types"),
        Direction::Store => ("source", "vector to store", "type"),
    };
    let fits = base.rank() >= vector.rank();
    op.require(fits, format_args!("{memref} memref has lower rank than the {other}"))?;
    match base.element_type() {
        element if element.is::<VectorType>() => op.require(
            element == vector,
            format_args!("base memref and {name} vector types should match"),
        ),
        element => {
            let same = element == vector.element_type();
            op.require(same, format_args!("base and {name} element {types} should match"))
        }
    }
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        check_plain(*self, self.base_type(), self.result_type(), Direction::Load)?;
        check_index_count(*self, *self.base_type(), self.indices())
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        check_plain(*self, self.base_type(), self.value_to_store_type(), Direction::Store)?;
        check_index_count(*self, *self.base_type(), self.indices())
    }
}

/// Where in memory the lanes of a vector are.
#[derive(Clone, Copy, PartialEq)]
enum Places<'a> {
    /// Each is next to the one before.
    Consecutive,
    /// Each that is set is next to the last that was set.
    Packed,
    /// Each is at its element of this vector of offsets.
    Listed(Value<'a>),
}

/// An op that reads or writes the lanes of a vector that a mask sets.
struct Access<'a> {
    op: Op<'a>,
    direction: Direction,
    places: Places<'a>,
    base: Value<'a>,
    indices: Values<'a>,
    mask: Value<'a>,
    /// What is stored, or what a load gives for the other lanes.
    operand: Value<'a>,
    alignment: Option<i64>,
}

impl Access<'_> {
    fn check(&self) -> Result {
        let (op, name) = (self.op, self.direction.vector_name());
        let loaded = op.results().first().filter(|_| self.direction == Direction::Load);
        let vector = loaded.unwrap_or(self.operand).ty();
        let same = self.base.ty().scalar_type() == vector.scalar_type();
        op.require(same, format_args!("base and {name} element type should match"))?;
        check_index_count(op, self.base.ty(), self.indices)?;

        let (what, compared, offsets) = match self.places {
            Places::Consecutive => ("shape", usize::MAX, None),
            Places::Packed => ("dim", 1, None),
            Places::Listed(offsets) => ("dim", usize::MAX, Some(("indices", offsets))),
        };
        for (other, value) in offsets.into_iter().chain([("mask", self.mask)]) {
            let [left, right] = [value.ty(), vector].map(|ty| shape(ty).iter().take(compared));
            op.require(
                left.eq(right),
                format_args!("expected {name} {what} to match {other} {what}"),
            )?;
        }
        op.require(vector == self.operand.ty(), "expected pass_thru of same type as result type")
    }

    /// How to do the same more simply, given what is known of the mask and the places.
    fn plan(&self) -> Option<Plan> {
        if is_masked(self.op) {
            return None;
        }
        let (set, results) = (Mask::uniform(self.mask), self.op.results());
        let is_load = self.direction == Direction::Load;
        if set == Some(false) {
            let result = if is_load { self.operand } else { self.base };
            let same = results.types().all(|ty| ty == result.ty());
            return same.then(|| Plan::Remove(vec![result.id(); results.len()]));
        }
        let (base, rank) = (self.base.ty().cast::<MemRefType>()?, shape(self.operand.ty()).len());
        let is_simpler = match self.places {
            Places::Consecutive => set.is_some(),
            // Its verifier lets a fixed mask go with a scalable vector.
            Places::Packed => {
                set.is_some() && rank == 1 && dims(self.mask.ty()) == dims(self.operand.ty())
            }
            Places::Listed(offsets) => counts_up(offsets),
        };
        let fits = base.rank() >= rank
            && base.has_unit_last_stride()
            && results.len() == usize::from(is_load);
        (is_simpler && fits).then(|| {
            Plan::Replace(Replacement {
                direction: self.direction,
                base: self.base.id(),
                indices: self.indices.ids().to_vec(),
                mask: set.is_none().then_some(self.mask.id()),
                operand: self.operand.id(),
                alignment: self.alignment,
            })
        })
    }
}

enum Plan {
    /// It touches no memory, and has these results.
    Remove(Vec<ValueId>),
    Replace(Replacement),
}

/// A `load` or a `store`, or with a mask a `maskedload` or a `maskedstore`.
struct Replacement {
    direction: Direction,
    base: ValueId,
    indices: Vec<ValueId>,
    mask: Option<ValueId>,
    operand: ValueId,
    alignment: Option<i64>,
}

impl Plan {
    fn apply(self, op: OpId, r: &mut Rewriter<'_, '_>) -> Result {
        let Replacement { base, indices, mask, operand, direction, alignment } = match self {
            Self::Remove(results) => return r.replace_op(op, &results),
            Self::Replace(replacement) => replacement,
        };
        let ty = r.value(operand).ty().id();
        let new = match (direction, mask) {
            (Direction::Load, None) => LoadOp::build(r, ty, base, &indices)?.op(),
            (Direction::Load, Some(mask)) => {
                MaskedLoadOp::build(r, ty, base, &indices, mask, operand)?.op()
            }
            (Direction::Store, None) => StoreOp::build(r, operand, base, &indices)?.op(),
            (Direction::Store, Some(mask)) => {
                MaskedStoreOp::build(r, base, &indices, mask, operand)?.op()
            }
        };
        if let Some(bytes) = alignment {
            let bytes = IntegerAttr::i64(r.context(), bytes);
            r.set_attr(new, "alignment", bytes);
        }
        let results = r.op(new).results().ids().to_vec();
        r.replace_op(op, &results)
    }
}

/// Whether a vector of offsets is 0, 1, 2 and so on.
fn counts_up(offsets: Value<'_>) -> bool {
    let numbers =
        dense(offsets).filter(|_| matches!(dims(offsets.ty())[..], [Dim { scalable: false, .. }]));
    let numbers = numbers.and_then(|numbers| numbers.ints());
    offsets.defined_by::<StepOp>().is_some()
        || numbers
            .is_some_and(|numbers| numbers.zip(0..).all(|(it, lane)| it.to_i64() == Some(lane)))
}

macro_rules! accesses {
    ($($op:ident: $direction:ident, $indices:ident, $operand:ident, $places:expr;)*) => {$(
        impl<'a> From<$op<'a>> for Access<'a> {
            fn from(op: $op<'a>) -> Self {
                let places: fn($op<'a>) -> Places<'a> = $places;
                Self {
                    op: *op,
                    direction: Direction::$direction,
                    places: places(op),
                    base: op.base(),
                    indices: op.$indices(),
                    mask: op.mask(),
                    operand: op.$operand(),
                    alignment: op.alignment(),
                }
            }
        }

        impl Verify for $op<'_> {
            fn verify(self) -> Result {
                Access::from(self).check()
            }
        }

        impl Canonicalize for $op<'_> {
            fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
                let plan = rewriter.get(op).and_then(|op| Access::from(op).plan());
                plan.map_or(Ok(()), |plan| plan.apply(op.op(), rewriter))
            }
        }
    )*};
}

accesses! {
    MaskedLoadOp: Load, indices, pass_thru, |_| Places::Consecutive;
    MaskedStoreOp: Store, indices, value_to_store, |_| Places::Consecutive;
    ExpandLoadOp: Load, indices, pass_thru, |_| Places::Packed;
    CompressStoreOp: Store, indices, value_to_store, |_| Places::Packed;
    GatherOp: Load, offsets, pass_thru, |op| Places::Listed(op.indices());
    ScatterOp: Store, offsets, value_to_store, |op| Places::Listed(op.indices());
}

impl Verify for TypeCastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.memref_type(), self.result_type());
        let is_dense = |ty: MemRefType<'_>| {
            let plain = MemRefType::get(self.context(), ty.shape(), ty.element_type());
            let is_map = ty.layout().is_none_or(|layout| layout.is::<AffineMapAttr>());
            is_map && plain.is_ok_and(|plain| plain.strides() == ty.strides())
        };
        let scalar = |ty: MemRefType<'_>| ty.element_type().scalar_type().id();
        let sizes = |ty: MemRefType<'_>| [ty.shape(), shape(ty.element_type())].concat();
        let fault = if !is_dense(from) {
            "operand to be a memref with identity layout".into()
        } else if to.layout().is_some() {
            "result to be a memref with identity layout".into()
        } else if to.memory_space() != from.memory_space() {
            "result in same memory space".into()
        } else if scalar(from) != scalar(to) {
            format!("result and operand with same underlying scalar type: '{to}'")
        } else if sizes(from) != sizes(to) {
            format!("concatenated result and operand shapes to be equal: '{to}'")
        } else {
            return Ok(());
        };
        Err(self.error(format!("expects {fault}")))
    }
}
