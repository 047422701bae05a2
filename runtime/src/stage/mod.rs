//! What the cues that have begun have done to the picture. A frame samples this at a time.

mod acting;
mod actors;
mod body;
mod camera;
mod dialogue;
mod duck;
mod framing;
mod gate;
mod items;
mod leaving;
mod line;
mod motion;
mod portraits;
mod present;
mod task;
mod track;

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::doc::{Ease, Name};
use cuewire_shared::{Color, Point, Time};
use serde::{Deserialize, Serialize};

use crate::program::act::{Animate, Fades, KeyTrack, Show};
use crate::program::{Act, ActorIx, ChannelIx, Channels, Playable, ScopeIx, StepIx};
use crate::schedule::{Cue, Serial};
use crate::text::Typeset;

pub(crate) use actors::*;
pub(crate) use body::*;
pub(crate) use duck::Duck;
#[cfg(feature = "internal-tooling")]
pub use framing::fitting_zoom;
pub(crate) use framing::{Viewpoint, middle};
pub(crate) use gate::*;
pub(crate) use items::*;
pub(crate) use leaving::*;
pub(crate) use line::*;
pub(crate) use motion::*;
pub(crate) use portraits::*;
pub(crate) use task::*;
pub(crate) use track::*;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Stage {
    pub channels: Vec<Track<Drive>>,
    pub actor_states: Vec<Track<ActorState>>,
    /// Those on stage, back to front.
    pub cast: Track<Vec<ActorIx>>,
    pub camera: camera::Rig,
    pub fade_color: Track<Color>,
    pub overlays: Items<Depth, Shown>,
    pub sounds: Items<Age, Life>,
    pub lines: Items<Age, Spoken>,
    pub tasks: Items<Age, Task>,
    /// Those of the lines that have inline events.
    eventful: BTreeSet<Age>,
    /// Those of the lines that only linger: at most one in each place.
    lingering: Vec<Age>,
    pub portraits: Track<Option<Portraits>>,
    pub gate: Track<Option<Gate>>,
    /// Of the dialogue box that is up, or was last.
    pub box_run: Track<BoxRun>,
    box_closed_at: Option<Time>,
    /// The choice that was on screen when an instant was last concluded, and whose skin it had.
    pub choosing: Option<(Gate, Option<StepIx>)>,
    /// In the order that they came.
    pub leaving: Track<Vec<Gone>>,
    duck: Track<Option<Duck>>,
    /// The scene's end, and when that became known.
    pub ending: Option<(Time, Time)>,
    pub ended_at: Option<Time>,
    /// Lines that ended at this instant, and may linger.
    #[serde(skip)]
    just_ended: Vec<Spoken>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Drive {
    pub motion: Motion,
    /// A cue whose end stops the motion, since that end was not known when it began.
    stopped_by: Option<Serial>,
}

impl From<Motion> for Drive {
    fn from(motion: Motion) -> Self {
        Self { motion, stopped_by: None }
    }
}

/// A cue as it begins, with all that the stage needs to play it.
#[derive(Clone, Copy)]
pub(crate) struct CueStart<'a> {
    pub playable: Playable<'a>,
    pub moment: Moment,
    pub serial: Serial,
    pub cue: &'a Cue,
    pub marks: &'a [Point],
    /// The actors that the game moves by its own means.
    pub moved_by_game: &'a BTreeSet<Name>,
}

