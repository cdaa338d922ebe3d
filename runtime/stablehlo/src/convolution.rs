//! `convolution` and `dynamic_conv`.

use std::iter::zip;

use opsmith_ir::hooks::InferTypes;
use opsmith_ir::{ArrayOf, DYNAMIC, Result, TypeId, Value};

use crate::checks::{first_outside, first_repeated, joined};
use crate::products::{accept_any_element_type, check_precision_config};
use crate::types::{Extent, element, extents, is_8_bit_float, shape, sizes_agree, tensor};
use crate::window::Window;
use crate::{ConvDimensionNumbersAttr, ConvolutionOpInputs, DynamicConvOpInputs, Precision};

impl ConvDimensionNumbersAttr<'_> {
    /// The dimensions of the input, the kernel and the output: two named, then the spatial ones.
    pub(crate) fn layouts(self) -> [Vec<i64>; 3] {
        [
            (
                [self.input_batch_dimension(), self.input_feature_dimension()],
                self.input_spatial_dimensions(),
            ),
            (
                [self.kernel_input_feature_dimension(), self.kernel_output_feature_dimension()],
                self.kernel_spatial_dimensions(),
            ),
            (
                [self.output_batch_dimension(), self.output_feature_dimension()],
                self.output_spatial_dimensions(),
            ),
        ]
        .map(|(named, spatial)| [&named[..], spatial].concat())
    }
}

struct Convolution<'a> {
    lhs: Value<'a>,
    rhs: Value<'a>,
    numbers: ConvDimensionNumbersAttr<'a>,
    feature_groups: i64,
    batch_groups: i64,
    precision: Option<ArrayOf<'a, Precision>>,
    /// All of it but its sizes, which are the kernel's.
    window: Window<'a>,
}

