//! The sizes and dates by which a changed file is noticed.

use std::collections::BTreeMap;
use std::path::Path;

use cuewire_runtime::tooling::{Folder, Source, Stamp, files_under};
use cuewire_shared::asset_path::{self, PROJECT_FILE};

/// Files by their paths from the project's folder, as they were when last looked at.
pub(crate) type Stamps = BTreeMap<String, Stamp>;

pub(crate) fn stamps_of(root: &Path, files: impl Iterator<Item = String>) -> Stamps {
    let stamped = files.map(|file| (Stamp::of(&root.join(&file)), file));
    stamped.filter_map(|(stamp, file)| Some((file, stamp?))).collect()
}

/// Each file that is, or may come to be, one of the documents.
pub(crate) fn document_stamps(disk: &Folder) -> Stamps {
    if let Source::LoneScene(file) | Source::Bundle(file) = &disk.source {
        return stamps_of(&disk.root, [file.clone()].into_iter());
    }
    let scenes = files_under(&disk.root.join("scenes")).into_iter();
    let scenes = scenes.filter(|file| file.to_lowercase().ends_with(".ron"));
    let locales = std::fs::read_dir(disk.root.join("locales")).into_iter().flatten().flatten();
    let strings =
        locales.map(|entry| asset_path::strings_file(&entry.file_name().to_string_lossy()));
    let elsewhere = disk.files.values().filter(|file| !file.starts_with("scenes/")).cloned();
    let files = scenes.map(|file| format!("scenes/{file}")).chain(strings).chain(elsewhere);
    stamps_of(&disk.root, files.chain([PROJECT_FILE.to_owned()]))
}
