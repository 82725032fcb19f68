//! How large the discs are, and which part of the board is where on the screen.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::games::topsy::{Cell, Setup};
use crate::rules::Place;
use crate::tui::boards::stage::NARROWEST_PANELS;
use crate::tui::boards::{Areas, Panels, Stage};
use crate::tui::paint::centred;

const TALLEST_DISC: u16 = 24;

/// The screen cells that one board cell takes.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Size {
    pub(super) rows: u16,
    pub(super) columns: u16,
}

impl Size {
    /// A board that has to scroll sideways anyway may as well have room between its pieces.
    const SCROLLING: Self = Self { rows: 1, columns: 2 };

    /// From the largest. A screen cell is about twice as tall as wide.
    fn all(ascii: bool) -> impl Iterator<Item = Self> {
        let discs =
            (2..=TALLEST_DISC).rev().map(move |rows| Self { rows, columns: 2 * rows + 1 + u16::from(ascii) });
        let narrow = (!ascii).then_some(Self { rows: 2, columns: 4 });
        discs.chain(narrow).chain([4, 3, 2, 1].map(|columns| Self { rows: 1, columns }))
    }

    /// Whether a piece is a single character.
    pub(super) const fn is_tiny(self) -> bool {
        self.rows == 1
    }

    /// Whether a word fits inside a disc without touching its edge.
    pub(super) const fn holds_a_word(self) -> bool {
        self.rows > 1 && self.columns > 4
    }

    /// The rows over the board that it cannot do without. The smallest discs are worth more than a lane.
    const fn least_lane(self) -> u16 {
        if self.rows == 2 { 0 } else { self.rows }
    }

    /// The frame's width on either side.
    const fn margin(self) -> u16 {
        1 + self.rows / 4
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::SCROLLING
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Geometry {
    pub(super) size: Size,
    /// The board's columns and rows that are in view.
    pub(super) columns: Range<u16>,
    pub(super) rows: Range<u16>,
    /// Above the board, where the next piece hovers.
    pub(super) lane: Rect,
    /// The board with its frame at either side.
    pub(super) slab: Rect,
    /// Under the board. Empty when there is no row to spare.
    pub(super) base: Rect,
    pub(super) names: Rect,
    /// The width and height of the whole board.
    extent: (u16, u16),
}

impl Geometry {
    pub(super) fn fit(setup: &Setup, area: Rect, panels: Panels, ascii: bool) -> (Self, Areas) {
        let beside_panels = Stage::room_beside_panels(area);
        let (alone, shared) =
            (largest(setup, area.width, area, ascii), largest(setup, beside_panels, area, ascii));
        // Panels give way to the board, unless it is still comfortable beside them or scrolls either way.
        let is_comfortable = shared
            .is_some_and(|size| size.columns > 1 && (!size.is_tiny() || alone.is_some_and(Size::is_tiny)));
        let has_panels = panels == Panels::Beside
            && (is_comfortable || alone.is_none() && beside_panels >= NARROWEST_PANELS);
        let (size, room) = if has_panels { (shared, beside_panels) } else { (alone, area.width) };
        let size = size.unwrap_or(Size::SCROLLING);

        let columns = setup.width().min(room.saturating_sub(2 * size.margin()) / size.columns);
        let rows = setup.height().min(area.height.saturating_sub(size.least_lane() + 1) / size.rows);
        let width = columns * size.columns + 2 * size.margin();
        let spare = area.height.saturating_sub(rows * size.rows + 1);
        let (lane, base) = (spare.min(size.rows), u16::from(spare > size.rows));
        let height = lane + rows * size.rows + base + 1;

        let Stage { board: stage, panels } = Stage::set(area, (width, height), has_panels);
        let lane = Rect { height: lane, ..centred(stage, width, height) };
        let below = |above: Rect, height| Rect { y: above.bottom(), height, ..above };
        let slab = below(lane, rows * size.rows);
        let base = below(slab, base);
        let names = below(base, 1).intersection(area);
        let extent = (setup.width(), setup.height());
        let geometry = Self { size, columns: 0..columns, rows: 0..rows, lane, slab, base, names, extent };
        (
            geometry,
            Areas { banner: Rect { x: stage.x, width: stage.width, ..lane }, news: Rect::ZERO, panels },
        )
    }

    /// Starts from where another geometry had scrolled to.
    pub(super) fn scroll_like(&mut self, other: &Self) {
        slide(&mut self.columns, other.columns.start, self.extent.0);
        slide(&mut self.rows, other.rows.start, self.extent.1);
    }

    /// Scrolls as little as brings a cell into view, with a little of its surroundings.
    pub(super) fn reveal(&mut self, cell: Cell) {
        for (range, index, extent) in
            [(&mut self.columns, cell.column, self.extent.0), (&mut self.rows, cell.row, self.extent.1)]
        {
            let length = range.len() as u16;
            let margin = (length / 4).min(2);
            let start = if index + length < range.start || index > range.end + length {
                index.saturating_sub(length / 2)
            } else {
                range.start.max((index + margin + 1).saturating_sub(length)).min(index.saturating_sub(margin))
            };
            slide(range, start, extent);
        }
    }

    /// How many columns or rows are out of view: left, right, below and above.
    pub(super) fn hidden(&self) -> [u16; 4] {
        [self.columns.start, self.extent.0 - self.columns.end, self.rows.start, self.extent.1 - self.rows.end]
    }

    /// The screen column at the left of a board column that is in view.
    pub(super) fn left_of(&self, column: u16) -> u16 {
        self.slab.x + self.size.margin() + (column - self.columns.start) * self.size.columns
    }

    /// The screen cells of a board cell that is in view.
    pub(super) fn area_of(&self, place: Place) -> Rect {
        let top = self.slab.bottom() - (place.row - self.rows.start + 1) * self.size.rows;
        Rect::new(self.left_of(place.column), top, self.size.columns, self.size.rows)
    }

    /// The height on screen of a row's middle. The row may be out of view, or between two.
    pub(super) fn middle_of(&self, row: f32) -> f32 {
        f32::from(self.slab.bottom()) - (row - f32::from(self.rows.start) + 0.5) * f32::from(self.size.rows)
    }
}

/// The largest size at which the whole board fits, or failing that its whole width.
fn largest(setup: &Setup, room: u16, area: Rect, ascii: bool) -> Option<Size> {
    let fits_across = |size: &Size| {
        u32::from(setup.width()) * u32::from(size.columns) + 2 * u32::from(size.margin()) <= room.into()
    };
    let fits_down =
        |size: &Size| size.is_tiny() || setup.height() * size.rows + size.least_lane() < area.height;
    Size::all(ascii).filter(fits_across).find(fits_down)
}

fn slide(range: &mut Range<u16>, start: u16, extent: u16) {
    let length = range.len() as u16;
    let start = start.min(extent - length);
    *range = start..start + length;
}
