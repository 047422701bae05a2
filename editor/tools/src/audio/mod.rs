//! Decoding and mixing, for the preview and for videos. Nothing here needs a device.

mod clip;
mod clips;
mod loader;
mod mixer;
mod playback;
mod speaker;
mod waveform;

pub use clip::Clip;
pub use clips::Clips;
pub use mixer::{Mixer, Output, Pace};
pub use speaker::{Device, Speaker};
pub use waveform::Waveform;
