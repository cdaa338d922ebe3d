//! Computes on constants, whether they are one number or the elements of a vector or tensor.

use opsmith_ir::{
    Attr, DenseElementsAttr, Float, FloatAttr, FloatType, Int, IntegerAttr, ShapedType, Type, Value,
};

use crate::ub::is_poison;

/// An [`Int`] or a [`Float`].
pub(crate) trait Number: Clone {
    fn of_scalar(attr: Attr<'_>) -> Option<Self>;
    fn of_elements(attr: DenseElementsAttr<'_>) -> Option<impl Iterator<Item = Self>>;
    fn bits(self) -> Int;
}

impl Number for Int {
    fn of_scalar(attr: Attr<'_>) -> Option<Self> {
        Some(attr.cast::<IntegerAttr>()?.value().clone())
    }

    fn of_elements(attr: DenseElementsAttr<'_>) -> Option<impl Iterator<Item = Self>> {
        attr.ints()
    }

    fn bits(self) -> Int {
        self
    }
}

impl Number for Float {
    fn of_scalar(attr: Attr<'_>) -> Option<Self> {
        Some(attr.cast::<FloatAttr>()?.value())
    }

    fn of_elements(attr: DenseElementsAttr<'_>) -> Option<impl Iterator<Item = Self>> {
        attr.floats()
    }

    fn bits(self) -> Int {
        Int::from_unsigned(self.format().width(), self.to_bits())
    }
}

/// The number that a constant is, or that all its elements are.
fn uniform<N: Number>(attr: Attr<'_>) -> Option<N> {
    match attr.cast::<DenseElementsAttr>() {
        Some(dense) => N::of_elements(dense).filter(|_| dense.is_splat())?.next(),
        None => N::of_scalar(attr),
    }
}

/// The integer that a value is known to be, in every element if it has several.
pub(crate) fn known_int(value: Value<'_>) -> Option<Int> {
    uniform(value.constant()?)
}

/// The float that a value is known to be, in every element if it has several.
pub(crate) fn known_float(value: Value<'_>) -> Option<Float> {
    uniform(value.constant()?)
}

/// Whether a value is known to be an integer that passes a test.
pub(super) fn is_int(value: Value<'_>, test: impl FnOnce(&Int) -> bool) -> bool {
    known_int(value).is_some_and(|number| test(&number))
}

/// The constant of a type that has these bits in every element.
pub(super) fn filled(ty: Type<'_>, bits: Int) -> Option<Attr<'_>> {
    let context = ty.context();
    if ty.is::<ShapedType>() {
        return DenseElementsAttr::from_bits(context, ty, [bits]).ok().map(Into::into);
    }
    match ty.cast().map(FloatType::format) {
        Some(format) => Some(*FloatAttr::get(context, Float::from_bits(format, bits.low_bits()))),
        None => IntegerAttr::from_int(context, ty, bits).ok().map(Into::into),
    }
}

/// The constant of an integer type, or of a container of one, that has `value` in every element.
pub(crate) fn int_constant(ty: Type<'_>, value: i64) -> Option<Attr<'_>> {
    filled(ty, Int::new(ty.scalar_type().storage_width()?, value))
}

fn elements<N: Number>(ty: Type<'_>, numbers: impl Iterator<Item = Option<N>>) -> Option<Attr<'_>> {
    let bits: Vec<Int> = numbers.map(|number| number.map(N::bits)).collect::<Option<_>>()?;
    DenseElementsAttr::from_bits(ty.context(), ty, bits).ok().map(Into::into)
}

/// The constant of type `ty` that `compute` makes of each element of a constant operand.
pub(crate) fn map<'a, A: Number, R: Number>(
    operand: Value<'a>,
    ty: Type<'a>,
    compute: impl Fn(A) -> Option<R>,
) -> Option<Attr<'a>> {
    let operand = operand.constant()?;
    if is_poison(operand) {
        return Some(operand);
    }
    match uniform(operand) {
        Some(number) => filled(ty, compute(number)?.bits()),
        None => elements(ty, A::of_elements(operand.cast()?)?.map(compute)),
    }
}

/// The same for two operands. If either is poison, so is the result.
pub(crate) fn zip<'a, A: Number, B: Number, R: Number>(
    lhs: Value<'a>,
    rhs: Value<'a>,
    ty: Type<'a>,
    compute: impl Fn(A, B) -> Option<R>,
) -> Option<Attr<'a>> {
    let (lhs, rhs) = (lhs.constant(), rhs.constant());
    if let Some(poison) = lhs.into_iter().chain(rhs).find(|&operand| is_poison(operand)) {
        return Some(poison);
    }
    let (lhs, rhs) = (lhs?, rhs?);
    if let (Some(lhs), Some(rhs)) = (uniform(lhs), uniform(rhs)) {
        return filled(ty, compute(lhs, rhs)?.bits());
    }
    // One operand lists its elements, so this takes no more room than the input did.
    let pairs = A::of_elements(lhs.cast()?)?.zip(B::of_elements(rhs.cast()?)?);
    elements(ty, pairs.map(|(lhs, rhs)| compute(lhs, rhs)))
}

/// The same for three operands of type `ty`.
pub(crate) fn zip3<'a, N: Number>(
    operands: [Value<'a>; 3],
    ty: Type<'a>,
    compute: impl Fn(N, N, N) -> Option<N>,
) -> Option<Attr<'a>> {
    let [a, b, c] = operands.map(Value::constant);
    if let Some(poison) = [a, b, c].into_iter().flatten().find(|&operand| is_poison(operand)) {
        return Some(poison);
    }
    let (a, b, c) = (a?, b?, c?);
    if let (Some(a), Some(b), Some(c)) = (uniform(a), uniform(b), uniform(c)) {
        return filled(ty, compute(a, b, c)?.bits());
    }
    let each = |attr: Attr<'a>| N::of_elements(attr.cast()?);
    elements(ty, each(a)?.zip(each(b)?).zip(each(c)?).map(|((a, b), c)| compute(a, b, c)))
}
