use super::table::Table;
use super::text::{AssetPath, Markup, Name, TimeText};
use super::version::Version;
use crate::syntax::comments::Comments;

record! {
    /// One locale's translations, by text id.
    Strings {
        version: Version,
        texts: Table<Translation>,
        /// Its recordings. The source language has these too.
        voices: Table<Voice>,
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

record! {
    /// A line's clip in one locale.
    Voice {
        /// From the project's folder. If left out, it is the file that the line's `voice` names.
        file: Option<AssetPath>,
        /// Where in the clip it begins.
        from: Option<TimeText>,
        /// What it says. If the line now says otherwise, the clip is stale.
        words: Option<String>,
        /// Whether a speech program made it, to stand in until there is a recording.
        scratch: bool,
        /// The speech program's voice that says it, unless that is its usual one.
        by: Option<Name>,
    }
}

impl Strings {
    /// Holds the ids and sources that `other` has too only once, which halves a language's memory.
    pub fn share_with(&mut self, other: &Self) {
        let mut theirs = other.texts.cursor();
        let texts = self.texts.iter().map(|(id, own)| {
            let (id, other) = theirs.find(id).unwrap_or((id, own));
            let source = if own.source == other.source { &other.source } else { &own.source };
            // A copy, so that what is freed is one stretch of memory, and not a gap beside each text.
            (id.clone(), Translation { source: source.clone(), text: own.text.as_str().into() })
        });
        self.texts = texts.collect();
    }
}

impl Translation {
    /// Whether it was made from other words. One that does not say is taken on trust.
    pub fn is_stale(&self, source: &str) -> bool {
        let own = self.source.as_str();
        !own.is_empty() && !std::ptr::eq(own, source) && own != source
    }
}
