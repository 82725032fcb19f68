//! The one place that reads the time for a game. Tables and screens are told it, so that no test sleeps.

use std::sync::LazyLock;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

static START: LazyLock<Instant> = LazyLock::new(Instant::now);

/// The same on every thread.
pub(crate) fn now() -> Duration {
    START.elapsed()
}

/// The next message, unless the deadline comes first.
pub(crate) fn receive_by<T>(messages: &Receiver<T>, deadline: Option<Duration>) -> Option<T> {
    match deadline {
        Some(deadline) => messages.recv_timeout(deadline.saturating_sub(now())).ok(),
        None => messages.recv().ok(),
    }
}
