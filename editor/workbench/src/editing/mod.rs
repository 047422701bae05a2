//! Changing the documents: an edit is tried on a draft, edits gather into a gesture, and a gesture
//! is one step of undo.

pub(crate) mod background_edit;
pub(crate) mod draft;
pub(crate) mod gesture;
pub(crate) mod history;
pub(crate) mod script_import;
pub(crate) mod strings_import;
pub(crate) mod three_way;
mod undo;
pub(crate) mod wide_edit;
