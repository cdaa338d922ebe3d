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
fn an_output_that_is_spelt_as_a_folder_makes_no_file() {
    let scratch = Scratch::new("folder-output");
    scratch.write("d.ops", DIALECT);
    assert_has(&errors_of(scratch.opsmith(&["doc", "d.ops", "-o", "out/"])), "is a directory");
    assert!(!scratch.0.join("out").exists());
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
#[cfg(unix)]
fn a_depfile_spells_paths_as_make_reads_them() {
    let scratch = Scratch::new("depfile-marks");
    let generate = |input: &str| {
        scratch.write(input, DIALECT);
        scratch.opsmith(&["gen", input, "-o", "c:d.rs", "--depfile", "d.d"])
    };
    generate(r"a:b#$|;\ c.ops").assert().success().stderr_eq("");
    assert_eq!(scratch.read("d.d").trim_end(), r"c\:d.rs: a\:b\#$$\|\\\;\\\ c.ops");
    generate("a=b.ops")
        .assert()
        .success()
        .stderr_eq("warning: Make will misread the '=' [..]\n...");
}

#[test]
#[cfg(unix)]
fn no_output_replaces_an_input_or_another_output() {
    let scratch = Scratch::new("clashes");
    scratch.write("top.ops", "include \"d.ops\"");
    scratch.write("d.ops", DIALECT);
    scratch.write("rows.txt", "");
    for (link, target) in [("to-input", "d.ops"), ("to-output", "new.rs"), ("here", ".")] {
        std::os::unix::fs::symlink(target, scratch.0.join(link)).unwrap();
    }
    for (arguments, reason) in [
        ("gen -o to-input", "one of the inputs"),
        ("doc -o here/rows.txt", "one of the inputs"),
        ("stubs --into rows.txt", "one of the inputs"),
        ("gen -o new.rs --depfile d.ops", "one of the inputs"),
        ("gen -o new.rs --depfile new.rs", "two outputs"),
        ("gen -o to-output --depfile here/new.rs", "two outputs"),
    ] {
        let arguments: Vec<_> = arguments.split(' ').collect();
        let command = scratch.opsmith(&arguments).args(["top.ops", "--predicates", "rows.txt"]);
        assert_has(&errors_of(command), reason);
        assert_eq!((scratch.read("d.ops"), scratch.read("rows.txt")), (DIALECT.into(), "".into()));
        assert!(!scratch.0.join("new.rs").exists());
    }
}

#[test]
#[cfg(unix)]
fn links_and_descriptors_are_written_through() {
    let scratch = Scratch::new("through");
    scratch.write("d.ops", DIALECT);
    let page = stdout(scratch.opsmith(&["doc", "d.ops"]));
    std::os::unix::fs::symlink("page.md", scratch.0.join("link")).unwrap();
    // The link dangles the first time.
    for _ in 0..2 {
        scratch.opsmith(&["doc", "d.ops", "-o", "link"]).assert().success();
        assert!(scratch.0.join("link").is_symlink());
        assert_eq!(scratch.read("page.md"), page);
        scratch.write("page.md", "old");
    }
    for script in [
        r#"{ echo before; "$0" doc d.ops -o /dev/stdout; echo after; } > log"#,
        r#"{ echo before >&2; "$0" doc d.ops -o /dev/stderr; echo after >&2; } 2> log"#,
        r#"echo before > log; { "$0" doc d.ops -o /dev/fd/3; echo after >&3; } 3>> log"#,
    ] {
        let shell = snapbox::cmd::Command::new("sh").current_dir(&scratch.0);
        shell.args(["-c", script, env!("CARGO_BIN_EXE_opsmith")]).assert().success();
        assert_eq!(scratch.read("log"), format!("before\n{page}after\n"), "{script}");
    }
}

#[test]
fn stubs_runs_at_the_same_time_lose_nothing() {
    let scratch = Scratch::new("stubs-at-once");
    let names = ["A", "B", "C", "D", "E", "F"];
    std::thread::scope(|scope| {
        for name in names {
            let file = format!("{name}.ops");
            scratch.write(&file, DIALECT.replace("NopOp", &format!("{name}Op")));
            let command = scratch.opsmith(&["stubs", &file, "--into", "hooks.rs"]);
            scope.spawn(|| command.assert().success());
        }
    });
    let hooks = scratch.read("hooks.rs");
    for name in names {
        assert_eq!(hooks.matches(&format!("impl Verify for {name}Op")).count(), 1, "{hooks}");
    }
}

#[test]
fn stubs_do_not_replace_what_was_saved_after_they_were_made() {
    let scratch = Scratch::new("stubs-stale");
    scratch.write("d.ops", DIALECT);
    let stubs =
        opsmith_build::Config::new().stubs(scratch.0.join("d.ops"), scratch.0.join("hooks.rs"));
    scratch.write("hooks.rs", "// Mine.");
    let error = stubs.into_output().unwrap().write().unwrap_err();
    assert_eq!(error.kind(), std::io::ErrorKind::ResourceBusy);
    assert_eq!(scratch.read("hooks.rs"), "// Mine.");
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
fn stubs_starts_a_blank_file_as_a_new_one_and_keeps_its_mark_and_line_ends() {
    let scratch = Scratch::new("stubs-blank");
    scratch.write("d.ops", DIALECT);
    let filled = |blank: &str| {
        scratch.write("hooks.rs", blank);
        scratch.opsmith(&["stubs", "d.ops", "--into", "hooks.rs"]).assert().success();
        scratch.read("hooks.rs")
    };
    let clean = filled("");
    assert_has(&clean, "use super::*;\n\nimpl Verify for NopOp<'_> {");
    assert_eq!(filled("\r\n"), clean.replace('\n', "\r\n"));
    assert_eq!(filled("\u{feff}"), format!("\u{feff}{clean}"));
}

#[test]
#[cfg(unix)]
fn stubs_refuses_a_stream() {
    let scratch = Scratch::new("stubs-stream");
    scratch.write("d.ops", DIALECT);
    let command = scratch.opsmith(&["stubs", "d.ops", "--into", "/dev/stdout"]);
    let errors = errors_of(command.timeout(std::time::Duration::from_secs(60)));
    assert_has(&errors, "cannot append to /dev/stdout: it is not a regular file");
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
fn a_page_spells_the_default_of_an_enum_option_as_a_command_line_does() {
    let scratch = Scratch::new("enum-options");
    let pass = r#"include "passes.ops"
        def Mode : I32Enum<"Mode", "", [EnumCase<"very_fast", 0, "very-fast">]>;
        def Sides : I32BitEnum<"Sides", "", [BitEnumCaseBit<"left", 0>, BitEnumCaseBit<"right", 1>]>;
        def Tune : Pass<"tune"> {
          let options = [
            Option<"a", "a", "Mode", "Mode::VeryFast", "">,
            Option<"b", "b", "Option<Mode>", "Some(Mode::VeryFast)", "">,
            Option<"c", "c", "Sides", "Sides::LEFT | Sides::RIGHT", "">,
            Option<"d", "d", "u32", "u32::MAX", "">
          ];
        }"#;
    scratch.write("d.ops", format!("{DIALECT}{pass}"));
    let page = stdout(scratch.opsmith(&["doc", "d.ops"]));
    assert_has(&page, "| `a` | `Mode` | `very-fast` |");
    assert_has(&page, "| `b` | `Option<Mode>` | `very-fast` |");
    assert_has(&page, "| `c` | `Sides` | `left\\|right` |");
    assert_has(&page, "| `d` | `u32` | `u32::MAX` |");
}

#[test]
fn completions_name_the_subcommands() {
    assert_has(&stdout(crate::opsmith().args(["completions", "bash"])), "opsmith,stubs)");
}

#[test]
fn ops_share_a_hook_only_if_the_strings_in_their_cpp_are_equal() {
    let scratch = Scratch::new("spaces-in-strings");
    let hooks = |other: &str| {
        let op = |name: &str, text: &str| {
            format!(
                "def {name} : Op<D, \"{name}\"> {{ let hasVerifier = 1; let extraClassDefinition =
                   [{{ LogicalResult {name}::verify() {{ return check(*this, {text}); }} }}]; }}\n"
            )
        };
        let head = "include \"mlir/IR/OpBase.td\"\ndef D : Dialect { let name = \"d\"; }\n";
        scratch.write("d.td", format!("{head}{}{}", op("AOp", "\"a b\""), op("BOp", other)));
        let hooks = format!("hooks{}.rs", other.len());
        scratch.opsmith(&["stubs", "d.td", "--into", &hooks]).assert().success();
        scratch.read(&hooks).matches("impl Verify").count()
    };
    assert_eq!([hooks("  \"a b\""), hooks("\"ab\"")], [1, 2]);
}
