//! The processor computes `f32` and `f64`, and must give what software gives for the same sum.

use opsmith_ir::{Float, FloatFormat, Ir, Result, SymbolTables};
use opsmith_run::{Limits, Machine};

/// `f128` holds more than twice the digits, so rounding to it first changes no result.
#[test]
fn arithmetic_is_that_of_a_wider_type_rounded() -> Result {
    let (context, mut rng) = (opsmith_run::context(), fastrand::Rng::with_seed(1));
    for (ty, format) in [("f32", FloatFormat::F32), ("f64", FloatFormat::F64)] {
        for op in ["addf", "subf", "mulf", "divf", "remf", "maximumf", "minimumf"] {
            let text = format!(
                "func.func @f(%a: {ty}, %b: {ty}) -> ({ty}, {ty}) {{
                  %narrow = arith.{op} %a, %b : {ty}
                  %x = arith.extf %a : {ty} to f128
                  %y = arith.extf %b : {ty} to f128
                  %z = arith.{op} %x, %y : f128
                  %wide = arith.truncf %z : f128 to {ty}
                  return %narrow, %wide : {ty}, {ty}
                }}"
            );
            let (ir, module) = Ir::parse(&context, "floats.mlir", &text)?;
            let function = SymbolTables::new().lookup_in(ir.op(module), "f").unwrap();
            let mut machine = Machine::new(&ir, Limits::default(), std::io::sink());
            let edges =
                [0.0, -0.0, 1.0, f64::INFINITY, f64::NAN].map(|edge| Float::new(format, edge));
            let random = (0..12).map(|_| Float::from_bits(format, rng.u128(..1 << format.width())));
            let numbers: Vec<_> =
                random.chain(edges).chain([Float::from_bits(format, 3)]).collect();
            for (&a, &b) in numbers.iter().flat_map(|a| numbers.iter().map(move |b| (a, b))) {
                let results = machine.run(function, vec![a.into(), b.into()])?;
                let (narrow, wide) = (results[0].as_float()?, results[1].as_float()?);
                assert!(
                    narrow == wide || (narrow.is_nan() && wide.is_nan()),
                    "{op} of {a:?} and {b:?}"
                );
            }
        }
    }
    Ok(())
}
