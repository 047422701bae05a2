//! The documents on disk: saving, reloading, and getting work back after a crash.

pub(crate) mod autosave;
pub(crate) mod recovery;
pub(crate) mod reload;
pub(crate) mod reread;
pub(crate) mod save;
pub(crate) mod save_as;
pub(crate) mod stamps;
