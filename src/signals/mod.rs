//! Signals, job control and hang-ups: what the system asks of a program that has a terminal.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

#[cfg(unix)]
pub(crate) use unix::{end_by, input, is_in_the_foreground, prepare, stop};
#[cfg(windows)]
pub(crate) use windows::{end_by, input, is_in_the_foreground, prepare, stop};

use crate::job::lock;

/// How long the main loop gets to leave by itself. It may be stuck writing to a dead link.
const GRACE: Duration = Duration::from_millis(1500);

type Watcher = Arc<dyn Fn(Signal) + Send + Sync>;

static IGNORES_HANG_UPS: AtomicBool = AtomicBool::new(false);
static WATCHER: Mutex<Option<Watcher>> = Mutex::new(None);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[cfg_attr(windows, expect(dead_code, reason = "Windows has no job control, and reports a resize as input"))]
pub(crate) enum Signal {
    /// With the number of the signal to die by, once the terminal is restored.
    Terminate(i32),
    Suspend,
    Continued,
    Resized,
}

/// Who stops.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Reach {
    Program,
    /// A wrapper script too, as when the terminal itself sees Ctrl-Z. Its shell would wait for ever otherwise.
    Job,
}

/// Lets a server that was started in the background go on after whoever started it has logged out.
pub(crate) fn ignore_hang_ups() {
    IGNORES_HANG_UPS.store(true, Ordering::Relaxed);
}

/// Sends every later signal to `watcher`, in place of whoever had them. [`prepare`] comes first.
pub(crate) fn watch(watcher: impl Fn(Signal) + Send + Sync + 'static) {
    *lock(&WATCHER) = Some(Arc::new(watcher));
}

/// Until someone watches, a signal does what it would to any program.
fn report(signal: Signal) {
    let watcher = lock(&WATCHER).clone();
    match (watcher, signal) {
        (Some(watcher), Signal::Terminate(number)) => {
            watcher(signal);
            thread::sleep(GRACE);
            end_by(number);
        }
        (Some(watcher), _) => watcher(signal),
        (None, Signal::Terminate(number)) => end_by(number),
        (None, Signal::Suspend) => stop(Reach::Program),
        (None, Signal::Continued | Signal::Resized) => {}
    }
}
