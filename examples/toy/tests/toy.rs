//! Runs the programs at each level, and checks the dialect.

use opsmith_ir::run::{Limits, Machine};
use opsmith_ir::{Result, SymbolTables};
use toy_compiler::{Level, TOOL, compile};

const LEVELS: [Level; 4] = [Level::Toy, Level::Shaped, Level::Linalg, Level::Loops];

fn run(source: &str, level: Level) -> Result<String> {
    let (context, mut printed) = (TOOL.context(), Vec::new());
    let (ir, module) = compile(&context, "test.toy", source, level)?;
    let main = SymbolTables::new().lookup_in(ir.op(module), "main").unwrap();
    Machine::new(&ir, Limits::default(), &mut printed).run(main, Vec::new())?;
    Ok(String::from_utf8(printed).unwrap())
}

/// Among other things, this runs each rule on matrices that it makes up.
#[test]
fn dialect() {
    TOOL.test_dialect("toy");
}

#[test]
fn each_level_prints_the_same() -> Result {
    let shapes = "( 2, 6, 12 )\n( 20, 30, 42 )\n( 4.25 )\n( 5.5 )\n( 6.75 )\n( 2, 6, 12 )\n( 20, 30, 42 )\n( 1.5625 )\n";
    let gram = include_str!("../programs/gram.toy");
    let as_saved_on_windows = format!("\u{FEFF}{}", gram.replace('\n', "\r\n"));
    for level in LEVELS {
        assert_eq!(run(gram, level)?, "( 15, 32 )\n( 32, 78 )\n");
        assert_eq!(run(&as_saved_on_windows, level)?, run(gram, level)?);
        assert_eq!(run(include_str!("../programs/shapes.toy"), level)?, shapes);
    }
    Ok(())
}

#[test]
fn each_level_finds_each_mistake() {
    for (source, expected) in [
        ("print [[1]]", "test.toy:1:12: error: expected plus, times, at, tick, or semicolon"),
        ("print x;", "test.toy:1:7: error: `x` is not defined"),
        ("print [[1, 2], [3]];", "test.toy:1:16: error: this row must have 2 numbers"),
        ("fn f(x) = f(x);", "test.toy:1:11: error: there is no function `f` of 1 parameter(s)"),
        ("fn main() = [[1]];", "test.toy:1:4: error: there is already a function `main`"),
        (
            "print [[1, 2]] + [[1]];",
            "test.toy:1:16: error: the operands must have as many columns, not 2 and 1",
        ),
        ("fn f(x) = x @ x;\nprint f([[1, 2]]);", "test.toy:1:13: error: "),
        (&format!("print {}", "(".repeat(100_000)), "error: "),
    ] {
        for level in LEVELS {
            let error = run(source, level).unwrap_err().to_string();
            assert!(error.contains(expected), "at {level:?}: {error}");
        }
    }
}

#[test]
fn the_command() {
    transcript::run(env!("CARGO_BIN_EXE_toy"), "tests/command.txt".as_ref());
}
