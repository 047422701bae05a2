//! The open scene, laid out along the working take.

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, CueSpan, Recording, TakePlan};
use cuewire_shared::Time;
use cuewire_shared::doc::{Name, Scene, Take};
use cuewire_shared::time_expr::{Edge, Sign, Term, TimeExpr, TimeRef};
use cuewire_shared::value::Type;
use cuewire_tools::scene::diagram::TimeField;

/// An endless scene shows this many laps beyond those that the take answers.
const SPARE_LAPS: u64 = 6;
/// A scene that leads on to others shows this many of them, and one more for each answer.
const SPARE_SCENES: usize = 20;
/// Timings are followed this far for display; the runtime itself has no such bound.
const MOST_TIMINGS: usize = 200;

pub struct Preview {
    pub plan: TakePlan,
    pub recording: Recording,
    /// When a `Goto` first leads to another scene, or else when the take ends.
    pub own_length: Time,
}

/// The plan that previews a take. Variables that the project no longer has are left out.
pub fn plan(story: &Story, scene: &str, locale: Option<&Name>, take: &Take) -> TakePlan {
    let (project, mut take) = (&tooling::bundle(story).project, take.clone());
    take.variables.retain(|name, value| {
        project.variables.get(name).is_some_and(|known| Type::of(known).admits(value))
    });
    let answers: usize = take.answers.values().map(Vec::len).sum();
    let (most_laps, most_gotos) = (SPARE_LAPS + answers as u64, SPARE_SCENES + answers);
    let is_known =
        |locale: &&Name| project.locales.contains(locale) || locale.as_str() == tooling::PSEUDO;
    let locale = locale.filter(is_known).cloned();
    TakePlan { locale, take, most_laps, most_gotos, ..TakePlan::new(scene) }
}

impl Preview {
    pub(super) fn new(story: &Story, plan: TakePlan) -> Option<Self> {
        let recording = Recording::new(story, &plan).ok()?;
        let later =
            &recording.cues[recording.cues.partition_point(|cue| cue.origin == Time::ZERO)..];
        let elsewhere = later.iter().find(|cue| cue.scene != plan.scene);
        let own_length = elsewhere.map_or(recording.length, |cue| cue.origin);
        Some(Self { plan, recording, own_length })
    }

    /// Each playing of one of the open scene's steps.
    pub fn cues_of(&self, step: &str) -> impl DoubleEndedIterator<Item = &CueSpan> + use<'_> {
        self.recording.places_of(&self.plan.scene, step).map(|place| &self.recording.cues[place])
    }

    /// The playing of a step that is nearest to `time`.
    pub fn cue_near(&self, step: &str, time: Time) -> Option<&CueSpan> {
        self.cues_of(step)
            .rev()
            .min_by_key(|cue| (cue.start - time).max(time - cue.end).max(Time::ZERO))
    }

    /// A time's value in the lap nearest to `near`, counted from its scene's start.
    pub fn time_of(&self, scene: &Scene, time: &TimeRef, near: Time) -> Option<Time> {
        self.follow(scene, time, near, &mut MOST_TIMINGS.clone())
    }

    /// Like [`Self::time_of`], for a whole expression.
    pub fn value_of(&self, scene: &Scene, expr: &TimeExpr, near: Time) -> Option<Time> {
        self.sum(scene, expr, near, &mut MOST_TIMINGS.clone())
    }

    fn follow(
        &self,
        scene: &Scene,
        time: &TimeRef,
        near: Time,
        budget: &mut usize,
    ) -> Option<Time> {
        let Some(edge) = time.edge else {
            *budget =
                budget.checked_sub(1).filter(|_| scene.timings.contains_key(time.name.as_str()))?;
            let mut part = |field: TimeField| match field.get(scene, &time.name) {
                Some(text) => self.sum(scene, &TimeExpr::parse(text).ok()?, near, budget),
                None => Some(Time::ZERO),
            };
            return Some(
                part(TimeField::Base)? + part(TimeField::Add)? - part(TimeField::Subtract)?,
            );
        };
        let cue = self.cue_near(&time.name, near)?;
        Some(match edge {
            Edge::Start => cue.start - cue.origin,
            Edge::End => cue.end - cue.origin,
            Edge::Duration => cue.natural.filter(|_| cue.is_gate).unwrap_or(cue.end - cue.start),
        })
    }

    fn sum(&self, scene: &Scene, expr: &TimeExpr, near: Time, budget: &mut usize) -> Option<Time> {
        expr.terms.iter().try_fold(Time::ZERO, |sum, (sign, term)| {
            let value = match term {
                Term::Amount(amount) => *amount,
                Term::Ref(time) => self.follow(scene, time, near, budget)?,
                Term::Max(options) => options
                    .iter()
                    .filter_map(|option| self.sum(scene, option, near, budget))
                    .max()?,
            };
            Some(if *sign == Sign::Plus { sum + value } else { sum - value })
        })
    }
}

impl crate::Workbench {
    /// How the open scene would play after an edit, which is not made.
    pub fn imagine(&self, edit: crate::Edit) -> Option<(Story, Preview)> {
        let mut draft = crate::edit::Draft::of(self);
        draft.apply(edit).ok()?;
        let story = tooling::compile(draft.finish().bundle, Some(&self.story));
        let preview = Preview::new(&story, self.preview()?.plan.clone())?;
        Some((story, preview))
    }

    /// What the stage shows and the speakers sound.
    pub fn frame(&self) -> Option<cuewire_runtime::Frame<'_>> {
        if let Some(live) = self.live() {
            return Some(live.player().frame());
        }
        Some(self.preview()?.recording.frame_at(self.transport().playhead))
    }
}
