//! What the meanings of several dialects have in common.

use opsmith_ir::run::{
    Array, Datum, Dims, Element, Machine, Places, Step, for_each_index, lanewise,
};
use opsmith_ir::slices::{Mixed, Slice};
use opsmith_ir::{Diagnostic, Float, Int, Op, Region, Result, Value, Values};

/// Attaches meanings: `Op => body;` for each, where the body sees the view and the machine.
macro_rules! attach {
    ($context:ident.$how:ident, |$op:ident, $machine:pat_param| { $($kind:ident => $body:expr;)* }) => {$(
        $context.$how::<$kind<'static>>(|$op, $machine| $body);
    )*};
}

/// Attaches the meanings of ops that have one result: each body gives its datum.
macro_rules! attach_results {
    ($context:ident, |$op:ident, $machine:ident| { $($kind:ident => $body:expr;)* }) => {$(
        $context.attach_meaning::<$kind<'static>>(|$op, $machine| {
            let datum = opsmith_ir::run::Datum::from($body);
            $machine.set_all(opsmith_ir::Op::results(*$op), [datum]);
            Ok(())
        });
    )*};
}

/// The `general` step of an op with two operands, with a shortcut for each of some types.
macro_rules! natively {
    ($op:expr, $general:expr, [$($ty:ty),*], |$a:ident, $b:ident| $result:expr) => {{
        let ((operands, result), step) = (crate::running::signature(*$op), $general?);
        $(let step = opsmith_ir::run::shortcut(operands, result, move |[$a, $b]: [$ty; 2]| $result, step);)*
        Ok(step)
    }};
}

pub(crate) use {attach, attach_results, natively};

pub(crate) fn fault<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Diagnostic::error(message))
}

/// A kind of scalar that a datum may be.
pub(crate) trait Scalar: Sized {
    fn of(datum: &Datum) -> Option<Self>;
}

impl Scalar for Int {
    #[inline]
    fn of(datum: &Datum) -> Option<Self> {
        if let Datum::Int(number) = datum { Some(number.clone()) } else { None }
    }
}

impl Scalar for Float {
    #[inline]
    fn of(datum: &Datum) -> Option<Self> {
        if let Datum::Float(number) = datum { Some(*number) } else { None }
    }
}

/// The first `N` operands of an op and its first result, as its declaration promises them.
pub(crate) fn signature<const N: usize>(op: Op<'_>) -> ([Value<'_>; N], Value<'_>) {
    let declared = |values: Values<'_>, index| op.ir().value(values.ids()[index]);
    (std::array::from_fn(|index| declared(op.operands(), index)), declared(op.results(), 0))
}

/// An op on each element of its operand. Poison gives poison, here and below.
pub(crate) fn unary<'a, A: Scalar, R: Into<Datum>>(
    op: Op<'a>,
    compute: impl Fn(A) -> R + 'a,
) -> Result<Step<'a>> {
    let (operands, result) = signature(op);
    lanewise(operands, result, move |[a]| Ok(A::of(a).map(&compute).into()))
}

pub(crate) fn binary<'a, A: Scalar, B: Scalar, R: Into<Datum>>(
    op: Op<'a>,
    compute: impl Fn(A, B) -> R + 'a,
) -> Result<Step<'a>> {
    let (operands, result) = signature(op);
    lanewise(operands, result, move |[a, b]| {
        Ok(A::of(a).zip(B::of(b)).map(|(a, b)| compute(a, b)).into())
    })
}

/// An op on two integers, for which `None` is poison.
pub(crate) fn on_integers<'a>(
    op: Op<'a>,
    compute: impl Fn(&Int, &Int) -> Option<Int> + 'a,
) -> Result<Step<'a>> {
    let (operands, result) = signature(op);
    lanewise(operands, result, move |lanes| match lanes {
        [Datum::Int(a), Datum::Int(b)] => Ok(compute(a, b).into()),
        _ => Ok(Datum::Poison),
    })
}

/// A division or a remainder, for which `None` is undefined behaviour. If it must be exact, what has
/// a remainder is poison.
pub(crate) fn division<'a>(
    op: Op<'a>,
    compute: fn(&Int, &Int) -> Option<Int>,
    is_exact: bool,
) -> Result<Step<'a>> {
    let (operands, result) = signature(op);
    lanewise(operands, result, move |lanes| match lanes {
        [_, Datum::Poison] => fault("divides by poison"),
        [_, Datum::Int(b)] if b.is_zero() => fault("divides by zero"),
        [Datum::Int(a), Datum::Int(b)] => match compute(a, b) {
            Some(quotient) => {
                Ok((!is_exact || quotient.wrapping_mul(b) == *a).then_some(quotient).into())
            }
            None => fault("divides the least number by -1, which overflows"),
        },
        _ => Ok(Datum::Poison),
    })
}

/// One step after another, for an op with two results.
pub(crate) fn both<'a>(first: Step<'a>, second: Step<'a>) -> Result<Step<'a>> {
    opsmith_ir::run::step(move |machine| first(machine).and_then(|()| second(machine)))
}

/// The flag that decides where control goes.
#[inline]
pub(crate) fn condition(flag: &Datum) -> Result<bool> {
    if flag.is_poison() { fault("branches on poison") } else { flag.as_bool() }
}

/// The kind of a value's scalars.
pub(crate) fn element_of(value: Value<'_>) -> Element {
    let ty = value.ty();
    Element::of(ty.cast().map_or(ty, opsmith_ir::ShapedType::element_type))
}

pub(crate) fn numbers(machine: &Machine<'_>, list: &[Mixed]) -> Result<Dims> {
    let number = |item: &Mixed| match *item {
        Mixed::Static(number) => Ok(number),
        Mixed::Dynamic(value) => machine.get(value).as_i64(),
    };
    list.iter().map(number).collect()
}

