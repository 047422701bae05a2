//! A wired step that starts a while after its wire arrives has a pause. The file counts that from
//! the step before, so it is written anew whenever that is another.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::Time;
use cuewire_shared::doc::{Name, Scene};
use cuewire_shared::time_expr::TimeExpr;
use cuewire_tools::scene::diagram::TimeField;

use super::{expr_in, offset, shifted, wires};

fn arrival(scene: &Scene, step: &Name) -> Option<TimeExpr> {
    wires::arrival(scene, step, true).or_else(|| wires::arrival(scene, step, false))
}

/// `None` for a step that is not wired, or that starts by some other relation.
pub fn of(scene: &Scene, step: &Name) -> Option<Time> {
    let wire = arrival(scene, step).filter(|_| TimeField::EndsAt.get(scene, step).is_none())?;
    if TimeField::At.get(scene, step).is_none() {
        return Some(Time::ZERO);
    }
    let at = expr_in(scene, step, TimeField::At)?;
    let [read, waited] = [&at, &wire].map(|it| it.refs().into_iter().collect::<BTreeSet<_>>());
    // Where routes join, it may count from only one of them.
    let is_pause =
        read == waited || !read.is_empty() && read.is_subset(&waited) && at.terms.len() <= 2;
    is_pause.then(|| offset(&at) - offset(&wire))
}

/// What `at` must be for this pause.
pub fn written(scene: &Scene, step: &Name, pause: Time) -> Option<TimeExpr> {
    Some(shifted(&arrival(scene, step).filter(|_| pause != Time::ZERO)?, pause))
}

pub(crate) fn set(scene: &mut Scene, step: &Name, pause: Time) {
    let at = written(scene, step, pause);
    TimeField::At.set(scene, step, at.map(|at| at.to_string().into()));
}

/// Gives each step the pause that it had `before` its wires changed. A deletion has by now frozen
/// the times that read what is gone; any other edit that has set `at` meant to.
pub(crate) fn keep(before: &Scene, after: &mut Scene, is_deletion: bool) {
    let changed: Vec<_> = before.steps.differing(&after.steps, Arc::ptr_eq).cloned().collect();
    let followers = [before, &*after].into_iter().flat_map(|scene| {
        let steps = changed.iter().filter_map(|name| scene.steps.get(name));
        steps.flat_map(|step| step.each_exit().filter_map(|(_, to)| to)).chain(&scene.start)
    });
    let is_as_it_was = |step: &&Name| {
        let at = TimeField::At.get(before, step);
        at.is_some()
            && after.steps.contains_key(step)
            && (is_deletion || TimeField::At.get(after, step) == at)
    };
    for step in followers.filter(is_as_it_was).cloned().collect::<BTreeSet<_>>() {
        let wire = arrival(after, &step);
        if let Some(pause) =
            of(before, &step).filter(|_| wire.is_some() && wire != arrival(before, &step))
        {
            set(after, &step, pause);
        }
    }
}
