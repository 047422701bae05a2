//! The first part of an instant: the flow's logic, in wire order.

use std::sync::Arc;

use cuewire_shared::doc::{Exit, Name};
use cuewire_shared::{Time, Value};

use super::memory::Reader;
use super::retrace::{Retracing, Turn};
use super::{Context, Machine, Mode};
use crate::layout::{CueId, Flow, Serial};
use crate::program::act::Awaited;
use crate::program::{Act, ActorIx, Script, StepIx, TextIx};
use crate::stage::{Gate, Menu, Typeset};
use crate::story::Story;

/// What a cue read from the variables when it acted. Later steps may change them at this instant.
#[derive(Clone, Debug)]
pub(super) enum Payload {
    Nothing,
    Line { text: Arc<Typeset>, name: Option<Arc<str>> },
    Caption(Arc<Typeset>),
    Menu(Arc<Menu>),
    Changes(Vec<(Name, Value)>),
    Arguments(Vec<Value>),
}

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
        let mut reader =
            Reader { memory: &mut self.memory, project, host: cx.host, had_no_result: false };
        let result = read(&mut reader);
        if reader.had_no_result {
            self.warn_arithmetic(cx, step);
        }
        result
    }

    pub(super) fn act(&mut self, cx: &mut Context<'_>) {
        let script = self.script(cx.story);
        while self.leaving.is_none() && self.retracing != Retracing::There {
            let layout = &mut self.run.layout;
            let (cues, now) = (&layout.cues, layout.now);
            if let Some(id) =
                layout.acting.pop_front_if(|id| cues.get(*id).is_none_or(|cue| cue.start <= now))
            {
                self.act_on(cx, script, id);
            } else if let Flow::Returning { step, at } = layout.flow
                && at <= now
            {
                layout.lay_stretch(script, Some(step));
            } else if let Some(exit) = self.exit_without_input(cx) {
                self.open_gate(script, exit);
            } else {
                break;
            }
        }
    }

    pub(super) fn open_gate(&mut self, script: Script<'_>, exit: Exit) {
        self.unconcluded = true;
        if let Some(gate) = self.gate() {
            let waited = self.run.layout.now - gate.start;
            self.run.trail.turn(Turn { fork: gate.step, exit, waited });
        }
        self.run.stage.gate.set(self.moment(), None);
        self.run.layout.take_exit(script, exit);
    }

    fn act_on(&mut self, cx: &mut Context<'_>, script: Script<'_>, id: CueId) {
        let Some(cue) = self.run.layout.cues.get(id) else { return };
        let (index, start) = (cue.step, cue.start);
        if cue.starts_lap {
            self.run.trail.has_lapped = true;
            self.begin_lap();
        }
        let payload = self.perform(cx, script, index);
        self.run.trail.latest = Some((index, start));
        if self.retracing == Retracing::To(index) {
            self.retracing = Retracing::There;
        }
        let step = script.step(index);
        match (self.run.layout.flow, &step.act) {
            (_, Act::Goto { .. }) => self.leaving = Some(index),
            (Flow::AtFork { cue, deadline }, _) if cue == id => {
                let menu =
                    if let Payload::Menu(menu) = &payload { Some(menu.clone()) } else { None };
                let gate = Gate { serial: id.serial, step: index, start, deadline, menu };
                self.run.stage.gate.set(self.moment(), Some(gate));
            }
            _ => {}
        }
        if let Payload::Menu(menu) = &payload {
            self.skipping &= !menu.has_open_option();
        }
        self.acted.push_back(Acted { serial: id.serial, payload, skipped: self.skipping });
    }

    pub(super) fn begin_lap(&mut self) {
        self.skipping = false;
        if self.time() > self.laps.1 {
            self.laps = (self.laps.0 + 1, self.time());
        }
    }

    /// Does what a step does with the variables.
    pub(super) fn perform(
        &mut self,
        cx: &mut Context<'_>,
        script: Script<'_>,
        index: StepIx,
    ) -> Payload {
        let (step, program) = (script.step(index), script.program);
        let remembers = self.retracing == Retracing::No;
        if step.counted && remembers {
            let visits = self.memory.visits.entry(step.id.0.clone()).or_default();
            *visits = visits.saturating_add(1);
        }
        if let Act::Call(call) = &step.act {
            self.skipping &= call.skippable;
        }
        let typeset = |text: TextIx, reader: &mut Reader<'_>| {
            script.text.texts[text].typeset(&program.pace, reader)
        };
        self.reading(cx, index, |reader| match &step.act {
            Act::Say(say) => Payload::Line {
                name: say.name.map(|name| script.text.texts[name].plain(&program.pace, reader)),
                text: typeset(say.text, reader),
            },
            Act::Show(show) => {
                show.text.map_or(Payload::Nothing, |text| Payload::Caption(typeset(text, reader)))
            }
            Act::Choice(choice) => {
                let prompt = choice.prompt.map(|prompt| typeset(prompt, reader));
                let options = choice.options.iter().map(|option| {
                    let is_spent = option.once
                        && reader.memory.taken.contains(program.texts[option.text].id.as_str());
                    let is_open =
                        !is_spent && option.when.as_ref().is_none_or(|when| when.holds(reader));
                    (typeset(option.text, reader), is_open)
                });
                Payload::Menu(Arc::new(Menu { prompt, options: options.collect() }))
            }
            Act::Set(values) if remembers => {
                let changes: Vec<_> =
                    values.iter().map(|(name, expr)| (name.clone(), expr.eval(reader))).collect();
                reader.memory.variables.extend(changes.iter().cloned());
                Payload::Changes(changes)
            }
            Act::Call(call) => {
                Payload::Arguments(call.args.iter().map(|arg| arg.eval(reader)).collect())
            }
            _ => Payload::Nothing,
        })
    }

    /// The exit that the present fork takes now, if it needs nothing from outside to do so.
    fn exit_without_input(&mut self, cx: &mut Context<'_>) -> Option<Exit> {
        let gate = self.gate().filter(|_| self.mode != Mode::Steered)?;
        let (step, is_new) =
            (gate.step, self.acted.back().is_some_and(|acted| acted.serial == gate.serial));
        let opens = match &self.program(cx.story).steps[step].act {
            Act::Branch(cases) => {
                let case = self
                    .reading(cx, step, |reader| cases.iter().position(|when| when.holds(reader)));
                return Some(case.map_or(Exit::Next, Exit::Case));
            }
            Act::Choice(_) => !gate.menu.as_ref()?.has_open_option(),
            Act::WaitFor(Awaited::Signal(signal)) => self.memory.take_signal(signal),
            // Later it is looked at only when a variable changes, not at each cue that passes.
            Act::WaitFor(Awaited::Condition(_)) => is_new && self.condition_holds(cx),
            Act::WaitFor(Awaited::Arrived(actor)) => {
                !self.run.layout.is_setting_off(*actor) && self.has_arrived(cx.story)
            }
            Act::Call(_) => self.skipping,
            _ => return None,
        };
        if !opens
            && !matches!(self.program(cx.story).steps[step].act, Act::WaitFor(Awaited::Arrived(_)))
        {
            self.skipping = false;
        }
        opens.then_some(Exit::Next)
    }

    /// Whether the flow waits for a condition that is now true.
    pub(super) fn condition_holds(&mut self, cx: &mut Context<'_>) -> bool {
        let Some(step) = self.gate().map(|gate| gate.step) else { return false };
        match &self.program(cx.story).steps[step].act {
            Act::WaitFor(Awaited::Condition(condition)) => {
                self.reading(cx, step, |reader| condition.holds(reader))
            }
            _ => false,
        }
    }

    /// Whether the flow waits for a condition that calls one of the game's functions.
    pub fn awaits_the_games_word(&self, story: &Story) -> bool {
        let act = self.gate().map(|gate| &self.program(story).steps[gate.step].act);
        matches!(act, Some(Act::WaitFor(Awaited::Condition(condition))) if condition.asks_the_game())
    }

    pub(super) fn awaited_actor(&self, story: &Story) -> Option<ActorIx> {
        match self.program(story).steps[self.gate()?.step].act {
            Act::WaitFor(Awaited::Arrived(actor)) => Some(actor),
            _ => None,
        }
    }

    /// When the actor that the flow waits for gets there, if the scene is moving them.
    pub(super) fn awaited_arrival(&self, story: &Story) -> Option<Time> {
        let actor = self.awaited_actor(story)?;
        let arrival = self.run.stage.arrival(self.program(story), actor);
        arrival.filter(|arrival| *arrival > self.run.layout.now)
    }

    pub(super) fn has_arrived(&self, story: &Story) -> bool {
        let is_there =
            |actor| !self.travelling.contains_key(&actor) && self.awaited_arrival(story).is_none();
        self.awaited_actor(story).is_some_and(is_there)
    }
}
