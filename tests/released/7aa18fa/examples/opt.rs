fn main() -> std::process::ExitCode {
    released::TOOL.main()
}
