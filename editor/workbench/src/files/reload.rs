//! Takes in the files as they change outside the editor. None of that is an undo step.

use std::path::{Path, PathBuf};

use cuewire_runtime::tooling::{Folder, Source};
use cuewire_shared::diagnostic::Outcome;
use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::jobs::Progress;

use super::reread::{News, Reloaded};
use super::save::refusal;
use crate::Workbench;
use crate::editing::history::Change;
use crate::editing::three_way::{Combined, combine};

/// Whose version of a document to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Editor,
    Disk,
}

impl Workbench {
    /// Takes in what has changed on disk, merged with the unsaved edits. Where the two clash, the
    /// document becomes a conflict. Returns the documents that changed.
    pub fn reload(&mut self) -> Vec<DocKey> {
        let changed = self.reload_documents();
        self.rescan_assets();
        changed
    }

    /// The same, for a reload that another thread has [begun](Self::begin_reload). `None` if the
    /// project has been saved or reloaded meanwhile, so that it must be begun again.
    pub fn finish_reload(&mut self, reloaded: Reloaded) -> Option<Vec<DocKey>> {
        let changed = self.take_in(reloaded)?;
        self.rescan_assets();
        Some(changed)
    }

    fn rescan_assets(&mut self) {
        if !self.is_folder_gone {
            self.assets.rescan();
            self.wait_for_measuring(self.background.patience);
        }
    }

    /// Whether the project was no longer where it had been, at the last reload or save.
    pub fn is_folder_gone(&self) -> bool {
        self.is_folder_gone
    }

    /// Whether a document's file has disappeared since the last reload.
    pub fn misses_a_file(&self) -> bool {
        self.stamps.keys().any(|file| !self.root().join(file).exists())
    }

    /// Goes on in the folder that the project was moved to. The unsaved edits stay.
    pub fn relocate(&mut self, folder: &Path) -> Outcome<()> {
        let found = Folder::open(&match &self.disk.source {
            Source::Project => folder.to_owned(),
            Source::LoneScene(file) | Source::Bundle(file) => folder.join(file),
        })?;
        let (known, there) = (&self.disk.bundle, &found.bundle);
        let shares_a_scene = known.scenes.is_empty()
            || known.scenes.keys().any(|scene| found.files.contains_key(scene))
            || known.scenes.keys().any(|scene| there.scenes.contains_key(scene));
        if !shares_a_scene || known.project.name != there.project.name {
            let hint = "pick the folder that this project was moved or renamed to";
            let refused = refusal("the folder holds another project", hint);
            return Err(refused.in_file(cuewire_tools::system::shown(folder)).into());
        }
        self.disk.root = found.root;
        self.assets = self.background.assets_of(&self.disk, &self.bundle);
        self.stamps.clear();
        self.reload();
        Ok(())
    }

    pub(crate) fn reload_documents(&mut self) -> Vec<DocKey> {
        let reloaded = self.begin_reload().run(&Progress::default());
        reloaded.ok().and_then(|reloaded| self.take_in(reloaded)).unwrap_or_default()
    }

    fn take_in(
        &mut self,
        Reloaded { began_at, is_gone, stamps, news }: Reloaded,
    ) -> Option<Vec<DocKey>> {
        if began_at != (self.path(), self.counters.disk) {
            return None;
        }
        self.counters.disk += u64::from(self.is_folder_gone != is_gone);
        (self.is_folder_gone, self.stamps) = (is_gone, stamps);
        let Some(news) = news else { return Some(Vec::new()) };
        let (open_scene, changed) = (self.current.clone(), self.take_in_documents(news));
        let is_untouched = |(_, selection): &_| *selection == self.counters.selection;
        let vanished = self.vanished.take().filter(is_untouched).map(|(scene, _)| scene);
        let vanished = vanished.or(self.scene().is_none().then_some(open_scene));
        if let Some(back) = vanished.clone().filter(|it| self.bundle.scenes.contains_key(it)) {
            self.show(back);
        }
        self.check_file_names();
        self.recompile();
        let still_away = vanished.filter(|scene| *scene != self.current);
        self.vanished = still_away.map(|scene| (scene, self.counters.selection));
        Some(changed)
    }

    fn take_in_documents(&mut self, News { disk, changed, story }: News) -> Vec<DocKey> {
        if !changed.is_empty() {
            self.end_gesture();
        }
        self.mark_outdated(&changed.keys().cloned().collect());
        let taken = changed.into_iter().filter_map(|(key, (was_mine, combined))| {
            let (base, mine) = (self.base_of(&key), key.get(&self.bundle));
            // The artist may have gone on with it while it was being read.
            let again = || combine(&key, &base, &mine, &key.get(&disk.bundle));
            let Combined::Clean(doc) = (if mine == was_mine { combined } else { again() }) else {
                self.conflicts.insert(key, base);
                return None;
            };
            self.conflicts.remove(&key);
            key.put(&mut self.bundle, doc);
            Some(key)
        });
        let taken = taken.collect();
        (self.disk, self.compiled_ahead) = (disk, Some(story));
        self.counters.disk += 1;
        taken
    }

    /// The version that a document's unsaved edits were made to.
    pub(crate) fn base_of(&self, key: &DocKey) -> Option<Doc> {
        self.conflicts.get(key).cloned().unwrap_or_else(|| key.get(&self.disk.bundle))
    }

    /// Why each file that is not among the documents could not be read.
    pub fn unreadable(&self) -> &[cuewire_shared::Diagnostic] {
        &self.disk.unreadable
    }

    /// The files that hold git's conflict marks.
    pub fn marked_files(&self) -> Vec<PathBuf> {
        cuewire_tools::merge::marked_files(&self.disk)
    }

    /// The first document whose unsaved edits clash with a change on disk.
    pub fn conflict(&self) -> Option<&DocKey> {
        self.conflicts.keys().next()
    }

    /// Settles a conflict, as an undo step. The editor's side keeps all of the disk's changes that
    /// do not clash with it.
    pub fn resolve(&mut self, key: &DocKey, keep: Side) {
        self.end_gesture();
        let Some(base) = self.conflicts.remove(key) else { return };
        let (mine, on_disk) = (key.get(&self.bundle), key.get(&self.disk.bundle));
        let mut step = match (keep, combine(key, &base, &mine, &on_disk)) {
            (Side::Editor, Combined::Clash { ours, theirs }) => Change::of(key, [theirs, ours]),
            (Side::Editor, Combined::Clean(both)) => Change::of(key, [on_disk, both]),
            (Side::Disk, _) => Change::of(key, [mine, on_disk]),
        };
        step.settled = (keep == Side::Disk).then(|| (key.clone(), base));
        step.apply(&mut self.bundle);
        self.mark_outdated(&[key.clone()].into());
        self.counters.disk += 1;
        self.recompile();
        let own_scene = key.scene().filter(|scene| self.bundle.scenes.contains_key(scene));
        self.record(own_scene.unwrap_or(&self.current).clone(), step);
    }
}
