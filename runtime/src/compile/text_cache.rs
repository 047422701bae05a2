//! Saves parsing each line of a long scene again when one step of it is edited.

use std::sync::Arc;

use cuewire_shared::Code;
use cuewire_shared::doc::Markup;

use super::Compiled;
use crate::program::TextSource;
use crate::text::Text;

/// Past this many removed texts in a row, the rest are parsed again.
const LOOK_AHEAD: usize = 16;

/// The texts that a scene had when it was last compiled, from the next that is expected.
#[derive(Default)]
pub(super) struct TextCache<'a>(&'a [TextSource]);

impl<'a> TextCache<'a> {
    pub fn of(earlier: &'a Compiled) -> Self {
        // A text with a mistake must be parsed again to be reported again.
        let is_clean = earlier.diagnostics.iter().all(|found| found.code != Code::BadMarkup);
        Self(if is_clean { &earlier.program.texts } else { &[] })
    }

    /// An edit leaves the other steps' texts the same allocations, and in the same order.
    pub fn parsed(&mut self, source: &Markup) -> Option<Arc<Text>> {
        let mut ahead = self.0.iter().take(LOOK_AHEAD);
        let place = ahead.position(|text| Arc::ptr_eq(&text.source.0, &source.0))?;
        let (found, rest) = self.0[place..].split_first()?;
        self.0 = rest;
        // A placeholder is checked against the project, which may have changed.
        found.parsed.is_fixed().then(|| found.parsed.clone())
    }
}
