//! The sound of the preview and of videos. Only `sound_card` needs a device.

mod clip;
mod clips;
mod loader;
mod mixer;
mod sound_card;
mod speaker;
mod voice;
mod waveform;

pub use clip::Clip;
pub use clips::Clips;
pub use mixer::{Mixer, Output, Pace};
pub use speaker::{Device, Speaker};
pub use waveform::Waveform;
