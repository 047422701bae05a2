//! Where a playthrough is, in ids and names that outlast a patch.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::{Exit, Name, Table, TextId};
use cuewire_shared::value::Type;
use cuewire_shared::{Point, Time};
use serde::{Deserialize, Serialize};

use crate::machine::{Machine, Memory, Mode, Opening, Staging};
use crate::program::{Act, ActorIx, Lane, LocaleIx, SceneIx, StepIx};
use crate::story::Locales;
use crate::{Error, ErrorKind, GateId, Story};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Place {
    pub scene: SceneKey,
    /// The flow's latest step; `None` before the first.
    pub step: Option<TextId>,
    /// Whether that is a template which the flow has come out of.
    pub returned: bool,
    /// Whether it is a fork that the last of `turns` has left, for a step that is yet to start.
    pub left: bool,
    /// How long ago the step began or was left, and how long after that the flow was to go on.
    pub progress: (Time, Option<Time>),
    pub time: Time,
    pub finished: bool,
    /// Of the texts, and of the voices.
    locales: (Name, Name),
    pub memory: Memory,
    pub staging: Staging,
    pub actors: BTreeMap<Name, Point>,
    pub placed_by_game: BTreeSet<Name>,
    pub travelling: BTreeSet<Name>,
    /// Where a `Goto` came into the scene.
    pub entry: Option<TextId>,
    /// Each fork on the way: its id, the exit, the step that this led to, and the wait.
    pub turns: Vec<(TextId, Exit, Option<TextId>, Time)>,
    /// The calls beside the flow that have been made in this lap, and those that are due to be.
    pub calls_made: BTreeSet<TextId>,
    pub calls_due: BTreeSet<TextId>,
    /// Calls that earlier laps pinned and that are yet to come, each with the time until then.
    pub calls_left: Vec<(TextId, Time)>,
    /// The gate that it waits at, with the ids of its options.
    pub gate: Option<(GateId, Vec<TextId>)>,
    pub jumps: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct SceneKey {
    pub name: Name,
    /// Unless it is the name.
    id: Option<TextId>,
}

/// What a playthrough started with.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Beginning {
    scene: SceneKey,
    /// Without the variables that had their defaults.
    memory: Memory,
    staging: Staging,
}

impl SceneKey {
    pub fn of(story: &Story, scene: SceneIx) -> Self {
        let scene = story.scene(scene);
        Self { name: scene.compiled.program.name.clone(), id: scene.source.id.clone() }
    }

    pub fn find(&self, story: &Story) -> Result<SceneIx, Error> {
        let id = self.id.as_deref().unwrap_or(&self.name);
        let has_id = |name: &&str| {
            let scene = story.bundle().scenes.get(*name);
            scene.is_some_and(|scene| scene.id.as_deref().unwrap_or(name) == id)
        };
        let name = std::iter::once(self.name.as_str()).chain(story.scenes()).find(has_id);
        story.find_scene(name.unwrap_or(&self.name)).ok_or_else(|| {
            let message =
                format!("the scene `{}` is gone from the story; start another", self.name);
            Error::new(ErrorKind::StepGone, message)
        })
    }
}

impl Memory {
    /// With the story's variables: a new one, or one of another type, has its default.
    pub fn fitted_to(&self, story: &Story) -> Self {
        let variables = story.bundle().project.variables.iter().map(|(name, default)| {
            let kept = self.variables.get(name).filter(|value| Type::of(default).admits(value));
            (name.clone(), kept.unwrap_or(default).clone())
        });
        Self { variables: variables.collect::<Table<_>>(), ..self.clone() }
    }
}

impl Beginning {
    pub fn of(story: &Story, opening: &Opening) -> Self {
        let (mut memory, defaults) = (opening.memory.clone(), &story.bundle().project.variables);
        memory.variables.retain(|name, value| defaults.get(name) != Some(value));
        Self { scene: SceneKey::of(story, opening.scene), memory, staging: opening.staging.clone() }
    }

