//! Loads and stores, with and without masks, and `type_cast`.

use opsmith_ir::hooks::{Canonicalize, Verify};
use opsmith_ir::{
    Id, MemRefType, Op, OpId, Result, Rewriter, ShapedType, Value, ValueId, Values, VectorType,
};

use super::constants::{dense, lane_count};
use super::masking::is_masked;
use super::masks::Mask;
use super::window::dims;
use super::{
    CompressStoreOp, ExpandLoadOp, GatherOp, LoadOp, MaskedLoadOp, MaskedStoreOp, ScatterOp,
    StepOp, StoreOp, TypeCastOp,
};

/// What messages call the vector of a load, and that of a store.
const LOADED: &str = "result";
const STORED: &str = "valueToStore";

fn ensure(op: Op<'_>, holds: bool, fault: std::fmt::Arguments<'_>) -> Result {
    if holds { Ok(()) } else { Err(op.error(fault)) }
}

pub(super) fn check_index_count(op: Op<'_>, base: ShapedType<'_>, indices: Values<'_>) -> Result {
    let rank = base
        .rank()
        .ok_or_else(|| op.error("requires base to be a memref or ranked tensor type"))?;
    ensure(op, indices.len() == rank, format_args!("requires {rank} indices"))
}

fn check_plain(op: Op<'_>, base: MemRefType<'_>, vector: VectorType<'_>, name: &str) -> Result {
    let is_contiguous = lane_count(vector) == Some(1) || base.has_unit_last_stride();
    ensure(op, is_contiguous, format_args!("most minor memref dim must have unit stride"))?;
    let (memref, other, types) = match name {
        LOADED => ("destination", "result vector", "types"),
        _ => ("source", "vector to store", "type"),
    };
    let fits = base.rank() >= vector.rank();
    ensure(op, fits, format_args!("{memref} memref has lower rank than the {other}"))?;
    match base.element_type() {
        element if element.is::<VectorType>() => ensure(
            op,
            element == vector,
            format_args!("base memref and {name} vector types should match"),
        ),
        element => {
            let same = element == vector.element_type();
            ensure(op, same, format_args!("base and {name} element {types} should match"))
        }
    }
}

impl Verify for LoadOp<'_> {
    fn verify(self) -> Result {
        check_plain(*self, self.base_type(), self.result_type(), LOADED)?;
        check_index_count(*self, self.base_type().into(), self.indices())
    }
}

impl Verify for StoreOp<'_> {
    fn verify(self) -> Result {
        check_plain(*self, self.base_type(), self.value_to_store_type(), STORED)?;
        check_index_count(*self, self.base_type().into(), self.indices())
    }
}

/// An op that reads or writes the lanes of a vector that a mask sets.
struct Access<'a> {
    op: Op<'a>,
    base: Value<'a>,
    indices: Values<'a>,
    mask: Value<'a>,
    /// What is stored, or what a load gives for the other lanes.
    operand: Value<'a>,
    is_load: bool,
    alignment: Option<i64>,
}

macro_rules! access {
    ($op:expr, $indices:ident, $operand:ident) => {
        Access {
            op: *$op,
            base: $op.base(),
            indices: $op.$indices(),
            mask: $op.mask(),
            operand: $op.$operand(),
            is_load: stringify!($operand) == "pass_thru",
            alignment: $op.alignment(),
        }
    };
}

