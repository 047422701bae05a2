//! What a take decides in place of chance: picks, random draws and the game's functions.

use std::collections::{BTreeMap, VecDeque};

use cuewire_shared::Value;
use cuewire_shared::doc::{Answer, Name, Take};

use crate::frame::EndedSound;
use crate::machine::{Host, Run, Timeline};
use crate::program::{Act, SceneIx, StepIx};
use crate::schedule::Serial;
use crate::setup::check_variable;
use crate::{Event, Story};

type ByStep<T> = BTreeMap<(SceneIx, StepIx), T>;

#[derive(Clone, Default, PartialEq)]
pub(super) struct Forcing {
    /// For each visit, the case from 1.
    wanted: ByStep<Vec<Option<u32>>>,
    visits: ByStep<usize>,
    outcomes: ByStep<VecDeque<Value>>,
    /// For each visit that is yet to come.
    sets_before: ByStep<VecDeque<Vec<(Name, Value)>>>,
    /// In the order that they were made.
    pub picks: Vec<PickMade>,
}

#[derive(Clone, PartialEq)]
pub(super) struct PickMade {
    pub serial: Serial,
    pub visit: usize,
    pub open: Vec<usize>,
    pub case: Option<usize>,
}

impl Forcing {
    pub fn of(story: &Story, scene: &str, take: &Take) -> Self {
        let find = |key: &Name| {
            let (scene, step) = key.rsplit_once('/').unwrap_or((scene, key));
            let scene = story.find_scene(scene)?;
            Some((scene, story.scene(scene).compiled.program.step_named(step)?))
        };
        let wanted = take.answers.iter().filter_map(|(key, answers)| {
            let (scene, step) = find(key)?;
            matches!(story.scene(scene).compiled.program.steps[step].act, Act::Pick(_))
                .then(|| ((scene, step), answers.iter().map(|answer| answer.option).collect()))
        });
        let outcomes = take
            .outcomes
            .iter()
            .filter_map(|(key, values)| Some((find(key)?, values.clone().into())));
        let fitting = |answer: &Answer| {
            let fits = |(name, value): &(Name, Value)| check_variable(story, name, value).is_ok();
            answer.before.clone().into_iter().filter(fits).collect()
        };
        let sets_before = take.answers.iter().filter_map(|(key, answers)| {
            let has_some = answers.iter().any(|answer| !answer.before.is_empty());
            Some((has_some.then(|| find(key))??, answers.iter().map(fitting).collect()))
        });
        let (wanted, outcomes, sets_before) =
            (wanted.collect(), outcomes.collect(), sets_before.collect());
        Self { wanted, outcomes, sets_before, ..Self::default() }
    }

    pub fn outcome(&mut self, scene: SceneIx, step: StepIx) -> Option<Value> {
        self.outcomes.get_mut(&(scene, step))?.pop_front()
    }

    pub fn over<'a>(&'a mut self, host: &'a mut dyn Host) -> impl Host + 'a {
        Forced(self, host)
    }
}

struct Forced<'a>(&'a mut Forcing, &'a mut dyn Host);

impl Host for Forced<'_> {
    fn outcome(&mut self, scene: SceneIx, step: StepIx) -> Option<Value> {
        self.0.outcome(scene, step)
    }

    fn picked(
        &mut self,
        scene: SceneIx,
        (serial, step): (Serial, StepIx),
        open: &[usize],
        own: Option<usize>,
    ) -> Option<usize> {
        let visits = self.0.visits.entry((scene, step)).or_default();
        let visit = std::mem::replace(visits, *visits + 1);
        let wanted = self.0.wanted.get(&(scene, step)).and_then(|wanted| *wanted.get(visit)?);
        let case = match wanted.map(|number| (number as usize).checked_sub(1)) {
            Some(None) => None,
            wanted => wanted.flatten().filter(|case| open.contains(case)).or(own),
        };
        self.0.picks.push(PickMade { serial, visit, open: open.to_vec(), case });
        case
    }

    fn sets_before(&mut self, scene: SceneIx, step: StepIx) -> Vec<(Name, Value)> {
        self.0.sets_before.get_mut(&(scene, step)).and_then(VecDeque::pop_front).unwrap_or_default()
    }

    fn event(&mut self, event: Event) {
        self.1.event(event);
    }

    fn timeline(&mut self) -> Option<&mut dyn Timeline> {
        self.1.timeline()
    }

    fn sound_ended(&mut self, sound: EndedSound) {
        self.1.sound_ended(sound);
    }

    fn scene_left(&mut self, run: Run, next: SceneIx) {
        self.1.scene_left(run, next);
    }
}
