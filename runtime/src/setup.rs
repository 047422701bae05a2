use std::sync::Arc;

use cuewire_shared::doc::Table;
use cuewire_shared::value::Type;
use cuewire_shared::{Point, Value, limits};

use crate::compile::Binding;
use crate::game::Link;
use crate::machine::{Memory, Mode, Opening, Staging};
use crate::program::Asks;
use crate::story::Locales;
use crate::{Error, ErrorKind, Story};

/// How a playthrough begins. Its locales, variables, functions and numbers are checked when it
/// starts. An actor or a mark that a scene lacks is no error, since another may have it.
///
/// ```
/// # use cuewire_runtime::Setup;
/// let setup = Setup::new().locale("de").set("gold", 5).actor("pilot", (30.0, 10.0));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Setup {
    pub(crate) text_locale: Option<String>,
    pub(crate) voice_locale: Option<String>,
    variables: Table<Value>,
    seed: u64,
    pub(crate) staging: Staging,
    pub(crate) roles: Binding,
    pub(crate) link: Link,
    pub(crate) rewind_depth: Option<usize>,
}

impl Setup {
    /// The source language, the project's own variables, and seed 0.
    pub fn new() -> Self {
        Self::default()
    }

    /// The locale of the texts and pictures, and of the voices unless they have their own.
    pub fn locale(mut self, locale: &str) -> Self {
        self.text_locale = Some(locale.to_owned());
        self
    }

    /// The locale of the voices and other sounds.
    pub fn voice_locale(mut self, locale: &str) -> Self {
        self.voice_locale = Some(locale.to_owned());
        self
    }

    /// A variable's starting value.
    pub fn set(mut self, variable: &str, value: impl Into<Value>) -> Self {
        self.variables.insert(variable.into(), value.into());
        self
    }

    /// The seed of `random`. One seed gives the same numbers on every system and in every release.
    pub fn seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// Where an actor begins, in any scene that has them.
    pub fn actor(mut self, name: &str, position: impl Into<Point>) -> Self {
        self.staging.actors.insert(name.into(), position.into());
        self
    }

    /// Where an actor begins in the scene that a player starts in, and in no later one. A director
    /// takes this from each [`Request`](crate::director::Request::start_at) instead.
    pub fn start_at(mut self, actor: &str, position: impl Into<Point>) -> Self {
        self.staging.first_places.insert(actor.into(), position.into());
        self
    }

    /// Who plays a role, in any scene that has it and allows them.
    pub fn role(mut self, role: &str, member: &str) -> Self {
        self.roles.insert(role.into(), member.into());
        self
    }

    /// Where a mark is, in any scene that has it.
    pub fn mark(mut self, name: &str, position: impl Into<Point>) -> Self {
        self.staging.marks.insert(name.into(), position.into());
        self
    }

    /// Leaves moving this actor to the game. A `Move` then only sends
    /// [`EventKind::Move`](crate::EventKind::Move); the game answers with
    /// [`Player::place_actor`](crate::Player::place_actor) and [`Player::arrived`](crate::Player::arrived).
    pub fn game_moves(mut self, actor: &str) -> Self {
        self.staging.moved_by_game.insert(actor.into());
        self
    }

    /// Supplies a function that the project declares. Without this it gives its preview value.
    pub fn function(
        mut self,
        name: &str,
        function: impl Fn(&[Value]) -> Value + Send + Sync + 'static,
    ) -> Self {
        self.link.functions.0.insert(name.into(), Arc::new(function));
        self
    }

    /// Leaves the functions to the [`Game`](crate::Game) that `update_with` lends. A step that
    /// calls one waits for that, so call it in each frame.
    pub fn functions_from_game(mut self) -> Self {
        self.link.borrows.get_or_insert(Asks::Functions);
        self
    }

    /// Leaves the variables to that [`Game`](crate::Game) too. Each `update_with` reads them all
    /// from it and writes back what has changed, and a step that reads one waits for that.
    pub fn variables_in_game(mut self) -> Self {
        self.link.borrows = Some(Asks::Variables);
        self
    }

