//! How the program fits in on each desktop.

mod launcher;
mod sound_card;
mod window;

pub use launcher::Launcher;
pub use sound_card::SoundCard;
pub use window::{announce_failure, fit_in};
