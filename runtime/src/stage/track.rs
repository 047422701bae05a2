//! Values over time. A game keeps only the present; a recording keeps the past too, to seek in.

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

/// The instant of a change, and whether what it replaces is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub time: Time,
    pub keep_past: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Track<T> {
    present: T,
    /// Earlier values, each with the time that it was replaced.
    #[serde(skip, default = "Vec::new")]
    past: Vec<(Time, T)>,
}

impl<T> Track<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new() }
    }

    pub fn now(&self) -> &T {
        &self.present
    }

    pub fn set(&mut self, moment: Moment, value: T) {
        let old = std::mem::replace(&mut self.present, value);
        if moment.keep_past && self.past.last().is_none_or(|(until, _)| *until < moment.time) {
            self.past.push((moment.time, old));
        }
    }

    pub fn at(&self, time: Time) -> &T {
        let index = self.past.partition_point(|(until, _)| *until <= time);
        self.past.get(index).map_or(&self.present, |(_, value)| value)
    }
}

impl<T: Clone> Track<T> {
    pub fn update(&mut self, moment: Moment, change: impl FnOnce(&mut T)) {
        let mut value = self.present.clone();
        change(&mut value);
        self.set(moment, value);
    }
}

/// Something that comes and goes.
pub(crate) trait Item {
    fn start(&self) -> Time;
    /// Its place in drawing order.
    fn order(&self) -> impl Ord + '_;
}

/// Past items are searched in blocks, so that a seek passes over those that start later.
const BLOCK: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Items<T> {
    /// In order.
    pub present: Vec<T>,
    /// By the time that each went.
    #[serde(skip, default = "Vec::new")]
    past: Vec<(Time, T)>,
    /// The earliest start in each block of `past`.
    #[serde(skip)]
    block_starts: Vec<Time>,
}

impl<T> Default for Items<T> {
    fn default() -> Self {
        Self { present: Vec::new(), past: Vec::new(), block_starts: Vec::new() }
    }
}

impl<T: Item> Items<T> {
    pub fn add(&mut self, item: T) {
        let place = self.present.partition_point(|other| other.order() <= item.order());
        self.present.insert(place, item);
    }

    pub fn remove(&mut self, moment: Moment, is_gone: impl Fn(&T) -> bool) {
        for item in self.present.extract_if(.., |item| is_gone(item)) {
            if !moment.keep_past {
                continue;
            }
            match self.block_starts.get_mut(self.past.len() / BLOCK) {
                Some(earliest) => *earliest = item.start().min(*earliest),
                None => self.block_starts.push(item.start()),
            }
            self.past.push((moment.time, item));
        }
    }

    /// In order. This allocates only for a time in the past.
    pub fn at(&self, time: Time) -> impl Iterator<Item = &T> + Clone {
        let present = self.present.iter().filter(move |item| item.start() <= time);
        let first = self.past.partition_point(|(gone, _)| *gone <= time);
        let is_past = first < self.past.len();
        let mut found = Vec::new();
        if is_past {
            let blocks = self.past.chunks(BLOCK).zip(&self.block_starts).skip(first / BLOCK);
            let near =
                blocks.filter(|(_, earliest)| **earliest <= time).flat_map(|(block, _)| block);
            found.extend(
                near.filter(|(gone, item)| item.start() <= time && time < *gone)
                    .map(|(_, item)| item),
            );
            found.extend(present.clone());
            found.sort_by(|a, b| a.order().cmp(&b.order()));
        }
        present.filter(move |_| !is_past).chain(found)
    }
}
