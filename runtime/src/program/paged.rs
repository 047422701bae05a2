//! A list that can share most of itself with a copy, so that an edit to one step copies few.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

const PAGE: usize = 32;

/// One of its two parts is always empty. A game has only the flat one, which costs it nothing.
pub(crate) struct Paged<T> {
    flat: Vec<T>,
    pages: Vec<Arc<Vec<T>>>,
}

impl<T> Default for Paged<T> {
    fn default() -> Self {
        Self { flat: Vec::new(), pages: Vec::new() }
    }
}

impl<T> Paged<T> {
    pub fn len(&self) -> usize {
        self.pages.last().map_or(self.flat.len(), |last| (self.pages.len() - 1) * PAGE + last.len())
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<&T> {
        self.flat.get(index).or_else(|| self.pages.get(index / PAGE)?.get(index % PAGE))
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn reserve(&mut self, more: usize) {
        self.flat.reserve(more);
    }

    pub fn shrink_to_fit(&mut self) {
        self.flat.shrink_to_fit();
    }

    #[inline(never)]
    fn in_pages(&self, index: usize) -> &T {
        &self.pages[index / PAGE][index % PAGE]
    }
}

impl<T: Clone> Paged<T> {
    pub fn push(&mut self, item: T) {
        match self.pages.last_mut() {
            None => self.flat.push(item),
            Some(last) if last.len() < PAGE => Arc::make_mut(last).push(item),
            Some(_) => self.pages.push(Arc::new(vec![item])),
        }
    }
}

/// The copy is in pages, so it is copies of that which are cheap.
impl<T: Clone> Clone for Paged<T> {
    fn clone(&self) -> Self {
        let copied = self.flat.chunks(PAGE).map(|page| Arc::new(page.to_vec()));
        Self { flat: Vec::new(), pages: copied.chain(self.pages.iter().cloned()).collect() }
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;
    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.flat.get(index).unwrap_or_else(|| self.in_pages(index))
    }
}

impl<T: Clone> IndexMut<usize> for Paged<T> {
    #[inline]
    fn index_mut(&mut self, index: usize) -> &mut T {
        match self.flat.get_mut(index) {
            Some(item) => item,
            None => &mut Arc::make_mut(&mut self.pages[index / PAGE])[index % PAGE],
        }
    }
}

impl<T: std::fmt::Debug> std::fmt::Debug for Paged<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_to_a_copy_leaves_the_original() {
        for count in [0, 1, PAGE - 1, PAGE, 3 * PAGE + 1] {
            let mut flat = Paged::default();
            (0..count).for_each(|item| flat.push(item));
            let paged = flat.clone();
            let mut changed = paged.clone();
            changed.push(count);
            changed[0] = 7;
            assert!(paged.iter().copied().eq(0..count) && paged.get(count).is_none());
            assert!(changed.iter().copied().eq([7].into_iter().chain(1..=count)));
        }
    }
}
