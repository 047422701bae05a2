//! One playthrough: a pure function of the story, the opening and the timed inputs.
//!
//! An instant has two parts. First the flow *acts*, in wire order: it sets variables, branches,
//! and lays out what follows. Then the instant is *concluded*: its cues begin and end on the
//! stage, and its events go out. A game's input comes after that; a take's may come between.

mod acting;
mod announce;
mod bounds;
mod conclude;
mod hearing;
mod host;
mod input;
mod loading;
mod memory;
mod patched_options;
mod perform;
mod picking;
mod refusals;
pub(crate) mod remote;
mod requests;
mod retrace;
mod skip;
mod trail;
mod validate;
mod warn;
mod watching;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use cuewire_shared::doc::Name;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use crate::event::Epoch;
use crate::program::{Actor, ActorIx, Asks, Playable, Program, SceneIx, ScopeIx, StepIx};
use crate::schedule::{Schedule, Serial};
use crate::stage::{Gate, Moment, Stage};
use crate::story::Locales;
use crate::{Event, EventKind, Frame, Story};

pub(crate) use host::*;
pub(crate) use input::Input;
pub(crate) use memory::{Memory, Offered, Picks, Reader};
#[cfg(feature = "internal-tooling")]
pub(crate) use picking::Picked;
pub(crate) use refusals::stale;
pub(crate) use retrace::Turn;
pub(crate) use skip::Goal;
pub(crate) use trail::Trail;

pub(crate) struct Context<'a> {
    pub story: &'a Story,
    pub host: &'a mut dyn Host,
}

/// What a game says of the stage, for every scene that it plays.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Staging {
    pub actors: BTreeMap<Name, Point>,
    pub marks: BTreeMap<Name, Point>,
    pub moved_by_game: BTreeSet<Name>,
    /// Over `actors`, for the scene that the playthrough starts in.
    pub first_places: BTreeMap<Name, Point>,
}

/// What the game had of a cue before the playthrough was resumed, besides its start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Spent {
    /// Those that the line has yet to reach.
    pub inline_events: Vec<Arc<str>>,
    /// The name of its call or its action, and what that was given, until it begins once more.
    pub task: Option<(Name, crate::stage::Given)>,
    pub is_over: bool,
}

