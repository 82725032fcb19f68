//! The rules of Topsy-Turvy, Focus and Reef, and the program that plays them in a terminal.
//!
//! Each game's module has its position, setup, moves, notation and errors. Everything else belongs to
//! the program, and is reached through its command line.

#![cfg_attr(
    not(feature = "club"),
    allow(dead_code, unused_imports, reason = "only hosting and the club use some of the table")
)]

mod bots;
mod cli;
#[cfg(feature = "club")]
mod club;
#[cfg(feature = "ssh")]
mod code;
mod flags;
mod games;
#[cfg(feature = "ssh")]
mod host;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
mod job;
#[cfg(feature = "ssh")]
mod key;
mod matches;
mod person;
mod plain;
mod record;
mod rules;
mod runner;
mod session;
mod signals;
#[cfg(feature = "ssh")]
mod ssh;
mod store;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod time;
mod training;
mod tui;

// Only for the binary, and no part of the library's promise.
#[doc(hidden)]
pub use cli::run;
pub use games::{focus, reef, topsy};
