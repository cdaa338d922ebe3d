//! The `opsmith` command: arguments and printing. The work is in the libraries.

mod completions;
mod coverage;
mod depfile;
mod fmt;
mod generate;
mod input;
mod lsp;
mod migrate;
mod new;
mod records;
mod session;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

use crate::session::{Format, Session};

/// Printing Rust is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Compiles declarative op definitions to Rust
#[derive(Parser)]
#[command(version, after_help = "Example:\n  opsmith gen poly.ops -o generated.rs")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// How to print errors and warnings
    #[arg(long, global = true, value_enum, value_name = "FORMAT", default_value_t)]
    message_format: Format,
}

#[derive(Subcommand)]
enum Command {
    New(new::New),
    Check(generate::Check),
    Gen(generate::Gen),
    Stubs(generate::Stubs),
    Doc(generate::Doc),
    Coverage(coverage::Coverage),
    Migrate(migrate::Migrate),
    Fmt(fmt::Fmt),
    Lsp(lsp::Lsp),
    Records(records::Records),
    Completions(completions::Completions),
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let mut session = Session::default();
    let result = match cli.command {
        Command::New(args) => args.run(),
        Command::Completions(args) => args.run(),
        Command::Lsp(args) => args.run(),
        Command::Check(args) => args.run(&mut session),
        Command::Gen(args) => args.run(&mut session),
        Command::Stubs(args) => args.run(&mut session),
        Command::Doc(args) => args.run(&mut session),
        Command::Coverage(args) => args.run(&mut session),
        Command::Migrate(args) => args.run(&mut session),
        Command::Fmt(args) => args.run(&mut session),
        Command::Records(args) => args.run(&mut session),
    };
    session.finish(result, cli.message_format)
}
