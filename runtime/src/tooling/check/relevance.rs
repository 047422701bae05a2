//! What of a playthrough can still bear on the cues to come. Two that agree in all of it differ
//! only by a shift in time, so a search need not follow both.

use cuewire_shared::Time;
use cuewire_shared::time_expr::Edge;

use crate::program::{Act, ActorIx, Lane, Operand, Playable, Slot, SlotKind, StepIx};
use crate::schedule::Schedule;

/// A flow step's place in wire order, from 1; 0 stands for before the flow begins.
pub(super) type Rank = usize;

pub(super) struct Relevance<'a> {
    playable: Playable<'a>,
    /// Each time that something reads, and the last rank at which it is read.
    times: Vec<(Slot, Rank)>,
    /// Each actor that the flow moves, and the last rank at which it does.
    movers: Vec<(ActorIx, Rank)>,
    /// Up to this rank, a voice is yet to be placed by a `max`, and so perhaps by the clock.
    unplaced_voice: Option<Rank>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Situation {
    times: Vec<Option<Time>>,
    places: Vec<Option<[u64; 3]>>,
    /// The lines that are laid out and not over, with their starts.
    lines: Vec<(StepIx, Time)>,
    /// The present time, if a voice is still to sound. Every other finding only grows or shrinks
    /// with it, but whether two voices meet can turn on any one value.
    pub clock: Option<Time>,
}

impl Situation {
    /// What is still to be said, counted from now, which tells one lap of a loop from another.
    pub fn voices_ahead(&self) -> Option<Vec<(StepIx, Time)>> {
        let now = self.clock?;
        Some(self.lines.iter().map(|(step, start)| (*step, *start - now)).collect())
    }
}

fn is_voiced(playable: Playable<'_>, step: StepIx) -> bool {
    playable.say(step).and_then(|say| playable.clip(say.voice)).is_some()
}

impl<'a> Relevance<'a> {
    /// `ranks` is by step.
    pub fn new(playable: Playable<'a>, ranks: &[Rank]) -> Self {
        let program = playable.program;
        let slots = || (0..program.slot_count()).map(Slot::new);
        let own_rank = |slot| match program.slot_kind(slot) {
            SlotKind::Step(step, _) => ranks[step.0 as usize],
            SlotKind::Spare | SlotKind::Timing(_) => 0,
        };
        let has_max = |slot| {
            let own = match program.slot_kind(slot) {
                SlotKind::Step(step, Edge::Start) => playable.step(step).anchor.formula(),
                SlotKind::Step(..) | SlotKind::Spare => None,
                SlotKind::Timing(_) => program.derived(slot),
            };
            own.is_some_and(|formula| {
                formula.terms.iter().any(|(_, term)| matches!(term, Operand::Max(_)))
            })
        };
        // Inputs come first. A pinned step's other times wait for its start too.
        let mut known_at: Vec<_> = slots().map(own_rank).collect();
        let mut by_max: Vec<_> = slots().map(has_max).collect();
        let mut pending: Vec<_> = slots().collect();
        while let Some(slot) = pending.pop() {
            let (own, is_timing) = match program.slot_kind(slot) {
                SlotKind::Step(step, Edge::Start) => (Some([step.end(), step.duration()]), false),
                kind => (None, matches!(kind, SlotKind::Timing(_))),
            };
            for &next in program.dependents.of(slot).iter().chain(own.iter().flatten()) {
                let raised = (
                    known_at[next].max(known_at[slot]),
                    by_max[next] || (is_timing && by_max[slot]),
                );
                if raised != (known_at[next], by_max[next]) {
                    (known_at[next], by_max[next]) = raised;
                    pending.push(next);
                }
            }
        }
        let mut read_at: Vec<Option<Rank>> = slots()
            .map(|slot| program.dependents.of(slot).iter().map(|next| known_at[*next]).max())
            .collect();
        let (mut movers, mut unplaced_voice) = (vec![None; program.actors.len()], None);
        for (index, step) in program.indexed_steps() {
            let rank = Some(known_at[index.start()]);
            if step.lane == Lane::Flow {
                for formula in step.formulas() {
                    formula.for_each_slot(&mut |slot| read_at[slot] = read_at[slot].max(rank));
                }
                if let Act::Move(journeys) = &step.act {
                    journeys.iter().for_each(|journey| {
                        movers[journey.actor] = rank.max(movers[journey.actor])
                    });
                }
            } else if by_max[index.start()] && is_voiced(playable, index) {
                unplaced_voice = unplaced_voice.max(rank);
            }
        }
        Self {
            playable,
            times: slots().zip(read_at).filter_map(|(slot, rank)| Some((slot, rank?))).collect(),
            movers: (0..)
                .map(ActorIx)
                .zip(movers)
                .filter_map(|(actor, rank)| Some((actor, rank?)))
                .collect(),
            unplaced_voice,
        }
    }

    /// Of a playthrough that waits at `fork`, whose rank is `rank`.
    pub fn situation(&self, schedule: &Schedule, fork: StepIx, rank: Rank) -> Situation {
        let times = self.times.iter().filter(|(_, last)| *last >= rank);
        let movers = self.movers.iter().filter(|(_, last)| *last >= rank);
        let cues = schedule
            .cues
            .iter()
            .filter(|(_, cue)| cue.step != fork && self.playable.say(cue.step).is_some());
        let mut lines: Vec<_> = cues.map(|(_, cue)| (cue.step, cue.start)).collect();
        lines.sort();
        let minds_clock = self.unplaced_voice >= Some(rank)
            || lines.iter().any(|(step, _)| is_voiced(self.playable, *step));
        let places = movers
            .map(|(actor, _)| schedule.sent[*actor].map(|at| [at.x, at.y, at.z].map(f64::to_bits)));
        Situation {
            times: times.map(|(slot, _)| schedule.time_of(*slot)).collect(),
            places: places.collect(),
            lines,
            clock: minds_clock.then_some(schedule.now),
        }
    }
}
