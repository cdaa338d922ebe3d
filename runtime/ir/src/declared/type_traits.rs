//! The traits that compare the types of an op's operands and results.

use opsmith_spec::Trait;
use smallvec::SmallVec;

use crate::base::Result;
use crate::graph::Op;
use crate::interned::{DYNAMIC, RankedTensorType, ShapedType, TensorType, Type, VectorType};

pub(super) fn is_one(declared: Trait<'_>) -> bool {
    matches!(
        declared,
        Trait::Elementwise
            | Trait::SameTypeOperands
            | Trait::SameOperandsShape
            | Trait::SameOperandsElementType
            | Trait::SameOperandsAndResultType
            | Trait::SameOperandsAndResultShape
            | Trait::SameOperandsAndResultElementType
            | Trait::SameOperandsAndResultRank
            | Trait::ResultsBroadcastableShape
    )
}

pub(super) fn check(op: Op<'_>, declared: Trait<'_>) -> Result {
    let operands = op.operands().types();
    let all = operands.clone().chain(op.results().types());
    let has_both = !op.operands().is_empty() && !op.results().is_empty();
    // Nearly every op has one type throughout, which satisfies all of these.
    if has_both && are_equal(all.clone()) {
        return Ok(());
    }
    let require = |holds: bool, message: &str| if holds { Ok(()) } else { Err(op.error(message)) };
    let has_operands = || require(operands.len() > 0, "expected 1 or more operands, but found 0");
    let has_both = || has_operands().and(require(has_both, "expected 1 or more results"));
    match declared {
        Trait::Elementwise => check_elementwise(op),
        Trait::ResultsBroadcastableShape => check_broadcast(op),
        Trait::SameTypeOperands => {
            require(are_equal(operands), "requires all operands to have the same type")
        }
        Trait::SameOperandsShape => has_operands().and_then(|()| {
            require(shapes_agree(operands.clone()), "requires the same shape for all operands")
        }),
        Trait::SameOperandsElementType => has_operands().and_then(|()| {
            let holds = are_equal(operands.clone().map(Type::scalar_type));
            require(holds, "requires the same element type for all operands")
        }),
        Trait::SameOperandsAndResultShape => has_both().and_then(|()| {
            require(shapes_agree(all), "requires the same shape for all operands and results")
        }),
        Trait::SameOperandsAndResultElementType => has_both().and_then(|()| {
            let holds = are_equal(all.map(Type::scalar_type));
            require(holds, "requires the same element type for all operands and results")
        }),
        Trait::SameOperandsAndResultType => has_both().and_then(|()| check_same_type(op)),
        Trait::SameOperandsAndResultRank => has_operands().and_then(|()| {
            require(are_equal(ranks(operands.clone())), "operands don't have matching ranks")?;
            require(are_equal(ranks(all)), "result type has different rank than operands")
        }),
        _ => Ok(()),
    }
}

#[inline]
fn are_equal<T: PartialEq>(mut items: impl Iterator<Item = T>) -> bool {
    items.next().is_none_or(|first| items.all(|item| item == first))
}

fn shape(ty: Type<'_>) -> Option<&[i64]> {
    ty.cast::<ShapedType>()?.shape()
}

fn ranks<'a>(types: impl Iterator<Item = Type<'a>>) -> impl Iterator<Item = usize> {
    types.filter_map(shape).map(<[i64]>::len)
}

/// Whether the types are all scalars, or could all have one shape when the program runs.
fn shapes_agree<'a>(types: impl Iterator<Item = Type<'a>> + Clone) -> bool {
    let is_scalable = |ty: Type<'_>| ty.cast().is_some_and(VectorType::is_scalable);
    let shapes = types.clone().filter_map(shape);
    let sizes_agree = |dim: usize| {
        are_equal(shapes.clone().map(|shape| shape[dim]).filter(|&size| size != DYNAMIC))
    };
    are_equal(types.clone().map(Type::is::<ShapedType>))
        && are_equal(types.clone().map(is_scalable))
        && are_equal(ranks(types.clone()))
        && (0..ranks(types).next().unwrap_or(0)).all(sizes_agree)
}

/// As in MLIR, a dynamic size matches any other, and the kind of container does not count.
fn check_same_type(op: Op<'_>) -> Result {
    let mut types = op.results().types().chain(op.operands().types());
    let Some(first) = types.next() else { return Ok(()) };
    let encoding = |ty: Type<'_>| Some(ty.cast::<RankedTensorType>()?.encoding()?.id());
    let could_match = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
    for ty in types {
        let shapes_match = match (shape(ty), shape(first)) {
            (Some(a), Some(b)) => a.len() == b.len() && a.iter().zip(b).all(could_match),
            _ => ty.is::<ShapedType>() == first.is::<ShapedType>(),
        };
        if ty.scalar_type() != first.scalar_type() || !shapes_match {
            return Err(op.error("requires the same type for all operands and results"));
        }
        if encoding(first).is_some()
            && ty.is::<RankedTensorType>()
            && encoding(ty) != encoding(first)
        {
            return Err(op.error("requires the same encoding for all operands and results"));
        }
    }
    Ok(())
}

