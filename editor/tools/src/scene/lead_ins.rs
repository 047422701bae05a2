//! The cut, the pause and the turn that are wired just ahead of a line, and belong to it.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::doc::{Action, Exit, Name, Placement, Scene, Step};

use super::flow::{self, Outlet};
use super::markers;

fn is_line(step: &Step) -> bool {
    matches!(step.action, Action::Say(_))
}

fn is_lead_in(step: &Step) -> bool {
    if let Action::Place(place) = &step.action {
        let only_acts = |it: &Placement| {
            Placement { pose: None, facing: None, ..it.clone() } == Placement::default()
        };
        return place.actors.values().all(only_acts);
    }
    let is_pause =
        matches!(step.action, Action::Wait) && step.length.is_some() && !markers::is_marker(step);
    is_pause || matches!(step.action, Action::Shot(_))
}

/// The nearest first.
fn ahead_of<'a>(
    scene: &'a Scene,
    sources: &'a HashMap<&Name, Vec<Outlet>>,
    step: &'a Name,
) -> impl Iterator<Item = &'a Name> {
    let line = Some(step).filter(|name| scene.steps.get(name).is_some_and(|step| is_line(step)));
    let before = move |at: &&'a Name| match &sources.get(*at)?[..] {
        [Outlet::Exit(from, Exit::Next)] if is_lead_in(scene.steps.get(from)?) => Some(from),
        _ => None,
    };
    std::iter::successors(line, before).skip(1).take(scene.steps.len())
}

/// These steps, with the lead-ins of the lines among them.
pub fn with(scene: &Scene, steps: &BTreeSet<Name>) -> BTreeSet<Name> {
    let sources = flow::sources(scene);
    steps.iter().flat_map(|step| ahead_of(scene, &sources, step)).chain(steps).cloned().collect()
}

/// The line that a step leads into, or else the step itself.
pub fn last_of<'a>(scene: &'a Scene, step: &'a Name) -> &'a Name {
    let onward = |at: &&Name| scene.steps.get(at).filter(|it| is_lead_in(it))?.next.as_ref();
    let last =
        std::iter::successors(Some(step), onward).take(scene.steps.len()).last().unwrap_or(step);
    let is_led = last != step && ahead_of(scene, &flow::sources(scene), last).any(|it| it == step);
    if is_led { last } else { step }
}

/// The first lead-in of the line that a step is or leads into, or else the step itself.
pub fn first_of(scene: &Scene, step: &Name) -> Name {
    ahead_of(scene, &flow::sources(scene), last_of(scene, step)).last().unwrap_or(step).clone()
}
