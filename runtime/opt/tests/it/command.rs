//! The command's flags, files and exit status, and the test helper.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use snapbox::cmd::Command;
use snapbox::str;

use crate::TOOL;

const BINARY: &str = env!("CARGO_BIN_EXE_opsmith-opt");
const VALID: &str = "%0 = arith.constant 1 : i8\n";
const INVALID: &str = "%0 = arith.constant 1 : si8\n";

pub(crate) fn opt(arguments: &[&str], input: impl AsRef<[u8]>) -> snapbox::cmd::OutputAssert {
    Command::new(BINARY).args(arguments).stdin(input.as_ref()).assert()
}

#[test]
fn an_error_shows_its_line() {
    opt(&[], format!("// é\n\t{INVALID}")).code(1).stdout_eq("").stderr_eq(
        "<stdin>:2:7: error: 'arith.constant' op integer return type must be signless\n\
         \t%0 = arith.constant 1 : si8\n\t     ^\n",
    );
}

#[test]
fn errors_come_in_the_same_order_on_any_number_of_threads() {
    let function = |n| {
        let body = if n % 7 == 0 { INVALID } else { VALID };
        format!("func.func @f{n}() {{ {body} return }}\n")
    };
    let input: String = (0..500).map(function).collect();
    let error = |n: usize| format!("<stdin>:{}:[..]: error: [..]signless\n[..]\n[..]\n", 2 * n + 1);
    let errors: String = (0..500).step_by(7).map(error).collect();
    opt(&[], &input).code(1).stderr_eq(&errors);
    opt(&["--mlir-disable-threading"], &input).code(1).stderr_eq(&errors);
}

