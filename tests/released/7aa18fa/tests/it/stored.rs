//! IR text opens whole. `ir/NAME.mlir` was written by hand, and the release printed it as
//! `NAME.custom` and `NAME.generic`.

use std::fs;
use std::path::Path;

use opsmith_ir::{Ir, PrintOptions};
use released::TOOL;

/// Each piece of a file, as it was stored and as it prints in the generic form today.
fn pieces(path: &Path) -> Vec<(String, String)> {
    let open = |text: &str| {
        let mut context = TOOL.context();
        context.allow_unregistered_dialects(true);
        let (ir, top) = Ir::parse(&context, &path.to_string_lossy(), text).unwrap();
        ir.op(top).verify().unwrap();
        (text.to_owned(), ir.op(top).to_text(PrintOptions::default().generic(true)))
    };
    fs::read_to_string(path).unwrap().split("// -----").map(open).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

#[test]
fn all_three_forms_hold_the_same_ir_and_nothing_of_it_is_lost() {
    let paths = fs::read_dir("ir").unwrap().map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths.filter(|path| path.extension().unwrap() == "mlir").collect();
    assert!(!paths.is_empty());
    for path in paths {
        let generic = pieces(&path.with_extension("generic"));
        for form in ["mlir", "custom"] {
            let other = pieces(&path.with_extension(form));
            assert_eq!(other.len(), generic.len());
            for ((_, found), (_, wanted)) in other.iter().zip(&generic) {
                assert_eq!(found, wanted, "{}, as .{form}", path.display());
            }
        }
        // A later release may add to an op, such as a property with a default.
        for (stored, printed) in &generic {
            let mut printed_words = words(printed);
            for word in words(stored) {
                assert!(printed_words.any(|it| it == word), "no `{word}` in\n{printed}");
            }
        }
    }
}
