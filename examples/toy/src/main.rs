//! The command.

use std::error::Error;
use std::io::{Write, stdout};
use std::process::ExitCode;

use clap::Parser;
use opsmith_ir::SymbolTables;
use opsmith_ir::run::{Limits, Machine};
use toy_compiler::{Level, TOOL, compile};

/// Compiles a Toy program and runs it.
#[derive(Parser)]
struct Options {
    file: String,
    /// How far to lower it
    #[arg(long, default_value = "loops")]
    level: Level,
    /// Print its IR, and do not run it
    #[arg(long)]
    emit: bool,
}

fn main() -> ExitCode {
    let Err(error) = run(&Options::parse()) else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run(Options { file, level, emit }: &Options) -> Result<(), Box<dyn Error>> {
    let source =
        std::fs::read_to_string(file).map_err(|error| format!("{file}: error: {error}"))?;
    let context = TOOL.context();
    let (ir, module) = compile(&context, file, &source, *level)?;
    if *emit {
        writeln!(stdout(), "{}", ir.op(module))?;
    } else if let Some(main) = SymbolTables::new().lookup_in(ir.op(module), "main") {
        Machine::new(&ir, Limits::default(), stdout()).run(main, Vec::new())?;
    }
    Ok(())
}
