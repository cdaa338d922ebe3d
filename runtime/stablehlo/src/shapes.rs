//! The ops that rearrange or repeat elements, and those about sizes.

use std::iter::zip;

use opsmith_ir::hooks::{InferTypes, Verify};
use opsmith_ir::{ComplexType, DYNAMIC, Result, Type, TypeId, Value};

use crate::checks::{
    at, check_output_shape, check_same_elements, constant_integers, first_outside, first_repeated,
    joined,
};
use crate::types::{
    Extent, element, extents, plain_tensor, shape, shapes_agree, sizes_agree, tensor,
};
use crate::{
    BitcastConvertOp, BroadcastInDimOp, BroadcastOpInputs, ConcatenateOpInputs,
    DynamicBroadcastInDimOp, DynamicReshapeOp, GetDimensionSizeOpInputs, ReshapeOp,
    ReverseOpInputs, SetDimensionSizeOpInputs, TransposeOpInputs,
};

impl InferTypes for BroadcastOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        if let Some(size) = self.broadcast_sizes().iter().find(|&&size| size < 0) {
            fail!("Broadcast with negative dimension size {size}");
        }
        let result = [self.broadcast_sizes(), shape(self.operand())].concat();
        Ok(vec![plain_tensor(element(self.operand()), &result)?])
    }
}

fn check_broadcast_list(dimensions: &[i64], rank: usize) -> Result {
    let length = dimensions.len();
    ensure!(
        length == rank,
        "broadcast_dimensions size ({length}) does not match operand rank ({rank})"
    );
    ensure!(
        first_repeated(dimensions).is_none(),
        "broadcast_dimensions should not have duplicates"
    );
    Ok(())
}

/// The size of the dimension that an entry of `broadcast_dimensions` names.
fn broadcast_target(result: &[i64], dimension: i64) -> Result<i64> {
    let Some(size) = at(result, dimension) else {
        fail!(
            "broadcast_dimensions contains invalid value {dimension} for result with rank {}",
            result.len()
        );
    };
    Ok(size)
}

impl Verify for BroadcastInDimOp<'_> {
    fn verify(self) -> Result {
        check_same_elements(*self, [self.operand().ty(), self.result().ty()])?;
        let (operand, dimensions) = (shape(self.operand()), self.broadcast_dimensions());
        check_broadcast_list(dimensions, operand.len())?;
        for (from, (&size, &to)) in zip(operand, dimensions).enumerate() {
            let target = broadcast_target(shape(self.result()), to)?;
            ensure!(
                [DYNAMIC, 1, target].contains(&size),
                "size of operand dimension {from} ({size}) is not equal to 1 or size of result \
                 dimension {to} ({target})"
            );
        }
        Ok(())
    }
}

impl Verify for DynamicBroadcastInDimOp<'_> {
    fn verify(self) -> Result {
        let (operand, result) = (shape(self.operand()), shape(self.result()));
        ensure!(
            element(self.operand()) == element(self.result()),
            "expects operand and result to have compatible element type. Got: '{}' and '{}'",
            self.operand().ty(),
            self.result().ty()
        );
        check_broadcast_list(self.broadcast_dimensions(), operand.len())?;
        let (from, to) = (operand.len(), result.len());
        ensure!(to >= from, "result rank ({to}) is less than operand rank ({from})");
        check_output_shape(self.output_dimensions(), self.result())?;
        self.check_sizes()?;
        let length = shape(self.output_dimensions());
        ensure!(
            length == [to as i64],
            "length of output_dimensions ({}) is not compatible with result rank ({to})",
            joined(length)
        );

        let hints = [self.known_expanding_dimensions(), self.known_nonexpanding_dimensions()];
        let hints = hints.map(Option::unwrap_or_default).concat();
        ensure!(
            first_repeated(&hints).is_none(),
            "duplicate expansion hint for at least one operand dimension"
        );
        if let Some(hint) = first_outside(&hints, from) {
            fail!(
                "hint for expanding dimension {hint} does not refer to a valid operand dimension"
            );
        }
        Ok(())
    }
}

