//! Opens the folder of a split bundle: whole, or by need.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_shared::asset_path;
use cuewire_shared::doc::{Chapter, Index};
use cuewire_shared::file::{self, Document};

use super::documents::Reading;
use super::{Folder, Source, read_document, read_head};
use crate::parallel;

/// The folder that `path` is, or that it is the index of.
pub(super) fn index_at(path: &Path) -> Option<PathBuf> {
    let full = path.canonicalize().ok()?;
    let root = if full.is_dir() {
        &full
    } else {
        full.parent().filter(|_| full.ends_with(Index::FILE))?
    };
    let is_project = full.join(asset_path::PROJECT_FILE).exists();
    let is_index = || file::root_name(&read_head(&root.join(Index::FILE))) == Some(Index::NAME);
    (!is_project && is_index()).then(|| root.to_owned())
}

impl Folder {
    /// Whether it is a split bundle.
    #[cfg(feature = "internal-tooling")]
    pub fn is_split(&self) -> bool {
        matches!(&self.source, Source::Bundle(file) if file == Index::FILE)
            && index_at(&self.root).is_some()
    }

    fn with_index(root: &Path) -> (Self, Index) {
        let mut folder = Self::empty(root, Source::Bundle(Index::FILE.to_owned()));
        let index: Index = folder.read(Index::FILE).unwrap_or_default();
        folder.bundle = index.bundle();
        (folder, index)
    }

    /// As one bundle.
    pub(super) fn split(root: &Path, reading: &Reading<'_>) -> Self {
        let (mut folder, index) = Self::with_index(root);
        let others = index.project.locales.iter().skip(1).filter(|it| asset_path::is_locale(it));
        let locales = [None].into_iter().chain(others.map(|locale| Some(locale.as_str())));
        let total = locales.clone().count();
        for (_, locale) in
            locales.enumerate().take_while(|(done, _)| (reading.goes_on)(*done, total))
        {
            let read = |scene: &_| read_document::<Chapter>(root, &Chapter::file(scene, locale));
            for chapter in parallel::map(&index.scenes, |scene| read(scene)) {
                match chapter {
                    Ok(chapter) => chapter.add_to(&mut folder.bundle),
                    Err(error) => folder.unreadable.push(*error),
                }
            }
        }
        // A scene that cannot be read is reported once, and not at each `Goto` to it too.
        let unread = index.scenes.iter().filter(|scene| !folder.bundle.scenes.contains_key(scene));
        folder.files = unread.map(|scene| (scene.clone(), Chapter::file(scene, None))).collect();
        folder.bundle.elsewhere = Arc::default();
        let runs = Arc::make_mut(&mut folder.bundle.word_breaks);
        runs.sort_by_cached_key(|run| run.replace(' ', ""));
        runs.dedup();
        folder
    }

    /// If `path` is a split bundle: its index alone, and a story that reads the rest as it plays.
    #[cfg(feature = "internal-tooling")]
    pub fn open_by_need(path: &Path) -> Option<(Self, crate::Story)> {
        let root = index_at(path)?;
        let (folder, index) = Self::with_index(&root);
        let read = move |file: &str| super::read_text(&super::boundary::inside(&root, file)?);
        Some((folder, crate::Story::from_index(&index, Some(Arc::new(read)))))
    }
}
