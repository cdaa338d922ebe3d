//! A named op of a compiled dialect, built and read from Rust.

use opsmith_dialects::linalg::{IteratorType, LoopSource, NamedOp, StructuredOp, YieldOp};
use opsmith_ir::{Context, Type};
use sampler::nets::{self, RowMaxOp};

use crate::in_block;

#[test]
fn it_is_built_with_its_body_and_read_as_any_structured_op() {
    let mut context = Context::new();
    context.register(&nets::DIALECT);
    let types =
        ["tensor<4x8xi8>", "tensor<4xi32>"].map(|it| Type::parse(&context, it).unwrap().id());
    in_block(&context, types, |b, [matrix, init]| {
        let built = NamedOp::build::<RowMaxOp>(b, &[matrix], &[init], &[]).unwrap();
        b.op(built).verify().unwrap();
        assert_eq!(b.get(built).unwrap().result_tensors().types().collect::<Vec<_>>(), [types[1]]);

        let op = b.op(built).cast::<StructuredOp>().unwrap();
        assert_eq!((op.inputs().ids(), op.inits().ids()), (&[matrix][..], &[init][..]));
        let maps: Vec<_> = op.indexing_maps().iter().map(ToString::to_string).collect();
        assert_eq!(maps, ["affine_map<(d0, d1) -> (d0, d1)>", "affine_map<(d0, d1) -> (d0)>"]);
        assert_eq!(op.iterator_types(), [IteratorType::Parallel, IteratorType::Reduction]);
        assert_eq!(op.loop_sources().unwrap(), [0, 1].map(|dim| LoopSource { operand: 0, dim }));
        let body: Vec<_> = op.body().unwrap().ops().map(|op| op.name()).collect();
        assert_eq!(body, ["arith.extsi", "arith.maxsi", "linalg.yield"]);

        let too_few = NamedOp::build::<RowMaxOp>(b, &[], &[init], &[]).unwrap_err();
        assert_eq!(too_few.message(), "'nets.row_max' op takes 1 inputs and one init");
        assert!(NamedOp::build::<YieldOp>(b, &[], &[init], &[]).is_err());
    });
}
