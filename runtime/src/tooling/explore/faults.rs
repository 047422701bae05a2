//! What a search has found wrong, each with a take that shows it.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use cuewire_shared::doc::Exit;
use cuewire_shared::time_expr::Edge;
use cuewire_shared::{Code, Diagnostic};

use super::finding::{Finding, FindingKind};
use super::map::{Map, Node, loops};
use super::search::{EdgeIx, Search, StateIx};
use crate::program::{Act, Anchor, Lane, ScopeIx, SlotKind};
use crate::tooling::{Recording, TakePlan};

/// A loop with a step of this tag is meant never to end.
pub const ENDLESS_TAG: &str = "endless";
/// Past this many, a line that is never reached gets its scene's plain take.
const MOST_TRACED: usize = 2000;

impl Search<'_> {
    pub fn through(&self, edge: EdgeIx) -> TakePlan {
        self.plan(self.edge(edge).from, &[edge])
    }

    fn finding(
        &self,
        kind: FindingKind,
        node: Node,
        plan: TakePlan,
        message: String,
        hint: &str,
    ) -> Finding {
        let spot = self.map.spot(node);
        let (scene, step) =
            (self.map.scenes[spot.scene].program.name.clone(), spot.step.name().clone());
        Finding {
            shown_at: (scene.clone(), step.clone()),
            kind,
            scene,
            step,
            option: None,
            message,
            hint: hint.to_owned(),
            plan,
        }
    }

    /// `counts` tells the states that the story is meant to come to.
    pub fn dead_ends(&self, counts: &dyn Fn(StateIx) -> bool) -> Vec<Finding> {
        let mut seen = BTreeSet::new();
        let dry = (0..self.edges.len())
            .map(EdgeIx)
            .filter(|it| self.edge(*it).is_dry && counts(self.edge(*it).from));
        let found = dry.filter_map(|edge| {
            let node = self.state(self.edge(edge).from).at.filter(|node| seen.insert(*node))?;
            let (step, program) =
                (self.map.spot(node).step, self.map.scenes[self.map.spot(node).scene].program);
            let name = step.name();
            let (message, hint) = if matches!(step.act, Act::Choice(_)) {
                step.next.is_none_or(|next| program.steps[next].is_hidden()).then_some(())?;
                (
                    format!("`{name}` can have no open option, and nothing follows it"),
                    "add an option that is always open, or wire its `otherwise`",
                )
            } else {
                (
                    format!("`{name}` waits for a condition that nothing can make true"),
                    "change the condition, or give it a timeout",
                )
            };
            Some(self.finding(FindingKind::DeadEnd, node, self.through(edge), message, hint))
        });
        found.collect()
    }

    pub fn endless_loops(&self, counts: &dyn Fn(StateIx) -> bool) -> Vec<Finding> {
        let (map, mut found) = (self.map, BTreeMap::new());
        let is_meant = |node: Node| {
            let spot = map.spot(node);
            let tags = map.story.scene(spot.scene).compiled.program.tags.get(&spot.index);
            tags.is_some_and(|tags| tags.iter().any(|tag| tag == ENDLESS_TAG))
        };
        let edges = |group: &[usize]| {
            Vec::from_iter(group.iter().flat_map(|it| self.edges_of(StateIx(*it))))
        };
        for mut group in loops(self.states.len(), self.edges.iter().map(|it| (it.from.0, it.to.0)))
        {
            group.sort_unstable();
            let is_inside = |edge: EdgeIx| group.binary_search(&self.edge(edge).to.0).is_ok();
            let is_trap = group.iter().all(|it| {
                let mut onward = self.edges_of(StateIx(*it)).peekable();
                onward.peek().is_some() && onward.all(is_inside)
            });
            let first = StateIx(group[0]);
            if let Some(node) = self.state(first).at.filter(|_| is_trap && counts(first))
                && !edges(&group).into_iter().flat_map(|edge| self.steps_of(edge)).any(is_meant)
            {
                found.entry(map.spot(node).rank).or_insert((node, first));
            }
        }
        // A counter can keep a search from ever coming round, but no wire leads out of these.
        let ends = map.nodes().filter(|it| {
            is_meant(*it) || map.exits(*it).any(|exit| map.target(*it, exit).is_none())
        });
        let can_end =
            if self.is_done() { vec![true; map.spots.len()] } else { map.leading_to(ends) };
        for (index, state) in
            self.states.iter().enumerate().filter(|(index, _)| counts(StateIx(*index)))
        {
            if let Some(node) = state.at.filter(|it| !can_end[it.0] && map.spot(*it).is_in_loop) {
                found.entry(map.spot(node).rank).or_insert((node, StateIx(index)));
            }
        }
        let hint = format!(
            "give the loop a way out, or if it is meant, tag one of its steps `{ENDLESS_TAG}`"
        );
        let found = found.into_values().map(|(node, state)| {
            let message = format!(
                "once the flow is at `{}`, it goes round for ever",
                map.spot(node).step.name()
            );
            self.finding(FindingKind::Endless, node, self.plan(state, &[]), message, &hint)
        });
        found.collect()
    }

    /// Each is played for real, which bears it out and words it.
    pub fn failed_arithmetic(&self, counts: &dyn Fn(StateIx) -> bool) -> Vec<Finding> {
        let failures = self.failures.iter().filter(|(_, edge)| counts(self.edge(**edge).from));
        let found = failures.filter_map(|(node, edge)| {
            let (plan, name) = (self.through(*edge), self.map.spot(*node).step.name());
            let answers: usize = plan.take.answers.values().map(Vec::len).sum();
            let bounded = TakePlan {
                most_laps: (answers + self.states.len()).min(100_000) as u64 + 1,
                ..plan.clone()
            };
            let mut problems =
                Recording::new(self.map.story, &bounded).ok()?.diagnostics.into_iter();
            let problem = problems
                .find(|it| it.code == Code::Arithmetic && it.step.as_deref() == Some(name))?;
            Some(self.finding(FindingKind::Problem, *node, plan, problem.message, &problem.hint))
        });
        found.collect()
    }

    pub fn problem(
        &self,
        route: &[EdgeIx],
        problem: Diagnostic,
        locale: Option<&str>,
    ) -> Option<Finding> {
        let plan = self.plan(self.edge(*route.first()?).from, route);
        Some(Finding {
            kind: FindingKind::Problem,
            shown_at: (problem.scene.clone()?.into(), problem.step.clone()?.into()),
            scene: problem.scene?.into(),
            step: problem.step?.into(),
            option: None,
            message: problem.message + &locale.map(|it| format!(" in {it}")).unwrap_or_default(),
            hint: problem.hint,
            plan: TakePlan { locale: locale.map(Into::into), wait: Default::default(), ..plan },
        })
    }
}

