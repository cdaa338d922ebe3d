//! The builtin attributes and locations.

use super::Reader;
use super::entries::HeldAttr;
use crate::base::{Diagnostic, Float, Int, Result};
use crate::bytecode::codes::attr as code;
use crate::interned::attrs::Payload;
use crate::interned::{
    ArrayAttr, Attr, ComplexType, DenseArrayAttr, DenseElementsAttr, DenseResourceAttr,
    DictionaryAttr, DistinctAttr, FlatSymbolRefAttr, FloatAttr, FloatType, IntegerAttr, Location,
    LocationKind, ShapedType, SparseElementsAttr, StringAttr, SymbolRefAttr, TypeAttr, TypeId,
    UnitAttr,
};

impl<'a> Reader<'a> {
    pub(super) fn builtin_attr(&mut self) -> Result<HeldAttr> {
        let (context, code) = (self.context, self.varint()?);
        Ok(HeldAttr::Location(match code {
            code::UNKNOWN_LOCATION => Location::UNKNOWN,
            code::FILE_PLACE => Location::file(self.attr_as()?, self.line()?, self.line()?),
            code::FILE_RANGE => self.file_range()?,
            code::NAMED_LOCATION => Location::named(self.attr_as()?, self.location()?),
            code::CALL_SITE => Location::call_site(context, self.location()?, self.location()?),
            code::FUSED | code::FUSED_WITH_METADATA => {
                let parts = self.list(Self::location)?;
                for part in &parts {
                    // Those of a part that is fused itself are copied.
                    if let LocationKind::Fused(inner, _) = part.kind(context) {
                        self.spend(size_of_val(inner) as u64)?;
                    }
                }
                Location::fused(context, parts, self.attr_if(code == code::FUSED_WITH_METADATA)?)
            }
            _ => return self.other_attr(code).map(|attr| HeldAttr::Attr(attr.id())),
        }))
    }

    /// Reads the number of a line or a column.
    fn line(&mut self) -> Result<u32> {
        let number = self.varint()?;
        number.try_into().map_err(|_| self.at.error("a line or column exceeds 32 bits"))
    }

    fn file_range(&mut self) -> Result<Location> {
        let file = self.attr_as()?;
        let (start, end) = match self.list(Self::line)?[..] {
            [] => ((0, 0), (0, 0)),
            [line] => ((line, 0), (line, 0)),
            [line, column] => ((line, column), (line, column)),
            [line, column, end_column] => ((line, column), (line, end_column)),
            [line, column, end_line, end_column] => ((line, column), (end_line, end_column)),
            _ => return Err(Diagnostic::error("a range has at most four numbers")),
        };
        Ok(Location::range(file, start, end))
    }

