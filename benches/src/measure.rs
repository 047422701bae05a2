//! Timing that holds on a machine whose speed drifts.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// How long `work` takes. Dropping its result is not counted.
pub fn time<T>(work: impl FnOnce() -> T) -> Duration {
    let began = Instant::now();
    let result = black_box(work());
    let took = began.elapsed();
    drop(result);
    took
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times.get(times.len() / 2).copied().unwrap_or_default()
}

/// The median time of each contender. They take turns, after one round that warms them up.
pub fn race<const N: usize>(
    rounds: usize,
    mut contenders: [&mut dyn FnMut() -> Duration; N],
) -> [Duration; N] {
    let mut round = || contenders.each_mut().map(|contender| contender());
    round();
    let rounds: Vec<_> = (0..rounds).map(|_| round()).collect();
    std::array::from_fn(|place| median(rounds.iter().map(|round| round[place]).collect()))
}
