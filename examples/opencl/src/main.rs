//! `to-opencl FILE`

use std::error::Error;
use std::io::Write;
use std::process::ExitCode;

fn run() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).ok_or("usage: to-opencl FILE")?;
    let text = std::fs::read_to_string(&file).map_err(|error| format!("error: {file}: {error}"))?;
    let source = opencl::translate(&opencl::context(), &file, &text)?;
    Ok(std::io::stdout().write_all(source.as_bytes())?)
}

fn main() -> ExitCode {
    run()
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
