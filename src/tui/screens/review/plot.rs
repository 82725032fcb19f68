//! The chances as bars, or in a picture as a curve.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::tui::graphics::{Layer, Look, Pen, Sketch};
use crate::tui::paint::{Canvas, Drawing, Surface};
use crate::tui::theme::Role;

pub(super) struct Plot {
    pub(super) area: Rect,
    /// From the left, the columns that each move has, and the chances after it.
    pub(super) bars: Vec<(Range<u16>, f32)>,
    /// The columns of the errors, and of the move on show.
    pub(super) errors: Vec<u16>,
    pub(super) chosen: u16,
}

impl Plot {
    /// In thousandths, on the straight line between the middles of the bars on either side.
    fn level(&self, x: u16) -> u16 {
        let knots = || self.bars.iter().map(|(xs, chance)| (xs.start + (xs.len() as u16 - 1) / 2, *chance));
        let chance = match (knots().rfind(|&(at, _)| at <= x), knots().find(|&(at, _)| at > x)) {
            (Some((left, from)), Some((right, to))) => {
                from + (to - from) * f32::from(x - left) / f32::from(right - left)
            }
            (before, after) => before.or(after).map_or(0.0, |(_, chance)| chance),
        };
        (1000.0 * chance) as u16
    }
}

impl Drawing for Plot {
    fn area(&self) -> Rect {
        self.area
    }

    fn sketch(&self, sketch: &mut Sketch<'_>) {
        for x in self.area.x..self.bars.last().map_or(0, |(xs, _)| xs.end) {
            let levels = [x.saturating_sub(1), x, x + 1].map(|x| self.level(x));
            let dot = (x == self.chosen)
                .then_some(Role::Highlight)
                .or(self.errors.contains(&x).then_some(Role::Warning));
            sketch.put(
                Strip { levels, dot },
                sketch.bounds(Rect { x, width: 1, ..self.area }, (0.0, 0.0)),
                Layer::Back,
            );
        }
    }

    fn print(&self, surface: &mut Surface<'_>) {
        let (top, bottom) = (f32::from(self.area.top()), f32::from(self.area.bottom()));
        let mut canvas = Canvas::new(self.area, surface.paper());
        for (xs, chance) in &self.bars {
            let (xs, level) =
                (f32::from(xs.start)..f32::from(xs.end), bottom - (chance * (bottom - top)).max(0.15));
            canvas.rectangle(xs.clone(), top..level, surface.paper());
            canvas.rectangle(xs, level..bottom, surface.ink(Role::Heading));
        }
        canvas.show(surface);
    }
}

/// One column of cells of the curve, with its level in the middle and in the columns on either side.
#[derive(Debug, Hash)]
struct Strip {
    levels: [u16; 3],
    dot: Option<Role>,
}

impl Look for Strip {
    fn draw(&self, pen: &mut Pen<'_>) {
        let ((width, height), ink) = (pen.size(), pen.colours[Role::Heading]);
        // The scale's labels are in the middles of their rows.
        let reach = height / 2.0 - width;
        let [left, middle, right] = self.levels.map(|level| reach * (1.0 - f32::from(level) / 500.0));
        let curve = [(-width, left), (0.0, middle), (width, right)];
        pen.polygon(&[&curve[..], &[(width, reach), (-width, reach)]].concat(), ink.faded(0.25));
        pen.slab((0.0, 0.0), (width, 0.5), 0.0, pen.colours[Role::Border]);
        curve.windows(2).for_each(|ends| pen.line(ends[0], ends[1], width / 4.0, ink));
        self.dot.into_iter().for_each(|role| pen.circle((0.0, middle), 0.48 * width, pen.colours[role]));
    }
}
