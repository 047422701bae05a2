use std::sync::Arc;

use cuewire_shared::Time;

/// The project's rates, parsed, and what pages are made by.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pace {
    pub reading_base: Time,
    pub reading_per_character: Time,
    pub typing_per_character: Time,
    pub page_columns: usize,
    pub page_rows: usize,
    pub word_breaks: Arc<Vec<String>>,
}
