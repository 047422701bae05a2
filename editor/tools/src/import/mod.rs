//! Scripts from other tools, as scenes.

mod folder;
mod plan;
pub mod playbook;
mod rich_text;
mod sources;
pub mod yarn;

use cuewire_shared::Diagnostic;
use cuewire_shared::doc::{Project, Scene, Table};

pub use folder::Destination;
pub use plan::Plan;
pub use sources::{EXTENSIONS, Scripts, is_script};

#[derive(Clone, Debug, PartialEq)]
pub struct SourceFile {
    /// As diagnostics name it.
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    /// Only what the files declare: cast, variables, calls, functions and `first_scene`.
    pub project: Project,
    pub scenes: Table<Scene>,
    /// Each has its file and line. Any error means that nothing is to be written.
    pub diagnostics: Vec<Diagnostic>,
}
