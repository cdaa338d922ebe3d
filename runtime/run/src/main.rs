//! The `opsmith-run` command.

fn main() -> std::process::ExitCode {
    opsmith_run::main("opsmith-run", &opsmith_run::context())
}
