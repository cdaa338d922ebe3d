//! The builtin types.

use super::Reader;
use crate::base::{Diagnostic, Result};
use crate::bytecode::codes::ty as code;
use crate::interned::{
    AttrId, ComplexType, FloatType, FunctionType, IntegerType, MemRefType, RankedTensorType,
    TupleType, Type, TypeId, UnrankedMemRefType, UnrankedTensorType, VectorType,
};

impl<'a> Reader<'a> {
    pub(super) fn builtin_type(&mut self) -> Result<Type<'a>> {
        let (context, code) = (self.context, self.varint()?);
        Ok(match code {
            code::NONE => context.ty(TypeId::NONE),
            code::INDEX => context.ty(TypeId::INDEX),
            code::INTEGER => self.integer_type()?,
            code::COMPLEX => *ComplexType::get(context, self.ty()?)?,
            code::TUPLE => *TupleType::get(context, self.list(Self::ty)?),
            code::FUNCTION => {
                *FunctionType::get(context, self.list(Self::ty)?, self.list(Self::ty)?)
            }
            code::VECTOR => *VectorType::get(context, &self.shape()?, self.ty()?)?,
            code::SCALABLE_VECTOR => {
                let scalable = self.list(Self::bool)?;
                *VectorType::scalable(context, &self.shape()?, &scalable, self.ty()?)?
            }
            code::TENSOR | code::TENSOR_WITH_ENCODING => {
                let encoding = self.attr_if(code == code::TENSOR_WITH_ENCODING)?;
                *RankedTensorType::with_encoding(context, &self.shape()?, self.ty()?, encoding)?
            }
            code::UNRANKED_TENSOR => *UnrankedTensorType::get(context, self.ty()?)?,
            code::MEMREF | code::MEMREF_IN_SPACE => {
                let space = self.attr_if(code == code::MEMREF_IN_SPACE)?;
                let (shape, element, layout) = (self.shape()?, self.ty()?, self.attr()?.id());
                *MemRefType::with_layout(context, &shape, element, Some(layout), space)?
            }
            code::UNRANKED_MEMREF | code::UNRANKED_MEMREF_IN_SPACE => {
                let space = self.attr_if(code == code::UNRANKED_MEMREF_IN_SPACE)?;
                *UnrankedMemRefType::get(context, self.ty()?, space)?
            }
            _ => match code::FLOATS.iter().find(|float| float.0 == code) {
                Some(&(_, format)) => *FloatType::get(context, format),
                None => return Err(Diagnostic::error(format_args!("unknown type code {code}"))),
            },
        })
    }

    fn integer_type(&mut self) -> Result<Type<'a>> {
        let bits = self.varint()?;
        match (u32::try_from(bits >> 2), code::SIGNEDNESS.get(bits as usize & 3)) {
            (Ok(width @ ..=IntegerType::MAX_WIDTH), Some(&signedness)) => {
                Ok(*IntegerType::with_signedness(self.context, width, signedness))
            }
            _ => Err(Diagnostic::error("invalid width or signedness of an integer type")),
        }
    }

    fn shape(&mut self) -> Result<Vec<i64>> {
        self.list(Self::signed_varint)
    }

    pub(super) fn attr_if(&mut self, is_there: bool) -> Result<Option<AttrId>> {
        Ok(if is_there { Some(self.attr()?.id()) } else { None })
    }
}
