//! A project as separate files, for undo, saving, reloading and merging.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Project, Scene, Strings};
use cuewire_shared::file;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum DocKey {
    Project,
    Scene(Name),
    /// By locale.
    Strings(Name),
}

/// Cheap to clone and to compare: an unchanged document is the same allocation.
#[derive(Clone, Debug)]
pub enum Doc {
    Project(Arc<Project>),
    Scene(Arc<Scene>),
    Strings(Arc<Strings>),
}

fn same<T: PartialEq>(a: &Arc<T>, b: &Arc<T>) -> bool {
    Arc::ptr_eq(a, b) || a == b
}

/// Looks first where a difference is found without reading each step.
fn same_scene(a: &Arc<Scene>, b: &Arc<Scene>) -> bool {
    Arc::ptr_eq(a, b) || (a.plays_like(b) && a.layout == b.layout && a == b)
}

impl PartialEq for Doc {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Project(a), Self::Project(b)) => same(a, b),
            (Self::Scene(a), Self::Scene(b)) => same_scene(a, b),
            (Self::Strings(a), Self::Strings(b)) => same(a, b),
            _ => false,
        }
    }
}

impl Doc {
    pub fn text(&self) -> String {
        match self {
            Self::Project(project) => file::write(&**project),
            Self::Scene(scene) => file::write(&**scene),
            Self::Strings(strings) => file::write(&**strings),
        }
    }

    /// Roughly what a snapshot of it costs, in entries.
    pub fn weight(&self) -> usize {
        10 + match self {
            Self::Project(project) => project.cast.len() + project.variables.len(),
            Self::Scene(scene) => scene.steps.len() + scene.timings.len(),
            // Its pages are shared.
            Self::Strings(strings) => strings.texts.len() / 32,
        }
    }
}

impl DocKey {
    pub fn all(bundle: &Bundle) -> impl Iterator<Item = Self> {
        let scenes = bundle.scenes.keys().cloned().map(Self::Scene);
        [Self::Project]
            .into_iter()
            .chain(scenes)
            .chain(bundle.strings.keys().cloned().map(Self::Strings))
    }

    /// The documents that are not the same in both.
    pub fn differing(a: &Bundle, b: &Bundle) -> BTreeSet<Self> {
        let project = (!same(&a.project, &b.project)).then_some(Self::Project);
        let scenes = a.scenes.differing(&b.scenes, same_scene).cloned().map(Self::Scene);
        let strings = a.strings.differing(&b.strings, same).cloned().map(Self::Strings);
        project.into_iter().chain(scenes).chain(strings).collect()
    }

    /// Like [`Self::differing`]. The others become `known`'s own allocations, which are quick to compare.
    pub fn share_unchanged(known: &Bundle, read: &mut Bundle) -> BTreeSet<Self> {
        let changed = Self::differing(known, read);
        for key in Self::all(known).filter(|key| !changed.contains(key)) {
            key.put(read, key.get(known));
        }
        changed
    }

    pub fn scene(&self) -> Option<&Name> {
        if let Self::Scene(name) = self { Some(name) } else { None }
    }

    pub fn get(&self, bundle: &Bundle) -> Option<Doc> {
        match self {
            Self::Project => Some(Doc::Project(bundle.project.clone())),
            Self::Scene(name) => bundle.scenes.get(name).cloned().map(Doc::Scene),
            Self::Strings(locale) => bundle.strings.get(locale).cloned().map(Doc::Strings),
        }
    }

    pub fn put(&self, bundle: &mut Bundle, doc: Option<Doc>) {
        match (self, doc) {
            (Self::Project, Some(Doc::Project(project))) => bundle.project = project,
            (Self::Scene(name), Some(Doc::Scene(scene))) => {
                drop(bundle.scenes.insert(name.clone(), scene))
            }
            (Self::Strings(locale), Some(Doc::Strings(strings))) => {
                drop(bundle.strings.insert(locale.clone(), strings))
            }
            (Self::Scene(name), _) => drop(bundle.scenes.remove(name)),
            (Self::Strings(locale), _) => drop(bundle.strings.remove(locale)),
            (Self::Project, _) => {}
        }
    }

    pub fn read(&self, text: &str) -> Outcome<Doc> {
        Ok(match self {
            Self::Project => Doc::Project(Arc::new(file::read(text)?)),
            Self::Scene(_) => Doc::Scene(Arc::new(file::read(text)?)),
            Self::Strings(_) => Doc::Strings(Arc::new(file::read(text)?)),
        })
    }
}
