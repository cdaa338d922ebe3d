//! A dialect in a crate of its own, from `opsmith new` on.

use std::path::Path;

use crate::scratch::{Scratch, assert_has, errors_of};

#[test]
fn a_new_crate_passes_its_tests_without_warnings() {
    let output = Scratch::new_crate("fresh-toy").cargo(&["test"]).assert().success();
    let output = output.get_output();
    assert_has(&String::from_utf8_lossy(&output.stdout), "test ir ... ok");
    assert_has(&String::from_utf8_lossy(&output.stdout), "test dialect ... ok");
    assert!(!String::from_utf8_lossy(&output.stderr).contains("warning"));
}

#[test]
fn a_new_crate_is_formatted_whether_its_name_is_short_or_long() {
    for length in [1, 24, 40, 60] {
        Scratch::new_crate(&"n".repeat(length)).cargo(&["fmt", "--check"]).assert().success();
    }
}

#[test]
fn new_refuses_what_would_not_build_or_would_replace_something() {
    let scratch = Scratch::new("refused");
    scratch.write("taken/notes.txt", "mine");
    for (name, reason) in [
        ("taken", "already exists"),
        ("arith", "opsmith ships one"),
        ("match", "has a use for that word"),
        ("2d", "lower-case letter"),
    ] {
        assert_has(&errors_of(scratch.opsmith(&["new", name, "--git", "file:///x"])), reason);
    }
    assert_has(&errors_of(scratch.opsmith(&["new", "toy", "--path", "taken"])), "no checkout");
    assert_eq!(std::fs::read_dir(&scratch.0).unwrap().count(), 1);
    assert_eq!(scratch.read("taken/notes.txt"), "mine");
}

