//! Saving the documents where they are.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use cuewire_runtime::tooling::{self, Source, Stamp};
use cuewire_shared::asset_path::{self, PROJECT_FILE};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};
use cuewire_tools::files::disk::{Ready, write_document, write_failure};
use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::jobs::{Progress, Stopped};

use crate::Workbench;

/// Documents that are on the disk already, under hidden names, by where each is to go.
#[derive(Default)]
pub struct PreparedSave(BTreeMap<PathBuf, (Doc, Ready)>);

pub(crate) fn refusal(message: impl Into<String>, hint: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::Io, message, hint))
}

/// Whether the folders' own listings have each part of `file` in just this letter case.
fn is_spelled_so(root: &Path, file: &str) -> bool {
    let mut folder = root.to_owned();
    file.split('/').all(|part| {
        let mut entries = std::fs::read_dir(&folder).into_iter().flatten().flatten();
        folder.push(part);
        entries.any(|entry| entry.file_name() == part)
    })
}

pub(super) fn write(path: &Path, doc: &Doc) -> Outcome<()> {
    match doc {
        Doc::Project(project) => write_document(path, &**project),
        Doc::Scene(scene) => write_document(path, &**scene),
        Doc::Strings(strings) => write_document(path, &**strings),
    }
}

fn place_of(root: &Path, file: &str) -> Outcome<PathBuf> {
    let plain = asset_path::normalize(file).map_err(|mistake| mistake.coded(Code::BadPath))?;
    tooling::inside(root, &plain)
}

pub(super) fn usual_file(key: &DocKey) -> String {
    match key {
        DocKey::Project => PROJECT_FILE.to_owned(),
        DocKey::Scene(name) => asset_path::scene_file(name),
        DocKey::Strings(locale) => asset_path::strings_file(locale),
    }
}

impl Workbench {
    /// What to open to get this project again.
    pub fn path(&self) -> PathBuf {
        match &self.disk.source {
            Source::Project => self.disk.root.clone(),
            Source::LoneScene(file) | Source::Bundle(file) => self.disk.root.join(file),
        }
    }

    pub fn file_of(&self, key: &DocKey) -> String {
        key.scene().map_or_else(|| usual_file(key), |scene| self.disk.scene_file(scene))
    }

    pub fn unsaved(&self) -> BTreeSet<DocKey> {
        DocKey::differing(&self.disk.bundle, &self.bundle)
    }

    pub fn is_unsaved(&self, key: &DocKey) -> bool {
        key.get(&self.disk.bundle) != key.get(&self.bundle)
    }

    /// Whether saving needs a folder first: a bundle is not saved to, and a scene on its own has
    /// no project file to hold a cast or a second scene.
    pub fn needs_a_folder(&self) -> bool {
        let is_the_scene =
            |key: &DocKey| matches!(key, DocKey::Scene(name) if self.disk.files.contains_key(name));
        match self.disk.source {
            Source::Project => false,
            Source::LoneScene(_) => !self.unsaved().iter().all(is_the_scene),
            Source::Bundle(_) => true,
        }
    }

    /// The slow part of saving, for another thread: making each text, seeing that it reads, and
    /// writing it beside its file. What goes wrong here is tried again, and told, by the save.
    pub fn prepare_save(
        &mut self,
    ) -> impl FnOnce(&Progress) -> Result<PreparedSave, Stopped> + Send + use<> {
        self.end_gesture();
        let unsaved = self.unsaved().into_iter();
        let docs =
            unsaved.filter_map(|key| Some((key.get(&self.bundle)?, self.file_of(&key), key)));
        let (docs, root, project) = (Vec::from_iter(docs), self.root().to_owned(), self.path());
        move |progress| {
            let done = AtomicUsize::new(0);
            let advance = || progress.report(done.fetch_add(1, Ordering::Relaxed), 3 * docs.len());
            let files = tooling::parallel::map(&docs, |(doc, file, key)| {
                let text = advance().ok().map(|()| doc.text())?;
                advance().ok().and_then(|()| key.read(&text).ok())?;
                // Writing would make anew a folder that has been moved away.
                advance().ok().filter(|()| project.exists())?;
                let path = place_of(&root, file).ok()?;
                Ready::beside(&path, text.as_bytes()).map(|ready| (path, (doc.clone(), ready)))
            });
            progress.report(1, 1)?;
            Ok(PreparedSave(files.into_iter().flatten().collect()))
        }
    }

    /// Writes what has changed. If that fails, the old files and the edits both stay.
    pub fn save(&mut self) -> Outcome<()> {
        self.save_prepared(PreparedSave::default())
    }

    /// The same. What has changed since it was prepared is saved as it is now.
    pub fn save_prepared(&mut self, mut prepared: PreparedSave) -> Outcome<()> {
        self.end_gesture();
        self.reload_documents();
        if self.is_folder_gone {
            let refused = refusal("the project is no longer here", "find it, or use Save As");
            return Err(refused.in_file(cuewire_tools::system::shown(self.root())).into());
        } else if self.needs_a_folder() {
            return Err(refusal(
                "these edits need a project to hold them",
                "use Save As, and pick a folder",
            ));
        } else if let Some(key) = self.conflict() {
            let refused = refusal(
                "the file has changed on disk too",
                "choose which version to keep, then save",
            );
            return Err(refused.in_file(self.file_of(key)).into());
        }
        // New files first: a renamed scene must not be lost between its two names.
        let (written, removed): (Vec<_>, Vec<_>) =
            self.unsaved().into_iter().partition(|key| key.get(&self.bundle).is_some());
        let kept: Vec<_> = written.iter().map(|key| self.file_of(key)).collect();
        let result = written
            .iter()
            .chain(&removed)
            .try_for_each(|key| self.store(key, &kept, &mut prepared));
        self.views.values_mut().for_each(|view| view.fresh.clear());
        result
    }

    fn store(&mut self, key: &DocKey, kept: &[String], prepared: &mut PreparedSave) -> Outcome<()> {
        let (file, doc) = (self.file_of(key), key.get(&self.bundle));
        if self.disk.unreadable.iter().any(|diagnostic| diagnostic.file == file) {
            let hint = "mend that file, or use Save As to keep your edits in another folder";
            return Err(refusal("the file on disk cannot be read, so it is not saved over", hint)
                .in_file(file)
                .into());
        }
        let path = place_of(&self.disk.root, &file)?;
        // Where case does not count, a scene renamed from `Door` to `door` is still this file.
        let is_kept = |other: &String| {
            other.to_lowercase() == file.to_lowercase() && !is_spelled_so(&self.disk.root, other)
        };
        match &doc {
            Some(doc) => match prepared.0.remove(&path).filter(|(prepared, _)| prepared == doc) {
                Some((_, mut ready)) => ready.take_its_place().or_else(|_| write(&path, doc))?,
                None => write(&path, doc)?,
            },
            None if !path.exists() || kept.iter().any(is_kept) => {}
            None => std::fs::remove_file(&path).map_err(|error| write_failure(&path, &error))?,
        }
        match (key, &doc) {
            (DocKey::Scene(name), Some(_)) => {
                drop(self.disk.files.insert(name.clone(), file.clone()))
            }
            (DocKey::Scene(name), None) => drop(self.disk.files.remove(name)),
            _ => {}
        }
        key.put(&mut self.disk.bundle, doc);
        self.counters.disk += 1;
        self.stamps.remove(&file);
        self.stamps.extend(Stamp::of(&path).map(|stamp| (file, stamp)));
        Ok(())
    }
}
