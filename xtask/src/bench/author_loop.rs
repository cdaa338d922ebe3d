//! From an edit of a small dialect to a binary that has it.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use super::measure::{Job, compare_with, median};
use super::{Bench, inputs};
use crate::Result;

/// The least C++ that compiles a dialect's ops. It is not linked.
const GLUE: &str = r#"#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "dialect-decls.inc"
#include "dialect-defs.inc"
#define GET_OP_CLASSES
#include "op-decls.inc"
#define GET_OP_CLASSES
#include "op-defs.inc"
void made::MadeDialect::initialize() {
  addOperations<
#define GET_OP_LIST
#include "op-defs.inc"
  >();
}
"#;

/// With the dialect's own, there are ten.
const MORE_PATTERNS: usize = 9;

/// A rule that matches a sum of `n + 3` terms.
fn pattern(n: usize) -> String {
    let sum = (0..=n).fold("$p".to_owned(), |sum, i| format!("(AddOp {sum}, $q{i})"));
    format!("def Sum{n} : Pat<(AddOp {sum}, $p), (AddOp $p, $q0)>, Canonicalizer;\n")
}

pub(super) fn run(bench: &Bench) -> Result {
    let folder = bench.scratch.join("poly");
    _ = fs::remove_dir_all(&folder);
    bench.ours("opsmith").arg("new").arg(&folder).arg("--path").arg(&bench.root).run()?;
    fs::copy(bench.root.join("Cargo.lock"), folder.join("Cargo.lock"))?;
    for file in fs::read_dir(bench.root.join("examples/poly/src"))? {
        let file = file?;
        fs::copy(file.path(), folder.join("src").join(file.file_name()))?;
    }
    let manifest = folder.join("Cargo.toml");
    let build = Job::new(env!("CARGO")).args(["build", "--manifest-path"]).arg(&manifest);
    let cold = build.run()?;

    let tree = ["tree", "--edges", "normal,build", "--prefix", "none", "--manifest-path"];
    let tree =
        String::from_utf8(Command::new(env!("CARGO")).args(tree).arg(&manifest).output()?.stdout)?;
    let crates: BTreeSet<_> =
        tree.lines().skip(1).map(|line| line.trim_end_matches(" (*)")).collect();
    println!(
        "  cold build: CPU {:.0} s, wall {:.0} s, {} dependencies",
        cold.cpu,
        cold.wall,
        crates.len()
    );
    println!("  build with no change: wall {:.3} s", median(std::slice::from_ref(&build))?.wall);

    let definitions = folder.join("src/poly.ops");
    let original = fs::read_to_string(&definitions)? + &inputs::repeat(MORE_PATTERNS, pattern);
    let mut edits = 0;
    let edit_and_build = || {
        edits += 1;
        fs::write(&definitions, original.replace("`at`", &format!("`at{edits}`")))?;
        build.run()
    };
    compare_with("edit to binary", edit_and_build, &cpp_build(bench)?)
}

/// What MLIR's users run after such an edit, for a dialect of as many ops.
fn cpp_build(bench: &Bench) -> Result<Vec<Job>> {
    let Some(mlir) = &bench.mlir else { return Ok(Vec::new()) };
    let definitions = bench.input("small.td", inputs::dialect(6))?;
    let tblgen = ["dialect-decls", "dialect-defs", "op-decls", "op-defs"].map(|part| {
        let output = bench.scratch.join(format!("{part}.inc"));
        let job = Job::new("mlir-tblgen-22").arg(format!("-gen-{part}")).arg("-I").arg(mlir);
        job.arg(&definitions).arg("-o").arg(output)
    });
    let compiler = Job::new("g++").args(["-std=c++17", "-g", "-c", "-I"]).arg(mlir);
    let compiler = compiler.arg(bench.input("small.cpp", GLUE.to_owned())?);
    Ok(tblgen.into_iter().chain([compiler.arg("-o").arg(bench.scratch.join("small.o"))]).collect())
}
