//! Unsaved work that a crash left, and bringing it back.
//!
//! Each window has a recovery file of its own, a series of [`Entry`]s, and holds a lock beside it.
//! The system releases the lock however the program ends, so a file with a free lock was abandoned.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{Stamp, files_under};
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::files::documents::{Doc, DocKey};
use serde::{Deserialize, Serialize};

use super::save::refusal;
use super::save_as::{check_empty, write_documents};
use crate::Workbench;
use crate::editing::history::Change;
use crate::editing::three_way::{Combined, combine};

/// What has changed since the entry before. A text is `None` for a document that does not exist.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    /// What to open to get the project.
    pub project: PathBuf,
    pub documents: Vec<(DocKey, Option<String>)>,
    /// The versions that the documents were edited from.
    pub edited_from: Vec<(DocKey, Option<String>)>,
    /// Documents that have no unsaved edits any more.
    pub saved: Vec<DocKey>,
    /// Release 0.1 noted only the stamps of those versions.
    #[serde(rename = "bases", skip_serializing)]
    pub stamps: Vec<(DocKey, Option<Stamp>)>,
}

/// A recovery file that no other window uses or offers, for as long as this is held.
pub(crate) struct LockedFile {
    pub path: PathBuf,
    _lock: File,
}

impl LockedFile {
    pub fn lock(path: PathBuf) -> io::Result<Self> {
        let lock = File::options()
            .create(true)
            .append(true)
            .read(true)
            .open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(io::ErrorKind::WouldBlock.into()),
            // On a file system without locks, offering too much is the lesser harm.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, _lock: lock }),
        }
    }

    pub fn remove(self) {
        // One that stays is offered again, which loses nothing.
        drop(std::fs::remove_file(&self.path));
        drop(std::fs::remove_file(self.path.with_extension("lock")));
    }
}

/// The unsaved work of one window that is gone.
pub struct Recovery {
    /// What to open to get the project.
    pub project: PathBuf,
    documents: BTreeMap<DocKey, Option<String>>,
    edited_from: BTreeMap<DocKey, Option<String>>,
    stamps: BTreeMap<DocKey, Option<Stamp>>,
    file: LockedFile,
}

fn read(key: &DocKey, text: &Option<String>) -> Outcome<Option<Doc>> {
    text.as_deref().map(|text| key.read(text)).transpose()
}

impl Recovery {
    fn open(path: PathBuf) -> Option<Self> {
        let file = LockedFile::lock(path).ok()?;
        let bytes = std::fs::read(&file.path).ok()?;
        let (project, documents, edited_from, stamps) = Default::default();
        let mut recovery = Self { project, documents, edited_from, stamps, file };
        // The crash may have cut the last entry short.
        let entries = serde_json::Deserializer::from_slice(&bytes).into_iter::<Entry>();
        for entry in entries.map_while(Result::ok) {
            recovery.project = entry.project;
            recovery.documents.retain(|key, _| !entry.saved.contains(key));
            recovery.documents.extend(entry.documents);
            recovery.edited_from.extend(entry.edited_from);
            recovery.stamps.extend(entry.stamps);
        }
        Some(recovery).filter(|recovery| !recovery.documents.is_empty())
    }

    /// What crashes left in `folder`, the oldest first.
    pub fn all(folder: &Path) -> Vec<Self> {
        let files = files_under(folder).into_iter().filter(|file| file.ends_with(".json"));
        let mut files: Vec<_> = files.map(|file| folder.join(file)).collect();
        files.sort_by_cached_key(|file| file.metadata().and_then(|it| it.modified()).ok());
        files.into_iter().filter_map(Self::open).collect()
    }

    /// What crashes left in `folder` for this project, also from before it was moved.
    pub fn of(folder: &Path, bench: &Workbench) -> Vec<Self> {
        let is_its_own = |it: &Self| it.project == bench.path() || it.was_moved_to(bench);
        let own = Self::all(folder).into_iter().filter(is_its_own);
        let (edited, spent): (Vec<_>, Vec<_>) = own.partition(|it| it.keys().next().is_some());
        // A mere copy of a project that looks the same may be all that is left of another.
        spent.into_iter().filter(|it| it.project == bench.path()).for_each(Self::discard);
        edited
    }

    fn was_moved_to(&self, bench: &Workbench) -> bool {
        let mut bases = self
            .documents
            .keys()
            .filter_map(|key| Some((key, self.edited_from.get(key)?.as_ref()?)))
            .peekable();
        let is_there = |(key, text): (&DocKey, &String)| {
            key.get(&bench.disk.bundle).is_some_and(|doc| doc.text() == *text)
        };
        !self.project.exists() && bases.peek().is_some() && bases.all(is_there)
    }

    pub fn discard(self) {
        self.file.remove();
    }

    /// The documents that have edits. The others were kept because their folder was gone.
    pub fn keys(&self) -> impl Iterator<Item = &DocKey> {
        let is_edited =
            |(key, text): &(&DocKey, &Option<String>)| self.edited_from.get(*key) != Some(*text);
        self.documents.iter().filter(is_edited).map(|(key, _)| key)
    }

    /// Makes a new project of the documents, for when their own is gone.
    pub fn save_as(&self, folder: &Path) -> Outcome<()> {
        check_empty(folder)?;
        let mut bundle = Default::default();
        for (key, text) in &self.documents {
            key.put(&mut bundle, read(key, text)?);
        }
        write_documents(folder, &bundle, |_| true)
    }
}

impl Workbench {
    /// Brings the work back as unsaved edits and one undo step, merged with what has changed since.
    /// Where it clashes with a file, it is a conflict.
    pub fn recover(&mut self, recovery: &Recovery) -> Outcome<()> {
        self.end_gesture();
        let (mut bundle, mut conflicts) = (self.bundle.clone(), Vec::new());
        for (key, text) in &recovery.documents {
            let (kept, present) = (read(key, text)?, key.get(&self.bundle));
            let stamp = self.stamps.get(&self.file_of(key)).copied();
            let base = match recovery.edited_from.get(key) {
                Some(text) => Some(read(key, text)?),
                None => {
                    (recovery.stamps.get(key) == Some(&stamp)).then(|| key.get(&self.disk.bundle))
                }
            };
            match base.as_ref().map(|base| combine(key, base, &kept, &present)) {
                Some(Combined::Clean(doc)) => key.put(&mut bundle, doc),
                None if kept == present => {}
                _ if self.is_unsaved(key) => {
                    let message = "the kept work clashes with unsaved edits in this window";
                    let refused = refusal(message, "save those, then open the project again");
                    return Err(refused.in_file(self.file_of(key)).into());
                }
                Some(Combined::Clash { .. }) | None => {
                    key.put(&mut bundle, kept);
                    conflicts.push((key.clone(), base.flatten()));
                }
            }
        }
        let before = std::mem::replace(&mut self.bundle, bundle);
        self.conflicts.extend(conflicts);
        self.recompile();
        let changed = DocKey::differing(&before, &self.bundle);
        let mut scenes = changed.iter().filter_map(DocKey::scene);
        if let Some(scene) = scenes.find(|scene| self.bundle.scenes.contains_key(scene)) {
            self.reveal(scene.clone(), None);
        }
        self.record(self.current.clone(), Change::between(&before, &self.bundle));
        Ok(())
    }
}
