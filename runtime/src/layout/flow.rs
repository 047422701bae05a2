//! Lays out the flow, one stretch at a time (rule 1).

use cuewire_shared::doc::Exit;
use cuewire_shared::{Time, limits};

use super::cues::{Cue, CueId};
use super::{Field, Flow, Layout, News};
use crate::program::{Act, Anchor, Extent, Follow, Formula, Program, Script, StepIx};

/// A loop of many steps would fill memory long before one of them had its 100,000 visits.
const MOST_CUES_AT_ONCE: u64 = 2_000_000;

impl Layout {
    /// Lays out a stretch that begins now, with `first`.
    pub fn lay_stretch(&mut self, script: Script<'_>, first: Option<StepIx>) {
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
            if self.is_stuck_at(script, step, wire) {
                break Flow::Stuck(step);
            }
            let (cue, start) = self.lay_flow_step(script, step, wire);
            if script.step(step).is_fork() {
                let timeout = script.step(step).timeout.as_deref();
                let after =
                    timeout.and_then(|(after, _)| self.field(script, step, Field::Timeout, after));
                break Flow::AtFork {
                    cue,
                    deadline: after.map(|after| self.delayed(cue, start, after)),
                };
            }
            wire = match &script.step(step).follow {
                Follow::AtStart => start,
                Follow::AtEnd => self.known.get(step.end()).unwrap_or(start),
                Follow::After(delay) => match self.field(script, step, Field::Sync, delay) {
                    Some(delay) => self.delayed(cue, start, delay),
                    None => self.known.get(step.end()).unwrap_or(start),
                },
            };
            next = script.step(step).next;
        };
    }

    /// Leaves the fork that the flow waits at, now.
    pub fn take_exit(&mut self, script: Script<'_>, exit: Exit) {
        let Flow::AtFork { cue, .. } = self.flow else { return };
        let Some(&Cue { step, end, .. }) = self.cues.get(cue) else { return };
        if end.is_none() {
            self.end_cue(script, cue, self.now);
            self.settle(script);
        }
        self.lay_stretch(script, script.step(step).target(exit));
    }

    /// Rule 8.
    fn is_stuck_at(&mut self, script: Script<'_>, step: StepIx, wire: Time) -> bool {
        let (instant, count) = &mut self.visits[step].arrivals;
        *count = if std::mem::replace(instant, wire) == wire { *count + 1 } else { 1 };
        let burst = self.cues.next_serial.0 - self.burst.1.0;
        *count >= limits::VISITS_AT_ONCE
            || burst > MOST_CUES_AT_ONCE + 2 * script.program.steps.len() as u64
    }

    fn delayed(&mut self, cue: CueId, start: Time, delay: Time) -> Time {
        self.mark_late(cue, -delay);
        start + delay.max(Time::ZERO)
    }

    /// Rule 5: the flow never waits for an unknown time.
    fn field(
        &mut self,
        script: Script<'_>,
        step: StepIx,
        field: Field,
        formula: &Formula,
    ) -> Option<Time> {
        let value = self.known.leniently(script.program, formula);
        match value {
            Some(value) => self.check_limit(step.end(), value),
            None => self.news.push(News::UnknownTime(step, field)),
        }
        value
    }

    fn lay_flow_step(&mut self, script: Script<'_>, index: StepIx, wire: Time) -> (CueId, Time) {
        let step = script.step(index);
        let last_visit = self.visits[index].in_lap;
        if let Some(place) = last_visit {
            self.forget_from(script, place);
        }
        let travel = self.send_actors(script.program, &step.act);
        let natural = match &step.act {
            Act::Move(_) => Some(travel.iter().copied().max().unwrap_or_default()),
            Act::Use(_) => self.known.get(index.duration()),
            _ => script.natural_length(index),
        };
        let wanted = match &step.anchor {
            Anchor::Wire => None,
            Anchor::At(at) => self.field(script, index, Field::At, at),
            Anchor::EndsAt(end) => {
                let length = match &step.extent {
                    Extent::Length(length) => self.field(script, index, Field::Length, length),
                    _ => None,
                };
                let length = length.or(natural).unwrap_or_default().max(Time::ZERO);
                self.field(script, index, Field::EndsAt, end).map(|end| end - length)
            }
        };
        let mut start = wanted.map_or(wire, |wanted| wanted.max(wire));
        if let Act::Return(user) = step.act {
            start = self.leave_template(script, user, wire);
        }
        let id = self.start_cue(
            script,
            index,
            start,
            wanted.map_or(Time::ZERO, |wanted| start - wanted),
        );
        if let Some(cue) = self.cues.get_mut(id) {
            (cue.starts_lap, cue.travel) = (last_visit.is_some(), travel);
        }
        self.acting.push_back(id);
        self.settle(script);
        if !step.is_gate {
            self.end_flow_cue(script, index, start, natural);
            self.settle(script);
        }
        (id, start)
    }

    fn end_flow_cue(
        &mut self,
        script: Script<'_>,
        index: StepIx,
        start: Time,
        natural: Option<Time>,
    ) {
        self.close_if_known(script, index);
        let (Some(id), step) = (self.open_cue(index), script.step(index)) else { return };
        let written = match (&step.extent, &step.follow) {
            (Extent::Natural, _) => None,
            (Extent::Until(until), Follow::AtEnd) => self.field(script, index, Field::Until, until),
            (Extent::Length(length), Follow::AtEnd) => {
                self.field(script, index, Field::Length, length).map(|length| start + length)
            }
            // The flow does not wait for it, so it can stay open.
            _ => return,
        };
        if let Some(end) = written.or(natural.map(|length| start + length)) {
            self.end_as_written(script, id, index, end);
        }
    }

    /// Notes where a step sends its actors, and returns the time that each takes to get there.
    fn send_actors(&mut self, program: &Program, act: &Act) -> Box<[Time]> {
        match act {
            Act::Move(journeys) => {
                let times = journeys.iter().map(|journey| {
                    let from = self.sent[journey.actor].replace(journey.target(&self.marks));
                    journey.travel_time(from, &self.marks)
                });
                return times.collect();
            }
            Act::Place(placements) => {
                for placed in placements {
                    let to = placed.to.map(|to| to.resolve(&self.marks));
                    self.sent[placed.actor] = to.or(self.sent[placed.actor]);
                }
            }
            // A template's own actors begin afresh at each visit.
            Act::Use(instance) => {
                for (index, actor) in program.actors_of(instance.scope) {
                    self.sent[index] = actor.start.map(|start| start.resolve(&self.marks));
                }
            }
            _ => {}
        }
        Box::default()
    }
}
