//! The workbench and the disk: saving, exporting, and following what changes outside.

use std::path::PathBuf;

use cuewire_runtime::tooling::{Stamp, files_under, read_text};
use cuewire_shared::asset_path::{self, AssetKind, PROJECT_FILE};
use cuewire_shared::{Code, Diagnostic};

use super::*;
use crate::disk::{write_atomically, write_failure, write_inside};

/// Each file in the folder that Cuewire reads, as it was when last looked at.
pub(super) type Stamps = BTreeMap<String, Option<Stamp>>;

/// Whose version of a document to keep.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Editor,
    Disk,
}

fn refusal(message: impl Into<String>, hint: &str) -> Box<Diagnostic> {
    Box::new(Diagnostic::new(Code::Io, message, hint))
}

impl Workbench {
    /// What to open to get this project again.
    pub fn path(&self) -> PathBuf {
        match &self.disk.source {
            Source::Project => self.disk.root.clone(),
            Source::LoneScene(file) | Source::Bundle(file) => self.disk.root.join(file),
        }
    }

    pub fn file_of(&self, key: &DocKey) -> String {
        match key {
            DocKey::Project => PROJECT_FILE.to_owned(),
            DocKey::Scene(name) => self.disk.scene_file(name),
            DocKey::Strings(locale) => asset_path::strings_file(locale),
        }
    }

    pub fn unsaved(&self) -> BTreeSet<DocKey> {
        DocKey::differing(&self.disk.bundle, &self.bundle)
    }

    pub fn is_unsaved(&self, key: &DocKey) -> bool {
        key.get(&self.disk.bundle) != key.get(&self.bundle)
    }

    /// Whether saving needs a folder first: a bundle is not saved to, and a scene on its own has
    /// no project file to hold a cast or a second scene.
    pub fn needs_a_folder(&self) -> bool {
        let is_the_scene =
            |key: &DocKey| matches!(key, DocKey::Scene(name) if self.disk.files.contains_key(name));
        match self.disk.source {
            Source::Project => false,
            Source::LoneScene(_) => !self.unsaved().iter().all(is_the_scene),
            Source::Bundle(_) => true,
        }
    }

    /// Writes what has changed. If that fails, the old files and the edits both stay.
    pub fn save(&mut self) -> Outcome<()> {
        self.end_gesture();
        self.reload();
        if self.needs_a_folder() {
            return Err(refusal(
                "these edits need a project to hold them",
                "use Save As, and pick a folder",
            ));
        } else if let Some(key) = self.conflicts.first() {
            let refused = refusal(
                "the file has changed on disk too",
                "choose which version to keep, then save",
            );
            return Err(refused.in_file(self.file_of(key)).into());
        }
        // New files first: a renamed scene must not be lost between its two names.
        let (written, removed): (Vec<_>, Vec<_>) =
            self.unsaved().into_iter().partition(|key| key.get(&self.bundle).is_some());
        let kept: Vec<_> = written.iter().map(|key| self.file_of(key)).collect();
        let result = written.iter().chain(&removed).try_for_each(|key| self.store(key, &kept));
        self.views.values_mut().for_each(|view| view.fresh.clear());
        result
    }

    fn store(&mut self, key: &DocKey, kept: &[String]) -> Outcome<()> {
        let (file, doc) = (self.file_of(key), key.get(&self.bundle));
        if self.disk.unreadable.iter().any(|diagnostic| diagnostic.file == file) {
            let hint = "mend that file, or use Save As to keep your edits in another folder";
            return Err(refusal("the file on disk cannot be read, so it is not saved over", hint)
                .in_file(file)
                .into());
        }
        let plain = asset_path::normalize(&file).map_err(|mistake| mistake.coded(Code::BadPath))?;
        let path = tooling::inside(&self.disk.root, &plain)?;
        // Where case does not count, a scene renamed from `Door` to `door` is still this file.
        let is_kept = |other: &String| {
            other.to_lowercase() == file.to_lowercase()
                && !files_under(&self.disk.root).contains(other)
        };
        match &doc {
            Some(doc) => write_atomically(&path, doc.text().as_bytes())?,
            None if !path.exists() || kept.iter().any(is_kept) => {}
            None => std::fs::remove_file(&path).map_err(|error| write_failure(&path, &error))?,
        }
        match (key, &doc) {
            (DocKey::Scene(name), Some(_)) => {
                drop(self.disk.files.insert(name.clone(), file.clone()))
            }
            (DocKey::Scene(name), None) => drop(self.disk.files.remove(name)),
            _ => {}
        }
        key.put(&mut self.disk.bundle, doc);
        self.stamps.insert(file, Stamp::of(&path));
        self.stamps.retain(|_, stamp| stamp.is_some());
        Ok(())
    }

