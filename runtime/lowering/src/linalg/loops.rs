//! A structured op on buffers becomes a nest of `scf.for` that loads, runs the body, and stores.

use opsmith_dialects::linalg::{IndexOp, LoopSource, StructuredOp};
use opsmith_dialects::{affine, memref, scf};
use opsmith_ir::{
    AffineExpr, AffineMapAttr, AttrId, BlockId, Builder, DYNAMIC, Id, InsertPoint, MemRefType, Op,
    Result, ValueId,
};

use crate::constants::constant;

/// Each loop becomes a level of nesting.
const MAX_LOOPS: usize = 256;

/// An operand, and which element of it a point of the loops picks.
#[derive(Clone, Copy)]
struct Access {
    operand: ValueId,
    map: AttrId,
}

/// What the innermost loop does.
struct Point {
    /// The inputs, and then the inits.
    accesses: Vec<Access>,
    inputs: usize,
    body: BlockId,
}

pub(super) fn lower(op: Id<StructuredOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let (Some(body), Some(sources)) = (view.body(), view.loop_sources()) else { return Ok(()) };
    if !view.is_on_buffers() || !view.results().is_empty() {
        return b.decline("it is not on buffers");
    }
    if !view.inits().types().all(|ty| ty.is::<MemRefType>()) {
        return b.decline("it writes a buffer of unknown rank");
    }
    if sources.len() > MAX_LOOPS {
        return b.decline(format_args!("it has more than the limit of {MAX_LOOPS} loops"));
    }
    let accesses = view.operands().iter().zip(view.indexing_maps());
    let point = Point {
        accesses: accesses.map(|(it, map)| Access { operand: it.id(), map: map.id() }).collect(),
        inputs: view.inputs().len(),
        body: body.id(),
    };

    let mut loops = Vec::new();
    if !sources.is_empty() {
        let (zero, one) = (constant(b, 0)?, constant(b, 1)?);
        for LoopSource { operand, dim } in sources {
            loops.push([zero, size(b, point.accesses[operand].operand, dim)?, one]);
        }
    }
    nest(b, &loops, &mut Vec::new(), &point)?;
    b.erase_op(op)
}

fn size(b: &mut Builder<'_, '_>, buffer: ValueId, dim: usize) -> Result<ValueId> {
    match b.type_of(buffer).cast::<MemRefType>().and_then(|ty| ty.shape().get(dim)) {
        Some(&size) if size != DYNAMIC => constant(b, size),
        _ => {
            let dim = constant(b, dim as i64)?;
            Ok(memref::DimOp::build(b, buffer, dim)?.result())
        }
    }
}

fn nest(
    b: &mut Builder<'_, '_>,
    loops: &[[ValueId; 3]],
    counters: &mut Vec<ValueId>,
    point: &Point,
) -> Result {
    let Some((&bounds, inner)) = loops.split_first() else { return point.build(b, counters) };
    let built = scf::ForOp::build_with(b, bounds, &[], |b, counter, _| {
        counters.push(counter);
        nest(b, inner, counters, point).map(|()| Vec::new())
    });
    built.map(drop)
}

impl Point {
    fn build(&self, b: &mut Builder<'_, '_>, counters: &[ValueId]) -> Result {
        let arguments = b.block(self.body).arguments().ids().to_vec();
        for (argument, access) in arguments.into_iter().zip(&self.accesses) {
            if b.value(argument).is_used() {
                let element = access.load(b, counters)?;
                b.replace_uses(argument, element)?;
            }
        }
        let ops: Vec<_> = b.block(self.body).ops().map(Op::id).collect();
        let Some((&last, ops)) = ops.split_last() else { return Ok(()) };
        for &op in ops {
            match b.op(op).cast::<IndexOp>().and_then(|it| counters.get(it.dim() as usize)) {
                Some(&counter) => b.replace_op(op, &[counter])?,
                None => {
                    let point = b.insert_point().unwrap_or(InsertPoint::Before(last));
                    b.move_op(op, point)?;
                }
            }
        }
        let yielded = b.op(last).operands().ids().to_vec();
        for (element, access) in yielded.into_iter().zip(&self.accesses[self.inputs..]) {
            let indices = access.indices(b, counters)?;
            memref::StoreOp::build(b, element, access.operand, &indices)?;
        }
        Ok(())
    }
}

impl Access {
    fn load(self, b: &mut Builder<'_, '_>, counters: &[ValueId]) -> Result<ValueId> {
        if !b.type_of(self.operand).is::<MemRefType>() {
            return Ok(self.operand);
        }
        let indices = self.indices(b, counters)?;
        Ok(memref::LoadOp::build(b, self.operand, &indices)?.result())
    }

    fn indices(self, b: &mut Builder<'_, '_>, counters: &[ValueId]) -> Result<Vec<ValueId>> {
        let map = b.context().attr(self.map).cast::<AffineMapAttr>();
        map.into_iter().flat_map(|map| map.results()).map(|it| index(b, it, counters)).collect()
    }
}

fn index(b: &mut Builder<'_, '_>, expr: AffineExpr<'_>, counters: &[ValueId]) -> Result<ValueId> {
    if let Some(counter) = expr.as_dim() {
        return Ok(counters[counter]);
    }
    if let Some(number) = expr.as_constant() {
        return constant(b, number);
    }
    let map = AffineMapAttr::get(b.context(), counters.len(), 0, [expr])?.id();
    Ok(affine::ApplyOp::build(b, map, counters)?.result())
}
