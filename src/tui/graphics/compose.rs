//! Figures laid over each other as pixels, and which cells those have changed in.

use std::collections::HashMap;

use ratatui::layout::Rect;
use tiny_skia::Pixmap;

use super::palette::Palette;
use super::sketch::hash;
use super::{Bounds, Display, Figure, Rgba};

/// For each cell of a window, a number that stands for its pixels. It is 0 where there are none.
pub(super) struct Signatures {
    width: usize,
    pub(super) cells: Vec<u32>,
}

impl Signatures {
    pub(super) fn of(figures: &[Figure], area: Rect, display: &Display) -> Self {
        let (width, mut cells) = (usize::from(area.width), vec![0_u32; area.area() as usize]);
        for figure in figures {
            // A plain colour is the same wherever its picture starts.
            let origin = figure.look.plain().is_none().then_some((figure.bounds.x, figure.bounds.y));
            let whole = hash((figure.id, origin, figure.layer));
            for position in figure.shown.cells(display.cell).intersection(area).positions() {
                let part =
                    figure.shown.within(Bounds::of(Rect::new(position.x, position.y, 1, 1), display.cell));
                let mixed = [part.x, part.y, part.width, part.height]
                    .into_iter()
                    .fold(whole, |mixed, side| crate::rules::scramble(mixed ^ side as u64));
                let cell = &mut cells[usize::from(position.y) * width + usize::from(position.x)];
                *cell = cell.wrapping_add(mixed as u32).max(1);
            }
        }
        Self { width, cells }
    }

    /// Rectangles that cover exactly the cells whose indexes are wanted.
    pub(super) fn cover(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Rect> {
        let mut areas = Vec::<Rect>::new();
        for (start, y) in (0..self.cells.len()).step_by(self.width.max(1)).zip(0..) {
            let mut x = 0;
            while let Some(left) = (x..self.width).find(|&x| is_wanted(start + x)) {
                x = (left..self.width).find(|&x| !is_wanted(start + x)).unwrap_or(self.width);
                let run = Rect::new(left as u16, y, (x - left) as u16, 1);
                match areas
                    .iter_mut()
                    .rev()
                    .find(|above| (above.x, above.width, above.bottom()) == (run.x, run.width, y))
                {
                    Some(above) => above.height += 1,
                    None => areas.push(run),
                }
            }
        }
        areas
    }
}

/// It keeps the figures' pixels for the next frame, as far as its budget goes.
pub(super) struct Compositor {
    display: Display,
    cache: HashMap<u64, Pixmap>,
    cached_bytes: usize,
}

impl Compositor {
    pub(super) fn new(display: &Display) -> Self {
        Self { display: *display, cache: HashMap::new(), cached_bytes: 0 }
    }

    /// The figures must be in the order of their layers.
    pub(super) fn colours(&mut self, figures: &[Figure], area: Bounds) -> Vec<[u8; 3]> {
        let Rgba([red, green, blue, _]) = self.display.colours.paper;
        let (width, mut pixels) =
            (area.width as usize, vec![[red, green, blue]; (area.width * area.height) as usize]);
        for figure in figures {
            let (part, bounds) = (figure.shown.within(area), figure.bounds);
            if part.is_empty() {
                continue;
            }
            let rows =
                pixels.chunks_exact_mut(width).skip((part.y - area.y) as usize).take(part.height as usize);
            let rows = rows.map(|row| &mut row[(part.x - area.x) as usize..][..part.width as usize]);
            if let Some(Rgba(colour)) = figure.look.plain() {
                let scaled = |channel: u8| (u16::from(channel) * u16::from(colour[3]) / 255) as u8;
                let over = [scaled(colour[0]), scaled(colour[1]), scaled(colour[2]), colour[3]];
                rows.flatten().for_each(|pixel| blend(pixel, &over));
            } else if let Some(source) = self.pixels(figure) {
                for (row, y) in rows.zip(part.y - bounds.y..) {
                    let source = &source.data()[4 * (y * bounds.width + part.x - bounds.x) as usize..];
                    row.iter_mut().zip(source.as_chunks().0).for_each(|(pixel, over)| blend(pixel, over));
                }
            }
        }
        pixels
    }

    /// The same in a palette's colours.
    pub(super) fn indexes(&mut self, figures: &[Figure], area: Bounds, palette: &mut Palette) -> Vec<u8> {
        self.colours(figures, area).into_iter().map(|colour| palette.index(colour)).collect()
    }

    fn pixels(&mut self, figure: &Figure) -> Option<&Pixmap> {
        if !self.cache.contains_key(&figure.id) {
            let bytes = 4 * (figure.bounds.width * figure.bounds.height) as usize;
            if self.cached_bytes + bytes > self.display.budget.cache_bytes {
                (self.cache, self.cached_bytes) = (HashMap::new(), 0);
            }
            self.cached_bytes += bytes;
            self.cache.insert(figure.id, figure.pixels(&self.display.colours)?);
        }
        self.cache.get(&figure.id)
    }
}

/// `over` has its opacity multiplied in.
fn blend(under: &mut [u8; 3], &[red, green, blue, alpha]: &[u8; 4]) {
    match alpha {
        0 => {}
        255 => *under = [red, green, blue],
        _ => {
            let mix = |under: u8, over: u8| {
                over.saturating_add(((u16::from(under) * u16::from(255 - alpha) + 127) / 255) as u8)
            };
            *under = [mix(under[0], red), mix(under[1], green), mix(under[2], blue)];
        }
    }
}
