//! What a panel works out from the project, kept until that changes.

use std::thread::JoinHandle;

use cuewire_shared::doc::Bundle;

/// Beyond this many steps and translations, a walk over all of them takes more than a frame.
const LARGE: usize = 2000;

pub fn is_large(bundle: &Bundle) -> bool {
    let steps = bundle.scenes.values().map(|scene| scene.steps.len());
    let translations = bundle.strings.values().map(|strings| strings.texts.len());
    let mut sum = 0;
    steps.chain(translations).any(|count| {
        sum += count;
        sum > LARGE
    })
}

/// A value, and the key that it was made for.
pub struct Memo<K, V>(Option<(K, V)>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(None)
    }
}

impl<K: PartialEq, V> Memo<K, V> {
    pub fn get(&mut self, key: K, make: impl FnOnce() -> V) -> &V {
        self.0.take_if(|(known, _)| *known != key);
        &self.0.get_or_insert_with(|| (key, make())).1
    }
}

/// Work over the whole project. For a large one it is done on another thread, one piece at a
/// time, while the panel goes on showing the last result.
pub struct Worker<K, V> {
    begun_for: Option<K>,
    running: Option<JoinHandle<V>>,
}

impl<K, V> Default for Worker<K, V> {
    fn default() -> Self {
        Self { begun_for: None, running: None }
    }
}

impl<K: PartialEq, V: Send + 'static> Worker<K, V> {
    /// Whether the last result was for such a key, and no other is on its way.
    pub fn has_done(&self, is_it: impl FnOnce(&K) -> bool) -> bool {
        self.running.is_none() && self.begun_for.as_ref().is_some_and(is_it)
    }

    /// Returns a result that is new. Call it in each frame; `work` is asked for if `key` is new.
    pub fn poll<W: FnOnce() -> V + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        bundle: &Bundle,
        key: K,
        work: impl FnOnce() -> W,
    ) -> Option<V> {
        if self.running.is_none() && self.begun_for.as_ref() != Some(&key) {
            self.begun_for = Some(key);
            if !is_large(bundle) {
                ctx.request_repaint();
                return Some(work()());
            }
            self.running = std::thread::Builder::new().spawn(work()).ok();
        }
        if self.running.is_some() {
            ctx.request_repaint_after_secs(0.03);
        }
        self.running.take_if(|thread| thread.is_finished())?.join().ok()
    }
}
