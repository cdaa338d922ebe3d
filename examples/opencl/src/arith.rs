//! Each arith op as one declaration.

use opsmith_dialects::arith::{AnyArithOp, CmpFPredicate, CmpIPredicate};
use opsmith_ir::{Attr, FloatAttr, IntegerAttr, Result};

use crate::scalar::Scalar;
use crate::writer::unsupported;
use crate::{EmitOpenCl, Writer};

crate::wrapper!(Arith, AnyArithOp);

impl<'a> EmitOpenCl<'a> for Arith<'a> {
    fn emit(&self, writer: &mut Writer) -> Result {
        let op = **self;
        let result = op.results().first().ok_or_else(|| unsupported(op))?;
        let output = writer.scalar(result.ty(), op)?;
        let input =
            op.operands().first().map_or(Ok(output), |first| writer.scalar(first.ty(), op))?;
        let operands: Vec<_> = op.operands().iter().map(|operand| writer.name(operand)).collect();
        let expression = match &operands[..] {
            [a] => unary(self.0, input, output, a),
            [a, b] => binary(self.0, input, a, b),
            [condition, a, b] if let AnyArithOp::Select(_) = self.0 => {
                Some(format!("{condition} ? {a} : {b}"))
            }
            [] if let AnyArithOp::Constant(constant) = self.0 => literal(*constant.value(), output),
            _ => None,
        };
        let expression = output.fitted(&expression.ok_or_else(|| unsupported(op))?);
        let declaration = writer.declaration(result, op)?;
        writer.line(&format!("{declaration} = {expression};"));
        Ok(())
    }
}

fn literal(value: Attr<'_>, ty: Scalar) -> Option<String> {
    Some(match ty {
        Scalar::Int(_) => format!("{}ul", value.cast::<IntegerAttr>()?.value().to_u64()?),
        // By its bits, which is exact, and serves for infinities and NaNs too.
        Scalar::Float(width) => {
            let bits = value.cast::<FloatAttr>()?.value().to_bits();
            format!("as_{}({})", ty.name(), Scalar::Int(width).exact(&format!("{bits:#x}ul")))
        }
    })
}

fn unary(op: AnyArithOp<'_>, from: Scalar, to: Scalar, a: &str) -> Option<String> {
    use AnyArithOp::*;
    Some(match op {
        NegF(_) => format!("-{a}"),
        TruncF(cast) if cast.roundingmode().is_some() => return None,
        ExtUI(_) | TruncI(_) | IndexCastUI(_) | ExtF(_) | TruncF(_) | UIToFP(_) | FPToUI(_) => {
            to.exact(a)
        }
        ExtSI(_) | IndexCast(_) | SIToFP(_) => to.exact(&from.signed(a)),
        FPToSI(_) => to.exact(&format!("(long){a}")),
        Bitcast(_) => format!("as_{}({a})", to.name()),
        _ => return None,
    })
}

fn binary(op: AnyArithOp<'_>, ty: Scalar, a: &str, b: &str) -> Option<String> {
    use AnyArithOp::*;
    let plain = |operator| format!("{a} {operator} {b}");
    let wrapping = |operator| format!("{} {operator} {b}", ty.wrapping(a));
    let signed = |operator| format!("{} {operator} {}", ty.signed(a), ty.signed(b));
    let call = |function| format!("{function}({}, {})", ty.exact(a), ty.exact(b));
    let signed_call = |function| format!("{function}({}, {})", ty.signed(a), ty.signed(b));
    // Unlike `fmin` and `fmax`, these pass a NaN on, and put -0 below +0.
    let total = |function, negative, positive| {
        let zeros = format!("signbit({a}) ? {negative} : {positive}");
        format!("isunordered({a}, {b}) ? {a} + {b} : {a} == {b} ? ({zeros}) : {}", call(function))
    };
    Some(match op {
        AddI(_) => wrapping("+"),
        SubI(_) => wrapping("-"),
        MulI(_) => wrapping("*"),
        ShLI(_) => wrapping("<<"),
        AddF(_) => plain("+"),
        SubF(_) => plain("-"),
        MulF(_) => plain("*"),
        DivUI(_) | DivF(_) => plain("/"),
        RemUI(_) => plain("%"),
        AndI(_) => plain("&"),
        OrI(_) => plain("|"),
        XOrI(_) => plain("^"),
        ShRUI(_) => plain(">>"),
        DivSI(_) => signed("/"),
        RemSI(_) => signed("%"),
        ShRSI(_) => signed(">>"),
        CeilDivUI(_) => format!("{} + ({} != 0)", plain("/"), plain("%")),
        CeilDivSI(_) => {
            format!("{} + ({} != 0 && ({}) >= 0)", signed("/"), signed("%"), signed("^"))
        }
        FloorDivSI(_) => {
            format!("{} - ({} != 0 && ({}) < 0)", signed("/"), signed("%"), signed("^"))
        }
        MinUI(_) => call("min"),
        MaxUI(_) => call("max"),
        MinSI(_) => signed_call("min"),
        MaxSI(_) => signed_call("max"),
        RemF(_) => call("fmod"),
        MinNumF(_) => call("fmin"),
        MaxNumF(_) => call("fmax"),
        MinimumF(_) => total("fmin", a, b),
        MaximumF(_) => total("fmax", b, a),
        CmpI(compare) => match compare.predicate() {
            CmpIPredicate::Eq => plain("=="),
            CmpIPredicate::Ne => plain("!="),
            CmpIPredicate::Ult => plain("<"),
            CmpIPredicate::Ule => plain("<="),
            CmpIPredicate::Ugt => plain(">"),
            CmpIPredicate::Uge => plain(">="),
            CmpIPredicate::Slt => signed("<"),
            CmpIPredicate::Sle => signed("<="),
            CmpIPredicate::Sgt => signed(">"),
            CmpIPredicate::Sge => signed(">="),
        },
        CmpF(compare) => match compare.predicate() {
            CmpFPredicate::AlwaysFalse => "0".to_owned(),
            CmpFPredicate::AlwaysTrue => "1".to_owned(),
            CmpFPredicate::Oeq => plain("=="),
            CmpFPredicate::Ogt => plain(">"),
            CmpFPredicate::Oge => plain(">="),
            CmpFPredicate::Olt => plain("<"),
            CmpFPredicate::Ole => plain("<="),
            CmpFPredicate::One => call("islessgreater"),
            CmpFPredicate::Ord => call("isordered"),
            CmpFPredicate::Uno => call("isunordered"),
            CmpFPredicate::Une => plain("!="),
            CmpFPredicate::Ueq => format!("!{}", call("islessgreater")),
            CmpFPredicate::Ugt => format!("!({})", plain("<=")),
            CmpFPredicate::Uge => format!("!({})", plain("<")),
            CmpFPredicate::Ult => format!("!({})", plain(">=")),
            CmpFPredicate::Ule => format!("!({})", plain(">")),
        },
        _ => return None,
    })
}
