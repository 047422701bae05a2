//! Merging inside git: the driver, the hook and their setup, and how they all run git.

mod driver;
mod history;
mod hook;
mod setup;

use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Output;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

use crate::system;

pub use driver::merge_for_git;
pub use hook::{Stop, finish};
pub use setup::{renew_after_upgrade, renew_for_project, set_up};

/// git, as run in a folder.
#[derive(Clone, Copy)]
struct Git<'a>(&'a Path);

impl Git<'_> {
    fn start(self, arguments: &[&str], input: &[u8]) -> io::Result<Output> {
        let mut git = system::command("git");
        git.args(arguments).current_dir(self.0);
        if !input.is_empty() {
            // A pipe would fill up while git waits for its output to be read.
            let mut file = tempfile::tempfile()?;
            file.write_all(input)?;
            file.rewind()?;
            git.stdin(file);
        }
        git.output()
    }

    /// Its output. If it fails, the error begins with `failed`.
    fn run(self, arguments: &[&str], input: &[u8], [failed, hint]: [&str; 2]) -> Outcome<Vec<u8>> {
        let refuse = |message: String, hint| Box::new(Diagnostic::new(Code::Io, message, hint));
        let output = self.start(arguments, input).map_err(|error| {
            refuse(
                format!("git cannot be run: {error}"),
                "install git, and see that it is on the PATH",
            )
        })?;
        if output.status.success() {
            return Ok(output.stdout);
        }
        let said = String::from_utf8_lossy(&output.stderr);
        Err(refuse(format!("{failed} ({})", said.lines().next().unwrap_or_default()), hint))
    }

    /// Its output, for a question that may have no answer.
    fn ask_with(self, arguments: &[&str], input: &[u8]) -> Option<Vec<u8>> {
        self.start(arguments, input).ok().filter(|output| output.status.success()).map(|o| o.stdout)
    }

    fn ask(self, arguments: &[&str]) -> Option<String> {
        Some(
            String::from_utf8_lossy(&self.ask_with(arguments, &[])?)
                .trim_end_matches('\n')
                .to_owned(),
        )
    }

    fn commit(self, name: &str) -> Option<String> {
        self.ask(&["rev-parse", "--quiet", "--verify", &format!("{name}^{{commit}}")])
    }

    /// A file among the repository's own.
    fn path(self, file: &str) -> Option<PathBuf> {
        Some(self.0.join(self.ask(&["rev-parse", "--git-path", file])?))
    }

    fn read(self, file: &str) -> Option<String> {
        Some(String::from_utf8_lossy(&std::fs::read(self.path(file)?).ok()?).into_owned())
    }
}

/// The commits that the `git merge` which started this program is merging in.
fn heads_being_merged() -> Vec<String> {
    let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    names
        .filter_map(|name| name.strip_prefix("GITHEAD_").filter(|id| is_id(id)).map(str::to_owned))
        .collect()
}

fn is_id(word: &str) -> bool {
    word.len() >= 4 && word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// What git would have made of the files without the driver. `None` if git cannot say.
pub fn merge_lines(base: &Path, ours: &Path, theirs: &Path) -> Option<Vec<u8>> {
    let labels = ["-L", "ours", "-L", "base", "-L", "theirs"];
    let mut git = system::command("git");
    git.args(["merge-file", "--stdout"]).args(labels).arg("--").args([ours, base, theirs]);
    // The status is the number of conflicts, up to 127.
    let output = git.output().ok().filter(|output| !output.stdout.is_empty())?;
    (0..128).contains(&output.status.code()?).then_some(output.stdout)
}
