//! Whole frames, text and all, as PNG or as an animated GIF.

use std::io;
use std::time::Duration;

use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};

use super::compose::{Compositor, Signatures};
use super::palette::Palette;
use super::{Bounds, Display, Figure, Layer, Look, Pen, Rgba, Sketch};
use crate::tui::paint::Frame;
use crate::tui::theme::Role;

/// The index that stands for a pixel which stays as it was.
const UNCHANGED: u8 = u8::MAX;
const CENTISECOND: Duration = Duration::from_millis(10);

#[derive(Debug, Hash)]
struct Character {
    text: String,
    colour: Rgba,
    is_bold: bool,
}

impl Look for Character {
    fn draw(&self, pen: &mut Pen<'_>) {
        pen.character(&self.text, self.is_bold, self.colour);
    }
}

/// A frame's figures, with its text as more of them.
fn with_text(frame: &Frame, display: &Display) -> Vec<Figure> {
    let (mut figures, Display { cell, colours, .. }) = (Vec::new(), display);
    let mut sketch =
        Sketch { cell: *cell, colours, clip: Bounds::of(frame.buffer.area, *cell), figures: &mut figures };
    for (position, character) in frame.buffer.area.positions().zip(&frame.buffer.content) {
        let colour = |colour: Color, usual| Rgba::of(colour).unwrap_or(usual);
        let mut paints = [colour(character.fg, colours[Role::Text]), colour(character.bg, colours.paper)];
        paints.rotate_left(character.modifier.contains(Modifier::REVERSED).into());
        let ([colour, ground], bounds) = (paints, Bounds::of(Rect::new(position.x, position.y, 1, 1), *cell));
        if ground != colours.paper {
            sketch.fill(ground, bounds, Layer::Back);
        }
        if character.symbol() != " " {
            let is_bold = character.modifier.contains(Modifier::BOLD);
            sketch.put(Character { text: character.symbol().into(), colour, is_bold }, bounds, Layer::Piece);
        }
    }
    figures.extend(frame.figures.iter().cloned());
    figures
}

pub(super) fn png(pixels: &[u8], (width, height): (u32, u32), kind: png::ColorType) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, height);
    encoder.set_color(kind);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

pub(in crate::tui) fn still(frame: &Frame, display: &Display) -> io::Result<Vec<u8>> {
    let bounds = Bounds::of(frame.buffer.area, display.cell);
    let pixels = Compositor::new(display).colours(&with_text(frame, display), bounds);
    png(pixels.as_flattened(), (bounds.width as u32, bounds.height as u32), png::ColorType::Rgb)
}

/// A GIF that loops. Each frame holds only the pixels that have changed.
pub(in crate::tui) struct Film {
    encoder: gif::Encoder<Vec<u8>>,
    display: Display,
    compositor: Compositor,
    palette: Palette,
    signatures: Vec<u32>,
    /// The whole picture as it stands, row by row.
    shown: Vec<u8>,
    /// It waits to learn how long it stays on show.
    last: Option<gif::Frame<'static>>,
}

impl Film {
    /// `grounds` are the backgrounds that its text may have.
    pub(in crate::tui) fn new(area: Rect, display: &Display, grounds: &[Rgba]) -> io::Result<Self> {
        let (Bounds { width, height, .. }, palette) =
            (Bounds::of(area, display.cell), Palette::new(&display.colours, grounds));
        let mut colours = palette.colours.as_flattened().to_vec();
        colours.resize(3 * 256, 0);
        let mut encoder =
            gif::Encoder::new(Vec::new(), width as u16, height as u16, &colours).map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let (signatures, shown) =
            (vec![u32::MAX; area.area() as usize], vec![UNCHANGED; (width * height) as usize]);
        Ok(Self {
            encoder,
            display: *display,
            compositor: Compositor::new(display),
            palette,
            signatures,
            shown,
            last: None,
        })
    }

    /// Shows a frame for so long.
    pub(in crate::tui) fn add(&mut self, frame: &Frame, length: Duration) -> io::Result<()> {
        let (figures, cell) = (with_text(frame, &self.display), self.display.cell);
        let signatures = Signatures::of(&figures, frame.buffer.area, &self.display);
        let changed = signatures.cover(|index| signatures.cells[index] != self.signatures[index]);
        self.signatures = signatures.cells;
        if let Some(all) = changed.iter().copied().reduce(Rect::union).map(|area| Bounds::of(area, cell)) {
            let (stride, mut pixels) = (
                Bounds::of(frame.buffer.area, cell).width,
                vec![UNCHANGED; (all.width * all.height) as usize],
            );
            for part in changed.into_iter().map(|area| Bounds::of(area, cell)) {
                let indexes = self.compositor.indexes(&figures, part, &mut self.palette);
                for (row, y) in indexes.chunks_exact(part.width as usize).zip(part.y..) {
                    let shown = &mut self.shown[(y * stride + part.x) as usize..];
                    let written = &mut pixels[((y - all.y) * all.width + part.x - all.x) as usize..];
                    for ((&index, shown), written) in row.iter().zip(shown).zip(written) {
                        *written = if std::mem::replace(shown, index) == index { UNCHANGED } else { index };
                    }
                }
            }
            let picture =
                gif::Frame::from_indexed_pixels(all.width as u16, all.height as u16, pixels, Some(UNCHANGED));
            self.write_the_last()?;
            self.last = Some(gif::Frame {
                left: all.x as u16,
                top: all.y as u16,
                dispose: gif::DisposalMethod::Keep,
                delay: 0,
                ..picture
            });
        }
        if let Some(last) = &mut self.last {
            last.delay = last.delay.saturating_add(length.div_duration_f32(CENTISECOND).round() as u16);
        }
        Ok(())
    }

    pub(in crate::tui) fn finish(mut self) -> io::Result<Vec<u8>> {
        self.write_the_last()?;
        self.encoder.into_inner().map_err(io::Error::other)
    }

    fn write_the_last(&mut self) -> io::Result<()> {
        self.last.take().map_or(Ok(()), |last| self.encoder.write_frame(&last)).map_err(io::Error::other)
    }
}
