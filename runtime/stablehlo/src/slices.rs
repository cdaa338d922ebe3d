//! The ops that cut a box out of a tensor, or put one in.

use std::iter::zip;

use opsmith_ir::hooks::InferTypes;
use opsmith_ir::{DYNAMIC, Result, Type, TypeId, Values};

use crate::checks::{constant_integers, joined};
use crate::types::{Extent, element, extents, plain_tensor, shape, sizes, sizes_agree, tensor};
use crate::{
    DynamicPadOpInputs, DynamicSliceOpInputs, DynamicUpdateSliceOpInputs, PadOpInputs,
    RealDynamicSliceOpInputs, SliceOpInputs,
};

impl InferTypes for SliceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let operand = extents(self.operand().ty());
        let (length, rank) = (self.start_indices().len(), operand.len());
        ensure!(
            length == rank,
            "the number of elements in start_indices ({length}) does not match the rank of the \
             operand ({rank})"
        );
        let ranges = zip(zip(self.start_indices(), self.limit_indices()), self.strides());
        let mut result = Vec::new();
        for (dimension, (extent, ((&start, &limit), &stride))) in zip(operand, ranges).enumerate() {
            ensure!(start >= 0, "negative start index {start} in dimension {dimension}");
            if let Some(most) = extent.limit().filter(|&most| limit > most) {
                fail!(
                    "limit index {limit} is larger than dimension {} {most} in dimension \
                     {dimension}",
                    extent.noun()
                );
            }
            ensure!(
                start <= limit,
                "start index {start} is larger than limit index {limit} in dimension {dimension}"
            );
            ensure!(
                stride > 0,
                "stride must be positive but got {stride} in dimension {dimension}"
            );
            result.push(limit.abs_diff(start).div_ceil(stride.unsigned_abs()) as i64);
        }
        Ok(vec![plain_tensor(element(self.operand()), &result)?])
    }
}

fn check_start_indices(starts: Values<'_>) -> Result {
    let are_alike = zip(starts, starts.iter().skip(1)).all(|(a, b)| element(a) == element(b));
    ensure!(are_alike, "start indices must have same element type");
    Ok(())
}

impl InferTypes for DynamicSliceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, slice) = (shape(self.operand()), self.slice_sizes());
        let (sizes, starts, rank) = (slice.len(), self.start_indices().len(), operand.len());
        ensure!(
            sizes == starts,
            "has mismatched number of slice sizes ({sizes}) and number of start indices ({starts})"
        );
        ensure!(
            starts == rank,
            "has mismatched number of start indices ({starts}) and the rank of operand ({rank})"
        );
        check_start_indices(self.start_indices())?;
        for (dimension, (&size, &whole)) in zip(slice, operand).enumerate() {
            ensure!(size >= 0, "has negative size index to dynamic slice: {size}");
            ensure!(
                whole == DYNAMIC || size <= whole,
                "has slice size {size} greater than dimension size {whole} in dimension \
                 {dimension} of operand"
            );
        }
        Ok(vec![plain_tensor(element(self.operand()), slice)?])
    }
}

impl InferTypes for DynamicUpdateSliceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, update) = (shape(self.operand()), shape(self.update()));
        let (rank, starts) = (operand.len(), self.start_indices().len());
        ensure!(
            update.len() == rank,
            "update rank does not match operand rank: {} vs {rank}.",
            update.len()
        );
        ensure!(
            starts == rank,
            "expects number of start_indices to match operand rank: {starts} vs {rank}."
        );
        check_start_indices(self.start_indices())?;
        for (dimension, (&size, &whole)) in zip(update, operand).enumerate() {
            ensure!(
                whole == DYNAMIC || size <= whole,
                "expects size at dimension {dimension} of update to be in range [0, {whole}]. \
                 Got: {size}."
            );
        }
        Ok(vec![self.operand().ty().id()])
    }
}

impl InferTypes for RealDynamicSliceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (rank, length) = (self.operand_type().rank(), shape(self.start_indices()));
        ensure!(
            length == [rank as i64],
            "has mismatched number of operand rank ({rank}) and start_indices size ({})",
            joined(length)
        );
        Ok(vec![plain_tensor(element(self.operand()), &vec![DYNAMIC; rank])?])
    }
}

fn padded(extent: Extent, low: i64, high: i64, interior: i64) -> Result<Extent> {
    let edges = i128::from(low) + i128::from(high);
    extent.map(|size| size + edges + (size - 1).max(0) * i128::from(interior))
}

impl InferTypes for PadOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let mut result = extents(self.operand().ty());
        let (length, rank) = (self.edge_padding_low().len(), result.len());
        ensure!(
            length == rank,
            "edge_padding_low length ({length}) must match operand rank ({rank})"
        );
        let amounts =
            zip(zip(self.edge_padding_low(), self.edge_padding_high()), self.interior_padding());
        for (dimension, (extent, ((&low, &high), &interior))) in
            zip(&mut result, amounts).enumerate()
        {
            ensure!(interior >= 0, "Interior padding cannot be negative: {interior}");
            *extent = padded(*extent, low, high, interior)?;
            ensure!(
                extent.limit().is_none_or(|size| size >= 0),
                "Padding result in negative {} for dimension {dimension}",
                extent.noun()
            );
        }
        Ok(vec![tensor(element(self.operand()), &result)?])
    }
}

impl InferTypes for DynamicPadOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, length) = (shape(self.operand()), shape(self.edge_padding_low()));
        let rank = operand.len();
        ensure!(
            length == [rank as i64],
            "padding operands size ({}) must match operand rank ({rank})",
            joined(length)
        );
        let interior = constant_integers(self.interior_padding());
        if let Some(negative) = interior.iter().flatten().find(|&&amount| amount < 0) {
            fail!("interior_padding must be non-negative, but got {negative}");
        }
        let mut result = vec![Extent::Unknown; rank];
        let edges = constant_integers(self.edge_padding_low())
            .zip(constant_integers(self.edge_padding_high()));
        if let Some(((low, high), interior)) = edges.zip(interior) {
            for (dimension, ((low, high), interior)) in
                zip(zip(low, high), interior).enumerate().take(rank)
            {
                result[dimension] = padded(Extent::of(operand[dimension]), low, high, interior)?;
            }
        }
        Ok(vec![tensor(element(self.operand()), &result)?])
    }

    fn check_written(self, inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
        let pairs = zip(inferred, written).flat_map(|(&a, &b)| zip(sizes(a), sizes(b)));
        for (dimension, (&wanted, &found)) in pairs.enumerate() {
            ensure!(
                sizes_agree(wanted, found),
                "expected output dimension at index {dimension} to equal {wanted}, but got {found}"
            );
        }
        Ok(())
    }
}