/// Adds the steps beside the flow whose times come from steps that are reached.
pub(super) fn add_side_steps(map: &Map<'_>, reached: &mut [bool]) {
    let entered: BTreeSet<_> =
        map.nodes().filter(|it| reached[it.0]).map(|it| map.spot(it).scene).collect();
    let is_side = |node: &Node| {
        map.spot(*node).step.lane != Lane::Flow && entered.contains(&map.spot(*node).scene)
    };
    let mut waiting: Vec<_> = map.nodes().filter(is_side).collect();
    loop {
        let before = waiting.len();
        waiting.retain(|node| {
            let (spot, program) = (map.spot(*node), map.scenes[map.spot(*node).scene].program);
            let is_reached = |step| reached[map.node(spot.scene, step).0];
            // A timing is taken as known, since it may be made of anything.
            let known = |slot| match program.slot_kind(slot) {
                SlotKind::Step(step, Edge::Start | Edge::End) => {
                    is_reached(step).then(Default::default)
                }
                _ => Some(Default::default()),
            };
            let is_placed = match &spot.step.anchor {
                Anchor::At(time) | Anchor::EndsAt(time) => time.eval(&known).is_some(),
                Anchor::Wire => spot.step.after.is_some(),
            };
            let user = program.scopes[spot.step.origin.scope].used_by;
            reached[node.0] = is_placed && spot.step.after.into_iter().chain(user).all(is_reached);
            !reached[node.0]
        });
        if waiting.len() == before {
            break;
        }
    }
}

