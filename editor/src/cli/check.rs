//! `cuewire check`: the mistakes in a project.

use std::path::PathBuf;

use serde_json::json;

use super::input::Input;
use super::{Console, Done, Failure, json, verdict};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A project's folder, a scene's file or an exported bundle
    path: PathBuf,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
    /// Also print the diagnostics as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let diagnostics = match Input::open_or_report(&args.path, console) {
        Ok(mut input) => {
            input.try_pictures(input.folder.focus.clone().map(|scene| [scene].into()));
            input.report(console, input.check(input.folder.focus.as_deref()))
        }
        Err(errors) => errors,
    };
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let warnings = diagnostics.len() - errors;
    let printed = if args.json {
        json::print(console.out, &json!({ "diagnostics": json::diagnostics(&diagnostics) }))
    } else {
        writeln!(console.out, "{}, {}", counted(errors, "error"), counted(warnings, "warning"))
    };
    if args.deny_warnings && warnings > 0 {
        return Err(Failure::Reported);
    }
    verdict(&diagnostics, printed)
}

pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
