//! Pipelines of passes, from the command line and from Rust.

use opsmith_dialects::arith::AddIOp;
use opsmith_ir::passes::{PassInstance, Transform};
use opsmith_ir::{Builder, Ir, Location, OpId, Result};
use opsmith_transforms::passes::Cse;
use opsmith_transforms::{Pipeline, RunOptions};
use snapbox::str;

use crate::TOOL;
use crate::command::opt;

const SUM: &str = "func.func @sum() -> i8 {
  %0 = arith.constant 1 : i8
  %1 = arith.addi %0, %0 : i8
  return %1 : i8
}";

#[test]
fn a_slip_in_a_pipeline_is_an_error_that_names_it() {
    let deep = format!("--pass-pipeline={}{}", "any(".repeat(100), ")".repeat(100));
    for (arguments, message) in [
        (&["--pass-pipeline=cse"][..], "[..]wrapped with the anchor operation type[..]"),
        (&["-p", "builtin.module(ces)"], "[..]'ces' does not refer to a registered pass[..]"),
        (&["-p", "builtin.module(func.func(cse)"], "[..]expected ')' at the end of[..]"),
        (&["-p", "any(canonicalize{top-down)"], "[..]expected '}' at the end of[..]"),
        (&["-p", "any(cse)", "--cse"], "[..]can't be used with individual pass options"),
        (&[&deep], "[..]the limit of 64 levels"),
        (
            &["--canonicalize=max-iteration=1"],
            "[..]\nnote: the options of [..] max-iterations,[..]",
        ),
        (&["--canonicalize=max-iterations=x"], "[..]takes an integer from [..], not 'x'"),
        (&["--cse=fast=1"], "[..]\nnote: the pass 'cse' has no options"),
        (&["--mlir-print-ir-after=ces"], "[..]there is no pass 'ces'"),
    ] {
        opt(arguments, SUM).code(1).stdout_eq("").stderr_eq(format!("{message}\n...\n"));
    }
}

#[test]
fn a_pipeline_runs_only_on_its_anchor_and_nests_only_on_isolated_ops() {
    opt(&["-p", "func.func(cse)"], SUM)
        .code(1)
        .stderr_eq("[..]can't run 'func.func' pass manager on 'builtin.module' op\n...\n");
    opt(&["-p", "builtin.module(func.func(arith.addi(cse)))"], SUM)
        .code(1)
        .stderr_eq("[..]not marked as 'IsolatedFromAbove'\n...\n");
}

#[test]
fn flags_and_passes_take_true_and_false() {
    opt(&["--canonicalize=true", "--mlir-print-op-generic=false"], SUM)
        .stdout_eq("...\n    %c2_i8 = arith.constant 2 : i8\n...\n");
    opt(&["--canonicalize=false", "--mlir-print-op-generic=1"], SUM)
        .stdout_eq("...\n[..]\"arith.addi\"[..]\n...\n");
}

#[test]
fn a_test_of_convergence_fails_while_changes_go_on() {
    opt(&["--canonicalize=test-convergence", "--verify-roundtrip"], SUM).success();
    opt(&["--canonicalize=test-convergence max-iterations=1"], SUM)
        .code(1)
        .stderr_eq("[..]canonicalization did not reach a fixed point\n...\n");
}

