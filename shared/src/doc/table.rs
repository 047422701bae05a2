use std::collections::BTreeMap;
use std::collections::btree_map::{Entry, Range};
use std::fmt;
use std::iter::Peekable;
use std::marker::PhantomData;
use std::ops::Bound::{Excluded, Included, Unbounded};
use std::ops::{Deref, DerefMut};

use serde::de::{self, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use super::Name;

/// A map sorted by name. Reading refuses a repeated key, which ron alone would overwrite.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Table<V>(BTreeMap<Name, V>);

impl<V> Table<V> {
    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.0.keys().map(Name::as_str)
    }

    /// Where to look for what a mistyped name meant: all, or in a large table its neighbours.
    pub fn names_near(&self, name: &str) -> impl Iterator<Item = &str> {
        let most = if self.len() > 500 { 2 } else { usize::MAX };
        let before = self.0.range::<str, _>((Unbounded, Excluded(name))).rev().take(most);
        let mut near = Vec::from_iter(before);
        near.reverse();
        near.extend(self.0.range::<str, _>((Included(name), Unbounded)).take(most));
        near.into_iter().map(|(name, _)| name.as_str())
    }

    /// The names that only one of the two has, or whose values are not `alike`, in order.
    pub fn differing<'a>(
        &'a self,
        other: &'a Self,
        alike: impl Fn(&V, &V) -> bool,
    ) -> impl Iterator<Item = &'a Name> {
        let (mut ours, mut theirs) = (self.0.iter().peekable(), other.0.iter().peekable());
        std::iter::from_fn(move || {
            loop {
                let only = match (ours.peek(), theirs.peek()) {
                    (Some(a), Some(b)) if std::sync::Arc::ptr_eq(&a.0.0, &b.0.0) || a.0 == b.0 => {
                        let ((name, a), (_, b)) = (ours.next()?, theirs.next()?);
                        if alike(a, b) {
                            continue;
                        }
                        return Some(name);
                    }
                    (Some(a), Some(b)) if a.0 > b.0 => theirs.next(),
                    (Some(_), _) => ours.next(),
                    (None, _) => theirs.next(),
                };
                return only.map(|(name, _)| name);
            }
        })
    }

    pub fn cursor(&self) -> Cursor<'_, V> {
        Cursor { table: self, ahead: self.0.range::<str, _>(..).peekable() }
    }

    /// Moves an entry to a new key, if it is there.
    pub fn rename(&mut self, old: &str, new: &Name) {
        if let Some(value) = self.0.remove(old) {
            self.0.insert(new.clone(), value);
        }
    }
}

/// Looks up names that mostly come in order, at a cost that does not grow with the table.
pub struct Cursor<'a, V> {
    table: &'a Table<V>,
    ahead: Peekable<Range<'a, Name, V>>,
}

impl<'a, V> Cursor<'a, V> {
    pub fn find(&mut self, name: &str) -> Option<(&'a Name, &'a V)> {
        let is_it =
            |(key, _): &(&Name, &V)| std::ptr::eq(key.as_str(), name) || key.as_str() == name;
        self.ahead.next_if(is_it).or_else(|| {
            let mut ahead = self.table.0.range::<str, _>((Included(name), Unbounded)).peekable();
            let found = ahead.next_if(is_it)?;
            self.ahead = ahead;
            Some(found)
        })
    }
}

impl<V> Default for Table<V> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<V> Deref for Table<V> {
    type Target = BTreeMap<Name, V>;
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<V> DerefMut for Table<V> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}

impl<K: Into<Name>, V> FromIterator<(K, V)> for Table<V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        Self(entries.into_iter().map(|(k, v)| (k.into(), v)).collect())
    }
}

impl<K: Into<Name>, V, const N: usize> From<[(K, V); N]> for Table<V> {
    fn from(entries: [(K, V); N]) -> Self {
        entries.into_iter().collect()
    }
}

impl<'a, V> IntoIterator for &'a Table<V> {
    type Item = (&'a Name, &'a V);
    type IntoIter = std::collections::btree_map::Iter<'a, Name, V>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.iter()
    }
}

impl<V> IntoIterator for Table<V> {
    type Item = (Name, V);
    type IntoIter = std::collections::btree_map::IntoIter<Name, V>;
    fn into_iter(self) -> Self::IntoIter {
        self.0.into_iter()
    }
}

struct TableVisitor<V>(PhantomData<V>);

impl<'de, V: Deserialize<'de>> Visitor<'de> for TableVisitor<V> {
    type Value = Table<V>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map such as { \"name\": … }")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Table<V>, A::Error> {
        // A saved file is sorted, so its keys need no looking up.
        let mut sorted: Vec<(Name, V)> = Vec::new();
        let mut next = map.next_key::<Name>()?;
        while let Some(key) = next.take_if(|key| sorted.last().is_none_or(|last| last.0 < *key)) {
            sorted.push((key, map.next_value()?));
            next = map.next_key()?;
        }
        let mut table = BTreeMap::from_iter(sorted);
        while let Some(key) = next {
            match table.entry(key) {
                Entry::Vacant(entry) => entry.insert(map.next_value()?),
                Entry::Occupied(entry) => {
                    return Err(de::Error::custom(format!(
                        "`{}` is here twice\nrename one of the two, or remove it",
                        entry.key()
                    )));
                }
            };
            next = map.next_key()?;
        }
        Ok(Table(table))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Table<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(TableVisitor(PhantomData))
    }
}
