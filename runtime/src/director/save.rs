//! The director as a whole, in a header and one line of text.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use cuewire_shared::doc::Name;
use cuewire_shared::file;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::trigger::Progress;
use super::*;
use crate::machine::Staging;
use crate::save::{SceneKey, StoredEvent};
use crate::{ErrorKind, Restored};

const HEADER: &str = "cuewire-director";
const VERSION: u64 = 1;

/// A director at one instant. Keep it as text, with `to_string` and `parse`, or inside the game's
/// own save through serde, to which it is one string.
#[derive(Clone, Debug)]
pub struct Save(Arc<Stored>);

/// Every later release reads this. A field that is added needs a default.
#[derive(Debug, Serialize, Deserialize)]
struct Stored {
    time: Time,
    memory: Memory,
    staging: Staging,
    locales: (Option<String>, Option<String>),
    plays: Vec<Play<crate::Save>>,
    ended: Vec<Play<crate::Save>>,
    /// The scenes that the plays name, so that one which is renamed is still found.
    scenes: Vec<SceneKey>,
    last_id: u64,
    focus: Option<PlayId>,
    triggers: BTreeMap<Name, Progress>,
    events: Vec<(PlayId, StoredEvent)>,
}

impl<P> Play<P> {
    fn with<Q>(&self, scene: Option<Q>, flourish: Option<Q>) -> Play<Q> {
        let (request, trigger) = (self.request.clone(), self.trigger.clone());
        Play { id: self.id, request, trigger, phase: self.phase, scene, flourish }
    }
}

impl Director {
    /// All of it: variables, triggers, scenes playing and queued, and events not taken yet.
    pub fn save(&self) -> Save {
        let save = |play: &Play| {
            play.with(
                play.scene.as_ref().map(Player::save),
                play.flourish.as_ref().map(Player::save),
            )
        };
        let requests = self.plays.iter().map(|play| &play.request);
        let names = requests.flat_map(|request| {
            request.opening.iter().chain(&request.closing).chain([&request.scene])
        });
        let scenes = names.filter_map(|name| self.story.find_scene(name));
        Save(Arc::new(Stored {
            scenes: scenes.map(|scene| SceneKey::of(&self.story, scene)).collect(),
            time: self.time,
            memory: self.memory.clone(),
            staging: self.setup.staging.clone(),
            locales: (self.setup.text_locale.clone(), self.setup.voice_locale.clone()),
            plays: self.plays.iter().map(save).collect(),
            ended: self.ended.iter().map(save).collect(),
            last_id: self.last_id,
            focus: self.focus,
            triggers: self.triggers.progress(),
            events: self.events.iter().map(|(id, event)| (*id, event.clone().into())).collect(),
        }))
    }

    /// Goes on from a save, each scene as [`Player::restore`] does. Of `setup`, the functions
    /// count, and the locales if it names any. Triggers are matched by name; a new one is pending.
    ///
    /// The second value is [`Restored::Exact`], or tells of the first scene that was not.
    ///
    /// # Errors
    /// If a scene was at a step that is gone, or `setup` names what the story lacks.
    pub fn restore(
        story: &Story,
        save: &Save,
        mut setup: Setup,
    ) -> Result<(Self, Restored), Error> {
        let stored = &*save.0;
        let known =
            |name: &Option<String>| name.clone().filter(|n| story.locales().any(|l| l == n));
        setup.text_locale = setup.text_locale.or_else(|| known(&stored.locales.0));
        setup.voice_locale = setup.voice_locale.or_else(|| known(&stored.locales.1));
        setup.staging = stored.staging.clone();
        let mut director = Self::idle(story, setup)?;
        director.time = stored.time.clamp(Time::ZERO, Clock::END);
        director.memory = stored.memory.fitted_to(story);
        (director.last_id, director.focus) = (stored.last_id, stored.focus);
        director.events = stored.events.iter().map(|(id, e)| (*id, e.clone().into())).collect();
        let mut restored = Restored::Exact;
        let plays =
            stored.plays.iter().map(|play| director.revive(play, &stored.scenes, &mut restored));
        director.plays = plays.collect::<Result<_, _>>()?;
        let ended = stored
            .ended
            .iter()
            .map(|play| director.revive(play, &stored.scenes, &mut Restored::Exact));
        director.ended = ended.flatten().collect();
        director.has_changed = director.triggers.restore(&stored.triggers)
            || director.memory != stored.memory
            || restored != Restored::Exact;
        director.drive_all(|_| ());
        director.settle();
        Ok((director, restored))
    }

    fn revive(
        &self,
        saved: &Play<crate::Save>,
        scenes: &[SceneKey],
        restored: &mut Restored,
    ) -> Result<Play, Error> {
        let mut part = |save: &Option<crate::Save>, is_active: bool| {
            match save.as_ref().map(|save| Player::restore(&self.story, save, self.setup.clone())) {
                Some(Ok((player, how))) => {
                    if is_active && *restored == Restored::Exact {
                        *restored = how;
                    }
                    Ok(Some(player))
                }
                Some(Err(error)) if is_active => Err(error),
                // A held picture is not worth losing the save for.
                _ => Ok(None),
            }
        };
        let is_in_scene = saved.phase == Phase::Scene;
        let mut play =
            saved.with(part(&saved.scene, is_in_scene)?, part(&saved.flourish, !is_in_scene)?);
        let Request { scene, opening, closing, .. } = &mut play.request;
        for name in opening.iter_mut().chain(closing).chain([scene]) {
            let key = scenes.iter().find(|key| key.name == *name);
            if let Some(found) = key.and_then(|key| key.find(&self.story).ok()) {
                *name = self.story.scene(found).compiled.program.name.clone();
            }
        }
        // A trigger may name other scenes by now.
        let triggers = &self.story.bundle().project.triggers;
        if let Some(trigger) = play.trigger.as_ref().and_then(|name| triggers.get(name)) {
            play.request = Request { screen: play.request.screen, ..Request::of(trigger) };
        }
        let Request { scene, opening, closing, .. } = &mut play.request;
        for flourish in [opening, closing] {
            flourish.take_if(|name| self.story.find_scene(name).is_none());
        }
        if play.phase < Phase::Scene && self.story.find_scene(scene).is_none() {
            let message =
                format!("the save waits to play `{scene}`, which is gone; load an earlier save");
            return Err(Error::new(ErrorKind::StepGone, message));
        }
        Ok(play)
    }
}

impl fmt::Display for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER} {VERSION}\n{}", file::to_compact(&self.0))
    }
}

impl FromStr for Save {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}').trim_start();
        let (header, body) = text.split_once('\n').unwrap_or_default();
        let stored = match header.strip_prefix(HEADER).and_then(|rest| rest.trim().parse().ok()) {
            Some(VERSION) => file::from_compact(body.trim()),
            Some(version) if version > VERSION => {
                let message = format!(
                    "the save is of version {version}, and this release reads up to {VERSION}; load it with a newer release"
                );
                return Err(Error::new(ErrorKind::NewerVersion, message));
            }
            _ => None,
        };
        let message = "this is no director's save, or it is damaged; load an earlier save";
        stored.map(Self).ok_or_else(|| Error::new(ErrorKind::DamagedSave, message))
    }
}

impl Serialize for Save {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.to_string())
    }
}

impl<'de> Deserialize<'de> for Save {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
