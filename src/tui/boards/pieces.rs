//! Pieces in the four colours that Focus and Reef share. Each carries a letter, so colour is never alone.

use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::Span;

use crate::tui::paint::{Canvas, Oval, Paint, Surface, width_of};
use crate::tui::theme::Role;

/// In the order of both games' colours.
pub(super) const COLOURS: [Role; 4] = [Role::Red, Role::Green, Role::Blue, Role::Yellow];

/// Dark writing on a colour, or in monochrome the screen's own colours reversed.
pub(super) fn chip_style(colour: Role, surface: &Surface<'_>) -> Style {
    let writing = if surface.cx.theme.is_monochrome() { surface.paper() } else { surface.ink(Role::Black) };
    writing.on(surface.ink(colour))
}

pub(super) fn chip(text: impl Into<String>, colour: Role, surface: &Surface<'_>) -> Span<'static> {
    Span::styled(text.into(), chip_style(colour, surface))
}

/// A disc with a short label, in a cell that may be between screen cells while it moves.
pub(super) struct Counter {
    pub(super) x: f32,
    pub(super) y: f32,
    pub(super) size: (u16, u16),
    pub(super) colour: Role,
    pub(super) label: String,
}

impl Counter {
    pub(super) fn at(cell: Rect, colour: Role, label: String) -> Self {
        Self { x: cell.x.into(), y: cell.y.into(), size: (cell.width, cell.height), colour, label }
    }

    /// The same counter part of the way to another cell.
    pub(super) fn towards(self, cell: Rect, share: f32) -> Self {
        // It starts and stops gently.
        let share = share * share * (3.0 - 2.0 * share);
        let between = |from: f32, to: u16| (from + (f32::from(to) - from) * share).round();
        Self { x: between(self.x, cell.x), y: between(self.y, cell.y), ..self }
    }

    fn is_round(&self, surface: &Surface<'_>) -> bool {
        self.size.1 > 1 && !surface.cx.is_ascii()
    }

    pub(super) fn paint(&self, canvas: &mut Canvas, surface: &Surface<'_>) {
        if self.is_round(surface) {
            let (columns, rows) = (f32::from(self.size.0), f32::from(self.size.1));
            let oval = Oval {
                x: self.x + columns / 2.0,
                y: self.y + rows / 2.0,
                half_width: rows * 0.88 + 0.15,
                half_height: rows * 0.44,
            };
            canvas.oval(oval, surface.ink(self.colour));
        }
    }

    /// The label, once the canvas is on the surface. Without a disc under it, it is the whole piece.
    pub(super) fn write(&self, surface: &mut Surface<'_>) {
        let text = match (self.is_round(surface), self.size.0) {
            (true, _) => self.label.clone(),
            (false, 5..) => format!("({:^3})", self.label),
            (false, _) => format!("{:2}", self.label),
        };
        let (x, y) = (
            self.x as u16 + self.size.0.saturating_sub(width_of(&text)) / 2,
            self.y as u16 + (self.size.1 - 1) / 2,
        );
        surface.put(x, y, &text, chip_style(self.colour, surface).add_modifier(Modifier::BOLD));
    }
}

pub(super) fn fill(canvas: &mut Canvas, area: Rect, paint: Paint) {
    canvas.rectangle(area.left().into()..area.right().into(), area.top().into()..area.bottom().into(), paint);
}

/// A character at either side of a cell: what a coloured background says, for those who cannot see it.
pub(super) fn bracket(cell: Rect, [left, right]: [&str; 2], ground: Paint, surface: &mut Surface<'_>) {
    let (y, style) =
        (cell.y + (cell.height - 1) / 2, surface.ink(Role::Black).on(ground).add_modifier(Modifier::BOLD));
    if cell.width > 3 {
        surface.put(cell.left(), y, left, style);
    }
    // Half a pair of brackets could belong to either neighbour, but an arrow cannot.
    surface.put(cell.right() - 1, y, if cell.width <= 3 && !left.is_empty() { "◂" } else { right }, style);
}
