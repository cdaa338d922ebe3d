//! The builtin attributes and locations.

use std::borrow::Cow;

use super::Writer;
use crate::base::Int;
use crate::bytecode::codes::attr as code;
use crate::interned::attrs::{AttrData, Payload};
use crate::interned::{
    Attr, ComplexType, DenseArrayAttr, DenseElementsAttr, FloatType, Location, LocationKind,
    StringAttr, SymbolRefAttr, TypeId,
};

impl<'a> Writer<'a> {
    /// Writes nothing for an attribute that has no encoding.
    pub(super) fn builtin_attr(&mut self, attr: Attr<'a>) -> &mut Self {
        let context = self.context;
        match attr.data() {
            AttrData::Unit => self.varint(code::UNIT),
            AttrData::Integer(ty, value) => self.varint(code::INTEGER).ty(*ty).int(value),
            AttrData::Float(value) => {
                let ty = FloatType::get(context, value.format());
                self.varint(code::FLOAT)
                    .ty(ty)
                    .int(&Int::from_unsigned(ty.width(), value.to_bits()))
            }
            AttrData::String(_) => match StringAttr::known(attr) {
                text if text.ty() == TypeId::NONE => self.varint(code::STRING).string(text.bytes()),
                text => self.varint(code::TYPED_STRING).string(text.bytes()).ty(text.ty()),
            },
            AttrData::Type(ty) => self.varint(code::TYPE).ty(*ty),
            AttrData::SymbolRef(path) if path.len() == 1 => {
                self.varint(code::FLAT_SYMBOL_REF).attr(path[0])
            }
            AttrData::SymbolRef(_) => {
                let symbol = SymbolRefAttr::known(attr);
                let nested =
                    symbol.path().skip(1).map(|name| SymbolRefAttr::get(context, name, []));
                self.varint(code::SYMBOL_REF).attr(symbol.root()).list(nested, Self::attr)
            }
            AttrData::Array(items) => {
                self.varint(code::ARRAY).list(items.iter().copied(), Self::attr)
            }
            AttrData::Dictionary(entries) => self
                .varint(code::DICTIONARY)
                .list(entries, |writer, &(name, value)| writer.attr(name).attr(value)),
            AttrData::DenseArray(_) => {
                let (array, mut bytes) = (DenseArrayAttr::known(attr), Vec::new());
                array.bits().for_each(|value| value.write_le_bytes(&mut bytes));
                self.varint(code::DENSE_ARRAY).ty(array.element_type());
                self.varint(array.len() as u64).blob(&bytes)
            }
            AttrData::Dense(_) => self.dense_elements(DenseElementsAttr::known(attr)),
            &AttrData::Sparse(ty, indices, values) => {
                self.varint(code::SPARSE).ty(ty).attr(indices).attr(values)
            }
            &AttrData::DenseResource(ty, id) => {
                let number = self.resources.number(id);
                self.varint(code::DENSE_RESOURCE).ty(ty).varint(number as u64)
            }
            AttrData::Distinct(_, referenced) => self.varint(code::DISTINCT).attr(*referenced),
            AttrData::AffineMap(_)
            | AttrData::IntegerSet(_)
            | AttrData::StridedLayout(..)
            | AttrData::Location(_)
            | AttrData::Dialect(_)
            | AttrData::Opaque(..) => self,
        }
    }

    fn dense_elements(&mut self, dense: DenseElementsAttr<'a>) -> &mut Self {
        if let Payload::Strings(strings) = dense.payload() {
            self.varint(code::DENSE_STRINGS).ty(dense.ty()).varint(dense.is_splat().into());
            return strings.iter().fold(self, Self::string);
        }
        self.varint(code::DENSE_NUMBERS).ty(dense.ty());
        let element = dense.element_type();
        match dense.raw() {
            _ if element.cast().map_or(element, ComplexType::element_type).bit_width()
                == Some(0) =>
            {
                self.blob(&[])
            }
            Cow::Owned(bytes) => self.blob(&bytes),
            Cow::Borrowed(bytes) => {
                self.out.count(bytes.len()).lend(bytes);
                self
            }
        }
    }

    /// Writes nothing for the location of a dialect.
    pub(super) fn builtin_location(&mut self, location: Location) -> &mut Self {
        match location.kind(self.context) {
            LocationKind::Dialect(_) => self,
            LocationKind::Unknown => self.varint(code::UNKNOWN_LOCATION),
            LocationKind::File { file, start, end } if start == end => self
                .varint(code::FILE_PLACE)
                .attr(file)
                .varint(start.0.into())
                .varint(start.1.into()),
            LocationKind::File { file, start, end } => {
                let on_one_line = [start.0, start.1, end.1];
                let on_several = [start.0, start.1, end.0, end.1];
                let numbers: &[u32] = if start.0 == end.0 { &on_one_line } else { &on_several };
                let numbers = numbers.iter().map(|&number| number.into());
                self.varint(code::FILE_RANGE).attr(file).list(numbers, Self::varint)
            }
            LocationKind::Name(name, child) => {
                self.varint(code::NAMED_LOCATION).attr(name).location(child)
            }
            LocationKind::CallSite { callee, caller } => {
                self.varint(code::CALL_SITE).location(callee).location(caller)
            }
            LocationKind::Fused(parts, None) => {
                self.varint(code::FUSED).list(parts.iter().copied(), Self::location)
            }
            LocationKind::Fused(parts, Some(metadata)) => self
                .varint(code::FUSED_WITH_METADATA)
                .list(parts.iter().copied(), Self::location)
                .attr(metadata),
        }
    }
}
