//! The preview's sound. With no device it goes on in silence, and says why.

mod clips;
mod voice;
mod waveform;

use std::collections::BTreeMap;
use std::num::NonZero;
use std::sync::{Arc, OnceLock};

use cuewire_runtime::{Sound, SoundId, Time};
use rodio::mixer::{Mixer, MixerSource};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, SampleRate};

pub use clips::{Clip, Clips};
use voice::{Cue, Handle};
pub use waveform::Waveform;

/// How far a clip may be from the playhead before it is sought. A device takes samples in
/// blocks, so a smaller bound would be crossed by sound that is in time.
const MOST_DRIFT: Time = Time::from_millis(200);
/// A clip that is first seen this early is played from its start, to keep its attack.
const ATTACK: Time = Time::from_millis(40);
/// What is heard of each clip at one place of a scrub.
const GRAIN: Time = Time::from_millis(90);

#[derive(Default)]
pub struct Speaker {
    output: Option<(Mixer, SampleRate)>,
    /// Sound stops when this is dropped.
    _device: Option<MixerDeviceSink>,
    /// The device's own thread sets it if the device fails later.
    problem: Arc<OnceLock<String>>,
    following: BTreeMap<SoundId, Handle>,
    /// With the offset that each was taken at.
    grains: BTreeMap<SoundId, (Time, Handle)>,
    auditioned: Option<Handle>,
}

impl Speaker {
    /// Opens the system's default device.
    pub fn open() -> Self {
        #[cfg(target_os = "linux")]
        let _swallowed = alsa::Output::local_error_handler();
        let speaker = Self::default();
        let problem = speaker.problem.clone();
        let on_error = move |error: rodio::cpal::Error| {
            if error.kind() == rodio::cpal::ErrorKind::DeviceNotAvailable {
                _ = problem.set("The sound device was disconnected.".into());
            }
        };
        let device = DeviceSinkBuilder::from_default_device()
            .and_then(|builder| builder.with_error_callback(on_error).open_sink_or_fallback());
        match device {
            Ok(mut device) => {
                device.log_on_drop(false);
                let output = Some((device.mixer().clone(), device.config().sample_rate()));
                Self { output, _device: Some(device), ..speaker }
            }
            Err(error) => {
                _ = speaker.problem.set(format!("No sound device could be opened ({error})."));
                speaker
            }
        }
    }

    /// Plays nothing, and has no problem.
    pub fn silent() -> Self {
        Self::default()
    }

    /// Plays into stereo samples that the caller pulls. They run out whenever nothing sounds.
    pub fn offline(rate: NonZero<u32>) -> (Self, MixerSource) {
        let (mixer, samples) = rodio::mixer::mixer(voice::STEREO, rate);
        (Self { output: Some((mixer, rate)), ..Self::default() }, samples)
    }

    /// Why there is no sound.
    pub fn problem(&self) -> Option<&str> {
        self.problem.get().map(String::as_str)
    }

    /// Makes what is heard match `sounds`. Call it each frame while playing.
    pub fn follow<'a>(
        &mut self,
        clips: &mut Clips,
        sounds: impl Iterator<Item = Sound<'a>>,
        speed: f64,
    ) {
        self.grains.clear();
        let mut before = std::mem::take(&mut self.following);
        let Some(output) = self.output.as_ref().filter(|_| speed.is_finite() && speed > 0.0) else {
            return;
        };
        for sound in sounds {
            let Some(slot) = clips.loaded(sound.clip) else { continue };
            let in_time = before.remove(&sound.id).filter(|playing| {
                playing.plays(&slot, sound.looped)
                    && playing.distance_to(sound.offset) <= MOST_DRIFT.scaled(speed.max(1.0))
            });
            let playing = in_time.unwrap_or_else(|| {
                let from = if sound.offset < ATTACK { Time::ZERO } else { sound.offset };
                Cue { from, looped: sound.looped, volume: sound.volume, ..Cue::whole(slot) }
                    .play(output)
            });
            playing.steer(sound.volume, speed);
            self.following.insert(sound.id, playing);
        }
    }

    /// Plays a moment of each sound. A playhead that has not moved since the last call is silent.
    pub fn scrub<'a>(&mut self, clips: &mut Clips, sounds: impl Iterator<Item = Sound<'a>>) {
        self.following.clear();
        let mut before = std::mem::take(&mut self.grains);
        let Some(output) = &self.output else { return };
        for Sound { id, clip, offset, looped, volume, .. } in sounds {
            let Some(slot) = clips.loaded(clip) else { continue };
            let grain = before.remove(&id).filter(|(at, _)| *at == offset).unwrap_or_else(|| {
                (
                    offset,
                    Cue { slot, from: offset, looped, volume, length: Some(GRAIN) }.play(output),
                )
            });
            self.grains.insert(id, grain);
        }
    }

    /// Plays one file from its start, as soon as it is decoded.
    pub fn audition(&mut self, clips: &mut Clips, path: &str) {
        self.auditioned =
            self.output.as_ref().map(|output| Cue::whole(clips.slot(path)).play(output));
    }

    pub fn stop(&mut self) {
        self.following.clear();
        self.grains.clear();
        self.auditioned = None;
    }
}
