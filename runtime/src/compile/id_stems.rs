//! Tells which scenes may have a text's id, without a look at each text of the game.

use cuewire_shared::stable_hash;

/// Hashes of what some ids have before their first dot, sorted. A scene's mostly share that.
#[derive(Clone, Default)]
pub(crate) struct IdStems(Vec<u64>);

impl IdStems {
    pub fn of<'a>(ids: impl Iterator<Item = &'a str>) -> Self {
        Self::default().with(ids)
    }

    pub fn with<'a>(self, ids: impl Iterator<Item = &'a str>) -> Self {
        let (mut hashes, mut last) = (self.0, None);
        for stem in ids.map(|id| id.split_once('.').map_or(id, |(stem, _)| stem)) {
            if last.replace(stem) != Some(stem) {
                hashes.push(stable_hash(stem.bytes()));
            }
        }
        hashes.sort_unstable();
        hashes.dedup();
        Self(hashes)
    }

    pub fn meet(&self, other: &Self) -> bool {
        let [fewer, more] =
            if self.0.len() < other.0.len() { [self, other] } else { [other, self] };
        fewer.0.iter().any(|stem| more.0.binary_search(stem).is_ok())
    }
}
