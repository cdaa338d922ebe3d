//! Tensor types with bounded dimensions: when two are compatible, and how they merge.

use std::iter::zip;

use opsmith_ir::{
    DYNAMIC, Diagnostic, FloatType, Op, OpaqueType, RankedTensorType, Result, ShapedType,
    TupleType, Type, TypeId, Value, Values,
};

use crate::BoundsAttr;

/// Whether a type is one of the dialect `quant`, kept as text.
pub fn is_quantized(ty: Type<'_>) -> bool {
    ty.cast().is_some_and(|ty: OpaqueType| ty.dialect() == "quant")
}

/// Whether an operand or result of an op has quantized elements.
pub fn has_quantized_type(op: Op<'_>) -> bool {
    let has_such_elements = |ty: Type<'_>| is_quantized(ty.scalar_type());
    op.operands().types().chain(op.results().types()).any(|ty| match ty.cast::<TupleType>() {
        Some(tuple) => tuple.leaves().any(has_such_elements),
        None => has_such_elements(ty),
    })
}

/// Whether a type is a tensor with just one dynamic dimension, and that has a bound.
pub fn has_one_bounded_dimension(ty: Type<'_>) -> bool {
    let mut dynamic = extents(ty).into_iter().filter(|it| !matches!(it, Extent::Static(_)));
    matches!((dynamic.next(), dynamic.next()), (Some(Extent::Bounded(_)), None))
}

/// What a type says about the size of one dimension.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Extent {
    Static(i64),
    /// It is dynamic, and at most this.
    Bounded(i64),
    Unknown,
}

impl Extent {
    /// The extent of a size in a shape, which may be `DYNAMIC`.
    pub(crate) fn of(size: i64) -> Self {
        if size == DYNAMIC { Self::Unknown } else { Self::Static(size) }
    }

    /// The size, or `DYNAMIC`.
    pub(crate) fn size(self) -> i64 {
        match self {
            Self::Static(size) => size,
            _ => DYNAMIC,
        }
    }

    /// The most that it may be.
    pub(crate) fn limit(self) -> Option<i64> {
        match self {
            Self::Static(limit) | Self::Bounded(limit) => Some(limit),
            Self::Unknown => None,
        }
    }

    /// Changes its size or bound. The arithmetic is wide enough for a product of two numbers.
    pub(crate) fn map(self, change: impl FnOnce(i128) -> i128) -> Result<Self> {
        let Some(limit) = self.limit() else { return Ok(self) };
        let changed = i64::try_from(change(limit.into())).ok().filter(|&it| it != DYNAMIC);
        let changed = changed.ok_or_else(|| Diagnostic::error("a size does not fit in 64 bits"))?;
        Ok(if let Self::Static(_) = self { Self::Static(changed) } else { Self::Bounded(changed) })
    }

    /// What messages call its limit.
    pub(crate) fn noun(self) -> &'static str {
        if let Self::Bounded(_) = self { "bound" } else { "size" }
    }

    /// The extent of two dimensions, end to end.
    pub(crate) fn plus(self, other: Self) -> Result<Self> {
        let (base, more) = if let Self::Static(_) = other { (self, other) } else { (other, self) };
        more.limit().map_or(Ok(Self::Unknown), |more| base.map(|size| size + i128::from(more)))
    }

    fn could_equal(self, other: Self) -> bool {
        match (self, other) {
            (Self::Static(a), Self::Static(b)) => a == b,
            (Self::Static(size), Self::Bounded(bound))
            | (Self::Bounded(bound), Self::Static(size)) => size <= bound,
            _ => true,
        }
    }

    /// What is known of a dimension that both describe.
    pub(crate) fn both(self, other: Self, dimension: usize) -> Result<Self> {
        Ok(match (self, other) {
            (Self::Unknown, known) | (known, Self::Unknown) => known,
            (Self::Bounded(a), Self::Bounded(b)) => Self::Bounded(a.min(b)),
            (Self::Static(size), Self::Bounded(bound))
            | (Self::Bounded(bound), Self::Static(size)) => {
                ensure!(
                    size <= bound,
                    "Mismatched dimension size {size} and bound {bound} in dimension {dimension}"
                );
                Self::Static(size)
            }
            (Self::Static(a), Self::Static(b)) => {
                ensure!(a == b, "Mismatched dimension sizes {a} and {b} in dimension {dimension}");
                self
            }
        })
    }

    /// What is known of a dimension that one of the two describes.
    fn either(self, other: Self, dimension: usize) -> Result<Self> {
        if let (Self::Static(_), Self::Static(_)) = (self, other) {
            return self.both(other, dimension);
        }
        Ok(self.limit().zip(other.limit()).map_or(Self::Unknown, |(a, b)| Self::Bounded(a.max(b))))
    }
}

/// The sizes of a value that its op's declaration makes a ranked tensor.
pub(crate) fn shape(value: Value<'_>) -> &[i64] {
    sizes(value.ty())
}

/// The sizes of a type, which has none unless it is ranked.
pub(crate) fn sizes(ty: Type<'_>) -> &[i64] {
    ty.cast().and_then(ShapedType::shape).unwrap_or_default()
}

