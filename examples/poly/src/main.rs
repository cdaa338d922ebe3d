//! The command.

fn main() -> std::process::ExitCode {
    poly::TOOL.main()
}
