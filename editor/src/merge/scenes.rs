//! What a merge must know about steps: their names are references, and their wires a flow.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Action, Exit, Name, Role, Scene, Step};

use crate::diagram::{self, Outlet};
use crate::numbering::numbered;
use crate::workbench::map_node_names;

type Renames = BTreeMap<Name, Name>;

/// Rewrites the base, ours and theirs so that changes which fit together no longer touch.
pub(super) fn reconcile(scenes: &mut [Scene; 3], warnings: &mut Vec<String>) {
    part_namesakes(scenes, warnings);
    follow_renames(scenes, warnings);
    chain_insertions(scenes);
}

fn nodes(scene: &Scene) -> impl Iterator<Item = &Name> {
    scene.steps.keys().chain(scene.timings.keys())
}

/// No new name may be in use in the scene.
fn rename(scene: &mut Scene, renames: &Renames) {
    if renames.is_empty() {
        return;
    }
    for (old, new) in renames {
        scene.steps.rename(old, new);
        scene.timings.rename(old, new);
        scene.layout.rename(old, new);
        scene.takes.values_mut().for_each(|take| take.answers.rename(old, new));
        for field in ["steps", "timings", "layout"] {
            scene.comments.follow(field, old, Some(new));
        }
    }
    for node in scene.groups.values_mut().flat_map(|group| &mut group.nodes) {
        *node = renames.get(&*node).unwrap_or(node).clone();
    }
    map_node_names(scene, &|name| renames.get(name).map(Name::to_string));
}

/// Names come from content, so two people may each add a `wait`, in different places.
fn part_namesakes([base, ours, theirs]: &mut [Scene; 3], warnings: &mut Vec<String>) {
    let wires_to = |scene: &Scene, name: &Name| -> Vec<Outlet> {
        diagram::flow_wires(scene).filter(|(_, to)| *to == name).map(|(from, _)| from).collect()
    };
    let mut renames = Renames::new();
    for (name, step) in theirs.steps.iter().filter(|(name, _)| !base.has_node(name)) {
        if step.id.is_some() || ours.steps.get(name).is_none_or(|ours| ours == step) {
            continue;
        }
        let (here, there) = (wires_to(ours, name), wires_to(theirs, name));
        if here.is_empty() || there.is_empty() || here.iter().any(|wire| there.contains(wire)) {
            continue;
        }
        let new = numbered(name, |new| [&*base, &*ours, &*theirs].iter().any(|s| s.has_node(new)));
        warnings.push(format!("both sides added a step `{name}`, so theirs is now `{new}`"));
        renames.insert(name.clone(), new);
    }
    rename(theirs, &renames);
}

/// A renamed step keeps its id. A timing has none, and is known by being otherwise unchanged.
fn renames(base: &Scene, side: &Scene) -> Renames {
    let mut added: Vec<_> = nodes(side).filter(|name| !base.has_node(name)).collect();
    let is_id_of = |id: &str, name: &str| id.strip_suffix(name).is_some_and(|s| s.ends_with('.'));
    let is_same = |old: &Name, new: &Name| match (base.steps.get(old), side.steps.get(new)) {
        (Some(before), Some(after)) => match (&before.id, &after.id) {
            (Some(before), Some(after)) => before == after,
            (None, Some(id)) => is_id_of(id, old),
            (Some(id), None) => is_id_of(id, new),
            (None, None) => false,
        },
        (None, None) => base.timings.get(old) == side.timings.get(new),
        _ => false,
    };
    let gone = nodes(base).filter(|name| !side.has_node(name));
    let pairs = gone.filter_map(|old| {
        let place = added.iter().position(|new| is_same(old, new))?;
        Some((old.clone(), added.remove(place).clone()))
    });
    pairs.collect()
}

fn follow_renames([base, ours, theirs]: &mut [Scene; 3], warnings: &mut Vec<String>) {
    let (mut by_us, mut by_them) = (renames(base, ours), renames(base, theirs));
    // A name that the other side gave to something else is left to conflict.
    by_us.retain(|old, new| !theirs.has_node(new) || by_them.get(old) == Some(&*new));
    by_them.retain(|_, new| !ours.has_node(new));
    let mut for_theirs = Renames::new();
    for (old, new) in &by_us {
        let theirs = by_them.remove(old);
        warnings.extend(theirs.iter().map(|theirs| {
            format!("both sides renamed `{old}`; it is now `{new}`, not `{theirs}`")
        }));
        for_theirs.insert(theirs.unwrap_or_else(|| old.clone()), new.clone());
    }
    rename(theirs, &for_theirs);
    rename(ours, &by_them);
    by_us.extend(by_them);
    rename(base, &by_us);
}

