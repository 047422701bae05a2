// Windows gives a program a console window or no terminal at all, so scripts/release builds both.
#![cfg_attr(without_console, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    cuewire::cli::run()
}
