//! Walking through a table.

use std::sync::Arc;

use super::{Page, Table};
use crate::doc::Name;

pub struct Entries<'a, V> {
    front: &'a [(Name, V)],
    pages: &'a [Page<V>],
    back: &'a [(Name, V)],
}

impl<'a, V> Entries<'a, V> {
    pub(super) fn new(front: &'a [(Name, V)], pages: &'a [Page<V>], back: &'a [(Name, V)]) -> Self {
        Self { front, pages, back }
    }

    pub(super) fn peek(&self) -> Option<&'a Name> {
        self.clone().next().map(|(name, _)| name)
    }

    /// Passes over the pages that both have next.
    pub(super) fn skip_shared(&mut self, other: &mut Self) {
        if self.front.is_empty() && other.front.is_empty() {
            let both = self.pages.iter().zip(other.pages);
            let shared = both.take_while(|(a, b)| Arc::ptr_eq(a, b)).count();
            (self.pages, other.pages) = (&self.pages[shared..], &other.pages[shared..]);
        }
    }
}

impl<V> Clone for Entries<'_, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, V> Iterator for Entries<'a, V> {
    type Item = (&'a Name, &'a V);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        if self.front.is_empty() {
            let page = self.pages.split_off_first().map(|page| &page[..]);
            self.front = page.unwrap_or_else(|| std::mem::take(&mut self.back));
        }
        self.front.split_off_first().map(|(name, value)| (name, value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let whole: usize = self.pages.iter().map(|page| page.len()).sum();
        let len = self.front.len() + whole + self.back.len();
        (len, Some(len))
    }
}

impl<V> DoubleEndedIterator for Entries<'_, V> {
    fn next_back(&mut self) -> Option<Self::Item> {
        if self.back.is_empty() {
            let page = self.pages.split_off_last().map(|page| &page[..]);
            self.back = page.unwrap_or_else(|| std::mem::take(&mut self.front));
        }
        self.back.split_off_last().map(|(name, value)| (name, value))
    }
}

impl<V> ExactSizeIterator for Entries<'_, V> {}

/// Looks up names that mostly come in order, at a cost that does not grow with the table.
pub struct Cursor<'a, V> {
    table: &'a Table<V>,
    ahead: Entries<'a, V>,
}

impl<'a, V> Cursor<'a, V> {
    pub(super) fn new(table: &'a Table<V>) -> Self {
        Self { table, ahead: table.iter() }
    }

    pub fn find(&mut self, name: &str) -> Option<(&'a Name, &'a V)> {
        let is_at = |entries: &Entries<'_, V>| {
            entries.peek().is_some_and(|key| std::ptr::eq(key.as_str(), name) || **key == *name)
        };
        if !is_at(&self.ahead) {
            self.ahead = Some(self.table.starting_at(name)).filter(is_at)?;
        }
        self.ahead.next()
    }
}
