//! Cancels the `builtin.unrealized_conversion_cast` ops that undo each other.

use opsmith_dialects::builtin::UnrealizedConversionCastOp as CastOp;
use opsmith_ir::{Ir, Op, OpId, Result, Value, ValueId, Values};
use rustc_hash::FxHashSet;

/// Bypasses each of `casts` that only leads back to the types of earlier values, and erases those
/// that nothing needs. Returns the others.
pub(crate) fn reconcile(ir: &mut Ir<'_>, casts: &[OpId]) -> Result<Vec<OpId>> {
    for &cast in casts {
        if let Some(values) = ir.op(cast).cast().and_then(origin) {
            ir.replace_op(cast, &values)?;
        }
    }
    let casts: Vec<_> = casts.iter().copied().filter(|&cast| !ir.op(cast).is_erased()).collect();
    let needed = needed(ir, &casts);
    let (kept, dead): (Vec<_>, Vec<_>) = casts.into_iter().partition(|cast| needed.contains(cast));
    ir.erase_ops(&dead)?;
    Ok(kept)
}

/// The values of the cast's result types at the nearest start of a chain of casts that ends in it.
fn origin(cast: CastOp<'_>) -> Option<Vec<ValueId>> {
    let (mut link, mut seen) = (cast, FxHashSet::default());
    // In a graph region, the chain may be a circle.
    while seen.insert(link.id()) {
        let inputs = link.inputs();
        if inputs.types().eq(cast.outputs().types()) {
            let is_own = inputs.iter().any(|input| input.defining_op() == Some(*cast));
            return (!is_own).then(|| inputs.ids().to_vec());
        }
        link = producer(inputs)?;
    }
    None
}

/// The cast whose results these are, all and in order.
fn producer(values: Values<'_>) -> Option<CastOp<'_>> {
    values.first()?.defined_by::<CastOp>().filter(|cast| cast.outputs() == values)
}

/// The casts that some other op depends on.
fn needed(ir: &Ir<'_>, casts: &[OpId]) -> FxHashSet<OpId> {
    let all: FxHashSet<_> = casts.iter().copied().collect();
    let is_needed = |cast: &Op<'_>| {
        cast.results().iter().flat_map(Value::uses).any(|used| !all.contains(&used.op.id()))
    };
    let mut pending: Vec<_> = casts.iter().map(|&cast| ir.op(cast)).filter(is_needed).collect();
    let mut needed = FxHashSet::default();
    while let Some(cast) = pending.pop() {
        if all.contains(&cast.id()) && needed.insert(cast.id()) {
            pending.extend(cast.operands().iter().filter_map(Value::defining_op));
        }
    }
    needed
}
