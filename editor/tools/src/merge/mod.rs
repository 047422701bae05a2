//! Three-way merges of scenes, projects and string tables.
//!
//! A merge is made twice: once with every conflict settled our way, and once theirs. The entries
//! in which the two results differ are the conflicts, so either side of each has all clean changes.
//! It is always of whole projects, since names and errors cross files: `git` takes those from
//! the commits, and `single_file` makes them up around one file.

mod compile_errors;
mod conflict_marks;
mod files;
mod git;
mod mentions;
mod projects;
mod renames;
mod resolution;
mod scenes;
mod semantic_conflicts;
mod single_file;
mod values;
mod versions;

use cuewire_shared::diagnostic::Outcome;

pub use conflict_marks::{Clash, Marked};
pub use files::ROLES;
pub use git::{
    Stop, finish, merge_for_git, merge_lines, renew_after_upgrade, renew_for_project, set_up,
};
pub use resolution::{Resolution, Row, marked_files};
pub use single_file::merge_at;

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
    single_file::merge(files::Inputs::read([base, ours, theirs])?, None)
}
