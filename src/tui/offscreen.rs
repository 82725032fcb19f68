//! The full-screen program without a terminal.

use std::error::Error;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};

use super::keyboard::Keyboard;
use super::terminal::Encoder;
use super::{App, Capabilities, Context, Window};
use crate::runner::Services;
use crate::store::Settings;
use crate::time::Time;

/// A game in an RGB window that exists only in memory.
pub struct Offscreen {
    app: App,
    window: Window,
    encoder: Encoder,
}

impl Offscreen {
    /// Opens a record in a window of that size.
    pub fn new(record: &str, width: u16, height: u16) -> Result<Self, Box<dyn Error>> {
        let cx = Context::new(
            Settings::default(),
            None,
            Services::with_files(None, None, None, false),
            Capabilities::FULL,
        )?;
        let (mut app, window) =
            (App::of_text(record, cx)?, Window { cells: (width, height), pixels: (0, 0) });
        app.take_questions(window, Time::EPOCH);
        Ok(Self { app, window, encoder: Encoder::default() })
    }

    /// Gives it a terminal's answers to its first questions.
    pub fn answer(&mut self, bytes: &str) {
        for report in Keyboard::new(0).read(bytes.as_bytes(), Time::EPOCH) {
            self.app.receive(report, Time::EPOCH);
        }
    }

    /// Presses each character's key at a time.
    pub fn press(&mut self, keys: &str, now: Duration) {
        for key in keys.chars() {
            self.app.handle(Event::Key(KeyCode::Char(key).into()), Time::EPOCH + now);
        }
    }

    /// Draws the frame for `now`, and gives the bytes that a terminal would be sent.
    pub fn draw(&mut self, now: Duration) -> std::io::Result<Vec<u8>> {
        self.encoder.update(self.app.frame(self.window.area(), Time::EPOCH + now))
    }

    /// When the next frame is due, if anything is moving.
    pub fn wake_at(&self) -> Option<Duration> {
        self.app.wake_at().map(|time| time.since(Time::EPOCH))
    }
}
