//! Names for new nodes. They come from content, never from a counter, so that two people who
//! add steps on two branches do not both add a `step_7`.

use std::hash::{BuildHasher, RandomState};

use cuewire_runtime::tooling;
use cuewire_shared::Mistake;
use cuewire_shared::doc::{Name, Scene};
use cuewire_tools::scene::diagram::content_name;

use super::Draft;

/// `wanted` if it is free, or else with a few random letters after it.
pub fn fresh_key(wanted: &str, is_taken: impl Fn(&str) -> bool) -> Name {
    let mut key = wanted.to_owned();
    while is_taken(&key) {
        let bytes = RandomState::new().hash_one(0).to_le_bytes();
        key = format!(
            "{wanted}_{}",
            bytes[..3].iter().map(|byte| char::from(b'a' + byte % 26)).collect::<String>()
        );
    }
    key.into()
}

impl Draft<'_> {
    /// Whether a new node of this name would take another's name, id or translation.
    pub(super) fn is_taken(&self, scene: &Scene, name: &str) -> bool {
        if scene.has_node(name) {
            return true;
        }
        let id = scene.text_id(&self.current, name);
        let near = tooling::scenes_that_may_have_id(&self.story, &self.out.bundle, &id);
        let mut near = near.iter().filter_map(|name| self.out.bundle.scenes.get(name));
        self.is_translated(&id)
            || near.any(|scene| scene.steps.values().any(|step| step.id.as_ref() == Some(&id)))
    }

    /// Whether some locale has a text under this id, or under one of its options' or parts'.
    pub(super) fn is_translated(&self, id: &str) -> bool {
        let parts = format!("{id}.");
        self.out.bundle.strings.values().any(|strings| {
            strings.texts.contains_key(id) || strings.texts.with_prefix(&*parts).next().is_some()
        })
    }

    pub(super) fn new_name(&self, wanted: &str) -> Result<Name, Mistake> {
        let scene = self.scene()?;
        Ok(fresh_key(wanted, |name| self.is_taken(scene, name)))
    }

    /// Renames the fresh steps whose content has changed. Returns whether there were any.
    pub fn name_fresh_nodes(&mut self) -> bool {
        let Ok(scene) = self.scene().cloned() else { return false };
        let mut any = false;
        for old in self.out.fresh.clone() {
            let Some(step) = scene.steps.get(&old) else { continue };
            let wanted = content_name(&self.out.bundle.project, step);
            let suffix = old.strip_prefix(wanted.as_str());
            if suffix.is_some_and(|s| {
                s.is_empty() || (s.len() == 4 && s.starts_with('_') && scene.has_node(&wanted))
            }) {
                continue;
            }
            if let Ok(new) = self.new_name(&wanted)
                && self.rename_node(&old, &new).is_ok()
            {
                self.out.fresh.insert(new);
                any = true;
            }
        }
        any
    }
}
