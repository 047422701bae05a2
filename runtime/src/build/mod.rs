//! Scenes and stories made in code. They are checked as files are.
//!
//! ```
//! use cuewire_runtime::build::{Scene, Step};
//! use cuewire_runtime::{Story, Time};
//!
//! let path = (1..=4).map(|leg| (f64::from(leg) * 50.0, f64::from(leg % 2) * 20.0));
//! let patrol = Scene::new("patrol")
//!     .actor("guard", (0.0, 0.0))
//!     .then("out", Step::walk("guard", path, 80.0))
//!     .then("look", Step::wait(Time::from_secs(2)))
//!     .then("back", Step::walk("guard", [(0.0, 0.0)], 80.0).next("out"));
//! let story = Story::builder().scene(patrol).build()?;
//! # Ok::<(), cuewire_runtime::Error>(())
//! ```

mod framing;
mod staging;
mod step;
mod time_expr;

use std::sync::Arc;

use cuewire_shared::doc::{self, Asset, Bundle, Name};
use cuewire_shared::value::Type;
use cuewire_shared::{Code, Diagnostic, Point, Time, Value, asset_path, limits};

use crate::action::{self, Action};
use crate::setup::check_point;
use crate::{Error, Story};

pub use cuewire_shared::doc::PickRule;
pub use framing::Framing;
pub use step::Step;
pub use time_expr::TimeExpr;

/// A scene under construction. Its mistakes are reported by [`StoryBuilder::build`].
#[derive(Clone, Debug)]
#[must_use]
pub struct Scene {
    name: Name,
    scene: doc::Scene,
    last: Option<Name>,
    mistakes: Vec<Diagnostic>,
}

fn bad_place(point: Point) -> Option<Diagnostic> {
    let message = || format!("{point:?} is not a place");
    let hint = "keep coordinates within 1e12";
    check_point(point).err().map(|_| Diagnostic::new(Code::BadValue, message(), hint))
}

fn bad_value(name: &str, value: &Value) -> Option<Diagnostic> {
    let message = || format!("`{name}` cannot be {value}");
    let is_bad = !Type::of(value).admits(value);
    is_bad.then(|| Diagnostic::new(Code::BadValue, message(), "give a finite number"))
}

impl Scene {
    /// An empty scene.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), scene: doc::Scene::default(), last: None, mistakes: Vec::new() }
    }

    /// An actor who is on stage from the start. A cast member of that name lends the sprite.
    pub fn actor(mut self, name: &str, position: impl Into<Point>) -> Self {
        let position = position.into();
        self.mistakes.extend(bad_place(position));
        let position = Some(doc::Position::At(position));
        self.scene.actors.insert(name.into(), doc::Actor { position, ..Default::default() });
        self
    }

    /// A role, which stands wherever a cast member or an actor can. `usual` plays it unless the
    /// game [names another](crate::Setup::role).
    pub fn role(mut self, name: &str, usual: &str) -> Self {
        self.scene.roles.insert(name.into(), doc::Casting::Open(usual.into()));
        self
    }

    /// A named point, which a game may move.
    pub fn mark(mut self, name: &str, position: impl Into<Point>) -> Self {
        let position = position.into();
        self.mistakes.extend(bad_place(position));
        self.scene.marks.insert(name.into(), position);
        self
    }

    /// A named framing, for [`Step::shot`].
    pub fn shot(mut self, name: &str, Framing { framing, checked }: Framing) -> Self {
        self.mistakes.extend(checked.0);
        self.scene.shots.insert(name.into(), framing);
        self
    }

    /// A parameter, for use as a [template](Step::template). In the scene's texts, `$name` stands
    /// for it.
    pub fn param(mut self, name: &str, default: impl Into<Value>) -> Self {
        let default = default.into();
        self.mistakes.extend(bad_value(name, &default));
        self.scene.params.insert(name.into(), default);
        self
    }

    /// Adds a step after the one that was added last, unless that has its own
    /// [`next`](Step::next). The first is the scene's start.
    pub fn then(mut self, name: &str, step: Step) -> Self {
        let wire = match self.last.take() {
            Some(last) => self.scene.step_mut(&last).map(|last| &mut last.next),
            None => Some(&mut self.scene.start),
        };
        if let Some(wire) = wire {
            wire.get_or_insert_with(|| name.into());
        }
        self.unwired(name, step)
    }

    /// Adds a step with no wire from the last one, such as where an option goes.
    /// [`then`](Self::then) goes on from it.
    pub fn unwired(mut self, name: &str, step: Step) -> Self {
        self.last = Some(name.into());
        self.pinned(name, step)
    }

    /// Adds a step beside the flow, which [`at`](Step::at) or [`ends_at`](Step::ends_at) places.
    pub fn pinned(mut self, name: &str, Step { step, mut mistakes }: Step) -> Self {
        if self.scene.steps.insert(name.into(), Arc::new(step)).is_some() {
            let message = format!("`{name}` is here twice");
            mistakes.push(Diagnostic::new(Code::BadName, message, "rename one of the two"));
        }
        let placed = |mistake| Diagnostic { step: Some(name.to_owned()), ..mistake };
        self.mistakes.extend(mistakes.into_iter().map(placed));
        self
    }
}

