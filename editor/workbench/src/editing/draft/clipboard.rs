//! Copy and paste. What is copied is a small scene, so it crosses scenes, windows and chats as text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Name, Role, Scene, TextId, is_whole_id};
use cuewire_tools::scene::diagram::{self, Outlet};
use cuewire_tools::scene::renaming::map_node_names;

use super::naming::fresh_key;
use super::{Done, Draft, nodes, rounded};
use crate::Workbench;

/// `nodes` as a scene of their own, with the actors and marks that they name.
pub(super) fn fragment(scene: &Scene, scene_name: &str, nodes: &BTreeSet<Name>) -> Scene {
    let mut part = Scene::default();
    for (name, at) in diagram::positions(scene).into_iter().filter(|(name, _)| nodes.contains(name))
    {
        if let Some(step) = scene.steps.get(&name) {
            let step = cuewire_shared::doc::Step {
                id: Some(scene.text_id(scene_name, &name)),
                ..(**step).clone()
            };
            part.steps.insert(name.clone(), Arc::new(step));
        }
        part.timings.extend(scene.timings.get(&name).map(|timing| (name.clone(), timing.clone())));
        part.layout.insert(name, at);
    }
    // Twice, since an actor may stand on a mark.
    for _ in 0..2 {
        part.clone().visit(&mut |role, name| match role {
            Role::Actor => part
                .actors
                .extend(scene.actors.get_key_value(&**name).map(|(k, v)| (k.clone(), v.clone()))),
            Role::Mark => {
                part.marks.extend(scene.marks.get_key_value(&**name).map(|(k, v)| (k.clone(), *v)))
            }
            _ => {}
        });
    }
    part
}

/// Cuts the wires that lead out of a fragment.
pub(super) fn cut_loose_wires(part: &mut Scene) {
    let loose = diagram::flow_wires(part).filter(|(_, target)| !part.steps.contains_key(*target));
    for outlet in loose.map(|(outlet, _)| outlet).collect::<Vec<Outlet>>() {
        nodes::wire(part, &outlet, None);
    }
}

impl Workbench {
    /// The selected nodes, for [`Edit::Paste`].
    pub fn copy(&self) -> Option<Scene> {
        let nodes = Some(self.selection().nodes()).filter(|nodes| !nodes.is_empty())?;
        let mut part = fragment(self.scene()?, &self.current, nodes);
        cut_loose_wires(&mut part);
        Some(part)
    }
}

impl Draft<'_> {
    pub(super) fn paste(&mut self, mut part: Scene, at: Option<Point>) -> Done {
        cut_loose_wires(&mut part);
        part.layout = diagram::positions(&part);
        let scenes = self.out.bundle.scenes.iter();
        let ids: BTreeSet<TextId> = scenes
            .flat_map(|(name, scene)| scene.steps.keys().map(|step| scene.text_id(name, step)))
            .collect();
        let mut scene = std::mem::take(self.settled_scene()?);
        *self.scene_mut()? = scene.clone();
        let mut names = BTreeMap::<Name, Name>::new();
        for old in part.layout.keys() {
            // A step that was cut has moved, and keeps its id; a copy gets a new one.
            let moved = part
                .steps
                .get(old)
                .and_then(|step| step.id.as_ref())
                .is_some_and(|id| !ids.contains(id));
            let is_taken = |name: &str| {
                let is_claimed = names.values().any(|new| new.as_str() == name);
                is_claimed || if moved { scene.has_node(name) } else { self.is_taken(&scene, name) }
            };
            let new = fresh_key(old, is_taken);
            if let Some(step) = part.steps.get_mut(old).map(Arc::make_mut) {
                step.id.take_if(|id| !moved || *id == scene.text_id(&self.bench.current, &new));
                if let (Action::Choice(choice), false) = (&mut step.action, moved) {
                    let options = choice.options.iter_mut();
                    options.for_each(|option| _ = option.id.take_if(|id| is_whole_id(id)));
                }
            }
            names.insert(old.clone(), new);
        }
        let inside: BTreeSet<_> = names.keys().cloned().collect();
        self.freeze_times(&mut part, &|name| !inside.contains(name) && !scene.has_node(name));
        map_node_names(&mut part, &|name| Some(names.get(name)?.to_string()));
        let corner = diagram::top_left(part.layout.values().copied());
        let shift = at.map_or(Point::new(40.0, 40.0), |at| at - corner);
        scene.layout.extend(
            part.layout.into_iter().map(|(old, at)| (names[&old].clone(), rounded(at + shift))),
        );
        scene.steps.extend(part.steps.into_iter().map(|(old, step)| (names[&old].clone(), step)));
        scene
            .timings
            .extend(part.timings.into_iter().map(|(old, timing)| (names[&old].clone(), timing)));
        for (name, actor) in part.actors {
            scene.actors.entry(name).or_insert(actor);
        }
        for (name, mark) in part.marks {
            scene.marks.entry(name).or_insert(mark);
        }
        *self.scene_mut()? = scene;
        self.select_new(names.into_values());
        Ok(())
    }
}
