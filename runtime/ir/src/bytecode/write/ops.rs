//! Ops, regions and blocks, and the order of each value's uses.

use std::cmp::Reverse;

use opsmith_spec::Trait;
use rustc_hash::FxHashSet;

use super::Writer;
use super::tables::split_name;
use crate::base::{IdMap, Result, recurse};
use crate::bytecode::codes::{part, section, since};
use crate::graph::{Block, BlockId, Op, OpId, Region, Value, ValueId, Values};
use crate::interned::Location;

struct OpWriter<'w, 'a> {
    writer: &'w mut Writer<'a>,
    /// The place of each op in the file.
    positions: IdMap<OpId, Option<u32>>,
    /// The place of each block in its region.
    blocks: IdMap<BlockId, u32>,
    /// The numbers of the values of the open regions, counted through isolated ops.
    values: IdMap<ValueId, Option<u32>>,
    value_count: u32,
    /// The first number inside the innermost isolated op.
    first_visible: u32,
}

/// The index of a value among its op's results or its block's arguments, and the position of each
/// of its uses, from the last in the file to the first.
type UseOrder = (usize, Vec<u64>);

/// Writes a block that holds just `top`.
pub(super) fn write<'a>(writer: &mut Writer<'a>, top: Op<'a>) -> Result {
    top.require(top.results().is_empty(), "has results, so it cannot be the top of a file")?;
    let (mut positions, mut names) = (IdMap::default(), FxHashSet::default());
    for (position, op) in (0..).zip(top.walk()) {
        positions.set(op.id(), Some(position));
        names.insert(op.op_name());
    }
    // Sorted, the names of each dialect make one group.
    let mut names: Vec<_> =
        names.into_iter().map(|it| (&*top.context().op_info(it).name, it)).collect();
    names.sort_unstable_by_key(|&(text, _)| text);
    for (text, name) in names {
        writer.dialects.number(split_name(text).0);
        writer.op_names.number(name);
    }
    writer.out.flagged(1, false);
    let (blocks, values) = (IdMap::default(), IdMap::default());
    OpWriter { writer, positions, blocks, values, value_count: 0, first_visible: 0 }.op(top)
}

