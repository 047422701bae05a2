//! Plays one section of a take, and notes what happens in it.

use std::sync::Arc;

use cuewire_shared::doc::{Exit, Name, Table};
use cuewire_shared::{Diagnostic, Time, Value};

use super::cue_span::CueSpan;
use crate::frame::EndedSound;
use crate::machine::{Host, Run, Timeline};
use crate::program::{Act, Playable, Program, SceneIx, Step, StepIx};
use crate::schedule::Serial;
use crate::stage::Stage;
use crate::tooling::take::{FOR_EVER, Rehearsal};
use crate::{Error, Event, EventKind, Story};

/// What one or more sections put on the timeline.
#[derive(Default)]
pub(super) struct Listing {
    pub cues: Vec<CueSpan>,
    pub by_step: Vec<(SceneIx, StepIx, usize)>,
    pub diagnostics: Vec<Diagnostic>,
    /// For each cue that a later section ended: its step, that section's first place, and its end.
    pub later_ends: Vec<(StepIx, usize, Time)>,
}

pub(super) struct Played {
    /// One for each scene, in order.
    pub stages: Vec<Staged>,
    pub changes: Vec<(Time, Name, Value)>,
    /// By the time that each ended.
    pub ended_sounds: Vec<EndedSound>,
    /// Those of the take's own scene that it lays out, has open or quotes, sorted.
    pub steps: Vec<StepIx>,
    /// Whether a `Goto` leads back to that scene, so that it may play any of them.
    pub comes_back: bool,
    pub end: End,
}

pub(super) struct Staged {
    pub scene: SceneIx,
    pub origin: Time,
    pub stage: Stage,
}

pub(super) enum End {
    /// With no past, and about to open a gate.
    Seam(Box<Rehearsal>),
    OfTake(Ending),
}

#[derive(Clone)]
pub(super) struct Ending {
    pub starting_variables: Table<Value>,
    pub scenes: Vec<Name>,
    pub length: Time,
    pub was_cut: bool,
}

pub(super) struct Recorder<'a> {
    listing: &'a mut Listing,
    first_place: usize,
    home: SceneIx,
    scene: SceneIx,
    /// When the present scene began, and its first cue in this section.
    origin: (Time, Serial),
    /// Where in `cues` the present scene's are, by serial from that first one.
    places: Vec<usize>,
    /// The cues that were open as the section began.
    open: Vec<(Serial, StepIx)>,
    gates: Vec<(Serial, usize)>,
    /// Once the take's own scene is left.
    laid_out: Option<Vec<StepIx>>,
    comes_back: bool,
    stages: Vec<Staged>,
    changes: Vec<(Time, Name, Value)>,
    ended_sounds: Vec<EndedSound>,
}

impl<'a> Recorder<'a> {
    pub fn new(home: SceneIx, listing: &'a mut Listing) -> Self {
        Self {
            first_place: listing.cues.len(),
            listing,
            home,
            scene: home,
            origin: Default::default(),
            places: Vec::new(),
            open: Vec::new(),
            gates: Vec::new(),
            laid_out: None,
            comes_back: false,
            stages: Vec::new(),
            changes: Vec::new(),
            ended_sounds: Vec::new(),
        }
    }

    /// Goes on from a seam.
    pub fn resume(&mut self, rehearsal: Rehearsal) -> Rehearsal {
        let cues = &rehearsal.machine.run.schedule.cues;
        self.open = cues.iter().map(|(id, cue)| (id.serial, cue.step)).collect();
        self.origin.1 = cues.next_serial;
        rehearsal
    }

    /// Until the take ends, or is about to open a gate at which it `stops`, or cannot choose as planned.
    pub fn play(
        mut self,
        mut rehearsal: Rehearsal,
        stops: &dyn Fn(&Rehearsal) -> bool,
    ) -> (Played, Result<(), Error>) {
        let (outcome, story) =
            (rehearsal.drive_until(FOR_EVER, &mut self, stops), rehearsal.story.clone());
        self.note_answers(&mut rehearsal);
        let steps = self.steps(&story.scene(self.home).compiled.program, &rehearsal.machine.run);
        let Self { mut stages, changes, ended_sounds, comes_back, .. } = self;
        let Run { scene, origin, stage, trail, .. } = &mut rehearsal.machine.run;
        stages.push(Staged { scene: *scene, origin: *origin, stage: stage.take_past() });
        trail.turns.clear();
        let end = match rehearsal.is_finished() {
            true => End::OfTake(Ending::of(&story, rehearsal)),
            false => End::Seam(Box::new(rehearsal)),
        };
        (Played { stages, changes, ended_sounds, steps, comes_back, end }, outcome)
    }

