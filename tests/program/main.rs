//! The real binary, as scripts and players meet it.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking too")]

mod cases;
mod command_line;
mod computer;
mod plain;
#[cfg(unix)]
mod pty;
mod sandbox;
#[cfg(unix)]
mod saving;
#[cfg(unix)]
mod terminal;
