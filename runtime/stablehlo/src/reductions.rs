//! The ops that apply their region to elements.

use std::iter::zip;

use opsmith_ir::hooks::{InferTypes, Verify};
use opsmith_ir::{RankedTensorType, Region, Result, Type, TypeId, Values};

use crate::checks::{first_outside, first_repeated, joined, without};
use crate::reducer::{check_reducer, differ_in_precision, reduced_elements, returned};
use crate::types::{
    Extent, compatible, element, extents, is_scalar, is_scalar_bool, shape, shapes_agree, tensor,
};
use crate::window::Window;
use crate::{
    MapOpInputs, ReduceOp, ReduceOpInputs, ReduceWindowOp, ReduceWindowOpInputs,
    SelectAndScatterOp, SelectAndScatterOpInputs, SortOp, SortOpInputs,
};

/// The type of the first input, once all are known to have its shape.
fn common_type(inputs: Values<'_>) -> Result<Type<'_>> {
    let Some(first) = inputs.first() else { fail!("expects at least 1 input value") };
    if let Some(index) = inputs.iter().position(|input| !shapes_agree(shape(input), shape(first))) {
        fail!(
            "expects all inputs to have compatible shapes. Shape at input-index {index} is not \
             compatible with shape at input-index 0"
        );
    }
    Ok(first.ty())
}

fn totals<'a>(body: Region<'a>, inputs: Values<'a>, extents: &[Extent]) -> Result<Vec<TypeId>> {
    reduced_elements(body, inputs).into_iter().map(|element| tensor(element, extents)).collect()
}

impl InferTypes for ReduceOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (input, dimensions) = (extents(common_type(self.inputs())?), self.dimensions());
        if let Some(dimension) = first_outside(dimensions, input.len()) {
            fail!(
                "Out-of-bounds dimension {dimension}, expected to be in range [0, {})",
                input.len()
            );
        }
        if let Some(dimension) = first_repeated(dimensions) {
            fail!("Duplicate reduction dimension: {dimension}");
        }
        totals(self.body(), self.inputs(), &without(&input, &[dimensions]))
    }
}

impl Verify for ReduceOp<'_> {
    fn verify(self) -> Result {
        let kept = without(self.inputs().first().map_or(&[][..], shape), &[self.dimensions()]);
        check_reducer(
            self.body(),
            self.inputs(),
            &Vec::from_iter(self.init_values().types()),
            &kept,
        )
    }
}

impl InferTypes for ReduceWindowOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let input = common_type(self.inputs())?;
        let (base, sizes) = (extents(input), self.window_dimensions());
        ensure!(
            sizes.len() == base.len(),
            "expects window-dimensions size == input rank, but got window-dimensions size: {} and \
             input: '{input}' with rank = {}.",
            sizes.len(),
            base.len()
        );
        let window = Window {
            sizes,
            strides: self.window_strides(),
            padding: self.padding(),
            base_dilations: self.base_dilations(),
            window_dilations: self.window_dilations(),
            reversal: None,
        };
        totals(self.body(), self.inputs(), &window.places(&base)?)
    }
}

impl Verify for ReduceWindowOp<'_> {
    fn verify(self) -> Result {
        let initial = Vec::from_iter(self.init_values().types());
        check_reducer(self.body(), self.inputs(), &initial, self.window_dimensions())
    }
}

impl InferTypes for SelectAndScatterOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (operand, source) = (self.operand().ty(), self.source().ty());
        let (base, sizes) = (extents(operand), self.window_dimensions().unwrap_or_default());
        ensure!(
            sizes.len() == base.len(),
            "expects window-dimensions size == operand rank, but got window-dimensions size: {} \
             and operand-type: '{operand}' with rank = {}.",
            sizes.len(),
            base.len()
        );
        let window = Window {
            sizes,
            strides: self.window_strides(),
            padding: self.padding(),
            ..Window::default()
        };
        let wanted = self.context().ty(tensor(operand.scalar_type(), &window.places(&base)?)?);
        ensure!(
            compatible(wanted, source) || differ_in_precision(wanted, source),
            "expects source-type to be '{wanted}', but got'{source}'"
        );
        totals(self.scatter(), self.operands().slice(..1), &base)
    }
}