/// All that a playthrough begins with.
#[derive(Clone, Debug)]
pub(crate) struct Opening {
    pub scene: SceneIx,
    /// The scene's start if `None`.
    pub step: Option<StepIx>,
    pub locales: Locales,
    pub memory: Memory,
    pub staging: Staging,
    pub mode: Mode,
    pub waits_for: Option<Asks>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Mode {
    #[default]
    Game,
    /// The stage keeps its past, to seek in.
    Recording,
    /// No fork opens by itself, whatever the variables say: the caller picks each exit.
    Steered,
}

/// One visit to a scene.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Run {
    pub scene: SceneIx,
    /// When it began. The schedule's and the stage's times count from here.
    pub origin: Time,
    pub schedule: Schedule,
    pub stage: Stage,
    pub trail: Trail,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Machine {
    pub run: Run,
    pub memory: Memory,
    pub locales: Locales,
    pub staging: Staging,
    pub mode: Mode,
    /// Whether the stage can be sampled at earlier times.
    #[serde(skip)]
    pub keeps_past: bool,
    pub epoch: Epoch,
    /// The laps that took time, and when the latest began.
    pub laps: (u64, Time),
    /// Where each `Goto` has led, so that coming back counts as a lap.
    pub entered: BTreeSet<(SceneIx, Option<StepIx>)>,
    /// The instant of the latest `Goto`, and how many there were at it.
    gotos: (Time, u32),
    /// Actors that the game has been asked to move, and has not reported.
    pub travelling: BTreeMap<ActorIx, requests::MoveRequest>,
    pub warned: BTreeSet<(SceneIx, StepIx, String)>,
    skipping: bool,
    skip: Option<skip::Skip>,
    /// Where a rewind has cut the present input's skip short.
    #[serde(skip)]
    skip_limit: Option<Time>,
    /// The least that a step may ask for which the game first hears the news; see [`hearing`].
    pub waits_for: Option<Asks>,
    pub is_held: bool,
    /// The cue that the game has heard all before.
    cleared: Option<Serial>,
    /// Whether the awaited condition is to be looked at once the game has heard the news.
    has_told: bool,
    /// Whether the present instant has yet to be concluded.
    unconcluded: bool,
    /// What the flow's cues of this instant worked out as they acted.
    #[serde(skip)]
    acted: VecDeque<acting::Acted>,
    /// The `Goto` that acted at this instant.
    leaving: Option<StepIx>,
    #[serde(skip)]
    retracing: retrace::Retracing,
    /// Cues whose start the game had before the playthrough was resumed.
    pub delivered: BTreeSet<Serial>,
    pub spent: BTreeMap<Serial, Spent>,
    /// Steps that it has played in this lap, and that a patch has since moved ahead of it.
    pub done_ahead: BTreeSet<StepIx>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    stop: Option<watching::Stop>,
    /// Until its owner has taken a checkpoint.
    #[serde(skip)]
    pub has_just_stopped: bool,
}

impl Run {
    /// With no flow yet.
    fn new(
        story: &Story,
        locales: Locales,
        staging: &Staging,
        (scene, step): (SceneIx, Option<StepIx>),
        origin: Time,
        first: Serial,
    ) -> Self {
        let playable = story.playable(scene, locales);
        let program = playable.program;
        let marks: Vec<_> =
            program.marks.iter().map(|(name, at)| *staging.marks.get(name).unwrap_or(at)).collect();
        let start = |actor: &Actor| {
            let given = actor.entry_in(&staging.first_places).or(actor.entry_in(&staging.actors));
            given.copied().or(actor.start.map(|at| at.resolve(&marks)))
        };
        let sent: Vec<_> = program.actors.iter().map(start).collect();
        let own = program
            .actors
            .iter()
            .zip(&sent)
            .map(|(actor, at)| at.filter(|_| actor.scope == ScopeIx::ROOT));
        let stage = Stage::new(playable, &marks, &own.collect::<Vec<_>>());
        let schedule = Schedule::new(playable, marks, sent, first);
        Self { scene, origin, schedule, stage, trail: Trail::entering(step) }
    }

    pub fn frame<'a>(
        &'a self,
        story: &'a Story,
        locales: Locales,
        time: Time,
        epoch: Epoch,
    ) -> Frame<'a> {
        Frame::new(story.playable(self.scene, locales), &self.stage, self.origin, time, epoch)
    }
}

impl Machine {
    /// A playthrough at time 0, where the flow has acted but the instant is not concluded.
    pub fn new(cx: &mut Context<'_>, opening: Opening) -> Self {
        let mut machine = Self::laid_out(cx.story, opening);
        machine.act(cx);
        machine
    }

    /// A playthrough in which the flow has yet to act.
    pub fn laid_out(story: &Story, opening: Opening) -> Self {
        let mut machine = Self::unstarted(story, opening);
        machine.enter_flow(story);
        machine
    }

    pub fn enter_flow(&mut self, story: &Story) {
        let playable = self.playable(story);
        self.run.schedule.lay_stretch(playable, self.run.trail.entry.or(playable.program.start));
    }

    /// One with no flow yet.
    pub fn unstarted(story: &Story, opening: Opening) -> Self {
        let Opening { scene, step, locales, memory, staging, mode, waits_for } = opening;
        Self {
            run: Run::new(story, locales, &staging, (scene, step), Time::ZERO, Serial::default()),
            memory,
            locales,
            staging,
            mode,
            keeps_past: mode == Mode::Recording,
            epoch: Epoch::default(),
            laps: (0, Time::ZERO),
            entered: BTreeSet::from([(scene, step)]),
            gotos: (Time::ZERO, 0),
            travelling: BTreeMap::new(),
            warned: BTreeSet::new(),
            skipping: false,
            skip: None,
            skip_limit: None,
            waits_for,
            is_held: false,
            cleared: None,
            has_told: false,
            unconcluded: true,
            acted: VecDeque::new(),
            leaving: None,
            retracing: retrace::Retracing::No,
            delivered: BTreeSet::new(),
            spent: BTreeMap::new(),
            done_ahead: BTreeSet::new(),
            stop: None,
            has_just_stopped: false,
        }
    }

