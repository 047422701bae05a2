//! Reads a project's documents, on every core.

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use cuewire_shared::asset_path::{self, PROJECT_FILE};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Name, Project, Scene, Strings};
use cuewire_shared::{Code, Diagnostic};

use super::{Folder, Source, lookup, read, read_document, without_ron};
use crate::parallel;

/// How long a language takes to read, in scenes, for each scene of the project.
const SCENES_A_LOCALE: f64 = 0.5;

type IsUnchanged<'a> = &'a (dyn Fn(&str) -> bool + Sync);

/// How a folder is read.
#[derive(Clone, Copy)]
pub struct Reading<'a> {
    /// As it was last read, and whether a file is unchanged since. Those are not read again.
    pub earlier: Option<(&'a Folder, IsUnchanged<'a>)>,
    /// Hears how much is done, and of how much. Once it says no, the rest is left out.
    pub goes_on: &'a (dyn Fn(usize, usize) -> bool + Sync),
}

impl Default for Reading<'_> {
    fn default() -> Self {
        Self { earlier: None, goes_on: &|_, _| true }
    }
}

impl Reading<'_> {
    fn unchanged(&self, file: &str) -> Option<&Folder> {
        self.earlier.filter(|(_, is_unchanged)| is_unchanged(file)).map(|(folder, _)| folder)
    }
}

impl Folder {
    pub(super) fn project(root: &Path, reading: &Reading<'_>) -> Self {
        let mut folder = Self::empty(root, Source::Project);
        let project = Arc::new(folder.read::<Project>(PROJECT_FILE).unwrap_or_default());
        let strings = project.locales.iter().map(|locale| asset_path::strings_file(locale));
        let fixed = strings.chain(["scenes".to_owned()]);
        folder.unreadable.extend(fixed.filter_map(|path| lookup::miscased(root, &path)));
        folder.list_scenes();
        let locales = project.locales.iter().filter(|locale| asset_path::is_locale(locale));
        let locales = locales.map(|locale| (locale, asset_path::strings_file(locale)));
        let locales: Vec<_> = locales.filter(|(_, file)| root.join(file).exists()).collect();

        let weight = 1 + (folder.files.len() as f64 * SCENES_A_LOCALE) as usize;
        let (done, total) = (AtomicUsize::new(0), folder.files.len() + locales.len() * weight);
        let goes_on = |work| (reading.goes_on)(done.fetch_add(work, Ordering::Relaxed), total);
        // First, since each needs much memory for a while, which the scenes can then use.
        let first = OnceLock::new();
        let strings = parallel::map(&locales, |(locale, file)| {
            let known = reading.unchanged(file).and_then(|it| it.bundle.strings.get(locale));
            let read = || read_strings(root, file, &first, reading);
            goes_on(weight).then(|| known.cloned().map_or_else(read, Ok))
        });
        let files = Vec::from_iter(folder.files.clone());
        let scenes = parallel::map(&files, |(name, file)| {
            let earlier = reading.unchanged(file).filter(|it| it.files.get(name) == Some(file));
            let known = earlier.and_then(|it| it.bundle.scenes.get(name));
            let read = || {
                let mut scene: Scene = read_document(root, file)?;
                scene.share_strings(name, first.get().map(Arc::as_ref));
                Ok(Arc::new(scene))
            };
            goes_on(1).then(|| known.cloned().map_or_else(read, Ok))
        });
        let scenes = folder.readable(files.iter().map(|(name, _)| name).zip(scenes));
        let strings = folder.readable(locales.iter().map(|(locale, _)| *locale).zip(strings));
        (folder.bundle.scenes, folder.bundle.strings) = (scenes, strings);
        folder.bundle.project = project;
        folder
    }

    fn readable<'a, D, All: FromIterator<(Name, D)>>(
        &mut self,
        read: impl Iterator<Item = (&'a Name, Option<Outcome<D>>)>,
    ) -> All {
        let readable = read.filter_map(|(name, outcome)| {
            Some((name.clone(), outcome?.map_err(|error| self.unreadable.push(*error)).ok()?))
        });
        readable.collect()
    }

    fn list_scenes(&mut self) {
        let files = read::walk(&self.root.join("scenes"), &mut |within, error| {
            let message = format!("the folder cannot be read: {error}");
            let diagnostic = Diagnostic::new(Code::Io, message, read::CHECK_ACCESS);
            self.unreadable.push(diagnostic.in_file(format!("scenes/{within}")));
        });
        for (name, file) in files.iter().filter_map(|file| Some((without_ron(file)?, file))) {
            let (name, file) = (&*lookup::composed(name), format!("scenes/{file}"));
            if let Some(twin) = self.files.get(name) {
                let message = format!("`{twin}` is the scene `{name}` too");
                let diagnostic = Diagnostic::new(Code::BadName, message, "rename one of the two");
                self.unreadable.push(diagnostic.in_file(file));
            } else {
                self.files.insert(name.into(), file);
            }
        }
    }
}

fn read_strings(
    root: &Path,
    file: &str,
    first: &OnceLock<Arc<Strings>>,
    reading: &Reading<'_>,
) -> Outcome<Arc<Strings>> {
    let mut strings: Arc<Strings> = Arc::new(read_document(root, file)?);
    if !strings.texts.is_empty() {
        let earlier = reading.earlier.iter().flat_map(|(folder, _)| folder.bundle.strings.values());
        let model = earlier.max_by_key(|it| it.texts.len());
        let model = model.unwrap_or_else(|| first.get_or_init(|| strings.clone()));
        if let Some(own) = Arc::get_mut(&mut strings) {
            own.share_with(model);
        }
    }
    Ok(strings)
}
