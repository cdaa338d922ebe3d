//! Times `opsmith-run`.

use super::Bench;
use super::measure::{Job, compare, in_turns, median};
use crate::Result;

/// A sum over a grid of 2000 by 2000, in scalar ops.
const NEST: &str = "func.func @main() {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  %c7 = arith.constant 7 : i64
  %n = arith.constant 2000 : i64
  %all = scf.for %i = %c0 to %n step %c1 iter_args(%outer = %c0) -> i64 : i64 {
    %row = scf.for %j = %c0 to %n step %c1 iter_args(%sum = %outer) -> i64 : i64 {
      %0 = arith.muli %i, %j : i64
      %1 = arith.xori %0, %j : i64
      %2 = arith.remsi %1, %c7 : i64
      %3 = arith.addi %sum, %2 : i64
      scf.yield %3 : i64
    }
    scf.yield %row : i64
  }
  vector.print %all : i64
  return
}";

const NEST_IN_PYTHON: &str = "def main():
    total = 0
    for i in range(2000):
        for j in range(2000):
            total += (i * j ^ j) % 7
    print(total)
main()";

/// Sums and products of 4,000,000 floats.
const WHOLE_TENSORS: &str = "!t = tensor<2000x2000xf32>
func.func @main() {
  %a = arith.constant dense<1.5> : !t
  %0 = arith.addf %a, %a : !t
  %1 = arith.mulf %0, %a : !t
  %2 = arith.subf %1, %0 : !t
  return
}";

const SMALL: &str = "func.func @main() {
  %0 = arith.constant 6 : i32
  %1 = arith.muli %0, %0 : i32
  vector.print %1 : i32
  return
}";

pub(super) fn run(bench: &Bench) -> Result {
    let ours = |text: &str| -> Result<Job> {
        Ok(bench.ours("opsmith-run").arg(bench.input("run.mlir", text.into())?))
    };

    let (nest, python) = (ours(NEST)?, Job::new("python3").args(["-c", NEST_IN_PYTHON]));
    let (own, other) = in_turns(|| nest.run(), || python.run())?;
    println!("  a scalar loop nest: CPU {:.3} s, {:.2} of CPython's", own.cpu, own.cpu / other.cpu);

    let cost = median(&[ours(WHOLE_TENSORS)?])?;
    println!(
        "  three ops on whole tensors: {:.1} ns an element, {:.0} MiB",
        cost.cpu * 1e9 / 12e6,
        cost.memory
    );

    let (small, lowered) = (ours(SMALL)?, bench.scratch.join("lowered.mlir"));
    let theirs = bench.mlir.iter().flat_map(|includes| {
        let library = includes.with_file_name("lib").join("libmlir_c_runner_utils.so");
        let lower =
            Job::new("mlir-opt-22").args(["--convert-vector-to-llvm", "--convert-to-llvm", "-o"]);
        let run = Job::new("mlir-runner-22").args(["--entry-point-result=void", "--shared-libs"]);
        [lower.arg(&lowered).arg(bench.scratch.join("run.mlir")), run.arg(library).arg(&lowered)]
    });
    compare("a small program", &[small], &theirs.collect::<Vec<_>>())
}
