//! The slowest and the quickest way to every fork, and each of its exits from there.
//!
//! Forks are visited in wire order. Of the playthroughs that reach one, only the latest (or the
//! earliest) goes on, so the work grows with the wires and not with their combinations.

use std::collections::BTreeMap;

use cuewire_shared::Time;

use super::explore::{self, Route, Walker, possible_exits};
use crate::Story;
use crate::program::{LocaleIx, Program, SceneIx, StepIx};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Extreme {
    Slowest,
    Quickest,
}

/// Each step's rank, such that only a wire which closes a loop leads to one that is no higher.
fn wire_order(program: &Program, first: StepIx) -> Vec<usize> {
    let mut ranks = vec![0; program.steps.len()];
    let mut seen = vec![false; program.steps.len()];
    let (mut pending, mut next_rank) = (vec![(first, false)], program.steps.len());
    while let Some((step, is_leaving)) = pending.pop() {
        if is_leaving {
            ranks[step] = next_rank;
            next_rank -= 1;
        } else if !std::mem::replace(&mut seen[step], true) {
            pending.push((step, true));
            let exits = possible_exits(program, step).into_iter();
            let targets = exits.filter_map(|exit| program.steps[step].target(exit));
            pending.extend(targets.map(|target| (target, false)));
        }
    }
    ranks
}

/// Returns whether it got to every fork.
pub(super) fn each_route(
    story: &Story,
    (scene, locale): (SceneIx, LocaleIx),
    (extreme, wait): (Extreme, Time),
    visit: &mut dyn FnMut(&Route),
) -> bool {
    let program = &story.scene(scene).compiled.program;
    let mut budget = explore::budget(program);
    for first in explore::ways_in(story.scene(scene)).into_iter().flatten() {
        let ranks = wire_order(program, first);
        let mut waiting = BTreeMap::<usize, (StepIx, Walker<'_>)>::new();
        let (mut setting_out, mut rank) = (vec![Walker::new(story, scene, Some(first), locale)], 0);
        budget = budget.saturating_sub(program.steps.len() / 4);
        loop {
            for mut walker in setting_out.drain(..) {
                let ahead = walker.next_fork(&mut budget).filter(|fork| ranks[*fork] > rank);
                let keeps_place = |(_, rival): &(_, Walker<'_>)| match extreme {
                    Extreme::Slowest => rival.time() >= walker.time(),
                    Extreme::Quickest => rival.time() <= walker.time(),
                };
                let beaten = match ahead {
                    Some(fork) if !waiting.get(&ranks[fork]).is_some_and(keeps_place) => {
                        waiting.insert(ranks[fork], (fork, walker)).map(|(_, rival)| rival)
                    }
                    _ => Some(walker),
                };
                beaten.into_iter().for_each(|walker| visit(&walker.stop()));
            }
            let Some((next_rank, (fork, walker))) = waiting.pop_first() else { break };
            let exits = possible_exits(program, fork);
            // Copying a playthrough takes a little for each step of the scene.
            let copies = exits.len().saturating_sub(1) * program.steps.len() / 8;
            (rank, budget) = (next_rank, budget.saturating_sub(copies));
            if budget == 0 {
                visit(&walker.stop());
                return false;
            } else if exits.is_empty() {
                visit(&walker.stop());
                continue;
            }
            for (mut walker, exit) in std::iter::repeat_n(walker, exits.len()).zip(exits) {
                walker.take(exit, wait);
                setting_out.push(walker);
            }
        }
    }
    true
}
