//! The files that one scene needs, for a game to load ahead.

use std::collections::BTreeMap;

use cuewire_shared::asset_path::AssetKind as FileKind;

use super::{Locales, Story};
use crate::Error;
use crate::program::Purpose;

/// What a file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AssetKind {
    /// A picture, or the picture of a sheet.
    Picture,
    /// An effect, or music.
    Sound,
    /// A line's recording.
    Voice,
    /// A font.
    Font,
    /// A file of the game's own kind, which a field of one of its actions names.
    Other,
}

impl Story {
    /// The files that a scene may use in a locale, by path, on any of its branches: its own, its
    /// templates', those of all whom its roles list, and the skins' and fonts. Those of a scene
    /// that it leads on to are not among them, and nor are files that are missing.
    ///
    /// # Errors
    /// If the story has no such scene or locale, or has [not loaded](Self::preload) it.
    pub fn scene_assets(
        &self,
        scene: &str,
        locale: &str,
    ) -> Result<BTreeMap<String, AssetKind>, Error> {
        let (scene, locale) = (self.scene_named(scene)?, self.locale_named(Some(locale))?);
        let usual = self.for_play();
        usual.require([scene], Locales::both(locale))?;
        let (bundle, mut files) = (usual.bundle_of(scene, locale), BTreeMap::new());
        for story in usual.understudies(scene).map(|(.., story)| story).chain([usual.clone()]) {
            let playable = story.playable(scene, Locales::both(locale));
            for (source, media) in playable.program.assets.iter().zip(playable.text.media.iter()) {
                let path = media.sheet.as_ref().map_or(media.path.as_str(), |sheet| &sheet.image);
                let is_usable = bundle.asset(&media.path).is_some_and(|(_, asset)| {
                    asset.clip_length().is_some() || asset.has_pixels() || media.sheet.is_some()
                });
                let kind = match source.purpose {
                    Purpose::Picture => AssetKind::Picture,
                    Purpose::Sound => AssetKind::Sound,
                    Purpose::Voice => AssetKind::Voice,
                };
                files.extend(is_usable.then(|| (path.to_owned(), kind)));
            }
            let steps = playable.program.indexed_steps();
            let worded = steps.filter(|(_, step)| {
                step.act.facts().text.is_some() || !step.act.facts().options.is_empty()
            });
            for skin in worded
                .filter_map(|(step, _)| bundle.project.skins.get(playable.skin_of(Some(step))?))
            {
                let is_font = |file: &str| FileKind::of(file) == Some(FileKind::Font);
                let kind = |file| if is_font(file) { AssetKind::Font } else { AssetKind::Picture };
                files.extend(skin.files().map(|file| (file.to_string(), kind(file))));
            }
            if !playable.program.texts.is_empty() {
                files.extend(
                    playable.text.fonts.iter().map(|font| (font.to_string(), AssetKind::Font)),
                );
            }
            files.extend(
                playable.program.game_files.iter().map(|it| (it.to_string(), AssetKind::Other)),
            );
        }
        Ok(files)
    }
}
