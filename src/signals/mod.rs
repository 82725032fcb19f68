//! Signals, job control and hang-ups: what the system asks of a program that has a terminal.

#[cfg(unix)]
mod unix;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
pub(crate) use unix::{end_by, input, is_in_the_foreground, prepare, stop, watch};
#[cfg(windows)]
pub(crate) use windows::{end_by, input, is_in_the_foreground, prepare, stop, watch};

/// How long the main loop gets to leave by itself. It may be stuck writing to a dead link.
const GRACE: std::time::Duration = std::time::Duration::from_millis(1500);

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
