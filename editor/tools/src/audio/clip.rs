//! A sound that can be played from any time: held whole if it is short, and else read as it plays.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use cuewire_runtime::Time;
use cuewire_runtime::tooling::{Decoder, Samples};
use cuewire_shared::limits;

use super::waveform::{Peaks, Waveform};

/// A clip with more samples is streamed. This is about three minutes of stereo.
const MOST_SAMPLES_HELD: usize = 1 << 24;
/// How many pieces a streamed clip keeps: enough for several voices, and what each plays next.
const RECENT_PIECES: usize = 16;

/// What is known of a piece without its samples.
#[derive(Clone, Copy)]
struct Outline {
    /// In seconds of the clip.
    start: f64,
    end: f64,
    first_frame: [f32; 2],
}

enum Store {
    Whole(Vec<Arc<Samples>>),
    Streamed { decoder: Mutex<Decoder>, recent: Mutex<VecDeque<(usize, Arc<Samples>)>> },
}

/// Never empty.
pub struct Clip {
    outlines: Vec<Outline>,
    store: Store,
    pub(super) waveform: Arc<Waveform>,
}

/// A second or two of a clip.
pub(super) struct Piece {
    outline: Outline,
    samples: Arc<Samples>,
    frame_after: Option<[f32; 2]>,
}

fn stereo_frame(samples: &Samples, frame: usize) -> Option<[f32; 2]> {
    let at = frame * samples.channels;
    let frame = samples.interleaved.get(at..at + samples.channels)?;
    Some([*frame.first()?, *frame.last()?])
}

impl Piece {
    pub fn holds(&self, seconds: f64) -> bool {
        (self.outline.start..self.outline.end).contains(&seconds)
    }

    /// Left and right at a time between two frames.
    pub fn frame_at(&self, seconds: f64) -> [f32; 2] {
        let exact = (seconds - self.outline.start) * f64::from(self.samples.rate);
        let frame = |frame| stereo_frame(&self.samples, frame).or(self.frame_after);
        let this = frame(exact as usize).unwrap_or_default();
        let next = frame(exact as usize + 1).unwrap_or(this);
        [0, 1].map(|side| this[side] + (next[side] - this[side]) * exact.fract() as f32)
    }
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Clip {
    pub fn length(&self) -> Time {
        self.waveform.length()
    }

    /// Roughly the most memory that its samples take.
    pub fn bytes(&self) -> usize {
        match &self.store {
            Store::Whole(pieces) => pieces.iter().map(|p| size_of_val(&p.interleaved[..])).sum(),
            Store::Streamed { .. } => RECENT_PIECES << 20,
        }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.outlines.last().map_or(0.0, |last| last.end)
    }

    /// The number of the piece that holds a time; `None` past the end.
    pub(super) fn number_at(&self, seconds: f64) -> Option<usize> {
        Some(self.outlines.partition_point(|outline| outline.end <= seconds))
            .filter(|number| *number < self.outlines.len())
    }

    pub(super) fn number_after(&self, number: usize, looped: bool) -> Option<usize> {
        Some(number + 1).filter(|next| *next < self.outlines.len()).or(looped.then_some(0))
    }

    /// `None` until [`Self::load`] has brought it into memory. It never waits for the disk.
    pub(super) fn piece(&self, number: usize, looped: bool) -> Option<Piece> {
        let samples = match &self.store {
            Store::Whole(pieces) => pieces.get(number)?.clone(),
            Store::Streamed { recent, .. } => {
                locked(recent).iter().find(|(held, _)| *held == number)?.1.clone()
            }
        };
        let frame_after = self.number_after(number, looped).map(|n| self.outlines[n].first_frame);
        Some(Piece { outline: self.outlines[number], samples, frame_after })
    }

    /// A piece that the file no longer has is silent.
    pub(super) fn load(&self, number: usize) {
        if let Store::Streamed { decoder, recent } = &self.store
            && self.piece(number, false).is_none()
        {
            let samples = Arc::new(locked(decoder).piece_again(number).unwrap_or_default());
            let mut recent = locked(recent);
            recent.truncate(RECENT_PIECES - 1);
            recent.push_front((number, samples));
        }
    }
}

/// A file's first reading, from end to end, which can be set aside after any piece.
pub(super) struct Reading {
    decoder: Decoder,
    outlines: Vec<Outline>,
    peaks: Peaks,
    /// Empty once there are too many samples to hold.
    held: Vec<Arc<Samples>>,
    samples: usize,
}

pub(super) enum Read {
    InPart(Reading),
    Whole(Clip),
    Failed,
}

impl Reading {
    pub fn new(decoder: Decoder) -> Self {
        Self {
            decoder,
            outlines: Vec::new(),
            peaks: Peaks::default(),
            held: Vec::new(),
            samples: 0,
        }
    }

    pub fn is_long(&self) -> bool {
        self.samples > MOST_SAMPLES_HELD
    }

    pub fn advance(mut self) -> Read {
        match self.decoder.next_piece() {
            Ok(Some(piece)) if self.decoder.length() <= limits::SOUND => {
                self.add(piece);
                Read::InPart(self)
            }
            Ok(None) => Read::Whole(self.finish()),
            Ok(Some(_)) | Err(_) => Read::Failed,
        }
    }

    fn add(&mut self, mut piece: Samples) {
        let start = self.outlines.last().map_or(0.0, |last| last.end);
        let first_frame = stereo_frame(&piece, 0).unwrap_or_default();
        self.outlines.push(Outline { start, end: start + piece.seconds(), first_frame });
        self.peaks.add(start, &piece);
        self.samples += piece.interleaved.len();
        if self.is_long() {
            self.held.clear();
        } else {
            piece.interleaved.shrink_to_fit();
            self.held.push(Arc::new(piece));
        }
    }

    fn finish(self) -> Clip {
        let (is_long, length) = (self.is_long(), self.decoder.length());
        let store = match is_long {
            true => Store::Streamed { decoder: self.decoder.into(), recent: Mutex::default() },
            false => Store::Whole(self.held),
        };
        Clip { outlines: self.outlines, store, waveform: Arc::new(self.peaks.finish(length)) }
    }
}
