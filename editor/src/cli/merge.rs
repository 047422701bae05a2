use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{Folder, read_text};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

use super::{Console, Done, Failure};
use crate::disk::write_atomically;
use crate::merge::{self, Merged};

const ROLES: [&str; 3] = ["BASE", "OURS", "THEIRS"];

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file before either change; empty if both sides added it
    #[arg(required_unless_present = "setup")]
    base: Option<PathBuf>,
    /// Our version, which the result replaces
    #[arg(required_unless_present = "setup")]
    ours: Option<PathBuf>,
    /// Their version
    #[arg(required_unless_present = "setup")]
    theirs: Option<PathBuf>,
    /// What messages call the file, since git hands over temporary copies
    #[arg(long)]
    name: Option<PathBuf>,
    /// Instead, make the git repository of the project at PATH merge with this command
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = ".", exclusive = true)]
    setup: Option<PathBuf>,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    let (Some(base), Some(ours), Some(theirs)) = (&args.base, &args.ours, &args.theirs) else {
        merge::set_up(&Folder::open(args.setup.as_deref().unwrap_or(Path::new(".")))?.root)?;
        let done = "git now merges this project by step. Commit .gitattributes, and run this once in each clone.";
        return Ok(writeln!(console.out, "{done}")?);
    };
    let name = args.name.as_ref().unwrap_or(ours).to_string_lossy();
    let merged = match merge_files([base, ours, theirs]) {
        Ok(merged) => merged,
        Err(error) => {
            let lines = merge::merge_lines(base, ours, theirs);
            lines.iter().try_for_each(|bytes| write_atomically(ours, bytes))?;
            let done =
                if lines.is_some() { "was merged by line instead" } else { "is left as it was" };
            let line = error.line.map(|line| format!(", line {line}")).unwrap_or_default();
            let message =
                format!("{name} {done}, because of {}{line}: {}", error.file, error.message);
            return Err(Failure::Input(Diagnostic::new(error.code, message, &error.hint).into()));
        }
    };
    write_atomically(ours, merged.file.text().as_bytes())?;
    merged.warnings.iter().for_each(|warning| console.say(&format!("warning: {name}: {warning}")));
    let subjects: Vec<_> = merged.file.clashes().map(merge::Clash::subject).collect();
    if subjects.is_empty() {
        return Ok(());
    }
    let message = format!("in {name}, both sides changed {}", subjects.join(", "));
    let hint = "open the project in the editor, and pick a side for each";
    Err(Failure::Input(Diagnostic::new(Code::Conflict, message, hint).into()))
}

fn merge_files(paths: [&PathBuf; 3]) -> Outcome<Merged> {
    let read = |index: usize| {
        read_text(paths[index])
            .map_err(|error| Box::new(Diagnostic { file: ROLES[index].into(), ..*error }))
    };
    merge::merge(&read(0)?, &read(1)?, &read(2)?)
}
