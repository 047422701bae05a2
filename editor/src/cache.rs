//! A map with a budget in bytes, which forgets what was used longest ago.

use std::collections::HashMap;
use std::hash::Hash;
use std::time::{Duration, Instant};

pub(crate) trait Weighed {
    /// Roughly the memory that it holds.
    fn bytes(&self) -> usize;
}

/// Counted for each entry, so that weightless ones cannot pile up.
const ENTRY_BYTES: usize = 1024;

pub(crate) struct Cache<K, V> {
    entries: HashMap<K, (V, Instant)>,
    budget: usize,
    /// What was used this recently is kept even over budget: it would only be made again.
    grace: Duration,
}

impl<K: Hash + Eq + Clone, V: Weighed + Clone> Cache<K, V> {
    pub fn new(budget: usize, grace: Duration) -> Self {
        Self { entries: HashMap::new(), budget, grace }
    }

    pub fn get(&mut self, key: &K) -> Option<V> {
        let (value, used) = self.entries.get_mut(key)?;
        *used = Instant::now();
        Some(value.clone())
    }

    pub fn insert(&mut self, key: K, value: V) -> V {
        self.make_room(value.bytes() + ENTRY_BYTES);
        self.entries.insert(key, (value.clone(), Instant::now()));
        value
    }

    pub fn make_room(&mut self, wanted: usize) {
        let weight = |value: &V| value.bytes() + ENTRY_BYTES;
        let mut total = wanted + self.entries.values().map(|(v, _)| weight(v)).sum::<usize>();
        while total > self.budget {
            let oldest = self.entries.iter().min_by_key(|(_, (_, used))| *used);
            let Some((key, (value, _))) = oldest.filter(|(_, (_, at))| at.elapsed() >= self.grace)
            else {
                return;
            };
            total = total.saturating_sub(weight(value));
            self.entries.remove(&key.clone());
        }
    }

    pub fn clear(&mut self) {
        self.entries.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    impl Weighed for usize {
        fn bytes(&self) -> usize {
            *self
        }
    }

    #[test]
    fn keeps_to_its_budget_unless_all_is_in_use() {
        for (grace, kept) in [(Duration::ZERO, 3), (Duration::MAX, 10)] {
            let mut cache = Cache::new(35_000, grace);
            (0..10).for_each(|key| _ = cache.insert(key, 10_000_usize));
            assert_eq!(cache.entries.len(), kept);
            assert_eq!(cache.get(&9), Some(10_000));
        }
    }
}
