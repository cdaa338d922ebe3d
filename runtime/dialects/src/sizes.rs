//! Sizes that may be dynamic, as memrefs and tensors both have them.

use opsmith_ir::hooks::Folded;
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{
    Builder, DYNAMIC, IntegerAttr, Op, OpId, Result, Rewriter, ShapedType, Trait, Type, TypeId,
    Use, Value, ValueId, Values,
};

use crate::arith::{ConstantOp, IndexCastOp};

/// Whether two sizes, strides or offsets can be the same.
pub(crate) fn may_equal(first: i64, second: i64) -> bool {
    first == second || first == DYNAMIC || second == DYNAMIC
}

/// Whether two lists of them can be the same.
pub(crate) fn may_all_equal(first: &[i64], second: &[i64]) -> bool {
    first.len() == second.len() && first.iter().zip(second).all(|(&a, &b)| may_equal(a, b))
}

/// Whether `vague` states nothing that `precise` does not.
pub(crate) fn implies(precise: &[i64], vague: &[i64]) -> bool {
    precise.len() == vague.len() && precise.iter().zip(vague).all(|(a, b)| a == b || *b == DYNAMIC)
}

/// A sum, which is dynamic if a term is, or if it overflows.
pub(crate) fn plus(first: i64, second: i64) -> i64 {
    if first == DYNAMIC || second == DYNAMIC {
        return DYNAMIC;
    }
    first.checked_add(second).unwrap_or(DYNAMIC)
}

/// A product, which is dynamic if a factor is and the other is not 0, or if it overflows.
pub(crate) fn times(first: i64, second: i64) -> i64 {
    match (first, second) {
        (0, _) | (_, 0) => 0,
        (DYNAMIC, _) | (_, DYNAMIC) => DYNAMIC,
        _ => first.checked_mul(second).unwrap_or(DYNAMIC),
    }
}

pub(crate) fn count_dynamic(sizes: &[i64]) -> usize {
    sizes.iter().filter(|&&size| size == DYNAMIC).count()
}

/// Checks that an op has a value for each dynamic size of a shape.
pub(crate) fn check_dynamic_sizes(op: Op<'_>, shape: &[i64], given: Values<'_>) -> Result {
    let (given, wanted) = (given.len(), count_dynamic(shape));
    op.require(
        given == wanted,
        format_args!("incorrect number of dynamic sizes, has {given}, expected {wanted}"),
    )
}

/// Which of a slice's dimensions are left in `reduced`, if the others all have size 1. `is_same`
/// compares one of the former with one of the latter.
pub(crate) fn kept_dims_by(
    full: &[i64],
    reduced: &[i64],
    is_same: impl Fn(usize, usize) -> bool,
) -> Option<Vec<usize>> {
    let mut kept = Vec::new();
    for (dim, size) in full.iter().enumerate() {
        if reduced.get(kept.len()) == Some(size) && is_same(dim, kept.len()) {
            kept.push(dim);
        } else if *size != 1 {
            return None;
        }
    }
    (kept.len() == reduced.len()).then_some(kept)
}

/// The same, by sizes alone.
pub(crate) fn kept_dims(full: &[i64], reduced: &[i64]) -> Option<Vec<usize>> {
    kept_dims_by(full, reduced, |_, _| true)
}

pub(crate) fn pick<T: Copy>(items: &[T], dims: &[usize]) -> Vec<T> {
    dims.iter().filter_map(|&dim| items.get(dim).copied()).collect()
}

/// Whether a slice starts at the first element and skips none.
pub(crate) fn is_prefix(slice: &Slice) -> bool {
    slice.offsets.iter().all(|&offset| offset == Mixed::Static(0))
        && slice.strides.iter().all(|&stride| stride == Mixed::Static(1))
}

/// Whether a slice is known to be all of a shape.
pub(crate) fn is_whole(slice: &Slice, shape: &[i64]) -> bool {
    is_prefix(slice) && !shape.contains(&DYNAMIC) && Mixed::numbers(&slice.sizes) == shape
}

/// The sizes of a shape with a value for each dynamic one, if any of those values is a constant.
pub(crate) fn settled_sizes(op: Op<'_>, shape: &[i64], values: Values<'_>) -> Option<Vec<Mixed>> {
    let sizes = Mixed::list(shape, values);
    let settled: Vec<_> = sizes.iter().map(|size| size.folded_size(op.ir())).collect();
    (settled != sizes && sizes.len() == shape.len()).then_some(settled)
}

/// The position that a constant index names, if it is below `limit`.
pub(crate) fn constant_below(index: Value<'_>, limit: usize) -> Option<usize> {
    usize::try_from(index.constant()?.to_i64()?).ok().filter(|&position| position < limit)
}

/// A size or a rank, as what an op folds to.
pub(crate) fn folded_to(op: Op<'_>, size: Mixed) -> Folded {
    match size {
        Mixed::Static(number) => IntegerAttr::index(op.context(), number).into(),
        Mixed::Dynamic(value) => Folded::Value(value),
    }
}

/// What the op that asks for a size of `shape` folds to. `given` has the sizes that the maker of its
/// source was told.
pub(crate) fn fold_dim(
    op: Op<'_>,
    shape: &[i64],
    index: Value<'_>,
    given: impl FnOnce() -> Option<Vec<Mixed>>,
) -> Option<Folded> {
    let dim = constant_below(index, shape.len())?;
    let size = match shape[dim] {
        DYNAMIC => *given()?.get(dim)?,
        size => Mixed::Static(size),
    };
    Some(folded_to(op, size))
}

/// A size as a value.
pub(crate) fn value_of(b: &mut Builder<'_, '_>, size: Mixed) -> Result<ValueId> {
    match size {
        Mixed::Static(number) => {
            let number = IntegerAttr::index(b.context(), number);
            Ok(ConstantOp::build(b, number)?.result())
        }
        Mixed::Dynamic(value) => Ok(value),
    }
}

/// An integer as an index.
pub(crate) fn to_index(b: &mut Builder<'_, '_>, integer: ValueId) -> Result<ValueId> {
    if b.type_of(integer).is_index() {
        return Ok(integer);
    }
    Ok(IndexCastOp::build(b, TypeId::INDEX, integer)?.result())
}

/// Gives the source of a cast to the users that have `SeesThroughCasts` and `accept` it.
pub(crate) fn bypass_cast(
    rewriter: &mut Rewriter<'_, '_>,
    cast: OpId,
    accept: impl Fn(Op<'_>) -> bool,
) -> Result {
    let cast = rewriter.op(cast);
    let (Some(source), Some(result)) = (cast.operands().first(), cast.results().first()) else {
        return Ok(());
    };
    if source == result || source.ty().cast().and_then(ShapedType::rank).is_none() {
        return Ok(());
    }
    let (types, source, result, old) =
        ([source.ty().id()], source.id(), result.id(), result.ty().id());
    // What is stored must stay of the type that its holder has.
    let holds_it =
        |ty: Type<'_>| ty.cast::<ShapedType>().is_some_and(|it| it.element_type() == old);
    rewriter.replace_uses_if(result, source, |Use { op, index, .. }| {
        op.has_trait(Trait::Marker("SeesThroughCasts"))
            && op.admits_operand(index, &types)
            && !op.operands().types().any(holds_it)
            && accept(op)
    })
}
