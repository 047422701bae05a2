//! Finds the files that a project names, and measures them.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::time::SystemTime;

use cuewire_shared::asset_path::{self, AssetKind};
use cuewire_shared::doc::{
    Asset, Bundle, CastMember, FieldType, FieldValue, Name, Role, Strings, Table,
};

use super::lookup::Listings;
use super::{font, picture, sheet};
use crate::program::Program;
use crate::{Story, clip, parallel};

/// How many paths are measured side by side, between two looks at whether to go on.
const BATCH: usize = 25;

/// Enough to tell that a file has changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct Stamp(u64, Option<SystemTime>);

impl Stamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok().filter(std::fs::Metadata::is_file)?;
        Some(Self(metadata.len(), metadata.modified().ok()))
    }

    /// Makes it unlike that of any file, if its own has changed since then.
    #[cfg(feature = "internal-tooling")]
    pub fn doubt_if_after(&mut self, time: SystemTime) {
        self.0 = if self.1 > Some(time) { u64::MAX } else { self.0 };
    }
}

/// What has been measured, so that a file is decoded again only when it changes.
#[derive(Debug, Default)]
pub struct AssetCache {
    known: HashMap<String, (Stamp, Asset)>,
    /// The pictures that [`Self::try_picture`] has decoded, with why one could not be.
    tried: HashMap<String, (Stamp, Option<String>)>,
    decoded: u64,
}

/// Lengths that another release measured are not trusted: it may have had a fault. Raise the
/// last number with any change to how lengths are counted.
#[cfg(feature = "internal-tooling")]
const MEASURED_BY: &str = concat!(env!("CARGO_PKG_VERSION"), "/3");

#[cfg(feature = "internal-tooling")]
impl AssetCache {
    /// How many files it has had to read.
    pub fn decoded(&self) -> u64 {
        self.decoded
    }

    /// The lengths of its clips and which pictures decode, for [`Self::from_text`].
    pub fn to_text(&self) -> String {
        let clips = self.known.iter().filter(|(_, (_, asset))| asset.clip_length().is_some());
        let kept = (MEASURED_BY, clips.collect::<HashMap<_, _>>(), &self.tried);
        serde_json::to_string(&kept).unwrap_or_default()
    }

    /// Empty if the text is damaged.
    pub fn from_text(text: &str) -> Self {
        let kept =
            serde_json::from_str(text).ok().filter(|(by, ..): &(String, _, _)| by == MEASURED_BY);
        let (_, known, tried) = kept.unwrap_or_default();
        Self { known, tried, decoded: 0 }
    }

    /// Why a picture will not decode, if so; from then on a table has it as unreadable. A table
    /// goes by headers otherwise, since decoding a game's pictures takes long.
    pub fn try_picture(
        &mut self,
        root: &Path,
        path: &str,
        decode: impl FnOnce(&Path) -> Result<(), String>,
    ) -> Option<&str> {
        let file = root.join(path);
        let stamp = Stamp::of(&file)?;
        if self.tried.get(path).is_none_or(|(tried, _)| *tried != stamp) {
            self.decoded += 1;
            self.tried.insert(path.to_owned(), (stamp, decode(&file).err()));
        }
        self.damage(path, stamp)
    }
}

impl AssetCache {
    /// Each of `paths` that is in the project, with the files that replace it in `locales`.
    pub fn table(
        &mut self,
        root: &Path,
        locales: &[Name],
        paths: &BTreeSet<String>,
    ) -> Table<Asset> {
        self.table_while(root, locales, paths, &mut |_, _| true).unwrap_or_default()
    }

    /// Now and then it tells `goes_on` how many are done, and gives up if that says no.
    pub fn table_while(
        &mut self,
        root: &Path,
        locales: &[Name],
        paths: &BTreeSet<String>,
        goes_on: &mut dyn FnMut(&Self, usize) -> bool,
    ) -> Option<Table<Asset>> {
        let (mut table, mut listings) = (Table::default(), Listings::new(root));
        let locales: Vec<_> = locales.iter().filter(|it| asset_path::is_locale(it)).collect();
        for (batch, paths) in Vec::from_iter(paths).chunks(BATCH).enumerate() {
            goes_on(self, batch * BATCH).then_some(())?;
            let mut found = Vec::new();
            for path in paths {
                let locales = if path.starts_with("locales/") { &[] } else { &locales[..] };
                let localized = locales.iter().map(|locale| asset_path::localized(locale, path));
                for path in localized.chain([path.to_string()]) {
                    match listings.find(&path) {
                        Some(Ok(file)) => {
                            found.extend(Stamp::of(&root.join(&file)).map(|it| (path, file, it)))
                        }
                        Some(Err(refused)) => _ = table.insert(path.into(), refused),
                        None => {}
                    }
                }
            }
            self.measure_clips(root, found.iter().map(|(_, file, stamp)| (file, *stamp)));
            for (path, file, stamp) in found {
                let asset = self.asset(&mut listings, &file, stamp);
                if file != path {
                    table.insert(path.into(), Asset::Alias(file.as_str().into()));
                }
                if let Asset::Sheet(sheet) = &asset {
                    table.get_or_insert_with(sheet.image.as_str().into(), || Asset::Picture);
                }
                table.insert(file.into(), asset);
            }
        }
        Some(table)
    }

