//! Gives values and blocks the names that MLIR would.
//!
//! A region is named in full before those nested in it, which go on counting from where it
//! stopped. In the custom form, sibling regions reuse the same names; in the generic form no name
//! is used twice.

use std::fmt::Write;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Printer;
use crate::base::IdMap;
use crate::graph::{Block, BlockId, Op, Region, Value, ValueId};
use crate::text::lexer::continues_name;

/// Where a name is in [`PrintedNames::text`].
#[derive(Clone, Copy, PartialEq, Eq)]
struct Span {
    start: u32,
    len: u32,
}

#[derive(Clone, Copy, Default)]
enum Name {
    #[default]
    Unknown,
    Number(u32),
    Text(Span),
    /// A later result of a group, so many places after the one that has the name.
    Member(u32),
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

#[derive(Default)]
pub(super) struct PrintedNames {
    values: IdMap<ValueId, Name>,
    /// The position of each block in its region, from 1.
    blocks: IdMap<BlockId, u32>,
    text: String,
}

struct Namer<'n> {
    names: &'n mut PrintedNames,
    use_hooks: bool,
    next: Counters,
    /// The names that the current region and those around it use, as a set and as a stack.
    taken: HashTable<Span>,
    taken_order: Vec<Span>,
}

impl Span {
    fn of(self, text: &str) -> &str {
        &text[self.start as usize..][..self.len as usize]
    }
}

impl PrintedNames {
    #[inline]
    fn has(&self, value: ValueId) -> bool {
        !matches!(self.values.get(value), Name::Unknown)
    }

    /// Whether what is in an op has been named.
    pub(super) fn covers(&self, op: Op<'_>) -> bool {
        op.regions().find_map(Region::entry).is_none_or(|entry| self.blocks.get(entry.id()) > 0)
    }

    pub(super) fn add_only_block(&mut self, block: BlockId) {
        self.blocks.set(block, 1);
    }

    /// Names all that is in an op, and its results, as if nothing were around it.
    pub(super) fn add(&mut self, root: Op<'_>, generic: bool) {
        let mut namer = Namer {
            names: self,
            use_hooks: !generic,
            next: Counters::default(),
            taken: HashTable::new(),
            taken_order: Vec::new(),
        };
        namer.results(root);
        let mut pending = Vec::new();
        pending.extend(root.regions().map(|region| (region, namer.next, namer.taken_order.len())));
        let mut nested = Vec::new();
        while let Some((region, counters, taken)) = pending.pop() {
            if !generic {
                namer.next = counters;
            }
            namer.release(taken);
            namer.region(region, &mut nested);
            let (next, taken) = (namer.next, namer.taken_order.len());
            pending.extend(nested.drain(..).map(|region| (region, next, taken)));
        }
    }
}

