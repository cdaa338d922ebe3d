//! The rewrite driver ends, passes are verified, and canonicalization keeps what arith computes.

use std::fmt::Write;

use opsmith_dialects::arith::{AddIOp, ConstantOp, ShLIOp};
use opsmith_ir::passes::{CANONICALIZE, CSE, Pass};
use opsmith_ir::*;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{TOOL, seeded};

const DOUBLE: &str = "func.func @f(%x: i8) -> i8 {\n%0 = arith.addi %x, %x : i8\nreturn %0 : i8\n}";

#[test]
fn a_pattern_runs_to_a_fixed_point() -> Result {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "double", DOUBLE)?;
    let converged = rewrite(&mut ir, top, |op, rewriter| {
        let Some(sum) = rewriter.op(op).cast::<AddIOp>().filter(|it| it.lhs() == it.rhs()) else {
            return Ok(());
        };
        let (x, one) = (sum.lhs().id(), IntegerAttr::get(&context, sum.lhs().ty(), 1)?);
        let one = ConstantOp::build(rewriter, one)?.result();
        let shifted = ShLIOp::build(rewriter, x, one)?.result();
        rewriter.replace_op(op, &[shifted])
    })?;
    let names: Vec<_> = ir.op(top).walk().skip(2).map(Op::name).collect();
    assert!(converged);
    assert_eq!(names, ["arith.constant", "arith.shli", "func.return"]);
    Ok(())
}

#[test]
fn a_pattern_that_never_settles_is_stopped() -> Result {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "double", DOUBLE)?;
    let converged = rewrite(&mut ir, top, |op, rewriter| {
        let Some(x) = rewriter.op(op).cast::<AddIOp>().map(|it| it.lhs().id()) else {
            return Ok(());
        };
        let again = AddIOp::build(rewriter, x, x)?.result();
        rewriter.replace_op(op, &[again])
    })?;
    assert!(!converged);
    ir.op(top).verify()
}

#[test]
fn a_pass_that_breaks_the_ir_is_named() -> Result {
    let pass = Pass::new("behead", "Erase the last op", |ir, root| {
        ir.op(root).walk().last().map(Op::id).map_or(Ok(()), |last| ir.erase_op(last))
    });
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "double", DOUBLE)?;
    let error = pass.run(&mut ir, top).unwrap_err().to_string();
    assert!(
        error.contains("block with no terminator") && error.ends_with("after the pass 'behead'")
    );
    Ok(())
}

