//! The command line. Results go to standard output, and diagnostics to standard error.

mod args;
mod check;
mod export;
mod fmt;
mod frame;
mod input;
mod json;
mod play;
mod report;
mod take;
mod timeline;

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::Parser;
use cuewire_shared::{Code, Diagnostic};

use args::{Arguments, Command};

/// Why a command did not end well.
#[derive(Debug)]
enum Failure {
    /// The input has errors, and they have been reported.
    Reported,
    /// One error that has not been.
    Input(Box<Diagnostic>),
    Usage(String),
    /// Whoever reads the output has seen enough, as `head` has.
    OutputClosed,
}

type Done<T = ()> = Result<T, Failure>;

impl From<Box<Diagnostic>> for Failure {
    fn from(diagnostic: Box<Diagnostic>) -> Self {
        Self::Input(diagnostic)
    }
}

/// The runtime refuses only what the options asked of it: a scene, a locale, an answer.
impl From<cuewire_runtime::Error> for Failure {
    fn from(error: cuewire_runtime::Error) -> Self {
        Self::Usage(error.to_string())
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            return Self::OutputClosed;
        }
        let message = format!("standard output cannot be written: {error}");
        Self::Input(Diagnostic::new(Code::Io, message, "send it somewhere else").into())
    }
}

/// Does what the program's arguments ask.
pub fn run() -> ExitCode {
    let mut out = io::BufWriter::new(io::stdout());
    let done = dispatch(Arguments::parse(), &mut out);
    let flushed = out.flush().map_err(Failure::from);
    match done.and(flushed) {
        Ok(()) | Err(Failure::OutputClosed) => ExitCode::SUCCESS,
        Err(Failure::Reported) => ExitCode::FAILURE,
        Err(Failure::Input(diagnostic)) => {
            report::print(Path::new(""), &[*diagnostic]);
            ExitCode::FAILURE
        }
        Err(Failure::Usage(message)) => {
            report::say(&format!("error: {message}"));
            ExitCode::from(2)
        }
    }
}

fn dispatch(arguments: Arguments, out: &mut dyn Write) -> Done {
    match arguments.command {
        None => open_window(arguments.path),
        Some(Command::New { dir }) => {
            crate::starter::create_project(&dir)?;
            Ok(writeln!(out, "Made a project. Open it with: cuewire \"{}\"", dir.display())?)
        }
        Some(Command::Check(args)) => check::run(&args, out),
        Some(Command::Timeline(args)) => timeline::run(&args, out),
        Some(Command::Frame(args)) => frame::run(&args, out),
        Some(Command::Play(args)) => play::run(&args, out),
        Some(Command::Export(args)) => export::run(&args),
        Some(Command::Fmt(args)) => fmt::run(&args, out),
    }
}

fn open_window(path: Option<std::path::PathBuf>) -> Done {
    crate::app::run(path).map_err(|cause| {
        report::say(&format!("error: the window could not be opened: {cause}"));
        report::say(
            "hint: the editor needs a display; `cuewire --help` lists what works without one",
        );
        Failure::Reported
    })
}

/// The verdict on the input counts for more than a failure to print the result.
fn verdict(diagnostics: &[Diagnostic], printed: io::Result<()>) -> Done {
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Err(Failure::Reported);
    }
    Ok(printed?)
}
