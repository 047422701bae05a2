//! What a story has that the one it was compiled from had not.

use std::collections::BTreeSet;
use std::sync::Arc;

use cuewire_shared::doc::{Casting, Name};

use crate::Story;
use crate::folder::assets::{add_cast_pictures, add_path, add_project_files};
use crate::program::TextSource;
use crate::story::SceneData;

fn data<'a>(story: &'a Story, scene: &str) -> Option<&'a Arc<SceneData>> {
    story.find_scene(scene).map(|index| story.scene(index))
}

/// Whether two stories hold the same compiled scene, so that what was found of one holds for both.
pub fn same_scene(a: &Story, b: &Story, scene: &str) -> bool {
    data(a.whole(), scene).map(Arc::as_ptr) == data(b.whole(), scene).map(Arc::as_ptr)
}

/// Each scene of `new` that `old` has otherwise or not at all, with what `old` has.
fn changed<'a>(
    old: &'a Story,
    new: &'a Story,
) -> impl Iterator<Item = (&'a SceneData, Option<&'a SceneData>)> {
    let old = old.whole();
    new.all_scenes().iter().enumerate().filter_map(|(place, scene)| {
        let is_same = |old: &&Arc<SceneData>| Arc::ptr_eq(old, scene);
        // Most are where they were, which saves the search.
        let was =
            old.all_scenes().get(place).filter(|old| is_same(old) || old.name() == scene.name());
        let was = was.or_else(|| data(old, scene.name()));
        was.filter(is_same).is_none().then(|| (&**scene, was.map(Arc::as_ref)))
    })
}

fn recompiled<'a>(old: &'a Story, new: &'a Story) -> impl Iterator<Item = &'a SceneData> {
    let anew = changed(old, new)
        .filter(|(scene, was)| was.is_none_or(|was| !Arc::ptr_eq(&was.compiled, &scene.compiled)));
    anew.map(|(scene, _)| scene)
}

/// The scenes of `new` that may play otherwise than in `old`, in some locale.
pub fn changed_scenes<'a>(old: &'a Story, new: &'a Story) -> impl Iterator<Item = &'a Name> {
    changed(old, new).map(|(scene, _)| scene.name())
}

/// Those of [`changed_scenes`] that had to be compiled again.
pub fn recompiled_scenes<'a>(old: &'a Story, new: &'a Story) -> impl Iterator<Item = &'a Name> {
    recompiled(old, new).map(SceneData::name)
}

/// Visits each file that `new` names and `old` did not, and some that both do.
pub fn paths_named_since(old: &Story, new: &Story, visit: &mut impl FnMut(&str)) {
    let assets = recompiled(old, new).flat_map(|scene| scene.compiled.program.assets.iter());
    assets.filter(|asset| !asset.path.is_empty()).for_each(|asset| visit(&asset.path));
    let mut listed = BTreeSet::new();
    for scene in recompiled(old, new) {
        add_cast_pictures(&mut listed, new.bundle(), &scene.compiled.program);
    }
    let (old, new) = (old.bundle(), new.bundle());
    add_project_files(&mut listed, new);
    for locale in old.strings.differing(&new.strings, Arc::ptr_eq) {
        let Some(voices) = new.strings.get(locale).map(|strings| &strings.voices) else { continue };
        let none = Default::default();
        let were = old.strings.get(locale).map_or(&none, |strings| &strings.voices);
        let changed = were.differing(voices, PartialEq::eq).filter_map(|id| voices.get(id));
        changed.flat_map(|voice| &voice.file).for_each(|file| add_path(&mut listed, file));
    }
    listed.iter().for_each(|path| visit(path));
}

/// The files that one scene plays with, in any locale.
pub fn scene_paths(story: &Story, scene: &str) -> BTreeSet<String> {
    let (bundle, mut paths) = (story.bundle(), BTreeSet::new());
    add_project_files(&mut paths, bundle);
    let Some(program) = data(story, scene).map(|scene| &scene.compiled.program) else {
        return paths;
    };
    program.assets.iter().for_each(|asset| add_path(&mut paths, &asset.path));
    add_cast_pictures(&mut paths, bundle, program);
    let own = || program.texts.iter().flat_map(TextSource::ids);
    let members = program.roles.iter().flat_map(|(_, casting)| casting.members());
    let of_roles = members.flat_map(|member| own().map(move |id| Casting::voice_id(id, member)));
    for id in own().cloned().chain(of_roles) {
        let voices = bundle.strings.values().filter_map(|strings| strings.voices.get(id.as_str()));
        voices.flat_map(|voice| &voice.file).for_each(|file| add_path(&mut paths, file));
    }
    paths
}