impl Access<'_> {
    /// `shapes` gives those that the vector must have, and their names. Messages call the part of
    /// the shape that is compared `what`.
    fn check(&self, what: &str, shapes: &[(&str, VectorType<'_>)], compared: usize) -> Result {
        let op = self.op;
        let (name, vector) = match op.results().first().filter(|_| self.is_load) {
            Some(result) => (LOADED, result.ty()),
            None => (STORED, self.operand.ty()),
        };
        let (Some(base), Some(vector)) =
            (self.base.ty().cast::<ShapedType>(), vector.cast::<VectorType>())
        else {
            return Ok(());
        };
        let same = base.element_type() == vector.element_type();
        ensure(op, same, format_args!("base and {name} element type should match"))?;
        check_index_count(op, base, self.indices)?;
        for (other, ty) in shapes {
            let same = ty.shape().iter().take(compared).eq(vector.shape().iter().take(compared));
            ensure(op, same, format_args!("expected {name} {what} to match {other} {what}"))?;
        }
        let same = vector == self.operand.ty();
        ensure(op, same, format_args!("expected pass_thru of same type as result type"))
    }

    /// What to do if the mask is known. `is_plain` says that consecutive lanes are at consecutive
    /// places.
    fn plan(&self, is_plain: bool) -> Option<Plan> {
        let set = Mask::uniform(self.mask).filter(|_| !is_masked(self.op));
        if set == Some(false) {
            let result = if self.is_load { self.operand } else { self.base };
            let results = self.op.results();
            let same = results.types().all(|ty| ty == result.ty());
            return same.then(|| Plan::Remove(vec![result.id(); results.len()]));
        }
        let (base, vector) =
            (self.base.ty().cast::<MemRefType>()?, self.operand.ty().cast::<VectorType>()?);
        let fits = base.rank() >= vector.rank() && base.has_unit_last_stride();
        (is_plain
            && fits
            && !is_masked(self.op)
            && self.op.results().len() == usize::from(self.is_load))
        .then(|| {
            Plan::Replace(Replacement {
                base: self.base.id(),
                indices: self.indices.ids().to_vec(),
                mask: set.is_none().then_some(self.mask.id()),
                operand: self.operand.id(),
                is_load: self.is_load,
                alignment: self.alignment,
            })
        })
    }

    /// The plan for an op that is plain only if every lane is set.
    fn plan_if_uniform(&self, is_plain: bool) -> Option<Plan> {
        Mask::uniform(self.mask).and_then(|_| self.plan(is_plain))
    }
}

enum Plan {
    /// It touches no memory, and has these results.
    Remove(Vec<ValueId>),
    Replace(Replacement),
}

/// A `load` or a `store`, or with a mask a `maskedload` or a `maskedstore`.
struct Replacement {
    base: ValueId,
    indices: Vec<ValueId>,
    mask: Option<ValueId>,
    operand: ValueId,
    is_load: bool,
    alignment: Option<i64>,
}

impl Plan {
    fn apply(self, op: OpId, r: &mut Rewriter<'_, '_>) -> Result {
        let Replacement { base, indices, mask, operand, is_load, alignment } = match self {
            Self::Remove(results) => return r.replace_op(op, &results),
            Self::Replace(replacement) => replacement,
        };
        let ty = r.value(operand).ty().id();
        let new = match (is_load, mask) {
            (true, None) => LoadOp::build(r, ty, base, &indices)?.op(),
            (true, Some(mask)) => MaskedLoadOp::build(r, ty, base, &indices, mask, operand)?.op(),
            (false, None) => StoreOp::build(r, operand, base, &indices)?.op(),
            (false, Some(mask)) => MaskedStoreOp::build(r, base, &indices, mask, operand)?.op(),
        };
        if let Some(bytes) = alignment {
            let bytes = opsmith_ir::IntegerAttr::i64(r.context(), bytes);
            r.set_attr(new, "alignment", bytes);
        }
        let results = r.op(new).results().ids().to_vec();
        r.replace_op(op, &results)
    }
}

/// Whether a vector of offsets is 0, 1, 2 and so on.
fn counts_up(offsets: Value<'_>) -> bool {
    let numbers = dense(offsets).filter(|_| matches!(dims(offsets.ty())[..], [(_, false)]));
    let numbers = numbers.and_then(|numbers| numbers.ints());
    offsets.defined_by::<StepOp>().is_some()
        || numbers
            .is_some_and(|numbers| numbers.zip(0..).all(|(it, lane)| it.to_i64() == Some(lane)))
}

macro_rules! masked_accesses {
    ($($name:ident($indices:ident, $operand:ident): |$op:ident, $access:ident| $check:expr, $plan:expr;)*) => {$(
        impl Verify for $name<'_> {
            fn verify(self) -> Result {
                let ($op, $access) = (self, access!(self, $indices, $operand));
                $check
            }
        }

        impl Canonicalize for $name<'_> {
            fn canonicalize(op: Id<Self>, rewriter: &mut Rewriter<'_, '_>) -> Result {
                let plan = rewriter.get(op).and_then(|$op| {
                    let $access = access!($op, $indices, $operand);
                    $plan
                });
                plan.map_or(Ok(()), |plan| plan.apply(op.op(), rewriter))
            }
        }
    )*};
}

const ALL: usize = usize::MAX;

masked_accesses! {
    MaskedLoadOp(indices, pass_thru): |op, access|
        access.check("shape", &[("mask", op.mask_type())], ALL),
        access.plan_if_uniform(true);
    MaskedStoreOp(indices, value_to_store): |op, access|
        access.check("shape", &[("mask", op.mask_type())], ALL),
        access.plan_if_uniform(true);
    ExpandLoadOp(indices, pass_thru): |op, access|
        access.check("dim", &[("mask", op.mask_type())], 1),
        access.plan_if_uniform(op.result_type().rank() == 1);
    CompressStoreOp(indices, value_to_store): |op, access|
        access.check("dim", &[("mask", op.mask_type())], 1),
        access.plan_if_uniform(op.value_to_store_type().rank() == 1);
    GatherOp(offsets, pass_thru): |op, access|
        access.check("dim", &[("indices", op.indices_type()), ("mask", op.mask_type())], ALL),
        access.plan(counts_up(op.indices()));
    ScatterOp(offsets, value_to_store): |op, access|
        access.check("dim", &[("indices", op.indices_type()), ("mask", op.mask_type())], ALL),
        access.plan(counts_up(op.indices()));
}

impl Verify for TypeCastOp<'_> {
    fn verify(self) -> Result {
        let (from, to) = (self.memref_type(), self.result_type());
        let is_dense = |ty: MemRefType<'_>| {
            let plain = MemRefType::get(self.context(), ty.shape(), ty.element_type());
            let is_map = ty.layout().is_none_or(|layout| layout.is::<opsmith_ir::AffineMapAttr>());
            is_map && plain.is_ok_and(|plain| plain.strides() == ty.strides())
        };
        let scalar = |ty: MemRefType<'_>| ty.element_type().scalar_type().id();
        let shape = |ty: MemRefType<'_>| {
            [ty.shape(), ty.element_type().cast().map_or(&[], VectorType::shape)].concat()
        };
        let fault = if !is_dense(from) {
            "operand to be a memref with identity layout".into()
        } else if to.layout().is_some() {
            "result to be a memref with identity layout".into()
        } else if to.memory_space() != from.memory_space() {
            "result in same memory space".into()
        } else if scalar(from) != scalar(to) {
            format!("result and operand with same underlying scalar type: '{to}'")
        } else if shape(from) != shape(to) {
            format!("concatenated result and operand shapes to be equal: '{to}'")
        } else {
            return Ok(());
        };
        Err(self.error(format!("expects {fault}")))
    }
}
