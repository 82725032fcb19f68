//! Windows has only Ctrl-C.

use std::io::{self, BufRead};
use std::{process, thread};

use super::{GRACE, Reach, Signal};

/// The exit status of a console program that Ctrl-C ended.
const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

pub(crate) const fn prepare() {}

pub(crate) fn watch(report: impl Fn(Signal) + Clone + Send + 'static) -> io::Result<()> {
    let interrupt = move || {
        report(Signal::Terminate(STATUS_CONTROL_C_EXIT));
        thread::sleep(GRACE);
        end_by(STATUS_CONTROL_C_EXIT);
    };
    ctrlc::set_handler(interrupt).map_err(io::Error::other)
}

pub(crate) const fn stop(_: Reach) {}

pub(crate) const fn is_in_the_foreground() -> bool {
    true
}

pub(crate) fn input() -> impl BufRead + Send {
    io::BufReader::new(io::stdin())
}

pub(crate) fn end_by(status: i32) {
    process::exit(status);
}
