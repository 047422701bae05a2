//! Pause and speed.

use cuewire_shared::Time;
use serde::{Deserialize, Serialize};

use super::Player;
use crate::error::{Error, ErrorKind};

const FASTEST: f64 = 1000.0;

/// Turns the game's time into the scene's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    paused: bool,
    speed: f64,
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

    pub(super) fn scale(&mut self, elapsed: Time) -> Time {
        let exact = elapsed.max(Time::ZERO).as_micros() as f64 * self.speed + self.carry;
        let whole = exact.round().max(0.0);
        self.carry = exact - whole;
        Time::from_micros(whole as i64)
    }

    pub(super) fn is_sound(&self) -> bool {
        (0.0..=FASTEST).contains(&self.speed) && self.carry.abs() <= 1.0
    }
}

impl Player {
    /// Makes [`update`](Self::update) do nothing, or work again. Input still takes effect.
    pub fn set_paused(&mut self, paused: bool) {
        self.clock.paused = paused;
    }

    /// Whether it is paused. Pause the sounds then too.
    pub fn is_paused(&self) -> bool {
        self.clock.paused
    }

    /// Sets how much of the scene's time passes for each second of the game's.
    ///
    /// # Errors
    /// If `speed` is not from 0 to 1,000.
    pub fn set_speed(&mut self, speed: f64) -> Result<(), Error> {
        let clock = Clock { speed, ..self.clock };
        if !clock.is_sound() {
            let message = format!("{speed} is not a speed; keep it from 0 to {FASTEST}");
            return Err(Error::new(ErrorKind::WrongValue, message));
        }
        self.clock = clock;
        Ok(())
    }

    /// The speed; 1 unless it was set.
    pub fn speed(&self) -> f64 {
        self.clock.speed
    }
}
