//! A long take is kept in sections, so that an edit plays only one of them again.

use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

use cuewire_shared::Time;

use super::recorder::{End, Ending, Listing, Played, Recorder};
use super::seam::{Seam, gate_of, is_at_seam};
use super::ties;
use crate::compile::LONG_SCENE;
use crate::machine::Mode;
use crate::program::{SceneIx, StepIx};
use crate::story::Locales;
use crate::tooling::take::{Rehearsal, TakePlan};
use crate::{Error, Story};

/// Each keeps a copy of the schedule, which grows with the scene.
const SECTIONS: usize = 24;
const FEWEST_CUES: usize = 32;

#[derive(Clone)]
pub(super) struct Sections {
    /// As the take casts its roles.
    pub story: Story,
    pub plan: TakePlan,
    pub scene: SceneIx,
    pub locales: Locales,
    /// Unstarted, if it is in sections. Working that out again would read every step.
    pub opening: Option<Arc<Rehearsal>>,
    pub list: Vec<Section>,
    /// See [`ties::measured_steps`].
    pub measured: Arc<BTreeSet<StepIx>>,
    /// Since the take was played whole. A seam's schedule may have their old lengths.
    pub edited: BTreeSet<StepIx>,
    /// The first step that the scene did not have then.
    pub first_added: StepIx,
}

#[derive(Clone)]
pub(super) struct Section {
    pub start: Time,
    /// Places in the recording's lists.
    pub first_cue: usize,
    pub first_diagnostic: usize,
    /// See [`ties::tied_sections`].
    pub is_tied: bool,
    pub outline: Arc<Outline>,
    /// An edit that moves it along leaves it to be played again when it is first looked at.
    pub played: OnceLock<Arc<Played>>,
}

/// What stays true of a section when it is moved along.
pub(super) struct Outline {
    /// As [`Played`] has them.
    pub steps: Vec<StepIx>,
    pub comes_back: bool,
    /// At its end.
    pub seam: Option<Seam>,
}

impl Sections {
    pub fn play(
        story: &Story,
        plan: &TakePlan,
        listing: &mut Listing,
    ) -> Result<(Self, Ending), Error> {
        let (story, opening) = plan.setup().opening(story, &plan.scene)?;
        let program = &story.scene(opening.scene).compiled.program;
        let steps = program.steps.len();
        listing.cues.reserve(steps);
        listing.by_step.reserve(steps);
        let is_cut_up = steps >= LONG_SCENE && plan.is_for_editing();
        let unstarted = is_cut_up.then(|| Rehearsal::unstarted(&story, plan, Mode::Recording));
        let mut sections = Self {
            opening: unstarted.transpose()?.map(Arc::new),
            story: story.clone(),
            plan: plan.clone(),
            scene: opening.scene,
            locales: opening.locales,
            list: Vec::new(),
            measured: Arc::new(if is_cut_up {
                ties::measured_steps(program)
            } else {
                BTreeSet::new()
            }),
            edited: BTreeSet::new(),
            first_added: StepIx::new(steps),
        };
        let mut due = 0;
        let ending = loop {
            // A take that loops may have many more cues than the scene has steps.
            due += (steps / SECTIONS).max(FEWEST_CUES) << (sections.list.len() / SECTIONS);
            let stops = |it: &Rehearsal| {
                is_cut_up
                    && it.machine.run.schedule.cues.next_serial.0 >= due as u64
                    && is_at_seam(it)
            };
            match &sections.play_next(&stops, listing)?.end {
                End::Seam(it) => due = it.machine.run.schedule.cues.next_serial.0 as usize,
                End::OfTake(ending) => break ending.clone(),
            }
        };
        if sections.list.len() > 1 {
            let steps = Vec::from_iter(sections.list.iter().map(|it| &it.outline.steps[..]));
            let tied = ties::tied_sections(program, &steps);
            sections.list.iter_mut().zip(tied).for_each(|(it, is_tied)| it.is_tied = is_tied);
        }
        Ok((sections, ending))
    }

    /// Adds a section. Its places are those in `listing`.
    pub fn play_next(
        &mut self,
        stops: &dyn Fn(&Rehearsal) -> bool,
        listing: &mut Listing,
    ) -> Result<&Played, Error> {
        let (index, first_cue, first_diagnostic) =
            (self.list.len(), listing.cues.len(), listing.diagnostics.len());
        let mut recorder = Recorder::new(self.scene, listing);
        let rehearsal = match index.checked_sub(1).map(|before| &self.played(before).end) {
            Some(End::Seam(at)) => recorder.resume(at.after_edits(&self.story, &self.edited)),
            None | Some(End::OfTake(_)) => self.unstarted()?.begin(&mut recorder),
        };
        let (start, (played, outcome)) = (rehearsal.time(), recorder.play(rehearsal, stops));
        outcome?;
        let seam =
            if let End::Seam(it) = &played.end { Seam::of(it, self.first_added) } else { None };
        let outline = Outline { steps: played.steps.clone(), comes_back: played.comes_back, seam };
        let (outline, played) = (Arc::new(outline), Arc::new(played).into());
        self.list.push(Section {
            start,
            first_cue,
            first_diagnostic,
            is_tied: false,
            outline,
            played,
        });
        Ok(self.played(index))
    }

    fn unstarted(&self) -> Result<Rehearsal, Error> {
        // What is pinned to a fixed time is laid out already.
        let holds = |kept: &&Arc<Rehearsal>| {
            self.edited.iter().all(|step| !kept.machine.run.schedule.has_laid_out(*step))
        };
        match self.opening.as_ref().filter(holds) {
            Some(kept) => Ok(kept.after_edits(&self.story, &self.edited)),
            None => Rehearsal::unstarted(&self.story, &self.plan, Mode::Recording),
        }
    }

    /// The one that holds a time.
    pub fn at(&self, time: Time) -> usize {
        self.list.partition_point(|section| section.start <= time).saturating_sub(1)
    }

    pub fn played(&self, index: usize) -> &Played {
        let section = &self.list[index];
        if let Some(played) = section.played.get() {
            return played;
        }
        // No edit moves the first.
        let before = self.played(index - 1);
        let End::Seam(at) = &before.end else { return before };
        section.played.get_or_init(|| {
            let listing = &mut Listing::default();
            let mut recorder = Recorder::new(self.scene, listing);
            let rehearsal = recorder.resume(at.after_edits(&self.story, &self.edited));
            Arc::new(recorder.play(rehearsal, &|it| section.ends_at(it)).0)
        })
    }
}

impl Section {
    pub fn ends_at(&self, rehearsal: &Rehearsal) -> bool {
        self.outline.seam.as_ref().is_some_and(|seam| gate_of(rehearsal) == Some(seam.gate))
    }
}
