//! A bar of the timeline.

use std::sync::Arc;

use cuewire_shared::Time;
use cuewire_shared::doc::{Exit, Name};

use crate::program::{Act, Lane, Playable, Step, StepIx};

/// One playing of a step.
#[derive(Clone, Debug, PartialEq)]
pub struct CueSpan {
    pub scene: Name,
    /// `<use>.<step>` inside a template.
    pub step: Name,
    pub start: Time,
    pub end: Time,
    /// When its scene began; the step's own times count from there.
    pub origin: Time,
    pub on_flow: bool,
    pub is_gate: bool,
    /// The clip's length or the reading time, where there is one.
    pub natural: Option<Time>,
    /// For a gate that the take answered, or a `Pick`: its visit, from 0, and the exit taken.
    pub answer: Option<(usize, Exit)>,
    /// A line's text, as the player reads it.
    pub text: Option<Arc<str>>,
    /// A choice's options, or the lines that a `Pick`'s cases lead to, and whether each is open.
    pub options: Vec<(Arc<str>, bool)>,
    /// The file that it sounds, in this locale.
    pub clip: Option<Name>,
    /// Where in that file it begins.
    pub from: Time,
}

impl CueSpan {
    pub(super) fn starting(
        playable: Playable<'_>,
        index: StepIx,
        start: Time,
        origin: Time,
        text: Option<Arc<str>>,
    ) -> Self {
        let step = playable.step(index);
        let is_pick = matches!(step.act, Act::Pick(_));
        let clip = step.act.facts().audio.and_then(|audio| playable.clip(audio.clip));
        Self {
            scene: playable.program.name.clone(),
            step: step.name().clone(),
            start,
            end: start,
            origin,
            on_flow: step.lane == Lane::Flow,
            is_gate: step.is_gate,
            natural: playable.natural_length(index),
            answer: None,
            text,
            options: if is_pick { case_labels(playable, step) } else { Vec::new() },
            clip: clip.map(|clip| clip.path.clone()),
            from: clip.map_or(Time::ZERO, |clip| clip.from),
        }
    }
}

/// All closed, until the pick says which were open.
fn case_labels(playable: Playable<'_>, pick: &Step) -> Vec<(Arc<str>, bool)> {
    let label = |next: &Option<StepIx>| {
        let next = next.map(|next| playable.step(next)).filter(|next| !next.is_hidden());
        let Some(next) = next else { return "(the end)".into() };
        let words = next.act.facts().text.map(|(_, text)| playable.words(text).filled_with("…"));
        words.map_or_else(|| next.name().0.clone(), Into::into)
    };
    pick.cases.iter().map(|next| (label(next), false)).collect()
}