/// Some numbers, with the next of `values` in place of each that is dynamic.
pub(crate) fn filled_in(machine: &Machine<'_>, stated: &[i64], values: Values<'_>) -> Result<Dims> {
    numbers(machine, &Mixed::list(stated, values))
}

/// The offsets, sizes and strides of an op.
pub(crate) fn slice_numbers(machine: &Machine<'_>, op: Op<'_>) -> Result<[Dims; 3]> {
    let Some(Slice { offsets, sizes, strides }) = Slice::of(op) else {
        return fault("has no slice");
    };
    Ok([numbers(machine, &offsets)?, numbers(machine, &sizes)?, numbers(machine, &strides)?])
}

/// The places among `whole` that the slice of an op picks.
pub(crate) fn sliced(machine: &Machine<'_>, op: Op<'_>, whole: &Places) -> Result<Places> {
    let [offsets, sizes, strides] = slice_numbers(machine, op)?;
    whole.slice(&offsets, &sizes, &strides)
}

/// Puts the first operand of an op in the slice that the op has of `dest`.
pub(crate) fn insert_slice(machine: &Machine<'_>, op: Op<'_>, dest: &mut Array) -> Result {
    let (places, Some(source)) = (sliced(machine, op, &dest.places())?, op.operands().first())
    else {
        return fault("has nothing to insert");
    };
    let source = machine.get(source).as_array()?;
    let sizes = |shape: &[i64]| shape.iter().copied().filter(|&size| size != 1).collect::<Dims>();
    if sizes(source.shape()) != sizes(&places.sizes) {
        return fault(format_args!(
            "inserts the shape {:?} in a slice of shape {:?}",
            source.shape(),
            places.sizes
        ));
    }
    dest.write(&places, source)
}

/// The array that has what `make` gives for each index.
pub(crate) fn tabulate(
    machine: &mut Machine<'_>,
    element: Element,
    shape: &[i64],
    mut make: impl FnMut(&mut Machine<'_>, &[i64]) -> Result<Datum>,
) -> Result<Array> {
    let (mut array, mut place) =
        (Array::from_bytes(machine.memory(), element, shape, |_| {})?, 0..);
    for_each_index(shape, |index| {
        array.set(place.next().unwrap_or_default(), &make(machine, index)?)
    })?;
    Ok(array)
}

/// The element of a tensor or a memref.
#[inline]
pub(crate) fn read_at(holder: &Datum, index: &[i64]) -> Result<Datum> {
    match holder {
        Datum::Buffer(buffer) => buffer.load(index),
        other => other.as_array()?.at(index),
    }
}

#[inline]
pub(crate) fn write_at(holder: &mut Datum, index: &[i64], element: &Datum) -> Result {
    match holder {
        Datum::Array(array) => array.set(array.place_of(index)?, element),
        other => other.as_buffer()?.store(index, element),
    }
}

/// A value whose type states more or less than it did, if what it states is true.
pub(crate) fn checked_cast(
    machine: &mut Machine<'_>,
    from: Value<'_>,
    to: Value<'_>,
) -> Result<Datum> {
    let datum = machine.take(from);
    if !datum.fits(to.ty()) {
        return fault(format_args!("cannot take {datum:?} for a '{}'", to.ty()));
    }
    Ok(datum)
}

/// The size that a `dim` op asks for.
pub(crate) fn size_of_dim(holder: &Datum, dim: &Datum) -> Result<Datum> {
    let (shape, dim) = (holder.shape(), dim.as_i64()?);
    match usize::try_from(dim).ok().and_then(|dim| shape.get(dim)) {
        _ if holder.is_poison() => Ok(Datum::Poison),
        Some(&size) => Ok(Datum::index(size)),
        None => fault(format_args!("asks for dimension {dim} of the shape {shape:?}")),
    }
}

/// Runs `visit` for each point of a grid, the last dimension the fastest.
pub(crate) fn for_each_point(
    [lower, upper, steps]: [&[i64]; 3],
    mut visit: impl FnMut(&mut dyn Iterator<Item = Datum>) -> Result,
) -> Result {
    if lower.iter().zip(upper).any(|(lower, upper)| lower >= upper) {
        return Ok(());
    }
    let mut trips = Dims::new();
    for ((&lower, &upper), &step) in lower.iter().zip(upper).zip(steps) {
        if step <= 0 {
            return fault(format_args!("needs steps that are positive, but got {step}"));
        }
        let count = upper.abs_diff(lower).div_ceil(step.unsigned_abs());
        trips.push(count.try_into().unwrap_or(i64::MAX));
    }
    for_each_index(&trips, |index| {
        let at =
            |dim: usize| Datum::index(lower[dim].wrapping_add(index[dim].wrapping_mul(steps[dim])));
        visit(&mut (0..index.len()).map(at))
    })
}

/// Counts a step for each element of a shape. It is for work that the limit on memory does not
/// bound, as on a view that repeats its elements.
pub(crate) fn spend_on_each(machine: &mut Machine<'_>, shape: &[i64]) -> Result {
    machine.spend(shape.iter().map(|size| size.unsigned_abs()).fold(1, u64::saturating_mul))
}

/// Runs a region that has no arguments, and hands what it yields to `results`.
#[inline]
pub(crate) fn run_once(
    machine: &mut Machine<'_>,
    region: Region<'_>,
    results: Values<'_>,
) -> Result {
    if let Some(last) = machine.enter(region)? {
        machine.assign(results.ids(), last.operands().ids());
    }
    Ok(())
}
