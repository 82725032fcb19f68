//! A stack as it is drawn: its owner and height on the top piece, and the others spelled out under it.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Span;

use crate::games::focus::{Colour, Stack};
use crate::tui::boards::counter::{COLOURS, Piece, chip, write_centred, writing_on};
use crate::tui::paint::{Canvas, Oval, Paint, Surface};
use crate::tui::theme::Role;

/// From this many rows, each piece has one of its own.
const ROWS_FOR_A_SIDE_VIEW: u16 = Stack::TALLEST as u16 + 1;

pub(super) struct Pile {
    /// Its cell, which may be between two squares while it moves.
    pub(super) area: Rect,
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
        Some(Self { area, top: buried.pop()?, buried })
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
