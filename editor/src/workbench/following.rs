//! Follows the files as they change outside the editor.

use cuewire_runtime::tooling::{Stamp, files_under};
use cuewire_shared::asset_path::{self, PROJECT_FILE};

use super::*;

/// Files by their paths from the project's folder, as they were when last looked at.
pub(super) type Stamps = BTreeMap<String, Stamp>;

/// Whose version of a document to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Editor,
    Disk,
}

pub(super) fn stamps_of(root: &Path, files: impl Iterator<Item = String>) -> Stamps {
    let stamped = files.map(|file| (Stamp::of(&root.join(&file)), file));
    stamped.filter_map(|(stamp, file)| Some((file, stamp?))).collect()
}

/// Each file that is, or may come to be, one of the documents.
pub(super) fn stamps(disk: &Folder) -> Stamps {
    if let Source::LoneScene(file) | Source::Bundle(file) = &disk.source {
        return stamps_of(&disk.root, [file.clone()].into_iter());
    }
    let scenes = files_under(&disk.root.join("scenes")).into_iter();
    let scenes = scenes.filter(|file| file.to_lowercase().ends_with(".ron"));
    let locales = std::fs::read_dir(disk.root.join("locales")).into_iter().flatten().flatten();
    let strings =
        locales.map(|entry| asset_path::strings_file(&entry.file_name().to_string_lossy()));
    let elsewhere = disk.files.values().filter(|file| !file.starts_with("scenes/")).cloned();
    let files = scenes.map(|file| format!("scenes/{file}")).chain(strings).chain(elsewhere);
    stamps_of(&disk.root, files.chain([PROJECT_FILE.to_owned()]))
}

impl Workbench {
    /// Takes in what has changed on disk. A document with unsaved edits becomes a conflict.
    /// Returns the documents that were replaced.
    pub fn reload(&mut self) -> Vec<DocKey> {
        let replaced = self.reload_documents();
        self.assets.survey_again();
        self.wait_for_measuring(self.background.patience);
        replaced
    }

    pub(super) fn reload_documents(&mut self) -> Vec<DocKey> {
        let before = std::mem::replace(&mut self.stamps, stamps(&self.disk));
        if before == self.stamps {
            return Vec::new();
        }
        let replaced = self.reread();
        self.check_file_names();
        self.recompile();
        replaced
    }

    fn reread(&mut self) -> Vec<DocKey> {
        let Ok(mut found) = Folder::open(&self.path()) else { return Vec::new() };
        // A file that is broken for now, as in the middle of a merge, is still shown as it was.
        for key in DocKey::all(&self.disk.bundle) {
            if found.unreadable.iter().any(|diagnostic| diagnostic.file == self.file_of(&key)) {
                key.put(&mut found.bundle, key.get(&self.disk.bundle));
            }
        }
        let mut replaced = Vec::new();
        let differing = DocKey::differing(&self.disk.bundle, &found.bundle);
        // What is unchanged stays the same allocation, which is quick to compare.
        for key in DocKey::all(&self.disk.bundle).filter(|key| !differing.contains(key)) {
            key.put(&mut found.bundle, key.get(&self.disk.bundle));
        }
        for key in differing {
            if !self.is_unsaved(&key) {
                replaced.push(key);
            } else if key.get(&found.bundle) == key.get(&self.bundle) {
                self.conflicts.remove(&key);
            } else {
                self.conflicts.insert(key);
            }
        }
        self.disk = found;
        self.take_from_disk(&replaced);
        replaced
    }

    /// Replaces documents with those on disk, as a step that can be undone.
    fn take_from_disk(&mut self, keys: &[DocKey]) {
        let documents: Vec<_> =
            keys.iter().map(|key| (key.clone(), key.get(&self.disk.bundle))).collect();
        self.replace_documents(documents);
    }

    pub(super) fn replace_documents(&mut self, documents: Vec<(DocKey, Option<documents::Doc>)>) {
        if !documents.is_empty() {
            self.end_gesture();
        }
        for (key, doc) in documents {
            let before = self.bundle.clone();
            key.put(&mut self.bundle, doc);
            let owner = match key {
                DocKey::Scene(name)
                    if self.bundle.scenes.contains_key(&name)
                        && before.scenes.contains_key(&name) =>
                {
                    name
                }
                _ => self.current.clone(),
            };
            if let Some(change) = Change::between(&before, &self.bundle, Default::default(), None) {
                self.record(owner, change);
            }
        }
    }

    /// The files that hold git's conflict marks.
    pub fn marked_files(&self) -> Vec<PathBuf> {
        crate::merge::marked_files(&self.disk)
    }

    pub fn conflicts(&self) -> &BTreeSet<DocKey> {
        &self.conflicts
    }

    pub fn resolve(&mut self, key: &DocKey, keep: Side) {
        if self.conflicts.remove(key) && keep == Side::Disk {
            self.take_from_disk(std::slice::from_ref(key));
            self.recompile();
        }
    }
}