#[test]
fn the_authors_loop() {
    const FLAG: &str = "  let hasVerifier = 1; // new\n";
    const SUMMARY: &str = "  let summary = \"The bits in";
    let toy = Scratch::new_crate("looped");
    let stubs =
        || toy.opsmith(&["stubs", "src/looped.ops", "--into", "src/hooks.rs"]).assert().success();
    let run = |rhs: &str| {
        let word = "!looped.word<8>";
        let body = format!("%0 = looped.xor %a, {rhs} : {word}\nreturn");
        toy.cargo(&["run", "--quiet"])
            .stdin(format!("func.func @f(%a: {word}, %b: {word}) {{\n{body}\n}}"))
    };
    run("%a").assert().success();

    toy.edit("src/looped.ops", SUMMARY, &format!("{FLAG}{SUMMARY}"));
    let errors = errors_of(run("%b"));
    assert_has(&errors, "XorOp<'a>` sets `hasVerifier`, but has no `impl Verify`");
    assert_has(&errors, "opsmith stubs");

    let before = toy.read("src/hooks.rs");
    stubs().stdout_eq("appended `impl Verify for XorOp` in src/hooks.rs\n");
    assert!(toy.read("src/hooks.rs").starts_with(&before));
    assert_has(&errors_of(run("%b")), "<stdin>:2:6: error: `Verify` is not written yet");

    let check = r#"self.require(self.lhs() != self.rhs(), "is always zero")"#;
    toy.edit("src/hooks.rs", r#"Err(Diagnostic::error("`Verify` is not written yet"))"#, check);
    let filled_in = toy.read("src/hooks.rs");
    stubs().stdout_eq("no hook is missing\n");
    assert_eq!(toy.read("src/hooks.rs"), filled_in);
    run("%b").assert().success();
    assert_has(&errors_of(run("%a")), "error: 'looped.xor' op is always zero");

    toy.edit("src/looped.ops", FLAG, "");
    assert_has(&errors_of(run("%b")), "XorOp<'_>` would never run");
}

#[test]
fn a_build_shows_definition_errors_and_warnings() {
    let toy = Scratch::new_crate("faulty");
    toy.write("src/extra.ops", "def OldOp : Faulty_Op<\"old\"> { let verifier = [{ Ok(()) }]; }\n");
    toy.write("src/faulty.ops", toy.read("src/faulty.ops") + "include \"extra.ops\"\n");
    let built = toy.cargo(&["check"]).assert().success();
    let warnings = String::from_utf8_lossy(&built.get_output().stderr);
    assert_has(&warnings, "the field `verifier` is deprecated");
    assert_has(&warnings, "opsmith migrate");

    // Only the included file changes, so Cargo must have been told of it.
    toy.edit("src/extra.ops", "verifier", "verifer");
    let errors = errors_of(toy.cargo(&["check"]));
    assert_has(&errors, "--> src/extra.ops:1:36");
    assert_has(&errors, "did you mean `verifier`?");
}

#[test]
fn an_error_in_the_rust_of_a_definition_shows_its_line() {
    let toy = Scratch::new_crate("placed");
    let definition = r#"include "patterns.ops"
def Placed : Dialect { let name = "placed"; }
def Named : OpInterface<"Named"> {
  let methods = [InterfaceMethod<"", "usize", "size", (ins), "", [{ in_method }]>];
}
def Odd : Type<RustPred<[{
  let text = "two
    lines";
  in_predicate(text, $_self)
}]>>;
def AOp : Op<Placed, "a"> {
  let arguments = (ins Odd:$x);
  let verifier = [{ in_verifier }];
  let builders = [OpBuilder<(ins), [{
    // A comment.
    in_builder
  }], "make">];
}
def : Pat<(AOp $x), (NativeCodeCallVoid<"in_rule($_builder)">)>;
"#;
    toy.write("src/placed.ops", definition.replace('\n', "\r\n"));
    toy.write("src/hooks.rs", "");
    let errors = errors_of(toy.cargo(&["check", "--lib"]));
    for (number, line) in (1..).zip(definition.lines()) {
        let Some(start) = line.find("in_") else { continue };
        let word = line[start..].split(['(', ' ']).next().unwrap();
        let place = format!("// placed.ops:{number}");
        let is_quoted = |quoted: &str| quoted.contains(word) && quoted.ends_with(&place);
        assert!(errors.lines().any(is_quoted), "no `{word}` before `{place}` in:\n{errors}");
    }
    let generated = toy.opsmith(&["gen", "src/placed.ops"]).assert().success();
    assert_has(&String::from_utf8_lossy(&generated.get_output().stdout), "\"two\n    lines\";");
}

#[test]
fn fresh_stubs_of_every_kind_compile() {
    let toy = Scratch::new_crate("stubbed");
    toy.write("src/every_hook.td", include_str!("every_hook.td"));
    toy.write("src/stubbed.ops", "include \"every_hook.td\"\n");
    // With no imports at all, each name needs its path.
    for start in ["", "//! Mine.\n"] {
        toy.write("src/hooks.rs", start);
        toy.opsmith(&["stubs", "src/stubbed.ops", "--into", "src/hooks.rs"]).assert().success();
        toy.cargo(&["check", "--quiet"]).assert().success().stderr_eq("");
    }
    assert_has(&toy.read("src/hooks.rs"), "// C++: (isExotic($_self))");
}

#[test]
fn interface_stubs_compile_whatever_their_file_imports() {
    let toy = Scratch::new_crate("weighed");
    toy.write(
        "src/weighed.ops",
        r#"include "prelude.ops"
        def Weighed : Dialect { let name = "weighed"; }
        def Weight : OpInterface<"Weight"> {
          let methods = [InterfaceMethod<"", "METHOD", "weigh", (ins "Dir":$towards)>];
        }
        def StoneOp : Op<Weighed, "stone", [Weight]>;"#,
    );
    let own_type = "pub struct Dir;\nimpl Dir { pub const LEN: usize = 2; }\n";
    toy.write("src/lib.rs", toy.read("src/lib.rs") + own_type);
    let definition = toy.read("src/weighed.ops");
    // The first needs nothing of the runtime, though a path in it ends in `ir`.
    let returned = [
        "Option<[u8; Dir::LEN]>",
        "Result<Vec<Type<'a>>>",
        "Box<dyn Iterator<Item = (ValueId, std::cmp::Ordering)>>",
    ];
    for returns in returned {
        toy.write("src/weighed.ops", definition.replace("METHOD", returns));
        for start in ["", "//! Mine.\n"] {
            toy.write("src/hooks.rs", start);
            toy.opsmith(&["stubs", "src/weighed.ops", "--into", "src/hooks.rs"]).assert().success();
            toy.cargo(&["check", "--quiet", "--lib"]).assert().success().stderr_eq("");
        }
    }
}

#[test]
fn a_dialect_uses_the_type_and_interface_of_another_crate() {
    let base = Scratch::new_crate("base");
    base.edit("Cargo.toml", "edition", "links = \"base\"\nedition");
    base.edit("src/base.ops", "  let name", "  let rustPath = \"::base\";\n  let name");
    let interface = r#"def Weight : OpInterface<"Weight"> {
        let methods = [InterfaceMethod<"", "u32", "weight">];
    }"#;
    base.write("src/base.ops", base.read("src/base.ops") + interface);

    let user = Scratch::new_crate("user");
    user.edit(
        "Cargo.toml",
        "[dependencies]",
        "[dependencies]\nbase = { path = \"../../base/base\" }",
    );
    user.write(
        "src/user.ops",
        r#"include "base.ops"
        def User : Dialect { let name = "user"; }
        def SendOp : Op<User, "send", [Weight]> { let arguments = (ins WordType:$word); }"#,
    );
    user.write(
        "src/hooks.rs",
        "impl<'a> base::Weight<'a> for crate::SendOp<'a> {
            fn weight(&self) -> u32 { self.word_type().bits() }
        }",
    );
    user.write(
        "src/main.rs",
        r#"fn main() {
            let context = user::TOOL.context();
            let text = "%0 = base.constant 1 : !base.word<24>\n\"user.send\"(%0) : (!base.word<24>) -> ()";
            let (ir, top) = opsmith_ir::Ir::parse(&context, "text", text).unwrap();
            for op in ir.op(top).walk().filter_map(|op| op.cast::<base::AnyWeight>()) {
                println!("{} {}", op.name(), op.weight());
            }
        }"#,
    );
    user.cargo(&["run", "--quiet"]).assert().success().stdout_eq("user.send 24\n");
}

