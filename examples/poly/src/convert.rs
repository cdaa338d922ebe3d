//! Turns each polynomial into as many `i32` values as it has coefficients.

use opsmith_dialects::arith::AddIOp;
use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::Pattern;
use opsmith_ir::{Builder, Id, Ir, OpId, Result, Type, TypeId};
use opsmith_transforms::{Conversion, TypeConverter};

use crate::lower::{constants, evaluate};
use crate::{AddOp, ConstantOp, EvalOp, FromCoeffsOp, PolyToArith, PolyType};

impl Transform for PolyToArith {
    fn run(&mut self, ir: &mut Ir, module: OpId) -> Result {
        let coeffs = |ty: Type| Some(vec![TypeId::I32; ty.cast::<PolyType>()?.size() as usize]);
        Conversion::new()
            .types(TypeConverter::new().one_to_many(coeffs))
            .legal("arith")
            .retype("func")
            .retype("scf")
            .pattern(Pattern::new("Constant", constant))
            .pattern(Pattern::new("FromCoeffs", from_coeffs))
            .pattern(Pattern::new("Add", add))
            .pattern(Pattern::new("Eval", eval))
            .apply_full(ir, module)
    }
}

fn constant(op: Id<ConstantOp>, b: &mut Builder) -> Result {
    let Some(constant) = b.get(op) else { return Ok(()) };
    let coeffs = constants(constant.coeffs().to_vec(), b)?;
    b.replace_op_with_lists(op, &[coeffs])
}

fn from_coeffs(op: Id<FromCoeffsOp>, b: &mut Builder) -> Result {
    let coeffs = b.converted_all(b.op(op).operands());
    b.replace_op_with_lists(op, &[coeffs])
}

fn add(op: Id<AddOp>, b: &mut Builder) -> Result {
    let Some(add) = b.get(op) else { return Ok(()) };
    let mut sums = Vec::new();
    for (lhs, rhs) in std::iter::zip(b.converted_parts(add.lhs()), b.converted_parts(add.rhs())) {
        sums.push(AddIOp::build(b, lhs, rhs)?.result());
    }
    b.replace_op_with_lists(op, &[sums])
}

fn eval(op: Id<EvalOp>, b: &mut Builder) -> Result {
    let Some(eval) = b.get(op) else { return Ok(()) };
    if eval.point_type() != TypeId::I32 {
        return b.decline("its point is no 'i32'");
    }
    let (coeffs, x, method) = (b.converted_parts(eval.input()), eval.point().id(), eval.method());
    let sum = evaluate(b, method, &coeffs, x)?;
    b.replace_op(op, &[sum])
}
