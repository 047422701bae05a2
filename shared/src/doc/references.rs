//! One walk over every string in a scene. Templates, renaming and search all use it.

use std::sync::Arc;

use super::action::Action;
use super::field::{Field, Role, TextField, TimeKind};
use super::game_action::FieldValue;
use super::project::{CastMember, Project};
use super::scene::{CameraStart, Scene, Timing};
use super::shot::Framing;
use super::staging::Actor;
use super::step::{Step, SyncMode, Timeout};
use super::text::TextId;
use super::walk::{Reader, Writer};

/// The strings of a step outside its action.
macro_rules! step_strings {
    ($walk:ident, $step:ident, $unbox:ident) => {
        let Step { next, at, ends_at, length, until, sync, timeout, .. } = $step;
        $walk.add(Role::Step, next).add(TimeKind::Moment, at).add(TimeKind::Moment, ends_at);
        $walk.add(TimeKind::Length, length).add(TimeKind::Moment, until);
        if let SyncMode::For(delay) = sync {
            $walk.add(TimeKind::Length, delay);
        }
        if let Some(Timeout { after, next }) = timeout.$unbox() {
            $walk.add(TimeKind::Length, after).add(Role::Step, next);
        }
    };
}

macro_rules! timing_strings {
    ($walk:ident, $timing:ident) => {
        let Timing { base, add, subtract, .. } = $timing;
        $walk.add(TimeKind::Moment, base).add(TimeKind::Length, add);
        $walk.add(TimeKind::Length, subtract);
    };
}

/// The strings of a scene outside its steps and timings.
macro_rules! scene_strings {
    ($walk:ident, $scene:ident) => {
        let Scene { start, camera: CameraStart { position, .. }, actors, shots, roles, .. } =
            $scene;
        $walk.table(Role::Actor, roles, |walk, casting| _ = walk.add(Role::Member, casting));
        $walk.add(Role::Step, start).add(Role::Mark, position);
        $walk.table(Role::Actor, actors, |walk, actor| {
            let Actor {
                position, sprite, poses, pose, attach, talk_pose, walk_pose, mouths, ..
            } = actor;
            walk.add(Role::Mark, position).add(Field::Picture, sprite).add(Field::Picture, poses);
            walk.add(Role::Label, pose).add(Role::Label, talk_pose).add(Role::Label, walk_pose);
            walk.add(Role::Actor, attach).add(Field::Picture, mouths);
        });
        $walk.table(Role::Shot, shots, |walk, Framing { to, follow, frame, .. }| {
            walk.add(Role::Mark, to).add(Role::Actor, follow).add(Role::Actor, frame);
        });
    };
}

impl Step {
    /// Reads each string, with all that is known of it.
    pub fn fields<'a>(&'a self, read: &mut dyn FnMut(Field, &'a Arc<str>)) {
        let mut walk = Reader(read);
        self.action.read_strings(&mut walk);
        step_strings!(walk, self, as_deref);
    }

    /// [`Self::fields`], for a job that needs only the roles.
    pub fn inspect<'a>(&'a self, inspect: &mut dyn FnMut(Role, &'a str)) {
        self.fields(&mut |field, text| inspect(field.role(), text));
    }

    /// Like [`Self::inspect`], to change them.
    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        let mut walk = Writer(&mut |field, text| visit(field.role(), text));
        self.action.write_strings(&mut walk);
        step_strings!(walk, self, as_deref_mut);
    }
}

impl Action {
    /// What tells a text's id from those of the step's other texts. The main text has none.
    pub fn id_part(&self, text: TextField) -> Option<TextId> {
        match text {
            TextField::Line | TextField::Prompt | TextField::Caption => None,
            TextField::Alias => Some("alias".into()),
            TextField::Option(index) => {
                let Self::Choice(choice) = self else { return None };
                Some(choice.options.get(index)?.own_id(index))
            }
        }
    }
}

impl Project {
    /// The cast member that a scene means by a name: for a role, its usual one.
    pub fn member(&self, scene: &Scene, name: &str) -> Option<&CastMember> {
        self.cast.get(scene.member_for(name))
    }
}

impl Timing {
    pub fn fields<'a>(&'a self, read: &mut dyn FnMut(Field, &'a Arc<str>)) {
        let mut walk = Reader(read);
        timing_strings!(walk, self);
    }

    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        let mut walk = Writer(&mut |field, text| visit(field.role(), text));
        timing_strings!(walk, self);
    }
}

impl Scene {
    /// Reads all but the names under which steps, timings and marks are defined.
    pub fn fields<'a>(&'a self, read: &mut dyn FnMut(Field, &'a Arc<str>)) {
        self.steps.values().for_each(|step| step.fields(read));
        self.timings.values().for_each(|timing| timing.fields(read));
        let mut walk = Reader(read);
        scene_strings!(walk, self);
    }

    /// [`Self::fields`], for a job that needs only the roles.
    pub fn inspect<'a>(&'a self, inspect: &mut dyn FnMut(Role, &'a str)) {
        self.fields(&mut |field, text| inspect(field.role(), text));
    }

    /// Like [`Self::inspect`], to change them.
    /// A step that `visit` leaves as it was stays shared with earlier snapshots.
    pub fn visit(&mut self, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        for shared in self.steps.values_mut() {
            let mut step = Step::clone(shared);
            step.visit(visit);
            if step != **shared {
                *shared = Arc::new(step);
            }
        }
        self.timings.values_mut().for_each(|timing| timing.visit(visit));
        let mut walk = Writer(&mut |field, text| visit(field.role(), text));
        scene_strings!(walk, self);
    }

    /// [`Self::inspect`], with each field of a `Do` in the role that the project declares for it.
    pub fn inspect_in<'a>(&'a self, project: &'a Project, inspect: &mut dyn FnMut(Role, &'a str)) {
        self.inspect(&mut |role, text| {
            if role != Role::Field {
                inspect(role, text)
            }
        });
        for step in self.steps.values() {
            if let Action::Do(doing) = &step.action {
                doing.references(&project.actions).for_each(|(role, _, text)| inspect(role, text));
            }
        }
    }

    /// Likewise [`Self::visit`].
    pub fn visit_in(&mut self, project: &Project, visit: &mut dyn FnMut(Role, &mut Arc<str>)) {
        for shared in self.steps.values_mut() {
            let Action::Do(written) = &shared.action else { continue };
            let mut doing = written.clone();
            for (role, field, text) in written.references(&project.actions) {
                let mut text = text.clone();
                visit(role, &mut text);
                doing.fields.insert(field.clone(), FieldValue::Text(text));
            }
            if doing != *written {
                Arc::make_mut(shared).action = Action::Do(doing);
            }
        }
        self.visit(&mut |role, text| {
            if role != Role::Field {
                visit(role, text)
            }
        });
    }

    /// Leaves out the skins that `is_unwanted` picks, wherever a step names one.
    pub fn drop_skins(&mut self, is_unwanted: impl Fn(&str) -> bool) {
        for step in self.steps.values_mut() {
            let mut names_one = false;
            step.inspect(&mut |role, skin| names_one |= role == Role::Skin && is_unwanted(skin));
            if names_one {
                Arc::make_mut(step).action.skin_mut().map(Option::take);
            }
        }
    }
}
