//! A pass as ordinary steps. Each has a note by which a later pass knows that it is untouched.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_runtime::{Side, Time};
use cuewire_shared::doc::{Action, Name, Place, Placement, Role, Scene, Shot, Step};
use cuewire_shared::time_expr::TimeExpr;

use super::cutting::{Cut, Moment, Setup, Subject};
use super::framing::ShotSize;
use crate::numbering::numbered;
use crate::scene::first_pass::note_for;

fn add(scene: &mut Scene, wanted: &str, mut step: Step) -> Name {
    step.note = note_for(scene, &step);
    let name = numbered(wanted, |name| scene.has_node(name));
    scene.steps.insert(name.clone(), step.into());
    name
}

fn related(edge: &str, beat: &str, offset: Time) -> Option<cuewire_shared::doc::TimeText> {
    Some(match offset.as_micros() / 1000 {
        0 => format!("{edge}:{beat}").into(),
        millis @ 1.. => format!("{edge}:{beat} + {millis}ms").into(),
        millis => format!("{edge}:{beat} - {}ms", -millis).into(),
    })
}

/// The shot that has this framing already, or a new one.
fn shot_for(scene: &mut Scene, setup: &Setup) -> Name {
    let same =
        scene.shots.iter().find(|(_, framing)| **framing == setup.framing).map(|(name, _)| name);
    if let Some(name) = setup.shot.as_ref().filter(|name| scene.shots.contains_key(name)).or(same) {
        return name.clone();
    }
    let wanted = match &setup.subject {
        Subject::Home | Subject::Wide => "wide".into(),
        Subject::Group(actors) if actors.len() == 2 => format!("{}_and_{}", actors[0], actors[1]),
        Subject::Group(_) => "group".into(),
        Subject::Single(actor, ShotSize::Close) => format!("{actor}_close"),
        Subject::Single(actor, _) => format!("{actor}_medium"),
    };
    let name = numbered(&wanted.replace('.', "_"), |name| scene.shots.contains_key(name));
    scene.shots.insert(name.clone(), setup.framing.clone());
    name
}

/// With `may_lead` false, no cut comes ahead of its beat.
pub fn add_cut(scene: &mut Scene, beat: &str, cut: &Cut, may_lead: bool) -> Name {
    let name = shot_for(scene, &cut.setup);
    let mut step = Step::from(Action::Shot(Shot { name, ..Shot::default() }));
    let role;
    (role, step.at, step.until) = match cut.moment {
        Moment::AfterStart(offset) if !may_lead => {
            ("shot", related("start", beat, offset.max(Time::ZERO)), None)
        }
        Moment::AfterStart(offset) => ("shot", related("start", beat, offset), None),
        Moment::WhileItLasts(offset) => {
            ("reaction", related("start", beat, offset), related("end", beat, Time::ZERO))
        }
        Moment::AfterEnd(offset) if offset < Time::ZERO => {
            ("reaction", related("end", beat, offset), None)
        }
        Moment::AfterEnd(offset) => ("after", related("end", beat, offset), None),
    };
    add(scene, &format!("{beat}_{role}"), step)
}

pub fn add_turns(scene: &mut Scene, beat: &str, turns: &BTreeMap<Name, Side>) -> Name {
    let placed = turns.iter().map(|(actor, side)| {
        (actor.clone(), Placement { facing: Some(*side), ..Placement::default() })
    });
    let step = Step::from(Action::Place(Place { actors: placed.collect() }));
    add(scene, &format!("{beat}_turn"), Step { at: related("start", beat, Time::ZERO), ..step })
}

/// Takes out the untouched steps of earlier passes over these beats, and the shots that only they used.
pub fn remove_untouched(scene: &mut Scene, beats: &BTreeSet<&Name>) {
    let (mut named, mut gone) = (BTreeSet::new(), Vec::new());
    scene.inspect(&mut |role, text| {
        if role == Role::Step {
            named.insert(text.to_owned());
        } else if let Some(time) =
            (role == Role::Time).then(|| TimeExpr::parse(text).ok()).flatten()
        {
            named.extend(time.refs().into_iter().map(|reference| reference.name.clone()));
        }
    });
    for (name, step) in scene.steps.iter().filter(|(_, step)| !step.note.is_empty()) {
        let time = step.at.as_deref().and_then(|at| TimeExpr::parse(at).ok());
        let is_pinned = time.is_some_and(|time| {
            time.refs().iter().any(|at| beats.contains(&Name::from(at.name.as_str())))
        });
        // One that something else is timed by has become the artist's.
        if is_pinned && step.note == note_for(scene, step) && !named.contains(name.as_str()) {
            gone.push(name.clone());
        }
    }
    let mut shots = BTreeSet::new();
    for name in &gone {
        if let Some(Action::Shot(shot)) =
            scene.steps.remove(name).as_deref().map(|step| &step.action)
        {
            shots.insert(shot.name.clone());
        }
        scene.layout.remove(name);
    }
    scene.groups.values_mut().for_each(|group| group.nodes.retain(|node| !gone.contains(node)));
    for step in scene.steps.values() {
        step.inspect(&mut |role, shot| _ = role == Role::Shot && shots.remove(shot));
    }
    shots.iter().for_each(|shot| _ = scene.shots.remove(shot));
}
