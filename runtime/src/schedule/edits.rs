//! What the editor needs of a schedule to go on from it after an edit.

use std::collections::BTreeSet;

use cuewire_shared::Time;

use super::{Schedule, Serial, Visit};
use crate::program::{Extent, Playable, StepIx};

impl Schedule {
    /// The steps that have a cue from this one on, dropped or not.
    pub fn laid_since(&self, first: Serial) -> Vec<StepIx> {
        let is_since = |visit: &Visit| visit.latest.is_some_and(|latest| latest.serial >= first);
        let visits = self.visits.iter().enumerate();
        visits.filter(|(_, visit)| is_since(visit)).map(|(step, _)| StepIx::new(step)).collect()
    }

    pub fn has_laid_out(&self, step: StepIx) -> bool {
        self.visits.get(step.0 as usize).is_some_and(|visit| visit.latest.is_some())
    }

    pub fn lap(&self) -> &[StepIx] {
        &self.lap
    }

    /// Whether some step of the scene does, so that its times depend on the stage.
    pub fn awaits_arrivals(&self) -> bool {
        self.departures.is_some()
    }

    /// Takes in new steps, and the new lengths of those that it knows ahead (rule 2).
    pub fn follow_edits(&mut self, playable: Playable<'_>, edited: &BTreeSet<StepIx>) {
        self.visits.resize(playable.program.steps.len(), Visit::default());
        for &step in edited {
            let length = match &playable.step(step).extent {
                Extent::Natural => playable.natural_length(step),
                Extent::Length(length) if self.known.has_inputs(step.duration()) => {
                    self.known.exactly(length).map(|length| length.max(Time::ZERO))
                }
                Extent::Length(_) | Extent::Until(_) => None,
            };
            length.into_iter().for_each(|it| self.known.set(playable.program, step.duration(), it));
        }
    }
}
