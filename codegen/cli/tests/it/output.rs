//! What the commands write, and what they leave alone.

use std::fs;

use crate::scratch::{Scratch, assert_has, errors_of};

const DIALECT: &str = r#"include "prelude.ops"
def D : Dialect { let name = "d"; }
def NopOp : Op<D, "nop"> {
  let description = [{
    Does nothing, für immer.
  }];
  let hasVerifier = 1;
}
"#;

fn stdout(command: snapbox::cmd::Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

#[test]
fn a_file_as_people_save_it_gives_the_same_output() {
    let scratch = Scratch::new("saved");
    scratch.write("clean.ops", DIALECT);
    let saved = format!("\u{feff}{}", DIALECT.trim_end().replace("  ", "\t").replace('\n', "\r\n"));
    scratch.write("with spaces/saved.ops", saved);
    for command in ["gen", "doc"] {
        let clean = stdout(scratch.opsmith(&[command, "clean.ops"]));
        assert_has(&clean, "Does nothing, für immer.");
        assert_eq!(stdout(scratch.opsmith(&[command, "with spaces/saved.ops"])), clean);
    }
}

#[test]
fn gen_replaces_its_output_only_with_something_new_and_whole() {
    let scratch = Scratch::new("replaced");
    scratch.write("d.ops", DIALECT);
    let generate = || scratch.opsmith(&["gen", "d.ops", "-o", "d.rs"]);
    let modified = || fs::metadata(scratch.0.join("d.rs")).unwrap().modified().unwrap();
    generate().assert().success();
    let (text, time) = (scratch.read("d.rs"), modified());
    generate().assert().success();
    assert_eq!(modified(), time);

    scratch.edit("d.ops", "hasVerifier", "hasNothing");
    generate().assert().code(1);
    assert_eq!(scratch.read("d.rs"), text);

    scratch.write("d.ops", DIALECT);
    assert_has(&errors_of(scratch.opsmith(&["gen", "d.ops", "-o", "d.ops"])), "one of the inputs");
    assert_eq!(scratch.read("d.ops"), DIALECT);
    assert_eq!(fs::read_dir(&scratch.0).unwrap().count(), 2);
}

#[test]
fn a_depfile_lists_every_file_that_was_read() {
    let scratch = Scratch::new("depfile");
    scratch.write("my lib/d.ops", DIALECT);
    scratch.write("top.ops", "#ifdef WANTED\ninclude \"d.ops\"\n#endif\n");
    let arguments =
        ["gen", "top.ops", "-I", "my lib", "-DWANTED", "-o", "d.rs", "--depfile", "d.d"];
    scratch.opsmith(&arguments).assert().success();
    assert_eq!(scratch.read("d.d"), "d.rs: top.ops my\\ lib/d.ops\n");
}

#[test]
fn stubs_finds_impls_below_its_folder_and_keeps_line_ends() {
    let scratch = Scratch::new("stubs");
    scratch
        .write("d.ops", DIALECT.replace("hasVerifier = 1;", "hasVerifier = 1; let hasFolder = 1;"));
    scratch.write(
        "src/deep/checks.rs",
        "mod inner { impl ir::hooks::Verify for crate::NopOp<'_> {} }",
    );
    let mine = "\u{feff}use opsmith_ir::hooks::Fold;\r\n// impl Fold for NopOp";
    scratch.write("src/hooks.rs", mine);
    scratch.opsmith(&["stubs", "d.ops", "--into", "src/hooks.rs"]).assert().success();
    let stub = "\r\n\r\nimpl Fold for super::NopOp<'_> {\r\n    \
                fn fold(self) -> Option<opsmith_ir::hooks::Folded> {\r\n        None\r\n    }\r\n}\r\n";
    assert_eq!(scratch.read("src/hooks.rs"), format!("{mine}{stub}"));
}

#[test]
fn stubs_writes_nothing_while_some_rust_does_not_parse() {
    let scratch = Scratch::new("unparsed");
    scratch.write("d.ops", DIALECT);
    scratch.write("src/other.rs", "impl Verify for NopOp<'_> {\n    fn verify(self) -> {}\n}\n");
    let errors = errors_of(scratch.opsmith(&["stubs", "d.ops", "--into", "src/hooks.rs"]));
    assert_has(&errors, "src/other.rs:2:24");
    assert!(!scratch.0.join("src/hooks.rs").exists());
}

#[test]
fn the_dialect_is_the_one_with_ops_or_the_one_asked_for() {
    let scratch = Scratch::new("choice");
    scratch.write("one.ops", format!("{DIALECT}def E : Dialect {{ let name = \"e\"; }}\n"));
    assert_has(&stdout(scratch.opsmith(&["doc", "one.ops"])), "# The `d` dialect");
    scratch.write("two.ops", scratch.read("one.ops") + "def EOp : Op<E, \"e\">;\n");
    assert_has(&errors_of(scratch.opsmith(&["doc", "two.ops"])), "defines `d`, `e`");
    assert_has(&stdout(scratch.opsmith(&["doc", "two.ops", "--dialect", "e"])), "### `e.e`");
}

#[test]
fn deny_deprecated_turns_warnings_into_errors() {
    let scratch = Scratch::new("deprecated");
    scratch.write("d.ops", DIALECT.replace("hasVerifier = 1", "verifier = [{ Ok(()) }]"));
    scratch.opsmith(&["check", "d.ops"]).assert().success();
    let errors = errors_of(scratch.opsmith(&["check", "d.ops", "--deny-deprecated"]));
    assert_has(&errors, "error: the field `verifier` is deprecated");
}

#[test]
fn an_authors_text_stays_text_in_markdown() {
    let scratch = Scratch::new("markdown");
    let op = r#"def Odd : Type<TruePred, "a | b <i> *c*">;
        def OddOp : Op<D, "odd"> {
          let summary = "``` # not a fence";
          let description = "```mlir\nleft open";
          let arguments = (ins Odd:$x);
        }"#;
    scratch.write("d.ops", format!("{DIALECT}{op}"));
    let page = stdout(scratch.opsmith(&["doc", "d.ops"]));
    assert_has(&page, "\n\\`\\`\\` # not a fence\n\n```mlir\nleft open\n```\n");
    assert_has(&page, "| `x` | operand | a \\| b \\<i> \\*c\\* |");
}

#[test]
fn completions_name_the_subcommands() {
    assert_has(&stdout(crate::opsmith().args(["completions", "bash"])), "opsmith,stubs)");
}
