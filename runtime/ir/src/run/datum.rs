//! What a value is while a program runs.

use std::any::Any;
use std::fmt;
use std::rc::Rc;

use super::{Array, Buffer, Element};
use crate::base::{Diagnostic, Float, Int, Result, Sign};
use crate::interned::{AttrId, BaseMemRefType, DYNAMIC, MemRefType, ShapedType, Type, VectorType};

/// What a value is while a program runs. It is cheap to clone.
#[derive(Clone, Default)]
#[non_exhaustive]
pub enum Datum {
    /// The outcome of an op that was misused. It spreads to what is computed from it.
    #[default]
    Poison,
    /// An integer, or an index, which has 64 bits.
    Int(Int),
    /// A float.
    Float(Float),
    /// The real and the imaginary part of a complex number.
    Complex(Rc<[Float; 2]>),
    /// A vector or a tensor.
    Array(Array),
    /// A memref.
    Buffer(Buffer),
    /// A constant of any other type, as a folder gives it, or the symbol of a function.
    Attr(AttrId),
    /// Whatever a dialect likes, for a type of its own.
    Other(Rc<dyn OtherDatum>),
}

/// What a [`Datum::Other`] may hold: anything that can be compared and shown.
pub trait OtherDatum: Any + fmt::Debug {
    /// Whether the other is of the same type, and equal.
    fn equals(&self, other: &dyn OtherDatum) -> bool;
}

impl<T: Any + fmt::Debug + PartialEq> OtherDatum for T {
    fn equals(&self, other: &dyn OtherDatum) -> bool {
        (other as &dyn Any).downcast_ref() == Some(self)
    }
}

impl From<Int> for Datum {
    #[inline]
    fn from(number: Int) -> Self {
        Self::Int(number)
    }
}

impl From<bool> for Datum {
    #[inline]
    fn from(flag: bool) -> Self {
        Self::Int(flag.into())
    }
}

impl From<Float> for Datum {
    #[inline]
    fn from(number: Float) -> Self {
        Self::Float(number)
    }
}

impl From<[Float; 2]> for Datum {
    fn from(parts: [Float; 2]) -> Self {
        Self::Complex(Rc::new(parts))
    }
}

impl From<Array> for Datum {
    fn from(array: Array) -> Self {
        Self::Array(array)
    }
}

impl From<Buffer> for Datum {
    fn from(buffer: Buffer) -> Self {
        Self::Buffer(buffer)
    }
}

/// `None` is poison.
impl<T: Into<Datum>> From<Option<T>> for Datum {
    #[inline]
    fn from(datum: Option<T>) -> Self {
        datum.map_or(Self::Poison, T::into)
    }
}

impl Datum {
    /// An index.
    #[inline]
    pub fn index(number: i64) -> Self {
        Self::Int(Int::new(64, number))
    }

    /// A datum of a dialect's own.
    pub fn other(held: impl OtherDatum) -> Self {
        Self::Other(Rc::new(held))
    }

    /// Whether it is poison as a whole. An array may also have poison in some elements.
    #[inline]
    pub fn is_poison(&self) -> bool {
        matches!(self, Self::Poison)
    }

    #[cold]
    fn is_not(&self, wanted: &str) -> Diagnostic {
        Diagnostic::error(format!("needs {wanted}, but got {self:?}"))
    }

    /// The integer that it is. Like the methods below, this fails for anything else, poison too.
    #[inline]
    pub fn as_int(&self) -> Result<&Int> {
        if let Self::Int(number) = self { Ok(number) } else { Err(self.is_not("an integer")) }
    }

    /// The integer that it is, read as signed.
    #[inline]
    pub fn as_i64(&self) -> Result<i64> {
        self.as_int()?.to_i64().ok_or_else(|| self.is_not("an integer of 64 bits"))
    }

    /// Whether the integer that it is has any bit set.
    #[inline]
    pub fn as_bool(&self) -> Result<bool> {
        if let Self::Int(flag) = self {
            Ok(!flag.is_zero())
        } else {
            Err(self.is_not("true or false"))
        }
    }

    /// The float that it is.
    #[inline]
    pub fn as_float(&self) -> Result<Float> {
        if let Self::Float(number) = self { Ok(*number) } else { Err(self.is_not("a float")) }
    }

    /// The vector or tensor that it is.
    #[inline]
    pub fn as_array(&self) -> Result<&Array> {
        if let Self::Array(array) = self {
            Ok(array)
        } else {
            Err(self.is_not("a vector or a tensor"))
        }
    }