    /// Writes the whole project, with its pictures and sounds, to a new folder, and goes on there.
    pub fn save_as(&mut self, folder: &Path) -> Outcome<()> {
        self.end_gesture();
        if folder.canonicalize().is_ok_and(|folder| folder == self.path()) {
            return self.save();
        } else if !files_under(folder).is_empty() {
            return Err(refusal("the folder is not empty", "pick a new or empty folder")
                .in_file(folder.to_string_lossy())
                .into());
        }
        let documents: BTreeSet<_> = DocKey::all(&self.bundle)
            .chain(DocKey::all(&self.disk.bundle))
            .map(|key| self.file_of(&key))
            .collect();
        let others = match self.disk.source {
            Source::Project => files_under(self.root()),
            _ => self
                .bundle
                .assets
                .names()
                .filter_map(|path| asset_path::normalize(path).ok())
                .collect(),
        };
        for file in others
            .iter()
            .filter(|file| !documents.contains(*file) && self.root().join(file).is_file())
            .filter(|file| tooling::inside(self.root(), file).is_ok())
        {
            let bytes = std::fs::read(self.root().join(file))
                .map_err(|error| write_failure(&folder.join(file), &error))?;
            write_atomically(&folder.join(file), &bytes)?;
        }
        let plain = |key: &DocKey| {
            if let DocKey::Scene(name) = key {
                asset_path::scene_file(name)
            } else {
                self.file_of(key)
            }
        };
        for (key, doc) in
            DocKey::all(&self.bundle).filter_map(|key| Some((plain(&key), key.get(&self.bundle)?)))
        {
            let file =
                asset_path::normalize(&key).map_err(|mistake| mistake.coded(Code::BadPath))?;
            write_atomically(&folder.join(file), doc.text().as_bytes())?;
        }
        self.disk = Folder::open(folder)?;
        self.conflicts.clear();
        self.views.values_mut().for_each(|view| view.fresh.clear());
        self.note_disk();
        self.measure();
        self.recompile();
        Ok(())
    }

    /// Writes the bundle, as the project is now. It refuses if there are errors.
    pub fn export(&mut self, path: &Path) -> Outcome<()> {
        self.end_gesture();
        self.check_some(std::time::Duration::MAX);
        let mut errors = self.problems().filter(|problem| problem.is_error());
        if let Some(first) = errors.next() {
            let message = format!(
                "nothing was exported, because of {} error(s). The first: {}",
                1 + errors.count(),
                first.message
            );
            return Err(Diagnostic::new(first.code, message, "the Problems panel lists them")
                .in_file(&first.file)
                .into());
        }
        let holds = read_text(path)
            .ok()
            .and_then(|text| Some(cuewire_shared::file::root_name(&text)?.to_owned()));
        if let Some(kind) =
            holds.filter(|kind| ["Project", "Scene", "Strings"].contains(&kind.as_str()))
        {
            let refused = refusal(
                format!("the file holds a {kind}, not a bundle"),
                "export under another name",
            );
            return Err(refused.in_file(path.to_string_lossy()).into());
        }
        write_atomically(path, tooling::export(&self.story).as_bytes())
    }

    /// Copies a picture or a sound into the project, and returns its path there.
    /// A file that is there already is not copied, and no other file is replaced.
    pub fn import_asset(&mut self, source: &Path) -> Outcome<String> {
        let name = source.file_name().unwrap_or_default().to_string_lossy();
        let kind = AssetKind::of(&name).ok_or_else(|| {
            refusal(
                format!("`{name}` is not a picture or a sound"),
                "use PNG, JPEG, WebP, Aseprite's JSON, WAV, Ogg, MP3 or FLAC",
            )
        })?;
        let inside = source.canonicalize().ok().and_then(|full| {
            Some(full.strip_prefix(self.root()).ok()?.to_string_lossy().replace('\\', "/"))
        });
        if let Some(inside) = inside {
            return Ok(inside);
        }
        let bytes = std::fs::read(source).map_err(|error| {
            refusal(format!("`{name}` cannot be read: {error}"), "check its permissions")
        })?;
        let (stem, extension) = name.rsplit_once('.').unwrap_or_default();
        let folder = match kind {
            AssetKind::Sound => "sounds",
            AssetKind::Font => "fonts",
            AssetKind::Picture | AssetKind::Sheet => "art",
        };
        let path_for =
            |stem: &str| format!("{folder}/{}.{extension}", crate::system::portable(stem));
        let path = path_for(&fresh_key(stem, |stem| {
            std::fs::read(self.root().join(path_for(stem))).is_ok_and(|there| there != bytes)
        }));
        write_inside(self.root(), &path, &bytes)?;
        if let Some(picture) = Some(source.with_extension("png"))
            .filter(|picture| kind == AssetKind::Sheet && picture.is_file())
        {
            self.import_asset(&picture)?;
        }
        self.reload();
        Ok(path)
    }

