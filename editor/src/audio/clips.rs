//! Sound files, decoded whole on a thread of their own.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::time::Duration;

use cuewire_runtime::Time;
use cuewire_runtime::tooling::{Samples, decode};

use crate::cache::{Cache, Weighed};

const BUDGET: usize = 512 << 20;
/// A clip that was asked for this recently is on screen or sounding.
const IN_USE: Duration = Duration::from_secs(2);
/// Each level of peaks sums up this many values of the one below.
const FAN: usize = 16;

/// Empty while its file is decoded; then the clip, if it could be read.
pub(super) type Slot = Arc<Loading>;
type Loading = OnceLock<Option<Arc<Clip>>>;

impl Weighed for Slot {
    fn bytes(&self) -> usize {
        self.get()
            .and_then(Option::as_ref)
            .map_or(0, |clip| size_of_val(&clip.samples.interleaved[..]))
    }
}

pub struct Clips {
    root: PathBuf,
    cache: Cache<String, Slot>,
    requests: mpsc::Sender<(PathBuf, Weak<Loading>)>,
    /// Whether a clip has come in since the cache was last weighed.
    has_grown: Arc<AtomicBool>,
}

impl Clips {
    /// `on_loaded` is called from another thread after each file, read or not.
    pub fn new(root: &Path, on_loaded: impl Fn() + Send + Sync + 'static) -> Self {
        let (requests, queue) = mpsc::channel::<(PathBuf, Weak<Loading>)>();
        let has_grown = Arc::new(AtomicBool::new(false));
        let grown = has_grown.clone();
        // Without the thread, each request fails and its clip counts as unreadable.
        _ = std::thread::Builder::new().name("clips".into()).spawn(move || {
            for (path, slot) in queue {
                let Some(slot) = slot.upgrade() else { continue };
                let samples = path.is_file().then(|| decode(&path).ok()).flatten();
                _ = slot.set(samples.and_then(Clip::new).map(Arc::new));
                grown.store(true, Ordering::Relaxed);
                on_loaded();
            }
        });
        Self { root: root.to_owned(), cache: Cache::new(BUDGET, IN_USE), requests, has_grown }
    }

    /// `None` while the file is decoded, and if it cannot be.
    pub fn get(&mut self, path: &str) -> Option<Arc<Clip>> {
        self.slot(path).get()?.clone()
    }

    /// Returns once the file is decoded, or found unreadable.
    pub fn wait_for(&mut self, path: &str) {
        self.slot(path).wait();
    }

    /// Reads each file again when it is next asked for.
    pub fn forget(&mut self) {
        self.cache.clear();
    }

    pub(super) fn loaded(&mut self, path: &str) -> Option<Slot> {
        Some(self.slot(path)).filter(|slot| matches!(slot.get(), Some(Some(_))))
    }

    pub(super) fn slot(&mut self, path: &str) -> Slot {
        let key = path.to_owned();
        let slot = self.cache.get(&key).unwrap_or_else(|| {
            let slot = Slot::default();
            let file = cuewire_runtime::tooling::inside(&self.root, path);
            if !file.is_ok_and(|file| self.requests.send((file, Arc::downgrade(&slot))).is_ok()) {
                _ = slot.set(None);
            }
            self.cache.insert(key, slot)
        });
        if self.has_grown.swap(false, Ordering::Relaxed) {
            self.cache.make_room(0);
        }
        slot
    }
}

/// A decoded sound, never empty.
pub struct Clip {
    samples: Samples,
    frames: usize,
    /// The peak of each [`FAN`] samples, then of each [`FAN`] of those, and so on.
    peaks: Vec<Vec<f32>>,
}

fn loudest(values: &[f32]) -> f32 {
    values.iter().fold(0.0, |peak, value| peak.max(value.abs()))
}

impl Clip {
    fn new(samples: Samples) -> Option<Self> {
        let frames = samples.interleaved.len().checked_div(samples.channels).filter(|n| *n > 0)?;
        let coarser = |values: &[f32]| values.chunks(FAN).map(loudest).collect::<Vec<_>>();
        let first = Some(coarser(&samples.interleaved));
        let peaks =
            std::iter::successors(first, |below| (below.len() > FAN).then(|| coarser(below)));
        Some(Self { peaks: peaks.collect(), frames, samples })
    }

    pub fn length(&self) -> Time {
        Time::from_secs_f64(self.seconds())
    }

    pub(super) fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.samples.rate)
    }

    /// The largest sample from `from` up to `to`, in a time that hardly grows with the span.
    pub fn peak(&self, from: Time, to: Time) -> f32 {
        let Samples { rate, channels, interleaved } = &self.samples;
        let frame = |time: Time| (time.as_secs_f64() * f64::from(*rate)).min(self.frames as f64);
        let (mut from, mut to) =
            (frame(from) as usize * channels, frame(to).ceil() as usize * channels);
        let (mut peak, mut level) = (0.0_f32, interleaved);
        // Takes the ragged ends at each level, and leaves the whole groups to the next.
        for coarser in &self.peaks {
            let (first, last) = (from.div_ceil(FAN), to / FAN);
            if first >= last {
                break;
            }
            peak =
                peak.max(loudest(&level[from..first * FAN])).max(loudest(&level[last * FAN..to]));
            (from, to, level) = (first, last, coarser);
        }
        peak.max(loudest(level.get(from..to).unwrap_or_default()))
    }

    /// Left and right at a time between two frames; `None` past the end.
    pub(super) fn frame_at(&self, seconds: f64, looped: bool) -> Option<[f32; 2]> {
        let Samples { rate, channels, interleaved } = &self.samples;
        let exact = seconds * f64::from(*rate);
        let (this, share) = (exact as usize, exact.fract() as f32);
        if this >= self.frames && !looped {
            return None;
        }
        let next = if looped { (this + 1) % self.frames } else { (this + 1).min(self.frames - 1) };
        let channel = |channel: usize| {
            let a = interleaved[this % self.frames * channels + channel];
            a + (interleaved[next * channels + channel] - a) * share
        };
        Some([channel(0), channel(1.min(channels - 1))])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_peak_is_that_of_the_samples_in_its_span() {
        let interleaved: Vec<_> =
            (0..20_002).map(|n| (n as f32 * 0.37).sin() * (n % 977) as f32).collect();
        let samples = Samples { rate: 1024, channels: 2, interleaved: interleaved.clone() };
        let clip = Clip::new(samples).unwrap();
        // Sixteen frames are a whole number of microseconds.
        let time = |sixteens: i64| Time::from_micros(sixteens * 15_625);
        for (from, to) in (-3..640).step_by(7).flat_map(|a| [0, 1, 9, 130, 900].map(|n| (a, a + n)))
        {
            let [a, b] = [from, to].map(|n| (n.max(0) as usize * 32).min(interleaved.len()));
            assert_eq!(
                clip.peak(time(from), time(to)),
                loudest(&interleaved[a..b]),
                "{from}..{to}"
            );
        }
        assert_eq!(clip.peak(time(50), time(10)), 0.0);
    }
}
