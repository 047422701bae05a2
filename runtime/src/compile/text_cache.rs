//! Saves parsing each line of a long scene again when one step of it is edited.

use std::sync::Arc;

use cuewire_shared::Code;
use cuewire_shared::doc::Markup;

use super::Compiled;
use crate::program::{Paged, TextSource};
use crate::text::Text;

/// Past this many removed texts in a row, the rest are parsed again.
const LOOK_AHEAD: usize = 16;

/// The texts that a scene had when it was last compiled, from the next that is expected.
#[derive(Default)]
pub(super) struct TextCache<'a> {
    texts: Option<&'a Paged<TextSource>>,
    next: usize,
}

impl<'a> TextCache<'a> {
    pub fn of(earlier: &'a Compiled) -> Self {
        // A text with a mistake must be parsed again to be reported again.
        let is_clean = earlier.diagnostics.iter().all(|found| found.code != Code::BadMarkup);
        Self { texts: is_clean.then_some(&earlier.program.texts), next: 0 }
    }

    /// An edit leaves the other steps' texts the same allocations, and in the same order.
    pub fn parsed(&mut self, source: &Markup) -> Option<Text> {
        let texts = self.texts?;
        let mut ahead = (self.next..).map_while(|at| Some((at, texts.get(at)?))).take(LOOK_AHEAD);
        let (place, found) = ahead.find(|(_, text)| Arc::ptr_eq(&text.source.0, &source.0))?;
        self.next = place + 1;
        // A placeholder is checked against the project, which may have changed.
        found.parsed.is_fixed().then(|| found.parsed.clone())
    }
}
