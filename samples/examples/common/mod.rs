//! The glue between a Cuewire frame and macroquad and rodio. Copy it into a game, and restyle it.

// No one example uses all of it.
#![allow(dead_code)]

mod audio;
mod dialogue;
mod screen;
mod text;

use std::path::Path;

use cuewire_runtime::Story;

pub use audio::Audio;
pub use screen::Screen;

/// Reads and converts each of a story's assets that has one of these extensions.
fn load_assets<T, E: std::fmt::Display>(
    story: &Story,
    root: &Path,
    extensions: &[&str],
    convert: impl Fn(Vec<u8>) -> Result<T, E>,
) -> Result<std::collections::HashMap<String, T>, String> {
    let is_wanted = |path: &&str| extensions.iter().any(|end| path.to_lowercase().ends_with(end));
    let wanted = story.assets().filter(is_wanted);
    let loaded = wanted.map(|path| {
        let file = root.join(path);
        let bytes = std::fs::read(&file).map_err(|error| format!("{}: {error}", file.display()))?;
        let asset = convert(bytes).map_err(|error| format!("{}: {error}", file.display()))?;
        Ok((path.to_owned(), asset))
    });
    loaded.collect()
}
