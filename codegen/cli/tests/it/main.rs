//! Runs the `opsmith` command as its users do.

mod authoring;
mod coverage;
mod definitions;
mod descriptions;
mod docs;
mod editor;
mod fields;
mod migrate;
mod migrate_random;
mod output;
mod released;
mod rules;
mod scratch;

use snapbox::cmd::Command;

fn opsmith() -> Command {
    Command::new(env!("CARGO_BIN_EXE_opsmith"))
}
