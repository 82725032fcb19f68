//! How far a panic reaches.
//!
//! A few threads are vital: the program cannot go on without them, so a panic on one ends it. A panic on any other
//! belongs to the job or the connection that the thread was serving.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::thread::{self, JoinHandle};

thread_local!(static IS_VITAL: Cell<bool> = const { Cell::new(false) });

/// Whether a panic on this thread must end the program.
pub(crate) fn is_vital() -> bool {
    IS_VITAL.get()
}

pub(crate) fn make_vital() {
    IS_VITAL.set(true);
}

/// Starts a thread that the program cannot do without.
pub(crate) fn spawn_vital<T: Send + 'static>(
    name: &str,
    work: impl FnOnce() -> T + Send + 'static,
) -> std::io::Result<JoinHandle<T>> {
    thread::Builder::new().name(name.into()).spawn(|| {
        make_vital();
        work()
    })
}

/// Runs some work, and gives what it said if it panicked.
pub(crate) fn contain<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic| {
        let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        crate::text::one_line(words.unwrap_or("no reason was given"))
    })
}