impl DynamicBroadcastInDimOp<'_> {
    fn check_sizes(self) -> Result {
        let constant = constant_integers(self.output_dimensions()).unwrap_or_default();
        for (from, (&size, &to)) in
            zip(shape(self.operand()), self.broadcast_dimensions()).enumerate()
        {
            let target = broadcast_target(shape(self.result()), to)?;
            let fits = |target| size == 1 || sizes_agree(size, target);
            ensure!(
                fits(target),
                "size of operand dimension {from} ({size}) is not compatible with size of result \
                 dimension {to} ({target})"
            );
            let wanted = at(&constant, to).unwrap_or(DYNAMIC);
            ensure!(
                fits(wanted),
                "size of operand dimension {from} ({size}) is not equal to 1 or value of shape at \
                 index {to} ({wanted})"
            );
        }
        Ok(())
    }
}

/// The product of some sizes, or as near to it as fits.
fn product(sizes: impl IntoIterator<Item = i64>) -> i128 {
    sizes.into_iter().fold(1, |product, size| product.saturating_mul(size.into()))
}

fn check_element_count(operand: &[i64], result: &[i64]) -> Result {
    if operand.contains(&DYNAMIC) || result.contains(&DYNAMIC) {
        return Ok(());
    }
    let (had, has) = (product(operand.iter().copied()), product(result.iter().copied()));
    ensure!(
        had == has,
        "number of output elements ({has}) doesn't match expected number of elements ({had})"
    );
    Ok(())
}

impl Verify for ReshapeOp<'_> {
    fn verify(self) -> Result {
        check_same_elements(*self, [self.operand().ty(), self.result().ty()])?;
        check_element_count(shape(self.operand()), shape(self.result()))
    }
}

impl Verify for DynamicReshapeOp<'_> {
    fn verify(self) -> Result {
        let (operand, result) = (self.operand(), self.result());
        ensure!(
            element(operand) == element(result),
            "expects operand and result to have compatible element type. Got: '{}' and '{}'",
            operand.ty(),
            result.ty()
        );
        check_element_count(shape(operand), shape(result))?;
        ensure!(
            shape(self.output_shape()) == [shape(result).len() as i64],
            "result should have a rank equal to the number of elements in output_shape"
        );
        check_output_shape(self.output_shape(), result)?;
        if let Some(sizes) = constant_integers(self.output_shape())
            && self.operand_type().has_static_shape()
        {
            let (had, has) = (product(shape(operand).iter().copied()), product(sizes));
            ensure!(
                had == has,
                "output_shape is incompatible with input type of operation: input has {had} \
                 elements, but output_shape has {has}"
            );
        }
        Ok(())
    }
}

fn element_width(value: Value<'_>) -> i128 {
    let width = |ty: Type<'_>| i128::from(ty.bit_width().unwrap_or(0));
    match element(value).cast::<ComplexType>() {
        Some(complex) => 2 * width(complex.element_type()),
        None => width(element(value)),
    }
}

impl Verify for BitcastConvertOp<'_> {
    fn verify(self) -> Result {
        let (operand, result) = (self.operand(), self.result());
        let both = || format!("'{}' and '{}'", operand.ty(), result.ty());
        ensure!(
            element(operand).is::<ComplexType>() == element(result).is::<ComplexType>(),
            "cannot convert between real and complex types, but got: {}",
            both()
        );
        let is_narrowing = element_width(result) < element_width(operand);
        let (narrow, wide) = if is_narrowing { (result, operand) } else { (operand, result) };
        let (narrow_width, wide_width) = (element_width(narrow), element_width(wide));
        let mut outer = shape(narrow);
        if narrow_width != wide_width {
            let rank = shape(wide).len();
            let Some((&parts, rest)) = outer.split_last().filter(|(_, rest)| rest.len() == rank)
            else {
                let found = outer.len();
                fail!(
                    "rank of smaller element type ({found}) should be 1 more than rank of larger \
                     element type ({rank}), but {found} != {rank} + 1."
                );
            };
            ensure!(
                parts == DYNAMIC || i128::from(parts) * narrow_width == wide_width,
                "requires compatible bit widths. Got: {}, but {narrow_width} * {parts} != \
                 {wide_width}.",
                both()
            );
            outer = rest;
        }
        ensure!(
            shapes_agree(outer, shape(wide)),
            "operand and result shapes must match except for the innermost dimension of the shape \
             with the smaller element type. Got: {}.",
            both()
        );
        Ok(())
    }
}

