//! What carries over from one scene to the next, and how expressions read it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use cuewire_shared::doc::{Name, Project, Table, TextId};
use cuewire_shared::expr::{self, Expr, World};
use cuewire_shared::value::Type;
use cuewire_shared::{Value, stable_hash};
use serde::{Deserialize, Serialize};

use super::Host;
use super::picking::Picked;
use crate::program::{Act, Program, SceneIx, Step, StepIx, TextIx};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Memory {
    pub variables: Table<Value>,
    /// By step id.
    pub visits: BTreeMap<Arc<str>, u64>,
    /// The ids of the once-only options that were taken.
    pub taken: BTreeSet<Arc<str>>,
    /// By step id, each choice of which one is taken, as it then was. An option with no id of its
    /// own is known by its place, which a patch may change.
    pub menus: BTreeMap<Arc<str>, Offered>,
    /// By step id.
    pub picks: BTreeMap<Arc<str>, Picks>,
    /// Signals that came before their `WaitFor`, each with how often.
    pub signals: BTreeMap<Name, u64>,
    pub random_state: u64,
}

/// Saves hold this, so it follows the rules in `save/format.rs`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Offered {
    pub scene: Name,
    /// Each option's id, a hash of its words in the source language, and the step that it leads to.
    pub options: Vec<(Arc<str>, u64, Option<Arc<str>>)>,
    /// A choice's words themselves, to know an option that was reworded as it was moved.
    pub words: Vec<Arc<str>>,
}

/// Saves hold this too.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Picks {
    /// As they were when it first picked, or at the last patch.
    pub cases: Offered,
    pub past: Picked,
}

impl Offered {
    /// A `Pick`'s case has the words of the line that it leads to.
    pub fn by(program: &Program, step: &Step) -> Self {
        let words = |text: TextIx| stable_hash(program.texts[text].source.bytes());
        let target =
            |case: usize| step.cases.get(case).copied().flatten().map(|it| &program.steps[it]);
        let entry = |case: usize, id: &TextId, words: u64| {
            (id.0.clone(), words, target(case).map(|it| it.memory_id().0.clone()))
        };
        let options = if let Act::Pick(pick) = &step.act {
            let cases = pick.cases.iter().enumerate().map(|(place, case)| {
                let line = target(place).and_then(|it| it.act.facts().text).map(|it| words(it.1));
                let wire = target(place).map_or(0, |it| stable_hash(it.memory_id().bytes()));
                entry(place, &case.memory_id, line.unwrap_or(wire))
            });
            cases.collect()
        } else {
            let options = step.act.facts().options.iter().enumerate();
            options.map(|(place, it)| entry(place, &it.memory_id, words(it.text))).collect()
        };
        let words =
            step.act.facts().options.iter().map(|it| program.texts[it.text].source.0.clone());
        Self { scene: program.name.clone(), options, words: words.collect() }
    }
}

impl Memory {
    /// `None` if it asks the game, since only a step may do that.
    pub fn derived(&self, project: &Project, name: &str) -> Option<Value> {
        let (expr, _) = Expr::derived(project, name).ok().filter(|it| !it.0.asks_the_game())?;
        let mut read = Self::default();
        expr.walk(&mut |part| {
            if let Expr::Variable(name) = part {
                read.variables.extend(
                    self.variables.get_key_value(name).map(|(k, v)| (k.clone(), v.clone())),
                );
            }
        });
        Some(expr.eval(&mut Reader::new(&mut read, project, &mut Vec::new())))
    }

    pub fn add_signal(&mut self, name: &Name) {
        let count = self.signals.entry(name.clone()).or_default();
        *count = count.saturating_add(1);
    }

    pub fn take_signal(&mut self, name: &Name) -> bool {
        let Some(count) = self.signals.remove(name) else { return false };
        self.signals.extend((count > 1).then(|| (name.clone(), count - 1)));
        true
    }
}

pub(crate) struct Reader<'a> {
    pub memory: &'a mut Memory,
    pub project: &'a Project,
    pub host: &'a mut dyn Host,
    /// The one that reads, if any does.
    pub step: Option<(SceneIx, StepIx)>,
    pub had_no_result: bool,
    /// What chance and the game's functions have given, if the editor watches.
    pub outcomes: Vec<Value>,
}

impl<'a> Reader<'a> {
    pub fn new(memory: &'a mut Memory, project: &'a Project, host: &'a mut dyn Host) -> Self {
        Self { memory, project, host, step: None, had_no_result: false, outcomes: Vec::new() }
    }

    fn noted(&mut self, outcome: Value) -> Value {
        self.outcomes.extend(self.host.watcher().map(|_| outcome.clone()));
        outcome
    }

    fn outcome(&mut self) -> Option<Value> {
        self.step.and_then(|(scene, step)| self.host.outcome(scene, step))
    }
}

impl World for Reader<'_> {
    fn variable(&self, name: &str) -> Value {
        self.memory.variables.get(name).cloned().unwrap_or(Value::Number(0.0))
    }

    fn visits(&self, step_id: &str) -> u64 {
        self.memory.visits.get(step_id).copied().unwrap_or(0)
    }

    /// SplitMix64. A seed must give the same numbers in every release, so this never changes.
    fn random(&mut self) -> f64 {
        self.memory.random_state = self.memory.random_state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.memory.random_state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) >> 11) as f64 / (1_u64 << 53) as f64
    }

    fn draw(&mut self, range: Option<[f64; 2]>) -> f64 {
        let own = expr::drawn(self.random(), range);
        let [lowest, highest] = range.unwrap_or([0.0, 1.0]);
        let forced = self.outcome().and_then(|forced| forced.as_number());
        let drawn = forced.filter(|forced| (lowest..=highest).contains(forced)).unwrap_or(own);
        self.noted(Value::Number(drawn));
        drawn
    }

    fn supplied(&mut self, function: &str, args: &[Value]) -> Value {
        let preview =
            self.project.functions.get(function).map_or(Value::Number(0.0), |f| f.preview.clone());
        let result = match self.outcome().or_else(|| self.host.function(function, args)) {
            Some(value) if Type::of(&preview).admits(&value) => value,
            result => {
                self.had_no_result |= result.is_some();
                preview
            }
        };
        self.noted(result)
    }

    fn no_result(&mut self) {
        self.had_no_result = true;
    }
}
