//! The thread that decodes for the preview. A sound that is playing never waits for a whole file.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::sync::{Arc, OnceLock, Weak};

use cuewire_runtime::tooling::Decoder;

use super::clip::{Clip, Read, Reading};
use crate::jobs::Job;

/// Empty while its file is read; then the clip, if it could be.
pub(super) type Loading = OnceLock<Option<Arc<Clip>>>;

pub(super) struct Wanted {
    pub key: String,
    pub file: PathBuf,
    pub slot: Weak<Loading>,
}

enum Request {
    File(Wanted),
    Piece(Weak<Clip>, usize),
}

/// The thread ends when the last of these is dropped.
#[derive(Clone)]
pub(super) struct Loader(Sender<Request>);

impl Loader {
    /// `on_read` gets each file's key once its slot is set.
    /// The job has no results, and ends early only if it crashes.
    pub fn start(on_read: impl Fn(String) + Send + 'static) -> (Self, Job<()>) {
        let (sender, requests) = mpsc::channel();
        (Self(sender), Job::stream("Reading sounds", |_| serve(requests, on_read)))
    }

    /// Whether it will be read.
    pub fn read(&self, wanted: Wanted) -> bool {
        self.0.send(Request::File(wanted)).is_ok()
    }

    pub fn load_piece(&self, clip: &Arc<Clip>, number: usize) {
        _ = self.0.send(Request::Piece(Arc::downgrade(clip), number));
    }
}

fn serve(requests: Receiver<Request>, on_read: impl Fn(String)) {
    let mut queue = VecDeque::<(Wanted, Option<Reading>)>::new();
    loop {
        let request = match queue.is_empty() {
            true => requests.recv().map_err(TryRecvError::from),
            false => requests.try_recv(),
        };
        match request {
            Ok(Request::File(wanted)) => queue.push_back((wanted, None)),
            Ok(Request::Piece(clip, number)) => clip.upgrade().iter().for_each(|c| c.load(number)),
            Err(TryRecvError::Disconnected) => return,
            Err(TryRecvError::Empty) => {
                let Some((wanted, reading)) = queue.pop_front() else { continue };
                let Some(slot) = wanted.slot.upgrade() else { continue };
                let open = || wanted.file.is_file().then(|| Decoder::open(&wanted.file).ok())?;
                let reading = reading.or_else(|| open().map(Reading::new));
                let clip = match reading.map_or(Read::Failed, Reading::advance) {
                    Read::InPart(reading) => {
                        // A long file lets the others go first.
                        let place = if reading.is_long() { queue.len() } else { 0 };
                        queue.insert(place, (wanted, Some(reading)));
                        continue;
                    }
                    Read::Whole(clip) => Some(Arc::new(clip)),
                    Read::Failed => None,
                };
                _ = slot.set(clip);
                on_read(wanted.key);
            }
        }
    }
}
