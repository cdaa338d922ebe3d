//! The checks to run before a commit, the quickest first. They need only Rust.

use std::path::Path;
use std::process::Command;

use crate::{Result, codegen};

pub(crate) fn run(root: &Path) -> Result {
    cargo(root, "fmt --all --check")?;
    codegen::run(root, &["--check".to_owned()])?;
    cargo(root, "clippy --locked --workspace --all-targets --all-features -- -D warnings")?;
    cargo(root, "test --workspace")
}

fn cargo(root: &Path, arguments: &str) -> Result {
    println!("$ cargo {arguments}");
    let status =
        Command::new(env!("CARGO")).args(arguments.split(' ')).current_dir(root).status()?;
    if !status.success() {
        return Err(format!("error: `cargo {arguments}` failed").into());
    }
    Ok(())
}
