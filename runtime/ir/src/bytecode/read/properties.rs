//! The properties of one op.

use opsmith_spec::{Scalar, Storage};

use super::tables::FileOp;
use super::{Reader, undecodable};
use crate::base::{Diagnostic, Int, Result};
use crate::bytecode::layout::{Field, fields};
use crate::declared::enums;
use crate::declared::storage::{number_attr, scalar_type};
use crate::graph::OpState;
use crate::interned::{ArrayAttr, AttrId, BoolAttr, DenseArrayAttr, StringAttr, TypeId};

/// A sparse list packs each index into at most so many bits.
const MAX_INDEX_BITS: u64 = 8;

impl Reader<'_> {
    pub(super) fn properties(&mut self, op: FileOp, state: &mut OpState) -> Result {
        let context = self.context;
        let (dialect, info) = (&self.dialects[op.dialect], context.op_info(state.name));
        let (upgrader, version) = (dialect.upgrader, dialect.version);
        if !op.was_registered {
            let properties = self.attr()?;
            // Keys that the op no longer declares are kept for the upgrade.
            return match properties.cast().filter(|_| upgrader.is_some()) {
                Some(entries) => {
                    state.set_attrs(entries);
                    Ok(())
                }
                None => state.set_properties(context, properties),
            };
        }
        if let Some(upgrader) = upgrader
            && let Some(old) =
                (upgrader.read_properties)(&context.op_info(op.name).name, version, self)?
        {
            let message = "`Upgrade::read_properties` must give a dictionary";
            state.set_attrs(context.attr(old).cast().ok_or_else(|| Diagnostic::error(message))?);
            return Ok(());
        }
        if info.def.is_none() {
            let what = format_args!("the properties of the unknown op '{}'", info.name);
            return Err(undecodable(
                what,
                "give the definitions of its dialect with `--load FILE`",
            ));
        }
        for (slot, field) in fields(context, info, self.version) {
            let storage = info.declared_attrs()[slot].storage;
            let value = match field {
                Field::Attr => Some(self.attr()?.id()),
                Field::OptionalAttr => self.optional_attr()?.map(AttrId::from),
                Field::OptionalNative if !self.bool()? => None,
                Field::Native if storage == Storage::Unit => self.bool()?.then_some(AttrId::UNIT),
                Field::Native | Field::OptionalNative => Some(self.native(storage)?),
                Field::SegmentSizes(count) => Some(self.segment_sizes(count)?),
            };
            if let Some(value) = value {
                state.set_slot(slot, value);
            }
        }
        if !self.at.rest.is_empty() {
            let message = format_args!("'{}' has more properties than it declares", info.name);
            return Err(self.at.error(message));
        }
        Ok(())
    }

    fn native(&mut self, storage: Storage<'_>) -> Result<AttrId> {
        let context = self.context;
        Ok(match storage {
            Storage::Bool => BoolAttr::get(context, self.bool()?).id(),
            Storage::String => StringAttr::from_bytes(context, self.string()?, TypeId::NONE).id(),
            Storage::Enum(spec) => enums::to_attr(context, spec, self.varint()?).id(),
            Storage::Number(scalar @ Scalar::Int(width, _))
                if let Some(ty) = scalar_type(context, scalar) =>
            {
                number_attr(ty, Int::new(width, self.varint()? as i64)).id()
            }
            Storage::DenseArray(scalar @ Scalar::Int(width, _))
                if let Some(ty) = scalar_type(context, scalar) =>
            {
                let values = self.list(Self::varint)?.into_iter();
                let values = values.map(|value| Int::new(width, value as i64));
                DenseArrayAttr::from_bits(context, ty, values)?.id()
            }
            Storage::Array(&item) => {
                let items = (0..self.at.count()?).map(|_| self.native(item));
                ArrayAttr::get(context, items.collect::<Result<Vec<_>>>()?).id()
            }
            _ => self.attr()?.id(),
        })
    }

    /// Reads a list that is stored whole, or as the indices and values of what is not zero.
    fn segment_sizes(&mut self, groups: usize) -> Result<AttrId> {
        let mut sizes = vec![0; groups];
        let (count, is_sparse) = self.at.flagged()?;
        let index_bits = if is_sparse && count > 0 { self.varint()? } else { 0 };
        if index_bits > MAX_INDEX_BITS {
            return Err(self.at.error("invalid width of the indices of segment sizes"));
        }
        for position in 0..count {
            let bits = self.varint()?;
            let index = if is_sparse { bits & ((1 << index_bits) - 1) } else { position };
            sizes[self.at.index(index, groups, "segment")?] = (bits >> index_bits) as i32;
        }
        Ok(DenseArrayAttr::get(self.context, &sizes).id())
    }
}
