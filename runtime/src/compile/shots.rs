//! A scene's named framings, and the steps that go to them.

use cuewire_shared::Code;
use cuewire_shared::doc::{self, Name};

use super::{Compiler, Place};
use crate::program::act::Shot;
use crate::program::{Act, ActorIx, Framing, ScopeIx, ShotIx, Spot, StepIx, Subject};
use crate::stage::middle;

impl Compiler<'_> {
    /// A template's own stand in only where the scene that uses it has none of that name.
    pub(super) fn add_shots(&mut self) {
        for scope in (0..self.scopes.len()).map(ScopeIx::new) {
            for (key, source) in &self.scopes[scope].scene.clone().shots {
                if self.find(&self.shots, scope, key).is_none() {
                    let framing = self.framing(scope, key, source);
                    self.shots.insert(framing.name.clone(), ShotIx::new(self.program.shots.len()));
                    self.program.shots.push(framing);
                }
            }
        }
    }

    fn framing(&mut self, scope: ScopeIx, key: &Name, source: &doc::Framing) -> Framing {
        let place = Place::Scene(scope, &["shots", key]);
        let doc::Framing { to, follow, frame, .. } = source;
        if [to.is_some(), follow.is_some(), !frame.is_empty()].iter().filter(|is| **is).count() > 1
        {
            let cause = format!("the shot `{key}` has more than one of `to`, `follow`, `frame`");
            self.wrong(place, Code::BadValue, cause, "give it exactly one");
        }
        if source.margin.get() < 0.0 {
            let cause = format!("`margin` is {}", source.margin.get());
            self.wrong(place, Code::BadValue, cause, "make it 0 or more; `zoom` goes closer");
        }
        let middle = Spot::At(middle(&self.program.stage));
        let subject = match (to, follow) {
            (Some(to), _) => self.spot(place, to).map(Subject::Place),
            (_, Some(actor)) => self.followed(place, actor).map(Subject::Actor),
            _ => {
                Some(Subject::Group(frame.iter().filter_map(|a| self.followed(place, a)).collect()))
            }
        };
        Framing {
            name: format!("{}{key}", self.program.scopes[scope].prefix).into(),
            subject: subject.unwrap_or(Subject::Place(middle)),
            middle,
            margin: source.margin.get(),
            zoom: self.positive(place, "zoom", source.zoom),
            rotation: source.rotation.get(),
            offset: source.offset,
        }
    }

    /// An actor for the camera to look at. One with parallax would move as the camera did.
    pub(super) fn followed(&mut self, place: Place<'_>, name: &Name) -> Option<ActorIx> {
        let actor = self.actor(place, name)?;
        if self.program.actors[actor].parallax == 1.0 {
            return Some(actor);
        }
        let cause = format!("the camera cannot follow `{name}`, who has parallax");
        self.wrong(place, Code::BadValue, cause, "set their `parallax` to 1, or aim at a place");
        None
    }

    pub(super) fn shot(&mut self, step: StepIx, source: &doc::Shot) -> Act {
        let (place, name) = (Place::Action(step, "name"), &source.name);
        let ease = self.ease(Place::Action(step, "ease"), source.ease);
        if let Some(shot) = self.find(&self.shots, self.scope_of(place), name) {
            return Act::Shot(Shot { shot, by: source.by, ease }.into());
        }
        let known = self.program.shots.iter().map(|shot| shot.name.as_str());
        let hint = self.suggest(name, known, "add it to the scene's shots");
        let cause = match name.as_str() {
            "" => "no shot is named".to_owned(),
            _ => format!("there is no shot `{name}`"),
        };
        self.wrong(place, Code::UnknownName, cause, hint);
        Act::Wait
    }
}
