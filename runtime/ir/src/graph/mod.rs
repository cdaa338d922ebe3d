//! Ops, blocks, regions and values.
//!
//! Invariants, which every edit keeps:
//! - An id is never reused. What is erased stays in its arena, marked and empty.
//! - Each operand and successor is on the use list of its target, and on no other.
//! - No op, block or region is inside itself, and nothing uses what has been erased.
//! - The results of an op have consecutive ids, and their number never changes.
//! - `checked` is set only on an op whose declared constraints hold.

mod apart;
mod append;
mod clone;
mod create;
mod edit;
mod erase;
mod journal;
mod name;
mod notices;
mod op;
mod place;
mod region;
mod uses;
mod value;

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, entity_impl};

pub(crate) use self::apart::Outside;
pub(crate) use self::append::Shift;
pub use self::clone::Mapping;
pub use self::create::OpState;
pub(crate) use self::journal::Edit;
use self::journal::EditedRegions;
pub use self::name::OpName;
use self::notices::Notices;
pub use self::op::Op;
pub use self::place::{BlockPoint, InsertPoint};
pub use self::region::{Block, Region};
use self::uses::UseLists;
pub use self::value::{Use, Value, ValueDef, ValueIter, Values};
use crate::context::Context;
use crate::dialect::OpDef;
use crate::interned::{AttrId, Location, Type, TypeId};

/// A store of ops, blocks, regions and values.
///
/// Ids belong to the store that made them. Using one with another store may panic.
pub struct Ir<'c> {
    context: &'c Context,
    pub(crate) store: Store,
    pub(crate) outside: Option<Outside<'c>>,
}

#[derive(Default)]
pub(crate) struct Store {
    ops: PrimaryMap<OpId, OpData>,
    /// Apart from the ops, which most walks then read in a cache line each.
    locations: PrimaryMap<OpId, Location>,
    controls: PrimaryMap<ControlId, Control>,
    blocks: PrimaryMap<BlockId, BlockData>,
    regions: PrimaryMap<RegionId, RegionData>,
    values: PrimaryMap<ValueId, ValueData>,
    /// Each value's id at its own index, so that a run of results is a slice like any other.
    value_ids: Vec<ValueId>,
    operands: UseLists<ValueId>,
    successors: UseLists<BlockId>,
    op_regions: Vec<RegionId>,
    pub(crate) external_resources: Vec<ExternalResources>,
    /// For each op of a registered kind, a slot for each attribute that its spec declares.
    slots: Vec<Option<AttrId>>,
    /// The block, in no region, whose arguments are the placeholders.
    limbo: Option<BlockId>,
    journal: Option<Vec<Edit>>,
    /// While it is kept, the regions in which something has been edited.
    edited_regions: Option<EditedRegions>,
    revision: u64,
    /// The values that count as constants for the moment, though no constant op defines them.
    pub(crate) assumed: Vec<(ValueId, AttrId)>,
    notices: Notices,
}

/// The entries under one name in a file's `external_resources`: each key, and its value as text.
/// They mean nothing to us, and are written back as they were read.
pub(crate) struct ExternalResources {
    pub(crate) name: String,
    pub(crate) entries: Vec<(Vec<u8>, String)>,
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal,)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

ids! {
    /// The id of an op.
    OpId "op",
    /// The id of a block.
    BlockId "block",
    /// The id of a region.
    RegionId "region",
    /// The id of a result or a block argument.
    ValueId "value",
}

/// Consecutive entries of one of the store's pools.
#[derive(Clone, Copy, Default)]
pub(crate) struct Run {
    start: u32,
    len: u32,
}

impl Run {
    fn new(range: Range<usize>) -> Self {
        Self { start: range.start as u32, len: range.len() as u32 }
    }

    #[inline]
    pub(crate) fn range(self) -> Range<usize> {
        self.start as usize..(self.start + self.len) as usize
    }
}

pub(crate) struct OpData {
    name: OpName,
    /// What the context knows by the name, kept here since nearly every question needs it.
    def: Option<&'static OpDef>,
    block: PackedOption<BlockId>,
    previous: PackedOption<OpId>,
    next: PackedOption<OpId>,
    /// Rises along a block, with gaps, so that the order of two ops is one comparison.
    order: u64,
    operands: Run,
    pub(crate) results: Run,
    control: PackedOption<ControlId>,
    /// A registered op's declared attributes, or an unregistered op's one attribute of properties.
    first_slot: u32,
    /// The dictionary of attributes that the op's kind does not declare.
    extra_attrs: Option<AttrId>,
    erased: bool,
    pub(crate) checked: AtomicBool,
    /// Whether it is checked, and has any result types that follow from its signature.
    pub(crate) has_valid_signature: AtomicBool,
}

