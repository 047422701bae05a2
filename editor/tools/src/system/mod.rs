//! What differs between Linux, macOS and Windows.

mod names;
mod programs;

use std::borrow::Cow;
use std::path::{Path, PathBuf};

pub use names::{is_device, portable};
pub use programs::command;

/// A path as people write it: without the `\\?\` that Windows puts before a resolved one.
pub fn shown(path: &Path) -> Cow<'_, str> {
    dunce::simplified(path).to_string_lossy()
}

/// The folder of the editor's own files.
pub fn home() -> PathBuf {
    let own = if cfg!(windows) { "cuewire/data" } else { "cuewire" };
    let usual = || Some(directories::BaseDirs::new()?.data_dir().join(own));
    let chosen = std::env::var_os("CUEWIRE_HOME").map(PathBuf::from);
    chosen.or_else(usual).unwrap_or_else(|| std::env::temp_dir().join("cuewire"))
}