    /// Those that are new or have changed, on every core.
    fn measure_clips<'a>(&mut self, root: &Path, files: impl Iterator<Item = (&'a String, Stamp)>) {
        let due = files.filter(|(file, stamp)| {
            AssetKind::of(file) == Some(AssetKind::Sound)
                && self.known.get(*file).is_none_or(|(known, _)| known != stamp)
        });
        let due: Vec<_> = due.collect();
        let measured = parallel::map(&due, |(file, _)| clip::check(&root.join(file)));
        for ((file, stamp), asset) in due.into_iter().zip(measured) {
            self.decoded += 1;
            self.known.insert(file.clone(), (stamp, asset.unwrap_or_else(Asset::Unreadable)));
        }
    }

    fn damage(&self, path: &str, stamp: Stamp) -> Option<&str> {
        self.tried.get(path).filter(|(tried, _)| *tried == stamp)?.1.as_deref()
    }

    fn asset(&mut self, listings: &mut Listings, path: &str, stamp: Stamp) -> Asset {
        let file = listings.root.join(path);
        if let Some(why) = self.damage(path, stamp) {
            return Asset::Unreadable(why.to_owned());
        } else if let Some((_, asset)) = self.known.get(path).filter(|(known, _)| *known == stamp) {
            return asset.clone();
        }
        let asset = match AssetKind::of(path) {
            Some(AssetKind::Sound) => clip::check(&file),
            Some(AssetKind::Picture) => picture::check(&file),
            Some(AssetKind::Font) => font::check(&file),
            Some(AssetKind::Sheet) if asset_path::is_aseprite(path) => {
                sheet::sprite::check(&file, path)
            }
            // Not cached: it also depends on its picture being there.
            Some(AssetKind::Sheet) => {
                let judge = |file: &Path, path: &str| {
                    let damage = Stamp::of(file).and_then(|stamp| self.damage(path, stamp));
                    let judged = damage.map_or_else(|| picture::check(file), |why| Err(why.into()));
                    judged.unwrap_or_else(Asset::Unreadable)
                };
                return sheet::check(listings, path, judge).unwrap_or_else(Asset::Unreadable);
            }
            None if picture::is_picture(&file) => picture::check(&file),
            None => Err(format!("Cuewire does not read its kind: {}", asset_path::formats_read())),
        };
        let asset = match asset.unwrap_or_else(Asset::Unreadable) {
            Asset::Picture => picture::size(&file).map_or(Asset::Picture, Asset::Image),
            other => other,
        };
        self.decoded += 1;
        self.known.insert(path.to_owned(), (stamp, asset.clone()));
        asset
    }
}

pub(crate) fn add_path(paths: &mut BTreeSet<String>, path: &str) {
    let file = asset_path::split_tag(path).0;
    paths.extend(asset_path::normalize(file).ok().filter(|file| AssetKind::of(file).is_some()));
}

/// The files that the documents name outright. A template may put others together from parts.
pub fn written_paths(bundle: &Bundle) -> BTreeSet<String> {
    let mut paths = BTreeSet::new();
    bundle.project.cast.values().for_each(|member| add_pictures(&mut paths, member));
    for field in bundle.project.actions.values().flat_map(|action| action.fields.values()) {
        if let (FieldType::Asset, Some(FieldValue::Text(path))) = (&field.kind, &field.default) {
            add_path(&mut paths, path);
        }
    }
    for scene in bundle.scenes.values() {
        scene.inspect_in(&bundle.project, &mut |role, text| {
            if matches!(role, Role::Asset | Role::Argument) {
                add_path(&mut paths, text);
            }
        });
    }
    add_voices(&mut paths, &bundle.strings);
    add_project_files(&mut paths, bundle);
    paths
}

fn add_pictures(paths: &mut BTreeSet<String>, member: &CastMember) {
    let pictures = member.sprite.iter().chain(&member.portrait).chain(member.poses.values());
    let pictures = pictures.chain(member.portraits.values()).chain(&member.mouths);
    pictures.for_each(|path| add_path(paths, path));
}

/// Those of all who may play one of a scene's roles.
pub(crate) fn add_cast_pictures(paths: &mut BTreeSet<String>, bundle: &Bundle, program: &Program) {
    let may_play = |key: &str| program.roles.iter().any(|(_, casting)| casting.admits(key));
    let cast = bundle.project.cast.iter().take_while(|_| !program.roles.is_empty());
    cast.filter(|(key, _)| may_play(key)).for_each(|(_, member)| add_pictures(paths, member));
}

pub(crate) fn add_role_pictures(paths: &mut BTreeSet<String>, story: &Story) {
    for scene in story.all_scenes() {
        add_cast_pictures(paths, story.bundle(), &scene.compiled.program);
    }
}

pub(crate) fn add_project_files(paths: &mut BTreeSet<String>, bundle: &Bundle) {
    bundle.project.look_files().for_each(|file| add_path(paths, file));
}

pub(crate) fn add_voices(paths: &mut BTreeSet<String>, strings: &Table<Arc<Strings>>) {
    let voices = strings.values().flat_map(|strings| strings.voices.values());
    voices.flat_map(|voice| &voice.file).for_each(|file| add_path(paths, file));
}

/// The files that a compiled story names.
pub fn used_paths(story: &Story) -> BTreeSet<String> {
    let mut paths = paths_of_scenes(story);
    add_voices(&mut paths, &story.bundle().strings);
    paths
}

/// All but the recordings that its locales list.
pub(crate) fn paths_of_scenes(story: &Story) -> BTreeSet<String> {
    let assets = story.all_scenes().iter().flat_map(|scene| scene.compiled.program.assets.iter());
    let distinct: BTreeSet<&str> = assets.map(|asset| asset.path.as_str()).collect();
    let mut paths: BTreeSet<_> =
        distinct.into_iter().filter(|path| !path.is_empty()).map(str::to_owned).collect();
    add_role_pictures(&mut paths, story);
    add_project_files(&mut paths, story.bundle());
    paths
}