pub(crate) fn element(value: Value<'_>) -> Type<'_> {
    value.ty().scalar_type()
}

pub(crate) fn is_scalar(ty: Type<'_>) -> bool {
    ty.cast().is_some_and(|tensor: RankedTensorType| tensor.rank() == 0)
}

pub(crate) fn is_scalar_bool(ty: Type<'_>) -> bool {
    is_scalar(ty) && ty.scalar_type().is_bool()
}

pub(crate) fn is_8_bit_float(ty: Type<'_>) -> bool {
    ty.cast().is_some_and(|float: FloatType| float.width() == 8)
}

pub(crate) fn extents(ty: Type<'_>) -> Vec<Extent> {
    let encoding = ty.cast().and_then(RankedTensorType::encoding);
    let bounds = encoding.and_then(|it| it.cast()).map_or(&[][..], BoundsAttr::bounds);
    let extent = |(dimension, &size)| match bounds.get(dimension) {
        Some(&bound) if bound != DYNAMIC => Extent::Bounded(bound),
        _ => Extent::of(size),
    };
    sizes(ty).iter().enumerate().map(extent).collect()
}

/// The tensor type of these extents. It has an encoding only if one of them is bounded.
pub(crate) fn tensor(element: Type<'_>, extents: &[Extent]) -> Result<TypeId> {
    let context = element.context();
    let shape: Vec<_> = extents.iter().map(|it| it.size()).collect();
    let bound =
        |extent: &Extent| if let Extent::Bounded(bound) = *extent { bound } else { DYNAMIC };
    let bounds: Vec<_> = extents.iter().map(bound).collect();
    let mut encoding = None;
    if bounds.iter().any(|&bound| bound != DYNAMIC) {
        encoding = Some(BoundsAttr::get(context, &bounds)?.id());
    }
    Ok(RankedTensorType::with_encoding(context, &shape, element, encoding)?.id())
}

/// The tensor type of these sizes, with no bounds.
pub(crate) fn plain_tensor(element: Type<'_>, shape: &[i64]) -> Result<TypeId> {
    Ok(RankedTensorType::get(element.context(), shape, element)?.id())
}

pub(crate) fn sizes_agree(a: i64, b: i64) -> bool {
    a == b || a == DYNAMIC || b == DYNAMIC
}

/// Whether two shapes could be the same, whatever their bounds.
pub(crate) fn shapes_agree(a: &[i64], b: &[i64]) -> bool {
    a.len() == b.len() && zip(a, b).all(|(&a, &b)| sizes_agree(a, b))
}

/// Whether all of some tensors could have one shape, whatever their bounds.
pub(crate) fn all_shapes_agree<'a>(values: impl IntoIterator<Item = Value<'a>>) -> bool {
    let mut shapes = values.into_iter().map(shape);
    let Some(mut known) = shapes.next().map(<[i64]>::to_vec) else { return true };
    shapes.all(|shape| {
        let agrees = shapes_agree(&known, shape);
        zip(&mut known, shape).for_each(|(known, &size)| *known = size.max(*known));
        agrees
    })
}

/// Whether two types could be the same when the program runs.
pub(crate) fn compatible(a: Type<'_>, b: Type<'_>) -> bool {
    if a == b {
        return true;
    }
    if let (Some(a), Some(b)) = (a.cast::<TupleType>(), b.cast::<TupleType>()) {
        return all_compatible(a.members().iter(), b.members().iter());
    }
    let (Some(left), Some(right)) = (a.cast::<ShapedType>(), b.cast::<ShapedType>()) else {
        return false;
    };
    let is_unranked = left.rank().is_none() || right.rank().is_none();
    let extents_fit =
        left.rank() == right.rank() && zip(extents(a), extents(b)).all(|(a, b)| a.could_equal(b));
    left.element_type() == right.element_type() && (is_unranked || extents_fit)
}

pub(crate) fn all_compatible<'a, 'b>(
    left: impl ExactSizeIterator<Item = Type<'a>>,
    right: impl ExactSizeIterator<Item = Type<'b>>,
) -> bool {
    left.len() == right.len() && zip(left, right).all(|(a, b)| compatible(a, b))
}

/// The type that says all that any of some values' types says about their one shape.
pub(crate) fn most_specific(values: Values<'_>) -> Result<TypeId> {
    merge(values.types(), Extent::both)
}

/// The type that says only what all of some types say.
pub(crate) fn least_specific<'a>(types: impl Iterator<Item = Type<'a>>) -> Result<TypeId> {
    merge(types, Extent::either)
}

fn merge<'a>(
    mut types: impl Iterator<Item = Type<'a>>,
    combine: fn(Extent, Extent, usize) -> Result<Extent>,
) -> Result<TypeId> {
    let first = types.next().ok_or_else(|| Diagnostic::error("expected at least one operand"))?;
    types.try_fold(first.id(), |merged, ty| {
        let merged = ty.context().ty(merged);
        if merged == ty || !merged.is::<RankedTensorType>() {
            return Ok(merged.id());
        }
        let (left, right) = (extents(merged), extents(ty));
        ensure!(
            left.len() == right.len(),
            "Mismatched ranks of types{} vs {}",
            left.len(),
            right.len()
        );
        let combined =
            zip(left, right).enumerate().map(|(dimension, (a, b))| combine(a, b, dimension));
        tensor(first.scalar_type(), &combined.collect::<Result<Vec<_>>>()?)
    })
}
