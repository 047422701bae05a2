//! The part of a save that goes on from the very instant. It is full of indices, so it is used
//! only with the content and the release that it was made with.

use std::collections::{BTreeMap, BTreeSet};

use cuewire_shared::doc::Name;
use cuewire_shared::file::to_compact;
use serde::{Deserialize, Serialize};

use crate::Story;
use crate::event::Epoch;
use crate::machine::Machine;
use crate::player::Journal;
use crate::program::SceneIx;
use crate::story::Locales;

#[derive(Serialize, Deserialize)]
pub(crate) struct Exact {
    /// Those played in, each with its fingerprint.
    scenes: Vec<(SceneIx, Name, u64)>,
    pub epoch: Epoch,
    state: State,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum State {
    /// From the beginning.
    Journal(Journal),
    Machine(Box<Machine>),
}

impl Exact {
    pub fn new(story: &Story, machine: &Machine, state: State) -> Self {
        let scenes = machine.scenes().into_iter().map(|scene| {
            let name = story.scene(scene).compiled.program.name.clone();
            (scene, name, fingerprint(story, scene, machine.locales))
        });
        Self { scenes: scenes.collect(), epoch: machine.epoch, state }
    }

    /// The state, if the scenes that it has played in are the same in this story and language.
    pub fn fitted_to(mut self, story: &Story, locales: Locales) -> Option<State> {
        let places = self.scenes.iter().map(|(old, name, print)| {
            let new = story.find_scene(name)?;
            (fingerprint(story, new, locales) == *print).then_some((*old, new))
        });
        let places: BTreeMap<_, _> = places.collect::<Option<_>>()?;
        if let State::Machine(machine) = &mut self.state {
            machine.renumber_scenes(|old| places.get(&old).copied().unwrap_or(old));
            machine.locales = locales;
        }
        Some(self.state)
    }
}

/// FNV-1a, which unlike the standard hasher is the same in every build.
pub(super) fn hash(parts: impl IntoIterator<Item = impl AsRef<str>>) -> u64 {
    parts.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, part| {
        let bytes = part.as_ref().bytes().chain([0xff]);
        bytes.fold(hash, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    })
}

/// Of all that decides how a scene plays in a language: no layout, note or other scene.
pub(crate) fn fingerprint(story: &Story, scene: SceneIx, locales: Locales) -> u64 {
    let (bundle, data, script) = (story.bundle(), story.scene(scene), story.script(scene, locales));
    let sources = data.fingerprint.get_or_init(|| {
        let project = &bundle.project;
        let rules = (&project.stage, &project.settings, &project.cast);
        let shared = to_compact(&(rules, &project.variables, &project.functions, &data.entries));
        let files: BTreeSet<_> = script.program.scopes.iter().flat_map(|s| &s.scene).collect();
        let files = files.into_iter().filter_map(|name| bundle.scenes.get(name));
        let files = files.map(|scene| to_compact(&scene.for_game()));
        hash(files.chain([shared, env!("CARGO_PKG_VERSION").to_owned()]))
    });
    let strings = bundle.strings.get(story.locale_name(locales.text));
    let ids =
        script.program.texts.iter().flat_map(|text| [Some(&text.id), text.shared_id.as_ref()]);
    let texts = ids.map(|id| Some(strings?.texts.get(id?.as_str())?.text.as_str()));
    let clips = script.voice.media.iter().map(|media| media.length).collect::<Vec<_>>();
    hash([to_compact(&(sources, hash(texts.map(Option::unwrap_or_default)), clips))])
}
