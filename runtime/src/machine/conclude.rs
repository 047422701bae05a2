//! The second part of an instant: cues begin and end, and events go out.

use cuewire_shared::doc::Exit;
use cuewire_shared::limits;

use super::acting::{Acted, Payload};
use super::*;
use crate::layout::{CueId, Flow, News};
use crate::stage::Entrance;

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
            let counted_a_visit = self.play_due_cues(cx);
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
    fn play_due_cues(&mut self, cx: &mut Context<'_>) -> bool {
        let (now, script) = (self.run.layout.now, self.script(cx.story));
        let mut counted_a_visit = false;
        self.hear_news(cx);
        self.fire_inline_events(cx, None);
        while let Some(due) = self.run.layout.cues.pop_due(now) {
            if due.is_end {
                self.end_cue(cx, due.cue);
            } else {
                let step = self.run.layout.cues.get(due.cue).map(|cue| script.step(cue.step));
                counted_a_visit |= step.is_some_and(|s| s.counted && s.lane != Lane::Flow);
                self.begin_cue(cx, due.cue);
            }
        }
        self.fire_inline_events(cx, None);
        self.run.stage.tidy_dialogue(script, self.moment());
        counted_a_visit
    }

    fn hear_news(&mut self, cx: &mut Context<'_>) {
        for news in std::mem::take(&mut self.run.layout.news) {
            match news {
                News::Late(step, amount) => self.warn_late(cx, step, amount),
                News::UnknownTime(step, field) => self.warn_unknown_time(cx, step, field),
                News::Closed(id) => {
                    if let Some(end) = self.run.layout.cues.get(id).and_then(|cue| cue.end) {
                        self.run.stage.close(id.serial, end, self.run.layout.now);
                    }
                }
            }
        }
    }

    /// Fires the inline events that are due, and all that are left of a line that is `ending`.
    fn fire_inline_events(&mut self, cx: &mut Context<'_>, ending: Option<Serial>) {
        let now = self.run.layout.now;
        for index in 0..self.run.stage.lines.present.len() {
            while let line = &mut self.run.stage.lines.present[index]
                && ending.map_or(line.next_event_time().is_some_and(|at| at <= now), |ending| {
                    ending == line.serial
                })
                && let Some(name) = line.take_event()
            {
                let cue = Some((line.serial, line.step));
                self.emit(cx, cue, self.skipping, EventKind::Inline { name });
            }
        }
    }

    fn begin_cue(&mut self, cx: &mut Context<'_>, id: CueId) {
        let Some(cue) = self.run.layout.cues.get_mut(id) else { return };
        cue.begun = true;
        let (index, late, script) = (cue.step, cue.late, self.script(cx.story));
        self.run.layout.depart(script, id);
        let Acted { payload, skipped, .. } =
            match self.acted.pop_front_if(|acted| acted.serial == id.serial) {
                Some(acted) => acted,
                None => Acted {
                    serial: id.serial,
                    payload: self.perform(cx, index),
                    skipped: self.skipping,
                },
            };
        if late > Time::ZERO {
            self.warn_late(cx, index, late);
        }
        let moment = self.moment();
        let Run { layout, stage, .. } = &mut self.run;
        let Some(cue) = layout.cues.get(id) else { return };
        let (marks, moved_by_game) = (&layout.marks[..], &self.staging.moved_by_game);
        let entrance = Entrance { script, moment, serial: id.serial, cue, marks, moved_by_game };
        match &payload {
            Payload::Line { text, name } => stage.begin_line(entrance, text.clone(), name.clone()),
            Payload::Caption(text) => stage.begin(entrance, Some(text.clone())),
            _ => stage.begin(entrance, None),
        }
        if !script.step(index).is_hidden() {
            self.announce(cx, (id.serial, index), payload, skipped);
        }
    }

    fn announce(
        &mut self,
        cx: &mut Context<'_>,
        cue: (Serial, StepIx),
        payload: Payload,
        skipped: bool,
    ) {
        let script = self.script(cx.story);
        let (step, gate) = (script.step(cue.1), self.epoch.gate(cue.0));
        let mut emit = |machine: &Self, kind| machine.emit(cx, Some(cue), skipped, kind);
        emit(self, EventKind::Started { tags: step.tags.clone().unwrap_or_default() });
        match (payload, &step.act) {
            _ if self.delivered.remove(&cue.0) => {}
            (Payload::Line { text, name }, Act::Say(say)) => {
                let who = say.speaker.as_ref().map(|face| face.who.0.clone());
                emit(
                    self,
                    EventKind::Line { id: step.id.0.clone(), who, name, text: text.plain.clone() },
                );
            }
            (Payload::Menu(menu), _) => {
                let options = crate::ListedOption::all_of(&menu);
                emit(self, EventKind::Options { gate, options });
            }
            (Payload::Changes(changes), _) => {
                for (variable, value) in changes {
                    emit(self, EventKind::Set { variable: variable.0, value });
                }
            }
            (Payload::Arguments(args), Act::Call(call)) => {
                let gate = (step.is_gate && !skipped).then_some(gate);
                if gate.is_some() {
                    self.awaited_arguments.clone_from(&args);
                }
                emit(self, EventKind::Call { name: call.name.0.clone(), args, gate });
            }
            (_, Act::Move(journeys)) => {
                for journey in journeys {
                    if self
                        .staging
                        .moved_by_game
                        .contains(&script.program.actors[journey.actor].name)
                    {
                        self.ask_to_move(cx, cue, journey, skipped);
                    }
                }
            }
            _ => {}
        }
    }

    fn end_cue(&mut self, cx: &mut Context<'_>, id: CueId) {
        if let Some(cue) = self.run.layout.cues.remove(id) {
            self.announce_end(cx, id.serial, cue.step);
            self.run.stage.end(self.script(cx.story), self.moment(), id.serial, cue.step);
        }
    }

    fn announce_end(&mut self, cx: &mut Context<'_>, serial: Serial, index: StepIx) {
        let step = self.script(cx.story).step(index);
        if let Act::Say(_) = step.act {
            self.fire_inline_events(cx, Some(serial));
        }
        if !step.is_hidden() {
            self.emit(cx, Some((serial, index)), self.skipping, EventKind::Ended);
        }
    }

    /// Ends the cues that are still going. They stay on the stage, whose last picture holds.
    fn close_scene(&mut self, cx: &mut Context<'_>) {
        for (serial, cue) in self.run.layout.cues.drain_begun() {
            self.announce_end(cx, serial, cue.step);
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
        cx.host.scene_left(std::mem::replace(&mut self.run, run));
        self.travelling.clear();
        self.delivered.clear();
        self.unconcluded = true;
        self.act(cx);
    }
}
