//! A take played to its end, with the past kept: a timeline, and a frame at any time.

mod cue_span;
mod recorder;
mod retake;
mod seam;
mod sections;
mod ties;

use std::sync::Arc;

use cuewire_shared::doc::{Name, Table};
use cuewire_shared::{Diagnostic, Time, Value};

use super::take::TakePlan;
use crate::event::Epoch;
use crate::frame::{RECENT, RecentSound, Stretch};
use crate::program::{SceneIx, StepIx};
use crate::{Error, Frame, Story};
use recorder::{Ending, Listing};
use sections::Sections;

pub use cue_span::CueSpan;

pub struct Recording {
    sections: Arc<Sections>,
    starting_variables: Table<Value>,
    /// Each cue's scene, step and place in `cues`, sorted.
    by_step: Vec<(SceneIx, StepIx, usize)>,
    /// By start, then in the order that they were laid out.
    pub cues: Vec<CueSpan>,
    /// What playing found, such as late cues.
    pub diagnostics: Vec<Diagnostic>,
    /// Those that it plays, and that its earlier plays do.
    pub scenes: Vec<Name>,
    pub length: Time,
    /// Whether it ends at the take's limit, rather than at the scene's end.
    pub was_cut: bool,
}

impl Recording {
    pub fn new(story: &Story, plan: &TakePlan) -> Result<Self, Error> {
        let mut listing = Listing::default();
        let (sections, ending) = Sections::play(story, plan, &mut listing)?;
        Ok(Self::of(sections, listing, ending))
    }

    fn of(sections: Sections, listing: Listing, ending: Ending) -> Self {
        let Listing { mut cues, mut by_step, diagnostics, later_ends } = listing;
        let Ending { starting_variables, scenes, length, was_cut } = ending;
        // After an edit it is two sorted runs, which this sort only merges.
        by_step.sort();
        for (step, before, end) in later_ends {
            if let Some(place) = last_cue(&by_step, (sections.scene, step, before)) {
                cues[place].end = end;
            }
        }
        if was_cut {
            cues.truncate(cues.partition_point(|cue| cue.start < length));
            by_step.retain(|(.., place)| *place < cues.len());
        }
        let sections = Arc::new(sections);
        Self { sections, starting_variables, by_step, cues, diagnostics, scenes, length, was_cut }
    }

    /// Where in `cues` each playing of a step is, in order.
    pub fn places_of(
        &self,
        scene: &str,
        step: &str,
    ) -> impl DoubleEndedIterator<Item = usize> + use<'_> {
        let found = self.story().find_scene(scene).and_then(|scene| {
            let wanted = (scene, self.story().scene(scene).compiled.program.step_named(step)?);
            let from = &self.by_step[self.by_step.partition_point(|cue| (cue.0, cue.1) < wanted)..];
            Some(&from[..from.partition_point(|cue| (cue.0, cue.1) == wanted)])
        });
        found.unwrap_or_default().iter().map(|(.., place)| *place)
    }

    /// The picture at any time, found without playing up to it.
    pub fn frame_at(&self, time: Time) -> Frame<'_> {
        let Sections { story, locales, plan, .. } = &*self.sections;
        let stages = &self.sections.played(self.sections.at(time)).stages;
        let shown = &stages[stages.partition_point(|it| it.origin <= time).saturating_sub(1)];
        let playable = story.playable(shown.scene, *locales);
        Frame::new(playable, &shown.stage, shown.origin, time, Epoch::default())
            .naming_roles(plan.names_roles)
    }

    /// As the take casts its roles.
    pub fn story(&self) -> &Story {
        &self.sections.story
    }

    /// As a player has them, for a playhead that has played from `since` to `now`.
    pub fn recent_sounds(&self, since: Time, now: Time) -> impl Iterator<Item = RecentSound<'_>> {
        let stretch = Stretch { number: since.as_micros().cast_unsigned(), since };
        let first = self.sections.at(now - RECENT).saturating_sub(1);
        let ended = (first..=self.sections.at(now)).flat_map(move |section| {
            let ended = &self.sections.played(section).ended_sounds;
            let ended = &ended[..ended.partition_point(|s| s.end <= now)];
            &ended[ended.partition_point(|s| s.end <= since || !s.is_recent(now))..]
        });
        let ended = ended.map(move |sound| sound.at(now, stretch));
        ended.chain(self.frame_at(now).recent_sounds(stretch))
    }

    pub fn variables_at(&self, time: Time) -> Table<Value> {
        let mut variables = self.starting_variables.clone();
        let changes = (0..=self.sections.at(time)).flat_map(|it| &self.sections.played(it).changes);
        let changes = changes.take_while(|(at, ..)| *at <= time);
        variables.extend(changes.map(|(_, name, value)| (name.clone(), value.clone())));
        variables
    }
}

/// The place of a step's last cue before some place.
fn last_cue(
    by_step: &[(SceneIx, StepIx, usize)],
    before: (SceneIx, StepIx, usize),
) -> Option<usize> {
    let &(scene, step, place) = by_step[..by_step.partition_point(|cue| *cue < before)].last()?;
    ((scene, step) == (before.0, before.1)).then_some(place)
}

impl crate::machine::remote::Seekable for Recording {
    fn frame_at(&self, time: Time) -> Frame<'_> {
        self.frame_at(time)
    }

    fn sounds_between(&self, since: Time, now: Time) -> Vec<RecentSound<'_>> {
        self.recent_sounds(since, now).collect()
    }
}
