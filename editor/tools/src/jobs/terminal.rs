use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::Progress;
use super::interrupt::tidying_if_interrupted;

const CELLS: usize = 30;
const REDRAWN_EVERY: Duration = Duration::from_millis(150);

/// Does the work on this thread, under a bar if standard error is a terminal. Ctrl+C cancels it.
pub fn in_terminal<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return tidying_if_interrupted(progress, work);
    }
    std::thread::scope(|scope| {
        let (_working, ended) = mpsc::channel::<()>();
        _ = std::thread::Builder::new().spawn_scoped(scope, move || {
            while ended.recv_timeout(REDRAWN_EVERY) == Err(RecvTimeoutError::Timeout) {
                _ = write!(io::stderr(), "\r{}", bar(title, progress.share()));
            }
            _ = write!(io::stderr(), "\r{}\r", " ".repeat(bar(title, 0.0).chars().count()));
        });
        tidying_if_interrupted(progress, work)
    })
}

fn bar(title: &str, share: f32) -> String {
    let filled = "#".repeat((share * CELLS as f32) as usize);
    format!("{title} [{filled:-<CELLS$}] {:3.0}%", share * 100.0)
}