    pub fn opening(&self, story: &Story, locales: Locales) -> Result<Opening, Error> {
        Ok(Opening {
            scene: self.scene.find(story)?,
            step: None,
            locales,
            memory: self.memory.fitted_to(story),
            staging: self.staging.clone(),
            mode: Mode::Live,
        })
    }
}

/// The ids of the options of the gate that a machine waits at.
pub(super) fn option_ids(story: &Story, machine: &Machine) -> Vec<TextId> {
    let script = machine.script(story);
    match machine.gate().map(|gate| &script.step(gate.step).act) {
        Some(Act::Choice(choice)) => choice
            .options
            .iter()
            .map(|option| script.program.texts[option.text].id.clone())
            .collect(),
        _ => Vec::new(),
    }
}

impl Place {
    pub fn of(story: &Story, machine: &Machine) -> Self {
        let (run, program) = (&machine.run, machine.script(story).program);
        let (layout, trail) = (&run.layout, &run.trail);
        let id = |step: StepIx| program.steps[step].id.clone();
        let name = |actor: &ActorIx| program.actors[*actor].name.clone();
        let is_side_call = |step: &StepIx| {
            let step = &program.steps[*step];
            step.lane != Lane::Flow && matches!(step.act, Act::Call(_))
        };
        let side_calls = program.indexed_steps().map(|(step, _)| step).filter(is_side_call);
        let actors = (0..program.actors.len()).map(ActorIx::new).filter_map(|actor| {
            Some((name(&actor), run.stage.position(program, actor, layout.now)?))
        });
        let turns = trail.turns.iter().map(|turn| {
            let target = program.steps[turn.fork].target(turn.exit);
            (id(turn.fork), turn.exit, target.map(id), turn.waited)
        });
        let latest = trail.latest.map(|(step, _)| step).filter(|_| machine.gate().is_none());
        let left = trail.turns.last().filter(|turn| Some(turn.fork) == latest);
        let start = trail.latest.map_or(Time::ZERO, |(_, start)| start)
            + left.map_or(Time::ZERO, |turn| turn.waited);
        let locale = |locale| Name::from(story.locale_name(locale));
        Self {
            scene: SceneKey::of(story, run.scene),
            step: trail.latest.map(|(step, _)| id(step)),
            returned: trail.latest.is_some_and(|(step, _)| program.steps[step].is_hidden()),
            left: left.is_some(),
            progress: (layout.now - start, layout.flow_goes_on().map(|time| time - start)),
            time: machine.time(),
            finished: machine.is_finished(),
            locales: (locale(machine.locales.text), locale(machine.locales.voice)),
            memory: machine.memory.clone(),
            staging: machine.staging.clone(),
            actors: actors.collect(),
            placed_by_game: trail.placed.iter().map(name).collect(),
            travelling: machine.travelling.keys().map(name).collect(),
            entry: trail.entry.map(id),
            turns: turns.collect(),
            calls_made: side_calls
                .filter(|step| {
                    let is_delivered = |serial| machine.delivered.contains(&serial);
                    layout.has_played(*step)
                        || layout.latest(*step).is_some_and(|(cue, _)| is_delivered(cue.serial))
                })
                .map(id)
                .collect(),
            calls_due: (layout.cues.waiting())
                .filter(|(serial, step)| is_side_call(step) && !machine.delivered.contains(serial))
                .filter(|(serial, step)| layout.is_of_this_lap(*serial, *step))
                .map(|(_, step)| id(step))
                .collect(),
            calls_left: (layout.left_waiting())
                .filter(|(_, cue)| is_side_call(&cue.step))
                .map(|(_, cue)| (id(cue.step), cue.start - layout.now))
                .collect(),
            gate: (machine.gate())
                .map(|gate| (machine.epoch.gate(gate.serial), option_ids(story, machine))),
            jumps: machine.epoch.jumps,
        }
    }

    /// A locale that the story no longer has gives way to the source language.
    pub fn locales(&self, story: &Story) -> Locales {
        let find = |name: &Name| story.locale_named(Some(name)).unwrap_or(LocaleIx::SOURCE);
        Locales { text: find(&self.locales.0), voice: find(&self.locales.1) }
    }
}
