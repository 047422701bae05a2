//! The way that the flow has come through a scene, to find it again in a changed one.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

use super::retrace::Turn;
use crate::program::{ActorIx, StepIx};

/// The turns that are kept whole before laps are cut out of them.
const SPARE_TURNS: usize = 64;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Trail {
    /// Where a `Goto` came in; the scene's start if `None`.
    pub entry: Option<StepIx>,
    pub turns: Vec<Turn>,
    /// The flow's step that acted last, and its start.
    pub latest: Option<(StepIx, Time)>,
    /// The actors that the game has put somewhere.
    pub placed: BTreeSet<ActorIx>,
    /// Until the flow has come back to a step, there is nothing to cut.
    pub has_lapped: bool,
    without_laps: usize,
}

impl Trail {
    pub fn entering(entry: Option<StepIx>) -> Self {
        Self { entry, ..Self::default() }
    }

    pub fn turn(&mut self, turn: Turn) {
        self.turns.push(turn);
        if self.has_lapped && self.turns.len() > 2 * self.without_laps + SPARE_TURNS {
            self.cut_laps();
        }
    }

    /// Leaves each fork as it was last left, which leads to the same place with no lap.
    fn cut_laps(&mut self) {
        let last: BTreeMap<_, _> =
            self.turns.iter().enumerate().map(|(place, turn)| (turn.fork, place)).collect();
        let (mut from, mut kept) = (0, 0);
        while let Some(&place) = self.turns.get(from).and_then(|turn| last.get(&turn.fork)) {
            self.turns[kept] = self.turns[place];
            (from, kept) = (place + 1, kept + 1);
        }
        self.turns.truncate(kept);
        self.without_laps = kept;
    }
}
