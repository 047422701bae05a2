//! One playing of a clip, on the device's thread. Its level always glides, so it never clicks.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use cuewire_runtime::Time;
use rodio::mixer::Mixer;
use rodio::{ChannelCount, SampleRate, Source};

use super::clips::Slot;

pub const STEREO: ChannelCount = NonZero::<u16>::MIN.saturating_add(1);
/// The seconds that the level takes from 0 to 1.
const GLIDE: f64 = 0.006;

#[derive(Default)]
struct SharedNumber(AtomicU64);

impl SharedNumber {
    fn get(&self) -> f64 {
        f64::from_bits(self.0.load(Relaxed))
    }

    fn set(&self, number: f64) {
        self.0.store(number.to_bits(), Relaxed);
    }
}

/// What the two threads share.
struct Playing {
    cue: Cue,
    volume: SharedNumber,
    speed: SharedNumber,
    /// In seconds of the clip.
    position: SharedNumber,
    stopped: AtomicBool,
}

pub struct Cue {
    /// The voice waits in silence while this is loading.
    pub slot: Slot,
    pub from: Time,
    pub looped: bool,
    pub volume: f64,
    /// It fades out after this long.
    pub length: Option<Time>,
}

impl Cue {
    pub fn whole(slot: Slot) -> Self {
        Self { slot, from: Time::ZERO, looped: false, volume: 1.0, length: None }
    }

    pub fn play(self, (mixer, rate): &(Mixer, SampleRate)) -> Handle {
        let Self { from, volume, length, .. } = self;
        let (shared_volume, speed, position, stopped) = Default::default();
        let playing =
            Arc::new(Playing { cue: self, volume: shared_volume, speed, position, stopped });
        playing.position.set(from.as_secs_f64());
        let handle = Handle(playing.clone());
        handle.steer(volume, 1.0);
        mixer.add(Voice {
            playing,
            rate: *rate,
            level: if from == Time::ZERO && length.is_none() { volume } else { 0.0 },
            seconds_left: length.map_or(f64::INFINITY, Time::as_secs_f64),
            right: None,
        });
        handle
    }
}

/// Steers a voice, which fades out when this is dropped.
pub struct Handle(Arc<Playing>);

impl Handle {
    pub fn steer(&self, volume: f64, speed: f64) {
        self.0.volume.set(volume);
        self.0.speed.set(speed);
    }

    pub fn plays(&self, slot: &Slot, looped: bool) -> bool {
        Arc::ptr_eq(&self.0.cue.slot, slot) && self.0.cue.looped == looped
    }

    /// How far the voice is from `offset`; in a loop, the shorter way round.
    pub fn distance_to(&self, offset: Time) -> Time {
        let apart = Time::from_secs_f64((self.0.position.get() - offset.as_secs_f64()).abs());
        match self.0.cue.slot.get() {
            Some(Some(clip)) if self.0.cue.looped => apart.min(clip.length() - apart),
            _ => apart,
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        self.0.stopped.store(true, Relaxed);
    }
}

struct Voice {
    playing: Arc<Playing>,
    rate: SampleRate,
    level: f64,
    seconds_left: f64,
    /// The second sample of the present frame.
    right: Option<f32>,
}

impl Voice {
    fn next_frame(&mut self) -> Option<[f32; 2]> {
        let (playing, tick) = (&*self.playing, f64::from(self.rate.get()).recip());
        let is_ending = playing.stopped.load(Relaxed) || self.seconds_left <= 0.0;
        let Some(clip) = playing.cue.slot.get() else { return (!is_ending).then_some([0.0; 2]) };
        let clip = clip.as_ref()?;
        if is_ending && self.level <= 0.0 {
            return None;
        }
        let wanted = if is_ending { 0.0 } else { playing.volume.get() };
        self.level += (wanted - self.level).clamp(-tick / GLIDE, tick / GLIDE);
        self.seconds_left -= tick;
        let mut position = playing.position.get();
        if playing.cue.looped {
            position %= clip.seconds();
        }
        let [left, right] = clip.frame_at(position, playing.cue.looped)?;
        playing.position.set(position + tick * playing.speed.get());
        Some([left * self.level as f32, right * self.level as f32])
    }
}

impl Iterator for Voice {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.next_frame()?;
            self.right = Some(right);
            Some(left)
        })
    }
}

impl Source for Voice {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> ChannelCount {
        STEREO
    }

    fn sample_rate(&self) -> SampleRate {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}
