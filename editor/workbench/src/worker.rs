//! Work on another thread, whose results the workbench takes in as they come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// When to stop waiting.
#[derive(Clone, Copy)]
pub(super) struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(patience: Duration) -> Self {
        Self(Instant::now().checked_add(patience))
    }

    fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

pub(super) enum Heard<T> {
    Result(T),
    Nothing,
    Ended,
}

/// Dropping it cancels the work.
pub(super) struct Worker<T> {
    results: Receiver<T>,
    is_wanted: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

pub(super) struct Outbox<T> {
    results: Sender<T>,
    is_wanted: Arc<AtomicBool>,
}

impl<T> Outbox<T> {
    pub fn is_wanted(&self) -> bool {
        self.is_wanted.load(Ordering::Relaxed)
    }

    pub fn send(&self, result: T) {
        // Nobody listens once the project is closed.
        drop(self.results.send(result));
    }
}

impl<T: Send + 'static> Worker<T> {
    pub fn start(work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let ((sender, results), is_wanted) = (mpsc::channel(), Arc::new(AtomicBool::new(true)));
        let outbox = Outbox { results: sender, is_wanted: is_wanted.clone() };
        Self { results, is_wanted, thread: Some(std::thread::spawn(move || work(&outbox))) }
    }
}

impl<T> Worker<T> {
    /// Asks the work to end soon. Until it has, no other should start, or threads would pile up.
    pub fn cancel(&self) {
        self.is_wanted.store(false, Ordering::Relaxed);
    }

    pub fn listen(&mut self, deadline: Deadline) -> Heard<T> {
        match self.results.recv_timeout(deadline.left()) {
            Ok(result) => Heard::Result(result),
            Err(RecvTimeoutError::Timeout) => Heard::Nothing,
            Err(RecvTimeoutError::Disconnected) => {
                if let Some(Err(panic)) = self.thread.take().map(JoinHandle::join) {
                    std::panic::resume_unwind(panic);
                }
                Heard::Ended
            }
        }
    }
}

impl<T> Drop for Worker<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
