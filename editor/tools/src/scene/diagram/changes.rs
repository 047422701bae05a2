//! Which nodes an edit touched, so that a panel need not look at the others again.

use std::sync::Arc;

use cuewire_shared::doc::{Name, Scene, Table};

/// An edit copies names by pointer, so their letters seldom need reading.
pub fn same_name(a: &Name, b: &Name) -> bool {
    Arc::ptr_eq(&a.0, &b.0) || a == b
}

/// The keys whose values differ; `None` if the keys themselves do.
pub fn changed_keys<'a, V>(
    old: &Table<V>,
    new: &'a Table<V>,
    same: impl Fn(&V, &V) -> bool,
) -> Option<Vec<&'a Name>> {
    if old.len() != new.len() {
        return None;
    }
    let mut changed = Vec::new();
    for ((old_key, old_value), (key, value)) in old.iter().zip(new) {
        if !same_name(old_key, key) {
            return None;
        }
        changed.extend((!same(old_value, value)).then_some(key));
    }
    Some(changed)
}

/// The steps and timings that may differ; `None` if a node was added, removed or renamed.
pub fn changed_nodes<'a>(old: &Scene, new: &'a Scene) -> Option<Vec<&'a Name>> {
    let steps = changed_keys(&old.steps, &new.steps, Arc::ptr_eq)?;
    Some([steps, changed_keys(&old.timings, &new.timings, PartialEq::eq)?].concat())
}
