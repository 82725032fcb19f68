//! The full-screen front end.
//!
//! A key's whole way: event → keymap → command → session → effects → timeline → draw.

mod app;
mod boards;
mod context;
mod event_loop;
mod input;
mod job;
mod keymap;
mod paint;
mod panels;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;

pub(crate) use app::App;
pub(crate) use context::Context;
pub(crate) use event_loop::run;
#[cfg(feature = "internals")]
pub(crate) use paint::Frame;
pub(crate) use terminal::Capabilities;
#[cfg(feature = "internals")]
pub(crate) use terminal::{Depth, Glyphs, encode_update};
pub(crate) use theme::ThemeError;
