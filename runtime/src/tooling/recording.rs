//! A take played to its end, with the past kept: a timeline, and a frame at any time.

use std::collections::HashMap;
use std::sync::Arc;

use cuewire_shared::doc::{Exit, Name, Table};
use cuewire_shared::{Diagnostic, Time, Value};

use super::{Rehearsal, TakePlan};
use crate::event::Epoch;
use crate::layout::Serial;
use crate::machine::{Host, Mode, Run};
use crate::program::{Act, Lane, StepIx};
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
    /// For a gate that the take answered: its visit, from 0, and the exit taken.
    pub answer: Option<(usize, Exit)>,
    /// A line's text, as the player reads it.
    pub text: Option<Arc<str>>,
    /// A choice's options, and whether each is open.
    pub options: Vec<(Arc<str>, bool)>,
    /// The file that it sounds, in this locale.
    pub clip: Option<Name>,
}

pub struct Recording {
    story: Story,
    locales: Locales,
    runs: Vec<Run>,
    starting_variables: Table<Value>,
    changes: Vec<(Time, Name, Value)>,
    /// By start, then in the order that they were laid out.
    pub cues: Vec<CueSpan>,
    /// What playing found, such as late cues.
    pub diagnostics: Vec<Diagnostic>,
    pub length: Time,
    /// Whether it ends at the take's limit, rather than at the scene's end.
    pub was_cut: bool,
}

struct Recorder<'a> {
    story: &'a Story,
    locales: Locales,
    runs: Vec<Run>,
    changes: Vec<(Time, Name, Value)>,
    cues: Vec<(Serial, CueSpan)>,
    /// Where in `cues` those that have not ended are.
    playing: HashMap<Serial, usize>,
    diagnostics: Vec<Diagnostic>,
}

impl Recorder<'_> {
    fn span(&self, event: &Event, index: StepIx) -> Option<CueSpan> {
        let script = self.story.script(self.story.find_scene(&event.scene)?, self.locales);
        let step = script.step(index);
        let clip = match &step.act {
            Act::Say(say) => script.clip(say.voice),
            Act::Sound(sound) => script.clip(sound.clip),
            _ => None,
        };
        Some(CueSpan {
            scene: script.program.name.clone(),
            step: step.name().clone(),
            start: event.time,
            end: event.time,
            origin: self.runs.last().map_or(Time::ZERO, |run| run.origin + run.layout.now),
            on_flow: step.lane == Lane::Flow,
            is_gate: step.is_gate,
            natural: script.natural_length(index),
            answer: None,
            text: None,
            options: Vec::new(),
            clip: clip.map(|(path, _)| path.clone()),
        })
    }
}

impl Host for Recorder<'_> {
    fn event(&mut self, event: Event) {
        let Some((serial, step)) = event.cue else { return };
        if let EventKind::Started { .. } = event.kind {
            self.playing.insert(serial, self.cues.len());
            self.cues.extend(self.span(&event, step).map(|span| (serial, span)));
            return;
        }
        match (event.kind, self.cues.last_mut()) {
            (EventKind::Ended, _) => {
                if let Some((_, cue)) =
                    self.playing.remove(&serial).and_then(|place| self.cues.get_mut(place))
                {
                    cue.end = event.time;
                }
            }
            (EventKind::Line { text, .. }, Some((_, cue))) => cue.text = Some(text),
            (EventKind::Options { options, .. }, Some((_, cue))) => {
                cue.options =
                    options.into_iter().map(|option| (option.text, option.open)).collect();
            }
            (EventKind::Set { variable, value }, _) => {
                self.changes.push((event.time, Name(variable), value))
            }
            (EventKind::Problem(problem), _) => self.diagnostics.push(*problem.0),
            _ => {}
        }
    }

    fn scene_left(&mut self, run: Run) {
        // One that took no time is in no frame, and a loop of Gotos leaves very many.
        if run.layout.now > Time::ZERO {
            self.runs.push(run);
        }
    }
}

impl Recording {
    pub fn new(story: &Story, plan: &TakePlan) -> Result<Self, Error> {
        let opening = plan.setup().opening(story, &plan.scene)?;
        let locales = opening.locales;
        let (runs, changes, cues, playing, diagnostics) = Default::default();
        let mut recorder = Recorder { story, locales, runs, changes, cues, playing, diagnostics };
        let mut rehearsal = Rehearsal::open(story, plan, Mode::Recording, &mut recorder)?;
        rehearsal.drive(Time::from_micros(i64::MAX), &mut recorder)?;
        let (length, was_cut) = (rehearsal.time(), rehearsal.was_cut);
        let Recorder { mut runs, changes, cues, diagnostics, .. } = recorder;
        let cues = cues.into_iter().filter(|(_, cue)| !was_cut || cue.start < length).map(
            |(serial, cue)| {
                let intent =
                    rehearsal.intents.binary_search_by_key(&serial, |intent| intent.serial).ok();
                CueSpan {
                    answer: intent
                        .map(|at| (rehearsal.intents[at].visit, rehearsal.intents[at].exit)),
                    ..cue
                }
            },
        );
        let cues = cues.collect();
        runs.push(rehearsal.machine.run);
        let starting_variables = opening.memory.variables;
        Ok(Self {
            story: story.clone(),
            locales,
            runs,
            starting_variables,
            changes,
            cues,
            diagnostics,
            length,
            was_cut,
        })
    }

    /// The picture at any time, found without playing up to it.
    pub fn frame_at(&self, time: Time) -> Frame<'_> {
        let run = self.runs.partition_point(|run| run.origin <= time).saturating_sub(1);
        self.runs[run].frame(&self.story, self.locales, time, Epoch::default())
    }

    pub fn variables_at(&self, time: Time) -> Table<Value> {
        let mut variables = self.starting_variables.clone();
        let changes = self.changes.iter().take_while(|(at, ..)| *at <= time);
        variables.extend(changes.map(|(_, name, value)| (name.clone(), value.clone())));
        variables
    }
}
