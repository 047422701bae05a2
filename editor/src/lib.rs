//! The Cuewire editor and its command line.
//!
//! **Internal.** The `cuewire` program and its JSON are the promise; this library may change.

pub mod audio;
mod cache;
pub mod cli;
pub mod disk;
pub mod render;
pub mod starter;
