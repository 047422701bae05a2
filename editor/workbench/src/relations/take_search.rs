//! Finds a take that reaches a step, by playing takes that differ more and more from the working
//! one. Those that came nearest are varied first.

use std::collections::{BTreeMap, BTreeSet, HashMap, VecDeque};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{CueSpan, Recording, TakePlan};
use cuewire_shared::doc::{Name, Scene, Take};
use cuewire_shared::expr::Expr;
use cuewire_shared::time_expr::TimeRef;
use cuewire_shared::{Mistake, Time, Value};
use cuewire_tools::scene::diagram::{self, node_of};

use super::written_step::written_step;
use super::{conditions, edges_read, just, takes};
use crate::{Command, Workbench, plan};

/// The search plays at most this many takes, and this many cues in all.
const MOST_TAKES: usize = 600;
const MOST_CUES: usize = 300_000;
/// The gates and branches of one take that are varied.
const MOST_FORKS: usize = 48;
/// How long an idle player lets a hint with no length of its own stand.
const GLANCE: Time = Time::from_secs(2);

/// Sets a take in which the selected node plays, and plays from it.
pub fn play_from_here(bench: &Workbench) -> Result<Vec<Command>, Mistake> {
    let nothing = || Mistake::new("no step is selected", "click one first");
    let (scene, preview) = bench.scene().zip(bench.preview()).ok_or_else(nothing)?;
    let (nodes, playhead) = (bench.selection().nodes(), bench.transport().playhead);
    let moment = |node: &Name| match preview.cue_near(node, playhead) {
        Some(cue) => Some(cue.start),
        None => preview.time_of(scene, &TimeRef { edge: None, name: node.to_string() }, playhead),
    };
    let mut commands = Vec::new();
    let (start, length) = match nodes.iter().filter_map(moment).min() {
        Some(start) => (start, preview.recording.length),
        None => {
            let node = nodes.first().ok_or_else(nothing)?;
            let timing = just(TimeRef { edge: None, name: node.to_string() });
            let read = edges_read(scene, &timing).into_iter().map(|edge| Name::from(edge.name));
            let goal = read.into_iter().find(|name| moment(name).is_none()).unwrap_or(node.clone());
            let search = Search::new(bench.story(), scene, &preview.plan, &goal);
            let (take, start, length) = search.run(bench.take())?;
            commands.push(Command::SetTake(take));
            (start, length)
        }
    };
    if bench.transport().loop_range.is_some_and(|(from, to)| !(from..to).contains(&start)) {
        commands.push(Command::SetLoop(None));
    }
    // Playing from the very end would start the scene over.
    commands.extend([Command::Seek(start), Command::SetPlaying(start < length)]);
    Ok(commands)
}

struct Search<'a> {
    story: &'a Story,
    scene: &'a Scene,
    plan: &'a TakePlan,
    goal: &'a Name,
    /// How many wires lie between a node and the goal, for those that lead to it.
    distances: HashMap<Name, usize>,
}

impl<'a> Search<'a> {
    fn new(story: &'a Story, scene: &'a Scene, plan: &'a TakePlan, goal: &'a Name) -> Self {
        let mut sources = HashMap::<Name, Vec<Name>>::new();
        for (from, to) in diagram::flow_wires(scene) {
            sources.entry(to.clone()).or_default().extend(from.step().cloned());
        }
        for wire in diagram::time_wires(scene) {
            sources.entry(wire.to).or_default().push(node_of(&wire.from.name).into());
        }
        let (mut distances, mut pending) = (HashMap::new(), VecDeque::from([(goal.clone(), 0)]));
        while let Some((node, distance)) = pending.pop_front() {
            pending.extend(sources.remove(&node).into_iter().flatten().map(|n| (n, distance + 1)));
            distances.entry(node).or_insert(distance);
        }
        Self { story, scene, plan, goal, distances }
    }

    fn play(&self, take: &Take) -> Option<Recording> {
        let plan = plan(self.story, &self.plan.scene, self.plan.locale.as_ref(), take);
        Recording::new(self.story, &plan).ok()
    }

