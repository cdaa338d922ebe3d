//! Lowers `poly.eval` to arith, where the coefficients can be seen.

use opsmith_dialects::arith;
use opsmith_ir::passes::Pass;
use opsmith_ir::{IntegerAttr, OpId, Result, Rewriter, TypeId, ValueId, rewrite};

use crate::{AnyPolyOp, EvalOp, Method};

/// `--lower-eval`.
pub const LOWER_EVAL: Pass = Pass::new("lower-eval", "Lower poly.eval to arith", |ir, root| {
    rewrite(ir, root, lower_eval).map(drop)
});

fn lower_eval(op: OpId, r: &mut Rewriter) -> Result {
    let context = r.context();
    let Some(eval) = r.op(op).cast::<EvalOp>() else { return Ok(()) };
    if eval.point_type() != TypeId::I32 {
        return Err(eval.error("can only be lowered at a point of type 'i32'"));
    }
    let (x, method) = (eval.point().id(), eval.method());
    let coeffs = match eval.input().defined_by() {
        Some(AnyPolyOp::FromCoeffs(input)) => input.coeffs().ids().to_vec(),
        Some(AnyPolyOp::Constant(input)) => {
            let attrs: Vec<_> =
                input.coeffs().iter().map(|&c| IntegerAttr::i32(context, c)).collect();
            attrs.into_iter().map(|attr| constant(r, attr)).collect::<Result<_>>()?
        }
        _ => return Ok(()),
    };

    let mut sum = constant(r, IntegerAttr::i32(context, 0))?;
    match method {
        Method::Horner => {
            for &coeff in coeffs.iter().rev() {
                let scaled = arith::MulIOp::build(r, sum, x)?.result();
                sum = arith::AddIOp::build(r, scaled, coeff)?.result();
            }
        }
        Method::Naive => {
            let mut power = constant(r, IntegerAttr::i32(context, 1))?;
            for &coeff in &coeffs {
                let term = arith::MulIOp::build(r, coeff, power)?.result();
                sum = arith::AddIOp::build(r, sum, term)?.result();
                power = arith::MulIOp::build(r, power, x)?.result();
            }
        }
    }
    r.replace_op(op, &[sum])
}

fn constant(r: &mut Rewriter, value: IntegerAttr) -> Result<ValueId> {
    Ok(arith::ConstantOp::build(r, value)?.result())
}
