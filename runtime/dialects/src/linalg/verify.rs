//! The checks that all structured ops share, in MLIR's order: results, maps, sizes, and the body.

use opsmith_ir::hooks::VerifyRegions;
use opsmith_ir::{AffineMapAttr, BaseMemRefType, DYNAMIC, Op, Result, TensorType, Values};

use super::StructuredOp;
use super::structured::{element_of, loop_sources, shape_of};

impl VerifyRegions for StructuredOp<'_> {
    fn verify_regions(self) -> Result {
        check_destinations(*self, self.inputs().len(), self.inits())?;
        if !self.is_on_buffers() && !self.is_on_tensors() && !self.operands().is_empty() {
            return Err(self.error("expected to have pure tensor or buffer semantics"));
        }
        let maps = self.indexing_maps();
        let shapes: Vec<_> = self.operands().types().map(shape_of).collect();
        check_ranks(self, &maps, &shapes)?;
        check_sizes(self, &maps, &shapes)?;

        let loops = self.iterator_types().len();
        if let Some(index) = maps.iter().position(|map| map.num_dims() != loops) {
            return Err(self.error(format!(
                "expected indexing_map #{index} to have {loops} dim(s) to match the number of loops"
            )));
        }
        check_arguments(self)
    }
}

/// Checks that each tensor among `inits`, which start at the operand `first`, has its result.
pub(super) fn check_destinations(op: Op<'_>, first: usize, inits: Values<'_>) -> Result {
    let mut tensors = Vec::new();
    for (index, ty) in (first..).zip(inits.types()) {
        if ty.is::<TensorType>() {
            tensors.push((index, ty));
        } else if !ty.is::<BaseMemRefType>() {
            return Err(op.error(format!("expected that operand #{index} is a tensor or a memref")));
        }
    }
    let results = op.results().types().filter(|ty| ty.is::<TensorType>()).count();
    if results != tensors.len() {
        return Err(op.error(format!(
            "expected the number of tensor results ({results}) to be equal to the number of output \
             tensors ({})",
            tensors.len()
        )));
    }
    for ((index, init), result) in tensors.into_iter().zip(op.results().types()) {
        if init != result {
            return Err(op.error(format!(
                "expected type of operand #{index} ('{init}') to match type of corresponding \
                 result ('{result}')"
            )));
        }
    }
    Ok(())
}

fn check_ranks(op: StructuredOp<'_>, maps: &[AffineMapAttr<'_>], shapes: &[&[i64]]) -> Result {
    if maps.len() != shapes.len() {
        return Err(op.error(format!(
            "expected the number of indexing_map ({}) to be equal to the number of input/output \
             operands ({})",
            maps.len(),
            shapes.len()
        )));
    }
    for (index, (map, shape)) in maps.iter().zip(shapes).enumerate() {
        if map.num_symbols() != 0 {
            return Err(op.error(format!("unexpected symbols in indexing_map #{index}")));
        }
        if map.num_results() != shape.len() {
            return Err(op.error(format!(
                "expected operand #{index} rank ({}) to match the result rank of indexing_map ({})",
                shape.len(),
                map.num_results()
            )));
        }
    }
    Ok(())
}

/// Checks that each loop has a length and, if all are known, that the first and the last point
/// of the loops are inside operands of these shapes. Each has the rank of its map.
pub(super) fn check_sizes(
    op: StructuredOp<'_>,
    maps: &[AffineMapAttr<'_>],
    shapes: &[&[i64]],
) -> Result {
    let Some(sources) = loop_sources(maps) else {
        let loops = maps.iter().map(|map| map.num_dims()).max().unwrap_or(0);
        let indices: Vec<_> = maps.iter().flat_map(|map| map.results()).collect();
        let joined = bare(AffineMapAttr::get(op.context(), loops, 0, indices)?);
        return Err(op.error(format!("invalid indexing maps are non-invertible: ({joined})")));
    };
    let lengths: Vec<_> = sources.iter().map(|source| shapes[source.operand][source.dim]).collect();
    if lengths.contains(&DYNAMIC) {
        return Ok(());
    }
    let first_point = vec![0; lengths.len()];
    let last_point: Vec<_> = lengths.iter().map(|length| length - 1).collect();
    for (operand, (&map, shape)) in maps.iter().zip(shapes).enumerate() {
        for (dim, (index, &size)) in map.results().zip(*shape).enumerate() {
            if size == DYNAMIC || size == 0 {
                continue;
            }
            let ends = [&first_point, &last_point].map(|point| index.evaluate(point, &[]));
            let [Some(first), Some(last)] = ends else { continue };
            if first.min(last) < 0 {
                let message = format!("at expression #{dim} in {}", bare(map));
                return Err(op.error(format!("unexpected result less than 0 {message}")));
            }
            let needed = first.max(last).saturating_add(1);
            let relation = match index.as_dim() {
                Some(_) if needed != size => "",
                None if needed > size => "greater than or equal to ",
                _ => continue,
            };
            return Err(op.error(format!(
                "inferred input/output operand #{operand} has shape's dimension #{dim} to be \
                 {relation}{needed}, but found {size}"
            )));
        }
    }
    Ok(())
}

fn check_arguments(op: StructuredOp<'_>) -> Result {
    let body = op.body().ok_or_else(|| op.error("expects to have 1 region with 1 block"))?;
    op.require(
        body.arguments().len() == op.operands().len(),
        "expected as many non-induction variable region arguments as the number of input/output \
         operands",
    )?;
    let elements = op.operands().types().map(element_of);
    for (index, (argument, element)) in body.arguments().types().zip(elements).enumerate() {
        if argument != element {
            return Err(op.error(format!(
                "expected type of bb argument #{index} ('{argument}') to match element or self \
                 type of the corresponding operand ('{element}')"
            )));
        }
    }
    Ok(())
}

/// A map as messages write it, without `affine_map<>` around it.
fn bare(map: AffineMapAttr<'_>) -> String {
    map.to_string().trim_start_matches("affine_map<").trim_end_matches('>').to_owned()
}