    /// The vector or tensor that it is, to change.
    pub fn into_array(self) -> Result<Array> {
        if let Self::Array(array) = self {
            Ok(array)
        } else {
            Err(self.is_not("a vector or a tensor"))
        }
    }

    /// The memref that it is.
    #[inline]
    pub fn as_buffer(&self) -> Result<&Buffer> {
        if let Self::Buffer(buffer) = self { Ok(buffer) } else { Err(self.is_not("a memref")) }
    }

    /// What it holds as [`Other`](Self::Other).
    pub fn as_other<T: Any>(&self) -> Result<&T> {
        let held =
            if let Self::Other(held) = self { (&**held as &dyn Any).downcast_ref() } else { None };
        held.ok_or_else(|| self.is_not(std::any::type_name::<T>()))
    }

    /// The sizes of an array or a buffer. A scalar has none.
    pub fn shape(&self) -> &[i64] {
        match self {
            Self::Array(array) => array.shape(),
            Self::Buffer(buffer) => buffer.sizes(),
            _ => &[],
        }
    }

    /// A number as C's `printf` gives it, with 6 digits for a float. Poison is an error.
    pub fn printed(&self, sign: Sign) -> Result<String> {
        match self {
            Self::Int(number) => Ok(number.display(sign).to_string()),
            Self::Float(number) => Ok(general(number.to_f64())),
            Self::Complex(parts) => {
                Ok(format!("({},{})", general(parts[0].to_f64()), general(parts[1].to_f64())))
            }
            _ => Err(Diagnostic::error(format!("prints {self:?}"))),
        }
    }

    /// Whether a value of a type can be this. Poison fits any type, and anything fits a dialect's.
    pub fn fits(&self, ty: Type<'_>) -> bool {
        let Some(shaped) = ty.cast::<ShapedType>().filter(|_| !self.is_poison()) else {
            return Element::of(ty).holds(self);
        };
        let (element, wanted) = match self {
            Self::Array(array) if !ty.is::<BaseMemRefType>() => {
                (array.element(), shaped.element_type())
            }
            Self::Buffer(buffer) if ty.is::<BaseMemRefType>() => {
                (buffer.element(), lane_type(shaped.element_type()))
            }
            _ => return false,
        };
        let scalable = ty.cast().map_or(&[][..], VectorType::scalable_dims);
        let size_fits = |dim: usize, wanted: i64| {
            let size = self.shape()[dim];
            wanted == DYNAMIC
                || size == wanted
                || (scalable.get(dim) == Some(&true) && size % wanted == 0)
        };
        let shape_fits = shaped.shape().is_none_or(|shape| {
            shape.len() == self.shape().len()
                && shape.iter().enumerate().all(|(dim, &size)| size_fits(dim, size))
        });
        let layout_fits = match (self, ty.cast::<MemRefType>()) {
            (Self::Buffer(buffer), Some(ty)) => shape_fits && buffer.has_layout_of(ty),
            _ => true,
        };
        element == Element::of(wanted) && shape_fits && layout_fits
    }
}

/// What `%g` makes of a number.
fn general(number: f64) -> String {
    if number.is_nan() {
        return if number.is_sign_negative() { "-nan" } else { "nan" }.into();
    }
    let without_zeros = |digits: &str| match digits.contains('.') {
        true => digits.trim_end_matches('0').trim_end_matches('.').to_owned(),
        false => digits.to_owned(),
    };
    let scientific = format!("{number:.5e}");
    match scientific
        .split_once('e')
        .and_then(|(digits, power)| Some((digits, power.parse::<i32>().ok()?)))
    {
        Some((_, power @ -4..6)) => without_zeros(&format!("{number:.*}", (5 - power) as usize)),
        Some((digits, power)) => format!("{}e{power:+03}", without_zeros(digits)),
        None => scientific,
    }
}

/// The scalars in an element of a memref.
pub(super) fn lane_type(element: Type<'_>) -> Type<'_> {
    element.cast().map_or(element, VectorType::element_type)
}

/// How messages speak of it.
impl fmt::Debug for Datum {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Poison => f.write_str("poison"),
            Self::Int(flag) if flag.width() == 1 => write!(f, "{}", !flag.is_zero()),
            Self::Int(number) => write!(f, "{}", number.display(Sign::Signed)),
            Self::Float(number) => write!(f, "{number}"),
            Self::Complex(parts) => write!(f, "({}, {})", parts[0], parts[1]),
            Self::Array(array) => write!(f, "an array of shape {:?}", array.shape()),
            Self::Buffer(buffer) => write!(f, "a buffer of shape {:?}", buffer.sizes()),
            Self::Attr(_) => f.write_str("an attribute"),
            Self::Other(held) => held.fmt(f),
        }
    }
}
