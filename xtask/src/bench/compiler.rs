//! Times pipelines, lowering, and how the cost of transformations grows.

use super::Bench;
use super::inputs::{self, repeat};
use super::measure::{Job, compare, print_growth};
use crate::Result;

const NESTED: &str = "--pass-pipeline=builtin.module(\
    func.func(canonicalize,sccp,loop-invariant-code-motion,cse),symbol-dce)";
const LOWERING: [&str; 3] = ["--convert-linalg-to-loops", "--lower-affine", "--convert-scf-to-cf"];

pub(super) fn run(bench: &Bench) -> Result {
    for (name, text, flags) in [
        ("a nested pipeline, 100k ops", inputs::program(100_000), &[NESTED][..]),
        ("lowering 2,000 kernels", repeat(2000, kernel), &LOWERING),
    ] {
        let file = bench.input("program.mlir", text)?;
        let theirs = bench.mlir.as_ref().map(|_| Job::new("mlir-opt-22").arg(&file).args(flags));
        compare(name, &[bench.ours("opsmith-opt").arg(&file).args(flags)], theirs.as_slice())?;
    }
    Ok(())
}

/// A product of matrices, and an affine loop nest over its result.
fn kernel(n: usize) -> String {
    let size = 4 + n % 13;
    let ty = format!("memref<{size}x{size}xf32>");
    format!(
        "func.func @kernel{n}(%a: {ty}, %b: {ty}, %c: {ty}) {{
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%c : {ty})
  linalg.matmul ins(%a, %b : {ty}, {ty}) outs(%c : {ty})
  linalg.add ins(%a, %c : {ty}, {ty}) outs(%b : {ty})
  affine.for %i = 0 to {size} {{
    affine.for %j = 1 to {size} {{
      %0 = affine.load %c[%i, %j - 1] : {ty}
      affine.store %0, %a[%j, %i floordiv 2] : {ty}
    }}
  }}
  return
}}\n"
    )
}

pub(super) fn growth(bench: &Bench) -> Result {
    let opt = |name: String, text| -> Result<Job> {
        Ok(bench.ours("opsmith-opt").arg(bench.input(&name, text)?))
    };
    print_growth("patterns in a set", 300, |n| {
        let rules = bench.input(&format!("{n}.ops"), rules(n))?;
        let job = opt("program.mlir".into(), inputs::program(1000))?;
        Ok(job.args(["--apply-patterns", "--load"]).arg(rules))
    })?;
    print_growth("passes in a pipeline", 500, |n| {
        let pipeline = format!("builtin.module({}cse)", "cse,func.func(cse),".repeat(n / 2));
        Ok(opt("program.mlir".into(), inputs::program(1000))?.arg("-p").arg(pipeline))
    })?;
    print_growth("inlined calls", 5000, |n| {
        let callee = "func.func private @g(%x: i32) -> i32 {
            %0 = arith.muli %x, %x : i32
            return %0 : i32
        }";
        let call = |i| format!("%v{} = call @g(%v{i}) : (i32) -> i32\n", i + 1);
        Ok(opt(format!("{n}.mlir"), chain(n, call) + callee)?.arg("--inline"))
    })?;
    print_growth("converted ops", 5000, |n| {
        let step = |i| {
            let body = "%0 = arith.muli %x, %x : i32\nscf.yield %0 : i32";
            let range = "%i = %v0 to %v0 step %v0";
            format!(
                "%v{} = scf.for {range} iter_args(%x = %v{i}) -> i32 : i32 {{ {body} }}\n",
                i + 1
            )
        };
        Ok(opt(format!("{n}.mlir"), chain(n, step))?.arg("--convert-scf-to-cf"))
    })
}

/// A function of so many steps, each from `%v{i}` to the next.
fn chain(steps: usize, step: impl FnMut(usize) -> String) -> String {
    format!("func.func @f(%v0: i32) -> i32 {{\n{}return %v{steps} : i32\n}}\n", repeat(steps, step))
}

/// So many rules for one op, each for another constant.
fn rules(count: usize) -> String {
    let rule = |n| {
        let constant = format!("(Arith_ConstantOp ConstantAttr<I32Attr, \"{}\">)", n + 1000);
        format!("def Rule{n} : Pat<(Arith_XOrIOp $x, {constant}), (replaceWithValue $x)>;\n")
    };
    format!("include \"patterns.ops\"\ninclude \"dialects/arith.ops\"\n{}", repeat(count, rule))
}
