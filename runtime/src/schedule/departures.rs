//! The `Move`s that have yet to begin, so that waiting for an arrival does not end before one.

use std::collections::BTreeSet;

use cuewire_shared::Time;

use super::Schedule;
use super::cues::CueId;
use crate::program::{ActorIx, Decider, Playable, Program, Step, StepIx};

/// By actor and start.
pub(super) type Departures = BTreeSet<(ActorIx, Time, CueId)>;

/// `None` if no step waits for an arrival.
pub(super) fn if_needed(program: &Program) -> Option<Departures> {
    let awaits_arrival =
        |step: &Step| matches!(step.act.facts().decider, Some(Decider::Arrival(_)));
    program.steps.iter().any(awaits_arrival).then(Departures::new)
}

pub(super) fn movers(playable: Playable<'_>, step: StepIx) -> impl Iterator<Item = ActorIx> {
    playable.step(step).act.facts().journeys.iter().map(|journey| journey.actor)
}

impl Schedule {
    /// Whether a `Move` of this actor is due, and has not begun.
    pub fn is_setting_off(&self, actor: ActorIx) -> bool {
        let Some(departures) = &self.departures else { return false };
        let mut from_first = departures.range((actor, Time::ZERO, CueId::default())..);
        from_first.next().is_some_and(|(who, start, _)| *who == actor && *start <= self.now)
    }

    /// Notes that a cue no longer waits to begin.
    pub fn depart(&mut self, playable: Playable<'_>, id: CueId) {
        let Some((departures, cue)) = self.departures.as_mut().zip(self.cues.get(id)) else {
            return;
        };
        for actor in movers(playable, cue.step) {
            departures.remove(&(actor, cue.start, id));
        }
    }
}
