//! Imports straight into a folder, with or without a project in it.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use cuewire_runtime::tooling::{Folder, files_under, inside};
use cuewire_shared::asset_path::{self, PROJECT_FILE};
use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::{Bundle, Name, Project};
use cuewire_shared::{Code, Diagnostic, file};

use super::{Plan, Scripts};
use crate::files::disk::{check_readable, write_atomically};

pub struct Destination {
    root: PathBuf,
    bundle: Bundle,
    /// Each scene's file, readable or not.
    files: BTreeMap<Name, String>,
    is_new: bool,
}

impl Destination {
    /// The folder need not exist.
    pub fn open(dir: &Path) -> Outcome<Self> {
        let root = dir.to_owned();
        if dir.exists() && !dir.is_dir() {
            let refusal = Diagnostic::new(Code::Io, "it is a file", "name the project's folder");
            return Err(refusal.in_file(dir.to_string_lossy()).into());
        }
        if dir.join(PROJECT_FILE).symlink_metadata().is_ok() {
            let Folder { bundle, files, unreadable, .. } = Folder::open(dir)?;
            return match unreadable.into_iter().find(|error| error.file == PROJECT_FILE) {
                Some(error) => Err(error.in_file(dir.join(PROJECT_FILE).to_string_lossy()).into()),
                None => Ok(Self { root, bundle, files, is_new: false }),
            };
        }
        let full = dir.canonicalize().unwrap_or_else(|_| root.clone());
        let name = full.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let project = Arc::new(Project { name, ..Project::default() });
        let files = files_under(&dir.join("scenes")).into_iter().filter_map(|file| {
            let (name, _) = file.rsplit_once('.').filter(|(_, e)| e.eq_ignore_ascii_case("ron"))?;
            Some((name.into(), format!("scenes/{file}")))
        });
        let bundle = Bundle { project, ..Bundle::default() };
        Ok(Self { root, bundle, files: files.collect(), is_new: true })
    }

    pub fn plan(&self, scripts: &Scripts) -> Plan {
        Plan::new(&self.bundle, &self.files.keys().cloned().collect(), scripts)
    }

    pub fn scene_path(&self, scene: &str) -> PathBuf {
        self.root.join(self.scene_file(scene))
    }

    fn scene_file(&self, scene: &str) -> String {
        self.files.get(scene).cloned().unwrap_or_else(|| asset_path::scene_file(scene))
    }

    /// A document's path and text, unless it may not go there or could not be read again.
    fn prepare<D: file::Document>(&self, file: &str, document: &D) -> Outcome<(PathBuf, String)> {
        let text = file::write(document);
        let path = check_readable::<D>(&text).and_then(|()| inside(&self.root, file));
        Ok((path.map_err(|error| error.in_file(self.root.join(file).to_string_lossy()))?, text))
    }

    /// If one file cannot be written, those before it are put back as they were.
    pub fn write(&self, plan: &Plan) -> Outcome<()> {
        let scenes = plan.scenes.iter().filter_map(|name| {
            Some(self.prepare(&self.scene_file(name), &**plan.bundle.scenes.get(name)?))
        });
        let project = (self.is_new || plan.bundle.project != self.bundle.project)
            .then(|| self.prepare(PROJECT_FILE, &*plan.bundle.project));
        let mut written: Vec<(PathBuf, Option<Vec<u8>>)> = Vec::new();
        let files = scenes.chain(project).collect::<Outcome<Vec<_>>>()?;
        for (path, text) in files {
            let old = path.is_file().then(|| std::fs::read(&path).ok()).flatten();
            if let Err(error) = write_atomically(&path, text.as_bytes()) {
                // The first failure is the one to tell of.
                for (path, old) in written {
                    match old {
                        Some(bytes) => drop(write_atomically(&path, &bytes)),
                        None => drop(std::fs::remove_file(path)),
                    }
                }
                return Err(error);
            }
            written.push((path, old));
        }
        Ok(())
    }
}
