//! Between attributes and data.

use super::{Array, Datum, Element, Machine, Places};
use crate::base::{Diagnostic, Result};
use crate::interned::attrs::Payload;
use crate::interned::{
    ArrayAttr, Attr, BaseMemRefType, DenseElementsAttr, DenseResourceAttr, FloatAttr, IntegerAttr,
    RankedTensorType, ShapedType, SparseElementsAttr, Type, VectorType,
};

/// The number that an attribute is, if it is one.
fn scalar(attr: Attr<'_>) -> Option<Datum> {
    if let Some(parts) = attr.cast::<ArrayAttr>().filter(|parts| parts.len() == 2) {
        let mut parts = parts.iter().map(|part| part.cast().map(FloatAttr::value));
        return Some([parts.next()??, parts.next()??].into());
    }
    let integer = attr.cast::<IntegerAttr>().map(|it| it.value().clone().into());
    integer.or_else(|| attr.cast::<FloatAttr>().map(|it| it.value().into()))
}

impl<'a> Machine<'a> {
    /// What a constant of a type is. An attribute that is no number, and holds none, stays as it is.
    pub fn datum_of(&self, attr: Attr<'_>, ty: Type<'_>) -> Result<Datum> {
        if attr.has_interface("PoisonAttrInterface") {
            return self.poison_of(ty);
        }
        let Some(shaped) = ty.cast::<ShapedType>() else {
            let number = scalar(attr).filter(|_| Element::of(ty) != Element::Other);
            return Ok(number.unwrap_or(Datum::Attr(attr.id())));
        };
        if let Some(dense) = attr.cast::<DenseElementsAttr>() {
            return self.dense(dense).map(Datum::Array);
        }
        if let Some(sparse) = attr.cast::<SparseElementsAttr>() {
            return self.sparse(sparse).map(Datum::Array);
        }
        let Some(resource) = attr.cast::<DenseResourceAttr>() else {
            return Ok(Datum::Attr(attr.id()));
        };
        let element = Element::of(shaped.element_type());
        let wanted =
            resource.ty().num_elements().map(|count| i128::from(count) * element.size() as i128);
        let bytes = resource
            .bytes()
            .filter(|bytes| Some(bytes.len() as i128) == wanted && element != Element::Other);
        let bytes = bytes.ok_or_else(|| {
            Diagnostic::error(format!(
                "needs the resource '{}' to hold a '{}'",
                resource.name(),
                resource.ty()
            ))
        })?;
        let shape = resource.ty().shape().unwrap_or_default();
        Array::from_bytes(self.memory(), element, shape, |out| out.copy_from_slice(bytes))
            .map(Datum::Array)
    }

    /// The poison of a type. If that is a vector or a tensor of a known shape, each element is.
    pub fn poison_of(&self, ty: Type<'_>) -> Result<Datum> {
        let Some(shaped) = ty
            .cast::<ShapedType>()
            .filter(|it| it.has_static_shape() && !ty.is::<BaseMemRefType>())
        else {
            return Ok(Datum::Poison);
        };
        let element = Element::of(shaped.element_type());
        Array::filled(self.memory(), element, &self.shape_of(shaped), &Datum::Poison)
            .map(Datum::Array)
    }

    fn dense(&self, dense: DenseElementsAttr<'_>) -> Result<Array> {
        let (element, shape) = (Element::of(dense.element_type()), self.shape_of(dense.ty()));
        match dense.payload() {
            Payload::Bytes(bytes) if element != Element::Other => {
                Array::from_bytes(self.memory(), element, &shape, |out| {
                    // A splat holds its one element.
                    out.chunks_exact_mut(bytes.len().max(1))
                        .for_each(|chunk| chunk.copy_from_slice(&bytes[..chunk.len()]));
                })
            }
            _ => Array::from_fn(self.memory(), element, &shape, |place| {
                Ok(dense.element(place).map(|attr| Datum::Attr(attr.id())).into())
            }),
        }
    }

    fn sparse(&self, sparse: SparseElementsAttr<'_>) -> Result<Array> {
        let (indices, values) = (self.dense(sparse.indices())?, self.dense(sparse.values())?);
        let shape = self.shape_of(sparse.ty());
        let mut array = Array::from_bytes(self.memory(), values.element(), &shape, |_| {})?;
        let indices = indices.iter().map(|index| index.as_i64()).collect::<Result<Vec<_>>>()?;
        // Of two values for one index, the first counts.
        for (entry, index) in indices.chunks_exact(shape.len().max(1)).enumerate().rev() {
            array
                .set(Places::all(&shape).at(&index[..shape.len()])? as usize, &values.get(entry))?;
        }
        Ok(array)
    }

    /// The constant that a datum of a type is. A buffer gives a tensor of its elements. There is none
    /// for what holds poison, or is a dialect's own.
    pub fn attr_of(&self, datum: &Datum, ty: Type<'a>) -> Option<Attr<'a>> {
        let context = self.context();
        match datum {
            Datum::Int(number) => {
                IntegerAttr::from_int(context, ty, number.clone()).ok().map(|it| *it)
            }
            Datum::Float(number) => Some(*FloatAttr::get(context, *number)),
            Datum::Complex(parts) => {
                Some(*ArrayAttr::get(context, parts.map(|it| FloatAttr::get(context, it))))
            }
            Datum::Attr(attr) => Some(context.attr(*attr)),
            Datum::Buffer(buffer) => self.attr_of(&buffer.to_array().ok()?.into(), ty),
            Datum::Array(array) => {
                let element = ty.cast::<ShapedType>()?.element_type();
                let ty = match ty.cast::<VectorType>() {
                    Some(_) => *VectorType::get(context, array.shape(), element).ok()?,
                    None if ty
                        .cast::<RankedTensorType>()
                        .is_some_and(|it| it.shape() == array.shape()) =>
                    {
                        ty
                    }
                    None => *RankedTensorType::get(context, array.shape(), element).ok()?,
                };
                DenseElementsAttr::intern(ty, Payload::Bytes(array.bytes()?.to_vec().into()))
                    .ok()
                    .map(|it| *it)
            }
            Datum::Poison | Datum::Other(_) => None,
        }
    }
}
