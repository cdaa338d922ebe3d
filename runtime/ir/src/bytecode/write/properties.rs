//! The attributes and properties of one op.

use opsmith_spec::{Scalar, Storage};

use super::Writer;
use crate::base::{Result, Sign};
use crate::bytecode::layout::{Field, fields};
use crate::declared::storage::fits;
use crate::graph::Op;
use crate::interned::{
    ArrayAttr, Attr, AttrId, DenseArrayAttr, DictionaryAttr, IntegerAttr, StringAttr, TypeId,
};

impl<'a> Writer<'a> {
    /// The number of an op's properties in their table, if it has any.
    pub(super) fn properties_number(&mut self, op: Op<'a>) -> Result<Option<usize>> {
        if op.info().declared_attrs().is_empty() && op.opaque_properties().is_none() {
            return Ok(None);
        }
        let key = (op.op_name(), op.slots());
        if let Some(&number) = self.property_numbers.get(&key) {
            return Ok(Some(number));
        }
        let bytes = self.apart(|writer| writer.op_properties(op))?.own;
        let number = self.properties.number(bytes.into());
        self.property_numbers.insert(key, number);
        Ok(Some(number))
    }

    fn op_properties(&mut self, op: Op<'a>) -> Result {
        if let Some(properties) = op.opaque_properties() {
            self.attr(properties);
        }
        for (slot, field) in fields(self.context, op.info(), self.version) {
            let (spec, value) = (&op.info().declared_attrs()[slot], op.slot(slot));
            let is_native = !matches!(field, Field::Attr | Field::OptionalAttr);
            if is_native && value.is_some_and(|value| !fits(spec.storage, value)) {
                return Err(op.error(format_args!("has an invalid property '{}'", spec.name)));
            }
            match (field, value) {
                (Field::OptionalAttr, _) => self.optional_attr(value.map(Attr::id)),
                (Field::Native, _) if spec.storage == Storage::Unit => self.bool(value.is_some()),
                (Field::OptionalNative, None) => self.bool(false),
                (_, None) => {
                    return Err(op.error(format_args!("requires attribute '{}'", spec.name)));
                }
                (Field::Attr, Some(value)) => self.attr(value),
                (Field::Native, Some(value)) => self.native(spec.storage, value),
                (Field::OptionalNative, Some(value)) => self.bool(true).native(spec.storage, value),
                (Field::SegmentSizes(_), Some(value)) => {
                    let sizes = DenseArrayAttr::known(value);
                    self.out.flagged(sizes.len(), false);
                    sizes.bits().fold(&mut *self, |writer, it| writer.varint(it.low_bits() as u64))
                }
            };
        }
        Ok(())
    }

    /// The value must fit its storage. A signed number is extended to 64 bits, as C++ does it.
    fn native(&mut self, storage: Storage<'_>, value: Attr<'a>) -> &mut Self {
        match storage {
            Storage::Bool => self.bool(value.id() == AttrId::TRUE),
            Storage::String => self.string(StringAttr::known(value).bytes()),
            Storage::Enum(_) => self.varint(IntegerAttr::known(value).value().low_bits() as u64),
            Storage::Number(Scalar::Int(..)) => {
                let number = IntegerAttr::known(value);
                self.varint(number.value().resize(64, number.sign()).low_bits() as u64)
            }
            Storage::DenseArray(Scalar::Int(..)) => {
                let array = DenseArrayAttr::known(value);
                let sign = Sign::of(array.element_type());
                self.list(
                    array.bits().map(|it| it.resize(64, sign).low_bits() as u64),
                    Self::varint,
                )
            }
            Storage::Array(&item) => {
                self.list(ArrayAttr::known(value), |writer, value| writer.native(item, value))
            }
            _ => self.attr(value),
        }
    }

    /// All attributes of an op, for a version that has no properties.
    pub(super) fn merged_attrs(&self, op: Op<'a>) -> Result<Option<DictionaryAttr<'a>>> {
        let (context, specs) = (self.context, op.info().declared_attrs());
        let is_lost = |slot: usize| {
            specs[slot].plain && op.slot(slot).map(Attr::id) != op.prepared().defaults[slot]
        };
        if op.opaque_properties().is_some() || (0..specs.len()).any(is_lost) {
            let message =
                format_args!("has properties, which bytecode version {} lacks", self.version);
            return Err(op.error(message));
        }
        let entries = op
            .attr_entries(|slot| !specs[slot].plain)
            .map(|(name, value)| (StringAttr::from_bytes(context, name, TypeId::NONE), value));
        Ok(Some(DictionaryAttr::get(context, entries)).filter(|attrs| !attrs.is_empty()))
    }
}
