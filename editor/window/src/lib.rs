//! The Cuewire editor's window. Its panels read the workbench and ask it for changes.
//!
//! **Internal.** Anything here may change in any release.

pub mod app;
pub mod desktop;
pub mod panels;
pub mod theme;
pub mod thumbnails;
pub mod widgets;

pub use egui_phosphor::regular as icons;