fn check_elementwise(op: Op<'_>) -> Result {
    let is_mapped = |ty: &Type<'_>| ty.is::<VectorType>() || ty.is::<TensorType>();
    let operands = op.operands().types().filter(is_mapped);
    let results = op.results().types().filter(is_mapped);
    let all = operands.clone().chain(results.clone());
    let kind = |ty: Type<'_>| (ty.is::<VectorType>(), ty.is::<RankedTensorType>());
    Err(op.error(match (operands.count(), results.count()) {
        (0, 0) => return Ok(()),
        (0, _) => "if a result is non-scalar, then at least one operand must be non-scalar",
        (_, 0) => "if an operand is non-scalar, then there must be at least one non-scalar result",
        (_, mapped) if mapped != op.results().len() => {
            "if an operand is non-scalar, then all results must be non-scalar"
        }
        _ if are_equal(all.clone().map(kind)) && shapes_agree(all) => return Ok(()),
        _ => "all non-scalar operands/results must have the same shape and base type",
    }))
}

fn check_broadcast(op: Op<'_>) -> Result {
    let all = || op.operands().types().chain(op.results().types());
    if all().any(Type::is::<TensorType>) && all().any(Type::is::<VectorType>) {
        return Err(op.plain_error("cannot broadcast vector with tensor"));
    }
    let ranked = |ty| Type::cast::<RankedTensorType>(ty).map(RankedTensorType::shape);
    let mut shapes = op.operands().types().filter_map(ranked);
    let Some(first) = shapes.next() else { return Ok(()) };
    let joined = shapes.try_fold(first.to_vec(), |joined, shape| broadcast_shapes(&joined, shape));
    let joined =
        joined.ok_or_else(|| op.error("operands don't have broadcast-compatible shapes"))?;
    let text = |shape: &[i64]| {
        let size = |&size: &i64| if size == DYNAMIC { "?".to_owned() } else { size.to_string() };
        shape.iter().map(size).collect::<Vec<_>>().join("x")
    };
    for shape in op.results().types().filter_map(ranked) {
        let tail = &shape[shape.len().saturating_sub(joined.len())..];
        let could_match = |(&a, &b): (&i64, &i64)| a == b || a == DYNAMIC || b == DYNAMIC;
        if tail.len() != joined.len() || !tail.iter().zip(&joined).all(could_match) {
            return Err(op.error(format!(
                "result type '{}' not broadcast compatible with broadcasted operands's shapes '{}'",
                text(shape),
                text(&joined)
            )));
        }
    }
    Ok(())
}

fn broadcast_shapes(a: &[i64], b: &[i64]) -> Option<Vec<i64>> {
    let (long, short) = if a.len() < b.len() { (b, a) } else { (a, b) };
    let mut joined = long.to_vec();
    for (size, &other) in joined.iter_mut().rev().zip(short.iter().rev()) {
        *size = match (*size, other) {
            (1, size) | (size, 1) | (DYNAMIC, size) | (size, DYNAMIC) => size,
            (size, other) if size == other => size,
            _ => return None,
        };
    }
    Some(joined)
}

pub(super) fn check_cast(op: Op<'_>, can_cast: fn(&[Type<'_>], &[Type<'_>]) -> bool) -> Result {
    let inputs: SmallVec<[_; 2]> = op.operands().types().collect();
    let outputs: SmallVec<[_; 2]> = op.results().types().collect();
    if outputs.is_empty() {
        return Err(op.error("expected at least one result for cast operation"));
    }
    if can_cast(&inputs, &outputs) {
        return Ok(());
    }
    let describe = |types: &[Type<'_>]| match types {
        [] => "types []".to_owned(),
        [only] => format!("type '{only}'"),
        _ => format!("types {}", quoted(types)),
    };
    let (inputs, outputs) = (describe(&inputs), describe(&outputs));
    Err(op.error(format!("operand {inputs} and result {outputs} are cast incompatible")))
}

/// The types as a message lists them.
pub(super) fn quoted(types: &[Type<'_>]) -> String {
    types.iter().map(|ty| format!("'{ty}'")).collect::<Vec<_>>().join(", ")
}
