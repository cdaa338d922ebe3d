//! Automation for the workspace.

mod bench;
mod check;
mod codegen;

use std::path::Path;
use std::process::ExitCode;

const USAGE: &str = "usage: cargo xtask check
       cargo xtask codegen [--check] [DIALECT...]
       cargo xtask bench [generator] [runtime] [compiler] [run] [bytecode] [stablehlo] [growth] [loop]";

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap_or(Path::new("."));
    let result = match arguments.split_first() {
        Some((task, [])) if task == "check" => check::run(root),
        Some((task, rest)) if task == "codegen" => codegen::run(root, rest),
        Some((task, rest)) if task == "bench" => bench::run(root, rest),
        Some((task, rest)) if task == bench::MEASURE => bench::print_cost(rest),
        _ => Err(USAGE.into()),
    };
    result.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
