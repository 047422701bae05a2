//! The slow part of a reload, which any thread can do: reading what has changed, merging it with
//! the unsaved edits, and compiling the result.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Folder, Reading, Source};
use cuewire_shared::asset_path::{self, PROJECT_FILE};
use cuewire_shared::doc::{Bundle, Name};
use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::jobs::{Cancelled, Progress};

use super::stamps::{Stamps, document_stamps};
use crate::Workbench;
use crate::editing::three_way::{Combined, combine};

/// A workbench, as it was when a reload began.
pub struct Reload {
    path: PathBuf,
    disk: Folder,
    stamps: Stamps,
    bundle: Bundle,
    conflicts: BTreeMap<DocKey, Option<Doc>>,
    story: Story,
    disk_counter: u64,
}

/// For [`Workbench::finish_reload`].
pub struct Reloaded {
    pub(super) began_at: (PathBuf, u64),
    pub(super) is_gone: bool,
    pub(super) stamps: Stamps,
    /// `None` if no document's file has changed.
    pub(super) news: Option<News>,
}

pub(super) struct News {
    pub disk: Folder,
    /// Each document that has changed: as the artist had it, and what comes of the two.
    pub changed: BTreeMap<DocKey, (Option<Doc>, Combined)>,
    pub story: Story,
}

impl Workbench {
    pub fn begin_reload(&self) -> Reload {
        Reload {
            path: self.path(),
            disk: self.disk.clone(),
            stamps: self.stamps.clone(),
            bundle: self.bundle.clone(),
            conflicts: self.conflicts.clone(),
            story: self.story.clone(),
            disk_counter: self.counters.disk,
        }
    }
}

impl Reload {
    pub fn run(self, progress: &Progress) -> Result<Reloaded, Cancelled> {
        let is_gone = match self.disk.source {
            Source::Project => self.disk.root.join(PROJECT_FILE).symlink_metadata().is_err(),
            Source::LoneScene(_) | Source::Bundle(_) => !self.disk.root.is_dir(),
        };
        let stamps = document_stamps(&self.disk);
        let is_unread = |locale: &Name| !self.disk.bundle.strings.contains_key(locale);
        let is_due =
            !is_gone && (stamps != self.stamps || self.added_locales(&stamps).any(is_unread));
        let found = is_due.then(|| self.reread(&stamps, progress)).flatten();
        progress.check()?;
        let news = found.map(|found| self.merged_with(found));
        progress.check()?;
        // What could not be read this time must not pass for known.
        let stamps = if is_due && news.is_none() { self.stamps } else { stamps };
        Ok(Reloaded { began_at: (self.path, self.disk_counter), is_gone, stamps, news })
    }

    /// Languages that only unsaved edits have added, yet which have a file that saving would
    /// replace.
    fn added_locales<'a>(&'a self, stamps: &'a Stamps) -> impl Iterator<Item = &'a Name> {
        let (saved, present) = (&self.disk.bundle.project.locales, &self.bundle.project.locales);
        let added = present.iter().filter(|locale| !saved.contains(locale));
        added.filter(|locale| stamps.contains_key(&asset_path::strings_file(locale)))
    }

    fn reread(&self, stamps: &Stamps, progress: &Progress) -> Option<Folder> {
        let (disk, root) = (&self.disk, &self.disk.root);
        let was_broken = |file: &str| {
            disk.unreadable.iter().any(|error| error.file == file || error.file == PROJECT_FILE)
        };
        let is_unchanged = &|file: &str| {
            stamps.get(file).is_some_and(|now| self.stamps.get(file) == Some(now))
                && !was_broken(file)
        };
        let goes_on = &|done, total| progress.report(done, total).is_ok();
        let reading = Reading { earlier: Some((disk, is_unchanged)), goes_on };
        let mut found = Folder::open_with(&self.path, &reading).ok()?;
        for locale in self.added_locales(stamps) {
            if !found.bundle.strings.contains_key(locale) {
                match tooling::read_document(root, &asset_path::strings_file(locale)) {
                    Ok(strings) => {
                        drop(found.bundle.strings.insert(locale.clone(), Arc::new(strings)))
                    }
                    Err(error) => found.unreadable.push(*error),
                }
            }
        }
        // A scene that was opened from outside `scenes/` is not found with the project.
        let elsewhere = disk.files.iter().filter(|(_, file)| !file.starts_with("scenes/"));
        for (name, file) in elsewhere.filter(|(_, file)| stamps.contains_key(*file)) {
            if found.files.contains_key(name) {
                continue;
            }
            found.files.insert(name.clone(), file.clone());
            match tooling::read_document(root, file) {
                Ok(scene) => drop(found.bundle.scenes.insert(name.clone(), Arc::new(scene))),
                Err(error) => found.unreadable.push(*error),
            }
        }
        // A file that is broken for now, as in the middle of a merge, is still shown as it was.
        let is_broken = |file: &str| found.unreadable.iter().any(|error| error.file == file);
        let is_as_it_was = |key: &DocKey| match key {
            DocKey::Project => is_broken(PROJECT_FILE),
            DocKey::Scene(scene) => is_broken(&disk.scene_file(scene)),
            DocKey::Strings(locale) => {
                is_broken(PROJECT_FILE) || is_broken(&asset_path::strings_file(locale))
            }
        };
        for key in DocKey::all(&disk.bundle).filter(is_as_it_was).collect::<Vec<_>>() {
            key.put(&mut found.bundle, key.get(&disk.bundle));
        }
        Some(found)
    }

    fn merged_with(&self, mut disk: Folder) -> News {
        let (known, mut bundle) = (&self.disk.bundle, self.bundle.clone());
        let changed = DocKey::share_unchanged(known, &mut disk.bundle);
        let changed = changed.into_iter().map(|key| {
            let base = self.conflicts.get(&key).cloned().unwrap_or_else(|| key.get(known));
            let mine = key.get(&self.bundle);
            let combined = combine(&key, &base, &mine, &key.get(&disk.bundle));
            if let Combined::Clean(doc) = &combined {
                key.put(&mut bundle, doc.clone());
            }
            (key, (mine, combined))
        });
        let changed = changed.collect();
        News { disk, changed, story: tooling::compile(bundle, Some(&self.story)) }
    }
}
