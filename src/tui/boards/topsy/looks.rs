//! How the parts of the board look in a picture.

use std::f32::consts::TAU;

use crate::tui::graphics::{Fill, Look, Pen, Rgba};
use crate::tui::theme::Role;

/// The widths of a hole and of the disc behind it, as shares of their cell.
pub(super) const HOLE: f32 = 0.82;
pub(super) const DISC: f32 = 0.88;
/// A disc dissolves in so many steps.
pub(super) const STEPS_TO_DISSOLVE: u8 = 8;

#[derive(Debug, Hash)]
pub(super) struct Disc {
    pub(super) colour: Role,
    pub(super) ring: Option<Role>,
    pub(super) label: Option<(String, Role)>,
    /// Whether it is lit up in its ring's colour.
    pub(super) is_flashing: bool,
    pub(super) dissolved: u8,
    /// Whether it is seen so slantwise, or so briefly, that shading would be wasted on it.
    pub(super) is_plain: bool,
}

impl Disc {
    pub(super) const fn bare(colour: Role) -> Self {
        Self { colour, ring: None, label: None, is_flashing: false, dissolved: 0, is_plain: false }
    }
}

impl Look for Disc {
    fn draw(&self, pen: &mut Pen<'_>) {
        let is_small = pen.size().0 < 12.0;
        pen.span(2.0, 2.0);
        let own = pen.colours[self.colour];
        let flash =
            self.ring.filter(|_| self.is_flashing).map_or(own, |ring| own.towards(pen.colours[ring], 0.75));
        let gone = f32::from(self.dissolved) / f32::from(STEPS_TO_DISSOLVE);
        if gone > 0.0 {
            return crumble(flash, gone, pen);
        }
        let (light, dark) = if own.is_light() {
            (flash.lighter(0.8), flash.darker(0.14))
        } else {
            (flash.lighter(0.24), flash)
        };
        if self.is_plain || is_small {
            pen.circle((0.0, 0.0), 0.95, flash);
            pen.ring((0.0, 0.0), 0.62, 0.08, if own.is_light() { dark } else { flash.lighter(0.13) });
        } else {
            // The rim shows a dark disc against a dark terminal.
            pen.circle(
                (0.0, 0.0),
                0.99,
                Fill::Shaded(light.lighter(0.16), dark.towards(Rgba::grey(128), 0.3)),
            );
            pen.circle((0.0, 0.0), 0.93, Fill::Shaded(light, dark));
            pen.circle((0.0, 0.0), 0.64, Fill::Shaded(dark.darker(0.04), dark.towards(light, 0.6)));
        }
        if let Some(ring) = self.ring {
            pen.ring((0.0, 0.0), 0.84, 0.2, pen.colours[ring]);
        }
        if let Some((text, role)) = &self.label {
            let ink = pen.colours[*role].darker(if own.is_light() { 0.25 } else { 0.0 });
            pen.text(text, (0.0, 0.0), if text.is_ascii() { 0.72 } else { 1.0 }, 1.3, ink);
        }
    }
}

/// Grains that drift apart and shrink.
fn crumble(colour: Rgba, gone: f32, pen: &mut Pen<'_>) {
    const GRAINS: u8 = 36;
    for grain in (0..GRAINS).map(f32::from) {
        // The golden angle spreads them evenly.
        let (angle, reach) = (grain * TAU * 0.382, (grain / f32::from(GRAINS)).sqrt() * (0.75 + 0.3 * gone));
        let size = 0.24 * (1.0 - gone * (0.85 + 0.4 * (grain * 0.618).fract()));
        pen.circle((reach * angle.cos(), reach * angle.sin() + 0.15 * gone * gone), size, colour);
    }
}

/// One cell of the board's face, with a hole through it.
#[derive(Debug, Hash)]
pub(super) struct Tile(pub(super) Rgba);

