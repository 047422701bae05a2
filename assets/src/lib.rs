//! The Cuewire editor's fonts, icons and theme.
//!
//! **Internal.** Anything here may change in any release.

pub mod desktop;
pub mod fonts;
mod theme;

pub use egui_phosphor::regular as icons;
pub use theme::{KindColors, Theme};
