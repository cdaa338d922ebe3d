//! Constant tensors and dense arrays.

use super::Printer;
use crate::base::{Float, Int, Sign};
use crate::interned::attrs::Payload;
use crate::interned::{
    ComplexType, DenseArrayAttr, DenseElementsAttr, FloatType, SparseElementsAttr, Type,
};

/// A constant with more numbers than this is written as its bytes.
const MAX_SPELLED_OUT: usize = 100;

impl Printer<'_> {
    fn number(&mut self, bits: &Int, ty: Type<'_>) -> &mut Self {
        match ty.cast::<FloatType>() {
            Some(float) => self.float(Float::from_bits(float.format(), bits.low_bits())),
            None if bits.width() == 1 => self.flag(bits),
            None => self.wide_int(bits, Sign::of(ty)),
        }
    }

    /// Writes `[1, 2]`.
    pub fn dense_array(&mut self, array: DenseArrayAttr<'_>) -> &mut Self {
        self.text("[").array_values(array).text("]")
    }

    pub(super) fn dense_array_attr(&mut self, array: DenseArrayAttr<'_>) -> &mut Self {
        self.text("array<").ty(array.element_type());
        self.text(if array.is_empty() { "" } else { ": " }).array_values(array).text(">")
    }

    fn array_values(&mut self, array: DenseArrayAttr<'_>) -> &mut Self {
        self.list(array.bits(), |printer, bits| printer.number(&bits, array.element_type()))
    }

    pub(super) fn sparse_attr(&mut self, sparse: SparseElementsAttr<'_>) -> &mut Self {
        self.text("sparse<");
        if !sparse.indices().is_empty() {
            self.elements(sparse.indices(), false).text(", ").elements(sparse.values(), true);
        }
        self.text(">")
    }

    pub(super) fn elements(&mut self, dense: DenseElementsAttr<'_>, allow_hex: bool) -> &mut Self {
        let element = dense.element_type();
        match dense.payload() {
            _ if self.aliases.is_collecting() => self,
            Payload::Strings(strings) => self.nested_lists(dense, |p, at| p.string(&strings[at])),
            Payload::Bytes(_)
                if allow_hex && !dense.is_splat() && dense.len() > MAX_SPELLED_OUT =>
            {
                self.text("\"0x").hex(&dense.raw()).text("\"")
            }
            Payload::Bytes(_) => {
                let read = dense.part_reader();
                match element.cast().map(ComplexType::element_type) {
                    Some(part) => self.nested_lists(dense, |printer, at| {
                        printer.text("(").number(&read(2 * at), part).text(",");
                        printer.number(&read(2 * at + 1), part).text(")")
                    }),
                    None => self.nested_lists(dense, |p, at| p.number(&read(at), element)),
                }
            }
        }
    }

    /// Writes the elements in brackets that follow the shape, or a splat as its one element.
    fn nested_lists(
        &mut self,
        dense: DenseElementsAttr<'_>,
        mut element: impl FnMut(&mut Self, usize) -> &mut Self,
    ) -> &mut Self {
        if dense.is_splat() {
            return element(self, 0);
        }
        let shape = dense.ty().shape().unwrap_or_default();
        // How many lists start at an index. As many end just before it.
        let lists_at = |index: usize| {
            let mut span = 1;
            let starts = |&&size: &&i64| {
                span *= size as usize;
                index.is_multiple_of(span)
            };
            shape.iter().rev().take_while(starts).count()
        };
        self.list(0..dense.len(), |printer, index| {
            printer.out.extend(std::iter::repeat_n('[', lists_at(index)));
            element(printer, index).out.extend(std::iter::repeat_n(']', lists_at(index + 1)));
            printer
        })
    }
}
