//! Runs the pieces of each file in `tests/run`, which say in comments what they must do.
//!
//! `// prints: LINE` is the next line of output. `// fails: TEXT` and `// note: TEXT` are parts of
//! the error and of its notes, at the line of the comment. A piece of StableHLO may instead check its
//! own results, with `@check.expect_eq` and its kin.

use std::fs;
use std::path::Path;

use opsmith_ir::{Context, Diagnostic, Ir, Result, SymbolTables};
use opsmith_run::{Limits, Machine};

fn run(context: &Context, text: &str, printed: &mut Vec<u8>) -> Result {
    let (ir, module) = Ir::parse(context, "piece", text).unwrap();
    ir.op(module).verify().unwrap();
    let main = SymbolTables::new().lookup_in(ir.op(module), "main").unwrap();
    let mut limits = Limits::default();
    (limits.steps, limits.depth, limits.memory, limits.vscale) = (100_000, 100, 1 << 20, 2);
    Machine::new(&ir, limits, printed).run(main, Vec::new()).map(drop)
}

/// The text after each `marker`, with its line.
fn comments<'t>(piece: &'t str, marker: &str) -> Vec<(u32, &'t str)> {
    (1..)
        .zip(piece.lines())
        .filter_map(|(number, line)| Some((number, line.split_once(marker)?.1)))
        .collect()
}

fn is_announced(diagnostic: &Diagnostic, &(line, text): &(u32, &str)) -> bool {
    diagnostic.position().is_some_and(|at| at.line == line) && diagnostic.message().contains(text)
}

#[test]
fn each_does_what_its_comments_say() {
    let (context, mut faults) = (opsmith_run::context(), Vec::new());
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/run")).unwrap()
    {
        for piece in fs::read_to_string(file.unwrap().path()).unwrap().split("// -----\n") {
            let mut printed = Vec::new();
            let outcome = run(&context, piece, &mut printed);
            let printed = String::from_utf8(printed).unwrap();
            let (lines, failure) = (comments(piece, "// prints: "), comments(piece, "// fails: "));
            let expects = !lines.is_empty() || !failure.is_empty() || piece.contains("@check.");
            assert!(expects, "this expects nothing:\n{piece}");

            let has_note =
                |error: &Diagnostic, note| error.notes().iter().any(|it| is_announced(it, &note));
            let ends_so = match (&outcome, &failure[..]) {
                (Ok(()), []) => true,
                (Err(error), [announced]) => {
                    is_announced(error, announced)
                        && comments(piece, "// note: ")
                            .into_iter()
                            .all(|note| has_note(error, note))
                }
                _ => false,
            };
            if !ends_so || !printed.lines().eq(lines.iter().map(|line| line.1)) {
                faults.push(format!("{piece}\nprints\n{printed}and ends in {outcome:?}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}
