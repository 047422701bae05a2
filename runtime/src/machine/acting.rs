//! The first part of an instant: the flow's logic, in wire order.

use cuewire_shared::Time;
use cuewire_shared::doc::Exit;
use cuewire_shared::expr::World;

use super::memory::{Offered, Picks, Reader};
use super::perform::Payload;
use super::remote::Note;
use super::retrace::{Retracing, Turn};
use super::{Context, Machine, Mode, Spent};
use crate::program::act::Pick;
use crate::program::{Act, ActorIx, Decider, Playable, StepIx};
use crate::schedule::{CueId, Flow, Schedule, Serial};
use crate::stage::Gate;
use crate::story::Story;

#[derive(Clone, Debug)]
pub(super) struct Acted {
    pub serial: Serial,
    pub payload: Payload,
    pub skipped: bool,
}

impl Machine {
    /// Runs `read` over the variables, and warns if some result had to be replaced.
    pub(super) fn reading<T>(
        &mut self,
        cx: &mut Context<'_>,
        step: StepIx,
        read: impl FnOnce(&mut Reader<'_>) -> T,
    ) -> T {
        let project = &cx.story.bundle().project;
        let mut reader = Reader::new(&mut self.memory, project, cx.host);
        reader.step = Some((self.run.scene, step));
        let result = read(&mut reader);
        let Reader { had_no_result, outcomes, .. } = reader;
        if !outcomes.is_empty() {
            self.tell_outcomes(cx, step, &outcomes);
        }
        if had_no_result {
            self.warn_arithmetic(cx, step);
        }
        result
    }

    pub fn act(&mut self, cx: &mut Context<'_>) {
        let playable = self.playable(cx.story);
        let may_meet_barrier = self.may_meet_barrier(cx);
        while self.leaving.is_none() && self.retracing != Retracing::There {
            if may_meet_barrier && self.is_next_barred(cx, playable) {
                break;
            }
            let schedule = &mut self.run.schedule;
            let (cues, now) = (&schedule.cues, schedule.now);
            if let Some(id) =
                schedule.acting.pop_front_if(|id| cues.get(*id).is_none_or(|cue| cue.start <= now))
            {
                self.act_on(cx, playable, id);
            } else if let Flow::Returning { step, at } = schedule.flow
                && at <= now
            {
                schedule.lay_stretch(playable, Some(step));
            } else if let Some(exit) = self.exit_without_input(cx) {
                // A take has no early signals and no skip, so it waits at these.
                if may_meet_barrier
                    && matches!(self.decider(cx.story), Some(Decider::Signal(_) | Decider::Call(_)))
                {
                    self.tell_opening(cx, exit);
                }
                self.leave_fork_by(playable, exit);
            } else {
                break;
            }
        }
    }

    fn is_next_barred(&self, cx: &Context<'_>, playable: Playable<'_>) -> bool {
        let Schedule { acting, cues, now, .. } = &self.run.schedule;
        let next = acting.front().and_then(|id| Some((id.serial, cues.get(*id)?)));
        next.is_some_and(|(serial, cue)| {
            cue.start <= *now && self.barrier(cx, playable, serial, cue.step).is_some()
        })
    }

    pub(super) fn open_gate(&mut self, cx: &Context<'_>, playable: Playable<'_>, exit: Exit) {
        self.tell_opening(cx, exit);
        self.leave_fork_by(playable, exit);
    }

    fn leave_fork_by(&mut self, playable: Playable<'_>, exit: Exit) {
        self.unconcluded = true;
        // A skip that waited for an answer in vain is over.
        self.skip.take_if(|_| exit == Exit::Timeout && !self.skipping);
        if let Some(gate) = self.gate() {
            let waited = self.run.schedule.now - gate.start;
            self.run.trail.turn(Turn { fork: gate.step, exit, waited });
        }
        self.run.stage.gate.set(self.moment(), None);
        self.run.schedule.take_exit(playable, exit);
    }

    fn act_on(&mut self, cx: &mut Context<'_>, playable: Playable<'_>, id: CueId) {
        let Some(cue) = self.run.schedule.cues.get(id) else { return };
        let (index, start) = (cue.step, cue.start);
        if cue.starts_lap {
            self.run.trail.has_lapped = true;
            self.begin_lap();
        }
        let payload = match self.passes_over(id.serial, index) {
            true => self.perform_again(cx, playable, index),
            false => self.perform(cx, playable, index),
        };
        self.run.trail.latest = Some((index, start));
        if self.retracing == Retracing::To(index) {
            self.retracing = Retracing::There;
        }
        let step = playable.step(index);
        if let Act::Goto { .. } = step.act {
            self.leaving = Some(index);
        } else if let Flow::AtFork { cue, deadline } = self.run.schedule.flow
            && cue == id
        {
            let menu = if let Payload::Menu(menu) = &payload { Some(menu.clone()) } else { None };
            let gate = Gate { serial: id.serial, step: index, start, deadline, menu };
            self.run.stage.gate.set(self.moment(), Some(gate));
        }
        if let Payload::Menu(menu) = &payload {
            self.skipping &= !menu.has_open_option();
        }
        self.acted.push_back(Acted { serial: id.serial, payload, skipped: self.skipping });
    }

    /// Whether a cue is one of [`Self::done_ahead`], which then plays without a word to the game.
    pub(super) fn passes_over(&mut self, serial: Serial, step: StepIx) -> bool {
        let is_done = self.done_ahead.remove(&step);
        if is_done {
            self.delivered.insert(serial);
            self.spent.insert(serial, Spent { is_over: true, ..Spent::default() });
        }
        is_done
    }

    pub(super) fn begin_lap(&mut self) {
        self.done_ahead.clear();
        self.stop_skip_at_lap();
        if self.time() > self.laps.1 {
            self.laps = (self.laps.0 + 1, self.time());
        }
    }

    /// The exit that the present fork takes now, if it needs nothing from outside to do so.
    fn exit_without_input(&mut self, cx: &mut Context<'_>) -> Option<Exit> {
        let gate = self.gate().filter(|_| self.mode != Mode::Steered)?;
        let (step, is_new) =
            (gate.step, self.acted.back().is_some_and(|acted| acted.serial == gate.serial));
        let decider = self.decider(cx.story)?;
        let opens = match decider {
            Decider::Cases(cases) => {
                let case = self
                    .reading(cx, step, |reader| cases.iter().position(|when| when.holds(reader)));
                return Some(case.map_or(Exit::Next, Exit::Case));
            }
            Decider::Pick(pick) => {
                let serial = gate.serial;
                return Some(self.pick(cx, (serial, step), pick).map_or(Exit::Next, Exit::Case));
            }
            Decider::Choice => !gate.menu.as_ref()?.has_open_option(),
            Decider::Signal(signal) => self.memory.take_signal(signal),
            // Later it is looked at only when a variable changes, not at each cue that passes.
            Decider::Condition(_) => is_new && self.condition_holds(cx),
            Decider::Arrival(actor) => {
                !self.run.schedule.is_setting_off(actor) && self.has_arrived(cx.story)
            }
            Decider::Call(_) => {
                self.skipping || self.spent.get(&gate.serial).is_some_and(|spent| spent.is_over)
            }
            Decider::Click => return None,
        };
        self.skipping &= opens || matches!(decider, Decider::Arrival(_));
        opens.then_some(Exit::Next)
    }

    fn pick(&mut self, cx: &mut Context<'_>, cue: (Serial, StepIx), pick: &Pick) -> Option<usize> {
        let (program, scene) = (self.program(cx.story), self.run.scene);
        let step = &program.steps[cue.1];
        let remembered = self.memory.picks.remove(step.memory_id().as_str());
        let mut picks = remembered
            .unwrap_or_else(|| Picks { cases: Offered::by(program, step), ..Picks::default() });
        let case = self.reading(cx, cue.1, |reader| {
            let open = picks.past.open_cases(pick, reader);
            let own = match picks.past.candidates(pick, &open)[..] {
                [] => None,
                [only] => Some(only),
                ref several => Some(several[(reader.random() * several.len() as f64) as usize]),
            };
            let case = reader.host.picked(scene, cue, &open, own)?;
            picks.past.note(pick, &open, case);
            Some(case)
        });
        self.memory.picks.insert(step.memory_id().0.clone(), picks);
        self.tell_watcher(cx, cue.1, |step| Note::Picked(step, case));
        case
    }

    /// What the present fork waits for.
    #[inline(always)]
    pub(super) fn decider<'a>(&self, story: &'a Story) -> Option<Decider<'a>> {
        let step = self.gate()?.step;
        self.program(story).steps[step].act.facts().decider
    }

    /// Whether the flow waits for a condition that is now true.
    pub(super) fn condition_holds(&mut self, cx: &mut Context<'_>) -> bool {
        let waiting = self.gate().map(|gate| gate.step).zip(self.decider(cx.story));
        let Some((step, Decider::Condition(condition))) = waiting else { return false };
        if self.awaited_asks(cx.story).is_some_and(|asks| self.is_held || cx.host.is_behind(asks)) {
            self.has_told = true;
            return false;
        }
        self.reading(cx, step, |reader| condition.holds(reader))
    }

    /// Whether the flow waits for a condition that calls one of the game's functions.
    pub fn awaits_game_function(&self, story: &Story) -> bool {
        matches!(self.decider(story), Some(Decider::Condition(condition)) if condition.asks_the_game())
    }

    pub(super) fn awaited_actor(&self, story: &Story) -> Option<ActorIx> {
        if let Decider::Arrival(actor) = self.decider(story)? { Some(actor) } else { None }
    }

    /// When the actor that the flow waits for gets there, if the scene is moving them.
    pub(super) fn awaited_arrival(&self, story: &Story) -> Option<Time> {
        let actor = self.awaited_actor(story)?;
        let arrival = self.run.stage.arrival(self.program(story), actor);
        arrival.filter(|arrival| *arrival > self.run.schedule.now)
    }

    pub(super) fn has_arrived(&self, story: &Story) -> bool {
        let is_there =
            |actor| !self.travelling.contains_key(&actor) && self.awaited_arrival(story).is_none();
        self.awaited_actor(story).is_some_and(is_there)
    }
}
