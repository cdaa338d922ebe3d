//! Gather and scatter.

use std::iter::zip;

use opsmith_ir::hooks::{InferTypes, Verify};
use opsmith_ir::{DYNAMIC, Result, TypeId, Value};

use crate::checks::{
    at, check_disjoint, constant_integers, first_outside, first_repeated, joined, without,
};
use crate::reducer::{check_reducer, reduced_elements};
use crate::types::{Extent, all_shapes_agree, element, extents, shape, sizes_agree, tensor};
use crate::{
    DynamicGatherOpInputs, GatherDimensionNumbersAttr, GatherOpInputs, ScatterOp, ScatterOpInputs,
};

/// A list of dimensions, and its name in messages.
type Named<'a> = (&'static str, &'a [i64]);

/// `limit` says in words where `rank` comes from.
fn check_in_range((name, dimensions): Named<'_>, limit: &str, rank: usize) -> Result {
    if let Some(found) = first_outside(dimensions, rank) {
        fail!(
            "Expects each element of {name} to be in range [0, {limit}) i.e. [0, {rank}). got: \
             {found}."
        );
    }
    Ok(())
}

/// The tensor that holds the starts.
#[derive(Clone, Copy)]
struct Indices<'a> {
    name: &'static str,
    shape: &'a [i64],
    /// The dimension along which one start lies. It may be one past the last.
    vector: i64,
}

impl Indices<'_> {
    /// How many numbers one start has.
    fn vector_length(self) -> Result<i64> {
        let Self { name, shape, vector } = self;
        let rank = shape.len() as i64;
        ensure!(
            (0..=rank).contains(&vector),
            "Expects index_vector_dim to be in range [0, rank-of('{name}')] i.e. [0, {rank}]. \
             got: {vector}."
        );
        Ok(at(shape, vector).unwrap_or(1))
    }

    /// Checks its batching dimensions against those of the operand, which are in range.
    fn check_batching(self, own: Named<'_>, operand: &[i64], of_operand: Named<'_>) -> Result {
        check_in_range(own, &format!("rank-of('{}')", self.name), self.shape.len())?;
        let ((own_name, own), (other_name, other)) = (own, of_operand);
        // StableHLO's messages end in a period for scatter alone.
        let end = if self.name == "scatter_indices" { "." } else { "" };
        ensure!(
            !own.contains(&self.vector),
            "expects {own_name} not to include index_vector_dim {}{end}",
            self.vector
        );
        ensure!(
            own.len() == other.len(),
            "{other_name} and {own_name} should have the same size{end}"
        );
        for (index, (&other, &own)) in zip(other, own).enumerate() {
            let (a, b) = (operand[other as usize], self.shape[own as usize]);
            ensure!(
                sizes_agree(a, b),
                "{other_name}[{index}] and {own_name}[{index}] must have compatible sizes, but \
                 got {a} and {b}{end}"
            );
        }
        Ok(())
    }
}

/// What `gather` and `dynamic_gather` share.
struct Gather<'a> {
    operand: Value<'a>,
    starts: Value<'a>,
    numbers: GatherDimensionNumbersAttr<'a>,
}

