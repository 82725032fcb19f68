//! The full-screen front end.
//!
//! A key's whole way: event → keymap → request → table → effects → timeline → draw.

mod app;
mod attention;
mod boards;
mod capabilities;
mod context;
mod event_loop;
mod graphics;
mod input;
mod keyboard;
mod keymap;

#[cfg(feature = "internals")]
mod offscreen;
mod paint;
mod panels;
mod prose;
mod remote;
mod screens;
mod terminal;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;

pub(crate) use app::App;
pub(crate) use capabilities::Capabilities;
pub(crate) use context::Context;
pub(crate) use event_loop::run;
pub(crate) use graphics::Window;
#[cfg(feature = "internals")]
pub use offscreen::Offscreen;
pub(crate) use remote::Remote;
pub(crate) use screens::{
    PictureFormat, Screen, game_screen, host_again_menu, lesson_screen, lessons_menu, picture_file,
    puzzle_screen, puzzles_menu, start_game, stats_screen,
};
pub(crate) use theme::ThemeError;
