//! Long work on the command line.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::interrupt::tidying_if_interrupted;
use super::job::Job;
use super::progress::Progress;

const CELLS: usize = 30;
const REDRAWN_EVERY: Duration = Duration::from_millis(150);

/// Does the work on this thread, under a bar if standard error is a terminal. Ctrl+C cancels it.
pub fn in_terminal<T>(title: &str, work: impl FnOnce(&Progress) -> T) -> T {
    let progress = &Progress::default();
    if !io::stderr().is_terminal() {
        return tidying_if_interrupted(progress, work);
    }
    let ((working, ended), title) = (mpsc::channel::<()>(), title.to_owned());
    let shown = progress.clone();
    let drawing = Job::start("Drawing the progress bar", move |_| {
        while ended.recv_timeout(REDRAWN_EVERY) == Err(RecvTimeoutError::Timeout) {
            _ = write!(io::stderr(), "\r{}", bar(&title, shown.share()));
        }
        _ = write!(io::stderr(), "\r{}\r", " ".repeat(bar(&title, 0.0).chars().count()));
    });
    let result = tidying_if_interrupted(progress, work);
    drop(working);
    drop(drawing.tidying_on_drop());
    result
}

fn bar(title: &str, share: f32) -> String {
    let filled = "#".repeat((share * CELLS as f32) as usize);
    format!("{title} [{filled:-<CELLS$}] {:3.0}%", share * 100.0)
}
