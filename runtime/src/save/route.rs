//! Finds a way through a scene, which may have changed, to the step that a save was made at.

use std::collections::{HashMap, VecDeque};

use cuewire_shared::doc::{Exit, TextId};
use cuewire_shared::{Time, limits};

use super::format::{Fork, Place};
use crate::machine::Turn;
use crate::program::{Lane, Playable, StepIx};
use crate::story::SceneData;

pub(super) struct Route {
    pub entry: Option<StepIx>,
    pub turns: Vec<Turn>,
    pub goal: Option<StepIx>,
    /// How the goal was left, if it is a fork that was.
    pub leaving: Option<Turn>,
}

/// `None` if the saved step is not on this scene's flow.
pub(super) fn find(scene: &SceneData, playable: Playable<'_>, place: &Place) -> Option<Route> {
    let program = playable.program;
    let flow = program.indexed_steps().filter(|(_, step)| step.lane == Lane::Flow);
    let by_id: HashMap<_, _> = flow.map(|(ix, step)| ((&step.id, step.is_hidden()), ix)).collect();
    let step = |id: &TextId| by_id.get(&(id, false)).copied();
    let entry = place.entry.as_ref().and_then(step);
    let Some(goal) = &place.step else {
        return Some(Route { entry, turns: Vec::new(), goal: None, leaving: None });
    };
    let goal = *by_id.get(&(goal, place.returned))?;
    let leads_there = leading_to(playable, goal);
    let other_entries = scene.entries.iter().filter_map(|name| program.step_named(name));
    let mut entries = entry.into_iter().chain(program.start).chain(other_entries);
    let first = entries.find(|entry| leads_there[*entry]).unwrap_or(goal);
    let (mut at, mut turns) = (first, Vec::new());
    let turn = |Fork { step: fork, exit, to: target, waited }: &Fork| {
        let fork = step(fork).filter(|fork| playable.step(*fork).is_fork())?;
        let step = playable.step(fork);
        // Options may have been reordered, so where the exit led counts for more than its number.
        let own = step.exits().find(|own| own == exit);
        let same_way =
            |exit: &Exit| step.target(*exit).map(|to| &playable.step(to).id) == target.as_ref();
        let exit = own.into_iter().chain(step.exits()).find(same_way).or(own)?;
        Some(Turn { fork, exit, waited: (*waited).clamp(Time::ZERO, limits::TIME) })
    };
    let (before, last) = place.turns.split_at(place.turns.len().saturating_sub(place.left.into()));
    // A trail cuts its laps out long before it has this many turns.
    let before = &before[before.len().saturating_sub(2 * program.steps.len() + 128)..];
    for turn in before.iter().filter_map(turn) {
        if let Some(next) =
            playable.step(turn.fork).target(turn.exit).filter(|next| leads_there[*next])
            && let Some(way) = shortest(playable, at, turn.fork)
        {
            turns.extend(way);
            turns.push(turn);
            at = next;
        }
    }
    let leaving = last.first().and_then(turn).filter(|turn| turn.fork == goal);
    turns.extend(shortest(playable, at, goal)?);
    let entry = Some(first).filter(|first| entry == Some(*first) || program.start != Some(*first));
    Some(Route { entry, turns, goal: Some(goal), leaving })
}

fn wires(playable: Playable<'_>, step: StepIx) -> impl Iterator<Item = (Exit, StepIx)> {
    let step = playable.step(step);
    step.exits().filter_map(|exit| Some((exit, step.target(exit)?)))
}

/// For each step, whether wires lead from it to `goal`.
fn leading_to(playable: Playable<'_>, goal: StepIx) -> Vec<bool> {
    let mut sources = vec![Vec::new(); playable.program.steps.len()];
    for (step, _) in playable.program.indexed_steps() {
        wires(playable, step).for_each(|(_, next)| sources[next].push(step));
    }
    let (mut found, mut pending) = (vec![false; sources.len()], vec![goal]);
    while let Some(step) = pending.pop() {
        found[step] = true;
        pending.append(&mut sources[step]);
    }
    found
}

/// The turns on the shortest way, each gate taking its natural length.
fn shortest(playable: Playable<'_>, from: StepIx, to: StepIx) -> Option<Vec<Turn>> {
    let (mut came_by, mut queue) = (HashMap::from([(from, None)]), VecDeque::from([from]));
    while !came_by.contains_key(&to) {
        let step = queue.pop_front()?;
        for (exit, next) in wires(playable, step) {
            came_by.entry(next).or_insert_with(|| {
                queue.push_back(next);
                Some((step, exit))
            });
        }
    }
    let back = std::iter::successors(came_by[&to], |(step, _)| came_by[step]);
    let forks = back.filter(|(step, _)| playable.step(*step).is_fork());
    let mut turns: Vec<_> = forks
        .map(|(fork, exit)| Turn {
            fork,
            exit,
            waited: playable.natural_length(fork).unwrap_or_default(),
        })
        .collect();
    turns.reverse();
    Some(turns)
}
