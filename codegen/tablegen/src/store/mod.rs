//! The tables that hold records and their values. Evaluation fills them; `records` reads them.
//!
//! Everything refers to everything else by a `u32` index, so values are small and `Copy`.

mod shape;
mod types;
mod value;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub(crate) use self::shape::{FieldDecl, Shape};
pub(crate) use self::types::{Base, Ty};
pub(crate) use self::value::{Data, SeqId, TooBig, Val};
use self::value::{Seq, Text};
use crate::Span;

/// An interned name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Symbol(u32);

/// Where something was written: a [`Span`] in a third of the space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Origin(u32);

/// A class or a def. Ids count up in the order of definition.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct RecordId(u32);

impl Symbol {
    pub fn index(self) -> u32 {
        self.0
    }
}

impl Origin {
    pub fn index(self) -> u32 {
        self.0
    }
}

impl RecordId {
    pub fn index(self) -> u32 {
        self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RecordKind {
    Class,
    Named,
    Anonymous,
}

#[derive(Clone)]
pub(crate) struct RecordData {
    pub kind: RecordKind,
    pub name: Symbol,
    pub origin: Origin,
    /// For a class, the shape of a def that derives from it alone.
    pub shape: Arc<Shape>,
    /// The record that this one counts as: itself, unless it is a twin.
    ///
    /// `Foo<"a">` is one record wherever it is written, but a message about that `"a"` must point
    /// at the right one. So each spelling is evaluated into a twin, which has its own origins.
    pub identity: RecordId,
    /// Where its fields start in [`Store::cells`]. A class has none, nor has an unfinished def.
    pub cells: Option<u32>,
    /// The parents of a class. Those of a def are in its shape.
    pub parents: Box<[RecordId]>,
    /// The `defm`s and `foreach`es that led to it, innermost first.
    pub instantiated_from: Box<[Origin]>,
}

/// A field of a finished def.
#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub value: Val,
    /// The field's name in the `let` or declaration that gave the value.
    pub set_at: Origin,
}

#[derive(Clone, Default)]
pub(crate) struct Store {
    names: Vec<Arc<str>>,
    symbols: FxHashMap<Arc<str>, Symbol>,
    spans: Vec<Span>,
    characters: String,
    texts: Vec<Text>,
    elements: Vec<Val>,
    seqs: Vec<Seq>,
    records: Vec<RecordData>,
    pub cells: Vec<Cell>,
    pub defs: FxHashMap<Symbol, RecordId>,
    pub classes: FxHashMap<Symbol, RecordId>,
}

impl Store {
    pub fn intern(&mut self, name: &str) -> Symbol {
        self.symbol(name).unwrap_or_else(|| {
            let (symbol, name) = (Symbol(self.names.len() as u32), Arc::<str>::from(name));
            self.names.push(Arc::clone(&name));
            self.symbols.insert(name, symbol);
            symbol
        })
    }

    pub fn symbol(&self, name: &str) -> Option<Symbol> {
        self.symbols.get(name).copied()
    }

    pub fn name(&self, symbol: Symbol) -> &str {
        &self.names[symbol.0 as usize]
    }

    pub fn origin(&mut self, span: Span) -> Origin {
        self.spans.push(span);
        Origin(self.spans.len() as u32 - 1)
    }

    pub fn span(&self, origin: Origin) -> Span {
        self.spans[origin.0 as usize]
    }

    /// Adds a record that has no fields yet, and that no name leads to yet.
    pub fn add_record(
        &mut self,
        kind: RecordKind,
        name: Symbol,
        origin: Origin,
        shape: Arc<Shape>,
    ) -> RecordId {
        let identity = RecordId(self.records.len() as u32);
        let (parents, instantiated_from) = Default::default();
        let cells = None;
        let record =
            RecordData { kind, name, origin, shape, identity, cells, parents, instantiated_from };
        self.records.push(record);
        identity
    }

    pub fn record(&self, id: RecordId) -> &RecordData {
        &self.records[id.0 as usize]
    }

    pub fn record_mut(&mut self, id: RecordId) -> &mut RecordData {
        &mut self.records[id.0 as usize]
    }

    pub fn record_name(&self, id: RecordId) -> &str {
        self.name(self.record(id).name)
    }

    /// The finished defs, in the order of definition, without twins.
    pub fn finished_defs(&self) -> impl Iterator<Item = RecordId> {
        let ids = (0..self.records.len() as u32).map(RecordId);
        ids.filter(|&id| self.record(id).cells.is_some() && self.record(id).identity == id)
    }

    /// The classes that a record names as its parents.
    pub fn parents(&self, id: RecordId) -> &[RecordId] {
        let record = self.record(id);
        if record.kind == RecordKind::Class { &record.parents } else { &record.shape.parents }
    }

    /// The fields of a finished def, in the order of its shape.
    pub fn cells_of(&self, id: RecordId) -> &[Cell] {
        let record = self.record(id);
        let cells = |start| &self.cells[start as usize..][..record.shape.fields().len()];
        record.cells.map_or(&[], cells)
    }

    pub fn cell(&self, id: RecordId, field: Symbol) -> Option<Cell> {
        self.cells_of(id).get(self.record(id).shape.index_of(field)?).copied()
    }

    /// Roughly the memory in use.
    pub fn bytes(&self) -> usize {
        const NAME_BYTES: usize = 80;
        self.characters.len()
            + self.names.len() * NAME_BYTES
            + size_of_val(&*self.texts)
            + size_of_val(&*self.elements)
            + size_of_val(&*self.seqs)
            + size_of_val(&*self.records)
            + size_of_val(&*self.cells)
    }
}
