//! Saving the whole project, with its pictures and sounds, in a new folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use cuewire_runtime::tooling::{self, Folder, Source, files_under};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;
use cuewire_shared::{Code, asset_path};
use cuewire_tools::files::disk::{write_atomically, write_failure};
use cuewire_tools::files::documents::DocKey;
use cuewire_tools::jobs::{Progress, Stopped, drop_in_background};

use super::save::{refusal, usual_file, write};
use super::stamps::{Stamps, document_stamps};
use crate::Workbench;

/// The files of a project that are no documents.
struct OtherFiles {
    root: PathBuf,
    /// `None` for all that are in the folder.
    named: Option<Vec<String>>,
    documents: BTreeSet<String>,
}

/// For [`Workbench::finish_save_as`].
pub struct SavedAs {
    disk: Folder,
    stamps: Stamps,
    began: SystemTime,
    files_counter: u64,
}

pub(crate) fn check_empty(folder: &Path) -> Outcome<()> {
    if files_under(folder).is_empty() {
        return Ok(());
    }
    let refused = refusal("the folder is not empty", "pick a new or empty folder");
    Err(refused.in_file(cuewire_tools::system::shown(folder)).into())
}

/// Writes every document into a new project's folder, if it `goes_on` to that file.
pub(crate) fn write_documents(
    folder: &Path,
    bundle: &Bundle,
    goes_on: impl Fn(&str) -> bool + Sync,
) -> Outcome<()> {
    let store = |key: &DocKey| {
        let file = asset_path::normalize(&usual_file(key));
        let file = file.map_err(|mistake| mistake.coded(Code::BadPath))?;
        key.get(bundle)
            .filter(|_| goes_on(&file))
            .map_or(Ok(()), |doc| write(&folder.join(file), &doc))
    };
    let parts = Vec::from_iter(DocKey::all(bundle).filter(|key| *key != DocKey::Project));
    tooling::parallel::map(&parts, store).into_iter().collect::<Outcome<()>>()?;
    // Last, so that what a crash leaves is no project.
    store(&DocKey::Project)
}

impl OtherFiles {
    fn list(&self) -> Vec<String> {
        let mut files = self.named.clone().unwrap_or_else(|| files_under(&self.root));
        files.retain(|file| {
            !self.documents.contains(file)
                && tooling::inside(&self.root, file).is_ok_and(|path| path.is_file())
        });
        files
    }

    fn copy(&self, file: &str, folder: &Path) -> Outcome<()> {
        let bytes = std::fs::read(self.root.join(file));
        let path = folder.join(file);
        write_atomically(&path, &bytes.map_err(|error| write_failure(&path, &error))?)
    }
}

impl Workbench {
    /// Whether saving there is a plain save.
    pub fn is_at(&self, folder: &Path) -> bool {
        !self.is_folder_gone && folder.canonicalize().is_ok_and(|folder| folder == self.path())
    }

    /// The slow part of saving in an empty folder, for another thread. If it stops, it takes away
    /// what it has written.
    pub fn begin_save_as(
        &mut self,
        folder: &Path,
    ) -> Outcome<impl FnOnce(&Progress) -> Result<SavedAs, Stopped> + Send + use<>> {
        self.end_gesture();
        self.reload_documents();
        check_empty(folder)?;
        if self.disk.source != Source::Project {
            self.wait_for_measuring(Duration::MAX);
        }
        let (others, bundle, folder) = (self.other_files(), self.bundle.clone(), folder.to_owned());
        let (began, files_counter) = (SystemTime::now(), self.counters.files);
        Ok(move |progress: &Progress| {
            let (written, was_there) = (Mutex::default(), folder.exists());
            let saved = write_project(&others, &bundle, &folder, progress, &written);
            let written = written.into_inner().into_iter().flatten().filter(|_| saved.is_err());
            for path in written {
                _ = std::fs::remove_file(&path);
                let is_made = |it: &&Path| it.starts_with(&folder) && (*it != folder || !was_there);
                _ = path.ancestors().skip(1).take_while(is_made).try_for_each(std::fs::remove_dir);
            }
            saved.map(|disk| SavedAs { stamps: document_stamps(&disk), disk, began, files_counter })
        })
    }

    /// Goes on in the new folder. What was edited meanwhile is yet to be saved there.
    pub fn finish_save_as(&mut self, saved: SavedAs) -> Outcome<()> {
        let SavedAs { disk, stamps, began, files_counter } = saved;
        self.end_gesture();
        if files_counter != self.counters.files || self.assets.is_busy() {
            let (others, copy) = (self.other_files(), disk.root.canonicalize());
            let is_newer = |file: &&String| {
                let Ok(path) = others.root.join(file).canonicalize() else { return false };
                let is_changed =
                    path.metadata().and_then(|it| it.modified()).is_ok_and(|it| it >= began);
                // The new folder may lie inside the old one.
                !copy.as_ref().is_ok_and(|copy| path.starts_with(copy))
                    && (is_changed || !disk.root.join(file).exists())
            };
            others.list().iter().filter(is_newer).try_for_each(|it| others.copy(it, &disk.root))?;
        }
        drop_in_background(std::mem::replace(&mut self.disk, disk));
        (self.stamps, self.is_folder_gone) = (stamps, false);
        self.counters.disk += 1;
        self.conflicts.clear();
        self.views.values_mut().for_each(|view| view.fresh.clear());
        self.assets = self.background.assets_of(&self.disk, &self.bundle);
        self.recompile();
        Ok(())
    }

    fn other_files(&self) -> OtherFiles {
        let keys = DocKey::all(&self.bundle).chain(DocKey::all(&self.disk.bundle));
        let named = self.bundle.assets.names().filter_map(|path| asset_path::normalize(path).ok());
        OtherFiles {
            root: self.root().to_owned(),
            named: (self.disk.source != Source::Project).then(|| named.collect()),
            documents: keys.map(|key| self.file_of(&key)).collect(),
        }
    }
}

fn write_project(
    others: &OtherFiles,
    bundle: &Bundle,
    folder: &Path,
    progress: &Progress,
    written: &Mutex<Vec<PathBuf>>,
) -> Result<Folder, Stopped> {
    let files = others.list();
    let (done, total) = (AtomicUsize::new(0), files.len() + DocKey::all(bundle).count());
    let begin = |file: &str| {
        let share = progress.part(0.0..0.8).report(done.fetch_add(1, Ordering::Relaxed), total);
        share.map(|()| written.lock().into_iter().for_each(|mut it| it.push(folder.join(file))))
    };
    for file in &files {
        begin(file)?;
        others.copy(file, folder)?;
    }
    write_documents(folder, bundle, |file| begin(file).is_ok())?;
    progress.check()?;
    let mut disk = Folder::open(folder)?;
    progress.check()?;
    DocKey::share_unchanged(bundle, &mut disk.bundle);
    Ok(disk)
}