    fn look_at_disk(&self) -> Stamps {
        let files = match &self.disk.source {
            Source::Project => files_under(self.root()),
            // The folder around a lone file may be anything, so only what it names is watched.
            Source::LoneScene(file) | Source::Bundle(file) => {
                self.measured.iter().chain([file]).cloned().collect()
            }
        };
        let is_read =
            |file: &String| AssetKind::of(file).is_some() || file.to_lowercase().ends_with(".ron");
        let stamps = files
            .into_iter()
            .filter(is_read)
            .map(|file| (Stamp::of(&self.root().join(&file)), file));
        stamps.filter(|(stamp, _)| stamp.is_some()).map(|(stamp, file)| (file, stamp)).collect()
    }

    pub(super) fn note_disk(&mut self) {
        self.stamps = self.look_at_disk();
        self.files =
            self.stamps.keys().filter(|file| AssetKind::of(file).is_some()).cloned().collect();
    }

    /// Takes in what has changed on disk. A document with unsaved edits becomes a conflict.
    /// Returns the documents that were replaced.
    pub fn reload(&mut self) -> Vec<DocKey> {
        let before = std::mem::take(&mut self.stamps);
        self.note_disk();
        let changed = before
            .keys()
            .chain(self.stamps.keys())
            .filter(|file| before.get(*file) != self.stamps.get(*file));
        let (assets, documents): (Vec<_>, Vec<_>) =
            changed.partition(|file| AssetKind::of(file).is_some());
        let (assets_changed, documents_changed) = (!assets.is_empty(), !documents.is_empty());
        let replaced = if documents_changed { self.reread() } else { Vec::new() };
        self.counters.files += u64::from(assets_changed);
        if (assets_changed && self.measure()) || documents_changed {
            self.recompile();
        }
        replaced
    }

    fn reread(&mut self) -> Vec<DocKey> {
        let Ok(mut found) = Folder::open(&self.path()) else { return Vec::new() };
        // A file that is broken for now, as in the middle of a merge, is still shown as it was.
        for key in DocKey::all(&self.disk.bundle) {
            if found.unreadable.iter().any(|diagnostic| diagnostic.file == self.file_of(&key)) {
                key.put(&mut found.bundle, key.get(&self.disk.bundle));
            }
        }
        let mut replaced = Vec::new();
        for key in DocKey::differing(&self.disk.bundle, &found.bundle) {
            if !self.is_unsaved(&key) {
                replaced.push(key);
            } else if key.get(&found.bundle) == key.get(&self.bundle) {
                self.conflicts.remove(&key);
            } else {
                self.conflicts.insert(key);
            }
        }
        self.disk = found;
        self.take_from_disk(&replaced);
        replaced
    }

    /// Replaces documents with those on disk, as a step that can be undone.
    fn take_from_disk(&mut self, keys: &[DocKey]) {
        let documents: Vec<_> =
            keys.iter().map(|key| (key.clone(), key.get(&self.disk.bundle))).collect();
        self.replace_documents(documents);
    }

    pub(super) fn replace_documents(&mut self, documents: Vec<(DocKey, Option<documents::Doc>)>) {
        if !documents.is_empty() {
            self.end_gesture();
        }
        for (key, doc) in documents {
            let before = self.bundle.clone();
            key.put(&mut self.bundle, doc);
            let owner = match key {
                DocKey::Scene(name)
                    if self.bundle.scenes.contains_key(&name)
                        && before.scenes.contains_key(&name) =>
                {
                    name
                }
                _ => self.current.clone(),
            };
            if let Some(change) = Change::between(&before, &self.bundle, Default::default(), None) {
                self.views.entry(owner).or_default().history.record(change);
            }
        }
    }

    /// The files that hold git's conflict marks.
    pub fn marked_files(&self) -> Vec<PathBuf> {
        crate::merge::marked_files(&self.disk)
    }

    pub fn conflicts(&self) -> &BTreeSet<DocKey> {
        &self.conflicts
    }

    pub fn resolve(&mut self, key: &DocKey, keep: Side) {
        if self.conflicts.remove(key) && keep == Side::Disk {
            self.take_from_disk(std::slice::from_ref(key));
            self.recompile();
        }
    }
}