impl InferTypes for TransposeOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, order) = (extents(self.operand().ty()), self.permutation());
        let (rank, length) = (operand.len(), order.len());
        ensure!(
            rank == length,
            "TransposeOp operand rank {rank} does not match permutation size {length}"
        );
        ensure!(
            first_outside(order, rank).or(first_repeated(order)).is_none(),
            "attribute permutation must be a permutation of [{}] but got {}",
            joined(0..rank),
            joined(order)
        );
        let result: Vec<_> = order.iter().filter_map(|&from| at(&operand, from)).collect();
        Ok(vec![tensor(element(self.operand()), &result)?])
    }

    fn check_written(self, inferred: &[Type<'_>], written: &[Type<'_>]) -> Result {
        check_same_elements(*self, [inferred, written].concat())
    }
}

impl InferTypes for ReverseOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (dimensions, rank) = (self.dimensions(), self.operand_type().rank());
        ensure!(
            first_repeated(dimensions).is_none(),
            "dimensions should be unique. Got: {}",
            joined(dimensions)
        );
        if let Some(dimension) = first_outside(dimensions, rank) {
            ensure!(
                dimension >= 0,
                "all dimensions should be non-negative. Got dimension: {dimension}."
            );
            fail!("all dimensions should be between [0, {rank}). Got dimension: {dimension}.");
        }
        Ok(vec![self.operand().ty().id()])
    }
}

impl InferTypes for ConcatenateOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let Some(first) = self.inputs().first() else {
            return Err(self.error("expected 1 or more operands, but found 0"));
        };
        let (mut result, along) = (extents(first.ty()), self.dimension() as usize);
        let rank = result.len();
        ensure!(rank > 0, "rank-0 values cannot be concatenated");
        ensure!(along < rank, "dimension {along} is out-of-bounds for input rank {rank}");
        for (index, input) in self.inputs().iter().enumerate().skip(1) {
            ensure!(shape(input).len() == rank, "operands (0) and ({index}) do not match rank");
            for (dimension, (&a, &b)) in zip(shape(first), shape(input)).enumerate() {
                ensure!(
                    dimension == along || sizes_agree(a, b),
                    "shapes of operand (0) and ({index}) are not compatible at non-concat index \
                     {dimension}: ({}) != ({})",
                    joined(shape(first)),
                    joined(shape(input))
                );
            }
            for (dimension, (so_far, next)) in zip(&mut result, extents(input.ty())).enumerate() {
                *so_far = if dimension == along {
                    so_far.plus(next)?
                } else {
                    so_far.both(next, dimension)?
                };
            }
        }
        Ok(vec![tensor(element(first), &result)?])
    }
}

/// The dimension that an attribute names.
fn checked_dimension(operand: Value<'_>, dimension: i64) -> Result<usize> {
    let rank = shape(operand).len();
    ensure!(
        dimension < rank as i64,
        "requires dimension attribute in range [0, {rank}); found ({dimension})"
    );
    Ok(dimension as usize)
}

impl InferTypes for GetDimensionSizeOpInputs<'_> {
    fn infer_types(self) -> Result<Vec<TypeId>> {
        checked_dimension(self.operand(), self.dimension())?;
        Ok(vec![plain_tensor(self.context().ty(TypeId::I32), &[])?])
    }
}

impl InferTypes for SetDimensionSizeOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        ensure!(shape(self.size()).is_empty(), "size operand should be of rank-0");
        let dimension = checked_dimension(self.operand(), self.dimension())?;
        let mut result = extents(self.operand().ty());
        // A size that is known to be the bound makes the dimension static again.
        result[dimension] = match result[dimension].limit() {
            Some(limit) if constant_integers(self.size()) == Some(vec![limit]) => {
                Extent::Static(limit)
            }
            Some(limit) => Extent::Bounded(limit),
            None => Extent::Unknown,
        };
        Ok(vec![tensor(element(self.operand()), &result)?])
    }
}
