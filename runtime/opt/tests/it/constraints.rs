//! No declared constraint is taken for true.

use std::fs;
use std::path::Path;

use opsmith_ir::Ir;
use opsmith_opt::Config;

use crate::TOOL;

#[test]
fn each_case_is_valid_unchecked_or_refused_as_it_says() {
    let definitions =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/import/constraints.td");
    let mut context = TOOL.context();
    context.allow_unregistered_dialects(true);
    opsmith_opt::load(&mut context, &Config::new(), &definitions).unwrap();

    let cases = fs::read_to_string(definitions.with_extension("txt")).unwrap();
    let mut wrong = Vec::new();
    for case in cases.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (expected, text) = case.split_once(" ;; ").unwrap();
        let before = context.unchecked();
        let verified = Ir::parse(&context, "", text).and_then(|(ir, top)| ir.op(top).verify());
        let unchecked = context.unchecked().into_iter().find(|it| !before.contains(it));
        let outcome = match (verified, unchecked) {
            (Err(error), _) => error.message().to_owned(),
            (Ok(()), Some(unchecked)) => format!("unchecked {}", unchecked.hook),
            (Ok(()), None) => "valid".to_owned(),
        };
        if outcome != expected && (expected == "valid" || !outcome.contains(expected)) {
            wrong.push(format!("{case} ;; {outcome}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}
