fn main() -> std::process::ExitCode {
    wardiary::run_command_line()
}
