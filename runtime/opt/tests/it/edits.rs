//! Random edits through the public API, valid or not, keep the IR's bookkeeping right.

use std::collections::HashSet;

use opsmith_dialects::cf::{CondBranchOp, SwitchOp};
use opsmith_ir::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{TOOL, seeded};

const START: &str = r#"
func.func @f(%c: i1, %a: i32, %b: i32) -> i32 {
  %0 = arith.addi %a, %b : i32
  %1 = scf.if %c -> i32 {
    %x = arith.muli %0, %0 : i32
    scf.yield %x : i32
  } else {
    scf.yield %a : i32
  }
  cf.cond_br %c, ^pick(%0, %1 : i32, i32), ^done(%1 : i32)
^pick(%p: i32, %q: i32):
  %unused = arith.subi %p, %q : i32
  cf.switch %p : i32, [default: ^done(%p : i32), 1: ^pick(%q, %p : i32, i32), 2: ^done(%q : i32)]
^done(%r: i32):
  return %r : i32
}"#;

/// Everything that has ever been in the IR, so that edits also meet what has been erased.
#[derive(Default)]
struct Known {
    ops: Vec<OpId>,
    blocks: Vec<BlockId>,
    regions: Vec<RegionId>,
    values: Vec<ValueId>,
}

impl Known {
    fn learn(&mut self, root: Op<'_>) {
        fn add<T: PartialEq>(list: &mut Vec<T>, items: impl Iterator<Item = T>) {
            items.for_each(|item| list.extend((!list.contains(&item)).then_some(item)));
        }
        let regions = root.walk().flat_map(Op::regions);
        let blocks = regions.clone().flat_map(Region::blocks);
        let values =
            root.walk().flat_map(Op::results).chain(blocks.clone().flat_map(Block::arguments));
        add(&mut self.values, values.map(Value::id));
        add(&mut self.ops, root.walk().skip(1).map(Op::id));
        add(&mut self.blocks, blocks.map(Block::id));
        add(&mut self.regions, regions.map(Region::id));
    }

    fn edit(&self, ir: &mut Ir<'_>, [kind, a, b, c]: [usize; 4]) -> Result {
        fn pick<T: Copy>(list: &[T], index: usize) -> T {
            list[index % list.len()]
        }
        let (op, block) = (pick(&self.ops, a), pick(&self.blocks, a));
        let (value, other) = (pick(&self.values, b), pick(&self.values, c));
        let values = &[value, other, value][..c % 4];
        let (near_op, near_block) = (pick(&self.ops, b), pick(&self.blocks, b));
        let point = pick(
            &[
                InsertPoint::Before(near_op),
                InsertPoint::After(near_op),
                InsertPoint::Start(near_block),
                InsertPoint::End(near_block),
            ],
            c,
        );
        let block_point = pick(
            &[
                BlockPoint::Before(near_block),
                BlockPoint::After(near_block),
                BlockPoint::End(pick(&self.regions, b)),
            ],
            c,
        );
        let live = self.ops.iter().map(|&op| ir.op(op));
        let branch =
            live.clone().find_map(Op::cast::<CondBranchOp>).map(CondBranchOp::id).map(OpId::from);
        let switch = live.clone().find_map(Op::cast::<SwitchOp>).map(SwitchOp::id).map(OpId::from);
        match kind % 15 {
            0 => ir.move_op(op, point),
            1 => ir.clone_op(op, point, &mut Mapping::default()).map(drop),
            2 => ir.erase_op(op),
            3 => ir.replace_op(op, &[value]),
            4 => ir.replace_uses(value, other),
            5 => ir.set_operand(op, c % 3, value),
            6 => ir.set_operands(op, values),
            7 => ir.set_successor(op, c % 2, near_block),
            8 => ir.split_block(op).map(drop),
            9 => ir.move_block(block, block_point),
            10 => ir.move_blocks(pick(&self.regions, a), block_point),
            11 => ir.inline_block(block, point, values),
            12 if c % 2 == 0 => ir.erase_blocks(&[block]),
            12 => ir.erase_arguments(block, |index| index == b % 2),
            13 => ir.erase_operands(switch.or(branch).unwrap_or(op), |index| index == 1 + b % 4),
            _ => match branch.and_then(|op| ir.op(op).cast::<CondBranchOp>()).map(CondBranchOp::id)
            {
                Some(branch) if a % 2 == 0 => {
                    CondBranchOp::set_true_dest_operands(ir, branch, values)
                }
                Some(branch) => CondBranchOp::set_false_dest_operands(ir, branch, values),
                None => Ok(()),
            },
        }
    }

    fn check(&self, ir: &Ir<'_>) {
        let live = self.ops.iter().map(|&op| ir.op(op)).filter(|op| !op.is_erased());
        let (mut operands, mut successors) = (HashSet::new(), HashSet::new());
        for op in live {
            assert!(op.ancestors().nth(self.ops.len()).is_none(), "{op:?} is inside itself");
            assert!(op.block().is_some_and(|block| block.ops().any(|other| other == op)));
            assert!(op.next().is_none_or(|next| op.is_before(next) && next.previous() == Some(op)));
            assert!(
                !op.operands().iter().any(Value::is_erased)
                    && !op.successors().any(Block::is_erased)
            );
            operands.extend(
                op.operands().iter().enumerate().map(|(index, it)| (it.id(), op.id(), index)),
            );
            successors
                .extend(op.successors().enumerate().map(|(index, it)| (it.id(), op.id(), index)));
            let sizes = |name| op.attr(name)?.cast::<DenseArrayAttr>()?.as_slice::<i32>();
            if let Some(groups) = sizes("operandSegmentSizes") {
                assert_eq!(groups.iter().sum::<i32>() as usize, op.operands().len());
                assert!(
                    sizes("case_operand_segments")
                        .is_none_or(|it| it.iter().sum::<i32>() == groups[2])
                );
            }
        }
        for &value in &self.values {
            assert!(ir.value(value).uses().all(|it| operands.remove(&(
                value,
                it.op.id(),
                it.index
            ))));
        }
        for &block in &self.blocks {
            assert!(ir.block(block).incoming().all(|(op, index)| successors.remove(&(
                block,
                op.id(),
                index
            ))));
        }
        assert!(operands.is_empty() && successors.is_empty(), "a use is on no list");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn edits_keep_use_lists_and_segment_sizes(edits in vec(any::<[u8; 4]>(), 1..25)) {
        let context = TOOL.context();
        let (mut ir, top) = Ir::parse(&context, "start", START).unwrap();
        let text = |ir: &Ir<'_>| ir.op(top).to_text(PrintOptions::default().generic(true));
        let mut known = Known::default();
        known.learn(ir.op(top));
        for edit in edits {
            let before = text(&ir);
            if known.edit(&mut ir, edit.map(usize::from)).is_err() {
                prop_assert_eq!(before, text(&ir), "a refused edit changed the IR");
            }
            known.learn(ir.op(top));
            known.check(&ir);
            // The verifier copes with whatever came of it.
            ir.op(top).errors();
        }
    }
}
