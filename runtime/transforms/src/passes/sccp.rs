//! Replaces the values that are always one constant.

use std::collections::hash_map::Entry;

use opsmith_ir::passes::Transform;
use opsmith_ir::{Builder, InsertPoint, Ir, Op, OpId, Region, Result, ValueId};
use rustc_hash::FxHashMap;

use super::Sccp;
use super::propagation::{Knowledge, propagate};

impl Transform for Sccp {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let values = defined_values(ir.op(root));
        let known = propagate(ir, root, &values);
        // Each constant is made once, at the start of the isolated region that uses it.
        let (mut constants, mut replaced) = (FxHashMap::default(), Vec::new());
        for value in values {
            let Some(&Knowledge::Constant(attr, source)) = known.get(&value) else { continue };
            let view = ir.value(value);
            replaced.extend(view.defining_op().map(Op::id));
            let Some(home) = view.home_of_constants(root).filter(|_| view.is_used()) else {
                continue;
            };
            let (ty, location) = (view.ty().id(), view.location());
            let constant = match constants.entry((home, attr, ty)) {
                Entry::Occupied(made) => *made.get(),
                Entry::Vacant(place) => {
                    let mut builder = Builder::new(ir, InsertPoint::Start(home));
                    builder.set_location(location);
                    let Some(constant) = builder.materialize(source, attr, ty) else { continue };
                    *place.insert(constant)
                }
            };
            ir.replace_uses(value, constant)?;
        }
        for op in replaced.into_iter().rev() {
            if !ir.op(op).is_erased() && ir.op(op).is_dead() {
                ir.erase_op(op)?;
            }
        }
        Ok(())
    }
}

fn defined_values(root: Op<'_>) -> Vec<ValueId> {
    let mut values = Vec::new();
    for op in root.walk() {
        if op != root {
            values.extend_from_slice(op.results().ids());
        }
        for block in op.regions().flat_map(Region::blocks) {
            values.extend_from_slice(block.arguments().ids());
        }
    }
    values
}
