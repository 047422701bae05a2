//! The Cuewire editor and its command line.
//!
//! **Internal.** The `cuewire` program and its JSON are the promise; this library may change.

pub mod cli;
