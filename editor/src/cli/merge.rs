//! `cuewire merge`: merging for git.

use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{Folder, read_text};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::files::disk::write_atomically;
use cuewire_tools::merge::{self, Merged};

use super::{Console, Done, Failure};

const PICK: &str = "open the project in the editor, and pick a side for each";

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The file before either change; empty if both sides added it
    #[arg(required_unless_present_any = ["setup", "finish"])]
    base: Option<PathBuf>,
    /// Our version, which the result replaces
    #[arg(required_unless_present_any = ["setup", "finish"])]
    ours: Option<PathBuf>,
    /// Their version
    #[arg(required_unless_present_any = ["setup", "finish"])]
    theirs: Option<PathBuf>,
    /// What messages call the file, since git hands over temporary copies
    #[arg(long, allow_hyphen_values = true)]
    name: Option<PathBuf>,
    /// Instead, make the git repository of the project at PATH merge with this command
    #[arg(long, value_name = "PATH", num_args = 0..=1, default_missing_value = ".", exclusive = true)]
    setup: Option<PathBuf>,
    /// Instead, follow renames into the files that git took from one side, and fail if the merge
    /// that is about to be committed needed that or does not compile. git's hook runs this
    #[arg(long, exclusive = true)]
    finish: bool,
}

pub fn run(args: &Args, console: &mut Console<'_>) -> Done {
    if args.finish {
        return finish(console);
    }
    let (Some(base), Some(ours), Some(theirs)) = (&args.base, &args.ours, &args.theirs) else {
        let root = Folder::open(args.setup.as_deref().unwrap_or(Path::new(".")))?.root;
        merge::set_up(&root)?
            .iter()
            .for_each(|lacking| console.say(&format!("warning: {lacking}")));
        let done = "git now merges this project by step. Commit .gitattributes, and run this once in each clone.";
        return Ok(writeln!(console.out, "{done}")?);
    };
    let path = args.name.as_ref().unwrap_or(ours);
    let name = path.to_string_lossy();
    let merged = match merge_files([base, ours, theirs], path) {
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
    let (message, hint) = if !subjects.is_empty() {
        (format!("in {name}, both sides changed {}", subjects.join(", ")), PICK)
    } else if merged.is_unfinished {
        let hint = "mark it as resolved, run `cuewire merge --finish`, and commit";
        (format!("{name} is merged, but other files do not fit it yet"), hint)
    } else {
        return Ok(());
    };
    Err(Failure::Input(Diagnostic::new(Code::Conflict, message, hint).into()))
}

fn merge_files(paths: [&PathBuf; 3], name: &Path) -> Outcome<Merged> {
    let read = |index: usize| {
        read_text(paths[index])
            .map_err(|error| Box::new(Diagnostic { file: merge::ROLES[index].into(), ..*error }))
    };
    let texts = [read(0)?, read(1)?, read(2)?];
    let texts = texts.each_ref().map(String::as_str);
    // It is how git names the copies that it hands to a driver.
    let is_from_git =
        paths[1].file_name().is_some_and(|n| n.to_string_lossy().starts_with(".merge_file_"));
    if is_from_git { merge::merge_for_git(texts, name) } else { merge::merge_at(texts, name) }
}

fn finish(console: &mut Console<'_>) -> Done {
    let Some(stop) = merge::finish(Path::new("."))? else { return Ok(()) };
    stop.followed.iter().for_each(|file| console.say(&format!("Followed a rename in {file}")));
    stop.errors.iter().for_each(|error| console.say(&format!("error: {error}")));
    stop.marked.iter().for_each(|file| console.say(&format!("CONFLICT: Merge conflict in {file}")));
    let first = match (stop.marked.is_empty(), stop.errors.is_empty()) {
        (false, _) => format!("{PICK}, mark the files as resolved, and "),
        (true, false) => "mend that, add the files, and ".to_owned(),
        (true, true) => String::new(),
    };
    console.say(&format!("hint: nothing is committed yet; {first}finish with {}", stop.commands));
    Err(Failure::Reported)
}