impl<'a> OpWriter<'_, 'a> {
    fn op(&mut self, op: Op<'a>) -> Result {
        let (attrs, properties) = match self.writer.version {
            ..since::PROPERTIES => (self.writer.merged_attrs(op)?, None),
            _ => (op.extra_attrs(), self.writer.properties_number(op)?),
        };
        let orders = self.use_orders(op.results());
        let parts = [
            (part::ATTRS, attrs.is_some()),
            (part::PROPERTIES, properties.is_some()),
            (part::RESULTS, !op.results().is_empty()),
            (part::OPERANDS, !op.operands().is_empty()),
            (part::SUCCESSORS, op.successors().len() > 0),
            (part::USE_ORDERS, !orders.is_empty()),
            (part::REGIONS, op.regions().len() > 0),
        ];
        let parts = parts.iter().filter(|(_, is_there)| *is_there).map(|(bit, _)| bit).sum();
        self.writer.out.count(self.writer.op_names.number(op.op_name())).byte(parts);
        self.writer.location(op.location());
        if let Some(attrs) = attrs {
            self.writer.attr(attrs);
        }
        if let Some(number) = properties {
            self.writer.out.count(number);
        }
        if parts & part::RESULTS != 0 {
            self.writer.list(op.results().types(), Writer::ty);
        }
        if parts & part::OPERANDS != 0 {
            self.operands(op)?;
        }
        if parts & part::SUCCESSORS != 0 {
            self.successors(op)?;
        }
        if parts & part::USE_ORDERS != 0 {
            self.write_use_orders(orders, op.results());
        }
        if parts & part::REGIONS != 0 {
            recurse(|| self.regions(op))?;
        }
        Ok(())
    }

    fn operands(&mut self, op: Op<'a>) -> Result {
        self.writer.out.count(op.operands().len());
        for &value in op.operands().ids() {
            let number = self.values.get(value).and_then(|it| it.checked_sub(self.first_visible));
            let number =
                number.ok_or_else(|| op.error("using value defined outside the region"))?;
            self.writer.varint(number.into());
        }
        Ok(())
    }

    fn successors(&mut self, op: Op<'a>) -> Result {
        self.writer.out.count(op.successors().len());
        for block in op.successors() {
            let is_numbered = self.positions.get(op.id()) != Some(0);
            let is_sibling = is_numbered && block.region() == op.block().and_then(Block::region);
            op.require(is_sibling, "branching to block of a different region")?;
            self.writer.varint(self.blocks.get(block.id()).into());
        }
        Ok(())
    }

    fn regions(&mut self, op: Op<'a>) -> Result {
        let (is_isolated, outer) = (op.has_trait(Trait::IsolatedFromAbove), self.first_visible);
        self.writer.out.flagged(op.regions().len(), is_isolated);
        if is_isolated {
            self.first_visible = self.value_count;
        }
        let has_section = is_isolated && self.writer.version >= since::REGION_SECTIONS;
        let before = has_section.then(|| std::mem::take(&mut self.writer.out));
        op.regions().try_for_each(|region| self.region(region))?;
        if let Some(before) = before {
            let content = std::mem::replace(&mut self.writer.out, before);
            self.writer.out.section(section::OPS, content);
        }
        self.first_visible = outer;
        Ok(())
    }

    fn region(&mut self, region: Region<'a>) -> Result {
        self.writer.out.count(region.blocks().count());
        if region.is_empty() {
            return Ok(());
        }
        let (start, mut defined) = (self.value_count, Vec::new());
        for (position, block) in (0..).zip(region.blocks()) {
            self.blocks.set(block.id(), position);
            defined.extend(block.arguments().ids());
            block.ops().for_each(|op| defined.extend_from_slice(op.results().ids()));
        }
        for &value in &defined {
            self.values.set(value, Some(self.value_count));
            self.value_count += 1;
        }
        self.writer.out.count(defined.len());
        region.blocks().try_for_each(|block| self.block(block))?;
        defined.iter().for_each(|&value| self.values.set(value, None));
        self.value_count = start;
        Ok(())
    }

    fn block(&mut self, block: Block<'a>) -> Result {
        let (arguments, version) = (block.arguments(), self.writer.version);
        self.writer.out.flagged(block.ops().count(), !arguments.is_empty());
        if !arguments.is_empty() {
            self.writer.list(arguments, |writer, argument| {
                let is_optional = version >= since::OPTIONAL_LOCATIONS;
                let has_location = !is_optional || argument.location() != Location::UNKNOWN;
                let ty = writer.types.number(argument.type_id());
                writer.out.flagged_if(is_optional, ty, has_location);
                if has_location { writer.location(argument.location()) } else { writer }
            });
            if version >= since::USE_ORDERS {
                let orders = self.use_orders(arguments);
                self.writer.out.byte(if orders.is_empty() { 0 } else { part::USE_ORDERS });
                self.write_use_orders(orders, arguments);
            }
        }
        block.ops().try_for_each(|op| self.op(op))
    }

    /// The orders of those values whose uses are not in the usual one: the last in the file first.
    fn use_orders(&self, values: Values<'a>) -> Vec<UseOrder> {
        let order = |value: Value<'a>| {
            if value.has_one_use() {
                return None;
            }
            let places = value
                .uses()
                .filter_map(|it| Some(Reverse((self.positions.get(it.op.id())?, it.index))));
            if self.writer.version < since::USE_ORDERS || places.clone().is_sorted() {
                return None;
            }
            let mut uses: Vec<_> = places.zip(0..).collect();
            uses.sort_unstable();
            Some(uses.into_iter().map(|(_, position)| position).collect())
        };
        let mut orders = Vec::new();
        for (index, value) in values.iter().enumerate() {
            if let Some(order) = order(value) {
                orders.push((index, order));
            }
        }
        orders
    }

    fn write_use_orders(&mut self, orders: Vec<UseOrder>, values: Values<'a>) {
        let (out, is_list) = (&mut self.writer.out, values.len() > 1);
        if is_list && !orders.is_empty() {
            out.count(orders.len());
        }
        for (index, positions) in orders {
            if is_list {
                out.count(index);
            }
            out.flagged(positions.len(), false);
            positions.into_iter().fold(&mut *out, |out, position| out.varint(position));
        }
    }
}
