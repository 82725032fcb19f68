//! Asking a terminal whether it can show pictures, and how large its cells are. Nothing waits for the answers.

use std::time::Duration;

use ratatui::layout::Rect;

use super::{Budget, CellSize, Protocol, Rgba};
use crate::store::Graphics;
use crate::time::Time;

const KITTY_QUESTION: &str = "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\";
const CELL_QUESTION: &str = "\x1b[16t";
const BACKGROUND_QUESTION: &str = "\x1b]11;?\x07";
/// Every terminal answers this, so it is asked last.
const ATTRIBUTES_QUESTION: &str = "\x1b[c";
/// A board that turned into a picture later than this would be a surprise.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Answer {
    Speaks(Protocol),
    /// `None` for an absurd size.
    Cell(Option<CellSize>),
    Background(Rgba),
}

impl Answer {
    /// A sequence, without the string terminator that it may have.
    pub(crate) fn parse(sequence: &[u8]) -> Option<Self> {
        let text = std::str::from_utf8(sequence).ok()?.strip_prefix('\x1b')?;
        if let Some(attributes) = text.strip_prefix("[?").and_then(|rest| rest.strip_suffix('c')) {
            // The first number is the model.
            attributes
                .split(';')
                .skip(1)
                .any(|feature| feature == "4")
                .then_some(Self::Speaks(Protocol::Sixel))
        } else if let Some((height, width)) =
            text.strip_prefix("[6;").and_then(|rest| rest.strip_suffix('t')?.split_once(';'))
        {
            Some(Self::Cell(
                width
                    .parse()
                    .ok()
                    .zip(height.parse().ok())
                    .and_then(|(width, height)| CellSize::new(width, height)),
            ))
        } else if let Some(channels) = text.strip_prefix("]11;rgb:") {
            let channel = |digits: &str| u8::from_str_radix(digits.repeat(2).get(..2)?, 16).ok();
            let mut channels = channels.trim_end_matches('\x07').split('/').map(channel);
            Some(Self::Background(Rgba([channels.next()??, channels.next()??, channels.next()??, 255])))
        } else {
            (text == "_Gi=31;OK").then_some(Self::Speaks(Protocol::Kitty))
        }
    }
}

/// A terminal's size, as the system or `ssh` tells it.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Window {
    pub(crate) cells: (u16, u16),
    /// Many terminals say 0, and some count their border in.
    pub(crate) pixels: (u32, u32),
}

impl Window {
    pub(crate) const fn area(self) -> Rect {
        Rect { x: 0, y: 0, width: self.cells.0, height: self.cells.1 }
    }

    fn cell(self) -> Option<CellSize> {
        CellSize::new(
            self.pixels.0.checked_div(self.cells.0.into())?,
            self.pixels.1.checked_div(self.cells.1.into())?,
        )
    }
}

/// What is known of a terminal so far.
#[derive(Debug, Default)]
pub(crate) struct Probe {
    window: Window,
    asked_at: Option<Time>,
    has_asked_the_background: bool,
    protocol: Option<Protocol>,
    /// Its own word on its cells, which is trusted over the window's size.
    cell: Option<Option<CellSize>>,
    pub(crate) background: Option<Rgba>,
}

impl Probe {
    /// What to ask now, if anything. A window that has changed may have another font.
    pub(crate) fn take_questions(
        &mut self,
        window: Window,
        wants_pictures: bool,
        wants_the_background: bool,
        now: Time,
    ) -> String {
        let before = std::mem::replace(&mut self.window, window);
        self.cell.take_if(|_| before.cell() != window.cell());
        let is_first = wants_pictures && self.asked_at.is_none();
        self.asked_at = self.asked_at.or(is_first.then_some(now));
        let questions = [
            (
                BACKGROUND_QUESTION,
                (is_first || wants_the_background)
                    && !std::mem::replace(&mut self.has_asked_the_background, true),
            ),
            (CELL_QUESTION, is_first || self.asked_at.is_some() && before != window),
            (KITTY_QUESTION, is_first),
            (ATTRIBUTES_QUESTION, is_first),
        ];
        questions.into_iter().filter_map(|(question, is_wanted)| is_wanted.then_some(question)).collect()
    }

    pub(crate) fn hear(&mut self, answer: Answer, now: Time) {
        match answer {
            Answer::Speaks(protocol) if self.asked_at.is_some_and(|asked| now <= asked + PATIENCE) => {
                self.protocol = self.protocol.or(Some(protocol))
            }
            Answer::Speaks(_) => {}
            Answer::Cell(cell) => self.cell = Some(cell),
            Answer::Background(colour) => self.background = Some(colour),
        }
    }

    /// How to send pictures and at what size, if they can be sent.
    pub(crate) fn pictures(&self, wish: Graphics, budget: Budget) -> Option<(Protocol, CellSize)> {
        let protocol = match wish {
            Graphics::Auto => self.protocol?,
            Graphics::Kitty => Protocol::Kitty,
            Graphics::Sixel => Protocol::Sixel,
            Graphics::Text => return None,
        };
        let (cell, (columns, rows)) = (self.cell.unwrap_or(self.window.cell())?, self.window.cells);
        let pixels = u64::from(columns) * u64::from(rows) * (cell.width * cell.height) as u64;
        (pixels <= budget.window_pixels).then_some((protocol, cell))
    }
}