    fn note_answers(&mut self, rehearsal: &mut Rehearsal) {
        let (intents, picks) =
            (&mut rehearsal.intents, std::mem::take(&mut rehearsal.forcing.picks));
        for &(serial, place) in &self.gates {
            let found = intents.binary_search_by_key(&serial, |intent| intent.serial);
            let cue = &mut self.listing.cues[place];
            cue.answer = found.ok().map(|at| (intents[at].visit, intents[at].exit));
            if let Ok(at) = picks.binary_search_by_key(&serial, |pick| pick.serial) {
                cue.answer = Some((picks[at].visit, picks[at].case.map_or(Exit::Next, Exit::Case)));
                picks[at].open.iter().for_each(|case| cue.options[*case].1 = true);
            }
        }
        intents.drain(..intents.len().saturating_sub(1));
    }

    fn steps(&mut self, program: &Program, run: &Run) -> Vec<StepIx> {
        let mut steps =
            self.laid_out.take().unwrap_or_else(|| run.schedule.laid_since(self.origin.1));
        // A `Pick`'s bar has the words of the lines that it leads to.
        let is_pick = |step: &&Step| matches!(step.act, Act::Pick(_));
        let picks = steps.iter().map(|step| &program.steps[*step]).filter(is_pick);
        let quoted = Vec::from_iter(picks.flat_map(|pick| pick.cases.iter().flatten().copied()));
        steps.extend(self.open.iter().map(|(_, step)| *step).chain(quoted));
        steps.sort();
        steps.dedup();
        steps
    }

    fn place(&mut self, serial: Serial) -> &mut usize {
        let index = (serial.0 - self.origin.1.0) as usize;
        if index >= self.places.len() {
            self.places.resize(index + 1, usize::MAX);
        }
        &mut self.places[index]
    }
}

impl Ending {
    fn of(story: &Story, rehearsal: Rehearsal) -> Self {
        let scenes = &rehearsal.machine.scenes() | &rehearsal.earlier_scenes;
        Self {
            scenes: scenes.into_iter().map(|it| story.scene_name(it).clone()).collect(),
            length: rehearsal.time(),
            was_cut: rehearsal.was_cut,
            starting_variables: rehearsal.starting_variables,
        }
    }
}

impl Timeline for Recorder<'_> {
    fn started(
        &mut self,
        playable: Playable<'_>,
        (serial, step): (Serial, StepIx),
        time: Time,
        text: Option<Arc<str>>,
    ) {
        let Listing { by_step, cues, .. } = self.listing;
        let place = cues.len();
        cues.push(CueSpan::starting(playable, step, time, self.origin.0, text));
        by_step.push((self.scene, step, place));
        let is_answered = playable.step(step).is_gate || !cues[place].options.is_empty();
        self.gates.extend(is_answered.then_some((serial, place)));
        *self.place(serial) = place;
    }

    fn ended(&mut self, serial: Serial, time: Time) {
        if serial < self.origin.1 {
            let open = self.open.iter().find(|(own, _)| *own == serial);
            return self.listing.later_ends.extend(open.map(|it| (it.1, self.first_place, time)));
        }
        let place = *self.place(serial);
        if let Some(cue) = self.listing.cues.get_mut(place) {
            cue.end = time;
        }
    }
}

impl Host for Recorder<'_> {
    fn event(&mut self, event: Event) {
        match (event.kind, self.listing.cues.last_mut()) {
            (EventKind::Options { options, .. }, Some(cue)) => {
                cue.options =
                    options.into_iter().map(|option| (option.text, option.open)).collect();
            }
            (EventKind::Set { variable, value }, _) => {
                self.changes.push((event.time, Name(variable), value))
            }
            (EventKind::Problem(problem), _) => self.listing.diagnostics.push(*problem.0),
            _ => {}
        }
    }

    fn timeline(&mut self) -> Option<&mut dyn Timeline> {
        Some(self)
    }

    fn sound_ended(&mut self, sound: EndedSound) {
        self.ended_sounds.push(sound);
    }

    fn scene_left(&mut self, Run { scene, origin, schedule, stage, .. }: Run, next: SceneIx) {
        self.laid_out.get_or_insert_with(|| schedule.laid_since(self.origin.1));
        (self.scene, self.comes_back) = (next, self.comes_back || next == self.home);
        self.origin = (origin + schedule.now, schedule.cues.next_serial);
        self.places.clear();
        // One that took no time is in no frame, and a loop of Gotos leaves very many.
        if schedule.now > Time::ZERO {
            self.stages.push(Staged { scene, origin, stage });
        }
    }
}
