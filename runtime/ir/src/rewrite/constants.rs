//! Keeps one op for each constant, at the start of the isolated region that it is used in.

use std::collections::hash_map::Entry;

use opsmith_spec::Trait;
use rustc_hash::FxHashMap;

use crate::base::IdSet;
use crate::base::Result;
use crate::context::DialectId;
use crate::graph::{BlockId, InsertPoint, Ir, Op, OpId, Value, ValueId};
use crate::interned::{AttrId, TypeId};

/// What equal constants have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Sameness {
    home: BlockId,
    dialect: Option<DialectId>,
    value: AttrId,
    ty: TypeId,
}

#[derive(Default)]
pub(super) struct Constants {
    known: FxHashMap<Sameness, ValueId>,
    kept: IdSet<OpId>,
}

impl Constants {
    /// If `op` is a constant inside `root`, hoists it or replaces it by an equal one.
    pub(super) fn gather(&mut self, ir: &mut Ir<'_>, root: OpId, op: OpId) -> Result {
        if self.kept.contains(op) {
            return Ok(());
        }
        let Some((key, result)) = key(ir.op(op), root) else { return Ok(()) };
        match self.known.entry(key) {
            Entry::Occupied(known) if !ir.value(*known.get()).is_erased() => {
                return ir.replace_op(op, &[*known.get()]);
            }
            entry => entry.insert_entry(result),
        };
        self.kept.insert(op);
        let (view, home) = (ir.op(op), key.home);
        let is_in_place = view.block().is_some_and(|block| block.id() == home)
            && view.previous().is_none_or(|previous| self.kept.contains(previous.id()));
        if is_in_place { Ok(()) } else { ir.move_op(op, InsertPoint::Start(home)) }
    }
}

fn key(op: Op<'_>, root: OpId) -> Option<(Sameness, ValueId)> {
    let result = op.results().first().filter(|_| op.results().len() == 1)?;
    let value = result.constant().filter(|_| op.operands().is_empty())?;
    let dialect = op.info().dialect.map(|registered| registered.id);
    let (home, value, ty) = (result.home_of_constants(root)?, value.id(), result.type_id());
    Some((Sameness { home, dialect, value, ty }, result.id()))
}

impl Value<'_> {
    /// Where a constant that stands for it goes: the entry of the outermost region inside `root` that
    /// its users can see.
    #[doc(hidden)]
    pub fn home_of_constants(self, root: OpId) -> Option<BlockId> {
        let mut region = self.block()?.region()?;
        while let Some(holder) = region.parent_op()
            && holder.id() != root
            && !holder.may_have_trait(Trait::IsolatedFromAbove)
        {
            region = region.parent_region()?;
        }
        Some(region.entry()?.id())
    }
}
