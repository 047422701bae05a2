//! Every combination of exits that can make a difference to what fits.
//!
//! Forks are visited in wire order. Of the playthroughs that reach one in the same [`Situation`],
//! only the earliest and the latest go on, so the work seldom grows faster than the wires do.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::Time;

use super::relevance::{Rank, Relevance, Situation};
use crate::Story;
use crate::program::{LocaleIx, Program, SceneIx, StepIx};
use crate::story::Locales;
use crate::tooling::routes::{self, Route, Walker, possible_exits};

/// Past this many at one fork, further situations count as one, and the search is not complete.
const MOST_SITUATIONS: usize = 512;

/// Each step's rank, such that only a wire which closes a loop leads to one that is no higher.
fn wire_order(program: &Program, first: StepIx) -> Vec<Rank> {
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

/// The playthroughs that wait at one fork: for each situation, the earliest and the latest.
#[derive(Default)]
struct Queue<'a>(BTreeMap<Option<Situation>, Vec<Walker<'a>>>);

impl<'a> Queue<'a> {
    /// Returns the playthrough that need not go on, if there is one.
    fn join(&mut self, situation: Option<Situation>, walker: Walker<'a>) -> Option<Walker<'a>> {
        let rivals = self.0.entry(situation).or_default();
        let Err(place) = rivals.binary_search_by_key(&walker.time(), Walker::time) else {
            return Some(walker);
        };
        rivals.insert(place, walker);
        (rivals.len() > 2).then(|| rivals.remove(1))
    }
}

struct Search<'a, 'v> {
    program: &'a Program,
    visit: &'v mut dyn FnMut(&Route),
    budget: usize,
    /// What is kept of the budget for the slowest and the quickest ways alone.
    reserve: usize,
    is_complete: bool,
}

impl<'a> Search<'a, '_> {
    fn run(&mut self, start: Walker<'a>, ranks: &[Rank], relevance: &Relevance<'_>, wait: Time) {
        // By lap, then by rank.
        let mut waiting = BTreeMap::<(usize, Rank), (StepIx, Queue<'a>)>::new();
        let mut laps_seen = BTreeSet::new();
        let (mut setting_out, mut place) = (vec![start], (0, 0));
        while self.budget > 0 {
            for mut walker in setting_out.drain(..) {
                let Some(fork) = walker.next_fork(&mut self.budget) else {
                    (self.visit)(&walker.stop());
                    continue;
                };
                let rank = ranks[fork.0 as usize];
                let situation = relevance.situation(walker.schedule(), fork, rank);
                let is_lap = rank <= place.1;
                // A loop is gone round again only while that brings a voice nearer.
                if is_lap
                    && !situation
                        .voices_ahead()
                        .is_some_and(|ahead| laps_seen.insert((fork, ahead)))
                {
                    (self.visit)(&walker.stop());
                    continue;
                }
                let (_, queue) = waiting
                    .entry((place.0 + usize::from(is_lap), rank))
                    .or_insert((fork, Queue::default()));
                let room = if self.budget > self.reserve { MOST_SITUATIONS } else { 1 };
                let situation = Some(Some(situation))
                    .filter(|own| queue.0.len() < room || queue.0.contains_key(own));
                self.is_complete &= situation.is_some();
                queue
                    .join(situation.flatten(), walker)
                    .into_iter()
                    .for_each(|walker| (self.visit)(&walker.stop()));
            }
            let Some((next, (fork, queue))) = waiting.pop_first() else { return };
            let exits = possible_exits(self.program, fork);
            place = next;
            for walker in queue.0.into_values().flatten() {
                // Copying a playthrough takes a little for each step of the scene.
                self.budget = self.budget.saturating_sub(
                    exits.len().saturating_sub(1) * (8 + self.program.steps.len() / 8),
                );
                if self.budget == 0 || exits.is_empty() {
                    (self.visit)(&walker.stop());
                    continue;
                }
                for (mut walker, exit) in std::iter::repeat_n(walker, exits.len()).zip(&exits) {
                    walker.take(*exit, wait);
                    setting_out.push(walker);
                }
            }
        }
        self.is_complete = false;
    }
}

/// Returns whether it got to them all.
pub(super) fn each_route(
    story: &Story,
    (scene, locale): (SceneIx, LocaleIx),
    wait: Time,
    visit: &mut dyn FnMut(&Route),
) -> bool {
    let playable = story.playable(scene, Locales::both(locale));
    let (program, share) = (playable.program, routes::budget(playable.program));
    let mut search =
        Search { program, visit, budget: 3 * share, reserve: 2 * share, is_complete: true };
    for first in routes::ways_in(story.scene(scene)).into_iter().flatten() {
        search.budget = search.budget.saturating_sub(program.steps.len());
        if search.budget == 0 {
            return false;
        }
        let ranks = wire_order(program, first);
        let start = Walker::new(story, scene, Some(first), locale);
        search.run(start, &ranks, &Relevance::new(playable, &ranks), wait);
    }
    search.is_complete
}
