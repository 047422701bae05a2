//! A take played to its end, with the past kept: a timeline, and a frame at any time.

use std::sync::Arc;

use cuewire_shared::doc::{Exit, Name, Table};
use cuewire_shared::{Diagnostic, Time, Value};

use super::take::{FOR_EVER, Rehearsal, TakePlan};
use crate::event::Epoch;
use crate::frame::{EndedSound, RecentSound, Stretch};
use crate::machine::{Host, Mode, Run, Timeline};
use crate::program::{Act, Lane, Playable, SceneIx, Step, StepIx};
use crate::schedule::Serial;
use crate::story::Locales;
use crate::{Error, Event, EventKind, Frame, Story};

/// One playing of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct CueSpan {
    pub scene: Name,
    /// `<use>.<step>` inside a template.
    pub step: Name,
    pub start: Time,
    pub end: Time,
    /// When its scene began; the step's own times count from there.
    pub origin: Time,
    pub on_flow: bool,
    pub is_gate: bool,
    /// The clip's length or the reading time, where there is one.
    pub natural: Option<Time>,
    /// For a gate that the take answered, or a `Pick`: its visit, from 0, and the exit taken.
    pub answer: Option<(usize, Exit)>,
    /// A line's text, as the player reads it.
    pub text: Option<Arc<str>>,
    /// A choice's options, or the lines that a `Pick`'s cases lead to, and whether each is open.
    pub options: Vec<(Arc<str>, bool)>,
    /// The file that it sounds, in this locale.
    pub clip: Option<Name>,
    /// Where in that file it begins.
    pub from: Time,
}

pub struct Recording {
    story: Story,
    locales: Locales,
    names_roles: bool,
    runs: Vec<Run>,
    starting_variables: Table<Value>,
    changes: Vec<(Time, Name, Value)>,
    /// By the time that each ended.
    ended_sounds: Vec<EndedSound>,
    /// Each cue's scene, step and place in `cues`, sorted.
    by_step: Vec<(SceneIx, StepIx, usize)>,
    /// By start, then in the order that they were laid out.
    pub cues: Vec<CueSpan>,
    /// What playing found, such as late cues.
    pub diagnostics: Vec<Diagnostic>,
    /// Those that it plays, and that its earlier plays do.
    pub scenes: Vec<Name>,
    pub length: Time,
    /// Whether it ends at the take's limit, rather than at the scene's end.
    pub was_cut: bool,
}

impl CueSpan {
    fn starting(
        playable: Playable<'_>,
        index: StepIx,
        start: Time,
        origin: Time,
        text: Option<Arc<str>>,
    ) -> Self {
        let step = playable.step(index);
        let is_pick = matches!(step.act, Act::Pick(_));
        let clip = step.act.facts().audio.and_then(|audio| playable.clip(audio.clip));
        Self {
            scene: playable.program.name.clone(),
            step: step.name().clone(),
            start,
            end: start,
            origin,
            on_flow: step.lane == Lane::Flow,
            is_gate: step.is_gate,
            natural: playable.natural_length(index),
            answer: None,
            text,
            options: if is_pick { case_labels(playable, step) } else { Vec::new() },
            clip: clip.map(|clip| clip.path.clone()),
            from: clip.map_or(Time::ZERO, |clip| clip.from),
        }
    }
}

/// All closed, until the pick says which were open.
fn case_labels(playable: Playable<'_>, pick: &Step) -> Vec<(Arc<str>, bool)> {
    let label = |next: &Option<StepIx>| {
        let next = next.map(|next| playable.step(next)).filter(|next| !next.is_hidden());
        let Some(next) = next else { return "(the end)".into() };
        let words = next.act.facts().text.map(|(_, text)| playable.words(text).filled_with("…"));
        words.map_or_else(|| next.name().0.clone(), Into::into)
    };
    pick.cases.iter().map(|next| (label(next), false)).collect()
}

struct Recorder {
    recording: Recording,
    scene: SceneIx,
    /// When the present scene began, and its first cue.
    origin: (Time, Serial),
    /// Where in `cues` the present scene's are, by serial from that first one.
    places: Vec<usize>,
    gates: Vec<(Serial, usize)>,
}

impl Recorder {
    fn place(&mut self, serial: Serial) -> &mut usize {
        let index = (serial.0 - self.origin.1.0) as usize;
        if index >= self.places.len() {
            self.places.resize(index + 1, 0);
        }
        &mut self.places[index]
    }
}

impl Timeline for Recorder {
    fn started(
        &mut self,
        playable: Playable<'_>,
        (serial, step): (Serial, StepIx),
        time: Time,
        text: Option<Arc<str>>,
    ) {
        let Recording { by_step, cues, .. } = &mut self.recording;
        let place = cues.len();
        cues.push(CueSpan::starting(playable, step, time, self.origin.0, text));
        by_step.push((self.scene, step, place));
        let is_answered = playable.step(step).is_gate || !cues[place].options.is_empty();
        self.gates.extend(is_answered.then_some((serial, place)));
        *self.place(serial) = place;
    }

    fn ended(&mut self, serial: Serial, time: Time) {
        let place = *self.place(serial);
        if let Some(cue) = self.recording.cues.get_mut(place) {
            cue.end = time;
        }
    }
}

impl Host for Recorder {
    fn event(&mut self, event: Event) {
        let Recording { changes, cues, diagnostics, .. } = &mut self.recording;
        match (event.kind, cues.last_mut()) {
            (EventKind::Options { options, .. }, Some(cue)) => {
                cue.options =
                    options.into_iter().map(|option| (option.text, option.open)).collect();
            }
            (EventKind::Set { variable, value }, _) => {
                changes.push((event.time, Name(variable), value))
            }
            (EventKind::Problem(problem), _) => diagnostics.push(*problem.0),
            _ => {}
        }
    }

