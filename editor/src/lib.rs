//! The Cuewire editor and its command line.
//!
//! **Internal.** The `cuewire` program and its JSON are the promise; this library may change.

pub mod app;
pub mod audio;
mod cache;
pub mod cli;
mod csv;
pub mod diagram;
pub mod disk;
mod documents;
pub mod fit;
mod flow;
pub mod import;
pub mod jobs;
pub mod merge;
mod numbering;
pub mod panels;
pub mod relations;
mod renaming;
pub mod render;
mod replacing;
pub mod review;
pub mod search;
pub mod starter;
pub mod strings;
pub mod system;
pub mod thumbnails;
pub mod voice;
pub mod widgets;
pub mod workbench;
