//! Three-way merges of scenes, projects and string tables.
//!
//! A merge is made twice: once with every conflict settled our way, and once theirs. The entries
//! in which the two results differ are the conflicts, so either side of each has all clean changes.
//! It is always of whole projects, since names and errors cross files: `driver` and `finish` take
//! those from git, and `alone` makes them up around one file.

mod alone;
mod blend;
mod contest;
mod driver;
mod files;
mod finish;
mod flaws;
mod git;
mod history;
mod lists;
mod marks;
mod mentions;
mod renames;
mod resolution;
mod scenes;
mod setup;
mod values;

use cuewire_shared::diagnostic::Outcome;

pub use alone::merge_at;
pub use driver::merge_for_git;
pub use files::ROLES;
pub use finish::{Stop, finish};
pub use git::merge_lines;
pub use marks::{Clash, Marked};
pub use resolution::{Resolution, Row, marked_files};
pub use setup::{renew_after_upgrade, renew_for_project, set_up};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Ours,
    Theirs,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Ours, Self::Theirs];

    pub fn of<T>(self, [ours, theirs]: [T; 2]) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

pub struct Merged {
    pub file: Marked,
    /// What the merge decided that someone should look at, and why changes could not both hold.
    pub warnings: Vec<String>,
    /// Whether other files need [`finish`], and no hook will run it.
    pub is_unfinished: bool,
}

/// Merges the texts of one file, knowing nothing of its project. An empty `base` means that both
/// sides added it. An error's file is one of [`ROLES`].
pub fn merge(base: &str, ours: &str, theirs: &str) -> Outcome<Merged> {
    alone::merge(files::Inputs::read([base, ours, theirs])?, None)
}
