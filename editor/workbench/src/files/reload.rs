//! Takes in the files as they change outside the editor. None of that is an undo step.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_runtime::tooling::{self, Folder, Source};
use cuewire_shared::asset_path::PROJECT_FILE;
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::files::documents::{Doc, DocKey};

use super::save::refusal;
use super::stamps::document_stamps;
use crate::Workbench;
use crate::editing::history::Change;
use crate::editing::three_way::{Combined, combine};

/// Whose version of a document to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Editor,
    Disk,
}

impl Workbench {
    /// Takes in what has changed on disk, merged with the unsaved edits. Where the two clash, the
    /// document becomes a conflict. Returns the documents that changed.
    pub fn reload(&mut self) -> Vec<DocKey> {
        let changed = self.reload_documents();
        if !self.is_folder_gone {
            self.assets.rescan();
            self.wait_for_measuring(self.background.patience);
        }
        changed
    }

    /// Whether the project was no longer where it had been, at the last reload or save.
    pub fn is_folder_gone(&self) -> bool {
        self.is_folder_gone
    }

    /// Whether a document's file has disappeared since the last reload.
    pub fn misses_a_file(&self) -> bool {
        self.stamps.keys().any(|file| !self.root().join(file).exists())
    }

    /// Goes on in the folder that the project was moved to. The unsaved edits stay.
    pub fn relocate(&mut self, folder: &Path) -> Outcome<()> {
        let found = Folder::open(&match &self.disk.source {
            Source::Project => folder.to_owned(),
            Source::LoneScene(file) | Source::Bundle(file) => folder.join(file),
        })?;
        let (known, there) = (&self.disk.bundle, &found.bundle);
        let shares_a_scene = known.scenes.is_empty()
            || known.scenes.keys().any(|scene| found.files.contains_key(scene))
            || known.scenes.keys().any(|scene| there.scenes.contains_key(scene));
        if !shares_a_scene || known.project.name != there.project.name {
            let hint = "pick the folder that this project was moved or renamed to";
            let refused = refusal("the folder holds another project", hint);
            return Err(refused.in_file(cuewire_tools::system::shown(folder)).into());
        }
        self.disk.root = found.root;
        self.assets = self.background.assets_of(&self.disk, &self.bundle);
        self.stamps.clear();
        self.reload();
        Ok(())
    }

    pub(crate) fn reload_documents(&mut self) -> Vec<DocKey> {
        let is_gone = match self.disk.source {
            Source::Project => self.root().join(PROJECT_FILE).symlink_metadata().is_err(),
            Source::LoneScene(_) | Source::Bundle(_) => !self.root().is_dir(),
        };
        self.counters.disk += u64::from(self.is_folder_gone != is_gone);
        self.is_folder_gone = is_gone;
        let before = std::mem::replace(&mut self.stamps, document_stamps(&self.disk));
        if is_gone || (before == self.stamps && self.unread_strings().is_empty()) {
            return Vec::new();
        }
        let Some(found) = self.reread() else { return Vec::new() };
        let (open_scene, changed) = (self.current.clone(), self.take_in_documents(found));
        let is_untouched = |(_, selection): &_| *selection == self.counters.selection;
        let vanished = self.vanished.take().filter(is_untouched).map(|(scene, _)| scene);
        let vanished = vanished.or(self.scene().is_none().then_some(open_scene));
        if let Some(back) = vanished.clone().filter(|it| self.bundle.scenes.contains_key(it)) {
            self.show(back);
        }
        self.check_file_names();
        self.recompile();
        let still_away = vanished.filter(|scene| *scene != self.current);
        self.vanished = still_away.map(|scene| (scene, self.counters.selection));
        changed
    }

    /// Languages that only unsaved edits have added, yet which have a file that saving would
    /// replace.
    fn added_locales(&self) -> impl Iterator<Item = DocKey> {
        let (saved, present) = (&self.disk.bundle.project.locales, &self.project().locales);
        let added = present.iter().filter(|locale| !saved.contains(locale));
        added
            .cloned()
            .map(DocKey::Strings)
            .filter(|key| self.stamps.contains_key(&self.file_of(key)))
    }

    fn unread_strings(&self) -> Vec<DocKey> {
        self.added_locales().filter(|key| key.get(&self.disk.bundle).is_none()).collect()
    }

