//! A card's ids come from its key. They must outlast a rename, or the next field would lose the caret.

use cuewire_shared::doc::{Name, Project};
use egui::Id;

use super::Form;

/// The latest rename, which may be under way or refused.
#[derive(Clone)]
struct Renamed {
    /// The key before any earlier renames of the same thing.
    first: Name,
    old: Name,
    new: Name,
}

fn is_key(project: &Project, key: &Name) -> bool {
    project.cast.contains_key(key)
        || project.has_variable(key)
        || project.calls.contains_key(key)
        || project.functions.contains_key(key)
        || project.actions.contains_key(key)
        || project.signals.contains(key)
}

impl Form<'_, '_> {
    fn latest_rename(&self) -> Option<Renamed> {
        self.ui.data(|data| data.get_temp(Id::NULL))
    }

    pub(super) fn note_rename(&self, old: &Name, new: &Name) {
        if is_key(self.cx.bench.project(), old) {
            let renamed =
                Renamed { first: self.first_key(old), old: old.clone(), new: new.clone() };
            self.ui.data_mut(|data| _ = data.insert_temp(Id::NULL, renamed));
        }
    }

    /// What a card's ids are made from.
    pub(super) fn first_key(&self, key: &str) -> Name {
        let is_gone = |key: &Name| !is_key(self.cx.bench.project(), key);
        let is_it = |Renamed { first, old, new }: &Renamed| {
            (old.as_str() == key || (new.as_str() == key && is_gone(old))) && is_gone(first)
        };
        self.latest_rename().filter(is_it).map_or_else(|| key.into(), |renamed| renamed.first)
    }
}
