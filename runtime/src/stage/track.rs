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
    /// Earlier values.
    #[serde(skip, default = "Vec::new")]
    past: Vec<T>,
    /// When each was replaced. Apart from the values, so that a search reads little memory.
    #[serde(skip)]
    replaced: Vec<Time>,
}

impl<T> Track<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new(), replaced: Vec::new() }
    }

    pub fn now(&self) -> &T {
        &self.present
    }

    /// A value that is set and replaced within one instant is in no frame.
    fn keeps(&self, moment: Moment) -> bool {
        moment.keep_past && self.replaced.last().is_none_or(|last| *last < moment.time)
    }

    pub fn set(&mut self, moment: Moment, value: T) {
        let old = std::mem::replace(&mut self.present, value);
        if self.keeps(moment) {
            self.past.push(old);
            self.replaced.push(moment.time);
        }
    }

    pub fn at(&self, time: Time) -> &T {
        let index = self.replaced.partition_point(|replaced| *replaced <= time);
        self.past.get(index).unwrap_or(&self.present)
    }
}

impl<T: Clone> Track<T> {
    pub fn update(&mut self, moment: Moment, change: impl FnOnce(&mut T)) {
        if self.keeps(moment) {
            self.set(moment, self.present.clone());
        }
        change(&mut self.present);
    }
}