impl Gather<'_> {
    fn check_dimension_numbers(&self) -> Result {
        let (numbers, operand) = (self.numbers, shape(self.operand));
        let (offsets, rank) = (numbers.offset_dims(), operand.len());
        let collapsed = ("collapsed_slice_dims", numbers.collapsed_slice_dims());
        let batching = ("operand_batching_dims", numbers.operand_batching_dims());
        let own_batching = ("start_indices_batching_dims", numbers.start_indices_batching_dims());
        let map = ("start_index_map", numbers.start_index_map());
        let starts = Indices {
            name: "start_indices",
            shape: shape(self.starts),
            vector: numbers.index_vector_dim(),
        };
        let check_sorted = |(name, list): Named<'_>| -> Result {
            ensure!(list.is_sorted(), "expects {name} to be sorted, got: [{}]", joined(list));
            Ok(())
        };
        let check_unique = |(name, list): Named<'_>| -> Result {
            ensure!(
                first_repeated(list).is_none(),
                "expects {name} to not repeat, got: [{}]",
                joined(list)
            );
            Ok(())
        };

        let [a, b, c] = [offsets, collapsed.1, batching.1].map(<[i64]>::len);
        ensure!(
            a + b + c == rank,
            "offset_dims size ({a}) plus collapse_slice_dims size ({b}) plus \
             operand_batching_dims size ({c}) is not equal to operand rank ({rank})"
        );
        let (mapped, length) = (map.1.len() as i64, starts.vector_length()?);
        ensure!(
            sizes_agree(mapped, length),
            "start_index_map size ({mapped}) is not equal to size of index dimension ({}) of \
             start_indices ({length})",
            starts.vector
        );
        check_sorted(("offset_dims", offsets))?;
        check_unique(("offset_dims", offsets))?;
        check_disjoint(collapsed, batching)?;
        for list in [collapsed, batching] {
            check_sorted(list)?;
            check_in_range(list, "rank-of('operand')", rank)?;
        }
        check_unique(own_batching)?;
        starts.check_batching(own_batching, operand, batching)?;
        check_disjoint(map, batching)?;
        check_in_range(map, "rank-of('operand')", rank)
    }

    fn check_slice(&self, slice: &[i64]) -> Result {
        let collapsed = ("collapsed_slice_dims", self.numbers.collapsed_slice_dims());
        for (name, list) in
            [collapsed, ("operand_batching_dims", self.numbers.operand_batching_dims())]
        {
            if let Some(size) = list.iter().filter_map(|&it| at(slice, it)).find(|&size| size > 1) {
                fail!(
                    "Expects that for each dim in {name}, slice_sizes[dim] should be <= 1, but \
                     got {size}"
                );
            }
        }
        for (index, (&size, &whole)) in zip(slice, shape(self.operand)).enumerate() {
            ensure!(
                size >= 0 && (whole == DYNAMIC || size <= whole),
                "slice size ({size}) is out of bounds for operand dimension ({whole}) at index \
                 {index}"
            );
        }
        Ok(())
    }

    /// `length` is the number of slice sizes, which `slice` holds if they are known.
    fn infer(&self, length: i64, slice: Option<&[i64]>) -> Result<Vec<TypeId>> {
        self.check_dimension_numbers()?;
        let (numbers, rank) = (self.numbers, shape(self.operand).len());
        ensure!(
            length == rank as i64,
            "slice_sizes size ({length}) not equal to operand rank ({rank})"
        );
        slice.map_or(Ok(()), |slice| self.check_slice(slice))?;

        let slice = slice.map_or_else(|| vec![DYNAMIC; rank], <[i64]>::to_vec);
        let kept =
            without(&slice, &[numbers.collapsed_slice_dims(), numbers.operand_batching_dims()]);
        let mut result = without(&extents(self.starts.ty()), &[&[numbers.index_vector_dim()]]);
        let offsets = numbers.offset_dims();
        check_in_range(("offset_dims", offsets), "implied-result-rank", result.len() + kept.len())?;
        // The offsets rise, so each lands at its final place.
        for (&offset, size) in zip(offsets, kept) {
            result.insert(offset as usize, Extent::of(size));
        }
        Ok(vec![tensor(element(self.operand), &result)?])
    }
}

impl InferTypes for GatherOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let gather = Gather {
            operand: self.operand(),
            starts: self.start_indices(),
            numbers: self.dimension_numbers(),
        };
        gather.infer(self.slice_sizes().len() as i64, Some(self.slice_sizes()))
    }
}

impl InferTypes for DynamicGatherOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let gather = Gather {
            operand: self.operand(),
            starts: self.start_indices(),
            numbers: self.dimension_numbers(),
        };
        let length = self.slice_sizes_type().num_elements().unwrap_or(DYNAMIC);
        gather.infer(length, constant_integers(self.slice_sizes()).as_deref())
    }
}

