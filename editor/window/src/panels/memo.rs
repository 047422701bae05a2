//! What a panel works out from the project, kept until that changes.

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::doc::Bundle;
use cuewire_tools::jobs::{Job, Update};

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
pub struct BackgroundMemo<K, V> {
    begun_for: Option<K>,
    running: Option<Job<V>>,
}

impl<K, V> Default for BackgroundMemo<K, V> {
    fn default() -> Self {
        Self { begun_for: None, running: None }
    }
}

impl<K: PartialEq, V: Send + 'static> BackgroundMemo<K, V> {
    /// Whether the last result was for such a key, and no other is on its way.
    pub fn has_done(&self, is_it: impl FnOnce(&K) -> bool) -> bool {
        self.running.is_none() && self.begun_for.as_ref().is_some_and(is_it)
    }

    /// Returns a result that is new. Call it in each frame; `work` is asked for if `key` is new.
    /// Work that crashes fails once, under `title`, and is not begun again for the same key.
    pub fn poll<W: FnOnce() -> V + Send + 'static>(
        &mut self,
        ctx: &egui::Context,
        bundle: &Bundle,
        title: &str,
        key: K,
        work: impl FnOnce() -> W,
    ) -> Outcome<Option<V>> {
        if self.running.is_none() && self.begun_for.as_ref() != Some(&key) {
            self.begun_for = Some(key);
            let work = work();
            if !is_large(bundle) {
                ctx.request_repaint();
                return Ok(Some(work()));
            }
            self.running = Some(Job::start(title, |_| work()));
        }
        let Some(job) = &self.running else { return Ok(None) };
        ctx.request_repaint_after_secs(0.03);
        let outcome = match job.poll() {
            Update::Pending => return Ok(None),
            Update::Result(value) => Ok(Some(value)),
            Update::Crashed(crash) => Err(crash),
            Update::Ended => Ok(None),
        };
        self.running = None;
        outcome
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use cuewire_shared::doc::Scene;

    use super::*;

    #[test]
    fn a_panic_is_reported_once_and_the_next_key_is_worked_on() {
        let (mut scene, mut bundle) = (Scene::default(), Bundle::default());
        scene.steps.extend((0..=LARGE).map(|n| (format!("s{n}").into(), Arc::default())));
        bundle.scenes.insert("main".into(), Arc::new(scene));
        let (ctx, mut memo) = (egui::Context::default(), BackgroundMemo::default());
        let mut finish = |key: u32| loop {
            let work = move || 12_u32.checked_div(key).expect("no zero");
            let outcome = memo.poll(&ctx, &bundle, "Dividing", key, || work);
            if memo.has_done(|done| *done == key) {
                break outcome.map_err(|crash| crash.message);
            }
            std::thread::yield_now();
        };
        assert_eq!(finish(0), Err("Dividing failed: no zero".into()));
        assert_eq!(finish(0), Ok(None));
        assert_eq!(finish(3), Ok(Some(4)));
    }
}
