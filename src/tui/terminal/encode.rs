//! The bytes that turn one frame into the next.
//!
//! Ratatui's crossterm backend resends both colours whenever one changes, spells the 16 basic colours
//! as palette numbers, and under `NO_COLOR` cancels bold and reverse. Slow links and old terminals
//! need better.

use std::io::{self, Write};

use crossterm::Command;
use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::style::Print;
use crossterm::terminal::{BeginSynchronizedUpdate, Clear, ClearType, EndSynchronizedUpdate};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::tui::graphics::Painter;
use crate::tui::paint::Frame;
use crate::tui::theme::ANSI_COLOURS;

/// Turns the narrow symbol before it into a wide emoji.
const EMOJI_STYLE: char = '\u{fe0f}';

/// Each modifier with the codes that turn it on and off.
const MODIFIERS: [(Modifier, u8, u8); 4] = [
    (Modifier::BOLD, 1, 22),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
];

/// What a terminal's screen shows, as far as that is known.
#[derive(Default)]
pub(crate) struct Encoder {
    shown: Option<Frame>,
    painter: Option<Painter>,
}

impl Encoder {
    /// Makes the next frame paint everything.
    pub(crate) fn forget(&mut self) {
        self.shown = None;
    }

    /// What takes its pictures off the screen, if it has sent any.
    pub(crate) fn erasure(&self) -> &'static str {
        self.painter.as_ref().map_or("", Painter::erasure)
    }

    /// One synchronized update, or nothing if the screen already shows `frame`.
    pub(crate) fn update(&mut self, frame: Frame) -> io::Result<Vec<u8>> {
        let is_alike =
            |shown: &Frame| shown.buffer.area == frame.buffer.area && shown.display == frame.display;
        let mut body = Vec::new();
        let mut shown = self.shown.take().filter(is_alike).unwrap_or_else(|| {
            body.extend(self.erasure().bytes());
            send(Clear(ClearType::All), &mut body);
            self.painter = frame.display.as_ref().map(Painter::new);
            Frame {
                buffer: Buffer::empty(frame.buffer.area),
                cursor: None,
                hotspots: Vec::new(),
                display: None,
                figures: Vec::new(),
            }
        });
        let painter = self.painter.as_mut().zip(frame.display.as_ref());
        let pictures = painter.map(|(painter, display)| painter.paint(&mut shown, &frame, display));
        write_text(&shown.buffer, &frame.buffer, &mut body)?;
        let (mut out, pictures) = (Vec::new(), pictures.unwrap_or_default());
        if !body.is_empty() || !pictures.is_empty() || shown.cursor != frame.cursor {
            send(BeginSynchronizedUpdate, &mut out);
            send(Hide, &mut out);
            out.extend([&body, &b"\x1b[m"[..], &pictures].concat());
            if let Some(Position { x, y }) = frame.cursor {
                send(MoveTo(x, y), &mut out);
                send(Show, &mut out);
            }
            send(EndSynchronizedUpdate, &mut out);
        }
        self.shown = Some(frame);
        Ok(out)
    }
}

fn write_text(old: &Buffer, new: &Buffer, out: &mut Vec<u8>) -> io::Result<()> {
    let (mut pen, mut next) = (Cell::EMPTY, None);
    let mut covered = None;
    for (x, y, cell) in old.diff_iter(new) {
        if covered == Some(Position { x, y }) {
            continue;
        }
        if next != Some(Position { x, y }) {
            send(MoveTo(x, y), out);
        }
        restyle(&mut pen, cell, out)?;
        // Some terminals give such an emoji one cell, so both are blanked. Doing that later would erase it on others.
        if cell.symbol().contains(EMOJI_STYLE) && cell.symbol().width() > 1 {
            covered = Some(Position { x: x + 1, y });
            send(Print("  "), out);
            send(MoveTo(x, y), out);
        }
        out.extend_from_slice(cell.symbol().as_bytes());
        // Terminals disagree on how wide names and emoji are, so the cursor is placed afresh after them.
        let is_narrow = cell.symbol().chars().all(|c| c.is_ascii() || ('─'..='◿').contains(&c));
        next = is_narrow.then_some(Position { x: x + 1, y });
    }
    Ok(())
}

/// Crossterm's own `queue` would ask the host's Windows console, which may not exist and is not a guest's screen.
fn send(command: impl Command, out: &mut Vec<u8>) {
    out.extend(super::modes::ansi(command).bytes());
}

/// Sends only what differs between the pen and the cell.
fn restyle(pen: &mut Cell, cell: &Cell, out: &mut Vec<u8>) -> io::Result<()> {
    let start = out.len();
    out.extend_from_slice(b"\x1b[");
    for (modifier, on, off) in MODIFIERS {
        if (pen.modifier ^ cell.modifier).contains(modifier) {
            write!(out, "{};", if cell.modifier.contains(modifier) { on } else { off })?;
        }
    }
    pen.modifier = cell.modifier;
    let shows_ink = cell.symbol() != " " || !cell.modifier.is_empty();
    if shows_ink && pen.fg != cell.fg {
        pen.fg = cell.fg;
        write_colour(cell.fg, 30, out)?;
    }
    if pen.bg != cell.bg {
        pen.bg = cell.bg;
        write_colour(cell.bg, 40, out)?;
    }
    match out.last_mut() {
        Some(last @ b';') => *last = b'm',
        _ => out.truncate(start),
    }
    Ok(())
}

fn write_colour(colour: Color, base: usize, out: &mut Vec<u8>) -> io::Result<()> {
    match colour {
        Color::Rgb(red, green, blue) => write!(out, "{};2;{red};{green};{blue};", base + 8),
        Color::Indexed(index) => write!(out, "{};5;{index};", base + 8),
        named => match ANSI_COLOURS.iter().position(|&known| known == named) {
            Some(index @ ..8) => write!(out, "{};", base + index),
            Some(bright) => write!(out, "{};", base + 60 + bright - 8),
            None => write!(out, "{};", base + 9),
        },
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(line: &str) -> Frame {
        Frame {
            buffer: Buffer::with_lines([line]),
            cursor: None,
            hotspots: Vec::new(),
            display: None,
            figures: Vec::new(),
        }
    }

    #[test]
    fn nothing_is_written_over_an_emojis_second_cell() {
        let mut encoder = Encoder::default();
        let bytes = encoder.update(frame("White")).and_then(|_| encoder.update(frame("❤️Ada"))).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains("\x1b[1;1H  \x1b[1;1H❤️\x1b[1;3HAda"), "{text:?}");
    }
}
