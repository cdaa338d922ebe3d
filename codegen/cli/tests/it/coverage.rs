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
