//! The full-screen program without a terminal.

use std::error::Error;
use std::time::Duration;

use crossterm::event::{Event, KeyCode};
use ratatui::layout::Rect;

use super::capabilities::{Capabilities, Depth, Glyphs};
use super::paint::Frame;
use super::terminal::encode_update;
use super::{App, Context};
use crate::runner::Services;
use crate::store::Settings;
use crate::time::Time;

/// A game in an RGB window that exists only in memory.
pub struct Offscreen {
    app: App,
    area: Rect,
    shown: Option<Frame>,
}

impl Offscreen {
    /// Opens a record in a window of that size.
    pub fn new(record: &str, width: u16, height: u16) -> Result<Self, Box<dyn Error>> {
        let capabilities = Capabilities { depth: Depth::Rgb, glyphs: Glyphs::Full, wants_colour: true };
        let cx = Context::new(
            Settings::default(),
            None,
            Services::with_files(None, None, None, false),
            capabilities,
        )?;
        let app = App::of_text(record, cx)?;
        Ok(Self { app, area: Rect::new(0, 0, width, height), shown: None })
    }

    /// Presses each character's key at a time.
    pub fn press(&mut self, keys: &str, now: Duration) {
        for key in keys.chars() {
            self.app.handle(Event::Key(KeyCode::Char(key).into()), Time::EPOCH + now);
        }
    }

    /// Draws the frame for `now`, and gives the bytes that a terminal would be sent.
    pub fn draw(&mut self, now: Duration) -> std::io::Result<Vec<u8>> {
        let frame = self.app.frame(self.area, Time::EPOCH + now);
        let bytes = encode_update(self.shown.as_ref(), &frame);
        self.shown = Some(frame);
        bytes
    }
}
