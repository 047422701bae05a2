//! What differs between Linux, macOS and Windows.

mod launcher;
mod names;
mod programs;
mod window;

use std::borrow::Cow;
use std::path::Path;

pub use launcher::Launcher;
pub use names::{is_device, portable};
pub use programs::command;
pub use window::{announce_failure, fit_in};

/// A path as people write it: without the `\\?\` that Windows puts before a resolved one.
pub fn shown(path: &Path) -> Cow<'_, str> {
    dunce::simplified(path).to_string_lossy()
}
