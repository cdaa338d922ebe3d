//! Ops, regions and blocks.
//!
//! A region numbers its values after those of the regions around it, or from zero if its op is
//! marked as isolated. It says first how many it has, so an operand may name a later one.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Reader;
use super::cursor::Cursor;
use super::tables::FileOp;
use super::use_order::UseOrder;
use crate::base::{Result, recurse};
use crate::bytecode::codes::{part, section, since};
use crate::graph::{BlockId, InsertPoint, Ir, OpName, OpState, RegionId, ValueId};
use crate::interned::{AttrId, DictionaryAttr, Location, TypeId};
use crate::text::how_to_add;

struct OpReader<'r, 'a, 'c> {
    reader: &'r mut Reader<'a>,
    ir: &'r mut Ir<'c>,
    kinds: Vec<FileOp>,
    properties: Vec<Cursor<'a>>,
    heads: FxHashMap<Head, DecodedHead>,
    /// Those of the open regions. One that is used before its definition is a placeholder.
    values: Vec<Option<ValueId>>,
    /// Where the numbers of the innermost isolated op start in `values`.
    first_visible: usize,
    /// How many more blocks and values the section has room for.
    room: usize,
    use_orders: FxHashMap<ValueId, UseOrder<'a>>,
}

/// The indices of an op's kind, attributes and properties. Most ops share them with others.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Head {
    kind: usize,
    attrs: Option<u64>,
    properties: Option<u64>,
}

struct DecodedHead {
    name: OpName,
    slots: SmallVec<[Option<AttrId>; 4]>,
    extra_attrs: Option<AttrId>,
}

struct OpenRegion {
    blocks: Vec<BlockId>,
    /// The part of `values` that it has yet to define.
    undefined: Range<usize>,
}

/// Reads the ops at the top of a file into a new region.
pub(super) fn read<'a>(
    reader: &mut Reader<'a>,
    ir: &mut Ir<'_>,
    kinds: Vec<FileOp>,
    properties: Vec<Cursor<'a>>,
) -> Result<RegionId> {
    let region = ir.create_region();
    let block = ir.append_block(region);
    let mut ops = OpReader {
        room: reader.at.rest.len(),
        reader,
        ir,
        kinds,
        properties,
        heads: FxHashMap::default(),
        values: Vec::new(),
        first_visible: 0,
        use_orders: FxHashMap::default(),
    };
    ops.block(block, &mut OpenRegion { blocks: Vec::new(), undefined: 0..0 })?;
    for (value, order) in ops.use_orders {
        order.apply(ops.ir, value)?;
    }
    Ok(region)
}

impl<'a> OpReader<'_, 'a, '_> {
    fn regions(&mut self, regions: &[RegionId], is_isolated: bool) -> Result {
        let outer = self.first_visible;
        if is_isolated {
            self.first_visible = self.values.len();
        }
        let mut after = None;
        if is_isolated && self.reader.version >= since::REGION_SECTIONS {
            let content = self.reader.at.section_of(section::OPS)?;
            after = Some(std::mem::replace(&mut self.reader.at, content));
        }
        self.reader.descend()?;
        recurse(|| regions.iter().try_for_each(|&region| self.region(region)))?;
        self.reader.depth -= 1;
        if let Some(after) = after {
            std::mem::replace(&mut self.reader.at, after).expect_end()?;
        }
        self.first_visible = outer;
        Ok(())
    }

    fn region(&mut self, region: RegionId) -> Result {
        let block_count = self.claim()?;
        if block_count == 0 {
            return Ok(());
        }
        let (start, value_count) = (self.values.len(), self.claim()?);
        self.values.resize(start + value_count, None);
        let blocks = (0..block_count).map(|_| self.ir.append_block(region)).collect();
        let mut open = OpenRegion { blocks, undefined: start..start + value_count };
        for index in 0..block_count {
            self.block(open.blocks[index], &mut open)?;
        }
        if !open.undefined.is_empty() {
            return Err(self.reader.at.error("a region defines fewer values than it says"));
        }
        self.values.truncate(start);
        Ok(())
    }

    /// Reads a count of things that are made before they are read. Nested regions could each claim
    /// the same bytes, so all claims are added up.
    fn claim(&mut self) -> Result<usize> {
        let count = self.reader.at.count()?;
        self.take_room(count)
    }

    fn take_room(&mut self, count: usize) -> Result<usize> {
        let message = "there are more regions, blocks and values than bytes";
        self.room = self.room.checked_sub(count).ok_or_else(|| self.reader.at.error(message))?;
        Ok(count)
    }

    fn block(&mut self, block: BlockId, open: &mut OpenRegion) -> Result {
        let (op_count, has_arguments) = self.reader.at.flagged()?;
        if has_arguments {
            self.arguments(block, open)?;
        }
        (0..self.reader.at.bounded(op_count)?).try_for_each(|_| self.op(block, open))
    }

    fn arguments(&mut self, block: BlockId, open: &mut OpenRegion) -> Result {
        let (count, version) = (self.reader.at.count()?, self.reader.version);
        for _ in 0..count {
            let (ty, has_location) =
                self.reader.at.flagged_if(version >= since::OPTIONAL_LOCATIONS)?;
            let ty = self.reader.type_at(ty)?;
            let location = match has_location {
                Some(false) => Location::UNKNOWN,
                _ => self.reader.own_location()?,
            };
            let argument = self.ir.add_argument(block, ty, location);
            self.define(argument, open)?;
        }
        if version >= since::USE_ORDERS && self.reader.bool()? {
            for (index, order) in UseOrder::read_all(&mut self.reader.at, count)? {
                self.use_orders.insert(self.ir.block(block).arguments().ids()[index], order);
            }
        }
        Ok(())
    }

