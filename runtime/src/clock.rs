//! Pause and speed.

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

pub(crate) const FASTEST: f64 = 1000.0;

/// Turns the game's time into the scene's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    pub paused: bool,
    pub speed: f64,
    /// What rounding to microseconds has left over, so that it never adds up.
    carry: f64,
}

impl Default for Clock {
    fn default() -> Self {
        Self { paused: false, speed: 1.0, carry: 0.0 }
    }
}

impl Clock {
    /// Where time stops: after 70,000 years, and well before a sum of times saturates.
    pub const END: Time = Time::from_micros(i64::MAX / 4);

    pub fn scale(&mut self, elapsed: Time) -> Time {
        let exact = elapsed.max(Time::ZERO).as_micros() as f64 * self.speed + self.carry;
        let whole = exact.round().max(0.0);
        self.carry = exact - whole;
        Time::from_micros(whole as i64)
    }

    pub fn is_valid(&self) -> bool {
        (0.0..=FASTEST).contains(&self.speed) && self.carry.abs() <= 1.0
    }
}