    fn other_attr(&mut self, code: u64) -> Result<Attr<'a>> {
        let context = self.context;
        Ok(match code {
            code::UNIT => *UnitAttr::get(context),
            code::ARRAY => *ArrayAttr::get(context, self.list(Self::attr)?),
            code::DICTIONARY => *self.dictionary()?,
            code::STRING => *StringAttr::from_bytes(context, self.string()?, TypeId::NONE),
            code::TYPED_STRING => *StringAttr::from_bytes(context, self.string()?, self.ty()?),
            code::FLAT_SYMBOL_REF => *SymbolRefAttr::get(context, self.attr_as()?, []),
            code::SYMBOL_REF => {
                let root = self.attr_as()?;
                let nested = self.list(|reader| reader.attr_as().map(FlatSymbolRefAttr::name))?;
                *SymbolRefAttr::get(context, root, nested)
            }
            code::TYPE => *TypeAttr::get(context, self.ty()?),
            code::INTEGER => {
                let ty = self.ty()?;
                *IntegerAttr::from_int(context, ty, self.int(ty.storage_width().unwrap_or(0))?)?
            }
            code::FLOAT => {
                let format = self.ty_as::<FloatType>()?.format();
                let bits = self.int(format.width())?.low_bits();
                *FloatAttr::get(context, Float::from_bits(format, bits))
            }
            code::DENSE_RESOURCE => {
                let (ty, index) = (self.ty_as()?, self.varint()?);
                let index = self.at.index(index, self.resources.len(), "resource")?;
                *DenseResourceAttr::intern(context, ty, self.resources[index])
            }
            code::DENSE_ARRAY => *self.dense_array()?,
            code::DENSE_NUMBERS | code::DENSE_STRINGS => *self.dense_elements(code)?,
            code::SPARSE => *self.sparse_elements()?,
            code::DISTINCT => *DistinctAttr::create(context, self.attr()?),
            _ => return Err(Diagnostic::error(format_args!("unknown attribute code {code}"))),
        })
    }

    fn dictionary(&mut self) -> Result<DictionaryAttr<'a>> {
        let entries = self.list(|reader| Ok((reader.attr_as::<StringAttr>()?, reader.attr()?)))?;
        if entries.iter().any(|(name, _)| name.bytes().is_empty() || name.ty() != TypeId::NONE) {
            return Err(Diagnostic::error("expected valid attribute name"));
        }
        let (count, dictionary) = (entries.len(), DictionaryAttr::get(self.context, entries));
        if dictionary.len() != count {
            return Err(Diagnostic::error("duplicate key in dictionary attribute"));
        }
        Ok(dictionary)
    }

    fn dense_array(&mut self) -> Result<DenseArrayAttr<'a>> {
        let (element, count, bytes) = (self.ty()?, self.varint()?, self.blob()?);
        let width = element.storage_width().filter(|&width| width == 1 || width % 8 == 0);
        let width = width.ok_or_else(|| Diagnostic::error("invalid element type for an array"))?;
        let size = width.div_ceil(8) as usize;
        if count.checked_mul(size as u64) != Some(bytes.len() as u64) {
            let message = format!("{} bytes are not {count} values of {width} bits", bytes.len());
            return Err(Diagnostic::error(message));
        }
        self.spend(count.saturating_mul(size_of::<Int>() as u64))?;
        let value = |index: usize| Int::from_le_bytes(width, &bytes[index * size..][..size]);
        DenseArrayAttr::from_bits(self.context, element, (0..count as usize).map(value))
    }

    fn dense_elements(&mut self, code: u64) -> Result<DenseElementsAttr<'a>> {
        let ty = self.static_type()?;
        let complex = ty.element_type().cast::<ComplexType>();
        let number = complex.map_or(ty.element_type(), ComplexType::element_type);
        if number.is_number() != (code == code::DENSE_NUMBERS) {
            return Err(Diagnostic::error("the elements of a constant do not suit its type"));
        }
        if code == code::DENSE_STRINGS {
            let is_splat = self.varint()? != 0;
            let count = if is_splat { 1 } else { ty.num_elements().unwrap_or(i64::MAX) as u64 };
            let strings = (0..self.at.bounded(count)?).map(|_| self.string().map(Box::from));
            return DenseElementsAttr::intern(
                *ty,
                Payload::Strings(strings.collect::<Result<_>>()?),
            );
        }
        let mut bytes = self.blob()?;
        if number.bit_width() == Some(0) && bytes.is_empty() && ty.num_elements() != Some(0) {
            // Numbers of no bits take no bytes in a file, and one here.
            bytes = if complex.is_some() { &[0, 0] } else { &[0] };
        }
        let count = bytes.len();
        let invalid = || Diagnostic::error(format!("{count} bytes are not the elements of '{ty}'"));
        DenseElementsAttr::from_raw(ty, self.keep(bytes)).ok_or_else(invalid)
    }

    fn sparse_elements(&mut self) -> Result<SparseElementsAttr<'a>> {
        let ty = self.static_type()?;
        let (indices, values): (DenseElementsAttr<'_>, DenseElementsAttr<'_>) =
            (self.attr_as()?, self.attr_as()?);
        if indices.element_type() != TypeId::I64 || values.element_type() != ty.element_type() {
            return Err(Diagnostic::error("the elements of a constant do not suit its type"));
        }
        // Each row of indices is checked, even one with no number in it.
        if !indices.is_splat() {
            self.spend(indices.len().max(values.len()) as u64)?;
        }
        SparseElementsAttr::get(self.context, ty, indices, values)
    }

    fn static_type(&mut self) -> Result<ShapedType<'a>> {
        let ty = Some(self.ty_as::<ShapedType>()?).filter(|ty| ty.has_static_shape());
        ty.ok_or_else(|| Diagnostic::error("elements literal type must have static shape"))
    }
}
