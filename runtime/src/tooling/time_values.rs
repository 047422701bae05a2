//! What a time expression comes to in a recorded take, whether or not the scene holds it yet.

use cuewire_shared::Time;
use cuewire_shared::doc::Scene;
use cuewire_shared::time_expr::{Edge, Sign, TimeExpr, TimeRef};

use super::recording::{CueSpan, Recording};
use crate::program::{Formula, Operand};

/// Timings are followed this far, since a scene that is being edited may have a circle of them.
const MOST_TIMINGS: usize = 200;

/// A scene's times in one lap of a take, counted from the scene's start.
pub struct TimeValues<'a> {
    pub recording: &'a Recording,
    pub scene_name: &'a str,
    /// Where timings are looked up.
    pub scene: &'a Scene,
    /// Of a step's playings, the one nearest to this counts.
    pub near: Time,
}

impl Recording {
    /// The playing of a step that is nearest to `time`.
    pub fn cue_near(&self, scene: &str, step: &str, time: Time) -> Option<&CueSpan> {
        let cues = self.places_of(scene, step).rev().map(|place| &self.cues[place]);
        cues.min_by_key(|cue| (cue.start - time).max(time - cue.end).max(Time::ZERO))
    }
}

impl TimeValues<'_> {
    /// `None` if the take does not have a time that it needs.
    pub fn of(&self, expr: &TimeExpr) -> Option<Time> {
        self.formula(expr, &mut MOST_TIMINGS.clone())?.eval(&|_| None)
    }

    fn formula(&self, expr: &TimeExpr, budget: &mut usize) -> Option<Formula> {
        Formula::from_expr(expr, &mut |time| Some(self.reference(time, budget)))
    }

    fn reference(&self, time: &TimeRef, budget: &mut usize) -> Formula {
        let found = match time.edge {
            Some(edge) => self.edge(&time.name, edge),
            None => self.timing(&time.name, budget),
        };
        // The latest of no times is never known.
        found.unwrap_or_else(|| Formula {
            constant: Time::ZERO,
            terms: vec![(Sign::Plus, Operand::Max(Vec::new()))],
        })
    }

    fn edge(&self, step: &str, edge: Edge) -> Option<Formula> {
        let cue = self.recording.cue_near(self.scene_name, step, self.near)?;
        let constant = match edge {
            Edge::Start => cue.start - cue.origin,
            Edge::End => cue.end - cue.origin,
            Edge::Duration => cue.natural.filter(|_| cue.is_gate).unwrap_or(cue.end - cue.start),
        };
        Some(Formula { constant, terms: Vec::new() })
    }

    fn timing(&self, name: &str, budget: &mut usize) -> Option<Formula> {
        let (timing, mut sum) = (self.scene.timings.get(name)?, Formula::default());
        *budget = budget.checked_sub(1)?;
        for (sign, text) in
            [(Sign::Plus, &timing.base), (Sign::Plus, &timing.add), (Sign::Minus, &timing.subtract)]
        {
            let Some(text) = text else { continue };
            sum.push(sign, self.formula(&TimeExpr::parse(text).ok()?, budget)?);
        }
        Some(sum)
    }
}