#[test]
fn passes_cope_with_deep_nesting_on_a_small_stack() {
    let open = (0..256).map(|depth| format!("scf.for %i{depth} = %n to %m step %m {{\n"));
    let (open, close) = (open.collect::<String>(), "}".repeat(256));
    let text = format!("func.func @f(%n: index, %m: index) {{\n{open}{close}\nreturn\n}}");
    let run = move || {
        let context = TOOL.context();
        for pass in [CSE, CANONICALIZE] {
            let (mut ir, top) = Ir::parse(&context, "deep", &text).unwrap();
            pass.run(&mut ir, top).unwrap();
            assert_eq!(ir.op(top).walk().count(), 3, "the idle loops are gone");
        }
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}

const BINARY: &[&str] = &[
    "addi",
    "addi",
    "subi",
    "subi",
    "muli",
    "andi",
    "ori",
    "xori",
    "maxsi",
    "minui",
    "divsi",
    "divui",
    "remsi",
    "floordivsi",
    "ceildivui",
    "shli",
    "shrsi",
    "shrui",
];
const PREDICATES: &[&str] = &["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"];
const FLOAT_PREDICATES: &[&str] = &["oeq", "one", "olt", "ule", "ogt", "uge", "ord", "uno"];
const CONSTANTS: &[i8] = &[0, 1, -1, 2, 4, 7, -128, 127];

/// The body of a function of `%v0` and `%v1` that returns each `i8` that it computes.
fn program(steps: &[[u8; 4]]) -> Result<String, std::fmt::Error> {
    let mut text = String::new();
    for (index, constant) in CONSTANTS.iter().enumerate() {
        writeln!(text, "%k{index} = arith.constant {constant} : i8")?;
    }
    for (n, step) in (2..).zip(steps) {
        let [kind, a, b, c] = step.map(usize::from);
        // Patterns match ops that feed each other, so recent values are the likeliest.
        let operand = |seed: usize| match seed % 3 {
            0 => format!("%k{}", seed / 3 % CONSTANTS.len()),
            _ => format!("%v{}", n - 1 - seed / 3 % n.min(3)),
        };
        let (x, y, z) = (operand(a), operand(b), operand(c));
        let [extend, other] = [c, c / 2].map(|bit| ["extsi", "extui"][bit % 2]);
        let binary = BINARY[c % BINARY.len()];
        match kind % 8 {
            0 => writeln!(
                text,
                "%c{n} = arith.cmpi {}, {x}, {y} : i8\n%v{n} = arith.select %c{n}, {y}, {z} : i8",
                PREDICATES[kind / 8 % PREDICATES.len()]
            ),
            1 => writeln!(
                text,
                "%t{n} = arith.trunci {x} : i8 to i{0}\n%v{n} = arith.{extend} %t{n} : i{0} to i8",
                1 + b % 7
            ),
            2 => writeln!(
                text,
                "%a{n} = arith.{extend} {x} : i8 to i16\n%b{n} = arith.{other} {y} : i8 to i16\n\
                 %w{n} = arith.{} %a{n}, %b{n} : i16\n%by{n} = arith.constant 8 : i16\n\
                 %h{n} = arith.{} %w{n}, %by{n} : i16\n%v{n} = arith.trunci %h{n} : i16 to i8",
                ["muli", "andi", "xori"][kind / 8 % 3],
                ["shrui", "shrsi"][kind / 24 % 2]
            ),
            3 => writeln!(
                text,
                "%f{n} = arith.{} {x} : i8 to {ty}\n%g{n} = arith.constant {:.1} : {ty}\n\
                 %c{n} = arith.cmpf {}, %f{n}, %g{n} : {ty}\n%v{n} = arith.extui %c{n} : i1 to i8",
                ["sitofp", "uitofp"][c % 2],
                [-200.0, -128.0, -1.5, -0.5, 0.0, 2.0, 4.5, 127.0, 255.0][b % 9],
                FLOAT_PREDICATES[kind / 8 % FLOAT_PREDICATES.len()],
                ty = ["f32", "f8E5M2"][c / 2 % 2]
            ),
            _ => writeln!(text, "%v{n} = arith.{binary} {x}, {y} : i8"),
        }?;
    }
    let values: Vec<_> = (2..steps.len() + 2).map(|n| format!("%v{n}")).collect();
    let types = vec!["i8"; steps.len()].join(", ");
    Ok(format!(
        "func.func @f(%v0: i8, %v1: i8) -> ({types}) {{\n{text}return {} : {types}\n}}",
        values.join(", ")
    ))
}

/// Runs the function by folding alone. A result is `None` if it is undefined.
fn evaluate<'c>(ir: &Ir<'c>, top: OpId, arguments: [i8; 2]) -> Result<Vec<Option<i64>>> {
    let (mut ir, top) = Ir::parse(ir.context(), "copy", &ir.op(top).to_string())?;
    let body = ir.op(top).walk().last().and_then(Op::block).expect("the function has a body");
    let (body, parameters) = (body.id(), body.arguments().ids().to_vec());
    for (parameter, argument) in parameters.into_iter().zip(arguments) {
        let value = IntegerAttr::get(ir.context(), TypeId::I8, argument.into())?;
        let value = ConstantOp::build(&mut Builder::new(&mut ir, InsertPoint::Start(body)), value)?;
        ir.replace_uses(parameter, value.result())?;
    }
    rewrite(&mut ir, top, |_, _| Ok(()))?;
    let results = ir.block(body).last_op().into_iter().flat_map(Op::operands);
    Ok(results.map(|result| result.constant()?.to_i64()).collect())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn canonicalization_keeps_results(
        steps in vec(any::<[u8; 4]>(), 1..10),
        inputs in vec(prop::array::uniform2(prop_oneof![any::<i8>(), prop::sample::select(CONSTANTS)]), 3),
    ) {
        let (context, text) = (TOOL.context(), program(&steps)?);
        let (original, top) = Ir::parse(&context, "program", &text)?;
        let (mut simplified, simplified_top) = Ir::parse(&context, "program", &text)?;
        CANONICALIZE.run(&mut simplified, simplified_top)?;
        for arguments in inputs {
            let wanted = evaluate(&original, top, arguments)?;
            if wanted.iter().all(Option::is_some) {
                let found = evaluate(&simplified, simplified_top, arguments)?;
                prop_assert_eq!(wanted, found, "{}\nwith {:?}", text, arguments);
            }
        }
    }
}
