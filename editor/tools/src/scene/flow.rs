//! A scene's flow wires, as its document has them.

use std::collections::{BTreeSet, HashMap};

use cuewire_shared::doc::{Action, Exit, Name, Scene};

/// Where a flow wire begins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outlet {
    /// The scene's start.
    Start,
    Exit(Name, Exit),
}

impl Outlet {
    pub fn next_of(step: &Name) -> Self {
        Self::Exit(step.clone(), Exit::Next)
    }

    pub fn step(&self) -> Option<&Name> {
        match self {
            Self::Start => None,
            Self::Exit(step, _) => Some(step),
        }
    }

    pub fn target<'a>(&self, scene: &'a Scene) -> Option<&'a Name> {
        match self {
            Self::Start => scene.start.as_ref(),
            Self::Exit(step, exit) => {
                scene.steps.get(step)?.each_exit().find(|(e, _)| e == exit)?.1
            }
        }
    }

    pub fn target_mut<'a>(&self, scene: &'a mut Scene) -> Option<&'a mut Option<Name>> {
        match self {
            Self::Start => Some(&mut scene.start),
            Self::Exit(step, exit) => scene.step_mut(step)?.exit_mut(*exit),
        }
    }
}

/// Every flow wire, with the step that it leads to.
pub fn flow_wires(scene: &Scene) -> impl Iterator<Item = (Outlet, &Name)> {
    let exits = scene.steps.iter().flat_map(|(name, step)| {
        step.each_exit()
            .filter_map(|(exit, target)| Some((Outlet::Exit(name.clone(), exit), target?)))
    });
    scene.start.iter().map(|start| (Outlet::Start, start)).chain(exits)
}

/// The node that a name belongs to: for `<use>.<step>`, the `Use`.
pub fn node_of(name: &str) -> &str {
    name.split('.').next().unwrap_or(name)
}

/// The wires that lead to a step.
pub fn wires_into<'a>(scene: &'a Scene, step: &'a Name) -> impl Iterator<Item = Outlet> + 'a {
    flow_wires(scene).filter(move |(_, to)| *to == step).map(|(outlet, _)| outlet)
}

/// By step, the wires that lead to it.
pub fn sources(scene: &Scene) -> HashMap<&Name, Vec<Outlet>> {
    let mut sources = HashMap::<_, Vec<_>>::new();
    flow_wires(scene).for_each(|(outlet, to)| sources.entry(to).or_default().push(outlet));
    sources
}

/// `from`, and the steps that wires lead to from there through those that `is_open`.
pub fn reached(scene: &Scene, from: &Name, is_open: impl Fn(&Name) -> bool) -> BTreeSet<Name> {
    let (mut reached, mut pending) = (BTreeSet::from([from.clone()]), vec![from]);
    while let Some(name) = pending.pop() {
        let onward = scene.steps.get(name).into_iter().flat_map(|step| step.each_exit());
        let onward = onward.filter_map(|(_, to)| to).filter(|to| scene.steps.contains_key(to));
        pending.extend(onward.filter(|to| is_open(to) && reached.insert((*to).clone())));
    }
    reached
}

/// The exits by which the flow ends at these steps.
pub fn loose_ends(scene: &Scene, steps: &BTreeSet<Name>) -> Vec<Outlet> {
    let steps = steps.iter().filter_map(|name| scene.steps.get_key_value(name));
    let ends = steps.flat_map(|(name, step)| {
        let falls_through = step.each_exit().any(|(exit, to)| exit != Exit::Next && to.is_none());
        let is_taken = move |exit: &Exit| {
            let action = &step.action;
            if matches!(action, Action::Branch(_)) {
                true
            } else if *exit != Exit::Next || matches!(action, Action::Goto(_)) {
                false
            } else if matches!(action, Action::Pick(_)) {
                falls_through || action.cases().all(|case| case.once || case.when.is_some())
            } else {
                falls_through || !matches!(action, Action::Choice(_))
            }
        };
        let loose = step.each_exit().filter(move |(exit, to)| to.is_none() && is_taken(exit));
        loose.map(move |(exit, _)| Outlet::Exit(name.clone(), exit))
    });
    ends.collect()
}

/// The choice or the pick that has a step in one of its branches alone.
pub fn fork_above<'a>(scene: &'a Scene, step: &'a Name) -> Option<&'a Name> {
    let (sources, mut at) = (sources(scene), step);
    for _ in 0..scene.steps.len() {
        let [Outlet::Exit(from, exit)] = &sources.get(at)?[..] else { return None };
        let (name, step) = scene.steps.get_key_value(from)?;
        if step.each_exit().count() > 1 {
            return (*exit != Exit::Next
                && matches!(step.action, Action::Choice(_) | Action::Pick(_)))
            .then_some(name);
        }
        at = name;
    }
    None
}

/// The first step after this one that another route leads to as well.
pub fn join_after<'a>(scene: &'a Scene, step: &'a Name) -> Option<&'a Name> {
    let sources = sources(scene);
    let onward = std::iter::successors(Some(step), |at| scene.steps.get(at)?.next.as_ref());
    onward.skip(1).take(scene.steps.len()).find(|at| sources.get(at).is_some_and(|it| it.len() > 1))
}

/// Those of `steps` at which a stretch of them begins: each that no earlier one leads to through
/// them, and that is not itself led to from a later stretch.
pub fn entries(scene: &Scene, steps: &[Name]) -> Vec<Name> {
    let among: BTreeSet<_> = steps.iter().collect();
    let (mut entries, mut covered) = (Vec::<Name>::new(), BTreeSet::new());
    for step in steps {
        if !covered.contains(step) {
            let own = reached(scene, step, |next| among.contains(next));
            // Steps that take no time can come in any order among those of their instant.
            let place =
                entries.iter().position(|entry| own.contains(entry)).unwrap_or(entries.len());
            entries.retain(|entry| !own.contains(entry));
            entries.insert(place, step.clone());
            covered.extend(own);
        }
    }
    entries
}
