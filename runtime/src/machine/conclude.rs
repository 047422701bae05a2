//! The second part of an instant: cues begin and end, and events go out.

use cuewire_shared::doc::Exit;
use cuewire_shared::{Time, limits};

use super::acting::{Acted, Payload};
use super::{Context, Machine, Mode, Run};
use crate::event::EventKind;
use crate::layout::{CueId, Flow, News};
use crate::program::{Act, Lane, Script, StepIx};
use crate::stage::{Age, Entrance};

impl Machine {
    pub fn conclude(&mut self, cx: &mut Context<'_>) {
        while std::mem::take(&mut self.unconcluded) && !self.is_finished() {
            let script = self.script(cx.story);
            let deadline =
                self.gate().and_then(|gate| gate.deadline).filter(|_| self.mode != Mode::Steered);
            if deadline.is_some_and(|deadline| deadline <= self.run.layout.now) {
                self.open_gate(script, Exit::Timeout);
                self.act(cx);
                continue;
            }
            if let (Flow::Stuck(step), true) =
                (self.run.layout.flow, self.run.layout.acting.is_empty())
            {
                return self.give_up(cx, step);
            }
            let counted_a_visit = self.play_due_cues(cx, script);
            if let Some(goto) = self.leaving.take() {
                self.go_to_scene(cx, goto);
            } else if self.mode != Mode::Steered
                && (self.has_arrived(cx.story) || (counted_a_visit && self.condition_holds(cx)))
            {
                self.open_gate(script, Exit::Next);
                self.act(cx);
            } else if self.run.layout.is_over() {
                self.finish(cx);
            }
        }
    }

    /// Returns whether a pinned step began whose visits some expression reads.
    fn play_due_cues(&mut self, cx: &mut Context<'_>, script: Script<'_>) -> bool {
        let now = self.run.layout.now;
        let mut counted_a_visit = false;
        self.hear_news(cx);
        self.fire_due_events(cx);
        while let Some(due) = self.run.layout.cues.pop_due(now) {
            if due.is_end {
                self.end_cue(cx, script, due.cue);
            } else {
                let step = self.run.layout.cues.get(due.cue).map(|cue| script.step(cue.step));
                counted_a_visit |= step.is_some_and(|s| s.counted && s.lane != Lane::Flow);
                self.begin_cue(cx, script, due.cue);
            }
        }
        self.fire_due_events(cx);
        self.run.stage.tidy_dialogue(script, self.moment());
        counted_a_visit
    }

    fn hear_news(&mut self, cx: &mut Context<'_>) {
        for news in std::mem::take(&mut self.run.layout.news) {
            match news {
                News::Late(step, amount) => self.warn_late(cx, step, amount),
                News::UnknownTime(step, field) => self.warn_unknown_time(cx, step, field),
                News::PastLimit(slot) => self.report_past_limit(cx, slot),
                News::Closed(id) => {
                    let script = self.script(cx.story);
                    if let Some(cue) = self.run.layout.cues.get(id) {
                        self.run.stage.close(script, id.serial, cue, self.run.layout.now);
                    }
                }
            }
        }
    }

    fn begin_cue(&mut self, cx: &mut Context<'_>, script: Script<'_>, id: CueId) {
        let Some(cue) = self.run.layout.cues.get_mut(id) else { return };
        cue.begun = true;
        let (index, late) = (cue.step, cue.late);
        self.run.layout.depart(script, id);
        let Acted { payload, skipped, .. } =
            match self.acted.pop_front_if(|acted| acted.serial == id.serial) {
                Some(acted) => acted,
                None => Acted {
                    serial: id.serial,
                    payload: self.perform(cx, script, index),
                    skipped: self.skipping,
                },
            };
        if late > Time::ZERO {
            self.warn_late(cx, index, late);
        }
        let is_shown = !script.step(index).is_hidden();
        let is_news = is_shown && !self.delivered.remove(&id.serial);
        if is_shown {
            let payload = if is_news { &payload } else { &Payload::Nothing };
            self.announce_start(cx, script, (id.serial, index), payload, skipped);
        }
        let moment = self.moment();
        let Run { layout, stage, .. } = &mut self.run;
        let Some(cue) = layout.cues.get(id) else { return };
        let (marks, moved_by_game) = (&layout.marks[..], &self.staging.moved_by_game);
        let entrance = Entrance { script, moment, serial: id.serial, cue, marks, moved_by_game };
        match payload {
            Payload::Line { text, name } => stage.begin_line(entrance, text, name),
            Payload::Caption(text) => stage.begin(entrance, Some(text)),
            payload => {
                stage.begin(entrance, None);
                if is_news {
                    self.announce_effect(cx, script, (id.serial, index), payload, skipped);
                }
            }
        }
    }

    fn end_cue(&mut self, cx: &mut Context<'_>, script: Script<'_>, id: CueId) {
        if let Some(cue) = self.run.layout.cues.remove(id) {
            let age = Age { start: cue.start, serial: id.serial };
            self.announce_end(cx, age, cue.step);
            self.run.stage.end(script, self.moment(), age, cue.step);
        }
    }

    /// Ends the cues that are still going. They stay on the stage, whose last picture holds.
    fn close_scene(&mut self, cx: &mut Context<'_>) {
        for (serial, cue) in self.run.layout.cues.drain_begun() {
            self.announce_end(cx, Age { start: cue.start, serial }, cue.step);
        }
        self.acted.clear();
        self.run.layout.acting.clear();
        self.run.stage.gate.set(self.moment(), None);
        self.run.stage.ended_at = Some(self.run.layout.now);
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
        let Act::Goto { scene, step } = &self.script(cx.story).step(goto).act else { return };
        // A steered playthrough looks at one scene only.
        let Some(scene) = cx.story.find_scene(scene).filter(|_| self.mode != Mode::Steered) else {
            return self.finish(cx);
        };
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
        let first = self.run.layout.cues.next_serial;
        let run = Run::new(cx.story, self.locales, &self.staging, (scene, step), now, first);
        cx.host.scene_left(std::mem::replace(&mut self.run, run), scene);
        self.travelling.clear();
        self.delivered.clear();
        self.unconcluded = true;
        self.act(cx);
    }
}
