//! Decides when each cue starts and ends. docs/reference/timing.md has the rules cited here.
//!
//! It knows nothing of variables or of the stage: the machine tells it which exit a fork takes.

mod cues;
mod departures;
#[cfg(feature = "internal-tooling")]
mod edits;
mod flow;
mod known;
mod pinned;
mod queue;
mod sending;
mod template;

use std::collections::{BTreeMap, VecDeque};

use cuewire_shared::time_expr::Edge;
use cuewire_shared::{Point, Time, limits};
use serde::{Deserialize, Serialize};

use crate::program::Length;
use crate::program::{
    Act, ActorIx, Extent, Lane, Playable, Program, ScopeIx, Slot, SlotKind, Step, StepIx,
};
use departures::{Departures, movers};
use known::Known;

pub(crate) use cues::{Cue, CueId, Cues, Due, Serial};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Schedule {
    /// From the scene's start, as are all times here.
    pub now: Time,
    pub cues: Cues,
    pub flow: Flow,
    /// The flow's cues that have yet to act, in order.
    pub acting: VecDeque<CueId>,
    pub marks: Vec<Point>,
    /// Where the flow last sent each actor.
    pub sent: Vec<Option<Point>>,
    /// What the flow has had picked up: by whom, and how far from them it is.
    pub carried: BTreeMap<ActorIx, (ActorIx, Point)>,
    /// What the machine has yet to hear of.
    pub notices: Vec<Notice>,
    departures: Option<Departures>,
    known: Known,
    visits: Vec<Visit>,
    /// The steps laid out in this lap, in order.
    lap: Vec<StepIx>,
    stretch: u64,
    /// The instant at which cues were last laid out, and the first of them.
    burst: (Time, Serial),
    /// All that follows from a time past the limit is past it too, so only the first is told.
    #[serde(skip)]
    is_past_limit: bool,
    /// Templates that end once the steps in them are laid out, innermost last.
    #[serde(skip)]
    closing: Vec<template::Closing>,
    /// While a template is measured, the steps that may be laid out.
    #[serde(skip)]
    measuring: Option<std::ops::Range<u32>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Flow {
    /// The stretch ends in this gate, `Branch` or `Goto`, which gives up at the deadline.
    AtFork {
        cue: CueId,
        deadline: Option<Time>,
    },
    /// The stretch ends before a step that it already holds.
    Returning {
        step: StepIx,
        at: Time,
    },
    Ended(Time),
    Stuck(StepIx),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Notice {
    Late(StepIx, Time),
    UnknownTime(StepIx, Field),
    /// This time lies further ahead than any may.
    PastLimit(Slot),
    /// The end of a cue that has begun is now known.
    Closed(CueId),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Field {
    At,
    EndsAt,
    Length,
    Until,
    Sync,
    Timeout,
}

/// What is remembered of one step.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Visit {
    latest: Option<CueId>,
    /// Its place in `lap`, while `latest` belongs to this lap.
    in_lap: Option<u32>,
    stretch: u64,
    /// When the flow last came to it, and how often at that instant.
    arrivals: (Time, u32),
}

impl Schedule {
    /// A schedule with the steps that are pinned to fixed times, and no flow yet.
    pub fn new(
        playable: Playable<'_>,
        marks: Vec<Point>,
        sent: Vec<Option<Point>>,
        first: Serial,
    ) -> Self {
        let program = playable.program;
        let mut schedule = Self {
            now: Time::ZERO,
            cues: Cues::default(),
            flow: Flow::Ended(Time::ZERO),
            acting: VecDeque::new(),
            marks,
            sent,
            carried: BTreeMap::new(),
            notices: Vec::new(),
            departures: departures::if_needed(program),
            known: Known::new(program),
            visits: vec![Visit::default(); program.steps.len()],
            lap: Vec::new(),
            stretch: 0,
            burst: (Time::ZERO, first),
            is_past_limit: false,
            closing: Vec::new(),
            measuring: None,
        };
        schedule.cues.next_serial = first;
        schedule.hand_out_props(program, ScopeIx::ROOT);
        let (mut ready, mut lengths) = (VecDeque::new(), Vec::with_capacity(program.steps.len()));
        for (index, step) in program.indexed_steps() {
            ready.extend((step.lane != Lane::Flow).then_some(index.start()));
            match step.extent {
                Extent::Natural => {
                    lengths.extend(playable.natural_length(index).map(|it| (index, it)))
                }
                Extent::Length(_) => ready.push_back(index.duration()),
                Extent::Until(_) => {}
            }
        }
        let timings = (0..program.timings.len()).map(|timing| program.timing_slot(timing));
        ready.extend(timings.filter(|slot| program.derived(*slot).is_some()));
        ready.retain(|slot| schedule.known.has_inputs(*slot));
        schedule.known.ready = ready;
        // Rule 2: a duration that depends on no visit is always known.
        for (index, length) in lengths {
            schedule.learn(program, index.duration(), length);
        }
        schedule.measure_templates(playable);
        schedule.settle(playable);
        schedule
    }

    /// The next instant at which the schedule has something to do.
    pub fn next_time(&self) -> Option<Time> {
        let flow = match self.flow {
            Flow::Returning { at, .. } | Flow::Ended(at) => Some(at).filter(|at| *at > self.now),
            Flow::AtFork { .. } | Flow::Stuck(_) => None,
        };
        self.cues.next_time().into_iter().chain(flow).min()
    }

    /// For one that was read from a save.
    pub fn is_valid(&self, program: &Program) -> bool {
        self.visits.len() == program.steps.len()
            && self.marks.len() == program.marks.len()
            && self.sent.len() == program.actors.len()
            && self.burst.1 <= self.cues.next_serial
            && self.cues.is_valid()
            && self.known.is_valid(program)
    }

    /// Rule 9.
    pub fn is_over(&self) -> bool {
        matches!(self.flow, Flow::Ended(at) if at <= self.now) && self.cues.next_time().is_none()
    }

    /// When the scene ends, once no fork can change that.
    pub fn end(&self, playable: Playable<'_>) -> Option<Time> {
        match self.flow {
            Flow::Ended(at) => {
                let ends = self.cues.iter().map(|(_, cue)| cue.end.unwrap_or(cue.start));
                Some(ends.fold(at, Time::max))
            }
            Flow::AtFork { cue, .. } => {
                let Cue { step, start, .. } = *self.cues.get(cue)?;
                matches!(playable.step(step).act, Act::Goto { .. }).then_some(start)
            }
            Flow::Returning { .. } | Flow::Stuck(_) => None,
        }
    }

    /// A step's newest cue, unless that is over or dropped.
    pub fn latest(&self, step: StepIx) -> Option<(CueId, &Cue)> {
        let id = self.visits[step].latest?;
        Some((id, self.cues.get(id)?))
    }

    pub fn is_of_this_lap(&self, serial: Serial, step: StepIx) -> bool {
        let visit = &self.visits[step];
        visit.in_lap.is_some() && visit.latest.is_some_and(|latest| latest.serial == serial)
    }

    /// The cues of earlier laps that have yet to begin.
    pub fn left_waiting(&self) -> impl Iterator<Item = (CueId, &Cue)> {
        self.cues.iter().filter(|(id, cue)| !cue.begun && !self.is_of_this_lap(id.serial, cue.step))
    }

    /// Whether a step has begun in this lap.
    pub fn has_played(&self, step: StepIx) -> bool {
        self.visits[step].in_lap.is_some() && self.latest(step).is_none_or(|(_, cue)| cue.begun)
    }

    /// When the flow comes to its next step, or ends, if no fork stands in the way.
    pub fn flow_goes_on(&self) -> Option<Time> {
        let next = self.acting.iter().find_map(|id| self.cues.get(*id)).map(|cue| cue.start);
        next.or(match self.flow {
            Flow::Returning { at, .. } | Flow::Ended(at) => Some(at),
            Flow::AtFork { .. } | Flow::Stuck(_) => None,
        })
    }

    #[cfg(feature = "internal-tooling")]
    pub fn time_of(&self, slot: Slot) -> Option<Time> {
        self.known.get(slot)
    }

    fn learn(&mut self, program: &Program, slot: Slot, value: Time) {
        self.check_limit(slot, value);
        self.known.set(program, slot, value);
    }

    /// The limit counts from now, since a scene may loop or wait for any time.
    fn check_limit(&mut self, slot: Slot, value: Time) {
        if value.max(-value) > self.now + limits::TIME
            && !std::mem::replace(&mut self.is_past_limit, true)
        {
            self.notices.push(Notice::PastLimit(slot));
        }
    }

    fn open_cue(&self, step: StepIx) -> Option<CueId> {
        self.latest(step).filter(|(_, cue)| cue.end.is_none()).map(|(id, _)| id)
    }

    /// Rule 3: works out all that the newly known times allow.
    fn settle(&mut self, playable: Playable<'_>) {
        self.follow_ready(playable);
        while let Some(closing) = self.closing.pop() {
            self.close_template(playable, closing);
            self.follow_ready(playable);
        }
    }

    fn follow_ready(&mut self, playable: Playable<'_>) {
        let program = playable.program;
        while let Some(slot) = self.known.ready.pop_front() {
            if !self.known.has_inputs(slot) {
                continue;
            }
            let derived = program.derived(slot).and_then(|formula| self.known.exactly(formula));
            match (program.slot_kind(slot), derived) {
                (SlotKind::Timing(_), Some(value)) => self.learn(program, slot, value),
                (SlotKind::Step(..), Some(length)) => {
                    self.learn(program, slot, length.max(Time::ZERO))
                }
                (SlotKind::Step(step, Edge::Start), _) => self.lay_pinned(playable, step),
                (SlotKind::Step(step, Edge::End), _) => self.close_if_known(playable, step),
                _ => {}
            }
        }
    }

    /// The earliest that a step may start: now, and no sooner than its template.
    fn earliest(&self, playable: Playable<'_>, step: StepIx) -> Time {
        let user = playable.program.scopes[playable.step(step).origin.scope].used_by;
        user.and_then(|user| self.known.get(user.start()))
            .map_or(self.now, |start| start.max(self.now))
    }

    /// Makes a cue, `late` after it was wanted, and its start known.
    fn start_cue(
        &mut self,
        playable: Playable<'_>,
        step: StepIx,
        start: Time,
        late: Time,
    ) -> CueId {
        // Rule 5: laying a step out again ends its open cue, for good.
        if let Some(open) = self.open_cue(step) {
            self.end_cue(playable, open, start);
        }
        let id = self.cues.add(step, start, self.now);
        if let Some(departures) = &mut self.departures {
            departures.extend(movers(playable, step).map(|actor| (actor, start, id)));
        }
        self.mark_late(id, late);
        let visit = &mut self.visits[step];
        (visit.latest, visit.in_lap) = (Some(id), Some(self.lap.len() as u32));
        self.lap.push(step);
        self.learn(playable.program, step.start(), start);
        id
    }

    fn mark_late(&mut self, id: CueId, amount: Time) {
        match self.cues.get_mut(id).filter(|_| amount > Time::ZERO) {
            Some(cue) if cue.begun => self.notices.push(Notice::Late(cue.step, amount)),
            Some(cue) => cue.late = cue.late.max(amount),
            None => {}
        }
    }

    /// Ends a cue as near to `wanted` as rule 7 allows, and returns how much later that is.
    fn end_cue(&mut self, playable: Playable<'_>, id: CueId, wanted: Time) -> Time {
        let Some(&Cue { step, start, begun, .. }) = self.cues.get(id) else { return Time::ZERO };
        let end = wanted.max(start).max(self.now);
        self.cues.set_end(id, end);
        self.notices.extend(begun.then_some(Notice::Closed(id)));
        // A cue of an earlier lap ends unseen: its step's times stay unknown (rule 4).
        if self.visits[step].in_lap.is_some() {
            self.learn(playable.program, step.end(), end);
            if self.known.get(step.duration()).is_none() {
                self.learn(playable.program, step.duration(), end - start);
            }
        }
        if let Act::Use(_) = playable.step(step).act {
            self.closing.push((step, id, end));
        }
        end - wanted
    }

    /// Ends a cue where its `until` or `length` says, with a warning if that cannot be.
    fn end_as_written(&mut self, playable: Playable<'_>, id: CueId, step: StepIx, wanted: Time) {
        let late = self.end_cue(playable, id, wanted);
        let Step { act, extent, .. } = playable.step(step);
        if !matches!((act, extent), (Act::Wait | Act::Linger(_), Extent::Until(_))) {
            self.mark_late(id, late);
        }
    }

    /// Rule 4: forgets the times of the steps from this place in the lap on.
    fn forget_from(&mut self, playable: Playable<'_>, place: u32) {
        while self.lap.len() > place as usize
            && let Some(step) = self.lap.pop()
        {
            self.visits[step].in_lap = None;
            self.forget(playable, step);
        }
    }

    fn forget(&mut self, playable: Playable<'_>, step: StepIx) {
        self.known.unset(playable.program, step.start());
        self.known.unset(playable.program, step.end());
        if self.duration_is_per_visit(playable, step) {
            self.known.unset(playable.program, step.duration());
        }
    }

    fn duration_is_per_visit(&self, playable: Playable<'_>, step: StepIx) -> bool {
        match (&playable.step(step).extent, playable.step(step).act.facts().length) {
            (Extent::Length(_), _) => !self.known.has_inputs(step.duration()),
            (Extent::Until(_), _) => true,
            (Extent::Natural, Length::Template(instance)) => instance.inline,
            (Extent::Natural, _) => playable.natural_length(step).is_none(),
        }
    }
}
