//! How corals look. Each colour has a shape of its own, and a stack stands taller with each tier.

use ratatui::layout::Rect;
use ratatui::style::Modifier;
use ratatui::text::Span;

use super::looks::Growth;
use crate::games::reef::{Colour, Condition, Stack};
use crate::tui::boards::counter::{self, COLOURS, Piece, write_centred, writing_on};
use crate::tui::graphics::{Layer, Sketch};
use crate::tui::paint::{Canvas, Oval, Paint, Surface};
use crate::tui::theme::Role;

/// From this many rows a coral is drawn as its shape, and below that as a tile with its symbol and its tier.
const ROWS_FOR_A_SHAPE: u16 = 4;

/// A colour's shape as one character, or in ASCII its letter.
pub(super) fn symbol(colour: Colour, surface: &Surface<'_>) -> char {
    if surface.cx.is_ascii() { colour.letter() } else { ['●', '▲', '◆', '□'][colour.index()] }
}

/// A coral of no particular tier, three columns wide.
pub(super) fn sample(colour: Colour, surface: &Surface<'_>) -> Span<'static> {
    counter::chip(format!(" {} ", symbol(colour, surface)), COLOURS[colour.index()], surface)
}

/// What a cell of a pattern asks for, and the role that paints it.
pub(super) fn describe(condition: Condition, surface: &Surface<'_>) -> (String, Role) {
    let (symbol, role) = condition
        .colour
        .map_or(('*', Role::Cursor), |colour| (symbol(colour, surface), COLOURS[colour.index()]));
    (format!("{symbol}{}", condition.tier_text()), role)
}

pub(super) struct Coral {
    /// Its cell, which may be between two squares while it falls.
    pub(super) area: Rect,
    /// The fraction of a cell by which it is further right and further down.
    pub(super) nudge: (f32, f32),
    pub(super) stack: Stack,
    /// Every other one is shaded, so that like tiles do not run together.
    pub(super) is_shaded: bool,
}

impl Coral {
    fn body(&self, surface: &Surface<'_>) -> Paint {
        let is_shaded = self.is_shaded && !self.is_a_shape(surface);
        surface
            .ink(COLOURS[self.stack.colour().index()])
            .towards(surface.ink(Role::Black), if is_shaded { 0.12 } else { 0.0 })
    }

    fn is_a_shape(&self, surface: &Surface<'_>) -> bool {
        self.area.height >= ROWS_FOR_A_SHAPE && !surface.cx.is_ascii()
    }

    /// The tiers under it are plain slabs, since their colours no longer count.
    fn paint_shape(&self, canvas: &mut Canvas, surface: &Surface<'_>) {
        let (rows, x) =
            (f32::from(self.area.height), f32::from(self.area.x) + f32::from(self.area.width) / 2.0);
        let step = (rows / 4.0).floor() / 2.0;
        let (half_height, mut floor) = ((rows - 3.0 * step) / 2.0 - 0.1, f32::from(self.area.bottom()));
        for tier in 1..self.stack.tier() {
            let (reach, shade) =
                ((rows - f32::from(tier)).max(2.0) + 0.5, if tier % 2 == 0 { 0.5 } else { 0.25 });
            canvas.rectangle(
                x - reach..x + reach,
                floor - step..floor,
                surface.ink(Role::White).towards(surface.ink(Role::Black), shade),
            );
            floor -= step;
        }
        let half_height = if self.stack.tier() == 1 { half_height.max(rows * 0.3) } else { half_height };
        let (y, half_width, paint) = (
            floor - half_height - if self.stack.tier() == 1 { step } else { 0.0 },
            2.0 * half_height,
            self.body(surface),
        );
        let (top, bottom) = (y - half_height, y + half_height);
        // How far a shape reaches to each side, from its top at 0 to its bottom at 1.
        let mut outline = |reach: fn(f32) -> f32| {
            canvas.shape(top..bottom, paint, |at| {
                let reach = half_width * reach((at - top) / (bottom - top));
                x - reach..x + reach
            })
        };
        match self.stack.colour() {
            Colour::Red => canvas.oval(Oval { x, y, half_width, half_height }, paint),
            Colour::Green => outline(|depth| 1.15 * depth),
            Colour::Blue => outline(|depth| 2.0 * depth.min(1.0 - depth)),
            Colour::Yellow => {
                // On the edges of screen cells, where its corners can be sharp.
                let reach = (0.9 * half_width - 0.5).round() + 0.5;
                canvas.rectangle(x - reach..x + reach, top + 0.25..bottom, paint);
            }
        }
    }
}

impl Piece for Coral {
    fn paint(&self, canvas: &mut Canvas, surface: &Surface<'_>) {
        if self.is_a_shape(surface) {
            self.paint_shape(canvas, surface);
        } else if self.area.height > 1 && !surface.cx.is_ascii() {
            let (left, right, bottom) =
                (f32::from(self.area.left()), f32::from(self.area.right()), f32::from(self.area.bottom()));
            let (tallest, margin) =
                (f32::from(self.area.height), if self.area.height > 2 { 1.0 } else { 0.5 });
            // Even the tallest leaves a gap under the stack above it.
            let rows = 1.0 + (tallest - 1.0).min(2.0) * f32::from(self.stack.tier() - 1) / 4.0;
            canvas.rectangle(
                left + margin..right - margin,
                bottom - (2.0 * rows).floor() / 2.0..bottom,
                self.body(surface),
            );
        }
    }

    fn sketch(&self, layer: Layer, sketch: &mut Sketch<'_>) {
        sketch.put(
            Growth(self.stack.colour(), self.stack.tier()),
            sketch.bounds(self.area, self.nudge),
            layer,
        );
    }

    fn spare_row(&self) -> Option<u16> {
        (self.area.height > 1).then_some(self.area.y)
    }

    fn write(&self, ground: Option<Paint>, surface: &mut Surface<'_>) {
        let (symbol, tier) = (symbol(self.stack.colour(), surface), self.stack.tier());
        let (style, last_row) = (writing_on(self.body(surface), surface), self.area.bottom() - 1);
        if self.is_a_shape(surface) {
            let style = ground.map_or(style, |ground| surface.ink(Role::White).on(ground));
            surface.put(self.area.x, self.area.y, &tier.to_string(), style.add_modifier(Modifier::BOLD));
        } else {
            write_centred(&format!("{symbol}{tier}"), self.area, last_row, style, surface);
        }
    }
}
