//! Convolutions, as products of a matrix that has each window in a row with the kernel.

use std::iter::zip;

use opsmith_ir::Result;
use opsmith_ir::run::{Dims, Machine, Places};

use super::numbers::Kind;
use super::products::multiply;
use super::tensor::{Tensor, axes};
use super::windows::{Window, WindowOptions, edges, positions, slide};
use crate::*;

struct Convolution<'a> {
    lhs: Tensor,
    rhs: Tensor,
    kind: Kind,
    numbers: ConvDimensionNumbersAttr<'a>,
    options: WindowOptions<'a>,
    reversal: &'a [bool],
    feature_groups: i64,
    batch_groups: i64,
}

/// The two ops have the same accessors, but for their padding.
macro_rules! convolution_of {
    ($op:ident, $machine:ident, $edges:expr) => {
        Convolution {
            lhs: Tensor::take($machine, $op.lhs())?,
            rhs: Tensor::take($machine, $op.rhs())?,
            kind: Kind::of($op.result())?,
            numbers: $op.dimension_numbers(),
            options: WindowOptions {
                strides: $op.window_strides(),
                base_dilations: $op.lhs_dilation(),
                window_dilations: $op.rhs_dilation(),
                edges: $edges,
            },
            reversal: $op.window_reversal().unwrap_or_default(),
            feature_groups: $op.feature_group_count(),
            batch_groups: $op.batch_group_count(),
        }
    };
}

pub(super) fn convolution(op: ConvolutionOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    convolution_of!(op, machine, edges(op.padding())).run(machine)
}

pub(super) fn dynamic_conv(op: DynamicConvOp<'_>, machine: &mut Machine<'_>) -> Result<Tensor> {
    convolution_of!(op, machine, Tensor::take(machine, op.padding())?.integers()?).run(machine)
}

impl Convolution<'_> {
    fn run(&self, machine: &mut Machine<'_>) -> Result<Tensor> {
        let (numbers, rank) = (self.numbers, self.lhs.rank());
        let order = |first: i64, spatial: &[i64], last: i64| {
            ensure!(
                spatial.len() + 2 == rank && self.rhs.rank() == rank,
                "needs operands of one rank"
            );
            axes(&[&[first], spatial, &[last]].concat(), rank)
        };
        let input = self.lhs.transposed(&order(
            numbers.input_batch_dimension(),
            numbers.input_spatial_dimensions(),
            numbers.input_feature_dimension(),
        )?)?;
        let kernel = self.rhs.transposed(&order(
            numbers.kernel_input_feature_dimension(),
            numbers.kernel_spatial_dimensions(),
            numbers.kernel_output_feature_dimension(),
        )?)?;
        let reversed = zip(1..rank - 1, self.reversal).filter(|it| *it.1).map(|it| it.0);
        let kernel = kernel.reversed(&Vec::from_iter(reversed))?;
        self.convolve(machine, &input, &kernel)?.transposed_back(&order(
            numbers.output_batch_dimension(),
            numbers.output_spatial_dimensions(),
            numbers.output_feature_dimension(),
        )?)
    }

    /// The spatial dimensions are in the middle. Around them, the input and the result have the
    /// batch and the features, and the kernel has its input and output features.
    fn convolve(
        &self,
        machine: &mut Machine<'_>,
        input: &Tensor,
        kernel: &Tensor,
    ) -> Result<Tensor> {
        let (rank, last) = (input.rank(), input.rank() - 1);
        let groups = self.feature_groups.max(self.batch_groups);
        let (features, outputs) = (kernel.shape()[0], kernel.shape()[last]);
        ensure!(
            self.feature_groups.min(self.batch_groups) == 1
                && features.checked_mul(self.feature_groups) == Some(input.shape()[last])
                && input.shape()[0] % self.batch_groups == 0
                && outputs % groups == 0,
            "cannot split the shapes {:?} and {:?} into {groups} groups that fit each other",
            self.lhs.shape(),
            self.rhs.shape()
        );
        let spatial = self.options.windows(&kernel.shape()[1..last])?;
        let windows = [&[Window::single()], &spatial[..], &[Window::single()]].concat();
        let mut shape = positions(input.shape(), &windows)?;
        (shape[0], shape[last]) = (shape[0] / self.batch_groups, outputs);
        if shape.contains(&0) || kernel.is_empty() {
            return Tensor::zeros(machine.memory(), Kind::F32, &shape);
        }

        // The group, the batch, the position, the place in the window, and the feature.
        let zero = Tensor::zeros(machine.memory(), input.kind(), &[])?;
        let (padded, all) = slide(input, &zero, &windows)?;
        let mut patches = all.pick((0..last).chain(rank + 1..rank + last).chain([last]));
        (patches.sizes[0], patches.sizes[2 * last - 1]) = (shape[0], features);
        let next_group = if self.batch_groups > 1 { shape[0] * all.strides[0] } else { features };
        let patches = padded.read(&in_groups(patches, groups, next_group))?;

        // The group, the place in the window, the feature, and the output.
        let mut weights = kernel.places().pick((1..last).chain([0, last]));
        weights.sizes[last] = outputs / groups;
        let weights = kernel.read(&in_groups(weights, groups, outputs / groups))?;

        let sums = multiply(machine, self.kind, &patches, &weights, 1, last)?;
        sums.transposed(&Vec::from_iter((1..rank).chain([0, rank])))?.reshaped(&shape)
    }
}

/// The places of one group, and then of the others at some distance each.
fn in_groups(first: Places, groups: i64, distance: i64) -> Places {
    let prefixed = |number, list| Dims::from_iter([number].into_iter().chain(list));
    Places {
        sizes: prefixed(groups, first.sizes),
        strides: prefixed(distance, first.strides),
        ..first
    }
}
