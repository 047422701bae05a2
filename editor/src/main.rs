fn main() -> std::process::ExitCode {
    cuewire::cli::run()
}