fn dialect_named(name: &str) -> String {
    format!("include \"prelude.ops\"\ndef D : Dialect {{ let name = \"{name}\"; }}\n")
}

#[test]
fn a_build_takes_the_file_that_its_author_means() {
    let toy = Scratch::new_crate("meant");
    toy.write("src/lib.rs", "opsmith_ir::include_dialect!(\"meant\");");
    toy.write("src/main.rs", "fn main() { print!(\"{}\", meant::DIALECT.name()) }");
    toy.write("src/meant.ops", "include \"part.ops\"");
    for name in ["src", "first", "second", "props"] {
        toy.write(&format!("{name}/part.ops"), dialect_named(name));
    }
    // Cargo passes on what dependencies export in such variables.
    let run = || {
        let exports = [
            ("DEP_A_PROPS_DIR", "props"),
            ("DEP_B_OPS_DIR", "first"),
            ("DEP_C_1_OPS_DIR", "second"),
        ];
        toy.cargo(&["run"]).envs(exports).assert().success()
    };
    run().stdout_eq("src");

    std::fs::remove_file(toy.0.join("src/part.ops")).unwrap();
    let output = run().stdout_eq("first");
    let warnings = String::from_utf8_lossy(&output.get_output().stderr);
    assert_has(&warnings, "`first/part.ops` hides `second/part.ops`");
}

#[test]
fn two_files_of_one_name_need_two_outputs() {
    let toy = Scratch::new_crate("twins");
    toy.edit("Cargo.toml", "edition", "links = \"twins\"\nedition");
    toy.write("a/ops.ops", dialect_named("a"));
    toy.write("b/ops.ops", dialect_named("b"));
    toy.write(
        "build.rs",
        r#"fn main() {
            opsmith_build::compile("a/ops.ops");
            opsmith_build::Config::new().compile("b/ops.ops");
        }"#,
    );
    toy.write(
        "src/lib.rs",
        r#"pub mod a { opsmith_ir::include_dialect!("ops"); }
        pub mod b { opsmith_ir::include_dialect!("other"); }"#,
    );
    toy.write(
        "src/main.rs",
        r#"fn main() { print!("{}{}", twins::a::DIALECT.name(), twins::b::DIALECT.name()) }"#,
    );
    let errors = errors_of(toy.cargo(&["run"]));
    assert_has(&errors, "`a/ops.ops` and `b/ops.ops` would both be generated into `ops.rs`");
    // Cargo shows what the script had told it: each folder has a key of its own.
    assert_has(&errors, "metadata=OPS_DIR=");
    assert_has(&errors, "metadata=1_OPS_DIR=");

    toy.edit("build.rs", "new()", "new().output_name(\"other\")");
    toy.cargo(&["run"]).assert().success().stdout_eq("ab");
}

#[test]
fn test_dialect_reports_the_smallest_instance_of_each_fault() {
    let toy = Scratch::new_crate("buggy");
    toy.write("src/buggy.ops", include_str!("buggy/buggy.ops"));
    toy.write("src/hooks.rs", include_str!("buggy/hooks.rs.in"));
    let expected = snapbox::file!["buggy/report.txt"];
    let arguments = ["--quiet", "--bin", "buggy-opt", "--"];
    let test = ["--test-dialect", "buggy"];
    toy.cargo(&["run"]).args(arguments).args(test).assert().code(1).stderr_eq(expected.clone());

    // A release build may abort on a panic. Only the last crate decides that.
    toy.cargo(&["rustc"]).args(arguments).arg("-Cpanic=abort").assert().success();
    let binary = Path::new(env!("CARGO_TARGET_TMPDIR")).join("target/debug/buggy-opt");
    snapbox::cmd::Command::new(binary).args(test).assert().code(1).stderr_eq(expected);
}
