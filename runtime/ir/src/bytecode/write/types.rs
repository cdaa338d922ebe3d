//! The builtin types.

use super::Writer;
use crate::bytecode::codes::ty as code;
use crate::interned::types::{Container, Shaped, TypeData};
use crate::interned::{AffineMapAttr, Type, TypeId};

impl<'a> Writer<'a> {
    /// Writes nothing for a type that has no encoding.
    pub(super) fn builtin_type(&mut self, ty: Type<'a>) -> &mut Self {
        match ty.data() {
            TypeData::None => self.varint(code::NONE),
            TypeData::Index => self.varint(code::INDEX),
            &TypeData::Integer(width, signedness) => {
                let sign = code::SIGNEDNESS.iter().take_while(|&&it| it != signedness).count();
                self.varint(code::INTEGER).varint(u64::from(width) << 2 | sign as u64)
            }
            TypeData::Float(format) => match code::FLOATS.iter().find(|it| it.1 == *format) {
                Some(&(code, _)) => self.varint(code),
                None => self,
            },
            TypeData::Complex(element) => self.varint(code::COMPLEX).ty(*element),
            TypeData::Tuple(members) => self.varint(code::TUPLE).type_list(members),
            TypeData::Function(types, inputs) => {
                let (inputs, results) = types.split_at(*inputs);
                self.varint(code::FUNCTION).type_list(inputs).type_list(results)
            }
            TypeData::Shaped(shaped) => self.shaped_type(shaped),
            TypeData::Dialect(_) | TypeData::Opaque(_) => self,
        }
    }

    fn type_list(&mut self, types: &[TypeId]) -> &mut Self {
        self.list(types.iter().copied(), Self::ty)
    }

    fn shaped_type(&mut self, shaped: &Shaped) -> &mut Self {
        let Shaped { container, ranked, element, layout, memory_space, .. } = *shaped;
        match (container, ranked, layout, memory_space) {
            (Container::Vector, ..) if shaped.scalable.contains(&true) => {
                self.varint(code::SCALABLE_VECTOR).list(shaped.scalable.iter().copied(), Self::bool)
            }
            (Container::Vector, ..) => self.varint(code::VECTOR),
            (Container::Tensor, false, ..) => self.varint(code::UNRANKED_TENSOR),
            (Container::Tensor, true, None, _) => self.varint(code::TENSOR),
            (Container::Tensor, true, Some(encoding), _) => {
                self.varint(code::TENSOR_WITH_ENCODING).attr(encoding)
            }
            (Container::MemRef, false, _, None) => self.varint(code::UNRANKED_MEMREF),
            (Container::MemRef, false, _, Some(space)) => {
                self.varint(code::UNRANKED_MEMREF_IN_SPACE).attr(space)
            }
            (Container::MemRef, true, _, None) => self.varint(code::MEMREF),
            (Container::MemRef, true, _, Some(space)) => {
                self.varint(code::MEMREF_IN_SPACE).attr(space)
            }
        };
        if !ranked {
            return self.ty(element);
        }
        self.list(shaped.shape.iter().copied(), Self::signed_varint).ty(element);
        if container == Container::MemRef {
            let identity = || AffineMapAttr::identity(self.context, shaped.shape.len()).id();
            self.attr(layout.unwrap_or_else(identity));
        }
        self
    }
}
