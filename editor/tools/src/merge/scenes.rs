//! What a merge must know about steps: their wires are a flow, and their nodes have places.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Action, Exit, Name, Role, Scene, Step};
use cuewire_shared::{Point, markup};

use crate::numbering::numbered;
use crate::scene::flow::{Outlet, flow_wires};

/// The room that a node takes in the graph, or a little more.
const NODE_ROOM: Point = Point::new(240.0, 210.0);

pub(super) fn nodes(scene: &Scene) -> impl Iterator<Item = &Name> {
    scene.steps.keys().chain(scene.timings.keys())
}

/// Names come from content, so two people may each add a `wait`, in different places.
/// Returns other names for theirs.
pub(super) fn namesakes([base, ours, theirs]: [&Scene; 3]) -> BTreeMap<Name, Name> {
    let wires_to = |scene: &Scene, name: &Name| -> Vec<Outlet> {
        flow_wires(scene).filter(|(_, to)| *to == name).map(|(from, _)| from).collect()
    };
    let mut renames = BTreeMap::new();
    for (name, step) in theirs.steps.iter().filter(|(name, _)| !base.has_node(name)) {
        if step.id.is_some() || ours.steps.get(name).is_none_or(|ours| ours == step) {
            continue;
        }
        let (here, there) = (wires_to(ours, name), wires_to(theirs, name));
        if here.is_empty() || there.is_empty() || here.iter().any(|wire| there.contains(wire)) {
            continue;
        }
        let new = numbered(name, |new| [base, ours, theirs].iter().any(|s| s.has_node(new)));
        renames.insert(name.clone(), new);
    }
    renames
}

/// Where both sides put new steps into one wire, one run goes before the other.
pub(super) fn chain_insertions(base: &Scene, ours: &mut Scene, theirs: &mut Scene) {
    let wires: Vec<_> = flow_wires(ours).map(|(from, to)| (from, to.clone())).collect();
    for (outlet, our_first) in wires {
        let Some(their_first) = outlet.target(theirs).cloned() else { continue };
        let is_new = |name: &Name, other: &Scene| !base.has_node(name) && !other.has_node(name);
        if !is_new(&our_first, theirs)
            || !is_new(&their_first, ours)
            || !is_same_exit(&outlet, [base, &*ours, &*theirs])
        {
            continue;
        }
        let rejoin = outlet.target(base);
        let run_end = |side: &Scene, first: &Name, other: &Scene| {
            let is_plain = |step: &Step| {
                step.each_exit().count() == 1 && !matches!(step.action, Action::Goto(_))
            };
            let run = std::iter::successors(Some(first.clone()), |name| {
                side.steps.get(name)?.next.clone()
            });
            run.take(side.steps.len())
                .take_while(|name| {
                    is_new(name, other) && side.steps.get(name).is_some_and(|step| is_plain(step))
                })
                .find(|name| side.steps.get(name).is_some_and(|step| step.next.as_ref() == rejoin))
        };
        let (earlier, last, first, later, then) =
            match (run_end(ours, &our_first, theirs), run_end(theirs, &their_first, ours)) {
                (Some(last), _) => (&mut *ours, last, our_first, &mut *theirs, their_first),
                (None, Some(last)) => (&mut *theirs, last, their_first, &mut *ours, our_first),
                (None, None) => continue,
            };
        if let Some((last, wire)) = earlier.step_mut(&last).zip(outlet.target_mut(later)) {
            (last.next, *wire) = (Some(then), Some(first));
        }
    }
}

/// An option's place says which it is only while the options stand as they did.
fn is_same_exit(outlet: &Outlet, scenes: [&Scene; 3]) -> bool {
    let Outlet::Exit(name, exit) = outlet else { return true };
    let [base, ours, theirs] = scenes.map(|scene| {
        let action = &scene.steps.get(name)?.action;
        let Exit::Case(at) = exit else { return Some(None) };
        Some(action.cases().nth(*at).and_then(|case| {
            case.text
                .map(|text| markup::plain(text))
                .or_else(|| case.when.map(|when| when.to_string()))
        }))
    });
    base.is_some() && base == ours && base == theirs
}

/// Moves a new node down if the other side put one of its own on the very same spot.
fn uncover(result: &mut Scene, ours: &Scene, theirs: &Scene) {
    let mut taken = BTreeSet::new();
    let own = result.layout.iter().filter(|(name, _)| ours.has_node(name) != theirs.has_node(name));
    let covering = own.filter(|(_, at)| !taken.insert((at.x.to_bits(), at.y.to_bits())));
    for (name, at) in covering.map(|(name, at)| (name.clone(), *at)).collect::<Vec<_>>() {
        let column = result.layout.values().filter(|other| (other.x - at.x).abs() < NODE_ROOM.x);
        let mut tops: Vec<_> = column.map(|other| other.y).collect();
        tops.sort_by(f64::total_cmp);
        let clear =
            |y: f64, top: f64| if (top - y).abs() < NODE_ROOM.y { top + NODE_ROOM.y } else { y };
        result.layout.insert(name, Point::new(at.x, tops.into_iter().fold(at.y, clear)));
    }
}

/// Tidies up after deleted nodes, and says which steps were cut off although no two edits touched.
pub(super) fn review([ours, theirs]: [&Scene; 2], results: &mut [Scene; 2]) -> Vec<String> {
    let is_gone = |name: &&Name| results.iter().all(|result| !result.has_node(name));
    let deleted: BTreeSet<_> = nodes(ours).chain(nodes(theirs)).filter(is_gone).cloned().collect();
    for result in results.iter_mut() {
        result.layout.retain(|name, _| !deleted.contains(name));
        result.groups.values_mut().for_each(|group| group.nodes.retain(|n| !deleted.contains(n)));
        uncover(result, ours, theirs);
    }
    let [here, there, first, second] = [ours, theirs, &results[0], &results[1]].map(unreached);
    let cut_off = first.intersection(&second).filter(|n| !here.contains(*n) && !there.contains(*n));
    cut_off.map(|name| format!("nothing leads to `{name}` any more")).collect()
}

/// What picking sides has left unwired, given the scene with all of each side.
pub(super) fn unwired(picked: &Scene, sides: [&Scene; 2]) -> impl Iterator<Item = Name> + use<> {
    let unreached_in = sides.map(unreached);
    unreached(picked)
        .into_iter()
        .filter(move |name| !unreached_in.iter().all(|side| side.contains(name)))
}

/// The steps to which no wire leads from the start or from a pinned step.
fn unreached(scene: &Scene) -> BTreeSet<Name> {
    let mut unreached: BTreeSet<_> = scene.steps.keys().cloned().collect();
    let pinned = scene.steps.iter().filter(|(_, step)| step.at.is_some() || step.ends_at.is_some());
    let mut pending: Vec<_> = pinned.map(|(name, _)| name).chain(&scene.start).cloned().collect();
    while let Some(name) = pending.pop() {
        if let Some(step) = scene.steps.get(&name).filter(|_| unreached.remove(&name)) {
            step.inspect(&mut |role, to| {
                pending.extend((role == Role::Step).then(|| Name::from(to)))
            });
        }
    }
    unreached
}
