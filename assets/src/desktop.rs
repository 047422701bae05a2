//! How the program appears among the system's others.

pub const ICON_SVG: &[u8] = include_bytes!("../desktop/cuewire.svg");
/// The same, 256 pixels square.
pub const ICON_PNG: &[u8] = include_bytes!("../desktop/cuewire.png");
/// The freedesktop.org entry, for a program that is on the PATH.
pub const ENTRY: &str = include_str!("../desktop/cuewire.desktop");
