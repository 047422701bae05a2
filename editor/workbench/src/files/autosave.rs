//! Keeps a window's recovery file up with its unsaved work, in the background.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use cuewire_shared::Diagnostic;
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::files::disk::{write_atomically, write_failure};
use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::jobs::{Job, Update};

use super::recovery::{Entry, LockedFile};
use crate::Workbench;

/// From the start of one write to the start of the next, while the edits keep coming.
const INTERVAL: Duration = Duration::from_millis(500);
/// The file is written afresh once it is this many times its first size,
const MOST_GROWTH: usize = 8;
/// and at least this many bytes.
const SMALL_FILE: usize = 1 << 20;

/// Each document as it is, and the version that it was edited from.
type Unsaved = BTreeMap<DocKey, [Option<Doc>; 2]>;

struct Snapshot {
    project: PathBuf,
    unsaved: Unsaved,
}

/// The recovery file. Only what has changed is added, so a large project costs no more than a small.
#[derive(Default)]
struct Journal {
    folder: PathBuf,
    file: Option<LockedFile>,
    /// What the file holds.
    written: Unsaved,
    first_size: usize,
    size: usize,
}

struct Shared {
    journal: Mutex<Journal>,
    /// The latest, until it is written.
    waiting: Mutex<Option<Snapshot>>,
}

/// Dropping it leaves the file, up to date, for the next window to offer.
pub struct Autosave {
    shared: Arc<Shared>,
    wake: SyncSender<()>,
    failures: Job<Box<Diagnostic>>,
    /// The workbench's `content` and `disk` counters at the last snapshot.
    seen: Option<[u64; 2]>,
}

/// The work must still be written while another thread's panic ends the program.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn write_waiting(&self) -> Outcome<()> {
        let mut journal = locked(&self.journal);
        let waiting = locked(&self.waiting).take();
        waiting.map_or(Ok(()), |snapshot| journal.write(snapshot))
    }
}

impl Autosave {
    pub fn new(folder: &Path) -> Self {
        let journal = Mutex::new(Journal { folder: folder.to_owned(), ..Journal::default() });
        let shared = Arc::new(Shared { journal, waiting: Mutex::default() });
        let ((wake, woken), theirs) = (mpsc::sync_channel(1), shared.clone());
        let failures = Job::stream("Keeping unsaved work", move |outbox| {
            for () in woken {
                let began = Instant::now();
                if let Err(failure) = theirs.write_waiting() {
                    outbox.send(failure);
                }
                std::thread::sleep(INTERVAL.saturating_sub(began.elapsed()));
            }
        });
        Self { shared, wake, failures, seen: None }
    }

    /// Has the unsaved work written soon, if it has changed. Fails if an earlier write did.
    pub fn keep(&mut self, bench: &Workbench) -> Outcome<()> {
        let counters = Some([bench.counters.content, bench.counters.disk]);
        if std::mem::replace(&mut self.seen, counters) != counters {
            *locked(&self.shared.waiting) = Some(bench.snapshot());
            // If the channel is full, the job is coming anyway.
            _ = self.wake.try_send(());
        }
        match self.failures.poll() {
            Update::Result(failure) | Update::Crashed(failure) => Err(failure),
            Update::Pending | Update::Ended => Ok(()),
        }
    }

    /// Returns once the unsaved work is written.
    pub fn keep_now(&mut self, bench: &Workbench) -> Outcome<()> {
        *locked(&self.shared.waiting) = Some(bench.snapshot());
        self.shared.write_waiting()
    }

    /// Removes the file: the work is saved, or the artist has given it up.
    pub fn discard(self) {
        locked(&self.shared.waiting).take();
        locked(&self.shared.journal).clear();
    }
}

impl Drop for Autosave {
    fn drop(&mut self) {
        // Nobody is left to tell of a failure.
        drop(self.shared.write_waiting());
        locked(&self.shared.journal).file = None;
    }
}

impl Workbench {
    fn snapshot(&self) -> Snapshot {
        let mut keys = self.unsaved();
        if self.is_folder_gone {
            // This may be the only copy.
            keys.extend(DocKey::all(&self.bundle));
        }
        let versions = |key: DocKey| (key.clone(), [key.get(&self.bundle), self.base_of(&key)]);
        Snapshot { project: self.path(), unsaved: keys.into_iter().map(versions).collect() }
    }
}

impl Journal {
    fn clear(&mut self) {
        self.file.take().into_iter().for_each(LockedFile::remove);
        self.written.clear();
    }

    fn write(&mut self, Snapshot { project, unsaved }: Snapshot) -> Outcome<()> {
        if unsaved.is_empty() {
            self.clear();
            return Ok(());
        }
        let path = self.path().map_err(|error| write_failure(&self.folder, &error))?;
        // After a failure this stays empty, so that the next write is of everything.
        let mut written = std::mem::take(&mut self.written);
        if self.size > SMALL_FILE.max(self.first_size * MOST_GROWTH) || !path.exists() {
            written.clear();
        }
        let entry = entry(project, &written, &unsaved);
        let line =
            serde_json::to_vec(&entry).map_err(|error| write_failure(&path, &error.into()))?;
        if written.is_empty() {
            write_atomically(&path, &line)?;
            (self.first_size, self.size) = (line.len(), line.len());
        } else if written != unsaved {
            let file = std::fs::File::options().append(true).open(&path);
            let mut file = file.map_err(|error| write_failure(&path, &error))?;
            file.write_all(&line).map_err(|error| write_failure(&path, &error))?;
            // Only a power cut needs this, and some file systems refuse it.
            drop(file.sync_data());
            self.size += line.len();
        }
        self.written = unsaved;
        Ok(())
    }

    fn path(&mut self) -> std::io::Result<PathBuf> {
        if let Some(file) = &self.file {
            return Ok(file.path.clone());
        }
        std::fs::create_dir_all(&self.folder)?;
        let mut names = tempfile::Builder::new();
        let lock = names.prefix("window-").suffix(".lock").tempfile_in(&self.folder)?;
        let path = lock.into_temp_path().keep()?.with_extension("json");
        Ok(self.file.insert(LockedFile::lock(path)?).path.clone())
    }
}

/// What turns `written` into `unsaved`.
fn entry(project: PathBuf, written: &Unsaved, unsaved: &Unsaved) -> Entry {
    let [documents, edited_from] = [0, 1].map(|version| {
        let is_new = |(key, docs): &(&DocKey, &[Option<Doc>; 2])| {
            written.get(*key).is_none_or(|old| old[version] != docs[version])
        };
        let changed = unsaved.iter().filter(is_new);
        changed.map(|(key, docs)| (key.clone(), docs[version].as_ref().map(Doc::text))).collect()
    });
    let saved = written.keys().filter(|key| !unsaved.contains_key(key)).cloned().collect();
    Entry { project, documents, edited_from, saved, ..Entry::default() }
}
