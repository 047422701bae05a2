//! A map sorted by name. Copies share the pages that neither has changed, so an edit, its undo step
//! and a comparison cost a page, however many steps or translations there are.

mod entries;
mod reading;
#[cfg(test)]
mod tests;

use std::borrow::Borrow;
use std::ops::Deref;
use std::sync::Arc;

use super::Name;

pub use entries::{Cursor, Entries};

/// A page is split at twice this.
const PAGE: usize = 128;

type Page<V> = Arc<Vec<(Name, V)>>;
type Parts<'a, V, T> = std::iter::Map<Entries<'a, V>, fn((&'a Name, &'a V)) -> &'a T>;

/// Its methods are a `BTreeMap`'s. Reading refuses a repeated key, which ron alone would overwrite.
#[derive(Clone)]
pub struct Table<V> {
    /// None is empty.
    pages: Vec<Page<V>>,
}

impl<V> Table<V> {
    /// From entries in order, with no name twice.
    fn of_sorted(sorted: Vec<(Name, V)>) -> Self {
        let (count, mut entries) = (sorted.len().div_ceil(PAGE), sorted.into_iter());
        let page = |_| Arc::new(Vec::from_iter(entries.by_ref().take(PAGE)));
        Self { pages: (0..count).map(page).collect() }
    }

    pub fn len(&self) -> usize {
        self.pages.iter().map(|page| page.len()).sum()
    }

    pub fn is_empty(&self) -> bool {
        self.pages.is_empty()
    }

    pub fn clear(&mut self) {
        self.pages.clear();
    }

    pub fn iter(&self) -> Entries<'_, V> {
        Entries::new(&[], &self.pages, &[])
    }

    pub fn keys(&self) -> Parts<'_, V, Name> {
        self.iter().map(|(name, _)| name)
    }

    pub fn values(&self) -> Parts<'_, V, V> {
        self.iter().map(|(_, value)| value)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.iter().map(|(name, _)| name.as_str())
    }

    /// The page that a name belongs in, and its place there.
    fn search(&self, name: &str) -> (usize, Result<usize, usize>) {
        let later = self.pages.get(1..).unwrap_or_default();
        let page = later.partition_point(|page| *page[0].0 <= *name);
        let place = |page: &Page<V>| page.binary_search_by(|(key, _)| key.as_str().cmp(name));
        (page, self.pages.get(page).map_or(Err(0), place))
    }

    /// The entries before a name, and the others.
    fn split_at(&self, name: &str) -> [Entries<'_, V>; 2] {
        let (index, Ok(place) | Err(place)) = self.search(name);
        let Some(page) = self.pages.get(index) else { return [self.iter(), self.iter()] };
        let (before, after) = page.split_at(place);
        let (earlier, later) = (&self.pages[..index], &self.pages[index + 1..]);
        [Entries::new(&[], earlier, before), Entries::new(after, later, &[])]
    }

    fn starting_at(&self, name: &str) -> Entries<'_, V> {
        let [_, after] = self.split_at(name);
        after
    }

    pub fn with_prefix(
        &self,
        prefix: impl Deref<Target = str>,
    ) -> impl Iterator<Item = (&Name, &V)> {
        self.starting_at(&prefix).take_while(move |(name, _)| name.starts_with(&*prefix))
    }

    /// Where to look for what a mistyped name meant: all, or in a large table its neighbours.
    pub fn names_near(&self, name: &str) -> impl Iterator<Item = &str> + use<'_, V> {
        let (most, [before, after]) =
            (if self.len() > 500 { 2 } else { usize::MAX }, self.split_at(name));
        let mut near = Vec::from_iter(before.rev().take(most));
        near.reverse();
        near.into_iter().chain(after.take(most)).map(|(name, _)| name.as_str())
    }

    pub fn cursor(&self) -> Cursor<'_, V> {
        Cursor::new(self)
    }

    pub fn get_key_value(&self, name: &str) -> Option<(&Name, &V)> {
        let (page, Ok(place)) = self.search(name) else { return None };
        let (key, value) = &self.pages[page][place];
        Some((key, value))
    }

    pub fn get(&self, name: &str) -> Option<&V> {
        self.get_key_value(name).map(|(_, value)| value)
    }

    pub fn contains_key(&self, name: &str) -> bool {
        self.search(name).1.is_ok()
    }

    /// The names that only one of the two has, or whose values are not `alike`, in order.
    /// A value is taken to be like itself.
    pub fn differing<'a>(
        &'a self,
        other: &'a Self,
        alike: impl Fn(&V, &V) -> bool,
    ) -> impl Iterator<Item = &'a Name> {
        let (mut ours, mut theirs) = (self.iter(), other.iter());
        std::iter::from_fn(move || {
            loop {
                ours.skip_shared(&mut theirs);
                let only = match (ours.peek(), theirs.peek()) {
                    (Some(a), Some(b)) if Arc::ptr_eq(&a.0, &b.0) || a == b => {
                        let ((name, a), (_, b)) = (ours.next()?, theirs.next()?);
                        if alike(a, b) {
                            continue;
                        }
                        return Some(name);
                    }
                    (Some(a), Some(b)) if a > b => theirs.next(),
                    (Some(_), _) => ours.next(),
                    (None, _) => theirs.next(),
                };
                return only.map(|(name, _)| name);
            }
        })
    }
}

