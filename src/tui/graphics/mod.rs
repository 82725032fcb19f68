//! Boards as pixels: figures made of shapes, and the ways to get them onto a terminal or into a file.
//!
//! A board puts [`Figure`]s on a [`Sketch`]. Kitty's protocol is sent each distinct figure once, and then only where it
//! goes. Sixel and files get the pixels of the cells that have changed.

mod colour;
mod compose;
pub(super) mod file;
#[cfg(test)]
pub(super) mod glass;
mod kitty;
mod palette;
mod pen;
mod probe;
mod sixel;
mod sketch;

use std::time::Duration;

pub(crate) use self::colour::{Colours, Rgba};
pub(crate) use self::pen::{Fill, Pen};
pub(crate) use self::probe::{Answer, Probe, Window};
pub(crate) use self::sketch::{Bounds, Figure, Layer, Look, Sketch};
use super::paint::Frame;

/// The pixels of one character cell.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct CellSize {
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl CellSize {
    /// `None` for a size that no font has.
    pub(crate) fn new(width: u32, height: u32) -> Option<Self> {
        let is_likely = (4..=64).contains(&width) && (width.max(8)..=128.min(4 * width)).contains(&height);
        is_likely.then_some(Self { width: width as i32, height: height as i32 })
    }
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Protocol {
    Kitty,
    Sixel,
}

impl Protocol {
    /// Every frame of sixel sends its pixels again, so it gets 24 a second, as films do.
    pub(crate) const fn frame_time(self) -> Duration {
        Duration::from_micros(if matches!(self, Self::Sixel) { 41_667 } else { 16_667 })
    }
}

/// All that a terminal's pictures depend on.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Display {
    pub(crate) protocol: Protocol,
    pub(crate) cell: CellSize,
    pub(crate) colours: Colours,
    pub(crate) budget: Budget,
}

/// How much a person's pictures may cost the program.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Budget {
    /// A larger window gets text. This bounds the work of a frame, and the size of a figure.
    window_pixels: u64,
    /// For figures' pixels that are kept to be used again.
    cache_bytes: usize,
}

impl Budget {
    /// The window of an 8K screen.
    pub(crate) const HOME: Self = Self { window_pixels: 34_000_000, cache_bytes: 8 << 20 };
    /// The window of a 4K screen.
    pub(crate) const GUEST: Self = Self { window_pixels: 9_000_000, cache_bytes: 768 << 10 };
}

/// What a terminal has been sent of the pictures on its screen.
pub(super) enum Painter {
    Kitty(kitty::Painter),
    Sixel(Box<sixel::Painter>),
}

impl Painter {
    /// For a screen that has just been cleared.
    pub(super) fn new(display: &Display) -> Self {
        match display.protocol {
            Protocol::Kitty => Self::Kitty(kitty::Painter::default()),
            Protocol::Sixel => Self::Sixel(Box::new(sixel::Painter::new(display))),
        }
    }

    /// Gives the bytes that follow a frame's text. Where pixels have to be written over, it makes `shown` differ.
    pub(super) fn paint(&mut self, shown: &mut Frame, frame: &Frame, display: &Display) -> Vec<u8> {
        match self {
            Self::Kitty(painter) => painter.paint(&frame.figures, display),
            Self::Sixel(painter) => painter.paint(shown, frame, display),
        }
    }

    /// What takes all of its pictures off the screen.
    pub(super) const fn erasure(&self) -> &'static str {
        match self {
            Self::Kitty(_) => kitty::DELETE_ALL,
            Self::Sixel(_) => "\x1b[2J",
        }
    }
}
