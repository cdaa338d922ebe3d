//! Regions that combine two values of each kind into one, as those of `reduce` and `scatter` do.

use std::iter::zip;

use opsmith_ir::{
    ComplexType, FloatType, IntegerType, RankedTensorType, Region, Result, Trait, Type, Values,
};

use crate::types::{compatible, element, shapes_agree, sizes, sizes_agree};

/// The types of what a region's last op is given. A region that is yet to be filled has none.
pub(crate) fn returned(region: Region<'_>) -> Vec<Type<'_>> {
    let end = region.entry().and_then(|block| block.last_op());
    end.map_or_else(Vec::new, |end| end.operands().types().collect())
}

/// The element type of each total: that of the region's argument, or else that of the input.
pub(crate) fn reduced_elements<'a>(region: Region<'a>, inputs: Values<'a>) -> Vec<Type<'a>> {
    let total = |(index, input)| element(region.arguments().get(index).unwrap_or(input));
    inputs.iter().enumerate().map(total).collect()
}

/// Whether elements of one type may be summed in another: it is of the same kind, and no narrower
/// unless it is a float.
fn is_promotable(from: Type<'_>, to: Type<'_>) -> bool {
    if let (Some(from), Some(to)) = (from.cast::<ComplexType>(), to.cast::<ComplexType>()) {
        return is_promotable(from.element_type(), to.element_type());
    }
    let kind =
        |ty: Type<'_>| (ty.is::<IntegerType>(), ty.is::<FloatType>(), ty.is::<ComplexType>());
    kind(from) == kind(to) && (to.is::<FloatType>() || from.bit_width() <= to.bit_width())
}

/// Whether two types are tensors of floats that could have one shape.
pub(crate) fn differ_in_precision(a: Type<'_>, b: Type<'_>) -> bool {
    let has_floats =
        |ty: Type<'_>| ty.is::<RankedTensorType>() && ty.scalar_type().is::<FloatType>();
    has_floats(a) && has_floats(b) && shapes_agree(sizes(a), sizes(b))
}

/// Checks a region against the `inputs` that it reduces and the types of their initial values. Its
/// arguments may be more than scalars: they may have any of the dimensions `spare`, in order.
pub(crate) fn check_reducer(
    region: Region<'_>,
    inputs: Values<'_>,
    initial: &[Type<'_>],
    spare: &[i64],
) -> Result {
    let (arguments, totals): (Vec<_>, _) = (region.arguments().types().collect(), returned(region));
    let count = inputs.len();
    ensure!(
        arguments.len() == 2 * count,
        "Reduction-region must take {} parameters, but takes {} parameter(s)",
        2 * count,
        arguments.len()
    );
    let has_end = region.ops().last().is_some_and(|op| op.may_have_trait(Trait::Terminator));
    ensure!(has_end, "The reduction-region expected to have a terminator");
    ensure!(!totals.is_empty(), "The reduction-region expected to return some value(s)");
    ensure!(
        totals.len() == count,
        "Reduction-region here must produce {count} tensors, but produces {} instead",
        totals.len()
    );
    if let Some(total) = totals.iter().find(|total| !total.is::<RankedTensorType>()) {
        fail!(
            "Reduction-region here must produce tensor-typed result(s), but produces '{total}' \
             instead"
        );
    }
    for (index, ((input, &initial), total)) in zip(zip(inputs, initial), totals).enumerate() {
        let second = count + index;
        for position in [index, second] {
            let argument = arguments[position];
            ensure!(
                compatible(argument, total)
                    || (position == second && differ_in_precision(argument, total)),
                "The type of reduction-region's parameter at index {position} is different than \
                 the corresponding result type: '{argument}' vs '{total}'"
            );
        }
        ensure!(
            shapes_agree(sizes(total), sizes(initial)),
            "The shape of reduction-region's result type at index {index} differs from the op's \
             corresponding init-value type: '{total}' vs '{initial}'"
        );
        ensure!(
            is_promotable(initial.scalar_type(), total.scalar_type()),
            "The element-type of reduction-region's result type at index {index} is expected to \
             be promotable from the op's corresponding init-value element-type: '{total}' vs \
             '{initial}'"
        );
        let (from, to) = (element(input), total.scalar_type());
        ensure!(
            is_promotable(from, to),
            "The element-type of reduction-region's argument at index {second} is expected to be \
             promotable from '{from}', but got '{to}'"
        );
        let shape = sizes(arguments[second]);
        ensure!(
            shape.len() <= spare.len(),
            "The rank of reduction-region's argument at index {second} is expected to be <= {}, \
             got {}",
            spare.len(),
            shape.len()
        );
        let mut unused = spare.iter();
        ensure!(
            shape.iter().all(|&size| unused.any(|&spare| sizes_agree(size, spare))),
            "The shape of reduction-region's argument at index {second} is not compatible with \
             that of reduce-op's input-parameter at index {index}"
        );
    }
    Ok(())
}
