//! A take after an edit. The sections with an edited step are played again. Once that comes to a seam
//! as the old take did, the rest of the timeline is only moved along.
//!
//! The rest of the stage is not moved: a loop or a pose that began earlier must keep its own time.

use std::ops::Range;
use std::sync::OnceLock;

use cuewire_shared::Time;

use super::recorder::{End, Ending, Listing};
use super::sections::{Outline, Section, Sections};
use super::{Recording, last_cue};
use crate::Story;
use crate::program::{LocaleIx, StepIx};
use crate::story::Locales;
use crate::tooling::take::TakePlan;

impl Recording {
    /// What [`Self::new`] would give, for a story that [`compile_edit`](crate::tooling::compile_edit)
    /// has made of this one's. It takes this one's cues, unless it is `None`: then play the take whole.
    pub fn after_edit(&mut self, story: &Story, plan: &TakePlan) -> Option<Self> {
        let old = self.sections.clone();
        let edited = story.edited_since(&old.story, old.scene).filter(|_| old.plan == *plan)?;
        let has_lost_cues = self.was_cut && old.list.last()?.start >= self.length;
        (old.can_follow(story, edited) && !has_lost_cues).then_some(())?;
        let has_one = |section: &Section| {
            let Outline { steps, comes_back, .. } = &*section.outline;
            *comes_back || edited.iter().any(|step| steps.binary_search(step).is_ok())
        };
        let first = old.list.iter().position(has_one).unwrap_or(old.list.len());
        let last = old.list.iter().rposition(has_one).unwrap_or_default();
        let mut new = Sections {
            story: plan.setup().opening(story, &plan.scene).ok()?.0,
            list: old.list[..first].to_vec(),
            ..Sections::clone(&old)
        };
        new.edited.extend(edited);
        let mut window = Listing::default();
        let end = new.play_again(&old.list, last, &mut window)?;
        Some(self.spliced(new, first, window, end))
    }

    /// Plays what an edit has left to be played when it is looked at. Another thread can do it.
    pub fn rest_to_play(&self) -> impl FnOnce() + Send + use<> {
        let sections = self.sections.clone();
        move || _ = sections.played(sections.list.len() - 1)
    }

    /// `new` has played its sections from `first` on, into `window`.
    fn spliced(&mut self, mut new: Sections, first: usize, window: Listing, end: Rejoined) -> Self {
        let (old, next) = (&self.sections.list, new.list.len());
        let replaced = |place: fn(&Section) -> usize, count| {
            let [from, to] = [first, next].map(|it| old.get(it).map_or(count, place));
            from..to
        };
        let cues = replaced(|it| it.first_cue, self.cues.len());
        let diagnostics = replaced(|it| it.first_diagnostic, self.diagnostics.len());
        let moved = |place: usize, gone: &Range<usize>, added: usize| place - gone.len() + added;
        let (added_cues, added_diagnostics) = (window.cues.len(), window.diagnostics.len());
        let (starting_variables, scenes) = (self.starting_variables.clone(), self.scenes.clone());
        let (later, ending) = match end {
            Rejoined::Never(ending) => (Time::ZERO, ending),
            Rejoined::Later(later) => {
                let (length, was_cut) = (self.length + later, self.was_cut);
                (later, Ending { starting_variables, scenes, length, was_cut })
            }
        };

        let ends =
            window.later_ends.into_iter().map(|(step, at, end)| (step, cues.start + at, end));
        let seam = new.list.last().and_then(|section| section.outline.seam.as_ref());
        let still_open = seam.into_iter().flat_map(|seam| &seam.open).filter_map(|&step| {
            let place = last_cue(&self.by_step, (new.scene, step, cues.end))?;
            Some((step, cues.start + added_cues, self.cues[place].end + later))
        });
        let later_ends = ends.chain(still_open).collect();

        for section in &mut new.list[first..] {
            section.first_cue += cues.start;
            section.first_diagnostic += diagnostics.start;
        }
        new.list.extend(old[next..].iter().map(|section| Section {
            start: section.start + later,
            first_cue: moved(section.first_cue, &cues, added_cues),
            first_diagnostic: moved(section.first_diagnostic, &diagnostics, added_diagnostics),
            played: OnceLock::new(),
            ..section.clone()
        }));

        let mut listing = Listing {
            cues: std::mem::take(&mut self.cues),
            by_step: std::mem::take(&mut self.by_step),
            diagnostics: std::mem::take(&mut self.diagnostics),
            later_ends,
        };
        for cue in &mut listing.cues[cues.end..] {
            (cue.start, cue.end) = (cue.start + later, cue.end + later);
            cue.origin += if cue.origin > Time::ZERO { later } else { Time::ZERO };
        }
        listing.by_step.retain(|(.., place)| !cues.contains(place));
        for (.., place) in listing.by_step.iter_mut().filter(|(.., place)| *place >= cues.end) {
            *place = moved(*place, &cues, added_cues);
        }
        listing.by_step.extend(window.by_step.iter().map(|it| (it.0, it.1, cues.start + it.2)));
        listing.cues.splice(cues, window.cues);
        listing.diagnostics.splice(diagnostics, window.diagnostics);
        Self::of(new, listing, ending)
    }
}

enum Rejoined {
    /// By so much, from the next section on.
    Later(Time),
    Never(Ending),
}

impl Sections {
    /// Whether these steps bear on the take only where they play.
    fn can_follow(&self, story: &Story, edited: &[StepIx]) -> bool {
        let (take, program) = (&self.plan.take, &story.scene(self.scene).compiled.program);
        let known = self.story.scene(self.scene).compiled.program.steps.len();
        // The take's lists are looked up by step as it opens.
        let is_forced = |step: &StepIx| {
            let mut keys = take.answers.names().chain(take.outcomes.names());
            step.0 as usize >= known
                && keys.any(|key| key.ends_with(program.steps[*step].name().as_str()))
        };
        self.list.len() > 1
            && take.earlier.is_empty()
            // Other words may take another line's translation.
            && self.locales == Locales::both(LocaleIx::SOURCE)
            && !edited.iter().any(|step| self.measured.contains(step) || is_forced(step))
    }

    /// Plays the next of the `old` sections, through the `last` at least. `None` if it goes another way.
    fn play_again(
        &mut self,
        old: &[Section],
        last: usize,
        window: &mut Listing,
    ) -> Option<Rejoined> {
        for (index, was) in old.iter().enumerate().skip(self.list.len()) {
            let end = match &self.play_next(&|it| was.ends_at(it), window).ok()?.end {
                End::Seam(rehearsal) => {
                    Rejoined::Later(rehearsal.time() - old.get(index + 1)?.start)
                }
                End::OfTake(ending) => Rejoined::Never(ending.clone()),
            };
            let (first_added, is) = (self.first_added, self.list.last_mut()?);
            is.is_tied = was.is_tied;
            let (was, is) = (&was.outline, &is.outline);
            let [old_steps, steps] =
                [was, is].map(|it| it.steps.iter().filter(|it| **it < first_added));
            (steps.eq(old_steps) && is.seam.is_some() == was.seam.is_some()).then_some(())?;
            match old.get(index + 1) {
                Some(next) if index < last || next.is_tied || is.seam != was.seam => {}
                _ => return Some(end),
            }
        }
        // No edited step plays.
        Some(Rejoined::Later(Time::ZERO))
    }
}
