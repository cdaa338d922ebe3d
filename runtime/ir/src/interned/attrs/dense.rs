//! Constant vectors and tensors with every element stated.

use bytes::Bytes;

use super::{ArrayAttr, Attr, AttrData, AttrId, FloatAttr, IntegerAttr, StringAttr};
use crate::base::{Diagnostic, Float, Int, Result};
use crate::context::Context;
use crate::interned::views::attr_view;
use crate::interned::{ComplexType, FloatType, ShapedType, Type, TypeId};

#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Dense {
    pub(crate) ty: TypeId,
    /// Whether the payload is one element that stands for all. Equal elements are always so kept.
    pub(crate) splat: bool,
    pub(crate) payload: Payload,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Payload {
    /// Each number, or part of a complex number, in whole bytes, the least significant first.
    Bytes(Bytes),
    Strings(Box<[Box<[u8]>]>),
}

/// The type of the numbers in an element, and how many an element has.
fn parts(element: Type<'_>) -> Option<(Type<'_>, usize)> {
    match element.cast::<ComplexType>() {
        Some(complex) => Some((complex.element_type(), 2)),
        None => element.is_number().then_some((element, 1)),
    }
}

fn part_width(element: Type<'_>) -> u32 {
    parts(element).and_then(|(part, _)| part.storage_width()).unwrap_or(0)
}

/// The bytes that a number takes. One of no bits still takes one, so that it can be counted.
fn part_size(element: Type<'_>) -> usize {
    part_width(element).div_ceil(8).max(1) as usize
}

fn element_size(element: Type<'_>) -> usize {
    part_size(element) * parts(element).map_or(1, |(_, count)| count)
}

fn error<T>(message: impl std::fmt::Display) -> Result<T> {
    Err(Diagnostic::error(message))
}

attr_view! {
    /// `dense<[1, 2]> : vector<2xi32>`. Its elements are in row-major order.
    ///
    /// Each constructor takes either every element, or one that stands for all.
    DenseElementsAttr<'a>(&'a Dense), AttrData::Dense(dense) => dense
}

