//! Lays out the flow, one stretch at a time (rule 1).

use cuewire_shared::doc::Exit;
use cuewire_shared::{Time, limits};

use super::cues::{Cue, CueId};
use super::{Field, Flow, Notice, Schedule};
use crate::program::Length;
use crate::program::{Act, Anchor, Extent, Follow, Formula, Playable, StepIx};

/// A loop of many steps would fill memory long before one of them had its 100,000 visits.
const MOST_CUES_AT_ONCE: u64 = 2_000_000;

impl Schedule {
    /// Lays out a stretch that begins now, with `first`.
    pub fn lay_stretch(&mut self, playable: Playable<'_>, first: Option<StepIx>) {
        self.stretch += 1;
        if self.burst.0 != self.now {
            self.burst = (self.now, self.cues.next_serial);
        }
        let (mut next, mut wire) = (first, self.now);
        self.flow = loop {
            let Some(step) = next else { break Flow::Ended(wire) };
            if std::mem::replace(&mut self.visits[step].stretch, self.stretch) == self.stretch {
                break Flow::Returning { step, at: wire };
            }
            if self.is_stuck_at(playable, step, wire) {
                break Flow::Stuck(step);
            }
            let (cue, start) = self.lay_flow_step(playable, step, wire);
            if playable.step(step).is_fork() {
                let timeout = playable.step(step).timeout.as_deref();
                let after = timeout
                    .and_then(|(after, _)| self.field(playable, step, Field::Timeout, after));
                break Flow::AtFork {
                    cue,
                    deadline: after.map(|after| self.delayed(cue, start, after)),
                };
            }
            wire = match &playable.step(step).follow {
                Follow::AtStart => start,
                Follow::AtEnd => self.known.get(step.end()).unwrap_or(start),
                Follow::After(delay) => match self.field(playable, step, Field::Sync, delay) {
                    Some(delay) => self.delayed(cue, start, delay),
                    None => self.known.get(step.end()).unwrap_or(start),
                },
            };
            next = playable.step(step).next;
        };
    }

    /// Leaves the fork that the flow waits at, now.
    pub fn take_exit(&mut self, playable: Playable<'_>, exit: Exit) {
        let Flow::AtFork { cue, .. } = self.flow else { return };
        let Some(&Cue { step, end, .. }) = self.cues.get(cue) else { return };
        if end.is_none() {
            self.end_cue(playable, cue, self.now);
            self.settle(playable);
        }
        self.lay_stretch(playable, playable.step(step).target(exit));
    }

    /// Rule 8.
    fn is_stuck_at(&mut self, playable: Playable<'_>, step: StepIx, wire: Time) -> bool {
        let (instant, count) = &mut self.visits[step].arrivals;
        *count = if std::mem::replace(instant, wire) == wire { *count + 1 } else { 1 };
        let burst = self.cues.next_serial.0 - self.burst.1.0;
        *count >= limits::VISITS_AT_ONCE
            || burst > MOST_CUES_AT_ONCE + 2 * playable.program.steps.len() as u64
    }

    fn delayed(&mut self, cue: CueId, start: Time, delay: Time) -> Time {
        self.mark_late(cue, -delay);
        start + delay.max(Time::ZERO)
    }

    /// Rule 5: the flow never waits for an unknown time.
    fn field(
        &mut self,
        playable: Playable<'_>,
        step: StepIx,
        field: Field,
        formula: &Formula,
    ) -> Option<Time> {
        let value = self.known.leniently(playable.program, formula);
        match value {
            Some(value) => self.check_limit(step.end(), value),
            None => self.notices.push(Notice::UnknownTime(step, field)),
        }
        value
    }

    fn lay_flow_step(
        &mut self,
        playable: Playable<'_>,
        index: StepIx,
        wire: Time,
    ) -> (CueId, Time) {
        let step = playable.step(index);
        let last_visit = self.visits[index].in_lap;
        if let Some(place) = last_visit {
            self.forget_from(playable, place);
        }
        let travel = self.send_actors(playable.program, &step.act);
        let natural = match step.act.facts().length {
            Length::Travel => Some(travel.iter().copied().max().unwrap_or_default()),
            Length::Template(_) => self.known.get(index.duration()),
            // It was worked out as the scene began.
            Length::Line(_) if matches!(step.extent, Extent::Natural) => {
                self.known.get(index.duration())
            }
            _ => playable.natural_length(index),
        };
        let wanted = match &step.anchor {
            Anchor::Wire => None,
            Anchor::At(at) => self.field(playable, index, Field::At, at),
            Anchor::EndsAt(end) => {
                let length = match &step.extent {
                    Extent::Length(length) => self.field(playable, index, Field::Length, length),
                    _ => None,
                };
                let length = length.or(natural).unwrap_or_default().max(Time::ZERO);
                self.field(playable, index, Field::EndsAt, end).map(|end| end - length)
            }
        };
        let mut start = wanted.map_or(wire, |wanted| wanted.max(wire));
        if let Act::Return(user) = step.act {
            start = self.leave_template(playable, user, wire);
        }
        let id = self.start_cue(
            playable,
            index,
            start,
            wanted.map_or(Time::ZERO, |wanted| start - wanted),
        );
        if let Some(cue) = self.cues.get_mut(id) {
            (cue.starts_lap, cue.travel) = (last_visit.is_some(), travel);
        }
        self.acting.push_back(id);
        self.settle(playable);
        if !step.is_gate {
            self.end_flow_cue(playable, index, start, natural);
            self.settle(playable);
        }
        (id, start)
    }

    fn end_flow_cue(
        &mut self,
        playable: Playable<'_>,
        index: StepIx,
        start: Time,
        natural: Option<Time>,
    ) {
        self.close_if_known(playable, index);
        let (Some(id), step) = (self.open_cue(index), playable.step(index)) else { return };
        let written = match (&step.extent, &step.follow) {
            (Extent::Natural, _) => None,
            (Extent::Until(until), Follow::AtEnd) => {
                self.field(playable, index, Field::Until, until)
            }
            (Extent::Length(length), Follow::AtEnd) => {
                self.field(playable, index, Field::Length, length).map(|length| start + length)
            }
            // The flow does not wait for it, so it can stay open.
            _ => return,
        };
        if let Some(end) = written.or(natural.map(|length| start + length)) {
            self.end_as_written(playable, id, index, end);
        }
    }
}
