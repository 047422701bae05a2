//! The open scene, laid out along the working take.

pub(crate) mod playtest;
pub(crate) mod recompile;
pub(crate) mod transport;

use cuewire_runtime::tooling::{self, CueSpan, Recording, TakePlan, TimeValues};
use cuewire_runtime::{RecentSound, Story};
use cuewire_shared::Time;
use cuewire_shared::doc::{Name, Scene, Take};
use cuewire_shared::time_expr::{Sign, Term, TimeExpr, TimeRef};
use cuewire_shared::value::Type;

/// An endless scene shows this many laps beyond those that the take answers.
const SPARE_LAPS: u64 = 6;
/// A scene that leads on to others shows this many of them, and one more for each answer.
const SPARE_SCENES: usize = 20;

pub struct Preview {
    pub plan: TakePlan,
    pub recording: Recording,
    /// When a `Goto` first leads to another scene, or else when the take ends.
    pub own_length: Time,
}

/// The plan that previews a take. Variables and roles that the project no longer has are left out.
pub fn plan(story: &Story, scene: &str, locale: Option<&Name>, take: &Take) -> TakePlan {
    let (project, mut take) = (&tooling::bundle(story).project, take.clone());
    take.variables.retain(|name, value| {
        project.variables.get(name).is_some_and(|known| Type::of(known).admits(value))
    });
    take.earlier.retain(|play| tooling::bundle(story).scenes.contains_key(&play.scene));
    let roles = tooling::roles_of(story, scene);
    take.roles.retain(|role, member| {
        let admits = roles.iter().any(|(own, casting)| own == role && casting.admits(member));
        admits && project.cast.contains_key(member)
    });
    let answers: usize = take.answers.values().map(Vec::len).sum();
    let (most_laps, most_gotos) = (SPARE_LAPS + answers as u64, SPARE_SCENES + answers);
    let is_known =
        |locale: &&Name| project.locales.contains(locale) || locale.as_str() == tooling::PSEUDO;
    let locale = locale.filter(is_known).cloned();
    TakePlan { locale, take, most_laps, most_gotos, names_roles: true, ..TakePlan::new(scene) }
}

impl Preview {
    pub(crate) fn new(story: &Story, mut plan: TakePlan) -> Option<Self> {
        // Someone who has come to have another part in the scene cannot play its role too.
        let recording = Recording::new(story, &plan).or_else(|_| {
            plan.take.roles = Default::default();
            Recording::new(story, &plan)
        });
        Some(Self::of(plan, recording.ok()?))
    }

    /// `None` if the take must be played whole. Otherwise this one is left without its cues.
    fn after_edit(&mut self, story: &Story, plan: &TakePlan) -> Option<Self> {
        Some(Self::of(plan.clone(), self.recording.after_edit(story, plan)?))
    }

    fn of(plan: TakePlan, recording: Recording) -> Self {
        let later =
            &recording.cues[recording.cues.partition_point(|cue| cue.origin == Time::ZERO)..];
        let elsewhere = later.iter().find(|cue| cue.scene != plan.scene);
        let own_length = elsewhere.map_or(recording.length, |cue| cue.origin);
        Self { plan, recording, own_length }
    }

    /// Each playing of one of the open scene's steps.
    pub fn cues_of(&self, step: &str) -> impl DoubleEndedIterator<Item = &CueSpan> + use<'_> {
        self.recording.places_of(&self.plan.scene, step).map(|place| &self.recording.cues[place])
    }

    /// The playing of a step that is nearest to `time`.
    pub fn cue_near(&self, step: &str, time: Time) -> Option<&CueSpan> {
        self.recording.cue_near(&self.plan.scene, step, time)
    }

    /// Where in its clip a cue begins.
    pub fn in_point(&self, cue: &CueSpan) -> Time {
        let sounds = self.recording.frame_at(cue.start).sounds();
        let own = sounds.filter(|sound| sound.step == cue.step.as_str());
        own.last().map_or(Time::ZERO, |sound| sound.offset)
    }

    /// A time's value in the lap nearest to `near`, counted from its scene's start.
    pub fn time_of(&self, scene: &Scene, time: &TimeRef, near: Time) -> Option<Time> {
        self.value_of(scene, &TimeExpr { terms: vec![(Sign::Plus, Term::Ref(time.clone()))] }, near)
    }

    /// Like [`Self::time_of`], for a whole expression.
    pub fn value_of(&self, scene: &Scene, expr: &TimeExpr, near: Time) -> Option<Time> {
        TimeValues { recording: &self.recording, scene_name: &self.plan.scene, scene, near }
            .of(expr)
    }
}

impl crate::Workbench {
    /// The story with the working take's members in its roles.
    pub fn cast_story(&self) -> &Story {
        let recast = self.preview().filter(|preview| !preview.plan.take.roles.is_empty());
        recast.map_or(self.story(), |preview| preview.recording.story())
    }

    /// What the stage shows and the speakers sound.
    pub fn frame(&self) -> Option<cuewire_runtime::Frame<'_>> {
        if let Some(playtest) = self.playtest() {
            return Some(playtest.player().frame());
        }
        Some(self.preview()?.recording.frame_at(self.transport().playhead))
    }

    /// The frame's sounds, and those that the playhead has just played past.
    pub fn recent_sounds(&self) -> impl Iterator<Item = RecentSound<'_>> {
        let (playtest, transport) = (self.playtest(), self.transport());
        let preview = self.preview().filter(|_| playtest.is_none());
        let recorded = preview.into_iter().flat_map(|preview| {
            preview.recording.recent_sounds(transport.played_since(), transport.playhead)
        });
        recorded.chain(playtest.into_iter().flat_map(|test| test.player().recent_sounds()))
    }
}