    fn timeline(&mut self) -> Option<&mut dyn Timeline> {
        Some(self)
    }

    fn sound_ended(&mut self, sound: EndedSound) {
        self.recording.ended_sounds.push(sound);
    }

    fn scene_left(&mut self, run: Run, next: SceneIx) {
        self.scene = next;
        self.origin = (run.origin + run.schedule.now, run.schedule.cues.next_serial);
        self.places.clear();
        // One that took no time is in no frame, and a loop of Gotos leaves very many.
        if run.schedule.now > Time::ZERO {
            self.recording.runs.push(run);
        }
    }
}

impl Recording {
    pub fn new(story: &Story, plan: &TakePlan) -> Result<Self, Error> {
        let (recast, opening) = plan.setup().opening(story, &plan.scene)?;
        let steps = story.scene(opening.scene).compiled.program.steps.len();
        let recording = Self {
            story: recast,
            locales: opening.locales,
            names_roles: plan.names_roles,
            runs: Vec::new(),
            starting_variables: Table::default(),
            changes: Vec::new(),
            ended_sounds: Vec::new(),
            by_step: Vec::with_capacity(steps),
            cues: Vec::with_capacity(steps),
            diagnostics: Vec::new(),
            scenes: Vec::new(),
            length: Time::ZERO,
            was_cut: false,
        };
        let (origin, places, gates) = Default::default();
        let mut recorder = Recorder { recording, scene: opening.scene, origin, places, gates };
        let mut rehearsal = Rehearsal::open(story, plan, Mode::Recording, &mut recorder)?;
        rehearsal.drive(FOR_EVER, &mut recorder)?;
        let Recorder { mut recording, gates, .. } = recorder;
        for (serial, place) in gates {
            let found = rehearsal.intents.binary_search_by_key(&serial, |intent| intent.serial);
            let (cue, picks) = (&mut recording.cues[place], &rehearsal.forcing.picks);
            cue.answer =
                found.ok().map(|at| (rehearsal.intents[at].visit, rehearsal.intents[at].exit));
            if let Ok(at) = picks.binary_search_by_key(&serial, |pick| pick.serial) {
                cue.answer = Some((picks[at].visit, picks[at].case.map_or(Exit::Next, Exit::Case)));
                picks[at].open.iter().for_each(|case| cue.options[*case].1 = true);
            }
        }
        recording.starting_variables = std::mem::take(&mut rehearsal.starting_variables);
        (recording.length, recording.was_cut) = (rehearsal.time(), rehearsal.was_cut);
        if recording.was_cut {
            let kept = recording.cues.partition_point(|cue| cue.start < recording.length);
            recording.cues.truncate(kept);
            recording.by_step.truncate(kept);
        }
        recording.by_step.sort_unstable();
        let scenes = &rehearsal.machine.scenes() | &rehearsal.earlier_scenes;
        recording.scenes = scenes.into_iter().map(|it| story.scene_name(it).clone()).collect();
        recording.runs.push(rehearsal.machine.run);
        Ok(recording)
    }

    /// Where in `cues` each playing of a step is, in order.
    pub fn places_of(
        &self,
        scene: &str,
        step: &str,
    ) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        let found = self.story.find_scene(scene).and_then(|scene| {
            let wanted = (scene, self.story.scene(scene).compiled.program.step_named(step)?);
            let from = &self.by_step[self.by_step.partition_point(|cue| (cue.0, cue.1) < wanted)..];
            Some(&from[..from.partition_point(|cue| (cue.0, cue.1) == wanted)])
        });
        found.unwrap_or_default().iter().map(|(.., place)| *place)
    }

    /// The picture at any time, found without playing up to it.
    pub fn frame_at(&self, time: Time) -> Frame<'_> {
        let run = self.runs.partition_point(|run| run.origin <= time).saturating_sub(1);
        let frame = self.runs[run].frame(&self.story, self.locales, time, Epoch::default());
        frame.naming_roles(self.names_roles)
    }

    /// As the take casts its roles.
    pub fn story(&self) -> &Story {
        &self.story
    }

    /// As a player has them, for a playhead that has played from `since` to `now`.
    pub fn recent_sounds(&self, since: Time, now: Time) -> impl Iterator<Item = RecentSound<'_>> {
        let stretch = Stretch { number: since.as_micros().cast_unsigned(), since };
        let ended = &self.ended_sounds[..self.ended_sounds.partition_point(|s| s.end <= now)];
        let ended = &ended[ended.partition_point(|s| s.end <= since || !s.is_recent(now))..];
        let ended = ended.iter().map(move |sound| sound.at(now, stretch));
        ended.chain(self.frame_at(now).recent_sounds(stretch))
    }

    pub fn variables_at(&self, time: Time) -> Table<Value> {
        let mut variables = self.starting_variables.clone();
        let changes = self.changes.iter().take_while(|(at, ..)| *at <= time);
        variables.extend(changes.map(|(_, name, value)| (name.clone(), value.clone())));
        variables
    }
}

impl crate::machine::remote::Seekable for Recording {
    fn frame_at(&self, time: Time) -> Frame<'_> {
        self.frame_at(time)
    }

    fn sounds_between(&self, since: Time, now: Time) -> Vec<RecentSound<'_>> {
        self.recent_sounds(since, now).collect()
    }
}