impl Verify for SelectAndScatterOp<'_> {
    fn verify(self) -> Result {
        let arguments = self.select().arguments();
        ensure!(
            arguments.len() == 2,
            "expects the select-region to take 2 parameters, but takes {}",
            arguments.len()
        );
        let scalar = self.context().ty(tensor(element(self.operand()), &[])?);
        for (index, found) in arguments.types().enumerate() {
            ensure!(
                compatible(scalar, found) || differ_in_precision(scalar, found),
                "expects the type of select-region's parameter at index {index} to be '{scalar}', \
                 but got '{found}'"
            );
        }
        match returned(self.select())[..] {
            [answer] if is_scalar_bool(answer) => {}
            [answer] => fail!(
                "expects the return-type of select-region to be tensor<i1>, but got: '{answer}'"
            ),
            ref all => {
                fail!("expects select-region to return single value, but got: {}", all.len())
            }
        }
        check_reducer(self.scatter(), self.operands().slice(1..2), &[self.init_value().ty()], &[])
    }
}

impl InferTypes for MapOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        let (inputs, arguments) = (self.inputs(), self.computation().arguments());
        ensure!(
            inputs.len() == arguments.len(),
            "expects number of operands to match the arity of map computation, but got: {} and {}",
            inputs.len(),
            arguments.len()
        );
        for (index, (input, argument)) in zip(inputs, arguments.types()).enumerate() {
            ensure!(
                is_scalar(argument),
                "computation arguments must be 0-rank tensor, but got: arg #{index} of type \
                 '{argument}'"
            );
            let (given, taken) = (element(input), argument.scalar_type());
            ensure!(
                given == taken,
                "element type of operands and computation arguments must match, but got: \
                 '{given}' and '{taken}'"
            );
        }
        let output = match returned(self.computation())[..] {
            [output] => output,
            ref all => fail!("computation must return single output, but got: {}", all.len()),
        };
        ensure!(is_scalar(output), "computation must return 0-rank tensor, but got: '{output}'");

        let (input, dimensions) = (common_type(inputs)?, self.dimensions());
        ensure!(
            zip(0.., dimensions).all(|(position, &dimension)| position == dimension),
            "requires monotonically increasing dimension numbers, but got: {}",
            joined(dimensions)
        );
        let rank = input.cast().map_or(0, RankedTensorType::rank);
        ensure!(
            dimensions.len() == rank,
            "applied to a subset of dimensions currently not supported: operand dimensions = \
             {rank}, requested map dimensions size = {}",
            dimensions.len()
        );
        Ok(vec![input.with_scalar_type(output.scalar_type())?.id()])
    }
}

impl InferTypes for SortOpInputs<'_> {
    accept_compatible_types!();

    fn infer_types(self) -> Result<Vec<TypeId>> {
        for input in self.inputs() {
            let (rank, dimension) = (shape(input).len() as i64, self.dimension());
            ensure!(
                (-rank..rank).contains(&dimension),
                "dimension attribute value must be in range [-{rank}, {rank}), but found \
                 {dimension}"
            );
        }
        Ok(self.inputs().types().map(Type::id).collect())
    }
}

impl Verify for SortOp<'_> {
    fn verify(self) -> Result {
        let (arguments, wanted) = (self.comparator().arguments(), 2 * self.inputs().len());
        ensure!(arguments.len() == wanted, "comparator block should have {wanted} arguments");
        let twice = self.inputs().iter().flat_map(|input| [input, input]);
        for (index, (input, found)) in zip(twice, arguments.types()).enumerate() {
            let scalar = self.context().ty(tensor(element(input), &[])?);
            ensure!(
                found == scalar,
                "comparator block argument #{index} should be of type '{scalar}' but got '{found}'"
            );
        }
        match returned(self.comparator())[..] {
            [answer] if is_scalar_bool(answer) => Ok(()),
            [answer] => fail!("comparator must return tensor<i1> but got '{answer}'"),
            ref all => fail!("comparator must return single output but got {}", all.len()),
        }
    }
}