    fn op(&mut self, block: BlockId, open: &mut OpenRegion) -> Result {
        let mut state = OpState::new(OpName::NONE, Location::UNKNOWN);
        let parts = self.head(&mut state)?;
        for _ in 0..self.count_if(parts & part::RESULTS)? {
            state.result_types.push(self.reader.ty()?.id());
        }
        for _ in 0..self.count_if(parts & part::OPERANDS)? {
            state.operands.push(self.operand()?);
        }
        for _ in 0..self.count_if(parts & part::SUCCESSORS)? {
            let index = self.reader.varint()?;
            let index = self.reader.at.index(index, open.blocks.len(), "successor")?;
            state.successors.push(open.blocks[index]);
        }
        let orders = match parts & part::USE_ORDERS {
            0 => Vec::new(),
            _ => UseOrder::read_all(&mut self.reader.at, state.result_types.len())?,
        };
        let (region_count, is_isolated) = match parts & part::REGIONS {
            0 => (0, false),
            _ => self.reader.at.flagged()?,
        };
        let region_count = self.take_room(self.reader.at.bounded(region_count)?)?;
        (0..region_count).for_each(|_| state.regions.push(self.ir.create_region()));

        let op = self.ir.create_op(&state);
        self.ir.link_op(op, block, InsertPoint::End(block));
        for index in 0..state.result_types.len() {
            self.define(self.ir.op(op).results().ids()[index], open)?;
        }
        for (index, order) in orders {
            self.use_orders.insert(self.ir.op(op).results().ids()[index], order);
        }
        if region_count == 0 { Ok(()) } else { self.regions(&state.regions, is_isolated) }
    }

    fn count_if(&mut self, part: u8) -> Result<usize> {
        if part == 0 { Ok(0) } else { self.reader.at.count() }
    }

    /// Reads an op's name, location and attributes, and the bits that say which parts it has.
    fn head(&mut self, state: &mut OpState) -> Result<u8> {
        let (start, kind) = (self.reader.at, self.reader.varint()?);
        let kind = start.index(kind, self.kinds.len(), "operation name")?;
        let (parts, location) = (self.reader.at.byte()?, self.reader.own_location()?);
        let mut index_if = |part| (parts & part != 0).then(|| self.reader.varint()).transpose();
        let head =
            Head { kind, attrs: index_if(part::ATTRS)?, properties: index_if(part::PROPERTIES)? };
        let known = match self.heads.get(&head) {
            Some(known) => known,
            None => {
                let decoded = self.decode_head(head).map_err(|error| start.locate(error))?;
                self.heads.entry(head).or_insert(decoded)
            }
        };
        (state.name, state.location, state.extra_attrs) = (known.name, location, known.extra_attrs);
        known.slots.iter().for_each(|&slot| state.slots.push(slot));
        Ok(parts)
    }

    fn decode_head(&mut self, head: Head) -> Result<DecodedHead> {
        let kind = self.kinds[head.kind];
        let mut state = OpState::new(self.current_name(kind)?, Location::UNKNOWN);
        if let Some(index) = head.attrs {
            let attrs = self.reader.attr_at(index)?.cast::<DictionaryAttr>();
            let attrs = attrs.ok_or_else(|| self.reader.at.error("expected a dictionary"))?;
            self.reader.spend(attrs.len() as u64)?;
            state.set_attrs(attrs);
        }
        if let Some(index) = head.properties {
            let index = self.reader.at.index(index, self.properties.len(), "properties")?;
            let bytes = self.properties[index];
            self.reader.spend(bytes.rest.len() as u64)?;
            self.reader.within(bytes, |reader| reader.properties(kind, &mut state))?;
        }
        Ok(DecodedHead { name: state.name, slots: state.slots, extra_attrs: state.extra_attrs })
    }

    fn current_name(&self, kind: FileOp) -> Result<OpName> {
        let (context, dialect) = (self.reader.context, &self.reader.dialects[kind.dialect]);
        let info = context.op_info(kind.name);
        if info.dialect.is_none() && !context.allows_unregistered_dialects() {
            return Err(self.reader.at.error(format_args!(
                "dialect '{}' is unknown. {}",
                dialect.name,
                how_to_add(dialect.name)
            )));
        }
        let renamed = dialect.upgrader.and_then(|it| (it.renamed)(&info.name, dialect.version));
        Ok(renamed.map_or(kind.name, |name| context.op_name(name)))
    }

    fn operand(&mut self) -> Result<ValueId> {
        let (index, visible) = (self.reader.varint()?, &mut self.values[self.first_visible..]);
        let index = self.reader.at.index(index, visible.len(), "value")?;
        Ok(*visible[index].get_or_insert_with(|| self.ir.create_placeholder(TypeId::NONE)))
    }

    fn define(&mut self, value: ValueId, open: &mut OpenRegion) -> Result {
        let Some(index) = open.undefined.next() else {
            return Err(self.reader.at.error("a region defines more values than it says"));
        };
        if let Some(placeholder) = self.values[index].replace(value) {
            self.ir.replace_uses(placeholder, value)?;
            self.use_orders.insert(value, UseOrder::usual(self.reader.at));
        }
        Ok(())
    }
}
