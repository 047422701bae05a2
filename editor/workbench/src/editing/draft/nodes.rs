//! Adding, deleting and wiring nodes.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::Point;
use cuewire_shared::doc::{Action, Exit, Framing, Name, Scene, Step, TextField, TextId};
use cuewire_shared::time_expr::{Edge, Term, TimeExpr, TimeRef};
use cuewire_tools::scene::diagram::{self, COLUMN, Outlet, TimeField, TimeWire};

use super::{Done, Draft, Shown, placing, rounded};
use crate::{Link, NewNode};

pub(super) fn wire(scene: &mut Scene, outlet: &Outlet, target: Option<Name>) {
    let target = target.filter(|target| scene.steps.contains_key(target));
    if let Some(wire) = outlet.target_mut(scene) {
        *wire = target;
    }
}

/// An in-point belongs to one clip, and goes when that does.
fn drop_old_in_point(old: &Action, new: &mut Action) {
    if let (Action::Sound(old), Action::Sound(new)) = (old, &mut *new) {
        new.from.take_if(|from| old.clip != new.clip && old.from.as_ref() == Some(from));
    } else if let (Action::Say(old), Action::Say(new)) = (old, new) {
        new.from.take_if(|from| old.voice != new.voice && old.from.as_ref() == Some(from));
    }
}

fn case_ids(action: &Action) -> Vec<TextId> {
    if let Action::Pick(pick) = action {
        return pick.cases.iter().enumerate().map(|(at, case)| case.own_id(at)).collect();
    }
    (0..).map_while(|at| action.id_part(TextField::Option(at))).collect()
}

/// Saved takes keep answering a choice as they did, if its options move or go.
pub(super) fn replace_step(scene: &mut Scene, name: &Name, mut step: Step) {
    if let Some(old) = scene.steps.get(name) {
        drop_old_in_point(&old.action, &mut step.action);
        // With other words, a line can share no translation or recording.
        if let (Action::Say(old), Action::Say(new)) = (&old.action, &mut step.action) {
            new.same_as.take_if(|_| old.text != new.text);
        }
    }
    let Some(old) = scene.steps.get_mut(name).map(|old| std::mem::replace(old, Arc::new(step)))
    else {
        return;
    };
    let (old, new) = (case_ids(&old.action), case_ids(&scene.steps[name].action));
    if old == new {
        return;
    }
    let moved = |number: u32| {
        let id = old.get((number as usize).checked_sub(1)?)?;
        (1..).zip(&new).find(|(_, own)| *own == id).map(|(number, _)| number)
    };
    for answer in scene.takes.values_mut().filter_map(|take| take.answers.get_mut(name)).flatten() {
        answer.option = answer.option.and_then(moved);
    }
}

/// Leads the wires into `nodes` on to whatever follows them.
fn bypass(scene: &mut Scene, nodes: &BTreeSet<Name>) {
    let into = diagram::flow_wires(scene).filter(|(from, to)| {
        nodes.contains(*to) && !from.step().is_some_and(|s| nodes.contains(s))
    });
    let healed = into.map(|(outlet, first)| {
        let onward =
            |name: &&Name| scene.steps.get(name)?.each_exit().find_map(|(_, target)| target);
        let beyond = std::iter::successors(Some(first), onward)
            .take(nodes.len() + 1)
            .find(|name| !nodes.contains(*name));
        // A step's plain wire back to itself is a loop that the artist never drew.
        let beyond = beyond.filter(|name| outlet != Outlet::next_of(name)).cloned();
        (outlet, beyond)
    });
    for (outlet, target) in healed.collect::<Vec<_>>() {
        wire(scene, &outlet, target);
    }
}

pub(super) fn unwire(scene: &mut Scene, step: &Name) {
    bypass(scene, &BTreeSet::from([step.clone()]));
    wire(scene, &Outlet::next_of(step), None);
}

pub(super) fn insert(scene: &mut Scene, outlet: &Outlet, step: &Name) {
    if outlet.step() == Some(step) || !scene.steps.contains_key(step) {
        return;
    }
    unwire(scene, step);
    splice(scene, outlet, step);
}

/// Puts a step that no wire leads to into the wire that leaves `outlet`.
fn splice(scene: &mut Scene, outlet: &Outlet, step: &Name) {
    let after = outlet.target(scene).cloned();
    wire(scene, outlet, Some(step.clone()));
    placing::make_room(scene, step);
    if !matches!(scene.steps[step].action, Action::Goto(_)) {
        wire(scene, &Outlet::next_of(step), after);
    }
}

