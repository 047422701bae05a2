//! Lets work on the command line take its temporary files away before a signal ends the program.

use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::progress::Progress;

/// Ctrl+C or a request to end cancels `work`, and then ends the program as it would have at once.
pub fn tidying_if_interrupted<T>(progress: &Progress, work: impl FnOnce(&Progress) -> T) -> T {
    let (is_over, caught) = (Arc::<AtomicBool>::default(), Arc::<AtomicUsize>::default());
    for signal in [SIGINT, SIGTERM] {
        // A handler cannot be taken away again, so it is told when to act as if there were none.
        // If none can be set, the next run removes the files.
        _ = flag::register_conditional_default(signal, is_over.clone())
            .and_then(|_| flag::register_usize(signal, caught.clone(), signal as usize))
            .and_then(|_| flag::register(signal, progress.cancel_flag()));
    }
    let result = work(progress);
    is_over.store(true, SeqCst);
    if let signal @ 1.. = caught.load(SeqCst) {
        _ = low_level::emulate_default_handler(signal as i32);
    }
    result
}
