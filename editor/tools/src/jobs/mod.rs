//! Long work, with progress and cancelling.
//!
//! The work is a function of a [`Progress`]. The command line calls it through [`in_terminal`],
//! and the window through `App::start_job`, which makes a [`Job`] of it.
//!
//! ```
//! use cuewire::jobs::{Cancelled, Progress};
//!
//! fn count(progress: &Progress) -> Result<(), Cancelled> {
//!     (0..10).try_for_each(|done| progress.report(done, 10))
//! }
//! let progress = Progress::default();
//! assert_eq!(count(&progress), Ok(()));
//! progress.cancel();
//! assert_eq!(count(&progress), Err(Cancelled));
//! ```

mod interrupt;
mod terminal;

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::mpsc::{self, Receiver, TryRecvError};
use std::task::Poll;
use std::time::Duration;

pub use terminal::in_terminal;

/// How long dropped work is given to stop its programs and take its files away.
const TIME_TO_TIDY: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

/// What the work and whoever waits for it tell each other.
#[derive(Clone, Debug, Default)]
pub struct Progress(Arc<Shared>);

#[derive(Debug, Default)]
struct Shared {
    /// The bits of an `f32`.
    share: AtomicU32,
    is_cancelled: Arc<AtomicBool>,
}

impl Progress {
    /// Says how far the work is, and fails if it should stop.
    pub fn report(&self, done: usize, total: usize) -> Result<(), Cancelled> {
        let share = (done as f32 / total.max(1) as f32).min(1.0);
        self.0.share.store(share.to_bits(), Relaxed);
        self.check()
    }

    pub fn check(&self) -> Result<(), Cancelled> {
        if self.is_cancelled() { Err(Cancelled) } else { Ok(()) }
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        f32::from_bits(self.0.share.load(Relaxed))
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed)
    }
}

/// Work on a thread of its own. Dropping it cancels the work.
pub struct Job<T> {
    progress: Progress,
    result: Receiver<T>,
}

impl<T: Send + 'static> Job<T> {
    pub fn start(work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let progress = Progress::default();
        let theirs = progress.clone();
        // Without a thread the sender is dropped, which `poll` reports.
        _ = std::thread::Builder::new()
            .name("job".into())
            .spawn(move || sender.send(work(&theirs)));
        Self { progress, result }
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Ready with `None` if the work died without a result.
    pub fn poll(&self) -> Poll<Option<T>> {
        match self.result.try_recv() {
            Err(TryRecvError::Empty) => Poll::Pending,
            result => Poll::Ready(result.ok()),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.progress.cancel();
        _ = self.result.recv_timeout(TIME_TO_TIDY);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dropping_a_job_stops_it_and_waits_for_it_to_tidy() {
        let (tidied, has_tidied) = mpsc::channel();
        let job = Job::start(move |progress| {
            while progress.report(1, 4).is_ok() {
                std::thread::yield_now();
            }
            tidied.send(progress.share())
        });
        assert!(job.poll().is_pending());
        drop(job);
        assert_eq!(has_tidied.try_recv(), Ok(0.25));
    }
}
