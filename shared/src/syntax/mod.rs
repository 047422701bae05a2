//! RON as it is typed, with no knowledge of what it means: tokens, their tree, and comments.

pub(crate) mod comments;
pub(crate) mod spelling;
pub(crate) mod token;
pub(crate) mod tree;
