use super::*;
use crate::file::Comments;

record! {
    /// One locale's translations, by text id.
    Strings {
        version: u32 = VERSION,
        texts: Table<Translation>,
        #[serde(skip)]
        comments: Comments,
    }
}

record! {
    Translation {
        /// What it was translated from. If the line now says otherwise, this one is stale.
        source: Markup,
        text: Markup,
    }
}
