//! A scene's flow wires, as its document has them.

use cuewire_shared::doc::{Exit, Name, Scene};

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