#[test]
fn dumps_show_the_op_that_a_pass_runs_on() {
    let pipeline = "builtin.module(func.func(cse,canonicalize,cse))";
    let flags = ["--mlir-print-ir-after-change", "--mlir-print-ir-before=canonicalize"];
    opt(&[&["-p", pipeline], &flags[..]].concat(), SUM).success().stderr_eq(str![[r#"
// -----// IR Dump Before Canonicalizer (canonicalize) //----- //
func.func @sum() -> i8 {
  %c1_i8 = arith.constant 1 : i8
  %0 = arith.addi %c1_i8, %c1_i8 : i8
  return %0 : i8
}

// -----// IR Dump After Canonicalizer (canonicalize) //----- //
func.func @sum() -> i8 {
  %c2_i8 = arith.constant 2 : i8
  return %c2_i8 : i8
}


"#]]);
}

#[test]
fn times_and_statistics_are_reported_by_pass() {
    let input = format!("{SUM}\nfunc.func private @a()\nfunc.func private @b()");
    opt(&["--symbol-dce", "--mlir-pass-statistics"], &input)
        .stderr_eq("...\nSymbolDCE\n  (S) 2 num-dce'd - Symbols erased\n...\n");
    opt(&["-p", "any(func.func(cse))", "--mlir-timing"], &input)
        .stderr_eq("...\n[..]'func.func' Pipeline\n[..]  CSE\n...\n");
}

#[test]
fn the_inliner_stops_at_its_limit_of_growth() {
    let level = |n: usize| {
        let call = format!("call @f{}() : () -> ()\n", n - 1);
        format!("func.func @f{n}() {{ {} return }}\n", call.repeat(3))
    };
    let input = format!("func.func private @f0()\n{}", (1..40).map(level).collect::<String>());
    opt(&["--inline=max-growth=0"], input).success().stderr_eq("[..]: warning: [..]\n...\n");
}

/// Counts its runs, remarks on each function, and fails on those whose names end in 7.
#[derive(Clone, Default)]
struct Picky {
    runs: usize,
}

impl Transform for Picky {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        self.runs += 1;
        let function = ir.op(root);
        let name = function.symbol_name().unwrap_or_default();
        function.emit_remark(format!("{name} is run {}", self.runs));
        function.require(!name.ends_with('7'), format!("{name} is unlucky"))
    }
}

#[test]
fn nested_passes_give_the_same_on_any_number_of_threads() {
    let function = |n| {
        let sums: String =
            (0..n % 40).map(|i| format!("%{i} = arith.addi %a, %a : i8\n")).collect();
        format!("func.func @f{n}(%a: i8) {{\n{sums}call @f0(%a) : (i8) -> ()\nreturn\n}}\n")
    };
    let input: String = (0..300).map(function).collect();
    let run = |threads| {
        let mut context = TOOL.context();
        context.allow_threads(threads);
        let (mut ir, top) = Ir::parse(&context, "input", &input).unwrap();
        let picky = PassInstance::new("picky", Picky::default());
        let nested = Pipeline::on("func.func").pass(Cse::default()).pass(picky);
        let (mut pipeline, options) = (Pipeline::new().nest(nested), RunOptions::default());
        let report = pipeline.run_with(&mut ir, top, &options, &mut std::io::sink());
        ir.op(top).verify().unwrap();
        let messages = |all: &[opsmith_ir::Diagnostic]| -> Vec<_> {
            all.iter().map(|it| it.message().to_owned()).collect()
        };
        (messages(&report.errors), messages(&ir.take_notices()), ir.op(top).to_string())
    };
    let (errors, remarks, text) = run(true);
    let unlucky = (7..300).step_by(10).map(|n| format!("'func.func' op f{n} is unlucky"));
    assert_eq!(errors, unlucky.collect::<Vec<_>>());
    assert_eq!(remarks, (0..300).map(|n| format!("f{n} is run 1")).collect::<Vec<_>>());
    assert_eq!((errors, remarks, text), run(false));
}

/// Takes the terminator from a function.
#[derive(Clone)]
struct Careless;

impl Transform for Careless {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let last = ir.op(root).walk().last().unwrap().id();
        ir.erase_op(last)
    }
}

#[test]
fn invalid_ir_is_laid_to_the_pass_that_made_it() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "sum", SUM).unwrap();
    let nested = Pipeline::on("func.func").pass(PassInstance::new("careless", Careless));
    let error = Pipeline::new().nest(nested).pass(Cse::default()).run(&mut ir, top).unwrap_err();
    assert_eq!(error.notes().last().unwrap().message(), "after the pass 'careless'");
}

/// Makes an op that uses the first argument, and puts it nowhere. It also changes the function.
#[derive(Clone)]
struct Litter;

impl Transform for Litter {
    fn run(&mut self, ir: &mut Ir<'_>, root: OpId) -> Result {
        let argument = ir.op(root).region(0).unwrap().arguments().ids()[0];
        AddIOp::build(&mut Builder::detached(ir), argument, argument)?;
        ir.set_location(root, Location::UNKNOWN);
        Ok(())
    }
}

#[test]
fn what_a_nested_pass_leaves_lying_around_is_dropped() {
    let context = TOOL.context();
    let (mut ir, top) = Ir::parse(&context, "input", "func.func @f(%a: i8) { return }").unwrap();
    let nested = Pipeline::on("func.func").pass(PassInstance::new("litter", Litter));
    Pipeline::new().nest(nested.clone()).nest(nested).run(&mut ir, top).unwrap();
    let function = ir.op(top).walk().nth(1).unwrap();
    assert!(!function.region(0).unwrap().arguments().first().unwrap().is_used());
}
