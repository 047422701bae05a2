//! Finds the files that a project names, and measures them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::time::SystemTime;

use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{Asset, Bundle, Name, Role, Scene, Table};

use super::spelling::Listings;
use super::{clip, font, picture, sheet};
use crate::Story;

/// Enough to tell that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }
}

/// What has been measured, so that a file is decoded again only when it changes.
#[derive(Debug, Default)]
pub struct AssetCache(HashMap<String, (Stamp, Asset)>);

impl AssetCache {
    /// Each of `paths` that is in the project, with the files that replace it in `locales`.
    pub fn table(
        &mut self,
        root: &Path,
        locales: &[Name],
        paths: &BTreeSet<String>,
    ) -> Table<Asset> {
        let (mut table, mut listings) = (Table::default(), Listings::new(root));
        for path in paths {
            let localized = locales
                .iter()
                .filter(|l| asset_path::is_locale(l))
                .map(|l| asset_path::localized(l, path));
            for path in localized.chain([path.clone()]) {
                let file = match listings.find(&path) {
                    Some(Ok(file)) => file,
                    Some(Err(refused)) => {
                        table.insert(path.into(), refused);
                        continue;
                    }
                    None => continue,
                };
                let Some(asset) = self.asset(&mut listings, &file) else { continue };
                if file != path {
                    table.insert(path.into(), Asset::Alias(file.as_str().into()));
                }
                if let Asset::Sheet(sheet) = &asset {
                    table.insert(sheet.image.as_str().into(), Asset::Picture);
                }
                table.insert(file.into(), asset);
            }
        }
        table
    }

    fn asset(&mut self, listings: &mut Listings, path: &str) -> Option<Asset> {
        let file = listings.root.join(path);
        let stamp = Stamp::of(&file)?;
        if let Some((_, asset)) = self.0.get(path).filter(|(known, _)| *known == stamp) {
            return Some(asset.clone());
        }
        let asset = match AssetKind::of(path) {
            Some(AssetKind::Sound) => clip::check(&file),
            Some(AssetKind::Picture) => picture::check(&file),
            Some(AssetKind::Font) => font::check(&file),
            // Not cached: it also depends on its picture being there.
            Some(AssetKind::Sheet) => {
                return Some(sheet::check(listings, path).unwrap_or_else(Asset::Unreadable));
            }
            None => Err("it is of a kind that Cuewire does not read".to_owned()),
        };
        let asset = asset.unwrap_or_else(Asset::Unreadable);
        self.0.insert(path.to_owned(), (stamp, asset.clone()));
        Some(asset)
    }
}

fn add_path(paths: &mut BTreeSet<String>, path: &str) {
    let file = asset_path::split_tag(path).0;
    paths.extend(asset_path::normalize(file).ok().filter(|file| AssetKind::of(file).is_some()));
}

/// The files that the documents name outright. A template may put others together from parts.
pub(super) fn written_paths(bundle: &Bundle) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    for member in bundle.project.cast.values() {
        let pictures = member.sprite.iter().chain(&member.portrait).chain(member.poses.values());
        pictures.chain(member.portraits.values()).for_each(|path| add_path(&mut paths, path));
    }
    for scene in bundle.scenes.values() {
        Scene::clone(scene).visit(&mut |role, text| {
            if matches!(role, Role::Asset | Role::Argument) {
                add_path(&mut paths, text);
            }
        });
    }
    add_voices(&mut paths, bundle);
    paths
}

fn add_voices(paths: &mut BTreeSet<String>, bundle: &Bundle) {
    let voices = bundle.strings.values().flat_map(|strings| strings.voices.values());
    voices.flat_map(|voice| &voice.file).for_each(|file| add_path(paths, file));
}

/// The files that a compiled story names.
pub fn used_paths(story: &Story) -> BTreeSet<String> {
    let scenes = story.scenes().filter_map(|name| story.find_scene(name));
    let assets = scenes.flat_map(|scene| &story.scene(scene).compiled.program.assets);
    let distinct: BTreeSet<&str> = assets.map(|asset| asset.path.as_str()).collect();
    let mut paths: BTreeSet<_> =
        distinct.into_iter().filter(|path| !path.is_empty()).map(str::to_owned).collect();
    add_voices(&mut paths, story.bundle());
    story.bundle().project.fonts.values().flatten().for_each(|font| add_path(&mut paths, font));
    paths
}
