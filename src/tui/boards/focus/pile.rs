//! A stack as it is drawn: its owner and height on the top piece, and the others spelled out under it.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Span;

use crate::games::focus::{Colour, Stack};
use crate::tui::boards::counter::{COLOURS, Piece, chip, write_centred, writing_on};
use crate::tui::graphics::{Fill, Layer, Look, Pen, Sketch};
use crate::tui::paint::{Canvas, Drawing, Oval, Paint, Surface, glide_exactly};
use crate::tui::theme::Role;

/// From this many rows, each piece has one of its own.
const ROWS_FOR_A_SIDE_VIEW: u16 = Stack::TALLEST as u16 + 1;

pub(super) struct Pile {
    /// Its cell, which may be between two squares while it moves.
    pub(super) area: Rect,
    /// The fraction of a cell by which it is further right and further down.
    pub(super) nudge: (f32, f32),
    top: Colour,
    /// From the bottom up.
    buried: Vec<Colour>,
}

/// Pieces in a row, each `width` wide.
pub(super) fn make_up(stack: Stack, width: usize, surface: &Surface<'_>) -> Vec<Span<'static>> {
    stack
        .pieces()
        .map(|piece| chip(format!("{:^width$}", piece.letter()), COLOURS[piece.index()], surface))
        .collect()
}

fn paint_of(piece: Colour, surface: &Surface<'_>) -> Paint {
    surface.ink(COLOURS[piece.index()])
}

impl Pile {
    pub(super) fn of(stack: Stack, area: Rect) -> Option<Self> {
        let mut buried: Vec<_> = stack.pieces().collect();
        Some(Self { area, nudge: (0.0, 0.0), top: buried.pop()?, buried })
    }

    /// Part of the way from one place to another, lifted in between.
    pub(super) fn flying(stack: Stack, from: Rect, to: Rect, share: f32) -> Option<Self> {
        let (area, (right, down)) = glide_exactly(from, to, share);
        Some(Self {
            nudge: (right, down - share * (1.0 - share) * f32::from(from.height)),
            ..Self::of(stack, area)?
        })
    }

    fn label(&self) -> String {
        let capital = self.top.letter().to_ascii_uppercase();
        match (self.buried.len(), self.area.height) {
            (0, _) => capital.into(),
            (buried, 1) => format!("{capital}{}", buried + 1),
            (buried, _) => format!("{capital} {}", buried + 1),
        }
    }

    /// The rows that the lower pieces take.
    fn buried_rows(&self) -> u16 {
        if self.area.height >= ROWS_FOR_A_SIDE_VIEW {
            self.buried.len() as u16
        } else {
            u16::from(!self.buried.is_empty() && self.area.height > 1)
        }
    }

    fn label_row(&self) -> u16 {
        self.area.y
            + (self.area.height - self.buried_rows())
                .saturating_sub(u16::from(self.area.height <= 2 || self.buried.is_empty()))
                / 2
    }

    fn is_smooth(&self, surface: &Surface<'_>) -> bool {
        self.area.height > 1 && !surface.cx.is_ascii()
    }
}

impl Piece for Pile {
    fn paint(&self, canvas: &mut Canvas, surface: &Surface<'_>) {
        if !self.is_smooth(surface) {
            return;
        }
        let Rect { x, y, width, height } = self.area;
        let (x, y, width, rows) = (f32::from(x), f32::from(y), f32::from(width), f32::from(height));
        let (paint, half_width) = (paint_of(self.top, surface), rows * 0.88 + 0.15);
        let (middle, floor) = (x + width / 2.0, y + rows - f32::from(self.buried_rows()));
        if height == 2 {
            // Writing would cut into a disc so small, so it is a flat counter seen from the side.
            canvas.rectangle(x + 0.5..x + width - 0.5, y..y + 1.0, paint);
            if self.buried.is_empty() {
                canvas.rectangle(
                    x + 1.0..x + width - 1.0,
                    y + 1.0..y + 1.25,
                    paint.towards(surface.ink(Role::Black), 0.35),
                );
            }
        } else if self.buried.is_empty() {
            canvas.oval(Oval { x: middle, y: y + rows / 2.0, half_width, half_height: rows * 0.44 }, paint);
        } else {
            canvas.dome(
                Oval { x: middle, y: floor, half_width: half_width + 0.2, half_height: floor - y - 0.2 },
                paint,
            );
        }
        for (&piece, depth) in
            self.buried.iter().rev().zip(0_u16..).filter(|_| height >= ROWS_FOR_A_SIDE_VIEW)
        {
            let (top, reach) = (floor + f32::from(depth), (half_width - f32::from(depth % 2)).floor() - 0.5);
            canvas.rectangle(middle - reach..middle + reach, top..top + 1.0, paint_of(piece, surface));
        }
    }

    fn sketch(&self, layer: Layer, sketch: &mut Sketch<'_>) {
        let pieces = self.buried.iter().copied().chain([self.top]).collect();
        sketch.put(Counters(pieces), sketch.bounds(self.area, self.nudge), layer);
    }

    fn spare_row(&self) -> Option<u16> {
        (self.area.height > 1 && self.buried.is_empty()).then(|| self.area.bottom() - 1)
    }

    fn write(&self, ground: Option<Paint>, surface: &mut Surface<'_>) {
        let label = match (self.is_smooth(surface), self.area.width) {
            (true, _) => self.label(),
            (false, 5..) => format!("({:^3})", self.label()),
            (false, _) => format!("{:2}", self.label()),
        };
        write_centred(
            &label,
            self.area,
            self.label_row(),
            writing_on(paint_of(self.top, surface), surface).add_modifier(Modifier::BOLD),
            surface,
        );
        let (count, floor) = (self.buried.len() as u16, self.area.bottom() - self.buried_rows());
        let step = if self.area.width >= 7 { 2 } else { 1 };
        let left = self.area.x + (self.area.width + step - 1).saturating_sub(count * step) / 2;
        for (&piece, index) in self.buried.iter().zip(0..).filter(|_| self.area.height > 1) {
            let (letter, paint) = (piece.letter().to_string(), paint_of(piece, surface));
            if self.area.height >= ROWS_FOR_A_SIDE_VIEW {
                write_centred(
                    &letter,
                    self.area,
                    floor + count - 1 - index,
                    writing_on(paint, surface),
                    surface,
                );
            } else {
                // Letters on the square itself leave a gap above the next stack.
                let style = ground.map_or_else(
                    || writing_on(paint, surface),
                    |ground| paint.on(ground).add_modifier(Modifier::BOLD),
                );
                surface.put(left + index * step, floor, &letter, style);
            }
        }
    }
}

/// By itself, as when it travels to the panels.
impl Drawing for Pile {
    fn area(&self) -> Rect {
        self.area
    }

    fn sketch(&self, sketch: &mut Sketch<'_>) {
        sketch.put(Counters(vec![self.top]), sketch.bounds(self.area, (0.0, 0.0)), Layer::Flying);
    }

    fn print(&self, surface: &mut Surface<'_>) {
        self.write(None, surface);
    }
}

/// A stack from the bottom up, seen from the side and above.
#[derive(Debug, Hash)]
struct Counters(Vec<Colour>);

impl Look for Counters {
    fn draw(&self, pen: &mut Pen<'_>) {
        // In units of a counter's radius.
        const FACE: f32 = 0.5;
        const THICKNESS: f32 = 0.235;
        let ((width, height), count) = (pen.size(), self.0.len() as f32);
        let radius = (0.41 * width).min(0.95 * height / (2.0 * FACE + Stack::TALLEST as f32 * THICKNESS));
        // A low stack sits a little above the floor of its square, and a full one fills it.
        let floor = (0.3 * count + 1.0) * THICKNESS;
        pen.at((0.0, 0.0), radius, |pen| {
            pen.oval((0.06, floor + 0.07), (1.04, FACE), pen.colours[Role::Black].faded(0.35));
            for (piece, place) in self.0.iter().zip(0_u8..) {
                let (colour, bottom) =
                    (pen.colours[COLOURS[piece.index()]], floor - f32::from(place) * THICKNESS);
                // A dark line parts it from the piece under it.
                pen.oval((0.0, bottom), (1.0, FACE), colour.darker(0.55));
                pen.oval((0.0, bottom - 0.05), (1.0, FACE), colour.darker(0.12));
                pen.slab((0.0, bottom - THICKNESS / 2.0), (1.0, THICKNESS / 2.0), 0.0, colour.darker(0.12));
                pen.oval(
                    (0.0, bottom - THICKNESS),
                    (1.0, FACE),
                    Fill::Shaded(colour.lighter(0.14), colour.lighter(0.35)),
                );
            }
            let Some(top) = self.0.last() else { return };
            let height = if count > 1.0 { count.to_string() } else { String::new() };
            let label = format!("{}{height}", top.letter().to_ascii_uppercase());
            pen.text(&label, (0.0, floor - count * THICKNESS), 0.6, 1.5, pen.colours[Role::Black]);
        });
    }
}
