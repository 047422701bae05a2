//! Tells the host of what cues do.

use super::perform::Payload;
use super::{Context, Machine};
use crate::ListedOption;
use crate::event::EventKind;
use crate::program::{Act, ActorIx, Playable, StepIx};
use crate::schedule::Serial;
use crate::stage::{Age, Given, Leg, Stage, Task};

impl Machine {
    pub(super) fn announce_start(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        cue: (Serial, StepIx),
        payload: &Payload,
        skipped: bool,
    ) {
        let (step, line) = match payload {
            Payload::Line { text, name } => (playable.step(cue.1), Some((&text.plain, name))),
            _ => (playable.step(cue.1), None),
        };
        if let Some(timeline) = cx.host.timeline() {
            return timeline.started(
                playable,
                cue,
                self.time(),
                line.map(|(text, _)| text.clone()),
            );
        }
        let tags = playable.program.tags.get(&cue.1).cloned().unwrap_or_default();
        self.emit(cx, Some(cue), skipped, EventKind::Started { tags });
        if let (Some((text, name)), Act::Say(say)) = (line, &step.act) {
            let (id, who) =
                (step.id.0.clone(), say.speaker.as_ref().map(|face| face.who.0.clone()));
            let kind = EventKind::Line { id, who, name: name.clone(), text: text.clone() };
            self.emit(cx, Some(cue), skipped, kind);
        }
    }

    /// What a cue that has started offers, changes or asks for.
    pub(super) fn announce_effect(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        cue: (Serial, StepIx),
        (payload, legs): (Payload, Vec<Leg>),
        skipped: bool,
    ) {
        let (step, gate) = (playable.step(cue.1), self.epoch.gate(cue.0));
        let mut emit = |machine: &mut Self, kind| machine.emit(cx, Some(cue), skipped, kind);
        match payload {
            Payload::Menu(menu) => {
                emit(self, EventKind::Options { gate, options: ListedOption::all_of(&menu) });
            }
            Payload::Changes(changes) => {
                for (variable, value) in changes {
                    emit(self, EventKind::Set { variable: variable.0, value });
                }
            }
            Payload::Given(given) => {
                let asked = self.asking(playable, cue, given, step.is_gate && !skipped);
                asked.into_iter().for_each(|kind| emit(self, kind));
            }
            Payload::Nothing if self.staging.moved_by_game.is_empty() => {}
            Payload::Nothing => {
                let is_games = |machine: &Self, actor: ActorIx| {
                    playable.program.actors[actor].is_among(&machine.staging.moved_by_game)
                };
                for (journey, leg) in step.act.facts().journeys.iter().zip(legs) {
                    if is_games(self, journey.actor) {
                        self.ask_to_move(cx, cue, (journey, leg), skipped);
                    }
                }
                for placed in step.act.facts().placements {
                    if let Some(to) = placed.to.filter(|_| is_games(self, placed.actor)) {
                        self.ask_to_put(
                            cx,
                            cue,
                            placed.actor,
                            to.resolve(&self.run.schedule.marks),
                            skipped,
                        );
                    }
                }
            }
            Payload::Line { .. } | Payload::Caption(_) => {}
        }
    }

    pub(super) fn announce_end(&mut self, cx: &mut Context<'_>, age: Age, index: StepIx) {
        let step = &self.program(cx.story).steps[index];
        if step.is_hidden() {
            return;
        }
        if self.run.stage.sounds.present.contains_key(&age)
            && let Some(sound) = self.frame(cx.story).ended_sound(age)
        {
            cx.host.sound_ended(sound);
        }
        if self.run.stage.has_inline_events(age) {
            while self.fire_next_event(cx, age) {}
        }
        if let Some(timeline) = cx.host.timeline() {
            return timeline.ended(age.serial, self.time());
        } else if self.spent.remove(&age.serial).is_some_and(|spent| spent.is_over) {
            return;
        }
        let cue = Some((age.serial, index));
        if let Act::Call(call) = &step.act
            && let Some(Task { given: Given::Fields(fields), .. }) =
                self.run.stage.tasks.present.get(&age)
        {
            let (what, fields) = (call.name.0.clone(), fields.clone());
            self.emit(cx, cue, self.ends_in_skip(), EventKind::Done { what, fields });
        }
        self.emit(cx, cue, self.skipping, EventKind::Ended);
    }

    pub(super) fn fire_due_events(&mut self, cx: &mut Context<'_>) {
        let now = self.run.schedule.now;
        let due = |stage: &Stage| stage.coming_events().find(|(_, at)| *at <= now);
        while let Some((line, _)) = due(&self.run.stage) {
            self.fire_next_event(cx, line);
        }
    }

    /// Returns whether the line had an inline event left.
    fn fire_next_event(&mut self, cx: &mut Context<'_>, line: Age) -> bool {
        let Some(spoken) = self.run.stage.lines.present.get_mut(&line) else { return false };
        let (cue, Some(name)) = ((line.serial, spoken.step), spoken.take_event()) else {
            return false;
        };
        let was_sent = self.spent.get_mut(&line.serial).is_some_and(|spent| {
            let place = spent.inline_events.iter().position(|sent| *sent == name);
            place.map(|place| spent.inline_events.remove(place)).is_some() || spent.is_over
        });
        if !was_sent {
            self.emit(cx, Some(cue), self.skipping, EventKind::Inline { name });
        }
        true
    }
}