impl ScatterOpInputs<'_> {
    fn check_dimension_numbers(self, input: &[i64], update: &[i64]) -> Result {
        let (numbers, rank) = (self.scatter_dimension_numbers(), input.len());
        let window = ("update_window_dims", numbers.update_window_dims());
        let inserted = ("inserted_window_dims", numbers.inserted_window_dims());
        let batching = ("input_batching_dims", numbers.input_batching_dims());
        let own_batching =
            ("scatter_indices_batching_dims", numbers.scatter_indices_batching_dims());
        let map = ("scatter_dims_to_operand_dims", numbers.scatter_dims_to_operand_dims());
        let vector = numbers.index_vector_dim();
        let starts =
            Indices { name: "scatter_indices", shape: shape(self.scatter_indices()), vector };
        let check_sorted = |(name, list): Named<'_>| -> Result {
            ensure!(list.is_sorted(), "Expects {name} to be sorted; got: [{}].", joined(list));
            Ok(())
        };
        let check_unique = |(name, list): Named<'_>| -> Result {
            ensure!(
                first_repeated(list).is_none(),
                "Expects {name} to not repeat; got: [{}].",
                joined(list)
            );
            Ok(())
        };

        let length = starts.vector_length()?;
        let wanted = without(starts.shape, &[&[vector]]).len() + window.1.len();
        ensure!(
            update.len() == wanted,
            "expects updates tensor must be of rank {wanted} ( == rank-of('scatter_indices') - 1 \
             + size-of('update_window_dims'), where 'scatter_indices' is expanded by a trailing 1 \
             dimension if 'index_vector_dim' == rank-of('scatter_indices')), but got {}.",
            update.len()
        );
        let listed = window.1.len() + inserted.1.len() + batching.1.len();
        ensure!(
            listed == rank,
            "Expects rank-of operand to match size-of('update_window_dims') + \
             size-of('inserted_window_dims') + size-of('input_batching_dims') i.e. {listed} but \
             got {rank}."
        );
        check_sorted(window)?;
        check_unique(window)?;
        check_in_range(window, "rank-of('updates')", update.len())?;
        check_disjoint(inserted, batching)?;
        for list in [inserted, batching] {
            check_sorted(list)?;
            check_in_range(list, "rank-of('operand')", rank)?;
        }
        check_unique(own_batching)?;
        starts.check_batching(own_batching, input, batching)?;
        let mapped = map.1.len() as i64;
        ensure!(
            sizes_agree(mapped, length),
            "Scatter op has {mapped} elements in scatter_dims_to_operand_dims and the bound of \
             dimension index_vector_dim={vector} of scatter_indices is {length}. These two \
             numbers must be equal."
        );
        check_disjoint(map, batching)?;
        check_in_range(map, "rank-of('operand')", rank)
    }

    /// The dimension numbers are valid.
    fn check_update_sizes(self, input: &[i64], update: &[i64]) -> Result {
        let numbers = self.scatter_dimension_numbers();
        let window = numbers.update_window_dims();
        let room = without(input, &[numbers.inserted_window_dims(), numbers.input_batching_dims()]);
        for (&dimension, room) in zip(window, room) {
            let size = update[dimension as usize];
            ensure!(
                room == DYNAMIC || size <= room,
                "expects bounds of the window dimensions of updates to not exceed the bounds of \
                 the corresponding dimensions of operand. For dimension {dimension}, updates \
                 bound is {size}, operand bound is {room}."
            );
        }
        let starts = without(shape(self.scatter_indices()), &[&[numbers.index_vector_dim()]]);
        let scattered = (0..).zip(update).filter(|(dimension, _)| !window.contains(dimension));
        for ((dimension, &size), count) in zip(scattered, starts) {
            ensure!(
                sizes_agree(size, count),
                "expects bounds of the scatter dimensions of updates to be same as the bounds of \
                 the corresponding dimensions of scatter indices. For scatter dimension \
                 {dimension}, updates bound is {size} , scatter_indices bound is {count}."
            );
        }
        Ok(())
    }
}

impl InferTypes for ScatterOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (inputs, updates) = (self.inputs(), self.updates());
        ensure!(!inputs.is_empty(), "expects at least 1 input value");
        ensure!(all_shapes_agree(inputs), "Not all inputs have compatible shapes.");
        ensure!(all_shapes_agree(updates), "Not all updates have compatible shapes.");
        for (input, update) in zip(inputs, updates) {
            self.check_dimension_numbers(shape(input), shape(update))?;
            self.check_update_sizes(shape(input), shape(update))?;
        }
        let elements = reduced_elements(self.update_computation(), inputs);
        zip(inputs, elements)
            .map(|(input, element)| Ok(input.ty().with_scalar_type(element)?.id()))
            .collect()
    }
}

impl Verify for ScatterOp<'_> {
    fn verify(self) -> Result {
        let scalar = |update| Ok(self.context().ty(tensor(element(update), &[])?));
        let updates = self.updates().iter().map(scalar).collect::<Result<Vec<_>>>()?;
        check_reducer(self.update_computation(), self.inputs(), &updates, &[])
    }
}