/// A story under construction, from [`Story::builder`] or [`Story::to_builder`].
#[derive(Clone, Debug)]
#[must_use]
pub struct StoryBuilder {
    bundle: Bundle,
    /// Its scenes need not be compiled again.
    base: Option<Story>,
    mistakes: Vec<Diagnostic>,
}

impl Story {
    /// Begins a story with nothing in it.
    pub fn builder() -> StoryBuilder {
        StoryBuilder { bundle: Bundle::default(), base: None, mistakes: Vec::new() }
    }

    /// Begins a story with all that this one has. This one stays as it is.
    pub fn to_builder(&self) -> StoryBuilder {
        StoryBuilder { bundle: self.bundle().clone(), base: Some(self.clone()), ..Self::builder() }
    }
}

impl StoryBuilder {
    /// Adds a scene, in place of any of its name.
    pub fn scene(mut self, Scene { name, scene, mistakes, .. }: Scene) -> Self {
        let file = asset_path::scene_file(&name);
        let placed = |mistake: Diagnostic| Diagnostic {
            scene: Some(name.to_string()),
            ..mistake.in_file(file.clone())
        };
        self.mistakes.extend(mistakes.into_iter().map(placed));
        self.bundle.scenes.insert(name, Arc::new(scene));
        self
    }

    /// Declares a variable, with its starting value.
    pub fn variable(mut self, name: &str, value: impl Into<Value>) -> Self {
        let value = value.into();
        self.mistakes.extend(bad_value(name, &value));
        Arc::make_mut(&mut self.bundle.project).variables.insert(name.into(), value);
        self
    }

    /// Declares a name for an expression, such as `"gold > 5"`, which is read like a variable.
    pub fn derived(mut self, name: &str, expression: &str) -> Self {
        Arc::make_mut(&mut self.bundle.project).derived.insert(name.into(), expression.into());
        self
    }

    /// Declares a game's own kinds of step, for [`Step::action`].
    pub fn actions<A: Action>(mut self) -> Self {
        Arc::make_mut(&mut self.bundle.project).actions.extend(action::declared::<A>());
        self
    }

    /// Declares one of the game's functions, by an example of each argument. `preview` is its
    /// result where no game supplies it.
    pub fn function(mut self, name: &str, args: &[Value], preview: impl Into<Value>) -> Self {
        let (args, preview) = (args.iter().map(Type::of).collect(), preview.into());
        self.mistakes.extend(bad_value(name, &preview));
        let functions = &mut Arc::make_mut(&mut self.bundle.project).functions;
        functions.insert(name.into(), doc::DeclaredFunction { args, preview });
        self
    }

    /// Declares someone who can speak, with their name as the player reads it.
    pub fn cast(mut self, key: &str, name: &str) -> Self {
        let cast = &mut Arc::make_mut(&mut self.bundle.project).cast;
        name.clone_into(&mut cast.get_or_default(key.into()).name);
        self
    }

    /// The poses that a cast member holds while they speak, and while they move.
    pub fn acting(mut self, key: &str, talk_pose: &str, walk_pose: &str) -> Self {
        let member = Arc::make_mut(&mut self.bundle.project).cast.get_or_default(key.into());
        (member.talk_pose, member.walk_pose) = (Some(talk_pose.into()), Some(walk_pose.into()));
        self
    }

    /// Multiplies music's volume by `factor` while a voice plays.
    pub fn duck(mut self, factor: f64) -> Self {
        let mut checked = staging::Checked::default();
        let duck = doc::Duck { music: checked.number(factor), ..Default::default() };
        Arc::make_mut(&mut self.bundle.project).settings.duck = Some(duck);
        self.mistakes.extend(checked.0);
        self
    }

    /// Declares a sound file, with its length.
    pub fn clip(mut self, path: &str, length: impl Into<Time>) -> Self {
        let length = length.into();
        if !(Time::ZERO..=limits::TIME).contains(&length) {
            let (message, hint) =
                (format!("`{path}` lasts {length}"), "keep it from 0 to 1,000 hours");
            self.mistakes.push(Diagnostic::new(Code::BadValue, message, hint));
        }
        self.asset(path, Asset::Clip(length))
    }

    /// Declares a picture file.
    pub fn picture(self, path: &str) -> Self {
        self.asset(path, Asset::Picture)
    }

    fn asset(mut self, path: &str, asset: Asset) -> Self {
        match asset_path::normalize(path) {
            Ok(path) => _ = Arc::make_mut(&mut self.bundle.assets).insert(path.into(), asset),
            Err(mistake) => self.mistakes.push(mistake.coded(Code::BadPath)),
        }
        self
    }

    /// Checks and compiles the story. [`Story::warnings`] has what did not stop it.
    ///
    /// # Errors
    /// If it has mistakes; [`Error::problems`] lists them.
    pub fn build(self) -> Result<Story, Error> {
        if !self.mistakes.is_empty() {
            return Err(Error::invalid(self.mistakes));
        }
        Story::compile(self.bundle, self.base.as_ref()).if_valid()
    }
}
