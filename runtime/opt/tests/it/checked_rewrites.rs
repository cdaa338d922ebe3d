//! Wrong rules are planted, and running must find them.

use std::fs;

use snapbox::cmd::OutputAssert;

use crate::command::opt;

/// Runs the command with a file of rules loaded.
fn with_rules(rules: &str, flags: &[&str], input: &str) -> OutputAssert {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rules.ops");
    let includes =
        ["patterns.ops", "dialects/arith.ops", "dialects/memref.ops", "dialects/index.ops"];
    fs::write(&path, includes.map(|file| format!("include \"{file}\"\n")).concat() + rules)
        .unwrap();
    opt(&[&["--load", path.to_str().unwrap()], flags].concat(), input)
}

fn check_pass(rules: &str, input: &str) -> OutputAssert {
    with_rules(rules, &["--check-passes", "--cse", "--apply-patterns", "--cse"], input)
}

fn errors(run: OutputAssert) -> String {
    String::from_utf8(run.code(1).stdout_eq("").get_output().stderr.clone()).unwrap()
}

fn function(ty: &str, body: &str) -> String {
    format!("func.func @f(%a: {ty}, %b: {ty}) -> {ty} {{\n{body}\nreturn %r : {ty}\n}}")
}

#[test]
fn a_pass_is_named_with_the_function_and_the_inputs() {
    let swap = "def Swap : Pat<(Arith_SubIOp $a, $b, $flags), (Arith_AddIOp $a, $b, $flags)>;";
    check_pass(swap, &function("i8", "%r = arith.subi %a, %b : i8")).code(1).stdout_eq("").stderr_eq(
        "<stdin>:1:1: error: the pass 'apply-patterns' changes what @f does for the inputs ([..] : i8, [..] : i8)\n\
         ...\n<stdin>:1:1: note: it gave ([..] : i8), and now gives ([..] : i8)\n...\n",
    );
}

#[test]
fn a_rule_that_is_wrong_only_at_an_edge_is_found() {
    let product =
        "def : Pat<(Arith_DivSIOp (Arith_MulIOp $a, $b, $_), $b, $_), (replaceWithValue $a)>;";
    let body =
        |flags| format!("%p = arith.muli %a, %b {flags} : i64\n%r = arith.divsi %p, %b : i64");
    assert!(
        errors(check_pass(product, &function("i64", &body("")))).contains("changes what @f does")
    );
    // What overflows is then poison, and may become anything.
    check_pass(product, &function("i64", &body("overflow<nsw>"))).success().stderr_eq("");

    let maximum = "def : Pat<(Arith_MaximumFOp $a, $b, $flags), (Arith_MaxNumFOp $a, $b, $flags)>;";
    let body = "%r = arith.maximumf %a, %b : vector<4xf32>";
    assert!(errors(check_pass(maximum, &function("vector<4xf32>", body))).contains("0x7FC00000"));
}

#[test]
fn new_undefined_behaviour_is_a_difference() {
    let divide = "def : Pat<(Index_MulOp $a, $b), (Index_DivUOp $b, $a)>;";
    let body = "%zero = index.constant 0\n%r = index.mul %zero, %b";
    let errors = errors(check_pass(divide, &function("index", body)));
    assert!(errors.contains("it ended well, and now 'index.divu' op divides by zero"), "{errors}");
}

#[test]
fn what_is_left_in_a_buffer_counts() {
    let input = "func.func @f(%m: memref<i8>, %a: i8, %b: i8) {
      %r = arith.ori %a, %b : i8
      memref.store %r, %m[] : memref<i8>
      return
    }";
    let errors =
        errors(check_pass("def : Pat<(Arith_OrIOp $a, $b), (Arith_XOrIOp $a, $b)>;", input));
    assert!(errors.contains("it left its arguments as"), "{errors}");
}

#[test]
fn of_a_large_array_only_the_difference_is_shown() {
    let (rule, ty) = ("def : Pat<(Arith_OrIOp $a, $b), (Arith_XOrIOp $a, $b)>;", "vector<1000xi8>");
    let errors = errors(check_pass(rule, &function(ty, &format!("%r = arith.ori %a, %b : {ty}"))));
    assert!(errors.contains("and 992 more): element ") && errors.len() < 2000, "{errors}");
}

#[test]
fn a_pass_that_is_nested_is_checked() {
    let rule = "def : Pat<(Arith_OrIOp $a, $b), (Arith_XOrIOp $a, $b)>;";
    let flags = ["--check-passes", "-p", "builtin.module(func.func(cse,apply-patterns))"];
    let errors = errors(with_rules(rule, &flags, &function("i8", "%r = arith.ori %a, %b : i8")));
    assert!(errors.contains("the pass 'apply-patterns' changes what @f does"), "{errors}");
}

#[test]
fn a_function_that_cannot_run_is_told() {
    opt(
        &["--check-passes", "--cse"],
        "func.func private @g()\nfunc.func @f() { call @g() : () -> ()  return }",
    )
    .success()
    .stderr_eq("<stdin>:2:1: warning: @f is not checked: [..]@g, which has no body[..]\n...\n");
}

#[test]
fn a_wrong_rule_is_found_with_no_input_at_all() {
    let rule = "def Cancel : Pat<(Index_MulOp (Index_DivUOp $a, $b), $b), (replaceWithValue $a)>;";
    let errors = errors(with_rules(rule, &["--test-dialect", "index"], ""));
    assert!(
        errors.starts_with("error: the rule 'Cancel' changes what @f does for the inputs ("),
        "{errors}"
    );
    assert!(errors.contains("index.divu") && errors.contains("becomes"), "{errors}");
}
