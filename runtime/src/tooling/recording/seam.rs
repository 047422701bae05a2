//! Where a take is cut into sections: as it opens a gate, with no end or start still to come.

use std::hash::{DefaultHasher, Hash, Hasher};

use cuewire_shared::doc::Exit;
use cuewire_shared::{Point, Time, Value};

use crate::machine::Memory;
use crate::program::{ActorIx, SceneIx, StepIx};
use crate::tooling::forcing::Forcing;
use crate::tooling::take::Rehearsal;

/// One of a take's visits to a gate.
pub(super) type GateVisit = (SceneIx, StepIx, usize);

/// All that the timeline after a seam depends on, but for the times before it. Takes that agree in
/// this go on alike, unless a time is [tied](super::ties) across the seam.
#[derive(PartialEq)]
pub(super) struct Seam {
    pub gate: GateVisit,
    /// The steps whose cues go on.
    pub open: Vec<StepIx>,
    answer: (Exit, Option<Value>),
    memory: Memory,
    forcing: Forcing,
    sent: Vec<Option<Point>>,
    carried: Vec<(ActorIx, (ActorIx, Point))>,
    /// A hash of the way that it has come, and of what it has warned of.
    past: u64,
}

pub(super) fn gate_of(rehearsal: &Rehearsal) -> Option<GateVisit> {
    let machine = &rehearsal.machine;
    Some((machine.run.scene, machine.gate()?.step, rehearsal.intents.last()?.visit))
}

/// In the scene that the take began in, and at a gate that it is about to open.
pub(super) fn is_at_seam(rehearsal: &Rehearsal) -> bool {
    let machine = &rehearsal.machine;
    let schedule = &machine.run.schedule;
    machine.has_never_left()
        && schedule.now > Time::ZERO
        && !schedule.awaits_arrivals()
        && schedule.cues.iter().all(|(_, cue)| cue.begun && cue.end.is_none())
}

impl Seam {
    /// Steps from `compiled` on are left out of the way that it has come: edits have added them.
    pub fn of(rehearsal: &Rehearsal, compiled: StepIx) -> Option<Self> {
        let (machine, intent) = (&rehearsal.machine, rehearsal.intents.last()?);
        let (schedule, mut past) = (&machine.run.schedule, DefaultHasher::new());
        Vec::from_iter(schedule.lap().iter().filter(|it| **it < compiled).map(|it| it.0))
            .hash(&mut past);
        rehearsal.visits.iter().filter(|(it, _)| it.1 < compiled).for_each(|it| it.hash(&mut past));
        let states = machine.run.stage.actor_states.iter();
        states.for_each(|state| state.now().hold.as_ref().map(|hold| hold.by).hash(&mut past));
        let laps = (machine.laps.0, machine.laps.1 == machine.time());
        (laps, &rehearsal.chosen, &machine.warned).hash(&mut past);
        let mut open = Vec::from_iter(schedule.cues.iter().map(|(_, cue)| cue.step));
        open.sort();
        Some(Self {
            gate: gate_of(rehearsal).filter(|_| is_at_seam(rehearsal))?,
            open,
            answer: (intent.exit, intent.answer.clone()),
            memory: machine.memory.clone(),
            forcing: rehearsal.forcing.clone(),
            sent: schedule.sent.clone(),
            carried: schedule.carried.clone().into_iter().collect(),
            past: past.finish(),
        })
    }
}
