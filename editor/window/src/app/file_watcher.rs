//! Tells when the open project should be read again.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant, SystemTime};

use cuewire_runtime::tooling::Source;
use cuewire_workbench::{DocKey, Workbench};
use egui::Context;
use notify::event::{EventKind, ModifyKind};
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use crate::panels::memo::is_large;

/// Many programs save by taking the old file away first, so a missing file is given this long.
const TIME_TO_RETURN: Duration = Duration::from_millis(1500);
/// A folder that is gone cannot be watched, so it is looked for this often.
const POLL_EVERY: Duration = Duration::from_millis(250);

/// Set by the system's thread.
#[derive(Default)]
struct Changes {
    has_changed: AtomicBool,
    /// A watch stays with the folder that it began on, wherever that goes.
    is_folder_moved: AtomicBool,
}

pub(super) struct FileWatcher {
    changes: Arc<Changes>,
    /// Watches for as long as it is held.
    _watch: Option<RecommendedWatcher>,
    /// Tells the watched folder from another of its name. No event comes when its parent moves.
    folder: Option<CreationTime>,
    missing_since: Option<Instant>,
    /// A checkout changes files for seconds on end, and looking at a large folder takes a while.
    next_scan: Instant,
}

/// `None` on a file system that does not note it.
#[derive(PartialEq)]
struct CreationTime(Option<SystemTime>);

fn creation_time(folder: &Path) -> Option<CreationTime> {
    Some(CreationTime(folder.metadata().ok()?.created().ok()))
}

fn watch(
    ctx: &Context,
    bench: &Workbench,
    changes: &Arc<Changes>,
) -> notify::Result<RecommendedWatcher> {
    let (ctx, changes, root) = (ctx.clone(), changes.clone(), bench.root().to_owned());
    let git = root.join(".git");
    let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
        if let Ok(notify::Event { kind, paths, .. }) = event {
            // Our own reading must not wake us again.
            if kind.is_access()
                || (!paths.is_empty() && paths.iter().all(|it| it.starts_with(&git)))
            {
                return;
            }
            let is_move =
                matches!(kind, EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)));
            changes.is_folder_moved.fetch_or(is_move && paths.contains(&root), Relaxed);
        }
        changes.has_changed.store(true, Relaxed);
        ctx.request_repaint_after(Duration::from_millis(100));
    })?;
    let is_project = *bench.source() == Source::Project;
    let mode = if is_project { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
    watcher.watch(bench.root(), mode)?;
    Ok(watcher)
}

impl FileWatcher {
    pub fn new(ctx: &Context, bench: &Workbench) -> Self {
        let changes = Arc::default();
        Self {
            folder: creation_time(bench.root()),
            _watch: watch(ctx, bench, &changes).ok(),
            changes,
            missing_since: None,
            next_scan: Instant::now(),
        }
    }

    /// Reloads the project if that is due, and returns the documents that changed.
    pub fn reload(&mut self, ctx: &Context, bench: &mut Workbench) -> Vec<DocKey> {
        if self.changes.is_folder_moved.load(Relaxed) || self.folder != creation_time(bench.root())
        {
            *self = Self { missing_since: self.missing_since, ..Self::new(ctx, bench) };
            self.changes.has_changed.store(true, Relaxed);
        }
        // Some file systems cannot be watched, so coming back to the window looks too.
        let regained = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        self.changes.has_changed.fetch_or(regained || bench.is_folder_gone(), Relaxed);
        if !self.changes.has_changed.load(Relaxed) {
            return Vec::new();
        }
        let now = Instant::now();
        if now < self.next_scan && !regained {
            ctx.request_repaint_after(self.next_scan - now);
            return Vec::new();
        } else if bench.misses_a_file()
            && now < *self.missing_since.get_or_insert(now) + TIME_TO_RETURN
        {
            ctx.request_repaint_after(POLL_EVERY);
            return Vec::new();
        }
        self.missing_since = None;
        self.changes.has_changed.store(false, Relaxed);
        let reloaded = bench.reload();
        if bench.is_folder_gone() {
            self.next_scan = now + POLL_EVERY;
            ctx.request_repaint_after(POLL_EVERY);
        } else if is_large(bench.bundle()) {
            self.next_scan = Instant::now() + now.elapsed() * 4;
        }
        reloaded
    }
}
