//! Puts two changes to one document together, for undo, reloading and recovery.

use std::sync::Arc;

use cuewire_tools::files::documents::{Doc, DocKey};
use cuewire_tools::merge::{self, Side};

/// Two changes to one document, put together. `None` is a document that does not exist.
pub(crate) enum Combined {
    Clean(Option<Doc>),
    /// Each has all the changes that fit together, and one side of those that do not.
    Clash {
        ours: Option<Doc>,
        theirs: Option<Doc>,
    },
}

/// Merges what `ours` and `theirs` have each made of `base`.
pub(crate) fn combine(
    key: &DocKey,
    base: &Option<Doc>,
    ours: &Option<Doc>,
    theirs: &Option<Doc>,
) -> Combined {
    if ours == base || ours == theirs {
        return Combined::Clean(theirs.clone());
    } else if theirs == base {
        return Combined::Clean(ours.clone());
    }
    // A language with no file is one with no translations yet.
    let blank = matches!(key, DocKey::Strings(_)).then(|| Doc::Strings(Arc::default()));
    let text = |doc: &Option<Doc>| doc.as_ref().or(blank.as_ref()).map(Doc::text);
    let merged = || {
        let base = text(base).unwrap_or_default();
        let file = merge::merge(&base, &text(ours)?, &text(theirs)?).ok()?.file;
        let side = |side| key.read(&file.keeping(|_| side)).ok();
        Some(match file.clashes().len() {
            0 => Combined::Clean(Some(side(Side::Ours)?)),
            _ => {
                Combined::Clash { ours: Some(side(Side::Ours)?), theirs: Some(side(Side::Theirs)?) }
            }
        })
    };
    merged().unwrap_or_else(|| Combined::Clash { ours: ours.clone(), theirs: theirs.clone() })
}
