//! Copying ops.

use rustc_hash::FxHashMap;

use super::{Block, BlockId, InsertPoint, Ir, Op, OpData, OpId, OpState, Value, ValueId};
use crate::base::Result;

/// What stands for each value and block in a copy.
#[derive(Clone, Debug, Default)]
pub struct Mapping {
    values: FxHashMap<ValueId, ValueId>,
    blocks: FxHashMap<BlockId, BlockId>,
}

impl Mapping {
    /// Makes copies use `new` where the original uses `old`.
    pub fn insert(&mut self, old: ValueId, new: ValueId) {
        self.values.insert(old, new);
    }

    /// What stands for a value: itself, unless it has been mapped or copied.
    pub fn get(&self, value: ValueId) -> ValueId {
        self.values.get(&value).copied().unwrap_or(value)
    }
}

impl Ir<'_> {
    /// Puts a copy of an op, with all that is inside it, at `to`. `mapping` says what the copy
    /// uses, and learns what it defines.
    pub fn clone_op(
        &mut self,
        op: impl Into<OpId>,
        to: InsertPoint,
        mapping: &mut Mapping,
    ) -> Result<OpId> {
        let (root, block) = (self.op(op), self.block_of(to)?);
        let is_gone = |value: Value<'_>| self.value(mapping.get(value.id())).is_erased();
        if root.is_erased() || root.walk().flat_map(Op::operands).any(is_gone) {
            return Err(root.error("cannot be copied: it or a value that it would use is erased"));
        }
        let nested: Vec<OpId> = root.walk().skip(1).map(Op::id).collect();
        let copy = self.copy_shell(root.id(), mapping);
        let mut copies = vec![copy];
        for original in nested {
            let copy = self.copy_shell(original, mapping);
            let home = self.store.ops[original].block.expand();
            if let Some(&home) = home.and_then(|home| mapping.blocks.get(&home)) {
                self.link_op(copy, home, InsertPoint::End(home));
            }
            copies.push(copy);
        }
        // Only now is every definition known: a use may come before it.
        for op in copies {
            let OpData { operands, successors, .. } = self.store.ops[op];
            self.store.operands.map(operands, |value| mapping.get(value));
            self.store.successors.map(successors, |it| *mapping.blocks.get(&it).unwrap_or(&it));
        }
        self.link_op(copy, block, to);
        Ok(copy)
    }

    /// Copies an op with its blocks, but not their ops. It still uses what the original does.
    fn copy_shell(&mut self, original: OpId, mapping: &mut Mapping) -> OpId {
        let mut state = self.op(original).state();
        for index in self.store.ops[original].regions.range() {
            let region = self.create_region();
            state.regions.push(region);
            let mut next = self.store.regions[self.store.op_regions[index]].first;
            while let Some(old) = next.expand() {
                let new = self.append_block(region);
                mapping.blocks.insert(old, new);
                for argument in self.store.blocks[old].arguments.clone() {
                    let view = self.value(argument);
                    let copy = self.add_argument(new, view.type_id(), view.location());
                    mapping.insert(argument, copy);
                }
                next = self.store.blocks[old].next;
            }
        }
        let copy = self.push_op(&state);
        self.set_results(copy, &state.result_types);
        let results = self.op(original).results().ids().iter().zip(self.op(copy).results().ids());
        mapping.values.extend(results.map(|(&old, &new)| (old, new)));
        copy
    }
}

impl Op<'_> {
    /// Its parts without its regions, to make a similar op from.
    pub fn state(self) -> OpState {
        OpState {
            operands: self.operands().ids().into(),
            result_types: self.results().iter().map(Value::type_id).collect(),
            successors: self.successors().map(Block::id).collect(),
            slots: self.slots().into(),
            extra_attrs: self.data().extra_attrs,
            ..OpState::new(self.op_name(), self.location())
        }
    }
}
