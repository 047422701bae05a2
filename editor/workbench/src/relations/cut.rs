//! Undoing what places a cue, without moving it where that is possible.

use cuewire_runtime::tooling::CueSpan;
use cuewire_shared::doc::{Action, Bundle, Scene};
use cuewire_tools::scene::diagram::TimeField;

use super::{expr_in, wires, words};
use crate::Edit;

/// Each thing that can be cut from a cue of the open scene, with what to call it.
pub fn cuts(bundle: &Bundle, scene: &Scene, cue: &CueSpan) -> Vec<(String, Edit)> {
    use TimeField::*;
    let Some(step) = scene.steps.get(&cue.step) else { return Vec::new() };
    let set = |field, time: Option<cuewire_shared::Time>| {
        Edit::SetTime(cue.step.clone(), field, time.map(|time| time.to_string().into()))
    };
    let (start, length) = (cue.start - cue.origin, cue.end - cue.start);
    let arrival = wires::arrival(scene, &cue.step, cue.on_flow);
    let mut cuts = Vec::new();
    for field in [At, EndsAt, Until, Length, Linger] {
        let Some(expr) = expr_in(scene, &cue.step, field) else { continue };
        let edit = match field {
            At | EndsAt if arrival.is_some() => set(field, None),
            Linger => set(field, None),
            _ if expr.refs().is_empty() => continue,
            At | EndsAt => set(At, Some(start)),
            _ => set(Length, Some(length)),
        };
        cuts.push((format!("Cut: {}", words::field(field, &expr)), edit));
    }
    let is_move = matches!(step.action, Action::Move(_));
    let stays_sound = if step.action.is_open() {
        step.ends_at.is_none() && (!cue.on_flow || step.sync != Default::default())
    } else {
        !is_move || cue.on_flow
    };
    if (step.length.is_some() || step.until.is_some()) && stays_sound {
        let label = if step.action.is_open() { "Last to the end" } else { "Use its own length" };
        cuts.push((label.to_owned(), Edit::Many(vec![set(Length, None), set(Until, None)])));
    }
    if let Some(arrival) = arrival.filter(|_| cue.on_flow && wires::can_be_sized(bundle, step, cue))
    {
        let pinned = wires::pinned(step, &arrival, length);
        let edits = vec![Edit::set_step(&cue.step, pinned), Edit::Unwire(cue.step.clone())];
        cuts.push(("Unwire and pin here".to_owned(), Edit::Many(edits)));
    }
    cuts
}
