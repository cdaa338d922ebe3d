//! Builders infer their results, and fail with the real cause.

use opsmith_ir::{Builder, Ir, Result, Type, ValueId};
use opsmith_stablehlo::*;

use crate::TOOL;

/// The type of what `build` makes of values of these types, or else its error.
fn outcome(
    types: &[&str],
    build: impl FnOnce(&mut Builder<'_, '_>, &[ValueId]) -> Result<ValueId>,
) -> String {
    let context = TOOL.context();
    let types: Vec<_> =
        types.iter().map(|text| Type::parse(&context, text).unwrap().id()).collect();
    let mut ir = Ir::new(&context);
    let mut b = Builder::detached(&mut ir);
    let (_, block) = b.create_body(&types);
    let arguments = b.block(block).arguments().ids().to_vec();
    match build(&mut b, &arguments) {
        Ok(value) => b.type_of(value).to_string(),
        Err(error) => error.message().to_owned(),
    }
}

#[test]
fn an_elementwise_op_has_all_that_its_operands_know() {
    let multiply = |types| outcome(types, |b, x| Ok(MulOp::build(b, x[0], x[1])?.result()));
    assert_eq!(
        multiply(&["tensor<2x?xf32>", "tensor<?x?xf32, #stablehlo.bounds<?, 5>>"]),
        "tensor<2x?xf32, #stablehlo.bounds<?, 5>>"
    );
    assert_eq!(
        multiply(&["tensor<2xf32>", "tensor<3xf32>"]),
        "'stablehlo.multiply' op requires compatible types for all operands and results"
    );
}

#[test]
fn bounds_add_up_unless_one_is_missing() {
    let join = |types| outcome(types, |b, x| Ok(ConcatenateOp::build(b, x, 0)?.result()));
    let bounded = "tensor<?xi8, #stablehlo.bounds<4>>";
    let (with_bound, without) = (["tensor<2xi8>", bounded], [bounded, "tensor<?xi8>"]);
    assert_eq!(join(&with_bound), "tensor<?xi8, #stablehlo.bounds<6>>");
    assert_eq!(join(&without), "tensor<?xi8>");
}

#[test]
fn a_product_has_the_elements_of_its_left_side() {
    let product = |rhs| {
        outcome(&["tensor<2x3xbf16>", rhs], |b, x| {
            let numbers = DotDimensionNumbersAttr::get(b.context(), &[], &[], &[1], &[0])?;
            Ok(DotGeneralOp::build(b, x[0], x[1], numbers)?.result())
        })
    };
    assert_eq!(product("tensor<3x5xbf16>"), "tensor<2x5xbf16>");
    assert_eq!(product("tensor<4x5xbf16>"), "contracting dimension sizes must match for lhs/rhs");
}

#[test]
fn a_reduction_is_checked_before_its_region_is_filled() {
    let reduce = |dimension| {
        outcome(&["tensor<2x3xf32>", "tensor<f32>"], |b, x| {
            let body = b.create_region();
            Ok(ReduceOp::build(b, &x[..1], &x[1..], &[dimension], body)?.results().next().unwrap())
        })
    };
    assert_eq!(reduce(0), "tensor<3xf32>");
    assert_eq!(reduce(2), "Out-of-bounds dimension 2, expected to be in range [0, 2)");
}

#[test]
fn bounds_are_checked_when_a_type_is_made() {
    let context = TOOL.context();
    let bounds = BoundsAttr::get(&context, &[4]).unwrap().id();
    let made = opsmith_ir::RankedTensorType::with_encoding(
        &context,
        &[],
        opsmith_ir::TypeId::I8,
        Some(bounds),
    );
    assert!(made.unwrap_err().message().starts_with("Bounds length is 1"));
}
