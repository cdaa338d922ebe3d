//! The `opsmith-opt` command.

fn main() -> std::process::ExitCode {
    opsmith_opt::Tool::new("opsmith-opt").with_load().main()
}
