//! Lowers `poly.eval` to arith, where the coefficients can be seen.

use opsmith_dialects::arith;
use opsmith_ir::passes::Transform;
use opsmith_ir::patterns::{Pattern, PatternSet};
use opsmith_ir::{Builder, Id, IntegerAttr, Ir, OpId, Result, TypeId, ValueId};

use crate::{AnyPolyOp, EvalOp, LowerEval, Method};

impl Transform for LowerEval {
    fn run(&mut self, ir: &mut Ir, function: OpId) -> Result {
        let lower = Pattern::new("LowerEval", |op, b| lower_eval(op, b, self.options.max_size));
        PatternSet::from_iter([lower]).apply(ir, function).map(drop)
    }
}

fn lower_eval(op: Id<EvalOp>, b: &mut Builder, max_size: u32) -> Result {
    let Some(eval) = b.get(op) else { return Ok(()) };
    if eval.input_type().size() > max_size {
        return b.decline("the polynomial is too long");
    }
    if eval.point_type() != TypeId::I32 {
        return Err(eval.error("can only be lowered at a point of type 'i32'"));
    }
    let (x, method) = (eval.point().id(), eval.method());
    let coeffs = match eval.input().defined_by() {
        Some(AnyPolyOp::FromCoeffs(input)) => input.coeffs().ids().to_vec(),
        Some(AnyPolyOp::Constant(input)) => constants(input.coeffs().to_vec(), b)?,
        _ => return b.decline("its coefficients cannot be seen"),
    };
    let sum = evaluate(b, method, &coeffs, x)?;
    b.replace_op(op, &[sum])
}

pub fn evaluate(b: &mut Builder, how: Method, coeffs: &[ValueId], x: ValueId) -> Result<ValueId> {
    let mut sum = constant(b, 0)?;
    match how {
        Method::Horner => {
            for &coeff in coeffs.iter().rev() {
                let scaled = arith::MulIOp::build(b, sum, x)?.result();
                sum = arith::AddIOp::build(b, scaled, coeff)?.result();
            }
        }
        Method::Naive => {
            let mut power = constant(b, 1)?;
            for &coeff in coeffs {
                let term = arith::MulIOp::build(b, coeff, power)?.result();
                sum = arith::AddIOp::build(b, sum, term)?.result();
                power = arith::MulIOp::build(b, power, x)?.result();
            }
        }
    }
    Ok(sum)
}

pub fn constants(values: Vec<i32>, b: &mut Builder) -> Result<Vec<ValueId>> {
    values.into_iter().map(|value| constant(b, value)).collect()
}

fn constant(b: &mut Builder, value: i32) -> Result<ValueId> {
    Ok(arith::ConstantOp::build(b, IntegerAttr::i32(b.context(), value))?.result())
}
