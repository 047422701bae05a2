//! Adds the voices up. Whoever pulls its frames, a sound card or a video, sets the pace.

use std::num::NonZero;
use std::sync::mpsc::{self, Receiver, Sender};

use super::voice::Voice;

/// What a voice does when the next part of a long clip is still on disk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pace {
    /// It is silent until another thread has read it, since a sound card cannot wait.
    Live,
    /// It reads it, and so loses no sample.
    Offline,
}

/// Where voices are sent to be mixed.
pub struct Output {
    pub(super) voices: Sender<Voice>,
    pub(super) rate: NonZero<u32>,
    pub(super) pace: Pace,
}

/// Samples without end, frame after frame.
pub struct Mixer {
    arrivals: Receiver<Voice>,
    voices: Vec<Voice>,
    is_mono: bool,
    /// The second sample of the present frame.
    right: Option<f32>,
}

impl Mixer {
    /// In stereo.
    pub fn new(rate: NonZero<u32>, pace: Pace) -> (Output, Self) {
        let (voices, arrivals) = mpsc::channel();
        let mixer = Self { arrivals, voices: Vec::new(), is_mono: false, right: None };
        (Output { voices, rate, pace }, mixer)
    }

    /// With one sample a frame, in which both sides are heard.
    pub fn into_mono(self) -> Self {
        Self { is_mono: true, ..self }
    }

    fn next_frame(&mut self) -> [f32; 2] {
        self.voices.extend(self.arrivals.try_iter());
        let mut sum = [0.0; 2];
        self.voices.retain_mut(|voice| {
            let frame = voice.next_frame();
            frame.inspect(|[left, right]| sum = [sum[0] + left, sum[1] + right]).is_some()
        });
        sum
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        self.right.take().or_else(|| {
            let [left, right] = self.next_frame();
            self.right = (!self.is_mono).then_some(right);
            Some(if self.is_mono { left.midpoint(right) } else { left })
        })
    }
}
