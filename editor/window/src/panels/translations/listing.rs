//! The rows and columns that the filter leaves.

use std::sync::Arc;

use cuewire_runtime::Story;
use cuewire_shared::doc::{Name, TextId};
use cuewire_workbench::translation_table::{Flaw, Table};

#[derive(Clone, Default, PartialEq)]
pub struct Filter {
    pub words: String,
    pub flaw: Option<Flaw>,
    /// `None` shows every language.
    pub locale: Option<Name>,
}

pub struct Listing {
    pub table: Arc<Table>,
    pub rows: Vec<usize>,
    pub columns: Vec<usize>,
    pub counts: [usize; Flaw::ALL.len()],
}

impl Listing {
    /// `table` is the last one, whose cells need not all be judged again.
    pub fn new(
        mut table: Arc<Table>,
        story: &Story,
        filter: &Filter,
        typed_in: Option<&TextId>,
    ) -> Self {
        Arc::make_mut(&mut table).update(story);
        let (Filter { words, flaw, locale }, all) = (filter, 0..table.entries.len());
        let only = table.columns.iter().position(|(own, _)| Some(own) == locale.as_ref());
        let columns = only.map_or_else(|| (0..table.columns.len()).collect(), |only| vec![only]);
        let counts =
            Flaw::ALL.map(|flaw| all.clone().filter(|row| table.has(*row, &columns, flaw)).count());
        let words = words.trim().to_lowercase();
        // A row stays while it is typed in, though the first letter ends its being missing.
        let fits = |row: &usize| {
            Some(&table.entries[*row].id) == typed_in
                || (flaw.is_none_or(|flaw| table.has(*row, &columns, flaw))
                    && (words.is_empty() || table.mentions(*row, &columns, &words)))
        };
        Self { rows: all.filter(fits).collect(), table, columns, counts }
    }
}