    /// How far back a player can at least [rewind](crate::Player::rewind_to), counted in events
    /// and inputs; a line with its click is about four. It bounds the player's memory, and is
    /// 20,000 by default.
    pub fn rewind_depth(mut self, events_and_inputs: usize) -> Self {
        self.rewind_depth = Some(events_and_inputs);
        self
    }

    /// For the live link.
    #[doc(hidden)]
    pub fn remote(mut self, remote: Arc<dyn crate::machine::remote::Remote>) -> Self {
        self.link.editor.remote = Some(remote);
        self
    }

    pub(crate) fn check_functions(&self, story: &Story) -> Result<(), Error> {
        let declared = &story.bundle().project.functions;
        match self.link.functions.0.keys().find(|name| !declared.contains_key(name)) {
            Some(name) => {
                Err(Error::unknown(ErrorKind::UnknownName, "function", name, declared.names()))
            }
            None => Ok(()),
        }
    }

    /// The saved ones, unless it names others.
    pub(crate) fn locales_after(&self, story: &Story, saved: Locales) -> Result<Locales, Error> {
        let named = |name: &Option<String>| {
            name.as_deref().map(|name| story.locale_named(Some(name))).transpose()
        };
        let text = named(&self.text_locale)?.unwrap_or(saved.text);
        let own_voice = Some(saved.voice).filter(|voice| *voice != saved.text);
        Ok(Locales { text, voice: named(&self.voice_locale)?.or(own_voice).unwrap_or(text) })
    }

    /// With the story as its roles are cast.
    pub(crate) fn opening(&self, story: &Story, scene: &str) -> Result<(Story, Opening), Error> {
        let (story, opening) = (story.for_play(), self.uncast_opening(story, scene)?);
        story.require([opening.scene], opening.locales)?;
        Ok((story.cast_for(scene, &self.roles)?, opening))
    }

    pub(crate) fn uncast_opening(&self, story: &Story, scene: &str) -> Result<Opening, Error> {
        let (scene, project) = (story.scene_named(scene)?, &story.bundle().project);
        let text = story.locale_named(self.text_locale.as_deref())?;
        let voice =
            story.locale_named(self.voice_locale.as_deref().or(self.text_locale.as_deref()))?;
        let mut variables = project.variables.clone();
        for (name, value) in &self.variables {
            check_variable(story, name, value)?;
            variables.insert(name.clone(), value.clone());
        }
        self.check_functions(story)?;
        self.staging
            .actors
            .values()
            .chain(self.staging.marks.values())
            .chain(self.staging.first_places.values())
            .try_for_each(|at| check_point(*at))?;
        Ok(Opening {
            scene,
            step: None,
            locales: Locales { text, voice },
            memory: Memory { variables, random_state: self.seed, ..Memory::default() },
            staging: self.staging.clone(),
            mode: Mode::Game,
            waits_for: self.link.waits_for(),
        })
    }
}

pub(crate) fn check_variable(story: &Story, name: &str, value: &Value) -> Result<(), Error> {
    let variables = &story.bundle().project.variables;
    match variables.get(name).map(Type::of) {
        None if story.bundle().project.derived.contains_key(name) => Err(Error::new(
            ErrorKind::WrongValue,
            format!("`{name}` is derived, so it cannot be set; set the variables that it reads"),
        )),
        None => Err(Error::unknown(ErrorKind::UnknownName, "variable", name, variables.names())),
        Some(wanted) if wanted.admits(value) => Ok(()),
        Some(wanted) => Err(Error::new(
            ErrorKind::WrongValue,
            format!("`{name}` holds {wanted}, and cannot be `{value}`"),
        )),
    }
}

pub(crate) fn check_point(point: Point) -> Result<(), Error> {
    if [point.x, point.y, point.z].iter().all(|part| part.abs() <= limits::MAGNITUDE) {
        return Ok(());
    }
    Err(Error::new(
        ErrorKind::WrongValue,
        format!("{point:?} is not a place; keep coordinates within 1e12"),
    ))
}
