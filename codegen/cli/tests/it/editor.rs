//! `opsmith fmt` and `opsmith lsp` as commands. `opsmith-editor` tests what they do.

use crate::scratch::{Scratch, assert_has, checkout, errors_of};

const UNTIDY: &str = "def A;\ndef  B ;";
const TIDY: &str = "def A;\ndef B;\n";

#[test]
fn fmt_rewrites_a_folder_but_for_broken_hidden_and_other_files() {
    let scratch = Scratch::new("fmt");
    let untouched = [("a.ops", "def  A"), (".git/b.td", UNTIDY), ("c.txt", UNTIDY)];
    for (name, text) in untouched.into_iter().chain([("d.ops", UNTIDY), ("in/e.td", UNTIDY)]) {
        scratch.write(name, text);
    }
    assert_has(&errors_of(scratch.opsmith(&["fmt"])), "a.ops:1:7");
    assert_eq!([scratch.read("d.ops"), scratch.read("in/e.td")], [TIDY; 2]);
    untouched.into_iter().for_each(|(name, text)| assert_eq!(scratch.read(name), text));
}

#[test]
fn fmt_checks_without_writing() {
    let scratch = Scratch::new("fmt-check");
    scratch.write("a.ops", UNTIDY);
    scratch.write("b.ops", TIDY);
    assert_has(&errors_of(scratch.opsmith(&["fmt", "--check", "."])), "a.ops:2:5");
    assert_eq!(scratch.read("a.ops"), UNTIDY);
    scratch.opsmith(&["fmt", "--check", "b.ops"]).assert().success();
    assert_has(&errors_of(scratch.opsmith(&["fmt", "missing.ops"])), "cannot read");
}

#[test]
fn fmt_is_a_pipe() {
    let pipe = |text| crate::opsmith().args(["fmt", "-"]).stdin(text).assert();
    pipe(UNTIDY).success().stdout_eq(TIDY);
    pipe("def A").code(1).stdout_eq("");
}

/// The other definitions in the checkout are inputs of tests, which need them as they are.
#[test]
fn our_own_definitions_are_formatted() {
    let folders = ["op-defs", "examples", "runtime/stablehlo/ops", "tests/generator/src"];
    crate::opsmith()
        .current_dir(checkout())
        .args(["fmt", "--check"])
        .args(folders)
        .assert()
        .success();
    Scratch::new_crate("tidy").opsmith(&["fmt", "--check"]).assert().success();
}

#[test]
fn lsp_succeeds_after_shutdown_and_exit() {
    let frame = |body: &&str| format!("Content-Length: {}\r\n\r\n{body}", body.len());
    let run = |messages: &[&str]| {
        crate::opsmith().arg("lsp").stdin(messages.iter().map(frame).collect::<String>()).assert()
    };
    let start = r#"{"id":1,"method":"initialize","params":{"capabilities":{}}}"#;
    let (shutdown, exit) = (r#"{"id":2,"method":"shutdown"}"#, r#"{"method":"exit"}"#);
    let output = run(&[start, shutdown, exit]).success();
    assert_has(&String::from_utf8_lossy(&output.get_output().stdout), "\"hoverProvider\":true");
    run(&[start, exit]).code(1);
}
