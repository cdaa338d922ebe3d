//! Spells out the maps, the iterator types and the body that an op implies.

use opsmith_dialects::linalg::{GenericOp, StructuredOp};
use opsmith_ir::{AttrId, BlockPoint, Builder, Id, RankedTensorType, Result, TypeId};

pub(super) fn generalize(op: Id<StructuredOp<'_>>, b: &mut Builder<'_, '_>) -> Result {
    let Some(view) = b.get(op) else { return Ok(()) };
    let Some(body) = view.region(0).map(|region| region.id()) else { return Ok(()) };
    if view.is::<GenericOp>() {
        return b.decline("it is generic already");
    }
    if !view.results().types().all(|ty| ty.is::<RankedTensorType>()) {
        return b.decline("it has a result that is no ranked tensor");
    }
    let (inputs, inits) = (view.inputs().ids().to_vec(), view.inits().ids().to_vec());
    let results: Vec<_> = view.results().types().map(TypeId::from).collect();
    let maps: Vec<_> = view.indexing_maps().into_iter().map(AttrId::from).collect();
    let iterators = view.iterator_types();

    let region = b.create_region();
    b.move_blocks(body, BlockPoint::End(region))?;
    let generic = GenericOp::build(b, &results, &inputs, &inits, &maps, &iterators, region)?;
    b.replace_op(op, &generic.results().collect::<Vec<_>>())
}
