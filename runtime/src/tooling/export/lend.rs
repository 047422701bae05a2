//! The editor's scenes as they are now, mistakes and all, as the files of a split bundle. The live
//! link lends these to a game.

use std::sync::Arc;

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Asset, Chapter, Index, Strings};
use cuewire_shared::{Code, Diagnostic};

use super::split::{chapters_of, index_of};
use crate::Story;
use crate::tooling::compile_diagnostics;

/// What is lent names no file outside the project.
fn refuse_outside<'a>(mut found: impl Iterator<Item = &'a Diagnostic>) -> Outcome<()> {
    found.find(|it| it.code == Code::BadPath).map_or(Ok(()), |it| Err(it.clone().into()))
}

fn is_lent(asset: &Asset) -> bool {
    !matches!(asset, Asset::Refused(_))
}

pub fn lent_index(story: &Story) -> Outcome<Index> {
    refuse_outside(story.project_diagnostics().iter())?;
    let mut index = index_of(story);
    Arc::make_mut(&mut index.assets).retain(|_, asset| is_lent(asset));
    Ok(index)
}

/// What one scene needs in one locale.
pub fn lent_chapters(story: &Story, scene: &str, locale: Option<&str>) -> Outcome<Vec<Chapter>> {
    refuse_outside(compile_diagnostics(story, scene, None).iter())?;
    refuse_outside(compile_diagnostics(story, scene, locale).iter())?;
    let Some(scene) = story.find_scene(scene) else { return Ok(Vec::new()) };
    let program = &story.scene(scene).compiled.program;
    let mut chapters = chapters_of(story, scene, |code| Some(code) == locale);
    for chapter in &mut chapters {
        chapter.scenes.values_mut().for_each(|scene| *scene = Arc::new(scene.for_game()));
        Arc::make_mut(&mut chapter.assets).retain(|_, asset| is_lent(asset));
        let all = chapter.locale.as_ref().and_then(|it| story.bundle().strings.get_key_value(it));
        if let Some((locale, all)) = all {
            let own: &mut Strings = Arc::make_mut(chapter.strings.get_or_default(locale.clone()));
            own.texts = super::shown_texts([program].into_iter(), all);
        }
    }
    Ok(chapters)
}

/// The game's side. A scene that it has not been lent plays as an empty one.
pub struct BorrowedStory(Story);

impl BorrowedStory {
    pub fn new(index: &Index) -> Self {
        let lacking = |_: &str| Err(Diagnostic::new(Code::Io, "it was not lent", "").into());
        Self(Story::from_index(index, Some(Arc::new(lacking))))
    }

    /// In place of any earlier version. What was made from that keeps it.
    pub fn put(&self, chapter: Chapter) {
        self.0.replace_file(chapter);
    }

    pub fn remove(&self, file: &str) {
        self.0.unload(file);
    }

    pub fn story(&self) -> Story {
        self.0.detached()
    }
}
