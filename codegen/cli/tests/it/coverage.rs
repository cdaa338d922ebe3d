//! `opsmith coverage`, and files of rows for C++ functions.

use snapbox::str;

use crate::scratch::{Scratch, assert_has, checkout, errors_of};

fn coverage(scratch: &Scratch, arguments: &[&str]) -> snapbox::cmd::Command {
    scratch
        .opsmith(&["coverage"])
        .args(arguments)
        .arg(checkout().join("tests/import/partly_cpp.td"))
}

#[test]
fn hooks_are_listed_until_a_row_translates_them() {
    let scratch = Scratch::new("coverage");
    coverage(&scratch, &[]).assert().success().stdout_eq(str![[r#"
partly.plain  declared  Fold
partly.guess  needs     partly_is_lucky, Verify, Luck
partly.check  needs     Verify

  ops  purpose     hook
    2  check       Verify
    1  constraint  partly_is_lucky: (::partly::isLucky($_self))
    1  syntax      Luck
    1  transform   Fold

ops in `partly`: 3
with every declared constraint translated: 2
fully declared, needing no hook to parse, verify or print: 1

"#]]);

    scratch.write("rows.txt", "\u{feff}# Seven.\r\npartly::isLucky($0) => $0.width() == 7\r\n");
    let run = coverage(&scratch, &["--json", "--predicates", "rows.txt"]).assert().success();
    let report: serde_json::Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    assert_eq!(report["total"], serde_json::json!({"ops": 3, "translated": 3, "declared": 1}));

    scratch.write("rows.txt", "\nisLucky($1) => true\n");
    let errors =
        errors_of(coverage(&scratch, &["--predicates", "rows.txt", "--message-format", "short"]));
    assert_has(&errors, "rows.txt:2:1: error: in this row: the arguments must be `$0` to `$7`");
}

#[test]
fn hooks_are_ranked_by_the_files_that_they_unlock() {
    let scratch = Scratch::new("ranking");
    scratch.write("plain.mlir", "%1 = partly.plain %0 : i8");
    scratch.write("check.mlir", "\"partly.check\"() : () -> ()");
    scratch.write("guess.mlir", "%0 = partly.guess lucky");
    scratch.write("both.mlir", "%0 = partly.guess lucky\n\"partly.check\"() : () -> ()");
    let files = ["plain.mlir", "check.mlir", "guess.mlir", "both.mlir"];
    coverage(&scratch, &[]).args(files).assert().success().stdout_eq(str![[r#"
files   read  checked  purpose     hook
    4      2        1              (with none)
    2      4        1  syntax      Luck
    2      4        2  check       partly.check:Verify
    2      4        2  check       partly.guess:Verify
    2      4        4  constraint  partly_is_lucky

"#]]);
}

#[test]
fn shared_cpp_is_listed_once_and_a_row_says_that_a_trait_checks_nothing() {
    let scratch = Scratch::new("shared-cpp");
    let file = checkout().join("tests/generator/src/ported.td");
    scratch.opsmith(&["coverage"]).arg(&file).assert().success().stdout_eq(str![[r#"
ported.one  needs     ported.DistinctOperandsTrait, ported.ParsePlain
ported.two  needs     ported.DistinctOperandsTrait, ported.ParsePlain
ported.neg  needs     ported_is_lucky, OneType
ported.add  needs     OneType

  ops  purpose     hook
    2  check       ported.DistinctOperandsTrait
    2  syntax      OneType
    2  syntax      ported.ParsePlain
    1  constraint  ported_is_lucky: ported::isLucky(subject)

ops in `ported`: 4
with every declared constraint translated: 3
fully declared, needing no hook to parse, verify or print: 0

"#]]);

    scratch.write("rows.txt", "OpTrait::DistinctOperands => true\n");
    let run = scratch.opsmith(&["coverage", "--predicates", "rows.txt"]).arg(&file).assert();
    assert!(!String::from_utf8_lossy(&run.success().get_output().stdout).contains("Distinct"));
}

#[test]
fn stubs_are_made_for_the_hooks_that_are_asked_for() {
    let scratch = Scratch::new("some-stubs");
    let file = checkout().join("tests/generator/src/ported.td");
    let stubs = |arguments: &[&str]| {
        scratch.opsmith(&["stubs", "--into", "hooks.rs"]).args(arguments).arg(&file)
    };
    stubs(&["--leave-out", "all", "--only", "OneType"]).assert().success();
    let hooks = scratch.read("hooks.rs");
    assert_has(&hooks, "impl AnyOneTypeDirective for");
    assert_eq!(hooks.matches("impl ").count(), 1);
    assert_has(&errors_of(stubs(&["--leave-out", "OneTipe"])), "`ported` has no hook `OneTipe`");
}
