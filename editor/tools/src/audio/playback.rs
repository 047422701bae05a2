//! One playing of a clip, on the device's thread. Its level always glides, so it never clicks.

use std::num::NonZero;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use cuewire_runtime::Time;

use super::clip::{Clip, Piece};
use super::clips::Slot;
use super::loader::Loader;

/// How many pieces of a long clip are asked for beyond the one that plays.
const PIECES_AHEAD: usize = 2;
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
    /// The playback waits in silence while this is loading.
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

    /// With no `loader`, the playback reads the parts of a long clip itself.
    pub(super) fn start(self, rate: NonZero<u32>, loader: Option<Loader>) -> (Playback, Handle) {
        let Self { from, volume, length, .. } = self;
        let (shared_volume, speed, position, stopped) = Default::default();
        let playing =
            Arc::new(Playing { cue: self, volume: shared_volume, speed, position, stopped });
        playing.position.set(from.as_secs_f64());
        let handle = Handle(playing.clone());
        handle.steer(volume, 1.0);
        let playback = Playback {
            playing,
            tick: f64::from(rate.get()).recip(),
            loader,
            level: if from == Time::ZERO && length.is_none() { volume } else { 0.0 },
            seconds_left: length.map_or(f64::INFINITY, Time::as_secs_f64),
            piece: None,
            asked_from: None,
        };
        (playback, handle)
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

pub(super) struct Playback {
    playing: Arc<Playing>,
    /// The seconds from one frame of the output to the next.
    tick: f64,
    /// Without one, the voice reads a long clip itself.
    loader: Option<Loader>,
    level: f64,
    seconds_left: f64,
    piece: Option<Piece>,
    /// The first of the pieces that the loader was last asked for.
    asked_from: Option<usize>,
}

impl Playback {
    /// `None` once it is over.
    pub fn next_frame(&mut self) -> Option<[f32; 2]> {
        let (looped, tick) = (self.playing.cue.looped, self.tick);
        let is_ending = self.playing.stopped.load(Relaxed) || self.seconds_left <= 0.0;
        let waiting = (!is_ending).then_some([0.0; 2]);
        let Some(clip) = self.playing.cue.slot.get() else { return waiting };
        let clip = clip.as_ref()?;
        if is_ending && self.level <= 0.0 {
            return None;
        }
        let mut position = self.playing.position.get();
        if looped {
            position %= clip.seconds();
        }
        if !self.piece.as_ref().is_some_and(|piece| piece.holds(position)) {
            let number = clip.number_at(position)?;
            self.piece = self.fetch(&clip.clone(), number);
        }
        let Some(piece) = &self.piece else { return waiting };
        let wanted = if is_ending { 0.0 } else { self.playing.volume.get() };
        self.level += (wanted - self.level).clamp(-tick / GLIDE, tick / GLIDE);
        self.seconds_left -= tick;
        self.playing.position.set(position + tick * self.playing.speed.get());
        Some(piece.frame_at(position).map(|sample| sample * self.level as f32))
    }

    fn fetch(&mut self, clip: &Arc<Clip>, number: usize) -> Option<Piece> {
        let looped = self.playing.cue.looped;
        match &self.loader {
            None => clip.load(number),
            Some(loader) if self.asked_from.replace(number) != Some(number) => {
                let coming = std::iter::successors(Some(number), |n| clip.number_after(*n, looped));
                coming.take(1 + PIECES_AHEAD).for_each(|number| loader.load_piece(clip, number));
            }
            Some(_) => {}
        }
        clip.piece(number, looped)
    }
}
