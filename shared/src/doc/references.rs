//! One walk over every string in a scene. Templates, renaming and search all use it.

use std::sync::Arc;

use super::logic::{Awaited, Goto};
use super::scene::{Scene, Timing};
use super::staging::{KeyValue, Position};
use super::step::{Action, Step, SyncMode};
use super::table::Table;
use crate::Value;

/// What a string in a document is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A step of the same scene.
    Step,
    /// A step of the scene that a `Goto` names.
    ForeignStep,
    Scene,
    Actor,
    Mark,
    Variable,
    Signal,
    Call,
    Asset,
    Time,
    Expression,
    Markup,
    /// A template's argument, which may end up as any of the others.
    Argument,
    /// A mood, pose or property.
    Label,
}

struct Walk<'a>(&'a mut dyn FnMut(Role, &mut Arc<str>));

/// Visits each `Some` among optional strings of one role.
macro_rules! optional {
    ($walk:ident, $role:ident: $($field:expr),*) => {{
        $(if let Some(text) = &mut $field {
            ($walk.0)(Role::$role, &mut text.0);
        })*
    }};
}

impl Walk<'_> {
    fn one(&mut self, role: Role, text: &mut Arc<str>) {
        (self.0)(role, text);
    }

    fn positions<'p>(&mut self, positions: impl IntoIterator<Item = &'p mut Position>) {
        for position in positions {
            if let Position::Mark(mark) = position {
                self.one(Role::Mark, &mut mark.0);
            }
        }
    }

    fn table<V>(&mut self, role: Role, table: &mut Table<V>, each: fn(&mut Self, &mut V)) {
        for (mut key, mut value) in std::mem::take(table) {
            self.one(role, &mut key.0);
            each(self, &mut value);
            table.insert(key, value);
        }
    }

    fn action(&mut self, action: &mut Action) {
        match action {
            Action::Wait | Action::Fade(_) | Action::Letterbox(_) => {}
            Action::Say(say) => {
                optional!(self, Actor: say.who, say.listener);
                self.one(Role::Markup, &mut say.text.0);
                optional!(self, Markup: say.alias);
                optional!(self, Asset: say.voice);
                optional!(self, Label: say.mood, say.listener_mood);
                optional!(self, Time: say.linger);
            }
            Action::Choice(choice) => {
                optional!(self, Markup: choice.prompt);
                for option in &mut choice.options {
                    self.one(Role::Markup, &mut option.text.0);
                    optional!(self, Expression: option.when);
                    optional!(self, Step: option.next);
                }
            }
            Action::Sound(sound) => {
                self.one(Role::Asset, &mut sound.clip.0);
                optional!(self, Time: sound.fade_in, sound.fade_out);
            }
            Action::Move(moving) => self.table(Role::Actor, &mut moving.actors, |walk, journey| {
                walk.positions(journey.via.iter_mut().chain([&mut journey.to]));
                optional!(walk, Label: journey.pose);
            }),
            Action::Place(place) => self.table(Role::Actor, &mut place.actors, |walk, placed| {
                walk.positions(&mut placed.to);
                optional!(walk, Label: placed.pose);
            }),
            Action::Show(show) => {
                for picture in show.image.iter_mut().chain(&mut show.frames) {
                    self.one(Role::Asset, &mut picture.0);
                }
                optional!(self, Markup: show.text);
                self.positions(&mut show.position);
                optional!(self, Time: show.fade_in, show.fade_out);
            }
            Action::Animate(animate) => {
                optional!(self, Actor: animate.actor);
                optional!(self, Step: animate.overlay);
                self.table(Role::Label, &mut animate.keys, |walk, keys| {
                    for key in keys {
                        walk.one(Role::Time, &mut key.at.0);
                        if let KeyValue::Position(position) = &mut key.value {
                            walk.positions([position]);
                        }
                    }
                });
            }
            Action::Camera(camera) => {
                self.positions(&mut camera.to);
                optional!(self, Actor: camera.follow, camera.into_view);
            }
            Action::WaitFor(wait) => match &mut wait.event {
                Awaited::Click => {}
                Awaited::Signal(signal) => self.one(Role::Signal, &mut signal.0),
                Awaited::Condition(condition) => self.one(Role::Expression, &mut condition.0),
                Awaited::Arrived(actor) => self.one(Role::Actor, &mut actor.0),
            },
            Action::Set(set) => self.table(Role::Variable, &mut set.values, |walk, value| {
                walk.one(Role::Expression, &mut value.0);
            }),
            Action::Branch(branch) => {
                for case in &mut branch.cases {
                    self.one(Role::Expression, &mut case.when.0);
                    optional!(self, Step: case.next);
                }
            }
            Action::Call(call) => {
                self.one(Role::Call, &mut call.name.0);
                for arg in &mut call.args {
                    self.one(Role::Expression, &mut arg.0);
                }
            }
            Action::Use(used) => {
                self.one(Role::Scene, &mut used.scene.0);
                let tables = used.each.iter_mut().chain([&mut used.args]);
                for value in tables.flat_map(|args| args.values_mut()) {
                    if let Value::Text(text) = value {
                        self.one(Role::Argument, text);
                    }
                }
            }
            Action::Goto(Goto { scene: None, step }) => optional!(self, Step: *step),
            Action::Goto(goto) => {
                optional!(self, Scene: goto.scene);
                optional!(self, ForeignStep: goto.step);
            }
        }
    }
}

impl Step {
    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        let mut walk = Walk(visit);
        walk.action(&mut self.action);
        optional!(walk, Step: self.next);
        optional!(walk, Time: self.at, self.ends_at, self.length, self.until);
        if let SyncMode::For(time) = &mut self.sync {
            walk.one(Role::Time, &mut time.0);
        }
        if let Some(timeout) = &mut self.timeout {
            walk.one(Role::Time, &mut timeout.after.0);
            optional!(walk, Step: timeout.next);
        }
    }

    /// Like [`Self::visit`], to read.
    pub fn inspect(&self, inspect: &mut dyn FnMut(Role, &str)) {
        self.clone().visit(&mut |role, text| inspect(role, text));
    }
}

impl Timing {
    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        let walk = Walk(visit);
        optional!(walk, Time: self.base, self.add, self.subtract);
    }
}

impl Scene {
    /// Visits all but the names under which steps, timings and marks are defined.
    /// A step that `visit` leaves as it was stays shared with earlier snapshots.
    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        for shared in self.steps.values_mut() {
            let mut step = Step::clone(shared);
            step.visit(visit);
            if step != **shared {
                *shared = Arc::new(step);
            }
        }
        self.timings.values_mut().for_each(|t| t.visit(visit));
        let mut walk = Walk(visit);
        optional!(walk, Step: self.start);
        walk.positions(&mut self.camera.position);
        walk.table(Role::Actor, &mut self.actors, |walk, actor| {
            walk.positions(&mut actor.position);
            for picture in actor.sprite.iter_mut().chain(actor.poses.values_mut()) {
                walk.one(Role::Asset, &mut picture.0);
            }
            optional!(walk, Label: actor.pose);
        });
    }
}