impl<'a> DenseElementsAttr<'a> {
    /// The constant with these elements: numbers of its element type, arrays of two for a complex
    /// type, and strings for any other.
    pub fn get(
        context: &'a Context,
        ty: impl Into<TypeId>,
        elements: impl IntoIterator<Item: Into<AttrId>>,
    ) -> Result<Self> {
        let ty = context.ty(ty);
        let elements = elements.into_iter().map(|element| context.attr(element));
        let mismatch = |found: Attr<'_>| Diagnostic::error(format!("'{ty}' cannot hold {found}"));
        let Some((part, count)) = parts(ty.scalar_type()) else {
            let bytes = |attr: Attr<'_>| Some(attr.cast::<StringAttr>()?.bytes().into());
            let strings = elements.map(|attr| bytes(attr).ok_or_else(|| mismatch(attr)));
            return Self::intern(ty, Payload::Strings(strings.collect::<Result<_>>()?));
        };
        let bits = |attr: Attr<'_>| match attr.data() {
            AttrData::Integer(ty, value) if part == *ty => Ok(value.clone()),
            AttrData::Float(value) if part == FloatType::get(context, value.format()) => {
                Ok(Int::from_unsigned(value.format().width(), value.to_bits()))
            }
            _ => Err(mismatch(attr)),
        };
        let mut numbers = Vec::new();
        for element in elements {
            match element.cast::<ArrayAttr>() {
                Some(pair) if count == 2 && pair.len() == 2 => {
                    numbers.extend(pair.iter().map(bits).collect::<Result<Vec<_>>>()?);
                }
                _ if count == 1 => numbers.push(bits(element)?),
                _ => return Err(mismatch(element)),
            }
        }
        Self::from_bits(context, ty, numbers)
    }

    /// The constant with one value in every element.
    pub fn splat(
        context: &'a Context,
        ty: impl Into<TypeId>,
        value: impl Into<AttrId>,
    ) -> Result<Self> {
        Self::get(context, ty, [value])
    }

    /// The constant of integers or indices with these values, wrapped to the element's width.
    pub fn from_i64s(
        context: &'a Context,
        ty: impl Into<TypeId>,
        values: impl IntoIterator<Item = i64>,
    ) -> Result<Self> {
        let ty = context.ty(ty);
        if !ty.scalar_type().is_int_or_index() {
            return error(format_args!("'{ty}' cannot hold integers"));
        }
        let width = part_width(ty.scalar_type());
        Self::from_bits(context, ty, values.into_iter().map(|value| Int::new(width, value)))
    }

    /// The constant with these floats, rounded to the element's format.
    pub fn from_floats(
        context: &'a Context,
        ty: impl Into<TypeId>,
        values: impl IntoIterator<Item = Float>,
    ) -> Result<Self> {
        let ty = context.ty(ty);
        let Some(element) = ty.scalar_type().cast::<FloatType>() else {
            return error(format_args!("'{ty}' cannot hold floats"));
        };
        let bits = |value: Float| value.convert(element.format(), Default::default()).0.to_bits();
        let values =
            values.into_iter().map(|value| Int::from_unsigned(element.width(), bits(value)));
        Self::from_bits(context, ty, values)
    }

    /// The constant whose numbers have these bits. A complex element takes two.
    pub fn from_bits(
        context: &'a Context,
        ty: impl Into<TypeId>,
        values: impl IntoIterator<Item = Int>,
    ) -> Result<Self> {
        let ty = context.ty(ty);
        let (width, size) = (part_width(ty.scalar_type()), part_size(ty.scalar_type()));
        let numeric = parts(ty.scalar_type()).is_some();
        let mut bytes = Vec::new();
        for (index, value) in values.into_iter().enumerate() {
            if !numeric || value.width() != width {
                return error(format_args!("'{ty}' cannot hold a value of {} bits", value.width()));
            }
            value.write_le_bytes(&mut bytes);
            bytes.resize((index + 1) * size, 0);
        }
        Self::intern(
            ty,
            if numeric { Payload::Bytes(bytes.into()) } else { Payload::Strings([].into()) },
        )
    }

    /// The payload must suit the element type, and have no bit set above a number's width.
    pub(crate) fn intern(ty: Type<'a>, mut payload: Payload) -> Result<Self> {
        let Some(shaped) = ty.cast::<ShapedType>().filter(|ty| ty.has_static_shape()) else {
            return error("elements literal type must have static shape");
        };
        let size = element_size(shaped.element_type());
        let (count, splat) = match &payload {
            Payload::Bytes(bytes) if bytes.len() % size != 0 => {
                return error("expected both parts of each complex element");
            }
            Payload::Bytes(bytes) => (bytes.len() / size, repeats(bytes, size)),
            Payload::Strings(strings) => (strings.len(), repeats(strings, 1)),
        };
        if count != 1 && shaped.num_elements() != Some(count as i64) {
            return error(format_args!("'{ty}' cannot hold {count} elements"));
        }
        if splat && count > 1 {
            payload = match payload {
                Payload::Bytes(bytes) => Payload::Bytes(Bytes::copy_from_slice(&bytes[..size])),
                Payload::Strings(strings) => Payload::Strings(strings[..1].into()),
            };
        }
        let dense = Dense { ty: ty.id(), splat, payload };
        Ok(Self::known(Attr::intern(ty.context(), AttrData::Dense(dense))))
    }

    pub(crate) fn payload(self) -> &'a Payload {
        &self.1.payload
    }

    /// The type, whose shape is static.
    pub fn ty(self) -> ShapedType<'a> {
        ShapedType::known(self.context().ty(self.1.ty))
    }

    /// The type of each element.
    pub fn element_type(self) -> Type<'a> {
        self.ty().element_type()
    }

    /// How many elements it has, or `usize::MAX` if that is more. A splat can have billions.
    pub fn len(self) -> usize {
        self.ty().num_elements().and_then(|count| count.try_into().ok()).unwrap_or(usize::MAX)
    }

    /// Whether it has no element.
    pub fn is_empty(self) -> bool {
        self.len() == 0
    }

    /// Whether all its elements are one value.
    pub fn is_splat(self) -> bool {
        self.1.splat
    }

    /// The value of all its elements, if they are one.
    pub fn splat_value(self) -> Option<Attr<'a>> {
        self.1.splat.then(|| self.stored_element(0))
    }

    /// The element at a row-major index.
    pub fn element(self, index: usize) -> Option<Attr<'a>> {
        (index < self.len()).then(|| self.stored_element(self.stored_index(index)))
    }

    /// Every element.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Attr<'a>> + Clone {
        (0..self.len()).map(move |index| self.stored_element(self.stored_index(index)))
    }

    /// Every element, if they are integers or indices.
    pub fn ints(self) -> Option<impl ExactSizeIterator<Item = Int> + Clone> {
        let element = self.element_type();
        element.is_int_or_index().then(|| self.numbers())
    }

    /// Every element, if they are floats.
    pub fn floats(self) -> Option<impl ExactSizeIterator<Item = Float> + Clone> {
        let format = self.element_type().cast::<FloatType>()?.format();
        Some(self.numbers().map(move |bits| Float::from_bits(format, bits.low_bits())))
    }

    fn numbers(self) -> impl ExactSizeIterator<Item = Int> + Clone {
        let read = self.part_reader();
        (0..self.len()).map(move |index| read(self.stored_index(index)))
    }

    /// The same elements under another type that has as many, or any number if this is a splat.
    pub fn reshape(self, ty: impl Into<TypeId>) -> Result<Self> {
        let ty = self.same_elements(ty.into())?;
        Self::intern(ty, self.1.payload.clone())
    }

    /// The constant of another shape whose elements are at these row-major indices of this one.
    /// A splat stays one, and reads no index.
    pub fn gather(
        self,
        ty: impl Into<TypeId>,
        indices: impl IntoIterator<Item = usize>,
    ) -> Result<Self> {
        fn pick<T: Clone>(
            items: &[T],
            size: usize,
            indices: impl IntoIterator<Item = usize>,
        ) -> Result<Vec<T>> {
            let mut picked = Vec::new();
            for index in indices {
                let element = items.chunks_exact(size).nth(index);
                picked.extend_from_slice(element.ok_or_else(|| {
                    Diagnostic::error(format_args!("the constant has no element #{index}"))
                })?);
            }
            Ok(picked)
        }
        let ty = self.same_elements(ty.into())?;
        let payload = match &self.1.payload {
            payload if self.1.splat => payload.clone(),
            Payload::Bytes(bytes) => {
                Payload::Bytes(pick(bytes, element_size(self.element_type()), indices)?.into())
            }
            Payload::Strings(strings) => Payload::Strings(pick(strings, 1, indices)?.into()),
        };
        Self::intern(ty, payload)
    }

    fn same_elements(self, ty: TypeId) -> Result<Type<'a>> {
        let ty = self.context().ty(ty);
        if ty.scalar_type() != self.element_type() {
            return error(format_args!("'{ty}' cannot hold the elements of '{}'", self.ty()));
        }
        Ok(ty)
    }

    fn stored_index(self, index: usize) -> usize {
        if self.1.splat { 0 } else { index }
    }

    /// Reads the stored number at an index, counting the parts of a complex element apart.
    pub(crate) fn part_reader(self) -> impl Fn(usize) -> Int + Copy {
        let (width, size) = (part_width(self.element_type()), part_size(self.element_type()));
        let bytes: &[u8] = if let Payload::Bytes(bytes) = &self.1.payload { bytes } else { &[] };
        move |index| Int::from_le_bytes(width, &bytes[index * size..][..size])
    }

    fn stored_element(self, index: usize) -> Attr<'a> {
        let (context, element) = (self.context(), self.element_type());
        if let Payload::Strings(strings) = &self.1.payload {
            return *StringAttr::from_bytes(context, &strings[index], element);
        }
        let number = |ty: Type<'_>, index| {
            let bits = self.part_reader()(index);
            match ty.cast::<FloatType>() {
                Some(ty) => {
                    *FloatAttr::get(context, Float::from_bits(ty.format(), bits.low_bits()))
                }
                None => *IntegerAttr::intern(context, ty.id(), bits),
            }
        };
        match parts(element) {
            Some((part, 2)) => {
                *ArrayAttr::get(context, [0, 1].map(|i| number(part, 2 * index + i)))
            }
            _ => number(element, index),
        }
    }
}

/// Whether there are items, and they are their first `period` over and over.
fn repeats<T: PartialEq>(items: &[T], period: usize) -> bool {
    items.len() >= period && items[period..] == items[..items.len() - period]
}
