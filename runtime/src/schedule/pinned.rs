//! Steps off the flow, and cues that stay open (rules 3, 5 and 6).

use std::collections::BTreeSet;

use cuewire_shared::Time;
use cuewire_shared::time_expr::Edge;

use super::Schedule;
use super::cues::{Cue, CueId};
use crate::program::{Anchor, Extent, Follow, Lane, Playable, SlotKind, StepIx};

impl Schedule {
    /// Lays out a step whose start has just become computable.
    pub(super) fn lay_pinned(&mut self, playable: Playable<'_>, index: StepIx) {
        let step = playable.step(index);
        let excluded = self.measuring.as_ref().is_some_and(|steps| !steps.contains(&index.0));
        if excluded || step.is_adrift() || self.visits[index].in_lap.is_some() {
            return;
        }
        let duration = self.known.get(index.duration());
        let anchor = match &step.anchor {
            Anchor::Wire => None,
            Anchor::At(at) => self.known.exactly(at),
            Anchor::EndsAt(end) => {
                self.known.exactly(end).map(|end| end - duration.unwrap_or_default())
            }
        };
        let wire = step.after.and_then(|before| self.wire_from(playable, before));
        let Some(wanted) = anchor.or(wire) else { return };
        let start = wanted.max(wire.unwrap_or(wanted)).max(self.earliest(playable, index));
        let id = self.start_cue(playable, index, start, start - wanted);
        match (&step.extent, duration) {
            (Extent::Natural, Some(length)) => drop(self.end_cue(playable, id, start + length)),
            _ => self.close_if_known(playable, index),
        }
    }

    fn wire_from(&mut self, playable: Playable<'_>, before: StepIx) -> Option<Time> {
        let start = self.known.get(before.start());
        match &playable.step(before).follow {
            Follow::AtStart => start,
            Follow::AtEnd => self.known.get(before.end()),
            Follow::After(delay) => {
                let delay = self.known.exactly(delay)?;
                self.mark_late(self.visits[before].latest?, -delay);
                Some(start? + delay.max(Time::ZERO))
            }
        }
    }

    /// Ends a step's open cue, or drops it, if its `until` or `length` is known.
    pub(super) fn close_if_known(&mut self, playable: Playable<'_>, index: StepIx) {
        let Some((id, cue)) = self.latest(index).filter(|(_, cue)| cue.end.is_none()) else {
            return;
        };
        let (step, start) = (playable.step(index), cue.start);
        let end = match &step.extent {
            Extent::Until(until) if self.known.has_inputs(index.end()) => self.known.exactly(until),
            Extent::Length(length) if self.known.has_inputs(index.duration()) => {
                self.known.exactly(length).map(|length| start + length)
            }
            _ => None,
        };
        let Some(end) = end else { return };
        let can_drop = step.lane == Lane::Pinned && matches!(step.extent, Extent::Until(_));
        if can_drop && end <= start && !self.has_started(cue) {
            self.drop_cue(playable, id, index);
        } else {
            self.end_as_written(playable, id, index, end);
        }
    }

    fn has_started(&self, cue: &Cue) -> bool {
        cue.begun || (cue.start <= self.now && cue.laid_at < self.now)
    }

    /// Rule 6: drops a cue, with all that is pinned to it and has not started.
    fn drop_cue(&mut self, playable: Playable<'_>, id: CueId, step: StepIx) {
        let program = playable.program;
        let mut doomed = vec![(id, step)];
        let mut seen = BTreeSet::new();
        while let Some((id, step)) = doomed.pop() {
            let mut slots = vec![step.start(), step.end()];
            slots.extend(self.duration_is_per_visit(playable, step).then_some(step.duration()));
            self.depart(playable, id);
            self.cues.remove(id);
            self.forget(playable, step);
            while let Some(slot) = slots.pop() {
                for &dependent in
                    program.dependents.of(slot).iter().filter(|slot| seen.insert(**slot))
                {
                    if program.derived(dependent).is_some() {
                        slots.push(dependent);
                    } else if let SlotKind::Step(pinned, Edge::Start) = program.slot_kind(dependent)
                        && let Some((other, cue)) = self.latest(pinned)
                        && other > id
                        && !self.has_started(cue)
                    {
                        doomed.push((other, pinned));
                    }
                }
            }
        }
    }
}
