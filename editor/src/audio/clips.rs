//! Sound files, decoded whole on a thread of their own.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::time::Duration;

use cuewire_runtime::Time;
use cuewire_runtime::tooling::{Samples, TOO_LONG_TO_DECODE, decode};
use cuewire_shared::Mistake;

use super::Waveform;
use crate::cache::{Cache, Weighed};

const BUDGET: usize = 512 << 20;
const WAVEFORMS_BUDGET: usize = 64 << 20;
/// A clip that was asked for this recently is on screen or sounding.
const IN_USE: Duration = Duration::from_secs(2);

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

impl Weighed for Arc<Waveform> {
    fn bytes(&self) -> usize {
        Waveform::bytes(self)
    }
}

pub struct Clips {
    root: PathBuf,
    cache: Cache<String, Slot>,
    /// Apart from the clips, or a timeline full of music would hold all of its samples.
    waveforms: Cache<String, Arc<Waveform>>,
    requests: mpsc::Sender<(String, PathBuf, Weak<Loading>)>,
    /// The clips that have come in since the cache was last weighed.
    arrivals: mpsc::Receiver<String>,
    too_long: mpsc::Receiver<String>,
    warned_of: BTreeSet<String>,
}

impl Clips {
    /// `on_loaded` is called from another thread after each file, read or not.
    pub fn new(root: &Path, on_loaded: impl Fn() + Send + Sync + 'static) -> Self {
        let (requests, queue) = mpsc::channel::<(String, PathBuf, Weak<Loading>)>();
        let (arrived, arrivals) = mpsc::channel();
        let (found_too_long, too_long) = mpsc::channel();
        // Without the thread, each request fails and its clip counts as unreadable.
        _ = std::thread::Builder::new().name("clips".into()).spawn(move || {
            for (key, path, slot) in queue {
                let Some(slot) = slot.upgrade() else { continue };
                let samples = path.is_file().then(|| decode(&path));
                // Before the slot is set, so that whoever waits for it has the warning too.
                if matches!(&samples, Some(Err(why)) if why == TOO_LONG_TO_DECODE) {
                    _ = found_too_long.send(key.clone());
                }
                _ = slot.set(samples.and_then(Result::ok).and_then(Clip::new).map(Arc::new));
                _ = arrived.send(key);
                on_loaded();
            }
        });
        let (cache, waveforms) = (Cache::new(BUDGET, IN_USE), Cache::new(WAVEFORMS_BUDGET, IN_USE));
        let warned_of = BTreeSet::new();
        Self { root: root.to_owned(), cache, waveforms, requests, arrivals, too_long, warned_of }
    }

    /// `None` while the file is decoded, and if it cannot be.
    pub fn get(&mut self, path: &str) -> Option<Arc<Clip>> {
        self.slot(path).get()?.clone()
    }

    /// `None` as for [`Self::get`].
    pub fn waveform(&mut self, path: &str) -> Option<Arc<Waveform>> {
        let key = path.to_owned();
        self.waveforms.get(&key).or_else(|| {
            let waveform = self.get(path)?.waveform.clone();
            Some(self.waveforms.insert(key, waveform))
        })
    }

    /// Lets go of what is over budget and no longer in use.
    pub fn trim(&mut self) {
        self.arrivals.try_iter().for_each(|key| self.cache.weigh_again(&key));
        self.cache.make_room(0);
    }

    /// Returns once the file is decoded, or found unreadable.
    pub fn wait_for(&mut self, path: &str) {
        self.slot(path).wait();
    }

    /// Names the clips that are too long to decode, each only once. No check finds these, since
    /// a game may well stream them.
    pub fn take_warning(&mut self) -> Option<Mistake> {
        let new = self.too_long.try_iter().filter(|path| self.warned_of.insert(path.clone()));
        let names: Vec<_> = new.map(|path| format!("`{path}`")).collect();
        let verb = match names.len() {
            0 => return None,
            1 => "is",
            _ => "are",
        };
        let cause =
            format!("{} {verb} too long to be heard in the preview or a video", names.join(", "));
        Some(Mistake::new(cause, "cut it into parts, or loop a shorter one"))
    }

    /// Reads each file again when it is next asked for.
    pub fn forget(&mut self) {
        self.cache.clear();
        self.waveforms.clear();
    }

    pub(super) fn loaded(&mut self, path: &str) -> Option<Slot> {
        Some(self.slot(path)).filter(|slot| matches!(slot.get(), Some(Some(_))))
    }

    pub(super) fn slot(&mut self, path: &str) -> Slot {
        let key = path.to_owned();
        let slot = self.cache.get(&key).unwrap_or_else(|| {
            let slot = Slot::default();
            let file = cuewire_runtime::tooling::inside(&self.root, path);
            let ask = |file| self.requests.send((key.clone(), file, Arc::downgrade(&slot))).is_ok();
            if !file.is_ok_and(ask) {
                _ = slot.set(None);
            }
            self.cache.insert(key, slot)
        });
        self.trim();
        slot
    }
}

/// A decoded sound, never empty.
pub struct Clip {
    samples: Samples,
    frames: usize,
    waveform: Arc<Waveform>,
}

impl Clip {
    fn new(samples: Samples) -> Option<Self> {
        let frames = samples.interleaved.len().checked_div(samples.channels).filter(|n| *n > 0)?;
        let length = Time::from_secs_f64(frames as f64 / f64::from(samples.rate));
        Some(Self { waveform: Arc::new(Waveform::new(&samples, length)), frames, samples })
    }

    pub fn length(&self) -> Time {
        self.waveform.length()
    }

    pub(super) fn seconds(&self) -> f64 {
        self.frames as f64 / f64::from(self.samples.rate)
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

    /// A second of 16-bit mono at 8,000 Hz.
    fn wav() -> Vec<u8> {
        let format = [16, 0x1_0001, 8000, 16_000, 0x10_0002].map(u32::to_le_bytes).concat();
        let sizes = [16_036, 16_000].map(u32::to_le_bytes);
        [&b"RIFF"[..], &sizes[0], b"WAVEfmt ", &format, b"data", &sizes[1], &[64; 16_000]].concat()
    }

    #[test]
    fn clips_keep_to_their_budget_and_their_waveforms_outlast_them() {
        let (folder, (loaded, has_loaded)) = (tempfile::tempdir().unwrap(), mpsc::channel());
        let mut clips = Clips::new(folder.path(), move || _ = loaded.send(()));
        clips.cache = Cache::new(100_000, Duration::ZERO);
        clips.waveforms = Cache::new(20_000, Duration::ZERO);
        for path in (0..20).map(|n| format!("{n}.wav")) {
            std::fs::write(folder.path().join(&path), wav()).unwrap();
            clips.get(&path);
            has_loaded.recv().unwrap();
            assert!(clips.waveform(&path).is_some());
            clips.trim();
            assert!((32_000..=100_000).contains(&clips.cache.held_bytes()));
            assert!(clips.waveforms.held_bytes() <= 20_000);
        }
        assert!(clips.cache.get(&"14.wav".into()).is_none());
        assert_eq!(clips.waveform("14.wav").unwrap().length(), Time::from_secs(1));
    }
}
