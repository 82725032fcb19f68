//! The package from outside: the binary as scripts and players meet it, the library, and its layout.

#![allow(clippy::unwrap_used, reason = "a test's helpers fail by panicking too")]

#[cfg(feature = "ssh")]
mod caller;
mod cases;
#[cfg(all(unix, feature = "club"))]
mod club;
#[cfg(all(unix, feature = "club"))]
mod club_server;
mod command_line;
mod computer;
#[cfg(feature = "ssh")]
mod guests;
#[cfg(feature = "ssh")]
mod hosted;
#[cfg(feature = "ssh")]
mod hosting;
#[cfg(unix)]
mod job_control;
mod layers;
mod learning;
mod library;
mod pasting;
mod pictures;
mod plain;
#[cfg(unix)]
mod pty;
#[cfg(feature = "ssh")]
mod returning;
mod sandbox;
#[cfg(unix)]
mod saving;
mod table;
#[cfg(unix)]
mod terminal;
