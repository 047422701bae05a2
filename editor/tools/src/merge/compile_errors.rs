//! What keeps a project from compiling, in a form that can be compared between its versions.

use std::collections::BTreeSet;

use cuewire_runtime::{Story, tooling};
use cuewire_shared::doc::{Bundle, Name};
use cuewire_shared::{Diagnostic, asset_path};

use super::mentions::{Referrer, Scope};
use crate::scene::renaming::Named;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct CompileError {
    file: String,
    /// The keys that lead to it in the file.
    path: Vec<String>,
    /// The scene that it shows in, which is another than the file's if that is a template.
    scene: Option<String>,
    message: String,
    /// Whether it is a missing step or timing, which needs no project to be told.
    pub is_dangling: bool,
}

impl CompileError {
    /// Whether it is in the entry or the field `name`, or speaks of that.
    pub fn names(&self, name: &str) -> bool {
        let quoted = self.message.split('`').skip(1).step_by(2);
        let mut words =
            quoted.flat_map(|quoted| quoted.split('.').chain([quoted.trim_start_matches('$')]));
        self.path.iter().take(2).next_back().is_some_and(|key| key == name)
            || words.any(|word| word == name)
    }

    /// One for each entry that has any.
    pub fn messages(errors: &BTreeSet<Self>) -> Vec<String> {
        let mut told = BTreeSet::new();
        let errors =
            errors.iter().rev().map(|error| (error, &error.path[..error.path.len().min(2)]));
        let first = errors.filter(|(error, entry)| told.insert((&error.file, *entry)));
        let words = first.map(|(error, entry)| match entry.last() {
            Some(key) => format!("there is an error in `{key}`: {}", error.message),
            None => format!("there is an error: {}", error.message),
        });
        words.collect()
    }

    fn of(diagnostic: Diagnostic) -> Self {
        let Diagnostic { file, path, scene, message, .. } = diagnostic;
        Self { file, path, scene, message, is_dangling: false }
    }
}

/// Compiles one version of a project after another, and takes over what they share.
pub(super) struct Checker {
    /// The scenes that are also played, as `check` does, to find a loop that never ends.
    played: BTreeSet<Name>,
    last: Option<Story>,
}

impl Checker {
    pub fn new(played: impl IntoIterator<Item = Name>) -> Self {
        Self { played: played.into_iter().collect(), last: None }
    }

    /// From now on, plays only the scenes that have one of these errors.
    pub fn narrow_to<'a>(&mut self, errors: impl Iterator<Item = &'a CompileError>) {
        let failing: BTreeSet<_> = errors.filter_map(|error| error.scene.as_deref()).collect();
        self.played.retain(|scene| failing.contains(scene.as_str()));
    }

    pub fn errors(&mut self, bundle: &Bundle) -> BTreeSet<CompileError> {
        let story = tooling::compile(bundle.clone(), self.last.as_ref());
        let of_scene = |name: &str| match self.played.contains(name) {
            true => tooling::check_scene(&story, name),
            false => tooling::compile_diagnostics(&story, name, None),
        };
        let found = story.scenes().flat_map(of_scene).chain(tooling::check_project(&story));
        let mut errors: BTreeSet<_> =
            found.filter(Diagnostic::is_error).map(CompileError::of).collect();
        self.played.iter().for_each(|scene| add_dangling(bundle, scene, &mut errors));
        self.last = Some(story);
        errors
    }
}

/// Without a scene's project, an unknown variable or template hides that a step is missing too.
fn add_dangling(bundle: &Bundle, name: &Name, errors: &mut BTreeSet<CompileError>) {
    let scope = Scope { named: Named::Node, owner: Some(name) };
    let nodes = scope.names(bundle);
    for (Referrer { section, entry, .. }, mentioned) in scope.mentions(bundle) {
        errors.extend(mentioned.difference(&nodes).map(|node| CompileError {
            file: asset_path::scene_file(name),
            path: vec![section.to_owned(), entry.to_string()],
            scene: Some(name.to_string()),
            message: format!("`{node}` is gone, but is still referred to"),
            is_dangling: true,
        }));
    }
}
