//! Builds IR without parsing any.

use opsmith_ir::{Builder, InsertPoint, Ir, Result, TypeId};
use poly::{AddOp, ConstantOp, EvalOp, Method, PolyType};

#[test]
fn one_builders_result_feeds_the_next() -> Result {
    let context = poly::TOOL.context();
    let mut ir = Ir::new(&context);
    let (_, block) = Builder::detached(&mut ir).create_body(&[TypeId::I32]);
    let x = ir.block(block).arguments().ids()[0];
    let mut b = Builder::new(&mut ir, InsertPoint::End(block));

    let p = ConstantOp::build(&mut b, PolyType::get(&context, 2)?, &[1, 2])?.result();
    let sum = AddOp::build(&mut b, p, p)?.result(); // No result type: it is inferred.
    let eval = EvalOp::builder(sum, x).method(Method::Naive).build(&mut b)?;

    let eval = ir.get(eval).expect("it has not been erased");
    assert_eq!((eval.input_type().size(), eval.method()), (2, Method::Naive));
    eval.verify()
}
