//! Dominance in random graphs, against its definition.

use opsmith_ir::{Builder, Dominance, InsertPoint, Ir};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{TOOL, seeded};

const BLOCKS: usize = 12;

/// Which blocks the entry reaches without passing `avoided`.
fn reached(edges: &[Vec<usize>], avoided: Option<usize>) -> [bool; BLOCKS] {
    let (mut reached, mut pending) = ([false; BLOCKS], vec![0]);
    while let Some(block) = pending.pop() {
        if Some(block) != avoided && !std::mem::replace(&mut reached[block], true) {
            pending.extend(&edges[block]);
        }
    }
    reached
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_block_dominates_what_cannot_be_reached_without_it(
        edges in vec(vec(1..BLOCKS, 1..=3), BLOCKS),
    ) {
        let context = TOOL.context();
        let mut ir = Ir::new(&context);
        let region = ir.create_region();
        let blocks: Vec<_> = (0..BLOCKS).map(|_| ir.append_block(region)).collect();
        for (&block, targets) in blocks.iter().zip(&edges) {
            let mut builder = Builder::new(&mut ir, InsertPoint::End(block));
            let mut jump = builder.state("t.jump");
            jump.successors.extend(targets.iter().map(|&target| blocks[target]));
            builder.insert(jump).unwrap();
        }
        let mut dominance = Dominance::new();
        for (index, &block) in blocks.iter().enumerate() {
            let block = ir.block(block);
            prop_assert_eq!(dominance.is_reachable(block), reached(&edges, None)[index]);
            for (&other, is_reached) in blocks.iter().zip(reached(&edges, Some(index))) {
                prop_assert_eq!(dominance.block_dominates(block, ir.block(other)), !is_reached);
            }
        }
    }
}