/// Where both sides put new steps into one wire, one run goes before the other.
fn chain_insertions([base, ours, theirs]: &mut [Scene; 3]) {
    let wires: Vec<_> = diagram::flow_wires(ours).map(|(from, to)| (from, to.clone())).collect();
    for (outlet, our_first) in wires {
        let Some(their_first) = outlet.target(theirs).cloned() else { continue };
        let is_new = |name: &Name, other: &Scene| !base.has_node(name) && !other.has_node(name);
        if !is_new(&our_first, theirs)
            || !is_new(&their_first, ours)
            || !is_same_exit(&outlet, [&*base, &*ours, &*theirs])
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
        let step = scene.steps.get(name)?;
        Some(matches!(exit, Exit::Case(_)).then(|| diagram::exit_label(step, *exit)))
    });
    base.is_some() && base == ours && base == theirs
}

/// Moves a new node down if the other side put one of its own on the very same spot.
fn uncover(result: &mut Scene, ours: &Scene, theirs: &Scene) {
    let mut taken = BTreeSet::new();
    let own = result.layout.iter().filter(|(name, _)| ours.has_node(name) != theirs.has_node(name));
    let covering = own.filter(|(_, at)| !taken.insert((at.x.to_bits(), at.y.to_bits())));
    for (name, at) in covering.map(|(name, at)| (name.clone(), *at)).collect::<Vec<_>>() {
        let free = diagram::free_spot(result, at, diagram::node_height(result, &name));
        result.layout.insert(name, free);
    }
}

/// Tidies up after deleted nodes, and says what broke although no two edits touched.
pub(super) fn review(
    [_, ours, theirs]: &[Scene; 3],
    results: &mut [Scene; 2],
    warnings: &mut Vec<String>,
) {
    let is_gone = |name: &&Name| results.iter().all(|result| !result.has_node(name));
    let deleted: BTreeSet<_> = nodes(ours).chain(nodes(theirs)).filter(is_gone).cloned().collect();
    for result in results.iter_mut() {
        result.layout.retain(|name, _| !deleted.contains(name));
        result.groups.values_mut().for_each(|group| group.nodes.retain(|n| !deleted.contains(n)));
        uncover(result, ours, theirs);
    }
    let (our_uses, their_uses) = (used(ours), used(theirs));
    let was_broken = |name: &str| {
        (our_uses.contains(name) && !ours.has_node(name))
            || (their_uses.contains(name) && !theirs.has_node(name))
    };
    let uses: BTreeSet<_> = results.iter().flat_map(used).collect();
    for name in deleted.iter().filter(|name| uses.contains(name.as_str()) && !was_broken(name)) {
        warnings.push(format!("one side deleted `{name}`, and the other still refers to it"));
    }
    let [here, there, first, second] = [ours, theirs, &results[0], &results[1]].map(unreached);
    for name in
        first.intersection(&second).filter(|name| !here.contains(*name) && !there.contains(*name))
    {
        warnings.push(format!("nothing leads to `{name}` any more"));
    }
}

/// What picking sides has left unwired or dangling, given the scene with all of each side.
pub(super) fn loose_ends(picked: &Scene, sides: &[Scene; 2]) -> Vec<String> {
    let unreached_in = sides.each_ref().map(unreached);
    let is_contested = |name: &Name| !unreached_in.iter().all(|side| side.contains(name));
    let unwired = unreached(picked).into_iter().filter(is_contested);
    let is_left_out =
        |name: &String| !picked.has_node(name) && sides.iter().any(|side| side.has_node(name));
    let dangling = used(picked).into_iter().filter(is_left_out);
    unwired
        .map(|name| format!("with these picks nothing leads to `{name}`; wire it in afterwards"))
        .chain(
            dangling
                .map(|name| format!("with these picks `{name}` is gone, but is still referred to")),
        )
        .collect()
}

/// The steps and timings that a scene refers to.
fn used(scene: &Scene) -> BTreeSet<String> {
    let used = std::cell::RefCell::new(BTreeSet::new());
    map_node_names(&mut scene.clone(), &|name| {
        used.borrow_mut().insert(name.to_owned());
        None
    });
    used.into_inner()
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