/// `expr` with the times that `replace` answers for swapped, or with `Some(None)` left out.
fn rewritten(
    expr: TimeExpr,
    replace: &impl Fn(&TimeRef) -> Option<Option<Term>>,
) -> Option<TimeExpr> {
    let terms = expr.terms.into_iter().filter_map(|(sign, term)| match term {
        Term::Ref(time) => Some((sign, replace(&time).unwrap_or(Some(Term::Ref(time)))?)),
        Term::Max(options) => {
            let options: Vec<_> =
                options.into_iter().filter_map(|option| rewritten(option, replace)).collect();
            (!options.is_empty()).then_some((sign, Term::Max(options)))
        }
        amount => Some((sign, amount)),
    });
    Some(TimeExpr { terms: terms.collect() }).filter(|expr| !expr.terms.is_empty())
}

pub(super) fn cut_time_wire(scene: &mut Scene, cut: &TimeWire) {
    let Some(Ok(expr)) = cut.field.get(scene, &cut.to).map(|text| TimeExpr::parse(text)) else {
        return;
    };
    // An offset means nothing once the time that it was counted from is gone.
    let left = rewritten(expr, &|time| (*time == cut.from).then_some(None))
        .filter(|left| !left.refs().is_empty());
    cut.field.set(scene, &cut.to, left.map(|left| left.to_string().into()));
}

impl Draft<'_> {
    /// Gives the times that read a node which `is_gone` their present value, so nothing moves.
    pub(super) fn freeze_times(&self, scene: &mut Scene, is_gone: &impl Fn(&str) -> bool) {
        let frozen = |time: &TimeRef| {
            let value = || {
                let Shown { scene, preview, playhead } = self.shown.as_ref()?;
                preview.time_of(scene, time, *playhead)
            };
            is_gone(diagram::node_of(&time.name))
                .then(|| value().map(|value| Term::Amount(value.max(Default::default()))))
        };
        let readers = diagram::time_wires(scene)
            .into_iter()
            .filter(|wire| is_gone(diagram::node_of(&wire.from.name)));
        for TimeWire { to, field, .. } in readers.collect::<Vec<_>>() {
            if let Some(Ok(expr)) = field.get(scene, &to).map(|text| TimeExpr::parse(text)) {
                field.set(scene, &to, rewritten(expr, &frozen).map(|expr| expr.to_string().into()));
            }
        }
    }

    pub(super) fn delete(&mut self, nodes: &BTreeSet<Name>) -> Done {
        let mut scene = std::mem::take(self.settled_scene()?);
        bypass(&mut scene, nodes);
        remove(&mut scene, nodes);
        self.freeze_times(&mut scene, &|name| nodes.contains(name));
        *self.scene_mut()? = scene;
        self.out.fresh.retain(|name| !nodes.contains(name));
        Ok(())
    }

    pub(super) fn add(&mut self, mut node: NewNode, link: Link, at: Option<Point>) -> Done {
        if let NewNode::Step(step) = &mut node
            && let Action::Shot(shot) = &mut step.action
            && shot.name.is_empty()
        {
            shot.name = any_shot(self.scene_mut()?);
        }
        let name = self.new_name(&match (&node, &link) {
            (NewNode::Step(step), _) => diagram::content_name(&self.out.bundle.project, step),
            (NewNode::Timing(_), Link::From(time)) => {
                format!("from_{}", diagram::node_of(&time.name))
            }
            (NewNode::Timing(_), Link::Into(user, _)) => format!("for_{user}"),
            (NewNode::Timing(_), _) => "moment".to_owned(),
        })?;
        let selected = self.out.selection.only_node().cloned();
        let scene = self.settled_scene()?;
        let link = match link {
            Link::Append => {
                let wired =
                    selected.filter(|name| diagram::flow_wires(scene).any(|(_, to)| to == name));
                Link::After(
                    wired.map_or_else(|| diagram::end_of_flow(scene), |it| Outlet::next_of(&it)),
                )
            }
            link => link,
        };
        let is_step = matches!(node, NewNode::Step(_));
        match node {
            NewNode::Step(step) => drop(scene.steps.insert(name.clone(), Arc::new(*step))),
            NewNode::Timing(timing) => drop(scene.timings.insert(name.clone(), timing)),
        }
        let follower = match &link {
            Link::After(outlet) => outlet.target(scene).cloned(),
            Link::Ahead(step) => Some(step.clone()),
            _ => None,
        };
        let at = at.unwrap_or_else(|| place_beside(scene, &name, &link, follower.as_ref()));
        scene.layout.insert(name.clone(), rounded(at));
        placing::make_room(scene, &name);
        match link {
            Link::After(outlet) if is_step => splice(scene, &outlet, &name),
            Link::Ahead(step) => {
                let into = diagram::flow_wires(scene).filter(|(_, to)| **to == step);
                for outlet in into.map(|(outlet, _)| outlet).collect::<Vec<_>>() {
                    wire(scene, &outlet, Some(name.clone()));
                }
                wire(scene, &Outlet::next_of(&name), Some(step));
            }
            Link::Before(step) => wire(scene, &Outlet::Exit(name.clone(), Exit::Next), Some(step)),
            Link::From(time) => {
                let field = match (is_step, time.edge) {
                    (true, Some(Edge::Duration)) => TimeField::Length,
                    (true, _) => TimeField::At,
                    (false, _) => TimeField::Base,
                };
                field.set(scene, &name, Some(time.to_string().into()));
            }
            Link::Into(user, field) => {
                let time = TimeRef { edge: is_step.then_some(Edge::End), name: name.to_string() };
                field.set(scene, &user, Some(time.to_string().into()));
            }
            Link::None | Link::Append | Link::After(_) => {}
        }
        self.out.fresh.insert(name.clone());
        self.select_new([name]);
        Ok(())
    }
}

