//! A recording that another has taken the place of, kept so that undo can bring it back.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_runtime::tooling;
use cuewire_shared::diagnostic::Outcome;
use tempfile::TempDir;

use crate::files::disk::{write_failure, write_inside};

/// The copies last for as long as a clone of this does.
#[derive(Clone, Debug)]
pub struct ReplacedFile {
    /// From the project's folder.
    pub place: String,
    copies: Arc<TempDir>,
}

impl ReplacedFile {
    /// Copies the old and the new content of a file into a new folder under `backups`.
    pub(super) fn keep(backups: &Path, place: &str, versions: [&[u8]; 2]) -> Outcome<Self> {
        let copies = std::fs::create_dir_all(backups).and_then(|()| TempDir::new_in(backups));
        let copies = Arc::new(copies.map_err(|error| write_failure(backups, &error))?);
        let file = Self { place: place.to_owned(), copies };
        for (version, bytes) in versions.into_iter().enumerate() {
            let copy = file.copy(version);
            std::fs::write(&copy, bytes).map_err(|error| write_failure(&copy, &error))?;
        }
        Ok(file)
    }

    /// Named so that a person can find it after a crash.
    fn copy(&self, version: usize) -> PathBuf {
        let name = self.place.rsplit('/').next().unwrap_or_default();
        self.copies.path().join(format!("{} {name}", ["old", "new"][version]))
    }

    /// Whether the project still has one of the two versions, and not a third from elsewhere.
    pub fn is_unchanged(&self, root: &Path) -> bool {
        let present = tooling::inside(root, &self.place).ok().and_then(|it| std::fs::read(it).ok());
        present.is_some() && (0..2).any(|version| std::fs::read(self.copy(version)).ok() == present)
    }

    /// Puts the old version, 0, or the new one, 1, into the project.
    pub fn restore(&self, root: &Path, version: usize) -> Outcome<()> {
        let bytes = std::fs::read(self.copy(version));
        let bytes = bytes.map_err(|error| write_failure(&root.join(&self.place), &error))?;
        write_inside(root, &self.place, &bytes)
    }
}
