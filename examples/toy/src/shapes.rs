//! The sizes of each op's result, and the pass that spreads them once all calls are inlined.

use opsmith_dialects::tensor;
use opsmith_ir::hooks::InferTypes;
use opsmith_ir::passes::Transform;
use opsmith_ir::{DYNAMIC, Diagnostic, Ir, Op, OpId, RankedTensorType, Result, Type, TypeId};

use crate::{AddOpInputs, AnyToyOp, InferShapes, MatmulOpInputs, MulOpInputs, TransposeOpInputs};

/// The size that two operands must share. Either may be unknown.
fn shared(a: i64, b: i64, what: &str) -> Result<i64> {
    match (a, b) {
        (DYNAMIC, size) | (size, DYNAMIC) => Ok(size),
        _ if a == b => Ok(a),
        _ => Err(Diagnostic::error(format!("the operands must have {what}, not {a} and {b}"))),
    }
}

pub(crate) fn of_elementwise(lhs: &[i64], rhs: &[i64]) -> Result<[i64; 2]> {
    Ok([shared(lhs[0], rhs[0], "as many rows")?, shared(lhs[1], rhs[1], "as many columns")?])
}

pub(crate) fn of_matmul(lhs: &[i64], rhs: &[i64]) -> Result<[i64; 2]> {
    shared(lhs[1], rhs[0], "as many columns on the left as rows on the right")?;
    Ok([lhs[0], rhs[1]])
}

macro_rules! result_shapes {
    ($($view:ident: |$op:ident| $shape:expr;)*) => {$(
        impl InferTypes for $view<'_> {
            fn infer_types(self) -> Result<Vec<TypeId>> {
                let $op = self;
                Ok(vec![RankedTensorType::get(self.context(), &$shape, TypeId::F64)?.id()])
            }

            // A result may know less than its operands do, until `InferShapes` comes by.
            fn compatible(inferred: &[Type], written: &[Type]) -> bool {
                let shape = |types: &[Type]| Some(types.first()?.cast::<RankedTensorType>()?.shape().to_vec());
                shape(inferred).zip(shape(written)).is_some_and(|(a, b)| of_elementwise(&a, &b).is_ok())
            }
        }
    )*};
}

result_shapes! {
    AddOpInputs: |op| of_elementwise(op.lhs_type().shape(), op.rhs_type().shape())?;
    MulOpInputs: |op| of_elementwise(op.lhs_type().shape(), op.rhs_type().shape())?;
    MatmulOpInputs: |op| of_matmul(op.lhs_type().shape(), op.rhs_type().shape())?;
    TransposeOpInputs: |op| [op.input_type().shape()[1], op.input_type().shape()[0]];
}

impl Transform for InferShapes {
    fn run(&mut self, ir: &mut Ir, module: OpId) -> Result {
        // An op comes after those that give its operands, so one round is enough.
        for id in ir.op(module).walk().map(Op::id).collect::<Vec<_>>() {
            let op = ir.op(id);
            if let Some(cast) = op.cast::<tensor::CastOp>() {
                ir.replace_op(id, &[cast.source().id()])?;
            } else if op.is::<AnyToyOp>() && !op.results().is_empty() {
                let (results, mut state) = (op.results().ids().to_vec(), op.state());
                state.result_types.clear();
                ir.infer_result_types(&mut state)?;
                std::iter::zip(results, state.result_types)
                    .for_each(|(result, ty)| ir.set_type(result, ty));
            }
        }
        Ok(())
    }
}
