//! Work on a thread of its own, whose results are taken in as they come.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use cuewire_shared::diagnostic::Outcome;
use cuewire_shared::{Code, Diagnostic};

use super::progress::Progress;

/// How long dropped work is given to stop its programs and take its files away.
const TIME_TO_TIDY: Duration = Duration::from_secs(2);

/// When to stop waiting.
#[derive(Clone, Copy, Debug)]
pub struct Deadline(Option<Instant>);

impl Deadline {
    pub fn after(patience: Duration) -> Self {
        Self(Instant::now().checked_add(patience))
    }

    fn left(self) -> Duration {
        self.0.map_or(Duration::MAX, |end| end.saturating_duration_since(Instant::now()))
    }
}

/// What a job has to say.
#[must_use = "a crash has to be shown"]
#[derive(Debug, PartialEq, Eq)]
pub enum Update<T> {
    /// Nothing yet.
    Pending,
    Result(T),
    /// The work panicked, or got no thread. This comes once, after its results. Show it, and do
    /// not start the same work again until its input has changed.
    Crashed(Box<Diagnostic>),
    /// Nothing more will come.
    Ended,
}

/// The work's end of a job.
pub struct Outbox<T> {
    results: Sender<Outcome<T>>,
    progress: Progress,
}

impl<T> Outbox<T> {
    pub fn send(&self, result: T) {
        // Nobody listens once the job is dropped.
        drop(self.results.send(Ok(result)));
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// False once the job is cancelled or dropped.
    pub fn is_wanted(&self) -> bool {
        !self.progress.is_cancelled()
    }
}

/// Dropping it cancels the work.
pub struct Job<T> {
    results: Receiver<Outcome<T>>,
    progress: Progress,
    time_to_tidy: Duration,
}

impl<T: Send + 'static> Job<T> {
    /// Work with one result. `title` names it if it crashes, as in "Checking the project".
    pub fn start(title: &str, work: impl FnOnce(&Progress) -> T + Send + 'static) -> Self {
        Self::stream(title, |outbox| outbox.send(work(outbox.progress())))
    }

    /// Work that sends any number of results.
    pub fn stream(title: &str, work: impl FnOnce(&Outbox<T>) + Send + 'static) -> Self {
        let ((sender, results), progress) = (mpsc::channel(), Progress::default());
        let outbox = Outbox { results: sender.clone(), progress: progress.clone() };
        let name = title.replace('\0', "");
        let spawned = std::thread::Builder::new().name(name.clone()).spawn(move || {
            if let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(&outbox))) {
                drop(outbox.results.send(Err(crash(&name, message_of(&*panic)))));
            }
        });
        if let Err(error) = spawned {
            drop(sender.send(Err(crash(title, &error.to_string()))));
        }
        Self { results, progress, time_to_tidy: Duration::ZERO }
    }
}

impl<T> Job<T> {
    /// Makes dropping it wait a moment, for work that has programs to stop or files to remove.
    #[must_use]
    pub fn tidying_on_drop(mut self) -> Self {
        self.time_to_tidy = TIME_TO_TIDY;
        self
    }

    pub fn progress(&self) -> &Progress {
        &self.progress
    }

    /// Asks the work to end soon. Until it has, no other should take its place, or threads would
    /// pile up.
    pub fn cancel(&self) {
        self.progress.cancel();
    }

    /// Never waits.
    pub fn poll(&self) -> Update<T> {
        self.wait(Deadline::after(Duration::ZERO))
    }

    pub fn wait(&self, deadline: Deadline) -> Update<T> {
        match self.results.recv_timeout(deadline.left()) {
            Ok(Ok(result)) => Update::Result(result),
            Ok(Err(crash)) => Update::Crashed(crash),
            Err(RecvTimeoutError::Timeout) => Update::Pending,
            Err(RecvTimeoutError::Disconnected) => Update::Ended,
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.cancel();
        let deadline = Deadline::after(self.time_to_tidy);
        while !deadline.left().is_zero() && self.results.recv_timeout(deadline.left()).is_ok() {}
    }
}

/// Frees a value that is too large to free within a frame.
pub fn drop_in_background(value: impl Send + 'static) {
    drop(Job::start("Freeing memory", |_| drop(value)));
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no reason was given")
}

fn crash(title: &str, cause: &str) -> Box<Diagnostic> {
    let hint =
        "this is a fault in Cuewire: save your work, start it again, and report this message";
    Box::new(Diagnostic::new(Code::Internal, format!("{title} failed: {cause}"), hint))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn next<T>(job: &Job<T>) -> Update<T> {
        job.wait(Deadline::after(Duration::MAX))
    }

    #[test]
    fn results_come_one_after_another_while_the_work_goes_on() {
        let (ask, asked) = mpsc::channel();
        let job = Job::stream("Doubling", move |outbox| {
            asked.iter().for_each(|number: u32| outbox.send(number * 2));
        });
        for number in 1..4 {
            assert_eq!(job.poll(), Update::Pending);
            ask.send(number).unwrap();
            assert_eq!(next(&job), Update::Result(number * 2));
        }
        drop(ask);
        assert_eq!(next(&job), Update::Ended);
    }

    #[test]
    fn cancelled_work_still_gives_its_result() {
        let job = Job::start("Counting", |progress| {
            while progress.report(1, 4).is_ok() {
                std::thread::yield_now();
            }
            "stopped"
        });
        job.cancel();
        assert_eq!(next(&job), Update::Result("stopped"));
        assert_eq!(job.progress().share(), 0.25);
    }

    #[test]
    fn a_panic_is_reported_once_after_the_results_before_it() {
        let panics: [fn(); 2] =
            [|| panic!("no step 7"), || panic!("no step {}", std::hint::black_box(7))];
        for panic in panics {
            let job = Job::stream("Checking", move |outbox| {
                outbox.send(1);
                panic();
            });
            assert_eq!(next(&job), Update::Result(1));
            let Update::Crashed(crash) = next(&job) else { panic!("no crash was reported") };
            assert_eq!(
                (crash.code, &*crash.message),
                (Code::Internal, "Checking failed: no step 7")
            );
            assert_eq!(next(&job), Update::Ended);
        }
    }

    #[test]
    fn dropping_a_job_stops_it_and_waits_for_it_to_tidy() {
        let (tidied, has_tidied) = mpsc::channel();
        let job = Job::start("Rendering", move |progress| {
            while progress.report(1, 4).is_ok() {
                std::thread::yield_now();
            }
            tidied.send(progress.share())
        });
        assert_eq!(job.poll(), Update::Pending);
        drop(job.tidying_on_drop());
        assert_eq!(has_tidied.try_recv(), Ok(0.25));
    }
}