impl<V: Clone> Table<V> {
    pub fn get_mut(&mut self, name: &str) -> Option<&mut V> {
        let (page, Ok(place)) = self.search(name) else { return None };
        Some(&mut Arc::make_mut(&mut self.pages[page])[place].1)
    }

    /// It copies every shared page that it comes to.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (&Name, &mut V)> {
        self.pages.iter_mut().flat_map(Arc::make_mut).map(|(name, value)| (&*name, value))
    }

    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.iter_mut().map(|(_, value)| value)
    }

    pub fn into_values(self) -> impl Iterator<Item = V> {
        self.into_iter().map(|(_, value)| value)
    }

    pub fn insert(&mut self, name: Name, value: V) -> Option<V> {
        match self.search(&name) {
            (page, Ok(place)) => {
                Some(std::mem::replace(&mut Arc::make_mut(&mut self.pages[page])[place].1, value))
            }
            (page, Err(place)) => {
                self.add(page, place, (name, value));
                None
            }
        }
    }

    pub fn get_or_insert_with(&mut self, name: Name, make: impl FnOnce() -> V) -> &mut V {
        let (page, place) = match self.search(&name) {
            (page, Ok(place)) => (page, place),
            (page, Err(place)) => self.add(page, place, (name, make())),
        };
        &mut Arc::make_mut(&mut self.pages[page])[place].1
    }

    pub fn get_or_default(&mut self, name: Name) -> &mut V
    where
        V: Default,
    {
        self.get_or_insert_with(name, V::default)
    }

    /// Returns where it is once its page is split.
    fn add(&mut self, index: usize, place: usize, entry: (Name, V)) -> (usize, usize) {
        let Some(page) = self.pages.get_mut(index).map(Arc::make_mut) else {
            self.pages.push(Arc::new(vec![entry]));
            return (0, 0);
        };
        page.insert(place, entry);
        if page.len() < 2 * PAGE {
            return (index, place);
        }
        let later = Arc::new(page.split_off(PAGE));
        self.pages.insert(index + 1, later);
        (index + place / PAGE, place % PAGE)
    }

    pub fn remove(&mut self, name: &str) -> Option<V> {
        let (index, Ok(place)) = self.search(name) else { return None };
        let (_, value) = Arc::make_mut(&mut self.pages[index]).remove(place);
        if self.pages[index].is_empty() {
            self.pages.remove(index);
        }
        Some(value)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&Name, &mut V) -> bool) {
        self.pages.retain_mut(|page| {
            Arc::make_mut(page).retain_mut(|(name, value)| keep(name, value));
            !page.is_empty()
        });
    }

    /// Moves an entry to a new key, if it is there.
    pub fn rename(&mut self, old: &str, new: &Name) {
        if let Some(value) = self.remove(old) {
            self.insert(new.clone(), value);
        }
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self { pages: Vec::new() }
    }
}

impl<V: PartialEq> PartialEq for Table<V> {
    fn eq(&self, other: &Self) -> bool {
        self.differing(other, PartialEq::eq).next().is_none()
    }
}

impl<V: std::fmt::Debug> std::fmt::Debug for Table<V> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_map().entries(self).finish()
    }
}

impl<V, N: Borrow<str> + ?Sized> std::ops::Index<&N> for Table<V> {
    type Output = V;
    /// Like a slice's, it panics if there is none.
    fn index(&self, name: &N) -> &V {
        let (page, place) = self.search(name.borrow());
        &self.pages[page][place.unwrap_or(usize::MAX)].1
    }
}

/// Of two with one name, the later counts.
impl<K: Into<Name>, V> FromIterator<(K, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut all = Vec::from_iter(entries.into_iter().map(|(name, value)| (name.into(), value)));
        if !all.is_sorted_by(|a: &(Name, V), b| a.0 < b.0) {
            all.reverse();
            all.sort_by(|a, b| a.0.cmp(&b.0));
            all.dedup_by(|a, b| a.0 == b.0);
        }
        Self::of_sorted(all)
    }
}

impl<K: Into<Name>, V, const N: usize> From<[(K, V); N]> for Table<V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<V: Clone> Extend<(Name, V)> for Table<V> {
    fn extend<I: IntoIterator<Item = (Name, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(name, value)| drop(self.insert(name, value)));
    }
}

impl<'a, V> IntoIterator for &'a Table<V> {
    type Item = (&'a Name, &'a V);
    type IntoIter = Entries<'a, V>;
    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl<V: Clone> IntoIterator for Table<V> {
    type Item = (Name, V);
    type IntoIter = std::vec::IntoIter<(Name, V)>;
    fn into_iter(self) -> Self::IntoIter {
        Vec::from_iter(self.pages.into_iter().flat_map(Arc::unwrap_or_clone)).into_iter()
    }
}
