//! The second part of an instant: cues begin and end, and events go out.

use cuewire_shared::doc::Exit;
use cuewire_shared::{Time, limits};

use super::acting::Acted;
use super::hearing::Barrier;
use super::perform::{self, Payload};
use super::{Context, Machine, Mode, Run};
use crate::event::EventKind;
use crate::program::{Act, Lane, Playable, StepIx};
use crate::schedule::{CueId, Due, Flow, Notice, Serial};
use crate::stage::{Age, CueStart};

impl Machine {
    pub fn conclude(&mut self, cx: &mut Context<'_>) {
        let mut counted_a_visit = false;
        while !self.is_held && std::mem::take(&mut self.unconcluded) && !self.is_finished() {
            let playable = self.playable(cx.story);
            let deadline =
                self.gate().and_then(|gate| gate.deadline).filter(|_| self.mode != Mode::Steered);
            if deadline.is_some_and(|deadline| deadline <= self.run.schedule.now) {
                self.open_gate(cx, playable, Exit::Timeout);
                self.act(cx);
                continue;
            }
            if let (Flow::Stuck(step), true) =
                (self.run.schedule.flow, self.run.schedule.acting.is_empty())
            {
                return self.give_up(cx, step);
            }
            let Run { schedule, stage, .. } = &mut self.run;
            if stage.ending.is_none() {
                stage.ending = schedule.end(playable).map(|end| (end, schedule.now));
            }
            if let Some((serial, barrier)) = self.play_due_cues(cx, playable, &mut counted_a_visit)
            {
                match barrier {
                    Barrier::Breakpoint(step) => self.stop_before(cx, serial, step),
                    Barrier::Asks(asks) if self.hold_if_behind(cx, asks) => {}
                    Barrier::Asks(_) => {
                        (self.cleared, self.unconcluded) = (Some(serial), true);
                        self.act(cx);
                    }
                }
                continue;
            }
            let mut looks = std::mem::take(&mut counted_a_visit);
            match self.awaited_asks(cx.story).filter(|_| self.has_told || looks) {
                Some(asks) if self.hold_if_behind(cx, asks) => return self.has_told = true,
                asks => (looks, self.has_told) = (looks || asks.is_some(), false),
            }
            if self.leaving.is_some_and(|goto| self.hold_if_loading(cx, goto)) {
                return;
            } else if let Some(goto) = self.leaving.take() {
                self.go_to_scene(cx, goto);
            } else if self.mode != Mode::Steered
                && (self.has_arrived(cx.story) || (looks && self.condition_holds(cx)))
            {
                self.open_gate(cx, playable, Exit::Next);
                self.act(cx);
            } else if self.run.schedule.is_over() {
                self.finish(cx);
            }
        }
    }

    /// Notes whether a pinned step began whose visits some expression reads. Stops short of a cue
    /// that is barred, and returns it.
    fn play_due_cues(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        counted_a_visit: &mut bool,
    ) -> Option<(Serial, Barrier)> {
        let (now, may_meet_barrier) = (self.run.schedule.now, self.may_meet_barrier(cx));
        self.take_notices(cx, playable);
        self.fire_due_events(cx);
        // What the flow has done goes out before a hold, since no save could keep it half told.
        let mut put_off: Vec<Due> = Vec::new();
        loop {
            let cues = &mut self.run.schedule.cues;
            if self.acted.is_empty() {
                put_off.drain(..).for_each(|due| cues.put_back(due));
            }
            let next =
                may_meet_barrier.then(|| self.run.schedule.cues.next_to_begin(now)).flatten();
            let asking = next.and_then(|(serial, step)| {
                Some((serial, self.barrier(cx, playable, serial, step)?))
            });
            if asking.is_some() && self.acted.is_empty() {
                return asking;
            }
            let Some(due) = self.run.schedule.cues.pop_due(now) else {
                if put_off.is_empty() {
                    break;
                }
                self.acted.clear();
                continue;
            };
            if asking.is_some() || put_off.iter().any(|own| own.cue == due.cue) {
                put_off.push(due);
            } else if due.is_end {
                self.end_cue(cx, playable, due.cue);
            } else {
                let step = self.run.schedule.cues.get(due.cue).map(|cue| playable.step(cue.step));
                *counted_a_visit |=
                    step.is_some_and(|s| s.lane != Lane::Flow && cx.story.counts(s));
                self.begin_cue(cx, playable, due.cue);
            }
        }
        self.fire_due_events(cx);
        self.run.stage.tidy_dialogue(playable, self.moment());
        None
    }

    fn take_notices(&mut self, cx: &mut Context<'_>, playable: Playable<'_>) {
        let mut notices = std::mem::take(&mut self.run.schedule.notices);
        for notice in notices.drain(..) {
            match notice {
                Notice::Late(step, amount) => self.warn_late(cx, step, amount),
                Notice::UnknownTime(step, field) => self.warn_unknown_time(cx, step, field),
                Notice::PastLimit(slot) => self.report_past_limit(cx, slot),
                Notice::Closed(id) => {
                    if let Some(cue) = self.run.schedule.cues.get(id) {
                        self.run.stage.close(playable, id.serial, cue, self.run.schedule.now);
                    }
                }
            }
        }
        // Every gate has one, so the list keeps its memory.
        self.run.schedule.notices = notices;
    }

