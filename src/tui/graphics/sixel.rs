//! Sixel. The terminal keeps nothing but pixels, so the cells that have changed are sent again.

use std::io::{self, Write};

use ratatui::layout::Rect;

use super::compose::{Compositor, Signatures};
use super::palette::Palette;
use super::{Bounds, Display, Figure};
use crate::tui::paint::Frame;

/// A character holds a column of so many pixels.
const BAND: usize = 6;
/// So many bands are composed at a time, which keeps the memory small.
const BANDS_AT_ONCE: usize = 4;
/// No frame has this character, so a cell that is given it is always written again.
const STALE: char = '\u{f8ff}';

pub(in crate::tui) struct Painter {
    compositor: Compositor,
    palette: Palette,
    shown: Vec<u32>,
}

impl Painter {
    pub(super) fn new(display: &Display) -> Self {
        Self {
            compositor: Compositor::new(display),
            palette: Palette::new(&display.colours, &[]),
            shown: Vec::new(),
        }
    }

    pub(super) fn paint(&mut self, shown: &mut Frame, frame: &Frame, display: &Display) -> Vec<u8> {
        let signatures = Signatures::of(&frame.figures, frame.buffer.area, display);
        self.shown.resize(signatures.cells.len(), 0);
        // Text that is written in a cell erases its pixels.
        let changed = signatures.cover(|index| {
            let (now, is_written) =
                (signatures.cells[index], || shown.buffer.content[index] != frame.buffer.content[index]);
            now != 0 && (now != self.shown[index] || is_written())
        });
        for ((&before, &now), cell) in self.shown.iter().zip(&signatures.cells).zip(&mut shown.buffer.content)
        {
            if before != 0 && now == 0 {
                cell.set_char(STALE);
            }
        }
        self.shown = signatures.cells;
        let mut out = Vec::new();
        // Writing to a vector cannot fail.
        let _ = changed.into_iter().try_for_each(|area| self.write(&frame.figures, area, display, &mut out));
        out
    }

    fn write(
        &mut self,
        figures: &[Figure],
        area: Rect,
        display: &Display,
        out: &mut Vec<u8>,
    ) -> io::Result<()> {
        let bounds = Bounds::of(area, display.cell);
        let figures =
            Vec::from_iter(figures.iter().filter(|figure| !figure.shown.within(bounds).is_empty()).cloned());
        // Pixels that are not set stay as they are, so the last band may reach into the next row of cells.
        write!(out, "\x1b[{};{}H\x1bP0;1q\"1;1;{};{}", area.y + 1, area.x + 1, bounds.width, bounds.height)?;
        let (width, mut bands) = (bounds.width as usize, Bands::new());
        for y in (bounds.y..bounds.bottom()).step_by(BAND * BANDS_AT_ONCE) {
            let stripe = Bounds { y, height: (BAND * BANDS_AT_ONCE) as i32, ..bounds }.within(bounds);
            for band in self.compositor.indexes(&figures, stripe, &mut self.palette).chunks(BAND * width) {
                bands.write(band, width, &self.palette, out)?;
            }
        }
        write!(out, "\x1b\\")
    }
}

/// Writes one image's bands, from the top.
struct Bands {
    /// Which colours the image has defined.
    is_defined: [bool; 256],
    is_first: bool,
    /// For each colour, the columns of the band that have it, with the rows in which they do.
    columns: Vec<Vec<(u32, u8)>>,
}

impl Bands {
    fn new() -> Self {
        Self { is_defined: [false; _], is_first: true, columns: vec![Vec::new(); 256] }
    }

    /// The commonest colours go first, and may paint over whatever a later one will cover, which makes their runs long.
    fn write(&mut self, band: &[u8], width: usize, palette: &Palette, out: &mut Vec<u8>) -> io::Result<()> {
        let rows = band.len() / width;
        for x in 0..width {
            for row in 0..rows {
                let columns = &mut self.columns[usize::from(band[row * width + x])];
                match columns.last_mut() {
                    Some((last, dots)) if *last == x as u32 => *dots |= 1 << row,
                    _ => columns.push((x as u32, 1 << row)),
                }
            }
        }
        let mut order =
            Vec::from_iter((0..self.columns.len()).filter(|&index| !self.columns[index].is_empty()));
        order.sort_by_key(|&index| std::cmp::Reverse(self.columns[index].len()));
        // For each column, the rows that are still to get their own colour.
        let mut open = vec![(1_u8 << rows) - 1; width];
        for (place, index) in order.into_iter().enumerate() {
            match (place, std::mem::take(&mut self.is_first)) {
                (0, true) => {}
                (0, false) => out.push(b'-'),
                _ => out.push(b'$'),
            }
            if !std::mem::replace(&mut self.is_defined[index], true) {
                let [red, green, blue] =
                    palette.colours[index].map(|channel| (u32::from(channel) * 100 + 127) / 255);
                write!(out, "#{index};2;{red};{green};{blue}")?;
            }
            write!(out, "#{index}")?;
            write_colour(&self.columns[index], &open, out)?;
            self.columns[index].drain(..).for_each(|(x, dots)| open[x as usize] &= !dots);
        }
        Ok(())
    }
}

/// Each run is as long as one character can set all that its columns need, and nothing but what is `open` in them.
fn write_colour(needs: &[(u32, u8)], open: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
    let (mut dots, mut allowed, mut length, mut next) = (0, u8::MAX, 0, 0);
    for &(x, need) in needs {
        for (x, need) in (next..x as usize).map(|gap| (gap, 0)).chain([(x as usize, need)]) {
            if (dots | need) & !(allowed & open[x]) != 0 {
                write_run(dots, length, out)?;
                (dots, allowed, length) = (0, u8::MAX, 0);
            }
            (dots, allowed, length) = (dots | need, allowed & open[x], length + 1);
        }
        next = x as usize + 1;
    }
    write_run(dots, length, out)
}

fn write_run(dots: u8, length: usize, out: &mut Vec<u8>) -> io::Result<()> {
    if length > 3 {
        write!(out, "!{length}")?;
    }
    out.extend(std::iter::repeat_n(b'?' + dots, if length > 3 { 1 } else { length }));
    Ok(())
}