#[test]
fn pieces_are_run_alone_and_keep_their_line_numbers() {
    let clean = format!("{VALID}// -----\n{INVALID}// -----\n// ------\n{VALID}");
    let as_saved = format!("\u{FEFF}{}", clean.trim_end().replace('\n', "\r\n"));
    for input in [clean, as_saved] {
        opt(&["-split-input-file"], input)
            .code(1)
            .stderr_eq("<stdin>:3:6: error: [..]\n...\n")
            .stdout_eq(str![[r#"
module {
  %c1_i8 = arith.constant 1 : i8
}

// -----
// -----
module {
  %c1_i8 = arith.constant 1 : i8
}


"#]]);
    }
}

#[test]
fn passes_run_in_the_order_given() {
    // Only once the two sums are one value does their difference fold.
    let input = "func.func @f(%a: i8, %b: i8) -> i8 {
        %0 = arith.addi %a, %b : i8
        %1 = arith.addi %a, %b : i8
        %2 = arith.subi %0, %1 : i8
        return %2 : i8
    }";
    let folds = |passes: &[&str]| {
        let run = opt(passes, input).success();
        !String::from_utf8_lossy(&run.get_output().stdout).contains("subi")
    };
    assert!(folds(&["--cse", "--canonicalize"]));
    assert!(!folds(&["--canonicalize", "--cse"]));
    assert!(folds(&["--canonicalize", "--cse", "--canonicalize"]));
}

#[test]
fn expectations_find_their_lines() {
    let line = INVALID.trim_end();
    let both = format!("func.func @f() {{ {line} return }} func.func @g() {{ {line} return }}");
    for input in [
        format!("{line} // expected-error {{{{signless}}}}"),
        format!("// expected-error@+2 {{{{signless}}}}\n\n{line}"),
        format!("{both}\n// expected-error @-1 {{{{}}}}\n// expected-error @above {{{{must}}}}"),
        format!(
            "// expected-error @below {{{{must}}}}\n// expected-error @below {{{{be}}}}\n{both}"
        ),
        format!(
            "{line} // expected-error-re {{{{'arith.{{{{[a-z]+}}}}' op {{{{.*}}}} signless}}}}"
        ),
    ] {
        opt(&["--verify-diagnostics"], input).success().stderr_eq("");
    }
}

#[test]
fn unmet_expectations_fail() {
    let input = format!("// expected-warning @below {{{{signless}}}}\n{INVALID}");
    opt(&["--verify-diagnostics"], input).code(1).stderr_eq(str![[r#"
<stdin>:2:6: error: unexpected error: 'arith.constant' op integer return type must be signless
...
<stdin>:1:4: error: expected warning "signless" was not produced
...
"#]]);
    opt(&["--verify-diagnostics"], "// expected-error-re {{{{(}}}}")
        .code(1)
        .stderr_eq("<stdin>:1:4: error: invalid regex: [..]\n...\n");
}

#[test]
fn bad_input_and_usage_give_status_1() {
    opt(&[], b"// ok\n// \xff")
        .code(1)
        .stderr_eq("<stdin>:2:4: error: the file is not valid UTF-8\n");
    opt(&["no such.mlir"], "").code(1).stderr_eq("error: cannot read 'no such.mlir': [..]\n");
    opt(&["--no-such-pass"], "").code(1);
    opt(&["--help"], "").success();
}

#[test]
fn only_a_whole_output_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out file.mlir");
    let arguments = ["--split-input-file", "-o", path.to_str().unwrap()];
    fs::write(&path, "old").unwrap();
    opt(&arguments, format!("{VALID}// -----\n{INVALID}")).code(1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    opt(&arguments, VALID).success().stdout_eq("");
    assert!(fs::read_to_string(&path).unwrap().starts_with("module {"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn the_output_does_not_replace_what_was_loaded() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let files = [
        (path("top.ops"), "include \"d.ops\""),
        (path("d.ops"), "include \"prelude.ops\" def D : Dialect { let name = \"d\"; }"),
        (path("rows.txt"), "# None yet."),
    ];
    files.iter().for_each(|(path, text)| fs::write(path, text).unwrap());
    for (output, text) in &files {
        opt(&["--load", &path("top.ops"), "--predicates", &path("rows.txt"), "-o", output], VALID)
            .code(1)
            .stderr_eq("error: cannot write '[..]': it is one of the inputs\n");
        assert_eq!(fs::read_to_string(output).unwrap(), *text);
    }
}

/// Runs on `start` and then many valid ops, and closes the output after its first byte.
fn with_a_closed_pipe(start: &str) -> std::process::Output {
    let input = tempfile::NamedTempFile::new().unwrap();
    fs::write(&input, start.to_owned() + &"arith.constant 1 : i8\n".repeat(20_000)).unwrap();
    let mut command = std::process::Command::new(BINARY);
    command.arg(input.path()).arg("--split-input-file");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    child.wait_with_output().unwrap()
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let output = with_a_closed_pipe("");
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_closed_pipe_hides_no_error() {
    let output = with_a_closed_pipe(&format!("{INVALID}// -----\n"));
    assert_eq!(output.status.code(), Some(1), "{output:?}");
}

#[test]
fn the_test_helper_fails_when_it_should() {
    let failure = |input: Option<&str>| {
        let folder = tempfile::tempdir().unwrap();
        input.inspect(|input| fs::write(folder.path().join("case.mlir"), input).unwrap());
        let panic = std::panic::catch_unwind(|| TOOL.test(folder.path())).err()?;
        panic.downcast::<String>().ok()
    };
    assert!(failure(None).unwrap().contains("holds no .mlir file"));
    assert!(failure(Some(INVALID)).unwrap().contains("case.mlir:1:6: error: unexpected error"));
    assert!(failure(Some("// RUN: --no-such-pass")).unwrap().contains("--no-such-pass"));
    if std::env::var_os("OPSMITH_UPDATE").is_none() {
        assert!(failure(Some(VALID)).unwrap().contains("+  %c1_i8 = arith.constant 1 : i8"));
    }
}

#[test]
fn a_byte_order_mark_tabs_and_crlf_change_nothing() {
    let saved = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let input = format!("// expected-error\t@+1\t{{{{signless}}}}\n{INVALID}// -----\n{VALID}");
    let output = saved("module {\n  %c1_i8 = arith.constant 1 : i8\n}\n");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("case.mlir"), saved(&input)).unwrap();
    fs::write(folder.path().join("case.out"), output).unwrap();
    TOOL.test(folder.path());

    opt(&[], b"\xef\xbb\xbf// \xff").code(1).stderr_eq("<stdin>:1:4: error: [..] UTF-8\n");
}

#[test]
fn a_call_site_gives_a_note() {
    let input = r#"%0 = arith.constant 1 : si8 loc(callsite("callee":1:2 at "caller":3:4))"#;
    opt(&[], input).code(1).stderr_eq("callee:1:2: error: [..]\ncaller:3:4: note: called from\n");
}

#[test]
fn one_diagnostic_meets_one_comment() {
    let twice = "// expected-error @+2 {{signless}}\n// expected-error @+1 {{signless}}\n";
    opt(&["--verify-diagnostics"], format!("{twice}{INVALID}"))
        .code(1)
        .stderr_eq("<stdin>:2:[..] was not produced\n...\n");
}

#[test]
fn dumps_split_into_their_pieces() {
    let dump = "// -----// IR Dump After CSE (cse) //----- //\nfunc.func private @f()\n";
    opt(&["--split-input-file"], dump.repeat(2)).success();
}
