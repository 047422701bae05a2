//! What an open picker lists. A long list is made and searched once, not in every frame.

use std::sync::Arc;

use cuewire_workbench::Counters;
use egui::mutex::Mutex;
use egui::{Id, Response, Ui};

use crate::context::Cx;
use crate::form::Item;

/// A list of up to this many is made anew in every frame.
const SHORT: usize = 200;

/// The picker's button, and all that its items may follow from.
type Stamp = (Id, Counters, u64);

pub struct ItemCache {
    stamp: Stamp,
    pub items: Vec<Item<()>>,
    pub has_details: bool,
    /// The last query, with its matches.
    matches: Mutex<Option<(String, Arc<[usize]>)>>,
}

fn stamp(cx: &Cx<'_>, button: &Response) -> Stamp {
    (button.id, cx.bench.counters(), cx.media.thumbnails.sheets_read)
}

/// One picker is open at a time, so all share one place in egui's memory.
fn place() -> Id {
    Id::new("the last long list")
}

impl ItemCache {
    pub fn kept(ui: &Ui, cx: &Cx<'_>, button: &Response) -> Option<Arc<Self>> {
        let kept = ui.data(|data| data.get_temp::<Arc<Self>>(place()));
        kept.filter(|kept| kept.stamp == stamp(cx, button) && !button.clicked())
    }

    pub fn new<T>(ui: &Ui, cx: &Cx<'_>, button: &Response, items: &[Item<T>]) -> Arc<Self> {
        let look = |item: &Item<T>| {
            Item::new(&item.title, ()).detail(&item.detail).asset(item.asset.as_ref())
        };
        let listed = Arc::new(Self {
            stamp: stamp(cx, button),
            items: items.iter().map(look).collect(),
            has_details: items.iter().any(|item| !item.detail.is_empty()),
            matches: Mutex::default(),
        });
        if items.len() > SHORT {
            ui.data_mut(|data| _ = data.insert_temp(place(), listed.clone()));
        }
        listed
    }

    /// The places of the items that have every word; titles that start with them come first.
    pub fn matches(&self, query: &str) -> Arc<[usize]> {
        let (query, mut last) = (query.to_lowercase(), self.matches.lock());
        if let Some((_, places)) = last.as_ref().filter(|(known, _)| *known == query) {
            return places.clone();
        }
        let fits = |place: &usize| {
            let Item { title, detail, .. } = &self.items[*place];
            let text = format!("{title} {detail}").to_lowercase();
            query.split_whitespace().all(|word| text.contains(word))
        };
        let mut places: Vec<_> = (0..self.items.len()).filter(fits).collect();
        places.sort_by_cached_key(|place| {
            let title = self.items[*place].title.to_lowercase();
            (title != query, !title.starts_with(&query))
        });
        last.insert((query, places.into())).1.clone()
    }

    /// What the item at `place` stands for, among `items` as they are now.
    pub fn value<T>(&self, place: usize, mut items: Vec<Item<T>>) -> Option<T> {
        let picked = &self.items[place];
        let is_it = |item: &Item<T>| item.title == picked.title && item.asset == picked.asset;
        let place = if items.get(place).is_some_and(is_it) {
            place
        } else {
            items.iter().position(is_it)?
        };
        Some(items.swap_remove(place).value)
    }
}
