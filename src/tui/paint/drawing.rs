//! A board's scene, and how it gets onto a surface: as figures where there are pixels, and else as characters.

use ratatui::layout::Rect;

use super::{Surface, blank};
use crate::tui::graphics::{Bounds, CellSize, Sketch};

/// How finely a board can be drawn, which decides how it is laid out.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Grain {
    Ascii,
    Blocks,
    Pixels(CellSize),
}

/// What there is to see in a part of the window.
pub(crate) trait Drawing {
    /// The cells that its figures keep within.
    fn area(&self) -> Rect;

    fn sketch(&self, sketch: &mut Sketch<'_>);

    /// Draws it in blocks or in ASCII.
    fn print(&self, surface: &mut Surface<'_>);
}

impl Surface<'_> {
    pub(crate) fn draw(&mut self, drawing: &impl Drawing) {
        let Some(display) = self.frame.display else { return drawing.print(self) };
        let area = self.clip(drawing.area().intersection(self.picture_window()));
        self.fill(area, ratatui::style::Style::new());
        self.pictured.push(area);
        let (cell, colours) = (display.cell, &display.colours);
        drawing.sketch(&mut Sketch {
            cell,
            colours,
            clip: Bounds::of(area, cell),
            figures: &mut self.frame.figures,
        });
    }

    /// A picture on the last row could make the terminal scroll.
    pub(super) fn picture_window(&self) -> Rect {
        let window = self.frame.buffer.area;
        Rect { height: window.height.saturating_sub(1), ..window }
    }

    /// Text that was written over a picture comes first: a figure loses the rows that have any at its top and bottom,
    /// and goes if there is more in between.
    pub(super) fn settle_the_figures(&mut self) {
        let (Some(display), frame, blank) = (self.frame.display, &mut self.frame, blank(self.cx)) else {
            return;
        };
        frame.figures.retain_mut(|figure| {
            let is_clear = |row: &Rect| row.positions().all(|position| frame.buffer[position] == blank);
            let rows = || figure.shown.cells(display.cell).rows();
            let Some((first, last)) = rows().find(is_clear).zip(rows().rfind(is_clear)) else { return false };
            figure.shown = figure.shown.within(Bounds::of(first.union(last), display.cell));
            is_clear(&first.union(last))
        });
        frame.figures.sort_by_key(|figure| figure.layer);
        // The terminal's cursor would be hidden by a picture, or erase a cell of it.
        frame.cursor.take_if(|&mut cursor| self.pictured.iter().any(|area| area.contains(cursor)));
    }
}
