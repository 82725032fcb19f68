//! Windows has only Ctrl-C.

use std::io::{self, BufRead};
use std::process;

use super::{Reach, Signal, report};

/// The exit status of a console program that Ctrl-C ended.
const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32.cast_signed();

pub(crate) fn prepare() -> io::Result<()> {
    ctrlc::set_handler(|| report(Signal::Terminate(STATUS_CONTROL_C_EXIT))).map_err(io::Error::other)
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