/// The scene's first shot. One that has none gets the view that it opens with.
fn any_shot(scene: &mut Scene) -> Name {
    let name = scene.shots.keys().next().cloned().unwrap_or_else(|| "wide".into());
    let (to, zoom) = (scene.camera.position.clone(), scene.camera.zoom);
    scene.shots.get_or_insert_with(name.clone(), || Framing { to, zoom, ..Framing::default() });
    name
}

/// Takes nodes out, with all that the scene says about them.
pub(super) fn remove(scene: &mut Scene, nodes: &BTreeSet<Name>) {
    for name in nodes {
        scene.steps.remove(name);
        scene.timings.remove(name);
        scene.layout.remove(name);
        scene.takes.values_mut().for_each(|take| drop(take.answers.remove(name)));
        ["steps", "timings", "layout"]
            .into_iter()
            .for_each(|field| scene.comments.follow(field, name, None));
    }
    scene.groups.retain(|_, group| {
        group.nodes.retain(|name| !nodes.contains(name));
        !group.nodes.is_empty()
    });
}

fn place_beside(scene: &Scene, name: &Name, link: &Link, follower: Option<&Name>) -> Point {
    // A step that goes into a wire takes the place of the one that it now comes before.
    if let Some(taken) = follower.and_then(|follower| scene.layout.get(follower)) {
        return *taken;
    } else if *link == Link::After(Outlet::Start) {
        return diagram::first_spot(scene.layout.values().copied());
    } else if scene.layout.is_empty() {
        // Anywhere else, it would push the start's flag away and take its place.
        return Point::new(0.0, diagram::FIRST_ROW);
    }
    let step_wires = |step: &Step| {
        TimeField::OF_STEP.into_iter().find_map(|field| {
            Some(TimeExpr::parse(field.of_step(step)?).ok()?.refs().first()?.name.clone())
        })
    };
    let (anchor, columns) = match link {
        Link::After(outlet) => (outlet.step().map(Name::to_string), 1.0),
        Link::From(time) => (Some(time.name.clone()), 1.0),
        Link::Before(step) | Link::Ahead(step) | Link::Into(step, _) => {
            (Some(step.to_string()), -1.0)
        }
        Link::None | Link::Append => (scene.steps.get(name).and_then(|step| step_wires(step)), 1.0),
    };
    let anchor = anchor.and_then(|anchor| scene.layout.get(diagram::node_of(&anchor)).copied());
    let corner = diagram::top_left(scene.layout.values().copied());
    let mut wanted = anchor.map_or(corner, |at| at + Point::new(COLUMN * columns, 0.0));
    // A long run of new steps wraps, as typed lines do.
    if matches!(link, Link::After(_)) && wanted.x > corner.x + COLUMN * 4.5 {
        wanted.x = corner.x;
    }
    diagram::free_spot(scene, wanted, diagram::node_height(scene, name))
}
