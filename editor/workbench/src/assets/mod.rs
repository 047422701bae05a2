//! Keeps the story's assets up with the documents and the disk, without making the window wait.

mod import;
pub(crate) mod scan;

use std::collections::HashSet;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Source};
use cuewire_shared::asset_path;
use cuewire_shared::doc::{Asset, Table};
use cuewire_tools::files::lengths::Lengths;
use cuewire_tools::jobs::{Deadline, Job, Update, drop_in_background};

use crate::Workbench;
use crate::files::stamps::Stamps;
use scan::{AssetScan, Finding, Measuring};

pub(crate) struct Assets {
    /// What every story is compiled with, whichever snapshot its documents come from.
    pub table: Arc<Table<Asset>>,
    pub lengths: Arc<Mutex<Lengths>>,
    stamps: Option<Arc<Stamps>>,
    /// The keys of `stamps`.
    pub files: Arc<Vec<String>>,
    /// The paths that `table` was measured for.
    measured: HashSet<String>,
    /// `Some` while the story names a path that is not among those.
    behind: Option<Measuring>,
    /// Whether `stamps` are newer than `table`.
    files_changed: bool,
    job: Option<Job<Finding>>,
    /// Whether another scan is to follow the one that runs, if any.
    is_due: bool,
}

impl Assets {
    pub fn new(source: &Source, table: Arc<Table<Asset>>, lengths: Lengths) -> Self {
        Self {
            table,
            lengths: Arc::new(Mutex::new(lengths)),
            stamps: None,
            files: Arc::default(),
            measured: HashSet::new(),
            behind: (!matches!(source, Source::Bundle(_))).then(Measuring::default),
            files_changed: false,
            job: None,
            is_due: true,
        }
    }

    pub fn is_busy(&self) -> bool {
        self.is_due || self.job.is_some()
    }

    pub fn is_due(&self) -> bool {
        self.is_due
    }

    /// Has the folder looked at afresh.
    pub fn rescan(&mut self) {
        self.is_due = true;
        self.job.iter().for_each(Job::cancel);
    }

    /// Notes what the story has come to name.
    pub fn story_changed(&mut self, old: &Story, new: &Story, source: &Source) {
        let locales = |story| &tooling::bundle(story).project.locales;
        let mut is_behind = locales(old) != locales(new);
        tooling::paths_named_since(old, new, &mut |path| {
            // Whatever is noted here, the scan that is due will measure.
            is_behind |= !self.measured.contains(path) && self.measured.insert(path.to_owned());
        });
        if is_behind && !matches!(source, Source::Bundle(_)) {
            self.behind.get_or_insert_default();
            self.rescan();
        }
    }
}

/// Whether a font or a skin's picture has come, gone or changed, in any locale.
fn looks_differ(story: &Story, before: &Stamps, after: &Stamps) -> bool {
    let bundle = tooling::bundle(story);
    let named = bundle.project.look_files().filter_map(|path| asset_path::normalize(path).ok());
    let mut paths = named.flat_map(|path| {
        let own = story.locales().map(|locale| asset_path::localized(locale, &path));
        Vec::from_iter(own.chain([path.clone()]))
    });
    paths.any(|path| {
        let file = bundle.asset(&path).map_or(path.as_str(), |(file, _)| file);
        before.get(file) != after.get(file)
    })
}

impl Workbench {
    /// Every picture, sheet and sound in the project's folder, localized ones too.
    pub fn asset_files(&self) -> &[String] {
        &self.assets.files
    }

    /// How far it has come, while some file that the project names is yet to be measured.
    pub fn measuring(&self) -> Option<Measuring> {
        self.assets.behind
    }

    /// Waits for every file to be measured, for `patience` at most.
    pub fn wait_for_measuring(&mut self, patience: Duration) {
        self.poll_scan(Deadline::after(patience));
    }

    /// A deferred story is compiled whole first, since only that names every file.
    pub(crate) fn poll_scan(&mut self, deadline: Deadline) {
        while self.poll_compiling(deadline) {
            match self.assets.job.as_ref().map(|job| job.wait(deadline)) {
                Some(Update::Result(finding)) => self.apply_finding(finding),
                Some(Update::Crashed(crash)) => {
                    // The scenes' check would wait for ever.
                    self.assets.behind = None;
                    self.problems.note_crash(*crash);
                }
                Some(Update::Ended) => self.assets.job = None,
                None if self.assets.is_due => self.start_scan(),
                Some(Update::Pending) | None => return,
            }
        }
    }

    fn start_scan(&mut self) {
        let is_measured = self.assets.behind.is_none() && !self.assets.files_changed;
        let scan = AssetScan {
            root: self.disk.root.clone(),
            source: self.disk.source.clone(),
            story: self.story.clone(),
            open_scene: self.current.clone(),
            seen: self.assets.stamps.clone(),
            is_measured: is_measured && self.assets.stamps.is_some(),
            lengths: self.assets.lengths.clone(),
        };
        self.assets.is_due = false;
        self.assets.job = Some(Job::stream("Measuring files", |outbox| scan.run(outbox)));
    }

    fn apply_finding(&mut self, finding: Finding) {
        let assets = &mut self.assets;
        match finding {
            Finding::Progress(progress) => assets.behind = assets.behind.map(|_| progress),
            Finding::Files(stamps, files) => {
                let were = assets.stamps.as_deref();
                if were.is_some_and(|were| looks_differ(&self.story, were, &stamps)) {
                    self.problems.looks_changed(&self.story);
                }
                drop_in_background((
                    std::mem::replace(&mut assets.files, files),
                    assets.stamps.replace(stamps),
                ));
                assets.files_changed = true;
                self.counters.files += 1;
                self.check_file_names();
            }
            Finding::OpenScene(found) => {
                if found.iter().any(|(path, asset)| assets.table.get(path) != Some(asset)) {
                    let mut table = Table::clone(&assets.table);
                    table.extend(found);
                    self.adopt_assets(Arc::new(table));
                }
            }
            // It is of a story that named less.
            outdated @ Finding::All(..) if assets.is_due => drop_in_background(outdated),
            Finding::All(story, paths) => {
                let was_behind = assets.behind.take().is_some();
                drop_in_background(std::mem::replace(&mut assets.measured, paths));
                assets.files_changed = false;
                let table = tooling::bundle(&story).assets.clone();
                // An undo may have brought back a file that the scan did not look for.
                assets.story_changed(&story, &self.story, &self.disk.source);
                if !Arc::ptr_eq(&table, &assets.table) {
                    self.compiled_ahead = Some(story);
                    self.adopt_assets(table);
                } else if was_behind {
                    self.note_previewed();
                }
            }
        }
    }

    fn adopt_assets(&mut self, table: Arc<Table<Asset>>) {
        self.assets.table = table;
        self.compile_and_preview();
    }
}
