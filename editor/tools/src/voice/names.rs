//! File names for ids, which every system can hold and tell apart.

use std::collections::HashMap;

use cuewire_shared::asset_path::is_device;
use unicode_normalization::UnicodeNormalization;

const LONGEST_BYTES: usize = 120;

/// FNV-1a, which is the same in every build.
pub(super) fn hash(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}

pub(super) fn safe(id: &str) -> String {
    let is_kept = |c: char| c.is_alphanumeric() || matches!(c, '.' | '-' | '_');
    // macOS writes an accent apart from its letter.
    let name: String = id.nfc().map(|c| if is_kept(c) { c } else { '_' }).collect();
    let is_odd = is_device(&name) || name.is_empty() || name.starts_with(['.', '-']);
    if is_odd { format!("_{name}") } else { name }
}

/// A name for each id. Those that would be too long, or the same in any case, end in a hash.
pub(super) fn distinct(ids: &[&str]) -> Vec<String> {
    let mut counts = HashMap::<_, usize>::new();
    ids.iter().for_each(|id| *counts.entry(safe(id).to_lowercase()).or_default() += 1);
    let name = |id: &&str| {
        let name = safe(id);
        if name.len() <= LONGEST_BYTES && counts.get(&name.to_lowercase()) == Some(&1) {
            return name;
        }
        format!("{}-{:08x}", &name[..name.floor_char_boundary(LONGEST_BYTES)], hash(id))
    };
    ids.iter().map(name).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_safe_and_distinct() {
        let ids = ["main.a", "line:abc", "parts/x.y", "../up", "aux.hello", "第1話.a", "-v"];
        let safe = ["main.a", "line_abc", "parts_x.y", "_.._up", "_aux.hello", "第1話.a", "_-v"];
        assert_eq!(distinct(&ids), safe);
        let long = "é".repeat(300);
        let mut names = distinct(&["a/b", "a:b", "A_b", &long]);
        assert!(names.iter().all(|name| name.len() < 130));
        names.iter_mut().for_each(|name| *name = name.to_lowercase());
        names.sort();
        names.dedup();
        assert_eq!(names.len(), 4);
    }
}