    /// The scenes that it has played in.
    pub fn scenes(&self) -> BTreeSet<SceneIx> {
        self.entered.iter().map(|(scene, _)| *scene).collect()
    }

    #[cfg(feature = "internal-tooling")]
    pub fn has_never_left(&self) -> bool {
        self.gotos.1 == 0
    }

    /// Follows its scenes to their places in a story that has more or fewer of them.
    pub fn renumber_scenes(&mut self, new: impl Fn(SceneIx) -> SceneIx) {
        self.run.scene = new(self.run.scene);
        self.entered = self.entered.iter().map(|(scene, step)| (new(*scene), *step)).collect();
        let warned = std::mem::take(&mut self.warned).into_iter();
        self.warned = warned.map(|(scene, step, code)| (new(scene), step, code)).collect();
    }

    pub fn time(&self) -> Time {
        self.run.origin + self.run.schedule.now
    }

    pub fn is_finished(&self) -> bool {
        self.run.stage.ended_at.is_some()
    }

    /// The fork that the flow waits at.
    pub fn gate(&self) -> Option<&Gate> {
        self.run.stage.gate.now().as_ref()
    }

    pub fn playable<'a>(&self, story: &'a Story) -> Playable<'a> {
        story.playable(self.run.scene, self.locales)
    }

    #[inline]
    fn program<'a>(&self, story: &'a Story) -> &'a Program {
        &story.scene(self.run.scene).compiled.program
    }

    pub fn frame<'a>(&'a self, story: &'a Story) -> Frame<'a> {
        self.run.frame(story, self.locales, self.time(), self.epoch)
    }

    fn moment(&self) -> Moment {
        Moment { time: self.run.schedule.now, keep_past: self.keeps_past }
    }

    /// The next instant at which something happens with no input, once this one is concluded.
    pub fn next_time(&self, story: &Story) -> Option<Time> {
        let inline_events = self.run.stage.coming_events().map(|(_, at)| at);
        let gate = self.gate().filter(|_| self.mode != Mode::Steered);
        let gate = gate
            .into_iter()
            .flat_map(|gate| [gate.deadline, self.awaited_arrival(story)])
            .flatten();
        let times = self.run.schedule.next_time().into_iter().chain(gate).chain(inline_events);
        times
            .min()
            .filter(|_| !self.is_finished())
            .map(|time| self.run.origin + time.max(self.run.schedule.now))
    }

    /// Whether it can play on, and has not got to `time`.
    pub fn goes_on_before(&self, time: Time) -> bool {
        self.time() < time && !self.is_finished() && !self.is_held
    }

    /// Concludes this instant and goes to the next, or to `limit` if that is sooner.
    /// The flow acts there, but that instant is left unconcluded.
    pub fn step_toward(&mut self, cx: &mut Context<'_>, limit: Time) {
        self.conclude(cx);
        if !self.goes_on_before(limit) {
            return;
        }
        let next = self.next_time(cx.story).filter(|next| *next <= limit);
        self.run.schedule.now = next.unwrap_or(limit) - self.run.origin;
        if next.is_some() {
            self.unconcluded = true;
            self.act(cx);
        }
    }

    /// Plays up to and including `time`.
    pub fn play_to(&mut self, cx: &mut Context<'_>, time: Time) {
        while self.goes_on_before(time) {
            self.step_toward(cx, time);
        }
        self.conclude(cx);
    }

    #[inline]
    fn emit(
        &mut self,
        cx: &mut Context<'_>,
        cue: Option<(Serial, StepIx)>,
        skipped: bool,
        kind: EventKind,
    ) {
        self.has_told |= self.waits_for.is_some() && kind.bears_on().is_some();
        cx.host.event(self.event(cx.story, cue, skipped, kind));
    }

    /// One of this instant.
    #[inline]
    pub fn event(
        &self,
        story: &Story,
        cue: Option<(Serial, StepIx)>,
        skipped: bool,
        kind: EventKind,
    ) -> Event {
        let program = self.program(story);
        let step = cue.map(|(_, step)| program.steps[step].name().0.clone());
        let (time, scene) = (self.time(), program.name.0.clone());
        Event { time, scene, step, skipped, kind, cue }
    }
}
