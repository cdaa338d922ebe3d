//! The checks of products, and of the maps that some of them may be given.

use opsmith_ir::hooks::{Verify, VerifyRegions};
use opsmith_ir::{AffineExpr, AffineKind, AffineMapAttr, Block, Op, Result, ShapedType, Value};

use super::{
    BatchedMatmulOp, ContractOp, ContractionOp, IteratorType, MatmulOp, NamedOp, StructuredOp,
};

/// Each op that multiplies, beside the one that adds up its products.
const PRODUCTS_AND_SUMS: [(&str, &str); 4] = [
    ("arith.mulf", "arith.addf"),
    ("arith.muli", "arith.addi"),
    ("complex.mul", "complex.add"),
    ("arith.andi", "arith.ori"),
];

impl VerifyRegions for ContractionOp<'_> {
    fn verify_regions(self) -> Result {
        let Some(op) = self.cast::<StructuredOp>() else { return Ok(()) };
        let fault = if op.inputs().len() != 2 || op.inits().len() != 1 {
            "expected op with 2 inputs and 1 output"
        } else if !op.iterator_types().contains(&IteratorType::Reduction) {
            "expected at least 1 reduction"
        } else if !op.indexing_maps().iter().all(|map| map.is_projected_permutation()) {
            "expected indexing maps to be projected permutations"
        } else if !op.body().is_some_and(multiplies_and_adds) {
            "expected add/mul op in the body"
        } else {
            return Ok(());
        };
        Err(self.plain_error(fault))
    }
}

fn multiplies_and_adds(body: Block<'_>) -> bool {
    let &[a, b, so_far] = body.arguments().ids() else { return false };
    let yielded = body.last_op().and_then(|last| last.operands().first());
    let Some((sum, terms)) = yielded.map(before_casts).and_then(binary) else { return false };
    let product = match terms {
        [first, product] if first.id() == so_far => product,
        [product, second] if second.id() == so_far => product,
        _ => return false,
    };
    binary(product).is_some_and(|(product, factors)| {
        PRODUCTS_AND_SUMS.contains(&(product.name(), sum.name()))
            && [[a, b], [b, a]].contains(&factors.map(Value::id))
    })
}

/// The op of two operands that gives a value, and what those are before any casts.
fn binary(value: Value<'_>) -> Option<(Op<'_>, [Value<'_>; 2])> {
    let op = value.defining_op().filter(|op| op.operands().len() == 2)?;
    Some((op, [op.operands().get(0)?, op.operands().get(1)?].map(before_casts)))
}

/// Any pure op of one operand counts as a cast.
fn before_casts(mut value: Value<'_>) -> Value<'_> {
    // Dominance has not been checked yet, so only a step to an earlier op is sure to be progress.
    while let Some(op) = value.defining_op().filter(|op| op.operands().len() == 1)
        && let Some(source) = op.operands().first().filter(|_| op.has_no_effects())
        && source.defining_op().is_none_or(|it| it.block() == op.block() && it.is_before(op))
    {
        value = source;
    }
    value
}

/// The maps of an op beside those of its definition.
fn given_and_default(op: Op<'_>) -> (Vec<AffineMapAttr<'_>>, Vec<AffineMapAttr<'_>>) {
    op.cast::<NamedOp>().map(|op| (op.maps(), op.default_maps())).unwrap_or_default()
}

fn picks_from(map: AffineMapAttr<'_>, default: AffineMapAttr<'_>) -> bool {
    map.results().all(|index| default.results().any(|allowed| allowed == index))
}

fn counters(map: AffineMapAttr<'_>) -> Vec<Option<usize>> {
    map.results().map(AffineExpr::as_dim).collect()
}

impl Verify for MatmulOp<'_> {
    fn verify(self) -> Result {
        const K: Option<usize> = Some(2);
        let (given, default) = given_and_default(*self);
        for (map, default) in given.into_iter().zip(default).take(2) {
            self.require(picks_from(map, default), "Unexpected dim expression in map result.")?;
            if map.num_results() < default.num_results() && counters(map) != [K] {
                return Err(self.error("Invalid broadcast requested, should be (d2)."));
            }
        }
        Ok(())
    }
}

impl Verify for BatchedMatmulOp<'_> {
    fn verify(self) -> Result {
        const BATCH: Option<usize> = Some(0);
        const M: Option<usize> = Some(1);
        const N: Option<usize> = Some(2);
        const K: Option<usize> = Some(3);
        let (given, default) = given_and_default(*self);
        let (&[lhs, rhs, output], &[default_lhs, default_rhs, default_output]) =
            (&*given, &*default)
        else {
            return Err(self.error("Indexing_map attribute must have 3 affine maps."));
        };
        for (map, default, unbatched) in [(lhs, default_lhs, [M, K]), (rhs, default_rhs, [K, N])] {
            self.require(
                picks_from(map, default),
                "Unexpected result dim expression (outside the set of default result dims).",
            )?;
            let fault = match *counters(map) {
                [K] | [BATCH, K] | [BATCH, _, _] => continue,
                [first, second] if [first, second] == unbatched => continue,
                [] | [_] | [_, _] => "Invalid broadcast requested.",
                [_, _, _] => "Invalid batch dimension expression.",
                _ => "no. of result dim expressions exceeds 3.",
            };
            return Err(self.error(fault));
        }

        let (wanted, rank) = (default_output.num_results(), output.num_results());
        self.require(rank == wanted, format_args!("expects {wanted} dims, but got ({rank})."))?;
        let mut indices = output.results().zip(default_output.results());
        let follows = |(index, default): (AffineExpr<'_>, AffineExpr<'_>)| {
            index
                .leaves()
                .any(|leaf| matches!(leaf, AffineKind::Dim(dim) if Some(dim) == default.as_dim()))
        };
        self.require(indices.all(follows), "Invalid output map result dimension.")
    }
}

impl Verify for ContractOp<'_> {
    fn verify(self) -> Result {
        let (maps, _) = given_and_default(*self);
        let loops = maps.first().map_or(0, |map| map.num_dims());
        // For each loop, how many of the inputs it indexes, and how many outputs.
        let mut uses = vec![[0; 2]; loops];
        for ((map, ty), side) in maps.iter().zip(self.operands().types()).zip([0, 0, 1]) {
            let rank = ty.cast::<ShapedType>().map(|ty| ty.rank().unwrap_or(0));
            let fault = if !map.is_projected_permutation() {
                "provided affine_map is not a projected permutation"
            } else if rank.is_some_and(|rank| rank != map.num_results()) {
                "ranks of shaped operand and results of corresponding affine_map differ"
            } else if rank.is_none() && map.num_results() != 0 {
                "affine_map specifies shaped access while operand has non-shaped type"
            } else if map.num_dims() != loops {
                "iteration spaces of provided affine_maps differ"
            } else {
                map.results().filter_map(AffineExpr::as_dim).for_each(|dim| uses[dim][side] += 1);
                continue;
            };
            return Err(self.plain_error(fault));
        }
        for (index, counts) in uses.iter().enumerate() {
            let fault = match counts {
                [0, 0] => "not used to access any operand",
                [1, 0] => "is neither a contracting dim nor of parallel iteration type",
                _ => continue,
            };
            return Err(self.plain_error(format!("iteration space dim at index {index} {fault}")));
        }
        if !uses.contains(&[2, 0]) {
            return Err(self.plain_error("'indexing_maps' do not specify a contracting dimension"));
        }
        Ok(())
    }
}