    fn reread(&self) -> Option<Folder> {
        let mut found = Folder::open(&self.path()).ok()?;
        for key in
            self.added_locales().filter(|key| key.get(&found.bundle).is_none()).collect::<Vec<_>>()
        {
            match tooling::read_document(self.root(), &self.file_of(&key)) {
                Ok(strings) => key.put(&mut found.bundle, Some(Doc::Strings(Arc::new(strings)))),
                Err(error) => found.unreadable.push(*error),
            }
        }
        // A scene that was opened from outside `scenes/` is not found with the project.
        let elsewhere = self.disk.files.iter().filter(|(_, file)| !file.starts_with("scenes/"));
        for (name, file) in elsewhere.filter(|(_, file)| self.stamps.contains_key(*file)) {
            if found.files.contains_key(name) {
                continue;
            }
            found.files.insert(name.clone(), file.clone());
            match tooling::read_document(self.root(), file) {
                Ok(scene) => drop(found.bundle.scenes.insert(name.clone(), Arc::new(scene))),
                Err(error) => found.unreadable.push(*error),
            }
        }
        // A file that is broken for now, as in the middle of a merge, is still shown as it was.
        let is_broken = |file: &str| found.unreadable.iter().any(|error| error.file == file);
        let is_as_it_was = |key: &DocKey| {
            is_broken(&self.file_of(key))
                || (matches!(key, DocKey::Strings(_)) && is_broken(PROJECT_FILE))
        };
        for key in DocKey::all(&self.disk.bundle).filter(is_as_it_was).collect::<Vec<_>>() {
            key.put(&mut found.bundle, key.get(&self.disk.bundle));
        }
        Some(found)
    }

    fn take_in_documents(&mut self, mut found: Folder) -> Vec<DocKey> {
        let mut changed = DocKey::differing(&self.disk.bundle, &found.bundle);
        // What is unchanged stays the same allocation, which is quick to compare.
        for key in DocKey::all(&self.disk.bundle).filter(|key| !changed.contains(key)) {
            key.put(&mut found.bundle, key.get(&self.disk.bundle));
        }
        if !changed.is_empty() {
            self.end_gesture();
        }
        self.mark_outdated(&changed);
        changed.retain(|key| {
            let (base, mine) = (self.base_of(key), key.get(&self.bundle));
            match combine(key, &base, &mine, &key.get(&found.bundle)) {
                Combined::Clean(doc) => {
                    self.conflicts.remove(key);
                    key.put(&mut self.bundle, doc);
                    true
                }
                Combined::Clash { .. } => {
                    self.conflicts.insert(key.clone(), base);
                    false
                }
            }
        });
        self.disk = found;
        self.counters.disk += 1;
        changed.into_iter().collect()
    }

    /// The version that a document's unsaved edits were made to.
    pub(crate) fn base_of(&self, key: &DocKey) -> Option<Doc> {
        self.conflicts.get(key).cloned().unwrap_or_else(|| key.get(&self.disk.bundle))
    }

    /// The files that hold git's conflict marks.
    pub fn marked_files(&self) -> Vec<PathBuf> {
        cuewire_tools::merge::marked_files(&self.disk)
    }

    /// The first document whose unsaved edits clash with a change on disk.
    pub fn conflict(&self) -> Option<&DocKey> {
        self.conflicts.keys().next()
    }

    /// Settles a conflict, as an undo step. The editor's side keeps all of the disk's changes that
    /// do not clash with it.
    pub fn resolve(&mut self, key: &DocKey, keep: Side) {
        self.end_gesture();
        let Some(base) = self.conflicts.remove(key) else { return };
        let (mine, on_disk) = (key.get(&self.bundle), key.get(&self.disk.bundle));
        let mut step = match (keep, combine(key, &base, &mine, &on_disk)) {
            (Side::Editor, Combined::Clash { ours, theirs }) => Change::of(key, [theirs, ours]),
            (Side::Editor, Combined::Clean(both)) => Change::of(key, [on_disk, both]),
            (Side::Disk, _) => Change::of(key, [mine, on_disk]),
        };
        step.settled = (keep == Side::Disk).then(|| (key.clone(), base));
        step.apply(&mut self.bundle);
        self.mark_outdated(&[key.clone()].into());
        self.counters.disk += 1;
        self.recompile();
        let own_scene = key.scene().filter(|scene| self.bundle.scenes.contains_key(*scene));
        self.record(own_scene.unwrap_or(&self.current).clone(), step);
    }
}