impl Look for Tile {
    fn draw(&self, pen: &mut Pen<'_>) {
        let radius = HOLE * pen.size().0.min(pen.size().1) / 2.0;
        pen.flood(self.0);
        // Light comes from above, so the hole's upper edge is in shade.
        pen.circle((0.0, 0.0), radius * 1.07, Fill::Shaded(self.0.darker(0.4), self.0.lighter(0.35)));
        pen.circle((0.0, 0.0), radius, Fill::Hole);
    }
}

/// A round corner of the board, by the way that it points.
#[derive(Debug, Hash)]
pub(super) struct Corner(pub(super) Rgba, pub(super) (i8, i8));

impl Look for Corner {
    fn draw(&self, pen: &mut Pen<'_>) {
        let Self(colour, (right, down)) = *self;
        pen.span(1.0, 1.0);
        pen.circle((-0.5 * f32::from(right), -0.5 * f32::from(down)), 1.0, colour);
    }
}

/// An empty hole, seen at a slant.
#[derive(Debug, Hash)]
pub(super) struct Hollow(pub(super) Rgba);

impl Look for Hollow {
    fn draw(&self, pen: &mut Pen<'_>) {
        pen.span(2.0, 2.0);
        pen.circle((0.0, 0.0), 0.95, self.0);
    }
}

/// What an empty hole can have in it: a ring, and a sign or a piece that is seen faintly.
#[derive(Debug, Hash)]
pub(super) struct Sign {
    pub(super) colour: Role,
    pub(super) text: &'static str,
    pub(super) is_a_ghost: bool,
}

impl Look for Sign {
    fn draw(&self, pen: &mut Pen<'_>) {
        let colour = pen.colours[self.colour];
        pen.span(2.0, 2.0);
        pen.circle((0.0, 0.0), 0.9, if self.is_a_ghost { colour.faded(0.5) } else { Rgba::BLACK.faded(0.5) });
        pen.ring((0.0, 0.0), 0.88, if self.is_a_ghost { 0.1 } else { 0.2 }, colour);
        pen.text(self.text, (0.0, 0.06), 1.25, 1.3, colour.lighter(0.14));
    }
}

/// One cell's part of the light that shows the chosen column.
#[derive(Debug, Hash)]
pub(super) struct Glow {
    pub(super) is_top: bool,
    pub(super) is_bottom: bool,
}

impl Look for Glow {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (width, height) = pen.size();
        let [above, below] =
            [self.is_top, self.is_bottom].map(|is_an_end| if is_an_end { 0.5 } else { 2.0 } * height);
        pen.slab(
            (0.0, (below - above) / 2.0),
            (width / 2.0, (above + below) / 2.0),
            width / 2.0,
            Rgba::WHITE.faded(0.14),
        );
        // It must not veil the disc.
        pen.circle((0.0, 0.0), HOLE * width.min(height) / 2.0, Fill::Hole);
    }
}

/// A stretch of a winning line, so many pixels across and down, and so many thick.
#[derive(Debug, Hash)]
pub(super) struct Stretch(pub(super) (i32, i32), pub(super) i32);

impl Look for Stretch {
    fn draw(&self, pen: &mut Pen<'_>) {
        let Self((across, down), thickness) = *self;
        let (x, y) = (across as f32 / 2.0, down as f32 / 2.0);
        pen.line((-x, -y), (x, y), thickness as f32, pen.colours[Role::Highlight]);
    }
}

#[derive(Debug, Hash)]
pub(super) struct Arrow(pub(super) &'static str);

impl Look for Arrow {
    fn draw(&self, pen: &mut Pen<'_>) {
        let (width, height) = pen.size();
        pen.text(self.0, (0.0, 0.0), height, width * 0.9, pen.colours[Role::Highlight]);
    }
}

/// The frame round the cell that is being edited.
#[derive(Debug, Hash)]
pub(super) struct Cursor;

impl Look for Cursor {
    fn draw(&self, pen: &mut Pen<'_>) {
        let radius = pen.size().0.min(pen.size().1) / 2.0;
        pen.ring((0.0, 0.0), radius * 0.88, radius * 0.22, pen.colours[Role::Highlight]);
    }
}
