//! What wires mean for times.

use std::collections::{BTreeSet, HashMap};

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::Time;
use cuewire_shared::doc::{Action, Bundle, Name, Scene, Step, SyncMode};
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram::{self, Outlet, TimeField};

use super::{edge_of, fixed, just};

/// When the step after this one may start.
pub fn departure(name: &str, step: &Step) -> TimeExpr {
    let edge = if step.sync == SyncMode::Wait { Edge::End } else { Edge::Start };
    let mut time = just(edge_of(name, edge));
    if let SyncMode::For(delay) = &step.sync {
        time.terms.extend(TimeExpr::parse(delay).unwrap_or_default().terms);
    }
    time
}

/// The steps that the flow can reach without passing `avoided`.
fn reached_before<'a>(scene: &'a Scene, avoided: &str) -> BTreeSet<&'a Name> {
    let (mut reached, mut pending) = (BTreeSet::new(), Vec::from_iter(&scene.start));
    while let Some(name) = pending.pop() {
        if let Some(step) = scene.steps.get(name).filter(|_| name.as_str() != avoided)
            && reached.insert(name)
        {
            pending.extend(step.each_exit().filter_map(|(_, next)| next));
            if let Action::Goto(goto) = &step.action {
                pending.extend(goto.step.iter().filter(|_| goto.scene.is_none()));
            }
        }
    }
    reached
}

/// When a wire arrives at a step, whichever branch it comes by. A loop's return is left out,
/// since reading it would make a circle. `None` if no wire leads there.
pub fn arrival(scene: &Scene, name: &Name, on_flow: bool) -> Option<TimeExpr> {
    if scene.start.as_ref() == Some(name) {
        return Some(fixed(Time::ZERO));
    }
    let before = reached_before(scene, name);
    let wires = diagram::flow_wires(scene).filter(|(_, to)| *to == name);
    let sources: BTreeSet<Name> = wires
        .filter_map(|(from, _)| from.step().cloned())
        .filter(|from| !on_flow || before.contains(from))
        .collect();
    let mut times: Vec<_> =
        sources.iter().map(|from| departure(from, &scene.steps[from])).collect();
    if times.len() > 1 {
        return Some(TimeExpr { terms: vec![(Sign::Plus, Term::Max(times))] });
    }
    times.pop()
}

/// Whether a step may have a length, and so may also stand off the flow.
pub fn can_be_sized(bundle: &Bundle, step: &Step, cue: &CueSpan) -> bool {
    // A template with a gate or logic in it, however deep, has to stay on the flow.
    let (mut pending, mut seen) = (vec![(step, cue.is_gate)], BTreeSet::new());
    while let Some((step, is_gate)) = pending.pop() {
        if is_gate || step.action.is_logic() {
            return false;
        } else if let Action::Use(used) = &step.action
            && seen.insert(&used.scene)
        {
            let inner = bundle.scenes.get(&used.scene).into_iter().flat_map(|s| s.steps.values());
            let settings = &bundle.project.settings;
            pending.extend(inner.map(|step| (&**step, step.is_gate(settings, cue.on_flow))));
        }
    }
    true
}

/// A wired step with what it needs to keep its place and length once it is off the flow.
pub fn pinned(step: &Step, arrival: &TimeExpr, length: Time) -> Step {
    let mut step = Step { sync: SyncMode::Wait, ..step.clone() };
    if step.at.is_none() && step.ends_at.is_none() {
        step.at = Some(arrival.to_string().into());
    }
    if matches!(step.action, Action::Move(_)) && step.length.is_none() && step.until.is_none() {
        step.length = Some(length.to_string().into());
    }
    step
}

/// The times that move when these edges of a step do. A wire pushes only a step that has no time
/// of its own, and never one that `cues` shows was played earlier.
pub fn moved_with(
    scene: &Scene,
    cues: &[&CueSpan],
    name: &str,
    edges: &[Edge],
) -> BTreeSet<TimeRef> {
    use Edge::*;
    let mut pushes = HashMap::<TimeRef, Vec<TimeRef>>::new();
    let mut push = |from: TimeRef, to| pushes.entry(outer(from)).or_default().push(to);
    for wire in diagram::time_wires(scene) {
        let edges: &[_] = match wire.field {
            TimeField::At => &[Some(Start)],
            TimeField::EndsAt => &[Some(Start), Some(End)],
            TimeField::Until | TimeField::Timeout => &[Some(End)],
            TimeField::Length => &[Some(Duration)],
            TimeField::Base | TimeField::Add | TimeField::Subtract => &[None],
            TimeField::For | TimeField::Linger => &[],
        };
        for edge in edges {
            push(wire.from.clone(), TimeRef { edge: *edge, name: wire.to.to_string() });
        }
    }
    for (own, step) in &scene.steps {
        let inner: &[_] = match (&step.until, &step.ends_at) {
            (Some(_), _) => &[(Start, Duration), (End, Duration)],
            (_, Some(_)) => &[(Duration, Start)],
            _ => &[(Start, End), (Duration, End)],
        };
        inner.iter().for_each(|(from, to)| push(edge_of(own, *from), edge_of(own, *to)));
    }
    let first_played: HashMap<_, _> =
        cues.iter().enumerate().rev().map(|(place, cue)| (&cue.step, place)).collect();
    for (outlet, to) in diagram::flow_wires(scene) {
        let (Outlet::Exit(from, _), Some(next)) = (&outlet, scene.steps.get(to)) else { continue };
        if next.at.is_none()
            && next.ends_at.is_none()
            && first_played.get(from) < first_played.get(to)
        {
            for read in departure(from, &scene.steps[from]).refs() {
                push(read.clone(), edge_of(to, Start));
            }
        }
    }
    let mut pending: Vec<_> = edges.iter().map(|edge| edge_of(name, *edge)).collect();
    let mut moved = BTreeSet::new();
    while let Some(time) = pending.pop() {
        pending.extend(pushes.remove(&time).into_iter().flatten().filter(|to| to.name != name));
        moved.insert(time);
    }
    moved
}

/// A time inside a template moves with the start of its `Use`.
pub fn outer(time: TimeRef) -> TimeRef {
    match time.name.split_once('.') {
        Some((user, _)) => edge_of(user, Edge::Start),
        None => time,
    }
}
