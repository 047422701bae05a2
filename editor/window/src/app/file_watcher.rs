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
const LOOK_EVERY: Duration = Duration::from_millis(250);

/// Set by the system's thread.
#[derive(Default)]
struct News {
    has_changed: AtomicBool,
    /// A watch stays with the folder that it began on, wherever that goes.
    is_folder_moved: AtomicBool,
}

pub(super) struct FileWatcher {
    news: Arc<News>,
    /// Watches for as long as it is held.
    _watch: Option<RecommendedWatcher>,
    /// Tells the watched folder from another of its name. No event comes when its parent moves.
    folder: Option<FolderBirth>,
    missing_since: Option<Instant>,
    /// A checkout changes files for seconds on end, and looking at a large folder takes a while.
    next_look: Instant,
}

/// `None` on a file system that does not note it.
#[derive(PartialEq)]
struct FolderBirth(Option<SystemTime>);

fn birth_of(folder: &Path) -> Option<FolderBirth> {
    Some(FolderBirth(folder.metadata().ok()?.created().ok()))
}

fn watch(ctx: &Context, bench: &Workbench, news: &Arc<News>) -> notify::Result<RecommendedWatcher> {
    let (ctx, news, root) = (ctx.clone(), news.clone(), bench.root().to_owned());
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
            news.is_folder_moved.fetch_or(is_move && paths.contains(&root), Relaxed);
        }
        news.has_changed.store(true, Relaxed);
        ctx.request_repaint_after(Duration::from_millis(100));
    })?;
    let is_project = *bench.source() == Source::Project;
    let mode = if is_project { RecursiveMode::Recursive } else { RecursiveMode::NonRecursive };
    watcher.watch(bench.root(), mode)?;
    Ok(watcher)
}

impl FileWatcher {
    pub fn new(ctx: &Context, bench: &Workbench) -> Self {
        let news = Arc::default();
        Self {
            folder: birth_of(bench.root()),
            _watch: watch(ctx, bench, &news).ok(),
            news,
            missing_since: None,
            next_look: Instant::now(),
        }
    }

    /// Reloads the project if that is due, and returns the documents that changed.
    pub fn reload(&mut self, ctx: &Context, bench: &mut Workbench) -> Vec<DocKey> {
        if self.news.is_folder_moved.load(Relaxed) || self.folder != birth_of(bench.root()) {
            *self = Self { missing_since: self.missing_since, ..Self::new(ctx, bench) };
            self.news.has_changed.store(true, Relaxed);
        }
        // Some file systems cannot be watched, so coming back to the window looks too.
        let regained = ctx.input(|input| input.events.contains(&egui::Event::WindowFocused(true)));
        self.news.has_changed.fetch_or(regained || bench.is_folder_gone(), Relaxed);
        if !self.news.has_changed.load(Relaxed) {
            return Vec::new();
        }
        let now = Instant::now();
        if now < self.next_look && !regained {
            ctx.request_repaint_after(self.next_look - now);
            return Vec::new();
        } else if bench.misses_a_file()
            && now < *self.missing_since.get_or_insert(now) + TIME_TO_RETURN
        {
            ctx.request_repaint_after(LOOK_EVERY);
            return Vec::new();
        }
        self.missing_since = None;
        self.news.has_changed.store(false, Relaxed);
        let reloaded = bench.reload();
        if bench.is_folder_gone() {
            self.next_look = now + LOOK_EVERY;
            ctx.request_repaint_after(LOOK_EVERY);
        } else if is_large(bench.bundle()) {
            self.next_look = Instant::now() + now.elapsed() * 4;
        }
        reloaded
    }
}
