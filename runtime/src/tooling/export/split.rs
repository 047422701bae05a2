//! The exported bundle, cut into an index and a file for each scene in each locale.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::asset_path;
use cuewire_shared::doc::{Asset, Bundle, Casting, Chapter, Index, Name, Strings, Table};

use crate::Story;
use crate::folder::assets::{add_cast_pictures, add_path, add_project_files};
use crate::program::{Program, SceneIx, TextSource};

pub struct SplitExport {
    /// Of the whole exported bundle.
    story: Story,
    index: Index,
}

impl SplitExport {
    pub fn new(story: &Story) -> Self {
        let story = Story::compile(super::exported(story), None);
        Self { index: index_of(&story), story }
    }

    pub fn index(&self) -> &Index {
        &self.index
    }

    /// The pictures, sounds and fonts that go beside it.
    pub fn files(&self) -> BTreeSet<&str> {
        self.story.files().collect()
    }

    /// The source language's, and then one for each other locale.
    pub fn chapters(&self, scene: &str) -> Vec<Chapter> {
        let scene = self.story.find_scene(scene);
        scene.map_or_else(Vec::new, |scene| chapters_of(&self.story, scene, |_| true))
    }
}

pub(super) fn index_of(story: &Story) -> Index {
    let (bundle, programs) = (story.bundle(), || super::programs(story));
    let mut looks = BTreeSet::new();
    add_project_files(&mut looks, bundle);
    let locales = story.locales().map(Some).chain([None]);
    let ids = bundle.scenes.iter().filter_map(|(name, it)| Some((name.clone(), it.id.clone()?)));
    let roles = programs().flat_map(|program| &program.roles).map(|(role, _)| role.clone());
    let counted = programs().flat_map(|program| &program.shared_counts).cloned();
    Index {
        project: bundle.project.clone(),
        scenes: Arc::new(bundle.scenes.keys().cloned().collect()),
        ids: ids.collect(),
        roles: BTreeSet::from_iter(roles).into_iter().collect(),
        counted: BTreeSet::from_iter(counted).into_iter().collect(),
        assets: Arc::new(locales.flat_map(|locale| assets_at(bundle, &looks, locale)).collect()),
        ..Index::default()
    }
}

/// The source language's, and then one for each other locale that is wanted.
pub(super) fn chapters_of(
    story: &Story,
    scene: SceneIx,
    is_wanted: impl Fn(&str) -> bool,
) -> Vec<Chapter> {
    let (bundle, program) = (story.bundle(), &story.scene(scene).compiled.program);
    let mut paths = BTreeSet::new();
    program.assets.iter().for_each(|asset| add_path(&mut paths, &asset.path));
    add_cast_pictures(&mut paths, bundle, program);
    let locales = [bundle.project.source_locale()].into_iter();
    let locales = locales.chain(story.locales().skip(1).filter(|code| is_wanted(code)));
    let chapters = locales.enumerate().map(|(place, code)| {
        let strings = bundle.strings.get(code).map(|all| strings_of(program, all));
        let strings = strings.filter(|own| own.texts.len() + own.voices.len() > 0);
        let mut voices = BTreeSet::new();
        let listed = strings.iter().flat_map(|own| own.voices.values());
        listed.flat_map(|voice| &voice.file).for_each(|file| add_path(&mut voices, file));
        let shared = (place == 0).then(|| assets_at(bundle, &paths, None)).into_iter().flatten();
        let own = assets_at(bundle, &paths, Some(code)).into_iter();
        Chapter {
            scene: program.name.clone(),
            strings: strings.into_iter().map(|own| (code, Arc::new(own))).collect(),
            assets: Arc::new(own.chain(shared).chain(assets_at(bundle, &voices, None)).collect()),
            ..match place {
                0 => source_chapter(story, scene),
                _ => Chapter { locale: Some(code.into()), ..Chapter::default() },
            }
        }
    });
    chapters.collect()
}

fn source_chapter(story: &Story, scene: SceneIx) -> Chapter {
    let (bundle, data) = (story.bundle(), story.scene(scene));
    let used = data.compiled.program.scopes.iter().flat_map(|scope| &scope.scene);
    let used = used.chain([data.name()]).filter_map(|name| bundle.scenes.get_key_value(name));
    let runs = (!bundle.word_breaks.is_empty()).then_some(scene);
    Chapter {
        entries: data.entries.iter().cloned().collect(),
        scenes: used.map(|(name, scene)| (name.clone(), scene.clone())).collect(),
        word_breaks: Arc::new(super::spaced(story, runs.into_iter())),
        ..Chapter::default()
    }
}

fn strings_of(program: &Program, all: &Strings) -> Strings {
    fn copied<V: Clone>((id, entry): (&Name, &V)) -> (Name, V) {
        (id.clone(), entry.clone())
    }
    let ids = || program.texts.iter().flat_map(TextSource::ids);
    let voices = ids().filter(|_| !all.voices.is_empty()).flat_map(|id| {
        // A role's line has one for each who may play it.
        let of_members = all.voices.with_prefix(Casting::voice_id(id, "").0);
        all.voices.get_key_value(id.as_str()).into_iter().chain(of_members)
    });
    Strings {
        texts: ids().filter_map(|id| all.texts.get_key_value(id.as_str())).map(copied).collect(),
        voices: voices.map(copied).collect(),
        ..Strings::default()
    }
}

/// What is known of some files, or of those that replace them in a locale, and of what they lead to.
fn assets_at(bundle: &Bundle, paths: &BTreeSet<String>, locale: Option<&str>) -> Table<Asset> {
    let chains = paths.iter().flat_map(|path| {
        let path =
            locale.map_or_else(|| path.clone(), |locale| asset_path::localized(locale, path));
        let next =
            |(_, asset): &(&Name, &Asset)| bundle.assets.get_key_value(asset.leads_to()?.as_str());
        // An alias may lead to a sheet, and that to its picture.
        std::iter::successors(bundle.assets.get_key_value(path.as_str()), next).take(3)
    });
    chains.map(|(path, asset)| (path.clone(), asset.clone())).collect()
}
