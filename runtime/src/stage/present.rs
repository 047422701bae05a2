//! A sorted map that mostly holds one entry, as that of the lines on screen does.

use std::cmp::Ordering;
use std::collections::btree_map::{BTreeMap, Iter, Values};
use std::iter::Chain;
use std::option;

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Present<K: Ord, V> {
    earlier: BTreeMap<K, V>,
    /// Apart from the tree, which costs more than all else that a line does.
    last: Option<(K, V)>,
}

impl<K: Ord, V> Default for Present<K, V> {
    fn default() -> Self {
        Self { earlier: BTreeMap::new(), last: None }
    }
}

impl<K: Ord, V> Present<K, V> {
    #[inline]
    pub fn get(&self, key: &K) -> Option<&V> {
        let (last, value) = self.last.as_ref()?;
        if last == key { Some(value) } else { self.earlier.get(key) }
    }

    #[inline]
    pub fn get_mut(&mut self, key: &K) -> Option<&mut V> {
        let (last, value) = self.last.as_mut()?;
        if last == key { Some(value) } else { self.earlier.get_mut(key) }
    }

    #[inline]
    pub fn contains_key(&self, key: &K) -> bool {
        self.get(key).is_some()
    }

    #[inline]
    pub fn insert(&mut self, key: K, value: V) {
        match self.last.as_ref().map(|(last, _)| key.cmp(last)) {
            None | Some(Ordering::Equal) => self.last = Some((key, value)),
            Some(Ordering::Less) => drop(self.earlier.insert(key, value)),
            Some(Ordering::Greater) => self.earlier.extend(self.last.replace((key, value))),
        }
    }

    #[inline]
    pub fn remove(&mut self, key: &K) -> Option<(K, V)> {
        match self.last.as_ref()?.0 == *key {
            true if self.earlier.is_empty() => self.last.take(),
            true => std::mem::replace(&mut self.last, self.earlier.pop_last()),
            false => self.earlier.remove_entry(key),
        }
    }

    #[inline]
    pub fn iter(&self) -> Chain<Iter<'_, K, V>, option::IntoIter<(&K, &V)>> {
        self.earlier.iter().chain(self.last.as_ref().map(|(key, value)| (key, value)))
    }

    #[inline]
    pub fn values(&self) -> Chain<Values<'_, K, V>, option::IntoIter<&V>> {
        self.earlier.values().chain(self.last.as_ref().map(|(_, value)| value))
    }

    #[inline]
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.earlier.values_mut().chain(self.last.iter_mut().map(|(_, value)| value))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_what_a_tree_would() {
        let (mut ours, mut tree) = (Present::default(), BTreeMap::new());
        for turn in 0..2000_u32 {
            let key = turn.wrapping_mul(2_654_435_761) >> 30;
            if turn.wrapping_mul(40_503) % 7 < 3 {
                ours.insert(key, turn);
                tree.insert(key, turn);
            } else {
                assert_eq!(ours.remove(&key), tree.remove_entry(&key));
            }
            assert!(ours.iter().eq(&tree) && (0..4).all(|key| ours.get(&key) == tree.get(&key)));
        }
    }
}
