//! Dialects that are loaded from their definitions, and the C++ that those may hold.

use std::fs;
use std::path::{Path, PathBuf};

use opsmith_ir::Ir;
use opsmith_opt::Config;
use snapbox::cmd::Command;
use snapbox::str;

use crate::TOOL;

fn checkout(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn opt(definitions: &str) -> Command {
    Command::new(env!("CARGO_BIN_EXE_opsmith-opt")).arg("--load").arg(checkout(definitions))
}

/// The `sampler` crate holds the compiled dialects to the same files.
#[test]
fn a_loaded_dialect_gives_the_output_and_errors_of_the_compiled_one() {
    for (dialect, case) in [("awkward", "awkward"), ("sample", "arguments"), ("sample", "groups")] {
        let input = checkout("tests/generator/ir").join(case).with_extension("mlir");
        let command = opt(&format!("tests/generator/src/{dialect}.ops"));
        let run = command
            .args(["--split-input-file", "--verify-diagnostics"])
            .arg(&input)
            .assert()
            .success();
        let pieces = |text: &str| {
            let pieces = text.split("// -----\n").map(str::trim).filter(|piece| !piece.is_empty());
            pieces.map(str::to_owned).collect::<Vec<_>>()
        };
        let expected = fs::read_to_string(input.with_extension("out")).unwrap();
        assert_eq!(pieces(str::from_utf8(&run.get_output().stdout).unwrap()), pieces(&expected));
    }
}

#[test]
fn a_check_that_was_not_run_is_told_once() {
    let input = "%0 = \"partly.guess\"() : () -> i7\n%1 = \"partly.guess\"() : () -> i8\n%2 = partly.plain %0 : i7\n";
    opt("tests/import/partly_cpp.td")
        .stdin(input)
        .assert()
        .success()
        .stderr_eq(str![[r#"
<stdin>:1:6: warning: 'partly.guess' was not checked by its hook `Verify`
%0 = "partly.guess"() : () -> i7
     ^
<stdin>:1:6: warning: 'partly.guess' was not checked by its hook `partly_is_lucky`
%0 = "partly.guess"() : () -> i7
     ^

"#]])
        .stdout_eq(str![[r#"
module {
  %0 = "partly.guess"() : () -> i7
  %1 = "partly.guess"() : () -> i8
  %2 = partly.plain %0 : i7
}


"#]]);
    let denied = opt("tests/import/partly_cpp.td").arg("--deny-unchecked").stdin(input).assert();
    denied
        .code(1)
        .stdout_eq("")
        .stderr_eq("<stdin>:1:6: error: 'partly.guess' was not checked[..]\n...\n");

    // What is translated still counts.
    let float = opt("tests/import/partly_cpp.td").stdin("\"partly.guess\"() : () -> f32").assert();
    float.code(1).stderr_eq("[..] result #0 must be a lucky integer, but got 'f32'\n...\n");
}

#[test]
fn every_piece_that_needs_a_missing_check_is_denied() {
    let piece = "\"partly.check\"() : () -> ()\n";
    let run = opt("tests/import/partly_cpp.td")
        .args(["--deny-unchecked", "--split-input-file"])
        .stdin([piece, "module {}\n", piece].join("// -----\n"))
        .assert();
    run.code(1).stderr_eq(str![[r#"
<stdin>:1:1: error: 'partly.check' was not checked by its hook `Verify`
...
<stdin>:5:1: error: 'partly.check' was not checked by its hook `Verify`
...
"#]]);
}

#[test]
fn a_check_counts_as_not_run_only_where_it_would_decide() {
    let denied =
        |input: &str| opt("tests/import/foreign.td").arg("--deny-unchecked").stdin(input).assert();
    denied("\"far.narrow\"() : () -> f32").success();
    denied("\"far.narrow\"() : () -> tensor<2xi8>")
        .code(1)
        .stderr_eq("[..] `far_is_narrow`\n...\n");
    denied("module attributes {near.kernel} {}").success();
    denied("module attributes {far.kernel} {}").code(1).stderr_eq("[..] `VerifyAttributes`\n...\n");
}

#[test]
fn a_terminator_is_found_by_its_cpp_class() {
    let generic = opt("tests/import/foreign.td").arg("--mlir-print-op-generic");
    generic
        .stdin("far.scope {}")
        .assert()
        .success()
        .stdout_eq("...\n    \"ub.unreachable\"()[..]\n...\n");
}

#[test]
fn the_files_of_a_dialect_are_loaded_in_any_order() {
    let input = "%0 = parts.make : !parts.token\nparts.drop %0\n";
    let files = ["tests/import/parts_make.td", "tests/import/parts_drop.td"];
    for [first, second] in [files, [files[1], files[0]]] {
        let run = opt(first).arg("--load").arg(checkout(second)).stdin(input).assert();
        run.success()
            .stdout_eq("module {\n  %0 = parts.make : !parts.token\n  parts.drop %0\n}\n\n");
    }
}

#[test]
fn the_later_file_of_a_dialect_keeps_its_directives_when_text_is_read_back() {
    let both = || {
        opt("tests/import/parts_make.td").arg("--load").arg(checkout("tests/import/parts_pick.td"))
    };
    both().arg("--verify-roundtrip").stdin("parts.pick [1, 2]").assert().success();
    both().args(["--test-dialect", "parts"]).assert().success();
}

#[test]
fn a_second_definition_of_an_op_draws_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let again = folder.path().join("again.ops");
    let definitions = "include \"prelude.ops\"
        def Parts : Dialect { let name = \"parts\"; }
        def MakeOp : Op<Parts, \"make\">;";
    fs::write(&again, definitions).unwrap();
    let first = "tests/import/parts_make.td";
    let load_after =
        |file| opt(first).arg("--load").arg(file).stdin("parts.make : !parts.token").assert();
    load_after(again).success().stderr_eq(
        "[..]again.ops:3:13: warning: `parts.make` is loaded already, from [..]parts_make.td, so this is ignored\n",
    );
    load_after(checkout("tests/import/../import/parts_make.td")).success().stderr_eq("");
}

#[test]
fn habits_of_cpp_authors_take_effect() {
    let valid = "habits.repeat 3 { \"habits.end\"() : () -> () }";
    let generic = opt("tests/import/habits.td").arg("--mlir-print-op-generic").stdin(valid);
    let properties = "<{count = 3 : ui32, speed = 0 : i32, unit = i8}>";
    generic
        .assert()
        .success()
        .stdout_eq(format!("...\n  \"habits.repeat\"() {properties} ({{\n...\n"));
    let empty = opt("tests/import/habits.td").stdin("habits.repeat 3 {}").assert();
    empty.code(1).stderr_eq("[..] failed to verify constraint: one block\n...\n");
}

#[test]
fn a_registered_dialect_gains_no_ops() {
    opt("op-defs/dialects/ub.ops").stdin("%0 = ub.poison : i8").assert().success();

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("more.ops");
    fs::write(&file, "include \"prelude.ops\"\ndef D : Dialect { let name = \"ub\"; }\ndef NewOp : Op<D, \"new\">;").unwrap();
    let errors = opsmith_opt::load(&mut TOOL.context(), &Config::new(), &file).unwrap_err();
    assert!(errors.contains("more.ops:3:5: error: cannot add `ub.new`"), "{errors}");
}

#[test]
fn each_cpp_function_accepts_one_input_and_rejects_another() {
    let text = fs::read_to_string(checkout("tests/import/functions.txt")).unwrap();
    let lines =
        (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty() && !line.starts_with('#'));
    let cases: Vec<(usize, Vec<_>)> =
        lines.map(|(number, line)| (number, line.split(" ;; ").collect())).collect();

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cases.td");
    let defs = cases
        .iter()
        .map(|(line, parts)| format!("def Line{line}Op : Case<{line}, [{{ {} }}]>;\n", parts[0]));
    fs::write(&file, "include \"functions.td\"\n".to_owned() + &defs.collect::<String>()).unwrap();
    let config = Config::new()
        .include(checkout("tests/import"))
        .predicates(checkout("tests/import/own-rows.txt"));
    let mut context = TOOL.context();
    context.allow_unregistered_dialects(true);
    assert_eq!(opsmith_opt::load(&mut context, &config, &file), Ok(String::new()));

    let errors = |line: usize, input: &str| {
        let (types, attr) = if input.starts_with("x = ") { ("i1", input) } else { (input, "") };
        let header = format!("func.func private @types({types})");
        let (ir, top) = Ir::parse(&context, "", &header).unwrap();
        let function = ir.op(top).walk().find(|op| op.name() == "func.func").unwrap();
        let signature = function
            .attr("function_type")
            .unwrap()
            .cast::<opsmith_ir::TypeAttr<'_>>()
            .unwrap()
            .value();
        let types = signature.cast::<opsmith_ir::FunctionType<'_>>().unwrap().inputs();
        let types: Vec<_> = types.iter().map(|ty| ty.to_string()).collect();
        let names = &["%a", "%b"][..types.len()];
        let arguments: Vec<_> =
            names.iter().zip(&types).map(|(name, ty)| format!("{name}: {ty}")).collect();
        let op = format!(
            "\"test.line{line}\"({}) {{{attr}}} : ({}) -> ({})",
            names.join(", "),
            types.join(", "),
            types[0]
        );
        let (ir, top) = Ir::parse(
            &context,
            "",
            &format!("func.func @f({}) {{ {op} return }}", arguments.join(", ")),
        )
        .unwrap();
        ir.op(top).errors().iter().map(|error| error.message().to_owned()).collect::<Vec<_>>()
    };
    let is_wrong = |(line, parts): &&(usize, Vec<&str>)| {
        let rejection = format!("'test.line{line}' op failed to verify that it holds");
        !errors(*line, parts[1]).is_empty() || errors(*line, parts[2]) != [rejection]
    };
    let wrong: Vec<_> = cases.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
    assert_eq!(context.unchecked(), []);

    // A row is reached by a case, or through another row that is.
    let tables = ["cpp", "cpp_dialects", "cpp_added"].map(|table| {
        fs::read_to_string(checkout(&format!("codegen/ods/src/expr/{table}.txt"))).unwrap()
    });
    let rows: Vec<_> = tables
        .iter()
        .flat_map(|table| table.lines())
        .filter_map(|row| row.split_once(" => "))
        .collect();
    let words = |text: &str| -> Vec<String> {
        text.split(|c: char| !c.is_alphanumeric() && c != '_').map(str::to_owned).collect()
    };
    let used: Vec<_> = rows.iter().flat_map(|row| words(row.1)).chain(words(&text)).collect();
    let is_untested = |row: &&(&str, &str)| {
        words(row.0).iter().any(|word| word.len() > 1 && !used.contains(word))
    };
    assert_eq!(rows.iter().find(is_untested), None);
}

#[test]
fn slices_and_names_need_no_code() {
    let window = |slice: &str| {
        let body = format!("%0 = views.window %m{slice} : memref<8xi8> to memref<?xi8>");
        opt("tests/import/views.ops")
            .stdin(format!("func.func @f(%m: memref<8xi8>, %n: index) {{ {body} return }}"))
            .assert()
    };
    window("[2] [%n] [1]")
        .success()
        .stdout_eq("...\n    %window = views.window %arg0[2] [%arg1] [1] : [..]\n...\n");
    window("[-2] [%n] [1]").code(1).stderr_eq("[..]non-negative[..]\n...\n");
    window("[2, 2] [%n] [1]").code(1).stderr_eq("[..]offsets rank to match[..]\n...\n");
}

#[test]
fn a_constraint_that_looks_around_is_asked_of_each_op() {
    let make = "\"placed.make\"() : () -> i64\n";
    let body = format!("{make} scf.execute_region {{ {make} scf.yield }} return");
    opt("tests/import/placed.ops")
        .stdin(format!("func.func @f() {{ {body} }}"))
        .assert()
        .code(1)
        .stderr_eq("<stdin>:2:[..]must be narrow here[..]\n...\n");
}