const _: () = assert!(size_of::<OpData>() <= 64);

/// The regions and successors of an op that has any.
#[derive(Clone, Copy, Default)]
struct Control {
    regions: Run,
    successors: Run,
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct ControlId(u32);
entity_impl!(ControlId);

impl Store {
    #[inline]
    fn control(&self, op: OpId) -> Control {
        self.ops[op].control.map(|id| self.controls[id]).unwrap_or_default()
    }
}

impl OpData {
    #[inline]
    fn slots(&self) -> Range<usize> {
        let start = self.first_slot as usize;
        start..start + OpDef::slot_count(self.def)
    }

    fn take_over_checks(&self, original: &Self) {
        self.checked.store(original.checked.load(Relaxed), Relaxed);
        self.has_valid_signature.store(original.has_valid_signature.load(Relaxed), Relaxed);
    }

    fn forget_checks(&mut self) {
        (self.checked, self.has_valid_signature) = Default::default();
    }
}

#[derive(Default)]
struct BlockData {
    region: PackedOption<RegionId>,
    previous: PackedOption<BlockId>,
    next: PackedOption<BlockId>,
    first: PackedOption<OpId>,
    last: PackedOption<OpId>,
    arguments: Vec<ValueId>,
    argument_locations: Vec<Location>,
    erased: bool,
}

#[derive(Default)]
struct RegionData {
    op: PackedOption<OpId>,
    first: PackedOption<BlockId>,
    last: PackedOption<BlockId>,
}

struct ValueData {
    ty: TypeId,
    owner: Owner,
}

#[derive(Clone, Copy)]
enum Owner {
    Op(OpId),
    Block(BlockId, u32),
}

impl<'c> Ir<'c> {
    /// A number above that of every value.
    pub(crate) fn value_count(&self) -> usize {
        self.store.values.len()
    }

    /// An empty store.
    pub fn new(context: &'c Context) -> Self {
        Self { context, store: Store::default(), outside: None }
    }

    /// The context. It does not borrow the IR, so its types and attributes outlast edits.
    #[inline]
    pub fn context(&self) -> &'c Context {
        self.context
    }

    /// The view of an op.
    #[inline]
    pub fn op(&self, id: impl Into<OpId>) -> Op<'_> {
        Op { ir: self, id: id.into() }
    }

    /// The view of a block.
    #[inline]
    pub fn block(&self, id: BlockId) -> Block<'_> {
        Block { ir: self, id }
    }

    /// The view of a region.
    #[inline]
    pub fn region(&self, id: RegionId) -> Region<'_> {
        Region { ir: self, id }
    }

    /// The view of a value.
    #[inline]
    pub fn value(&self, id: ValueId) -> Value<'_> {
        Value { ir: self, id }
    }

    /// The type of a value. Unlike [`Value::ty`] it does not borrow the IR, so a builder can take it.
    #[inline]
    pub fn type_of(&self, value: impl Into<ValueId>) -> Type<'c> {
        self.context.ty(self.store.values[value.into()].ty)
    }
}

/// Declares a view: an id beside the IR, compared and hashed by the id.
macro_rules! view {
    ($(#[$doc:meta])* $name:ident, $id:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name<'a> {
            pub(super) ir: &'a Ir<'a>,
            pub(super) id: $id,
        }

        impl<'a> $name<'a> {
            /// The id, which does not borrow the IR.
            #[inline]
            pub fn id(self) -> $id {
                self.id
            }

            /// The IR that this is part of.
            #[inline]
            pub fn ir(self) -> &'a Ir<'a> {
                self.ir
            }

            /// The context.
            #[inline]
            pub fn context(self) -> &'a $crate::context::Context {
                self.ir.context
            }
        }

        impl From<$name<'_>> for $id {
            fn from(view: $name<'_>) -> Self {
                view.id
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.id == other.id && std::ptr::eq(self.ir, other.ir)
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.id.hash(state);
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Debug::fmt(&self.id, f)
            }
        }
    };
}
use view;
