//! A project's sound files, read on a thread of their own and kept within a budget.

use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use cuewire_shared::diagnostic::Outcome;

use super::clip::Clip;
use super::loader::{Loader, Loading, Wanted};
use super::waveform::Waveform;
use crate::cache::{Cache, Weighed};
use crate::jobs::{Job, Update};

const BUDGET: usize = 512 << 20;
const WAVEFORMS_BUDGET: usize = 64 << 20;
/// A clip that was asked for this recently is on screen or sounding.
const IN_USE: Duration = Duration::from_secs(2);

pub(super) type Slot = Arc<Loading>;

impl Weighed for Slot {
    fn bytes(&self) -> usize {
        self.get().and_then(Option::as_ref).map_or(0, |clip| clip.bytes() + clip.waveform.bytes())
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
    pub(super) loader: Loader,
    loading: Job<()>,
    /// The clips that have come in since the cache was last weighed.
    arrivals: mpsc::Receiver<String>,
}

impl Clips {
    /// `on_loaded` is called from another thread after each file, read or not.
    pub fn new(root: &Path, on_loaded: impl Fn() + Send + Sync + 'static) -> Self {
        let (arrived, arrivals) = mpsc::channel();
        let (loader, loading) = Loader::start(move |key| {
            _ = arrived.send(key);
            on_loaded();
        });
        let (cache, waveforms) = (Cache::new(BUDGET, IN_USE), Cache::new(WAVEFORMS_BUDGET, IN_USE));
        Self { root: root.to_owned(), cache, waveforms, loader, loading, arrivals }
    }

    /// Fails, once, if reading has crashed. No file comes in after that.
    pub fn check(&self) -> Outcome<()> {
        match self.loading.poll() {
            Update::Crashed(crash) => Err(crash),
            Update::Pending | Update::Result(()) | Update::Ended => Ok(()),
        }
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

    /// Whether the file is still being read, which asking for it starts.
    pub(crate) fn is_loading(&mut self, path: &str) -> bool {
        self.slot(path).get().is_none()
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
            let ask = |file| {
                self.loader.read(Wanted { key: key.clone(), file, slot: Arc::downgrade(&slot) })
            };
            if !file.is_ok_and(ask) {
                _ = slot.set(None);
            }
            self.cache.insert(key, slot)
        });
        self.trim();
        slot
    }
}

#[cfg(test)]
mod tests {
    use cuewire_runtime::Time;

    use super::*;

    /// A second of 16-bit mono at 8,000 Hz.
    fn wav() -> Vec<u8> {
        let format = [16, 0x1_0001, 8000, 16_000, 0x10_0002].map(u32::to_le_bytes).concat();
        let sizes = [16_036, 16_000].map(u32::to_le_bytes);
        [&b"RIFF"[..], &sizes[0], b"WAVEfmt ", &format, b"data", &sizes[1], &[64; 16_000]].concat()
    }

    #[test]
    fn a_crash_while_reading_is_reported() {
        let folder = tempfile::tempdir().unwrap();
        let mut clips = Clips::new(folder.path(), || panic!("a fault"));
        clips.get("a.wav");
        let crash = std::iter::repeat_with(|| clips.check()).find_map(Result::err).unwrap();
        assert_eq!(crash.message, "Reading sounds failed: a fault");
        assert!(!clips.is_loading("b.wav"));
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