impl Convolution<'_> {
    fn check(&self) -> Result {
        let (lhs, rhs, rank) = (self.lhs.ty(), self.rhs.ty(), shape(self.lhs).len());
        ensure!(
            rank >= 2,
            "expects convolution arguments to have >= 2 dimensions. Got: '{lhs}' and '{rhs}'."
        );
        ensure!(
            rank == shape(self.rhs).len(),
            "expects convolution arguments to have same number of dimensions. Got: '{lhs}' and \
             '{rhs}'."
        );
        let (a, b) = (element(self.lhs), element(self.rhs));
        ensure!(
            a == b || (is_8_bit_float(a) && is_8_bit_float(b)),
            "expects lhs and rhs to have compatible element type. Got: '{a}' and '{b}'"
        );
        self.check_layouts(rank)?;
        self.check_groups()?;
        check_precision_config(self.precision)
    }

    fn check_layouts(&self, rank: usize) -> Result {
        let layouts = self.numbers.layouts();
        let [input, kernel, output] = layouts.each_ref().map(|layout| layout.len() - 2);
        ensure!(
            input == kernel && input == output,
            "expects the same size for input, kernel and output spatial-dimensions, but got \
             {input}, {kernel}, and {output} resp."
        );
        ensure!(
            first_outside(&layouts.concat(), rank).is_none(),
            "expects input, kernel, and output dimension-numbers to be in-range [0, {rank})."
        );
        for (name, layout) in zip(["input", "kernel", "output"], &layouts) {
            ensure!(
                first_repeated(layout).is_none(),
                "expects {name} dimension-numbers to be unique, got {{{}}}.",
                joined(layout)
            );
        }
        ensure!(
            rank == input + 2,
            "expects convolution arguments to have {} dimensions. Got: {rank}",
            input + 2
        );
        Ok(())
    }

    /// The layouts are valid.
    fn check_groups(&self) -> Result {
        let Self { numbers, feature_groups, batch_groups, .. } = *self;
        let batch = shape(self.lhs)[numbers.input_batch_dimension() as usize];
        let features = shape(self.lhs)[numbers.input_feature_dimension() as usize];
        let inputs = shape(self.rhs)[numbers.kernel_input_feature_dimension() as usize];
        let outputs = shape(self.rhs)[numbers.kernel_output_feature_dimension() as usize];
        let splits = |size: i64, groups: i64| size == DYNAMIC || size % groups == 0;
        ensure!(
            batch_groups == 1 || feature_groups == 1,
            "expects batch_group_count and feature_group_count not to be both greater than 1. Got \
             {batch_groups} and {feature_groups} resp."
        );
        ensure!(
            splits(batch, batch_groups),
            "expects input batch dimension ({batch}) to be divisible by batch_group_count. Got \
             batch_group_count = {batch_groups}."
        );
        ensure!(
            splits(features, feature_groups),
            "expects input feature dimension ({features}) to be a multiple of \
             feature_group_count. Got feature_group_count = {feature_groups}."
        );
        ensure!(
            features == DYNAMIC || sizes_agree(features / feature_groups, inputs),
            "expects input feature dimension ({features}) / feature_group_count = kernel input \
             feature dimension ({inputs}). Got feature_group_count = {feature_groups}."
        );
        ensure!(
            splits(outputs, batch_groups),
            "expects output feature dimension size ({outputs}) to be a multiple of \
             batch_group_count. Got batch_group_count = {batch_groups}."
        );
        ensure!(
            splits(outputs, feature_groups),
            "expects kernel output feature dimension ({outputs}) to be divisible by \
             feature_group_count. For feature_group_count = {feature_groups}."
        );
        Ok(())
    }

    /// The result's extents, once [`check`](Self::check) has passed.
    fn result(&self) -> Result<Vec<Extent>> {
        let [input, kernel, output] = self.numbers.layouts();
        let in_order = |value: Value<'_>, layout: &[i64]| {
            let extents = extents(value.ty());
            layout.iter().map(|&dimension| extents[dimension as usize]).collect::<Vec<_>>()
        };
        let (input, kernel) = (in_order(self.lhs, &input), in_order(self.rhs, &kernel));
        let sizes: Vec<_> = kernel[2..].iter().map(|extent| extent.size()).collect();
        let places = Window { sizes: &sizes, ..self.window }.places(&input[2..])?;
        let batch = input[0].map(|batch| batch / i128::from(self.batch_groups))?;

        let mut result = vec![Extent::Unknown; output.len()];
        for (dimension, extent) in zip(output, [batch, kernel[1]].into_iter().chain(places)) {
            result[dimension as usize] = extent;
        }
        Ok(result)
    }
}

/// Gathers the parts that both ops have under the same names.
macro_rules! convolution {
    ($op:expr, $padding:expr) => {
        Convolution {
            lhs: $op.lhs(),
            rhs: $op.rhs(),
            numbers: $op.dimension_numbers(),
            feature_groups: $op.feature_group_count(),
            batch_groups: $op.batch_group_count(),
            precision: $op.precision_config(),
            window: Window {
                sizes: &[],
                strides: $op.window_strides(),
                padding: $padding,
                base_dilations: $op.lhs_dilation(),
                window_dilations: $op.rhs_dilation(),
                reversal: $op.window_reversal(),
            },
        }
    };
}

impl InferTypes for ConvolutionOpInputs<'_> {
    accept_any_element_type!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let convolution = convolution!(self, self.padding());
        convolution.check()?;
        Ok(vec![tensor(element(self.lhs()), &convolution.result()?)?])
    }
}

impl InferTypes for DynamicConvOpInputs<'_> {
    accept_any_element_type!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let padding = self.padding().constant().and_then(|constant| constant.cast());
        let convolution = convolution!(self, padding);
        convolution.check()?;
        let (spatial, found) =
            (self.dimension_numbers().output_spatial_dimensions(), shape(self.padding()));
        let pairs = spatial.len() as i64;
        ensure!(
            found == [pairs, 2],
            "expects padding to be of shape [{pairs}, 2], but got [{}]",
            joined(found)
        );
        let mut result = convolution.result()?;
        if padding.is_none() {
            spatial.iter().for_each(|&dimension| result[dimension as usize] = Extent::Unknown);
        }
        Ok(vec![tensor(element(self.lhs()), &result)?])
    }
}
