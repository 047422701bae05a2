//! Keeps playbacks in step with the playhead. With no device it goes on in silence, and says why.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::time::{Duration, Instant};

use cuewire_runtime::{Sound, SoundId, Time};

use super::clips::Clips;
use super::mixer::{Mixer, Output, Pace};
use super::playback::{Cue, Handle};

/// How far a clip may be from the playhead before it is sought. A device takes samples in
/// blocks, so a smaller bound would be crossed by sound that is in time.
const MOST_DRIFT: Time = Time::from_millis(200);
/// A clip that is first seen this early is played from its start, to keep its attack.
const ATTACK: Time = Time::from_millis(40);
/// What is heard of each clip at one place of a scrub.
const GRAIN: Time = Time::from_millis(90);
/// A device that is missing is looked for this often while there is something to play.
const TRIED_EVERY: Duration = Duration::from_secs(1);

/// What the samples go to.
pub trait Device {
    /// Starts afresh, and pulls from a new mixer. The error is the reason in words.
    fn open(&mut self) -> Result<Output, String>;

    /// Whether it has to be opened again: it was unplugged, or another has taken its place.
    fn is_lost(&self) -> bool;
}

#[derive(Default)]
pub struct Speaker {
    device: Option<Box<dyn Device>>,
    output: Option<Output>,
    problem: Option<String>,
    tried_again_at: Option<Instant>,
    following: BTreeMap<SoundId, Handle>,
    /// With the offset that each was taken at.
    grains: BTreeMap<SoundId, (Time, Handle)>,
    auditioned: Option<Handle>,
}

impl Speaker {
    pub fn on(device: impl Device + 'static) -> Self {
        let mut speaker = Self { device: Some(Box::new(device)), ..Self::default() };
        speaker.open_device();
        speaker
    }

    /// Plays nothing, and has no problem.
    pub fn silent() -> Self {
        Self::default()
    }

    /// Plays into stereo samples that the caller pulls.
    pub fn offline(rate: NonZero<u32>) -> (Self, Mixer) {
        let (output, mixer) = Mixer::new(rate, Pace::Offline);
        (Self { output: Some(output), ..Self::default() }, mixer)
    }

    /// Why there is no sound.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
    }

    fn open_device(&mut self) {
        let Some(device) = &mut self.device else { return };
        (self.output, self.problem) = match device.open() {
            Ok(output) => (Some(output), None),
            Err(why) => (None, Some(format!("No sound device could be opened ({why})."))),
        };
        // The playbacks went with the old mixer.
        self.stop();
    }

    fn replace_lost_device(&mut self) {
        if self.device.as_ref().is_some_and(|device| device.is_lost())
            && self.tried_again_at.is_none_or(|tried| tried.elapsed() >= TRIED_EVERY)
        {
            self.open_device();
            self.tried_again_at = Some(Instant::now());
        }
    }

    /// Makes what is heard match `sounds`. Call it each frame while playing.
    pub fn follow<'a>(
        &mut self,
        clips: &mut Clips,
        sounds: impl Iterator<Item = Sound<'a>>,
        speed: f64,
    ) {
        self.replace_lost_device();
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
                output.play(
                    Cue { from, looped: sound.looped, volume: sound.volume, ..Cue::whole(slot) },
                    &clips.loader,
                )
            });
            playing.steer(sound.volume, speed);
            self.following.insert(sound.id, playing);
        }
    }

    /// Plays a moment of each sound. A playhead that has not moved since the last call is silent.
    pub fn scrub<'a>(&mut self, clips: &mut Clips, sounds: impl Iterator<Item = Sound<'a>>) {
        self.replace_lost_device();
        self.following.clear();
        let mut before = std::mem::take(&mut self.grains);
        let Some(output) = &self.output else { return };
        for Sound { id, clip, offset, looped, volume, .. } in sounds {
            let Some(slot) = clips.loaded(clip) else { continue };
            let grain = before.remove(&id).filter(|(at, _)| *at == offset).unwrap_or_else(|| {
                (
                    offset,
                    output.play(
                        Cue { slot, from: offset, looped, volume, length: Some(GRAIN) },
                        &clips.loader,
                    ),
                )
            });
            self.grains.insert(id, grain);
        }
    }

    /// Plays one file from its start, as soon as it is decoded.
    pub fn audition(&mut self, clips: &mut Clips, path: &str) {
        self.replace_lost_device();
        self.auditioned = self
            .output
            .as_ref()
            .map(|output| output.play(Cue::whole(clips.slot(path)), &clips.loader));
    }

    pub fn stop(&mut self) {
        self.following.clear();
        self.grains.clear();
        self.auditioned = None;
    }
}
