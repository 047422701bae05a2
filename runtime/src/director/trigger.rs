//! When the project's triggers fire.

use std::collections::BTreeMap;

use cuewire_shared::doc::{Name, Trigger};
use cuewire_shared::expr::Expr;
use serde::{Deserialize, Serialize};

use super::play::{Phase, Play, Request};
use crate::Value;
use crate::compile::trigger_condition;
use crate::event::Event;
use crate::machine::{Host, Memory, Reader};
use crate::setup::Setup;
use crate::story::Story;

/// How far a trigger has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TriggerState {
    /// It waits to fire, or has fired and waits for the screen.
    Pending,
    /// Its scene or one of its flourishes is playing.
    Playing,
    /// It has played, and does not repeat.
    Done,
}

/// Saves hold this, so it follows the rules in `save/format.rs`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// Whether the condition held at the last look.
    held: bool,
    has_fired: bool,
    /// Firings that have not been played. A trigger's scene never overlaps itself.
    owed: u64,
}

#[derive(Clone, Debug)]
struct Armed {
    trigger: Trigger,
    condition: Option<Expr>,
    progress: Progress,
}

#[derive(Clone, Debug)]
pub(super) struct Triggers(BTreeMap<Name, Armed>);

struct Functions<'a>(&'a Setup);

impl Host for Functions<'_> {
    fn event(&mut self, _: Event) {}

    fn function(&mut self, name: &str, args: &[Value]) -> Option<Value> {
        self.0.functions.0.get(name).map(|function| function(args))
    }
}

impl Armed {
    fn is_spent(&self) -> bool {
        self.progress.has_fired && !self.trigger.repeat
    }

    fn holds(&self, story: &Story, setup: &Setup, memory: &mut Memory) -> bool {
        let (project, host) = (&story.bundle().project, &mut Functions(setup));
        let reader = &mut Reader { memory, project, host, had_no_result: false };
        !self.is_spent() && self.condition.as_ref().is_none_or(|when| when.holds(reader))
    }

    fn fire(&mut self) {
        self.progress.has_fired = true;
        self.progress.owed = self.progress.owed.saturating_add(1);
    }

    fn look(&mut self, story: &Story, setup: &Setup, memory: &mut Memory) {
        if self.trigger.signal.is_none() && self.condition.is_some() {
            let holds = self.holds(story, setup, memory);
            if !std::mem::replace(&mut self.progress.held, holds) && holds {
                self.fire();
            }
        }
    }
}

impl Triggers {
    pub fn of(story: &Story) -> Self {
        let project = &story.bundle().project;
        let armed = project.triggers.iter().map(|(name, trigger)| {
            let condition = trigger.when.as_ref().map(|when| {
                trigger_condition(project, when).unwrap_or(Expr::Literal(false.into()))
            });
            let (trigger, progress) = (trigger.clone(), Progress::default());
            (name.clone(), Armed { trigger, condition, progress })
        });
        Self(armed.collect())
    }

    pub fn look(&mut self, story: &Story, setup: &Setup, memory: &mut Memory) {
        self.0.values_mut().for_each(|armed| armed.look(story, setup, memory));
    }

    pub fn ask_the_game(&mut self, story: &Story, setup: &Setup, memory: &mut Memory) {
        for armed in self.0.values_mut() {
            if armed.condition.as_ref().is_some_and(Expr::asks_the_game) {
                armed.look(story, setup, memory);
            }
        }
    }

    pub fn signal(&mut self, name: &str, story: &Story, setup: &Setup, memory: &mut Memory) {
        for armed in self.0.values_mut() {
            if armed.trigger.signal.as_deref() == Some(name) && armed.holds(story, setup, memory) {
                armed.fire();
            }
        }
    }

    /// One firing of each trigger that has one and no play.
    pub fn take_due(&mut self, plays: &[Play]) -> Vec<(Name, Request)> {
        let due = self.0.iter_mut().filter(|(name, armed)| {
            armed.progress.owed > 0 && plays.iter().all(|play| play.trigger.as_ref() != Some(name))
        });
        let taken = due.map(|(name, armed)| {
            armed.progress.owed -= 1;
            (name.clone(), Request::of(&armed.trigger))
        });
        taken.collect()
    }

    pub fn forget_firings(&mut self) {
        self.0.values_mut().for_each(|armed| armed.progress.owed = 0);
    }

    pub fn state(&self, name: &str, plays: &[Play]) -> Option<TriggerState> {
        let armed = self.0.get(name)?;
        Some(match plays.iter().find(|play| play.trigger.as_deref() == Some(name)) {
            Some(play) if play.phase != Phase::Queued => TriggerState::Playing,
            None if armed.is_spent() => TriggerState::Done,
            _ => TriggerState::Pending,
        })
    }

    pub fn progress(&self) -> BTreeMap<Name, Progress> {
        self.0.iter().map(|(name, armed)| (name.clone(), armed.progress)).collect()
    }

    /// Returns whether the story has triggers that the save has not.
    pub fn restore(&mut self, saved: &BTreeMap<Name, Progress>) -> bool {
        for (name, armed) in &mut self.0 {
            armed.progress = saved.get(name).copied().unwrap_or_default();
        }
        self.0.keys().any(|name| !saved.contains_key(name))
    }
}