/// The texts among `wanted` that no play shows. One in a template counts once, if no use shows it.
pub(super) fn unreached(
    searches: &[Search<'_>],
    map: &Map<'_>,
    wanted: &[bool],
    reached: &[bool],
    is_sure: bool,
) -> Vec<Finding> {
    let written = |node: Node| {
        let spot = map.spot(node);
        (
            &map.scenes[spot.scene].program.scopes[spot.step.origin.scope].scene,
            &spot.step.origin.local,
        )
    };
    let is_open =
        |node: Node, case: usize| searches.iter().any(|it| it.opened.contains(&(node, case)));
    // By where it is written and which option it is: a node of it, and whether any is shown.
    let mut texts = BTreeMap::new();
    for node in map.nodes().filter(|it| wanted[it.0] || reached[it.0]) {
        let facts = map.spot(node).step.act.facts();
        let options = (0..facts.options.len())
            .filter(|_| reached[node.0] && is_sure)
            .map(|case| (Some(case), is_open(node, case)));
        let own =
            (facts.text.is_some() || !facts.options.is_empty()).then_some((None, reached[node.0]));
        for (option, is_shown) in own.into_iter().chain(options) {
            texts.entry((written(node), option)).or_insert((node, false)).1 |= is_shown;
        }
    }
    let lost = texts.into_iter().filter(|(_, (node, is_shown))| !is_shown && wanted[node.0]);
    let found = lost.enumerate().map(|(count, (((file, local), option), (node, _)))| {
        let (spot, program) = (map.spot(node), map.scenes[map.spot(node).scene].program);
        let fork = (count < MOST_TRACED).then(|| last_reached(map, reached, node)).flatten();
        let plan =
            searches.iter().find_map(|search| Some(search.through(search.reached[fork?.0]?)));
        let noun = if matches!(spot.step.act, Act::Choice(_)) { "choice" } else { "line" };
        let (message, hint) = match (option, fork.map(|it| map.spot(it))) {
            (Some(case), _) => (
                format!("option {} of `{local}` is never open", case + 1),
                "change its condition".to_owned(),
            ),
            (None, Some(fork)) => {
                let elsewhere = (fork.scene != spot.scene)
                    .then(|| format!(" in `{}`", map.scenes[fork.scene].program.name));
                let place = format!("`{}`{}", fork.step.name(), elsewhere.unwrap_or_default());
                (
                    format!(
                        "no play reaches the {noun} `{local}`: the way is never taken at {place}"
                    ),
                    "change the condition there".to_owned(),
                )
            }
            (None, None) => (
                format!("no play reaches the {noun} `{local}`"),
                "wire it into the flow, or delete it".to_owned(),
            ),
        };
        let games = if fork.is_some() {
            "; if the game sets what it tests, keep a take with such values"
        } else {
            ""
        };
        let shown = map.spot(fork.unwrap_or(node));
        let in_template = file.clone().filter(|_| spot.step.origin.scope != ScopeIx::ROOT);
        Finding {
            kind: FindingKind::Unreached,
            shown_at: (map.scenes[shown.scene].program.name.clone(), shown.step.name().clone()),
            scene: in_template.unwrap_or_else(|| program.name.clone()),
            step: local.clone(),
            option,
            message,
            hint: hint + games,
            plan: plan.unwrap_or_else(|| TakePlan::new(&program.name)),
        }
    });
    found.collect()
}

/// The nearest step before a node, or the node itself, that some play has come to.
fn last_reached(map: &Map<'_>, reached: &[bool], node: Node) -> Option<Node> {
    let (mut seen, mut queue) = (BTreeSet::from([node]), VecDeque::from([node]));
    while let Some(at) = queue.pop_front() {
        if reached[at.0] {
            return Some(at);
        }
        queue.extend(map.spot(at).sources.iter().filter(|it| seen.insert(**it)));
    }
    None
}

/// The reached forks that have an option never open, or an exit to a step never reached.
pub(super) fn closed_forks(search: &Search<'_>) -> Vec<Node> {
    let (map, is_reached) = (search.map, |node: Node| search.reached[node.0].is_some());
    let is_closed = |fork: Node, exit: Exit| {
        let is_option = |case: usize| case < map.spot(fork).step.act.facts().options.len();
        matches!(exit, Exit::Case(case) if is_option(case) && !search.opened.contains(&(fork, case)))
            || map.target(fork, exit).is_some_and(|to| !is_reached(to))
    };
    map.nodes()
        .filter(|it| is_reached(*it) && map.exits(*it).any(|exit| is_closed(*it, exit)))
        .collect()
}