    fn goal_in<'r>(&self, recording: &'r Recording) -> Option<&'r CueSpan> {
        recording.cues.iter().find(|cue| cue.step == *self.goal && cue.scene == self.plan.scene)
    }

    fn distance(&self, cue: &CueSpan) -> usize {
        let known = self.distances.get(node_of(&cue.step)).filter(|_| cue.scene == self.plan.scene);
        known.copied().unwrap_or(usize::MAX)
    }

    /// The take, when the goal starts in it, and its length.
    fn run(&self, working: &Take) -> Result<(Take, Time, Time), Mistake> {
        // By how near its parent came, then by the number of changes, then as found.
        let mut pending =
            BTreeMap::from([((0, 0, 0), working.clone()), ((0, 0, 1), Take::default())]);
        let (mut seen, mut outcomes, mut cues) = (BTreeSet::new(), BTreeSet::new(), 0);
        for _ in 0..MOST_TAKES {
            let next = pending.pop_first().filter(|_| cues < MOST_CUES);
            let Some(((_, changes, _), take)) = next else { break };
            let Some(recording) = self.play(&take) else { continue };
            if let Some(goal) = self.goal_in(&recording) {
                return Ok(self.without_idling(take, &recording, goal));
            }
            cues += recording.cues.len();
            // A change that made no difference is not worth building on.
            let played: Vec<_> =
                recording.cues.iter().map(|cue| (&cue.step, &cue.options)).collect();
            if !outcomes.insert(format!("{played:?}{:?}", take.variables)) {
                continue;
            }
            let nearest = recording.cues.iter().map(|cue| self.distance(cue)).min();
            for variant in self.variants(&take, &recording) {
                if seen.insert(format!("{variant:?}")) {
                    pending
                        .insert((nearest.unwrap_or(usize::MAX), changes + 1, seen.len()), variant);
                }
            }
        }
        Err(self.why_not(pending.is_empty()))
    }

    fn why_not(&self, has_tried_all: bool) -> Mistake {
        let goal = self.goal;
        let is_joined = self.scene.start.as_ref().is_some_and(|s| self.distances.contains_key(s));
        let is_placed =
            self.scene.steps.get(goal).is_some_and(|s| s.at.is_some() || s.ends_at.is_some());
        if !is_joined && !is_placed {
            let cause = format!("no wire leads to `{goal}` from the start, and no time places it");
            return Mistake::new(cause, "wire it into the flow, or give it a start");
        }
        let cause = if has_tried_all {
            format!("no choice, wait or starting variable that was tried makes `{goal}` play")
        } else {
            format!("there are too many ways to try, and none so far reaches `{goal}`")
        };
        Mistake::new(cause, "check the conditions before it, or set the take by hand")
    }

    /// The takes that differ from this one at one fork, the most promising first.
    fn variants(&self, take: &Take, recording: &Recording) -> Vec<Take> {
        let is_fork = |cue: &&CueSpan| {
            let step = self.scene.steps.get(&cue.step);
            !cue.options.is_empty()
                || !self.conditions(cue).is_empty()
                || (cue.is_gate
                    && (self.distance(cue) < 8 || step.is_none_or(|s| s.timeout.is_some())))
        };
        let mut forks: Vec<_> = recording.cues.iter().filter(is_fork).collect();
        forks.sort_by_key(|cue| self.distance(cue));
        let mut variants = Vec::new();
        for fork in forks.into_iter().take(MOST_FORKS) {
            let open = fork.options.iter().enumerate().filter(|(_, (_, is_open))| *is_open);
            variants.extend(open.map(|(option, _)| takes::choosing(take, self.plan, fork, option)));
            if fork.is_gate {
                let length = if takes::has_timed_out(fork) { Time::ZERO } else { takes::LONG_WAIT };
                variants.push(takes::lasting(take, self.plan, fork, length));
            }
            variants.extend(self.other_variables(take, recording, fork));
        }
        variants
    }

    fn conditions(&self, cue: &CueSpan) -> Vec<Expr> {
        let bundle = cuewire_runtime::tooling::bundle(self.story);
        let Some(step) = written_step(bundle, &cue.scene, &cue.step) else { return Vec::new() };
        step.action.cases().filter_map(|case| Expr::parse(case.when?).ok()).collect()
    }

    fn other_variables(&self, take: &Take, recording: &Recording, fork: &CueSpan) -> Vec<Take> {
        let first = recording.variables_at(Time::from_micros(-1));
        let now = recording.variables_at(fork.start);
        let conditions = self.conditions(fork);
        let ways = conditions.iter().flat_map(|condition| {
            [true, false]
                .into_iter()
                .flat_map(|wanted| conditions::ways_to(condition, wanted, &now))
        });
        // What the scene has added to a number by then is taken off its starting value.
        let discounted = |(name, value): (Name, Value)| {
            let number = |table: &cuewire_shared::doc::Table<Value>| table.get(&name)?.as_number();
            let start = || Some(value.as_number()? - number(&now)? + number(&first)?);
            (name.clone(), start().map_or(value.clone(), Value::from))
        };
        let ways = ways.flat_map(|way| [way.iter().cloned().map(discounted).collect(), way]);
        let with = |way: conditions::Way| {
            let mut take = take.clone();
            take.variables.extend(way.into_iter().filter(|(name, _)| first.contains_key(name)));
            take
        };
        ways.map(with).collect()
    }

    /// Shortens the long waits that the search used to what the goal needs.
    fn without_idling(
        &self,
        take: Take,
        recording: &Recording,
        goal: &CueSpan,
    ) -> (Take, Time, Time) {
        let mut best = (take, goal.start, recording.length);
        let is_idle = |cue: &&CueSpan| cue.is_gate && cue.end - cue.start >= takes::LONG_WAIT;
        for gate in recording.cues.iter().filter(is_idle) {
            let usual = gate.natural.unwrap_or_default() + self.plan.wait;
            let needed = goal.start + goal.natural.unwrap_or_default().max(GLANCE) - gate.start;
            let shorter = [usual, needed].into_iter().find_map(|length| {
                let take = takes::lasting(&best.0, self.plan, gate, length);
                let recording = self.play(&take)?;
                Some((take, self.goal_in(&recording)?.start, recording.length))
            });
            best = shorter.unwrap_or(best);
        }
        best
    }
}
