//! Unsaved work, kept outside the project so that a crash loses none of it.

use serde::{Deserialize, Serialize};

use super::*;
use crate::disk::write_atomically;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recovery {
    /// What to open to get the project.
    pub project: PathBuf,
    /// Each unsaved document's text; `None` for one that was deleted.
    documents: Vec<(DocKey, Option<String>)>,
    /// The file that each was edited from, if it had one. One that was in conflict is left out.
    #[serde(default)]
    bases: Vec<(DocKey, Option<tooling::Stamp>)>,
}

pub(super) fn file_for(folder: &Path, project: &Path) -> PathBuf {
    let hash = cuewire_shared::stable_hash(project.as_os_str().as_encoded_bytes().iter().copied());
    folder.join(format!("{hash:016x}.json"))
}

impl Recovery {
    fn read(file: &Path) -> Option<Self> {
        serde_json::from_slice(&std::fs::read(file).ok()?).ok()
    }

    /// What a crash left in `folder` for one project.
    pub fn of(folder: &Path, project: &Path) -> Option<Self> {
        Self::read(&file_for(folder, project))
    }

    /// What crashes left in `folder`, for projects that are still there.
    pub fn all(folder: &Path) -> Vec<Self> {
        let found = tooling::files_under(folder)
            .into_iter()
            .filter_map(|file| Self::read(&folder.join(file)));
        found.filter(|recovery| recovery.project.exists()).collect()
    }

    pub fn discard(folder: &Path, project: &Path) {
        // There is usually none to remove.
        drop(std::fs::remove_file(file_for(folder, project)));
    }

    pub fn keys(&self) -> impl Iterator<Item = &DocKey> {
        self.documents.iter().map(|(key, _)| key)
    }
}

impl Workbench {
    /// Writes the unsaved work into `folder`, or with none removes what was there.
    pub fn keep_recovery(&self, folder: &Path) -> Outcome<()> {
        let documents = self
            .unsaved()
            .into_iter()
            .map(|key| (key.clone(), key.get(&self.bundle).map(|doc| doc.text())));
        let documents: Vec<_> = documents.collect();
        let keys = documents.iter().map(|(key, _)| key).filter(|key| !self.conflicts.contains(key));
        let bases = keys.map(|key| self.base_of(key)).collect();
        let recovery = Recovery { project: self.path(), documents, bases };
        if recovery.documents.is_empty() {
            Recovery::discard(folder, &recovery.project);
            return Ok(());
        }
        write_atomically(
            &file_for(folder, &recovery.project),
            &serde_json::to_vec(&recovery).unwrap_or_default(),
        )
    }

    fn base_of(&self, key: &DocKey) -> (DocKey, Option<tooling::Stamp>) {
        (key.clone(), self.stamps.get(&self.file_of(key)).copied())
    }

    /// Brings the work back as unsaved edits, which can be undone. Where the file has changed
    /// since, as by a pull, they are a conflict.
    pub fn recover(&mut self, recovery: &Recovery) -> Outcome<()> {
        let documents = recovery.documents.iter().map(|(key, text)| {
            Ok((key.clone(), text.as_deref().map(|text| key.read(text)).transpose()?))
        });
        self.replace_documents(documents.collect::<Outcome<_>>()?);
        let is_overtaken =
            |key: &&DocKey| self.is_unsaved(key) && !recovery.bases.contains(&self.base_of(key));
        let overtaken: Vec<_> = recovery.keys().filter(is_overtaken).cloned().collect();
        self.conflicts.extend(overtaken);
        self.recompile();
        let scene = recovery
            .keys()
            .find_map(|key| if let DocKey::Scene(name) = key { Some(name.clone()) } else { None });
        scene.into_iter().for_each(|scene| self.reveal(scene, None));
        Ok(())
    }
}
