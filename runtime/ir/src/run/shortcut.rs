//! Lets the processor compute an op on the numbers that it has, with no datum in between.

use super::{Array, Datum, Element, Machine, Step};
use crate::base::{Float, FloatFormat, Int, Result};
use crate::graph::{Value, ValueId};
use crate::interned::ShapedType;

/// `i32`, `i64`, `f32` or `f64`.
pub trait Native: sealed::Number {}

mod sealed {
    use super::{Datum, Element};

    pub trait Number: Copy + Default + 'static {
        const ELEMENT: Element;

        /// The datum is of this kind, or poison.
        fn of(datum: &Datum) -> Option<Self>;
        fn datum(self) -> Datum;
        fn read(bytes: &[u8], place: usize) -> Self;
        fn write(self, bytes: &mut [u8]);
    }
}

macro_rules! natives {
    ($($ty:ty: $element:expr, $variant:ident, |$held:ident| $of:expr, |$this:ident| $datum:expr;)*) => {$(
        impl Native for $ty {}

        impl sealed::Number for $ty {
            const ELEMENT: Element = $element;

            #[inline(always)]
            fn of(datum: &Datum) -> Option<Self> {
                if let Datum::$variant($held) = datum { Some($of) } else { None }
            }

            #[inline(always)]
            fn datum(self) -> Datum {
                let $this = self;
                Datum::$variant($datum)
            }

            #[inline(always)]
            fn read(bytes: &[u8], place: usize) -> Self {
                Self::from_le_bytes(bytes.as_chunks().0[place])
            }

            #[inline(always)]
            fn write(self, bytes: &mut [u8]) {
                bytes.copy_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}

natives! {
    i32: Element::Int(32), Int, |it| it.narrow_bits()? as i32, |it| Int::new(32, it.into());
    i64: Element::Int(64), Int, |it| it.narrow_bits()? as i64, |it| Int::new(64, it);
    f32: Element::Float(FloatFormat::F32), Float, |it| f32::from_bits(it.to_bits() as u32), |it| Float::from(it);
    f64: Element::Float(FloatFormat::F64), Float, |it| f64::from_bits(it.to_bits() as u64), |it| Float::from(it);
}

/// A faster step for a [lanewise](super::lanewise) op whose operands and result are all `T`, or
/// vectors or tensors of that. For any other op this gives `general` back.
///
/// `general` also takes over at poison, and wherever `compute` has no answer.
pub fn shortcut<'a, T: Native, const N: usize>(
    operands: [Value<'a>; N],
    result: Value<'a>,
    compute: impl Fn([T; N]) -> Option<T> + 'a,
    general: Step<'a>,
) -> Step<'a> {
    let shaped = result.ty().cast::<ShapedType>();
    let element = Element::of(shaped.map_or(result.ty(), ShapedType::element_type));
    if element != T::ELEMENT || operands.iter().any(|operand| operand.ty() != result.ty()) {
        return general;
    }
    let (operands, result) = (operands.map(Value::id), result.id());
    if shaped.is_some() {
        return Box::new(move |machine| match on_arrays(machine, operands, &compute) {
            Some(array) => array.map(|array| machine.set(result, array)),
            None => general(machine),
        });
    }
    Box::new(move |machine| {
        let mut numbers = [T::default(); N];
        for (index, slot) in numbers.iter_mut().enumerate() {
            let Some(number) = T::of(machine.get(operands[index])) else { return general(machine) };
            *slot = number;
        }
        let Some(number) = compute(numbers) else { return general(machine) };
        machine.set(result, number.datum());
        Ok(())
    })
}

fn on_arrays<T: Native, const N: usize>(
    machine: &Machine<'_>,
    operands: [ValueId; N],
    compute: impl Fn([T; N]) -> Option<T>,
) -> Option<Result<Array>> {
    let shape = machine.get(*operands.first()?).shape();
    let mut inputs = [&[][..]; N];
    for (input, operand) in inputs.iter_mut().zip(operands) {
        let Datum::Array(array) = machine.get(operand) else { return None };
        *input =
            array.bytes().filter(|_| array.shape() == shape && array.element() == T::ELEMENT)?;
    }
    let mut is_whole = true;
    let array = Array::from_bytes(machine.memory(), T::ELEMENT, shape, |out| {
        for (place, bytes) in out.chunks_exact_mut(size_of::<T>()).enumerate() {
            match compute(inputs.map(|input| T::read(input, place))) {
                Some(number) => number.write(bytes),
                None => is_whole = false,
            }
        }
    });
    is_whole.then_some(array)
}
