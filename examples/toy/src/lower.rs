//! Turns each matrix into a buffer, and each toy op into ops that fill it.

use opsmith_dialects::linalg::{self, NamedOp};
use opsmith_dialects::{arith, memref, vector};
use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::Pattern;
use opsmith_ir::{
    Builder, FloatAttr, Id, IntegerAttr, Ir, MemRefType, OpId, OpKind, RankedTensorType, Result,
    Type, TypeId, ValueId, VectorType,
};
use opsmith_transforms::{Conversion, TypeConverter};

use crate::{AddOp, ConstantOp, MatmulOp, MulOp, PrintOp, ToyToLinalg, TransposeOp};

impl Transform for ToyToLinalg {
    fn run(&mut self, ir: &mut Ir, module: OpId) -> Result {
        let buffer = |ty: Type| {
            Some(
                MemRefType::get(ty.context(), ty.cast::<RankedTensorType>()?.shape(), TypeId::F64)
                    .ok()?
                    .id(),
            )
        };
        Conversion::new()
            .types(TypeConverter::new().one_to_one(buffer))
            .illegal("toy")
            .pattern(Pattern::new("Add", |op: Id<AddOp>, b| {
                elementwise::<linalg::AddOp>(op.into(), b)
            }))
            .pattern(Pattern::new("Mul", |op: Id<MulOp>, b| {
                elementwise::<linalg::MulOp>(op.into(), b)
            }))
            .pattern(Pattern::new("Matmul", matmul))
            .pattern(Pattern::new("Transpose", transpose))
            .pattern(Pattern::new("Constant", constant))
            .pattern(Pattern::new("Print", print))
            .apply_partial(ir, module)
    }
}

/// The buffers of an op's operands, and a new one for its result. A program has no loops, so all can
/// stay on the stack until it ends.
fn buffers(op: OpId, b: &mut Builder) -> Result<(Vec<ValueId>, ValueId)> {
    let (inputs, result) = (b.converted_all(b.op(op).operands()), b.op(op).results().ids()[0]);
    let ty = b.converted_type(b.type_of(result))[0];
    Ok((inputs, memref::AllocaOp::build(b, ty, &[], &[])?.result()))
}

fn index(b: &mut Builder, number: i64) -> Result<ValueId> {
    Ok(arith::ConstantOp::build(b, IntegerAttr::index(b.context(), number))?.result())
}

fn elementwise<Named: OpKind>(op: OpId, b: &mut Builder) -> Result {
    let (inputs, output) = buffers(op, b)?;
    NamedOp::build::<Named>(b, &inputs, &[output], &[])?;
    b.replace_op(op, &[output])
}

fn matmul(op: Id<MatmulOp>, b: &mut Builder) -> Result {
    let (inputs, output) = buffers(op.into(), b)?;
    let zero = arith::ConstantOp::build(b, FloatAttr::get(b.context(), 0.0_f64))?.result();
    NamedOp::build::<linalg::FillOp>(b, &[zero], &[output], &[])?;
    NamedOp::build::<linalg::MatmulOp>(b, &inputs, &[output], &[])?;
    b.replace_op(op, &[output])
}

fn transpose(op: Id<TransposeOp>, b: &mut Builder) -> Result {
    let (inputs, output) = buffers(op.into(), b)?;
    let copy = b.build_body(&[TypeId::F64; 2], |b, elements| {
        linalg::YieldOp::build(b, &elements[..1]).map(drop)
    })?;
    linalg::TransposeOp::build(b, &[], inputs[0], output, &[1, 0], copy)?;
    b.replace_op(op, &[output])
}

fn constant(op: Id<ConstantOp>, b: &mut Builder) -> Result {
    let Some(constant) = b.get(op) else { return Ok(()) };
    let numbers: Vec<_> = constant.value().iter().map(|number| number.id()).collect();
    let columns = constant.result_type().shape()[1];
    let (_, output) = buffers(op.into(), b)?;
    for (place, number) in (0..).zip(numbers) {
        let number = arith::ConstantOp::build(b, number)?.result();
        let indices = [index(b, place / columns)?, index(b, place % columns)?];
        memref::StoreOp::build(b, number, output, &indices)?;
    }
    b.replace_op(op, &[output])
}

fn print(op: Id<PrintOp>, b: &mut Builder) -> Result {
    let Some(print) = b.get(op) else { return Ok(()) };
    let (input, shape) = (b.converted(print.input()), print.input_type().shape().to_vec());
    let row_type = VectorType::get(b.context(), &shape[1..], TypeId::F64)?;
    for row in 0..shape[0] {
        let start = [index(b, row)?, index(b, 0)?];
        let numbers = vector::LoadOp::build(b, row_type, input, &start)?.result();
        vector::PrintOp::builder().source(numbers).build(b)?;
    }
    b.erase_op(op)
}
