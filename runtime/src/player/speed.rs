//! Pausing a player, and changing its speed.

use super::Player;
use crate::clock::FASTEST;
use crate::error::{Error, ErrorKind};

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
        let mut clock = self.clock;
        clock.speed = speed;
        if !clock.is_valid() {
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
