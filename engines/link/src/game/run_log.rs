//! What came from outside while a scene played in the game, from which a take plays it again.

use std::collections::BTreeMap;

use cuewire_runtime::remote::{Note, Peek, Step};
use cuewire_runtime::tooling::TakePlan;
use cuewire_shared::doc::{Answer, Exit, Name, Table, Take};
use cuewire_shared::{Time, Value};

use crate::message::Run;

/// A scene that loops behind a whole game would otherwise fill the memory.
const MOST_ENTRIES: usize = 100_000;

enum Entry {
    Acted {
        is_on_flow: bool,
        set_before: Table<Value>,
    },
    Got(Vec<Value>),
    /// A pick's case, or a gate's option and wait.
    Answered(Option<u32>, Option<Time>),
}

pub struct RunLog {
    /// With all that the scene began with.
    plan: TakePlan,
    locale: Name,
    /// Each with its time and its step's key. `None` once there are too many.
    entries: Option<Vec<(Time, Name, Entry)>>,
    /// As the scene itself has left them.
    variables: Table<Value>,
    length: Time,
    /// The gate that it waits at, and for how long so far.
    waiting: Option<(Name, Time)>,
}

impl RunLog {
    pub fn new(play: Peek<'_>) -> Self {
        let (frame, variables) = (play.frame(), play.variables().clone());
        let take = Take {
            variables: variables.clone(),
            roles: play.roles(),
            visits: play.visits(),
            spent: play.spent_options(),
            ..Take::default()
        };
        let (plan, locale) =
            (TakePlan { take, ..TakePlan::new(frame.scene()) }, frame.locale().into());
        Self {
            plan,
            locale,
            entries: Some(Vec::new()),
            variables,
            length: Time::ZERO,
            waiting: None,
        }
    }

    pub fn scene(&self) -> &Name {
        &self.plan.scene
    }

    pub fn reach(&mut self, play: Peek<'_>) {
        self.length = play.frame().time();
        self.waiting = play.gate().map(|gate| self.key(gate)).zip(play.waited());
    }

    /// How many entries it has, and how long it is.
    pub fn extent(&self) -> (usize, Time) {
        (self.entries.as_ref().map_or(MOST_ENTRIES, Vec::len), self.length)
    }

    fn key(&self, step: Step<'_>) -> Name {
        let (scene, name) = step.as_played();
        self.plan.answer_key(scene, name)
    }

    pub fn note(&mut self, play: Peek<'_>, note: &Note<'_>) {
        (self.length, self.waiting) = (play.frame().time(), None);
        let (step, entry) = match *note {
            Note::Acting(step) => {
                let changed = play
                    .variables()
                    .iter()
                    .filter(|(name, it)| self.variables.get(name) != Some(it));
                let set_before =
                    changed.map(|(name, value)| (name.clone(), value.clone())).collect();
                (step, Entry::Acted { is_on_flow: step.is_on_flow(), set_before })
            }
            // A condition is looked at in every frame, but in a take only as its step begins.
            Note::Got(step, _) if step.awaits_condition() && !self.has_just_acted(step) => return,
            Note::Got(step, values) => (step, Entry::Got(values.to_vec())),
            Note::Picked(step, case) => (step, Entry::Answered(Some(case.map_or(0, number)), None)),
            Note::Opened(step, exit, wait) => (
                step,
                match exit {
                    Exit::Case(option) => Entry::Answered(Some(number(option)), Some(wait)),
                    // A take lets a gate time out by waiting past its deadline.
                    Exit::Timeout => Entry::Answered(None, Some(wait + TakePlan::DEFAULT_WAIT)),
                    Exit::Next => Entry::Answered(None, Some(wait)),
                },
            ),
            Note::Acted => return self.take_variables(play),
            Note::Rewound => return self.rewind(play),
            Note::Began | Note::Stopped(_) => return,
        };
        let entry = (self.length, self.key(step), entry);
        self.entries.take_if(|entries| entries.len() >= MOST_ENTRIES);
        if let Some(entries) = &mut self.entries {
            entries.push(entry);
        }
    }

    fn take_variables(&mut self, play: Peek<'_>) {
        if self.variables != *play.variables() {
            self.variables.clone_from(play.variables());
        }
    }

    fn has_just_acted(&self, step: Step<'_>) -> bool {
        let last = self.entries.as_ref().and_then(|entries| entries.last());
        matches!(last, Some((_, key, Entry::Acted { .. })) if *key == self.key(step))
    }

    fn rewind(&mut self, play: Peek<'_>) {
        self.take_variables(play);
        let gate = play.gate().map(|gate| self.key(gate));
        let Some(entries) = &mut self.entries else { return };
        entries.truncate(entries.partition_point(|(time, ..)| *time <= self.length));
        // The answer to the gate that it waits at again may have come at this very time.
        let latest = entries.iter().rposition(|(_, key, _)| Some(key) == gate.as_ref());
        entries.truncate(
            latest.filter(|at| matches!(entries[*at].2, Entry::Answered(..))).unwrap_or(usize::MAX),
        );
    }

    pub fn run(&self) -> Result<Run, String> {
        let scene = self.plan.scene.clone();
        let too_long = || format!("`{scene}` has played too many steps to be kept; play it anew");
        let (mut take, mut path) = (self.plan.take.clone(), Vec::new());
        // A gate that opens by itself is a visit, but takes no answer.
        let (mut visits, mut answers) = (BTreeMap::new(), BTreeMap::new());
        for (_, key, entry) in self.entries.as_ref().ok_or_else(too_long)? {
            match entry {
                Entry::Acted { is_on_flow, set_before } => {
                    path.extend(is_on_flow.then(|| key.clone()));
                    let visit = count(&mut visits, key);
                    if !set_before.is_empty() {
                        answer(&mut take, key, visit).before.clone_from(set_before);
                    }
                }
                Entry::Got(values) => {
                    take.outcomes.get_or_default(key.clone()).extend_from_slice(values)
                }
                Entry::Answered(option, wait) => {
                    let answer = answer(&mut take, key, count(&mut answers, key));
                    (answer.option, answer.wait) =
                        (*option, wait.map(|wait| wait.to_string().into()));
                }
            }
        }
        // Or the take would have answered it, and gone on, by the time that the game has got to.
        if let Some((key, waited)) = &self.waiting {
            let wait = Time::ZERO.max(*waited) + TakePlan::DEFAULT_WAIT;
            answer(&mut take, key, count(&mut answers, key)).wait = Some(wait.to_string().into());
        }
        Ok(Run { scene, locale: self.locale.clone(), take, path, length: self.length })
    }
}

/// A take counts from 1.
fn number(place: usize) -> u32 {
    place as u32 + 1
}

/// How often a step was counted before.
fn count<'a>(counts: &mut BTreeMap<&'a Name, usize>, key: &'a Name) -> usize {
    *counts.entry(key).and_modify(|count| *count += 1).or_default()
}

fn answer<'a>(take: &'a mut Take, key: &Name, visit: usize) -> &'a mut Answer {
    let answers = take.answers.get_or_default(key.clone());
    answers.resize(answers.len().max(visit + 1), Answer::default());
    &mut answers[visit]
}