    fn begin_cue(&mut self, cx: &mut Context<'_>, playable: Playable<'_>, id: CueId) {
        let Some(cue) = self.run.schedule.cues.get_mut(id) else { return };
        cue.begun = true;
        let (index, late) = (cue.step, cue.late);
        self.run.schedule.depart(playable, id);
        let Acted { mut payload, skipped, .. } =
            match self.acted.pop_front_if(|acted| acted.serial == id.serial) {
                Some(acted) => acted,
                None => Acted {
                    serial: id.serial,
                    payload: match self.passes_over(id.serial, index)
                        || self.delivered.contains(&id.serial)
                    {
                        true => self.perform_again(cx, playable, index),
                        false => self.perform(cx, playable, index),
                    },
                    skipped: self.skipping,
                },
            };
        if let Payload::Given(given) = &mut payload
            && let Some(had) = self.spent.get_mut(&id.serial).and_then(|spent| spent.task.take())
        {
            super::requests::put_back(playable, index, given, &had);
        }
        if late > Time::ZERO {
            self.warn_late(cx, index, late);
        }
        let is_shown = !playable.step(index).is_hidden();
        let is_undelivered = is_shown && !self.delivered.remove(&id.serial);
        if is_undelivered {
            self.announce_start(cx, playable, (id.serial, index), &payload, skipped);
        }
        let moment = self.moment();
        let Run { schedule, stage, .. } = &mut self.run;
        let Some(cue) = schedule.cues.get(id) else { return };
        let (marks, moved_by_game) = (&schedule.marks[..], &self.staging.moved_by_game);
        let starting = CueStart { playable, moment, serial: id.serial, cue, marks, moved_by_game };
        match payload {
            Payload::Line { text, name } => stage.begin_line(starting, text, name),
            Payload::Caption(text) => _ = perform::begin(stage, starting, Some(text)),
            payload => {
                let journeys = playable.step(index).act.facts().journeys;
                let legs = if moved_by_game.is_empty() {
                    Vec::new()
                } else {
                    stage.legs(starting, journeys)
                };
                if let Payload::Given(given) = &payload {
                    stage.begin_task(starting, given);
                }
                if let Some((held, by)) = perform::begin(stage, starting, None) {
                    self.report_circle(cx, index, held, by);
                }
                if is_undelivered {
                    self.announce_effect(
                        cx,
                        playable,
                        (id.serial, index),
                        (payload, legs),
                        skipped,
                    );
                }
            }
        }
    }

    fn end_cue(&mut self, cx: &mut Context<'_>, playable: Playable<'_>, id: CueId) {
        if let Some(cue) = self.run.schedule.cues.remove(id) {
            let age = Age { start: cue.start, serial: id.serial };
            self.announce_end(cx, age, cue.step);
            let moment = self.moment();
            perform::end(&mut self.run.stage, playable, moment, age, cue.step);
        }
    }

    /// Ends the cues that are still going. They stay on the stage, whose last picture holds.
    fn close_scene(&mut self, cx: &mut Context<'_>) {
        for (serial, cue) in self.run.schedule.cues.drain_begun() {
            self.announce_end(cx, Age { start: cue.start, serial }, cue.step);
        }
        self.acted.clear();
        self.run.schedule.acting.clear();
        self.run.stage.gate.set(self.moment(), None);
        self.run.stage.ended_at = Some(self.run.schedule.now);
    }

    pub fn finish(&mut self, cx: &mut Context<'_>) {
        if !self.is_finished() {
            self.close_scene(cx);
            self.emit(cx, None, self.skipping, EventKind::Finished);
        }
    }

    /// Rule 8. The instant's cues, of which there are very many, are not played.
    fn give_up(&mut self, cx: &mut Context<'_>, step: StepIx) {
        self.report_stuck(cx, step);
        self.finish(cx);
    }

    fn go_to_scene(&mut self, cx: &mut Context<'_>, goto: StepIx) {
        let Act::Goto { step, .. } = &self.playable(cx.story).step(goto).act else { return };
        let Some(scene) = self.target_of(cx.story, goto) else { return self.finish(cx) };
        let step =
            step.as_ref().and_then(|step| cx.story.scene(scene).compiled.program.step_named(step));
        let now = self.time();
        self.gotos = (now, if self.gotos.0 == now { self.gotos.1 + 1 } else { 1 });
        if self.gotos.1 >= limits::VISITS_AT_ONCE {
            return self.give_up(cx, goto);
        }
        self.close_scene(cx);
        if !self.entered.insert((scene, step)) {
            self.begin_lap();
        }
        self.staging.first_places.clear();
        self.memory.follow_options_into(cx.story, scene);
        let first = self.run.schedule.cues.next_serial;
        let mut run = Run::new(cx.story, self.locales, &self.staging, (scene, step), now, first);
        run.stage.keep_box_of(&self.run.stage, self.run.schedule.now);
        run.stage
            .keep_duck(self.run.stage.duck_depth(self.playable(cx.story), self.run.schedule.now));
        cx.host.scene_left(std::mem::replace(&mut self.run, run), scene);
        self.enter_flow(cx.story);
        self.travelling.clear();
        self.delivered.clear();
        self.spent.clear();
        self.done_ahead.clear();
        self.unconcluded = true;
        self.act(cx);
    }
}
