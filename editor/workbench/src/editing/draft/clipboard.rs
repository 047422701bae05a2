//! Copy and paste. What is copied is a small scene, so it crosses scenes, windows and chats as text.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Name, Role, Scene, Table, TextId, is_whole_id};
use cuewire_shared::time_expr::TimeExpr;
use cuewire_tools::scene::diagram::{self, Outlet, TimeField};
use cuewire_tools::scene::flow;
use cuewire_tools::scene::renaming::map_node_names;

use super::naming::fresh_key;
use super::{Done, Draft, nodes, rounded, stretches};
use crate::relations::{self, deleting, excerpt, moment, pauses};
use crate::{Edit, Spot, Workbench};

/// `nodes` as a scene of their own, with the shots, actors and marks that they name.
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
    // A shot names actors, who stand on marks or are held by others, and so on.
    let mut seen = Vec::new();
    loop {
        let named = mentions(&part);
        if named == seen {
            return part;
        }
        for (role, name) in &named {
            match role {
                Role::Shot => copy_entry(&scene.shots, &mut part.shots, name),
                Role::Actor => {
                    copy_entry(&scene.actors, &mut part.actors, name);
                    copy_entry(&scene.roles, &mut part.roles, name);
                }
                _ => copy_entry(&scene.marks, &mut part.marks, name),
            }
        }
        seen = named;
    }
}

/// The shots, actors and marks that a scene names. Having a shot or an actor counts.
fn mentions(scene: &Scene) -> Vec<(Role, Name)> {
    let mut named = Vec::new();
    scene.inspect(&mut |role, name| {
        if matches!(role, Role::Shot | Role::Actor | Role::Mark) {
            named.push((role, name.into()));
        } else if role == Role::Field {
            named.extend([Role::Actor, Role::Mark].map(|role| (role, name.into())));
        }
    });
    named
}

fn copy_entry<V: Clone>(from: &Table<V>, to: &mut Table<V>, name: &Name) {
    to.extend(from.get(name).map(|value| (name.clone(), value.clone())));
}

/// Leaves out the shots that `scene` has its own of, and the actors and marks that only they need.
fn yield_shots(part: &mut Scene, scene: &Scene) {
    let nodes = part.layout.keys().cloned().collect();
    let before = fragment(part, "", &nodes);
    part.shots.retain(|name, _| !scene.shots.contains_key(name));
    let after = fragment(part, "", &nodes);
    part.actors
        .retain(|name, _| after.actors.contains_key(name) || !before.actors.contains_key(name));
    part.marks.retain(|name, _| after.marks.contains_key(name) || !before.marks.contains_key(name));
}

/// Cuts the wires that lead out of a fragment.
pub(super) fn cut_loose_wires(part: &mut Scene) {
    let loose = diagram::flow_wires(part).filter(|(_, target)| !part.steps.contains_key(target));
    for outlet in loose.map(|(outlet, _)| outlet).collect::<Vec<Outlet>>() {
        nodes::wire(part, &outlet, None);
    }
}

impl Workbench {
    fn selected_part(&self) -> Option<Scene> {
        let nodes = Some(self.selection().nodes()).filter(|nodes| !nodes.is_empty())?;
        let scene = self.scene()?;
        let mut part = fragment(scene, &self.current, &deleting::with_belongings(scene, nodes));
        cut_loose_wires(&mut part);
        Some(part)
    }

    /// The selected nodes as a scene that plays them as they play here, for [`Self::pasting`].
    pub fn copy(&self) -> Option<Scene> {
        let mut part = self.selected_part()?;
        excerpt::stand_alone(self, self.scene()?, &mut part);
        Some(part)
    }

    /// After the selected line, or at the playhead if the artist has moved that since.
    pub fn pasting(&self, fragment: Scene, at: Option<Point>) -> Edit {
        let (spot, time) = (moment::spot(self), moment::here(self));
        Edit::Paste { fragment: Box::new(fragment), spot, time, at }
    }

    /// The flow's steps follow their originals. Others by themselves keep their times.
    pub fn duplicating(&self) -> Option<Edit> {
        let (copy, time) = (self.copy()?, TimeExpr::default());
        let fragment = Box::new(if copy.start.is_some() { copy } else { self.selected_part()? });
        let spot = moment::after_selection(self).unwrap_or_else(|| moment::spot(self));
        Some(Edit::Paste { fragment, spot, time, at: None })
    }
}

/// Where in the graph a part goes that has been given no place: clear of all that is there.
fn clear_spot(scene: &Scene, part: &Scene) -> Point {
    let corner = diagram::top_left(part.layout.values().copied());
    match part.layout.keys().next().filter(|_| part.layout.len() == 1) {
        Some(only) => diagram::free_spot(scene, corner, diagram::node_height(part, only)),
        None => {
            let feet =
                scene.layout.iter().map(|(name, at)| at.y + diagram::node_height(scene, name));
            Point::new(corner.x, feet.fold(corner.y - 40.0, f64::max) + 40.0)
        }
    }
}

impl Draft<'_> {
    pub(super) fn paste(
        &mut self,
        mut part: Scene,
        (spot, time): (Spot, TimeExpr),
        at: Option<Point>,
    ) -> Done {
        cut_loose_wires(&mut part);
        part.layout = diagram::positions(&part);
        let scenes = self.out.bundle.scenes.iter();
        let ids: BTreeSet<TextId> = scenes
            .flat_map(|(name, scene)| scene.steps.keys().map(|step| scene.text_id(name, step)))
            .collect();
        let mut scene = std::mem::take(self.settled_scene()?);
        *self.scene_mut()? = scene.clone();
        yield_shots(&mut part, &scene);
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
                step.id.take_if(|id| !moved || *id == scene.text_id(&self.current, &new));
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
        let entry = part.start.take();
        if entry.is_none() {
            excerpt::count_from(&mut part, &time);
        }
        let shift = at.unwrap_or_else(|| clear_spot(&scene, &part)) - corner;
        scene.layout.extend(
            part.layout.into_iter().map(|(old, at)| (names[&old].clone(), rounded(at + shift))),
        );
        scene.steps.extend(part.steps.into_iter().map(|(old, step)| (names[&old].clone(), step)));
        scene
            .timings
            .extend(part.timings.into_iter().map(|(old, timing)| (names[&old].clone(), timing)));
        scene.shots.extend(part.shots);
        for (name, actor) in part.actors {
            scene.actors.get_or_insert_with(name, || actor);
        }
        for (name, casting) in part.roles {
            scene.roles.get_or_insert_with(name, || casting);
        }
        for (name, mark) in part.marks {
            scene.marks.get_or_insert_with(name, || mark);
        }
        if let Some(entry) = entry {
            let pause =
                relations::expr_in(&scene, &entry, TimeField::At).map(|at| relations::offset(&at));
            let ends = flow::loose_ends(&scene, &flow::reached(&scene, &entry, |_| true));
            stretches::put_in(&mut scene, &entry, &ends, &spot);
            pauses::set(&mut scene, &entry, pause.unwrap_or_default());
        }
        *self.scene_mut()? = scene;
        self.select_new(names.into_values());
        Ok(())
    }
}
