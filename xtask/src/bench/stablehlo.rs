//! Times a `dot_general` of two 512 by 512 matrices of `f32`, beside NumPy on one thread.

use super::Bench;
use super::measure::{Cost, Job, in_turns};
use crate::Result;

const PRODUCTS: u32 = 100;

/// Each product is all ones again.
fn program(products: u32) -> String {
    format!(
        "!matrix = tensor<512x512xf32>
func.func @main() {{
  %ones = stablehlo.constant dense<1.0> : !matrix
  %shares = stablehlo.constant dense<0.001953125> : !matrix
  %zero = stablehlo.constant dense<0> : tensor<i32>
  %one = stablehlo.constant dense<1> : tensor<i32>
  %count = stablehlo.constant dense<{products}> : tensor<i32>
  %0:2 = stablehlo.while(%done = %zero, %x = %ones) : tensor<i32>, !matrix
  cond {{
    %more = stablehlo.compare LT, %done, %count : (tensor<i32>, tensor<i32>) -> tensor<i1>
    stablehlo.return %more : tensor<i1>
  }} do {{
    %next = stablehlo.add %done, %one : tensor<i32>
    %y = stablehlo.dot_general %x, %shares, contracting_dims = [1] x [0] : (!matrix, !matrix) -> !matrix
    stablehlo.return %next, %y : tensor<i32>, !matrix
  }}
  stablehlo.custom_call @check.expect_eq(%0#1, %ones) : (!matrix, !matrix) -> ()
  return
}}"
    )
}

fn numpy(products: u32) -> Job {
    let script = format!(
        "import numpy
x = numpy.ones((512, 512), 'f')
shares = x / 512
for _ in range({products}):
    x = x @ shares"
    );
    let one_thread = ["OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1"];
    Job::new("env").args(one_thread).args(["python3", "-c", &script])
}

/// The CPU time of one product, without that of starting up.
fn one_product([none, many]: &[Job; 2]) -> Result<Cost> {
    let cpu = (many.run()?.cpu - none.run()?.cpu) / f64::from(PRODUCTS);
    Ok(Cost { cpu, ..Cost::default() })
}

pub(super) fn run(bench: &Bench) -> Result {
    let ours = |products| -> Result<Job> {
        let file = bench.input(&format!("dot-{products}.mlir"), program(products))?;
        Ok(bench.ours("opsmith-run").arg(file))
    };
    let (ours, theirs) = ([ours(0)?, ours(PRODUCTS)?], [0, PRODUCTS].map(numpy));
    let has_numpy = theirs[0].run().is_ok();
    let (own, other) = in_turns(
        || one_product(&ours),
        || if has_numpy { one_product(&theirs) } else { Ok(Cost::default()) },
    )?;
    println!("  dot_general, 512 by 512: CPU {:.2} ms", own.cpu * 1e3);
    if has_numpy {
        println!("    of NumPy's: {:.2}", own.cpu / other.cpu);
    }
    Ok(())
}
