//! The documents on disk: saving, reloading, exporting, and getting work back after a crash.

pub(crate) mod autosave;
mod export;
pub(crate) mod recovery;
pub(crate) mod reload;
pub(crate) mod save;
pub(crate) mod stamps;
