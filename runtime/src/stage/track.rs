//! Values over time. A game keeps only the present; a recording keeps the past too, to seek in.

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

/// The instant of a change, and whether what it replaces is kept.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moment {
    pub time: Time,
    pub keep_past: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Track<T> {
    present: T,
    /// Earlier values.
    #[serde(skip, default = "Vec::new")]
    past: Vec<T>,
    /// When each was replaced. Apart from the values, so that a search reads little memory.
    #[serde(skip)]
    replaced: Vec<Time>,
    #[serde(skip)]
    pace: Pace,
}

/// A seek waits on memory for each place that it reads. Long tracks often change at a steady pace,
/// so the place that such a pace gives is tried first.
#[derive(Clone, Copy, Debug, Default)]
struct Pace {
    first: Time,
    last: Time,
    changes_a_micro: f64,
}

impl<T> Track<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new(), replaced: Vec::new(), pace: Pace::default() }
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
            let (first, changes) = (self.replaced[0], (self.replaced.len() - 1) as f64);
            let changes_a_micro = changes / (moment.time - first).as_micros().max(1) as f64;
            self.pace = Pace { first, last: moment.time, changes_a_micro };
        }
    }

    #[inline(always)]
    pub fn at(&self, time: Time) -> &T {
        let Pace { first, last, changes_a_micro } = self.pace;
        if time >= last {
            return &self.present;
        }
        let since = time.as_micros().wrapping_sub(first.as_micros());
        let guess = (since as f64 * changes_a_micro) as u32 as usize;
        let count = match self.replaced.get(guess..).and_then(<[Time]>::first_chunk) {
            Some(&[before, after]) if (before..after).contains(&time) => guess + 1,
            _ => count_up_to(&self.replaced, time),
        };
        self.past.get(count).unwrap_or(&self.present)
    }
}

#[inline(never)]
fn count_up_to(times: &[Time], time: Time) -> usize {
    times.partition_point(|other| *other <= time)
}

impl<T: Clone> Track<T> {
    #[cfg(feature = "internal-tooling")]
    pub fn without_past(&self) -> Self {
        Self::new(self.present.clone())
    }

    pub fn update(&mut self, moment: Moment, change: impl FnOnce(&mut T)) {
        if self.keeps(moment) {
            self.set(moment, self.present.clone());
        }
        change(&mut self.present);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seek_finds_the_value_at_any_pace() {
        let paces: [fn(i64) -> i64; 3] = [|n| n * 10, |n| n * n, |n| n + n / 15 * 300];
        for pace in paces {
            let (changes, mut track) = ((1..=20).map(pace), Track::new(0));
            for (value, micros) in (1..).zip(changes.clone()) {
                track.set(Moment { time: Time::from_micros(micros), keep_past: true }, value);
            }
            for micros in -5..500 {
                let made = changes.clone().filter(|at| *at <= micros).count();
                assert_eq!(*track.at(Time::from_micros(micros)), made);
            }
        }
    }
}
