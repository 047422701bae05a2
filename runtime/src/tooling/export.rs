use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::doc::{Asset, AssetPath, Bundle, Project, Strings, Translation, Voice};
use cuewire_shared::file;

use crate::Story;

/// The text of a story's bundle: its scenes, translations and clip lengths, and nothing that
/// only authors need.
pub fn export(story: &Story) -> String {
    let Bundle { project, scenes, strings, assets, .. } = story.bundle();
    let strings = strings.iter().map(|(locale, strings)| {
        let texts = strings.texts.iter();
        let texts = texts.map(|(id, t)| {
            (id.clone(), Translation { text: t.text.clone(), ..Translation::default() })
        });
        let voices = strings.voices.iter().filter(|(_, voice)| voice.file.is_some());
        let voices = voices.map(|(id, voice)| (id.clone(), Voice { words: None, ..voice.clone() }));
        let (texts, voices) = (texts.collect(), voices.collect());
        (locale.clone(), Arc::new(Strings { texts, voices, ..Strings::default() }))
    });
    // A game loads every asset that the bundle lists, so those that no step names are left out.
    let used = super::used_paths(story);
    let is_used = |path: &str| {
        let shared = path.strip_prefix("locales/").and_then(|rest| Some(rest.split_once('/')?.1));
        used.contains(path) || shared.is_some_and(|shared| used.contains(shared))
    };
    let named = assets.names().filter(|path| is_used(path));
    let mut needed: BTreeSet<_> = named.collect();
    // An alias may lead to a sheet, and that to its picture.
    for _ in 0..2 {
        let next = needed.iter().filter_map(|path| assets.get(*path)?.leads_to());
        needed.extend(next.map(AssetPath::as_str).collect::<Vec<_>>());
    }
    let assets = assets.iter().filter(|(path, asset)| {
        needed.contains(path.as_str()) && !matches!(asset, Asset::Refused(_))
    });
    file::write(&Bundle {
        project: Arc::new(Project { comments: Default::default(), ..Project::clone(project) }),
        scenes: scenes
            .iter()
            .map(|(name, scene)| (name.clone(), Arc::new(scene.for_game())))
            .collect(),
        strings: strings.collect(),
        assets: Arc::new(assets.map(|(path, asset)| (path.clone(), asset.clone())).collect()),
        ..Bundle::default()
    })
}