impl Namer<'_> {
    fn region<'a>(&mut self, region: Region<'a>, nested: &mut Vec<Region<'a>>) {
        if let Some(parent) = region.parent_op() {
            let is_here = |value: Value<'_>| {
                value.defining_op().is_none()
                    && value.block().and_then(Block::region).map(Region::id) == Some(region.id())
            };
            self.suggested(parent, is_here);
        }
        for (position, block) in (1..).zip(region.blocks()) {
            self.names.blocks.set(block.id(), position);
            for &argument in block.arguments().ids() {
                if !self.names.has(argument) {
                    let name = if position == 1 { self.argument_name() } else { self.number() };
                    self.names.values.set(argument, name);
                }
            }
            for op in block.ops() {
                self.results(op);
                nested.extend(op.regions());
            }
        }
    }

    fn results(&mut self, op: Op<'_>) {
        let results = op.results().ids();
        let Some(&first) = results.first() else { return };
        self.suggested(op, |value| value.defining_op().map(Op::id) == Some(op.id()));
        if !self.names.has(first) {
            let name = self.number();
            self.names.values.set(first, name);
        }
        let mut offset = 0;
        for &result in &results[1..] {
            offset = if self.names.has(result) { 0 } else { offset + 1 };
            if offset > 0 {
                self.names.values.set(result, Name::Member(offset));
            }
        }
    }

    /// Takes the names that an op's hook suggests for the values that `wanted` picks.
    fn suggested(&mut self, op: Op<'_>, wanted: impl Fn(Value<'_>) -> bool) {
        if !self.use_hooks {
            return;
        }
        op.suggest_names(&mut |value, name| {
            if wanted(value) {
                let name = if name.is_empty() { self.number() } else { self.sanitized(name) };
                self.names.values.set(value.id(), name);
            }
        });
    }

    fn number(&mut self) -> Name {
        self.next.value += 1;
        Name::Number(self.next.value - 1)
    }

    fn argument_name(&mut self) -> Name {
        let start = self.names.text.len();
        self.names.text.push_str("arg");
        self.names.text.push_str(itoa::Buffer::new().format(self.next.argument));
        self.next.argument += 1;
        self.unique(start)
    }

    fn sanitized(&mut self, name: &str) -> Name {
        let text = &mut self.names.text;
        let start = text.len();
        if name.starts_with(|first: char| first.is_ascii_digit()) {
            text.push('_');
        }
        for byte in name.bytes() {
            match byte {
                _ if continues_name(byte) => text.push(byte.into()),
                b' ' => text.push('_'),
                _ => _ = write!(text, "{byte:X}"),
            }
        }
        self.unique(start)
    }

    /// Takes the name that the text ends in, with a suffix if it is taken.
    fn unique(&mut self, start: usize) -> Name {
        let text = &mut self.names.text;
        let end = text.len();
        loop {
            let hash = FxBuildHasher.hash_one(&text[start..]);
            if self.taken.find(hash, |other| other.of(text) == &text[start..]).is_none() {
                let span = Span { start: start as u32, len: (text.len() - start) as u32 };
                self.taken.insert_unique(hash, span, |span| FxBuildHasher.hash_one(span.of(text)));
                self.taken_order.push(span);
                return Name::Text(span);
            }
            text.truncate(end);
            text.push('_');
            text.push_str(itoa::Buffer::new().format(self.next.conflict));
            self.next.conflict += 1;
        }
    }

    /// Frees all but the first `kept` names.
    fn release(&mut self, kept: usize) {
        for span in self.taken_order.drain(kept..) {
            let hash = FxBuildHasher.hash_one(span.of(&self.names.text));
            if let Ok(entry) = self.taken.find_entry(hash, |&other| other == span) {
                entry.remove();
            }
        }
    }
}

/// The value that is so many places after another among the results of an op.
fn shifted(value: ValueId, places: i64) -> ValueId {
    ValueId::from_u32((i64::from(value.as_u32()) + places) as u32)
}

impl Printer<'_> {
    /// Writes the name of a value.
    #[inline]
    pub fn value(&mut self, value: impl Into<ValueId>) -> &mut Self {
        let value = value.into();
        match self.names.values.get(value) {
            Name::Member(offset) => {
                self.group_name(shifted(value, -i64::from(offset))).text("#").int(offset.into())
            }
            _ if matches!(self.names.values.get(shifted(value, 1)), Name::Member(_)) => {
                self.group_name(value).text("#0")
            }
            _ => self.group_name(value),
        }
    }

    /// Writes the names of values with commas between them.
    pub fn values(&mut self, values: impl IntoIterator<Item: Into<ValueId>>) -> &mut Self {
        self.list(values, Self::value)
    }

    #[inline]
    fn group_name(&mut self, value: ValueId) -> &mut Self {
        match self.names.values.get(value) {
            Name::Number(number) => self.text("%").int(number.into()),
            Name::Text(span) => {
                self.out.push('%');
                self.out.push_str(span.of(&self.names.text));
                self
            }
            Name::Unknown | Name::Member(_) => self.text("<<UNKNOWN SSA VALUE>>"),
        }
    }

    /// Writes `%a, %b:2 = `, unless the op has no result.
    pub(super) fn result_names(&mut self, op: Op<'_>) {
        let mut rest = op.results().ids();
        while let Some((&first, others)) = rest.split_first() {
            let is_member =
                |&&value: &&ValueId| matches!(self.names.values.get(value), Name::Member(_));
            let members = others.iter().take_while(is_member).count();
            self.group_name(first);
            if members > 0 {
                self.text(":").int(members as i64 + 1);
            }
            rest = &others[members..];
            self.text(if rest.is_empty() { " = " } else { ", " });
        }
    }

    /// Writes the name of a block.
    pub fn successor(&mut self, block: impl Into<BlockId>) -> &mut Self {
        match self.names.blocks.get(block.into()) {
            0 => self.text("^INVALIDBLOCK"),
            position => self.text("^bb").int(i64::from(position) - 1),
        }
    }

    pub(super) fn block_position(&self, block: Block<'_>) -> u32 {
        self.names.blocks.get(block.id())
    }
}
