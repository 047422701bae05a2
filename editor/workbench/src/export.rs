//! Exporting the project as it is now, on any thread. It does not wait for the window's own checks,
//! and edits that are made meanwhile do not hold it up.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, TryLockError};
use std::time::Duration;

use cuewire_runtime::Story;
use cuewire_runtime::tooling::{self, Source, parallel};
use cuewire_shared::Diagnostic;
use cuewire_shared::doc::Name;
use cuewire_tools::files::disk::{bundle_text, write_bundle};
use cuewire_tools::files::lengths::Lengths;
use cuewire_tools::files::overwrite::may_replace;
use cuewire_tools::files::split_bundle::{SplitBundle, Written};
use cuewire_tools::jobs::{Cancelled, Progress, Stopped};
use cuewire_tools::render::find_damage;

use crate::Workbench;
use crate::assets::scan::{named_paths, with_assets};

pub struct Export {
    root: PathBuf,
    is_bundle: bool,
    scene_files: Vec<String>,
    story: Story,
    /// Unless the story has every file's measurements already.
    lengths: Option<Arc<Mutex<Lengths>>>,
    unreadable: Vec<Diagnostic>,
    /// The scenes that have been checked, and have no error.
    sound: BTreeSet<Name>,
}

impl Workbench {
    /// Whether what is open is a bundle, and no project.
    pub fn is_export(&self) -> bool {
        matches!(self.disk.source, Source::Bundle(_))
    }

    pub fn begin_export(&mut self) -> Export {
        self.end_gesture();
        let is_bundle = self.is_export();
        // A deferred story may name files that no scan has looked for.
        let is_measured = !self.assets.is_busy() && self.compiling.is_none();
        let is_sound = |scene: &&Name| {
            let found = self.checked(scene).filter(|_| self.compiling.is_none());
            found.is_some_and(|it| !it.iter().any(Diagnostic::is_error))
        };
        Export {
            root: self.disk.root.clone(),
            is_bundle,
            scene_files: self.disk.files.values().cloned().collect(),
            story: self.story.clone(),
            lengths: (!is_measured && !is_bundle).then(|| self.assets.lengths.clone()),
            unreadable: self.disk.unreadable.clone(),
            sound: self.bundle.scenes.keys().filter(is_sound).cloned().collect(),
        }
    }
}

impl Export {
    pub fn root(&self) -> &Path {
        &self.root
    }

    pub fn write(&self, path: &Path, progress: &Progress) -> Result<(), Stopped> {
        let text = bundle_text(path, &self.ready_for(path, &progress.part(0.0..0.5))?)?;
        progress.report(3, 4)?;
        Ok(write_bundle(path, &text)?)
    }

    pub fn write_split(&self, folder: &Path, progress: &Progress) -> Result<Written, Stopped> {
        let (story, root) = (&self.checked(&progress.part(0.0..0.4))?, &self.root);
        let bundle = SplitBundle {
            story,
            root,
            may_lack_files: self.is_bundle,
            folder,
            may_overwrite: false,
        };
        bundle.write(&progress.part(0.4..1.0))
    }

    /// The story with its files measured. It refuses if that has errors, or if the file is the
    /// project's own.
    pub fn ready_for(&self, path: &Path, progress: &Progress) -> Result<Story, Stopped> {
        let story = self.checked(progress)?;
        may_replace(path, &self.root, &story, &self.scene_files)?;
        Ok(story)
    }

    fn checked(&self, progress: &Progress) -> Result<Story, Stopped> {
        let story = self.measured(&progress.part(0.0..0.5))?;
        let is_sound = |scene: &str| {
            self.sound.contains(scene) && tooling::same_scene(&self.story, &story, scene)
        };
        let (due, done) =
            (Vec::from_iter(story.scenes().filter(|it| !is_sound(it))), AtomicUsize::new(0));
        let found = parallel::map(&due, |scene| {
            progress.part(0.5..1.0).report(done.fetch_add(1, Ordering::Relaxed), due.len())?;
            let found = tooling::check_scene(&tooling::detached(&story), scene);
            Ok(Vec::from_iter(found.into_iter().filter(Diagnostic::is_error)))
        });
        let found = found.into_iter().collect::<Result<Vec<_>, Cancelled>>()?;
        let of_project =
            [self.unreadable.clone(), tooling::check_project(&story), tooling::check_takes(&story)];
        let mut errors = of_project.into_iter().chain(found).flatten().filter(Diagnostic::is_error);
        let Some(first) = errors.next() else { return Ok(story) };
        let message = match errors.count() {
            0 => format!("nothing was exported, because of an error: {}", first.message),
            more => format!(
                "nothing was exported, because of {} errors. The first: {}",
                more + 1,
                first.message
            ),
        };
        let refusal = Diagnostic::new(first.code, message, "the Problems panel lists them");
        Err(Stopped::Failed(refusal.in_file(&first.file).into()))
    }

    /// The story, once every file that it names is measured.
    pub fn measured(&self, progress: &Progress) -> Result<Story, Cancelled> {
        let Some(lengths) = &self.lengths else { return Ok(tooling::whole(&self.story).clone()) };
        // The window's own scan may have it for minutes, and is doing this very work.
        let mut lengths = loop {
            match lengths.try_lock() {
                Ok(lengths) => break lengths,
                Err(TryLockError::Poisoned(lengths)) => break lengths.into_inner(),
                Err(TryLockError::WouldBlock) => progress.check()?,
            }
            std::thread::sleep(Duration::from_millis(10));
        };
        lengths.load();
        let (paths, locales) =
            (named_paths(&self.story), &tooling::bundle(&self.story).project.locales);
        let measure = |lengths: &mut Lengths| {
            let goes_on = &mut |_: &_, done| progress.report(done, paths.len()).is_ok();
            lengths.cache.table_while(&self.root, locales, &paths, goes_on).ok_or(Cancelled)
        };
        let mut table = measure(&mut lengths)?;
        if find_damage(&mut lengths.cache, &self.root, &table, || !progress.is_cancelled()) {
            table = measure(&mut lengths)?;
        }
        progress.check()?;
        Ok(with_assets(tooling::whole(&self.story), table))
    }
}