impl CueStart<'_> {
    /// The cue's length if that is known, else its natural one.
    fn length(&self) -> Time {
        let known = self.cue.end.map(|end| end - self.cue.start);
        known.or_else(|| self.playable.natural_length(self.cue.step)).unwrap_or_default()
    }

    fn drive(&self, motion: Motion) -> Drive {
        Drive { motion, stopped_by: self.cue.end.is_none().then_some(self.serial) }
    }

    fn age(&self) -> Age {
        Age { start: self.cue.start, serial: self.serial }
    }

    fn life(&self) -> Life {
        let Self { serial, cue, .. } = *self;
        Life { serial, step: cue.step, start: cue.start, end: cue.end.map(|end| (end, cue.start)) }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Life {
    pub serial: Serial,
    pub step: StepIx,
    pub start: Time,
    /// The end, and when it became known.
    end: Option<(Time, Time)>,
}

impl Life {
    #[cfg(feature = "internal-tooling")]
    pub fn is_open(&self) -> bool {
        self.end.is_none()
    }

    pub fn end_known_at(&self, time: Time) -> Option<Time> {
        self.end.filter(|(_, known)| *known <= time).map(|(end, _)| end)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Shown {
    pub life: Life,
    pub position: Point,
    pub text: Option<Arc<Typeset>>,
}

impl Stage {
    /// `places` are where the scene's own actors begin.
    pub fn new(
        playable @ Playable { program, .. }: Playable<'_>,
        marks: &[Point],
        places: &[Option<Point>],
    ) -> Self {
        let resting = program.channels.iter().map(|value| Track::new(Motion::Rest(*value).into()));
        let mut stage = Self {
            channels: resting.collect(),
            actor_states: program
                .actors
                .iter()
                .map(|actor| Track::new(ActorState::of(actor, Time::ZERO)))
                .collect(),
            cast: Track::new(Vec::new()),
            camera: camera::Rig::new(program, marks),
            fade_color: Track::new(Color::BLACK),
            overlays: Items::default(),
            sounds: Items::default(),
            lines: Items::default(),
            tasks: Items::default(),
            eventful: BTreeSet::new(),
            lingering: Vec::new(),
            portraits: Track::new(None),
            gate: Track::new(None),
            box_run: Track::default(),
            box_closed_at: None,
            choosing: None,
            leaving: Track::default(),
            duck: Track::new(None),
            ending: None,
            ended_at: None,
            just_ended: Vec::new(),
        };
        let moment = Moment { time: Time::ZERO, keep_past: false };
        for (index, place) in places.iter().enumerate() {
            if let Some(place) = place {
                stage.put(playable, moment, ActorIx::new(index), *place);
            }
        }
        stage.hand_out_props(playable, moment, ScopeIx::ROOT);
        stage
    }

    /// Returns it as it is, and goes on with only its present.
    #[cfg(feature = "internal-tooling")]
    pub fn take_past(&mut self) -> Self {
        let present = Self {
            channels: self.channels.iter().map(Track::without_past).collect(),
            actor_states: self.actor_states.iter().map(Track::without_past).collect(),
            cast: self.cast.without_past(),
            camera: self.camera.without_past(),
            fade_color: self.fade_color.without_past(),
            overlays: self.overlays.without_past(),
            sounds: self.sounds.without_past(),
            lines: self.lines.without_past(),
            tasks: self.tasks.without_past(),
            eventful: self.eventful.clone(),
            lingering: self.lingering.clone(),
            portraits: self.portraits.without_past(),
            gate: self.gate.without_past(),
            box_run: self.box_run.without_past(),
            choosing: self.choosing.clone(),
            leaving: self.leaving.without_past(),
            duck: self.duck.without_past(),
            just_ended: self.just_ended.clone(),
            ..*self
        };
        std::mem::replace(self, present)
    }

    /// From 0 to 1. A fade-out starts no sooner than its end was known.
    pub fn level(&self, life: &Life, fades: Fades, time: Time) -> f64 {
        let end = life.end.or(self.ending.filter(|_| fades.fade_out > Time::ZERO));
        let going = end.map_or(0.0, |(end, known_at)| {
            let from = known_at.max(life.start).max(end - fades.fade_out);
            if time <= from { 0.0 } else { progress(from, end - from, time) }
        });
        progress(life.start, fades.fade_in, time) * (1.0 - going)
    }

    pub fn value(&self, channel: ChannelIx, time: Time) -> Point {
        self.channels[channel].at(time).motion.at(time)
    }

    pub fn show(&mut self, starting: CueStart<'_>, show: &Show, text: Option<Arc<Typeset>>) {
        let position = show.position.resolve(starting.marks);
        self.reset_channels(starting, |property| match property {
            Channels::POSITION => Some(position),
            Channels::SCALE => Some(number(show.scale)),
            _ => None,
        });
        let depth = Depth::of(starting.playable.step(starting.cue.step), show, starting.age());
        self.overlays.present.insert(depth, Shown { life: starting.life(), position, text });
    }

    /// A fade, or with no colour a letterbox.
    pub fn cover(
        &mut self,
        starting: CueStart<'_>,
        channel: ChannelIx,
        from: Option<f64>,
        to: f64,
        color: Option<Color>,
    ) {
        let CueStart { moment, cue, .. } = starting;
        let starts_afresh = from.is_some() || to > 0.0;
        let from = from.map_or(self.value(channel, cue.start), number);
        let glide = Motion::glide(cue.start, starting.length(), from, number(to), Ease::InOut);
        self.channels[channel].set(moment, starting.drive(glide));
        // A fade to clear keeps the colour that it clears, unless it starts afresh.
        if let Some(color) = color.filter(|color| starts_afresh || *color != Color::BLACK) {
            self.fade_color.set(moment, color);
        }
    }

    pub fn sound(&mut self, starting: CueStart<'_>) {
        self.sounds.present.insert(starting.age(), starting.life());
        self.reset_channels(starting, |_| None);
        self.follow_voices(starting.playable, starting.moment);
    }

    pub fn silence(&mut self, playable: Playable<'_>, moment: Moment, cue: Age) {
        if self.sounds.present.contains_key(&cue) {
            self.sounds.remove(moment, &cue);
            self.follow_voices(playable, moment);
        }
    }

    /// Puts a cue's animated properties back at rest; `own` gives those that the step sets.
    fn reset_channels(&mut self, starting: CueStart<'_>, own: impl Fn(&str) -> Option<Point>) {
        let CueStart { playable: Playable { program, .. }, moment, cue, .. } = starting;
        let properties = program.step_channels.get(&cue.step).into_iter().flat_map(|c| &c.0);
        for (name, channel) in properties.flat_map(|p| p.channels().map(move |c| (&p.name, c))) {
            let resting = own(name).unwrap_or(program.channels[channel]);
            // An `Animate` of this same instant goes on, whichever of the two came first.
            self.channels[channel].update(moment, |drive| match &mut drive.motion {
                Motion::Keys(keys) if keys.start == moment.time => keys.from = resting,
                _ => *drive = Motion::Rest(resting).into(),
            });
        }
    }

    pub fn animate(&mut self, starting: CueStart<'_>, animate: &Animate) {
        let CueStart { playable, moment, marks, serial, .. } = starting;
        let is_stretched = !animate.looped && animate.length > Time::ZERO;
        let stretch = if is_stretched {
            starting.length().as_secs_f64() / animate.length.as_secs_f64()
        } else {
            1.0
        };
        for KeyTrack { channel, keys, is_angle } in &animate.tracks {
            if let Ok(actor) = playable.program.actors.binary_search_by_key(channel, |a| a.position)
            {
                self.let_go(playable, moment, ActorIx::new(actor));
            }
            let keys = keys
                .iter()
                .map(|(at, value, ease)| (at.scaled(stretch), value.resolve(marks), *ease));
            let mut drive = starting.drive(Motion::Keys(Box::new(Keys {
                start: moment.time,
                from: self.value(*channel, moment.time),
                keys: keys.collect(),
                period: animate.looped.then_some(animate.length),
                is_angle: *is_angle,
            })));
            drive.stopped_by = drive.stopped_by.or(animate.looped.then_some(serial));
            self.redirect(playable, moment, *channel, drive);
        }
    }

    /// The end of a cue that has begun has become known.
    pub fn close(&mut self, playable: Playable<'_>, serial: Serial, cue: &Cue, now: Time) {
        let (step, age) = (playable.step(cue.step), Age { start: cue.start, serial });
        let life = if let Act::Show(show) = &step.act {
            let shown = self.overlays.present.get_mut(&Depth::of(step, show, age));
            shown.map(|shown| &mut shown.life)
        } else if let Some(task) = self.tasks.present.get_mut(&age) {
            Some(&mut task.life)
        } else {
            self.sounds.present.get_mut(&age)
        };
        if let Some(life) = life {
            life.end = cue.end.map(|end| (end, now));
        }
    }

    /// Holds a channel where it is, if the end of this cue is what stops its motion.
    pub fn stop(
        &mut self,
        playable: Playable<'_>,
        moment: Moment,
        channel: ChannelIx,
        cue: Serial,
    ) {
        if self.channels[channel].now().stopped_by == Some(cue) {
            let rest = Motion::Rest(self.value(channel, moment.time));
            self.redirect(playable, moment, channel, rest.into());
        }
    }
}
