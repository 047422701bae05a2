//! The Cuewire editor's fonts and desktop entry.
//!
//! **Internal.** Anything here may change in any release.

pub mod desktop;
pub mod fonts;
