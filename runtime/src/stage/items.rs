//! Things that come and go: overlays, sounds and lines.

use cuewire_shared::Time;
use cuewire_shared::doc::{Name, Space};
use serde::{Deserialize, Serialize};

use super::present::Present;
use super::track::Moment;
use crate::program::Step;
use crate::program::act::Show;
use crate::schedule::Serial;

/// A place in drawing order. It follows from the cue, so nothing is searched for.
pub(crate) trait Order: Ord {
    fn start(&self) -> Time;
}

/// Oldest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Age {
    pub start: Time,
    pub serial: Serial,
}

impl Order for Age {
    fn start(&self) -> Time {
        self.start
    }
}

/// Back to front.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Depth {
    over_fade: bool,
    layer: (i32, Space),
    start: Time,
    name: Name,
    serial: Serial,
}

impl Depth {
    pub fn of(step: &Step, show: &Show, Age { start, serial }: Age) -> Self {
        let (layer, name) = ((show.layer, show.space), step.name().clone());
        Self { over_fade: show.over_fade, layer, start, name, serial }
    }
}

impl Order for Depth {
    fn start(&self) -> Time {
        self.start
    }
}

/// Past items are searched in blocks, so that a seek passes over those that start later.
const BLOCK: usize = 64;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Items<O: Ord, T> {
    pub present: Present<O, T>,
    /// By the time that each went.
    #[serde(skip, default = "Vec::new")]
    past: Vec<(Time, O, T)>,
    /// The earliest start in each block of `past`.
    #[serde(skip)]
    block_starts: Vec<Time>,
}

impl<O: Ord, T> Default for Items<O, T> {
    fn default() -> Self {
        Self { present: Present::default(), past: Vec::new(), block_starts: Vec::new() }
    }
}

impl<O: Order, T> Items<O, T> {
    #[cfg(feature = "internal-tooling")]
    pub fn without_past(&self) -> Self
    where
        O: Clone,
        T: Clone,
    {
        Self { present: self.present.clone(), ..Self::default() }
    }

    #[inline]
    pub fn remove(&mut self, moment: Moment, order: &O) {
        let Some((order, item)) = self.present.remove(order).filter(|_| moment.keep_past) else {
            return;
        };
        match self.block_starts.get_mut(self.past.len() / BLOCK) {
            Some(earliest) => *earliest = order.start().min(*earliest),
            None => self.block_starts.push(order.start()),
        }
        self.past.push((moment.time, order, item));
    }

    /// In order. This allocates only for a time in the past.
    pub fn at(&self, time: Time) -> impl Iterator<Item = &T> {
        let present = self.present.iter().filter(move |(order, _)| order.start() <= time);
        let first = self.past.partition_point(|(gone, ..)| *gone <= time);
        let is_past = first < self.past.len();
        let mut found = Vec::new();
        if is_past {
            let blocks = self.past.chunks(BLOCK).zip(&self.block_starts).skip(first / BLOCK);
            let near =
                blocks.filter(|(_, earliest)| **earliest <= time).flat_map(|(block, _)| block);
            found.extend(
                near.filter(|(gone, order, _)| order.start() <= time && time < *gone)
                    .map(|(_, order, item)| (order, item)),
            );
            found.extend(present.clone());
            found.sort_by_key(|(order, _)| *order);
        }
        present.filter(move |_| !is_past).chain(found).map(|(_, item)| item)
    }
}
