//! Lists a project's pictures and sounds, and measures those that it names.

use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, AssetCache, Source, files_under};
use cuewire_shared::asset_path::AssetKind;
use cuewire_shared::doc::{Asset, Name, Table};
use cuewire_tools::jobs::Outbox;
use cuewire_tools::render::find_damage;

use crate::files::stamps::{Stamps, stamps_of};

/// So that little is measured twice if the editor is closed in the middle.
const KEEP_EVERY: Duration = Duration::from_secs(20);
const TELL_EVERY: usize = 200;

pub(crate) struct AssetScan {
    pub root: PathBuf,
    pub source: Source,
    pub story: Story,
    pub open_scene: Name,
    /// The files as they were last seen, if all that the story names was measured then.
    pub measured_at: Option<Arc<Stamps>>,
    pub lengths: Arc<Mutex<Lengths>>,
}

pub(crate) enum Finding {
    /// What the open scene names, ahead of the rest.
    OpenScene(Table<Asset>),
    Files(Arc<Stamps>),
    Progress(Measuring),
    /// A story, the paths that were looked for on its account, and what is there.
    All(Story, HashSet<String>, Table<Asset>),
}

/// How far the measuring of a project's files has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measuring {
    pub done: usize,
    pub total: usize,
}

/// What has been measured. Decoding a big game's voices takes minutes, so a file keeps it.
pub(crate) struct Lengths {
    cache: AssetCache,
    file: Option<LengthsFile>,
}

struct LengthsFile {
    path: PathBuf,
    /// How many files the cache had decoded when it was last written; `None` until it is read.
    decoded: Option<u64>,
}

impl Lengths {
    pub fn kept_in(path: Option<PathBuf>) -> Self {
        let file = path.map(|path| LengthsFile { path, decoded: None });
        Self { cache: AssetCache::default(), file }
    }

    fn load(&mut self) {
        if let Some(file) = self.file.as_mut().filter(|file| file.decoded.is_none()) {
            self.cache =
                AssetCache::from_text(&std::fs::read_to_string(&file.path).unwrap_or_default());
            file.decoded = Some(self.cache.decoded());
        }
    }
}

impl LengthsFile {
    fn keep(&mut self, cache: &AssetCache) {
        if self.decoded.replace(cache.decoded()) != self.decoded {
            // If it cannot be written, the clips are measured again next time.
            drop(cuewire_tools::files::disk::write_atomically(
                &self.path,
                cache.to_text().as_bytes(),
            ));
        }
    }
}

impl AssetScan {
    pub fn run(self, outbox: &Outbox<Finding>) {
        let lengths = &mut *self.lengths.lock().unwrap_or_else(PoisonError::into_inner);
        // A bundle holds its own measurements.
        let is_bundle = matches!(self.source, Source::Bundle(_));
        if self.measured_at.is_none() && !is_bundle {
            lengths.load();
            let first = tooling::scene_paths(&self.story, &self.open_scene);
            let Some(table) = self.measure(&first, lengths, outbox) else { return };
            outbox.send(Finding::OpenScene(table));
        }
        let files = Arc::new(self.list());
        outbox.send(Finding::Files(files.clone()));
        if is_bundle {
            return;
        }
        let table = match self.measured_at.as_ref() == Some(&files) {
            true => Some(tooling::bundle(&self.story).assets.clone()),
            false => self.measure_all(lengths, outbox).map(Arc::new),
        };
        // Last, so that neither the preview nor the other problems wait for it.
        let goes_on = || outbox.is_wanted();
        if table.is_some_and(|table| find_damage(&mut lengths.cache, &self.root, &table, goes_on)) {
            self.measure_all(lengths, outbox);
        }
        lengths.file.iter_mut().for_each(|file| file.keep(&lengths.cache));
    }

    /// Sends what it finds, too.
    fn measure_all(&self, lengths: &mut Lengths, outbox: &Outbox<Finding>) -> Option<Table<Asset>> {
        let mut paths = tooling::used_paths(&self.story);
        paths.extend(tooling::written_paths(tooling::bundle(&self.story)));
        let table = self.measure(&paths, lengths, outbox)?;
        outbox.send(Finding::All(self.story.clone(), paths.into_iter().collect(), table.clone()));
        Some(table)
    }

    fn list(&self) -> Stamps {
        let files = match self.source {
            Source::Project => files_under(&self.root),
            // The folder around a lone file may be anything, so only what it names is watched.
            _ => tooling::used_paths(&self.story).into_iter().collect(),
        };
        stamps_of(&self.root, files.into_iter().filter(|file| AssetKind::of(file).is_some()))
    }

    /// `None` if it is cancelled.
    fn measure(
        &self,
        paths: &BTreeSet<String>,
        lengths: &mut Lengths,
        outbox: &Outbox<Finding>,
    ) -> Option<Table<Asset>> {
        let locales = &tooling::bundle(&self.story).project.locales;
        let (Lengths { cache, file }, mut kept_at) = (lengths, Instant::now());
        cache.table_while(&self.root, locales, paths, &mut |cache, done| {
            if done % TELL_EVERY == 0 {
                outbox.send(Finding::Progress(Measuring { done, total: paths.len() }));
            }
            if kept_at.elapsed() > KEEP_EVERY {
                file.iter_mut().for_each(|file| file.keep(cache));
                kept_at = Instant::now();
            }
            outbox.is_wanted()
        })
    }
}
