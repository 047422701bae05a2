//! What each action does as it plays: with the variables, and as it begins and ends on the stage.

use std::sync::Arc;

use cuewire_shared::Value;
use cuewire_shared::doc::Name;

use super::memory::Reader;
use super::remote::Note;
use super::retrace::Retracing;
use super::{Context, Machine};
use crate::action::{Field, Fields};
use crate::program::act::FieldSource;
use crate::program::{Act, ActorIx, Playable, Purpose, StepIx, TextIx};
use crate::stage::{Age, CueStart, Depth, Given, Menu, Moment, Stage};
use crate::text::Typeset;

/// What a cue read from the variables when it acted. Later steps may change them at this instant.
#[derive(Clone, Debug)]
pub(super) enum Payload {
    Nothing,
    Line { text: Arc<Typeset>, name: Option<Arc<str>> },
    Caption(Arc<Typeset>),
    Menu(Arc<Menu>),
    Changes(Vec<(Name, Value)>),
    Given(Given),
}

impl Machine {
    /// Does what a step does with the variables.
    pub(super) fn perform(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        index: StepIx,
    ) -> Payload {
        self.take_sets_before(cx, index);
        self.tell_watcher(cx, index, Note::Acting);
        let payload = self.use_variables(cx, playable, index);
        self.tell_watcher(cx, index, |_| Note::Acted);
        payload
    }

    fn use_variables(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        index: StepIx,
    ) -> Payload {
        let (step, program) = (playable.step(index), playable.program);
        let remembers = self.retracing == Retracing::No;
        if cx.story.counts(step) && !step.is_hidden() && remembers {
            let visits = self.memory.visits.entry(step.memory_id().0.clone()).or_default();
            *visits = visits.saturating_add(1);
        }
        self.stop_skip_at(step);
        if let Act::Call(call) = &step.act
            && let Some(fields) = &call.fields
        {
            return Payload::Given(Given::Fields(self.read_fields(cx, playable, index, fields)));
        }
        let typeset = |text: TextIx, reader: &mut Reader<'_>| {
            playable.words(text).typeset(&program.pace, reader)
        };
        self.reading(cx, index, |reader| match &step.act {
            Act::Say(say) => Payload::Line {
                name: say.name.map(|name| playable.words(name).plain(&program.pace, reader)),
                text: typeset(say.text, reader),
            },
            Act::Show(show) => {
                show.text.map_or(Payload::Nothing, |text| Payload::Caption(typeset(text, reader)))
            }
            Act::Choice(choice) => {
                let prompt = choice.prompt.map(|prompt| typeset(prompt, reader));
                let options = choice.options.iter().map(|option| {
                    let is_spent = option.once && reader.memory.taken.contains(&option.memory_id.0);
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
                let args = call.args.iter().map(|arg| arg.eval(reader));
                Payload::Given(Given::Arguments(args.collect()))
            }
            Act::Set(_)
            | Act::Wait
            | Act::Sound(_)
            | Act::Move(_)
            | Act::Place(_)
            | Act::Animate(_)
            | Act::Shot(_)
            | Act::Camera(_)
            | Act::Cover { .. }
            | Act::WaitFor(_)
            | Act::Branch(_)
            | Act::Pick(_)
            | Act::Goto { .. }
            | Act::Use(_)
            | Act::Return(_)
            | Act::Linger(_) => Payload::Nothing,
        })
    }

    /// For a cue that had begun before the playthrough was resumed. It counts and draws nothing.
    pub(super) fn perform_again(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        index: StepIx,
    ) -> Payload {
        let kept =
            (std::mem::replace(&mut self.retracing, Retracing::Freely), self.memory.random_state);
        let payload = self.perform(cx, playable, index);
        (self.retracing, self.memory.random_state) = kept;
        payload
    }

    fn read_fields(
        &mut self,
        cx: &mut Context<'_>,
        playable: Playable<'_>,
        step: StepIx,
        fields: &[(Name, FieldSource)],
    ) -> Fields {
        let mut read = |source: &FieldSource| match source {
            FieldSource::Fixed(field) => field.clone(),
            FieldSource::Read(expr) => Field::Value(self.reading(cx, step, |it| expr.eval(it))),
            FieldSource::Place(spot) => Field::Position(spot.resolve(&self.run.schedule.marks)),
            FieldSource::File(asset, tag) => {
                let is_picture = playable.program.assets[*asset].purpose == Purpose::Picture;
                let path =
                    &if is_picture { playable.text } else { playable.voice }.media[*asset].path;
                let tagged = tag.as_ref().map(|tag| format!("{path}#{tag}").into());
                Field::Value(Value::Text(tagged.unwrap_or_else(|| path.0.clone())))
            }
        };
        fields.iter().map(|(name, source)| (name.0.clone(), read(source))).collect()
    }
}

/// Plays the start of any cue but a line. `text` is a caption's.
/// Returns a thing and a holder that it could not be given to.
pub(super) fn begin(
    stage: &mut Stage,
    starting: CueStart<'_>,
    text: Option<Arc<Typeset>>,
) -> Option<(ActorIx, ActorIx)> {
    match &starting.playable.step(starting.cue.step).act {
        Act::Sound(_) => stage.sound(starting),
        Act::Move(journeys) => stage.set_off(starting, journeys),
        Act::Place(placements) => return stage.place(starting, placements),
        Act::Show(show) => stage.show(starting, show, text),
        Act::Animate(animate) => stage.animate(starting, animate),
        Act::Shot(shot) => stage.go_to_shot(starting, shot),
        Act::Camera(camera) => stage.aim_camera(starting, camera),
        &Act::Cover { channel, from, to, color } => stage.cover(starting, channel, from, to, color),
        Act::Use(instance) => stage.enter_template(starting, instance.scope),
        Act::Linger(line) => stage.linger(starting, *line),
        Act::Wait
        | Act::Say(_)
        | Act::Choice(_)
        | Act::WaitFor(_)
        | Act::Set(_)
        | Act::Branch(_)
        | Act::Pick(_)
        | Act::Call(_)
        | Act::Goto { .. }
        | Act::Return(_) => {}
    }
    None
}

pub(super) fn end(
    stage: &mut Stage,
    playable: Playable<'_>,
    moment: Moment,
    age: Age,
    index: StepIx,
) {
    let (program, step) = (playable.program, playable.step(index));
    let mut stop = |channel| stage.stop(playable, moment, channel, age.serial);
    match &step.act {
        Act::Move(journeys) => journeys.iter().for_each(|j| stop(program.actors[j.actor].position)),
        Act::Animate(animate) => animate.tracks.iter().for_each(|track| stop(track.channel)),
        Act::Cover { channel, .. } => stop(*channel),
        Act::Show(show) => stage.overlays.remove(moment, &Depth::of(step, show, age)),
        Act::Sound(_) => stage.silence(playable, moment, age),
        Act::Call(_) => stage.tasks.remove(moment, &age),
        Act::Say(_) | Act::Linger(_) => stage.end_line(playable, moment, age, index),
        Act::Use(instance) => stage.leave_template(playable, moment, instance.scope, age.serial),
        Act::Wait
        | Act::Choice(_)
        | Act::Place(_)
        | Act::Shot(_)
        | Act::Camera(_)
        | Act::WaitFor(_)
        | Act::Set(_)
        | Act::Branch(_)
        | Act::Pick(_)
        | Act::Goto { .. }
        | Act::Return(_) => {}
    }
}
