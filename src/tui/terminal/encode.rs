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

/// Empty when the screen already shows `frame`.
pub(crate) fn update(shown: Option<&Frame>, frame: &Frame) -> io::Result<Vec<u8>> {
    let shown = shown.filter(|shown| shown.buffer.area == frame.buffer.area);
    let blank = shown.is_none().then(|| Buffer::empty(frame.buffer.area));
    let old = shown.map(|shown| &shown.buffer).or(blank.as_ref()).unwrap_or(&frame.buffer);
    let mut changes = old.diff_iter(&frame.buffer).peekable();
    let mut out = Vec::new();
    if changes.peek().is_none() && shown.is_some_and(|shown| shown.cursor == frame.cursor) {
        return Ok(out);
    }
    send(BeginSynchronizedUpdate, &mut out);
    send(Hide, &mut out);
    if shown.is_none() {
        send(Clear(ClearType::All), &mut out);
    }
    let (mut pen, mut next) = (Cell::EMPTY, None);
    let mut covered = None;
    for (x, y, cell) in changes {
        if covered == Some(Position { x, y }) {
            continue;
        }
        if next != Some(Position { x, y }) {
            send(MoveTo(x, y), &mut out);
        }
        restyle(&mut pen, cell, &mut out)?;
        // Some terminals give such an emoji one cell, so its second is blanked. Afterwards would erase it on the rest.
        if cell.symbol().contains(EMOJI_STYLE) && cell.symbol().width() > 1 {
            covered = Some(Position { x: x + 1, y });
            send(Print("  "), &mut out);
            send(MoveTo(x, y), &mut out);
        }
        out.extend_from_slice(cell.symbol().as_bytes());
        // Terminals disagree on how wide names and emoji are, so the cursor is placed afresh after them.
        let is_narrow = cell.symbol().chars().all(|c| c.is_ascii() || ('─'..='◿').contains(&c));
        next = is_narrow.then_some(Position { x: x + 1, y });
    }
    out.extend_from_slice(b"\x1b[m");
    if let Some(Position { x, y }) = frame.cursor {
        send(MoveTo(x, y), &mut out);
        send(Show, &mut out);
    }
    send(EndSynchronizedUpdate, &mut out);
    Ok(out)
}

/// Crossterm's own `queue` would ask the Windows console, which a host may not have, and a guest's screen is not.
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
        Frame { buffer: Buffer::with_lines([line]), cursor: None, hotspots: Vec::new() }
    }

    #[test]
    fn nothing_is_written_over_an_emojis_second_cell() {
        let bytes = update(Some(&frame("White")), &frame("❤️Ada")).unwrap();
        let text = String::from_utf8(bytes).unwrap();
        assert!(text.contains("\x1b[1;1H  \x1b[1;1H❤️\x1b[1;3HAda"), "{text:?}");
    }
}
