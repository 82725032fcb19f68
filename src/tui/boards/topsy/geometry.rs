//! How large the discs are, and which part of the board is where on the screen.

use std::ops::Range;

use ratatui::layout::Rect;

use crate::games::topsy::{Cell, Setup};
use crate::rules::Place;
use crate::tui::boards::stage::NARROWEST_PANELS;
use crate::tui::boards::{Areas, Panels, Stage};
use crate::tui::paint::{Grain, centred};

const TALLEST_DISC: u16 = 24;
/// In pixels. It bounds the memory that one figure takes.
const WIDEST_PICTURED_CELL: i32 = 200;
/// A picture shows at most so many columns and rows, and scrolls to the rest.
const MOST_PICTURED: (u16, u16) = (64, 40);
/// A picture's frame above and below the holes, as a share of a row.
const RIM: f32 = 0.15;

/// The screen cells that one board cell takes.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(super) struct Size {
    pub(super) rows: u16,
    pub(super) columns: u16,
    /// Whether it is a picture's, whose discs can be round at any height.
    is_pictured: bool,
}

impl Size {
    /// A board that has to scroll sideways anyway may as well have room between its pieces.
    const SCROLLING: Self = Self::text(1, 2);

    const fn text(rows: u16, columns: u16) -> Self {
        Self { rows, columns, is_pictured: false }
    }

    /// From the largest. A screen cell is about twice as tall as wide.
    fn all(ascii: bool) -> impl Iterator<Item = Self> {
        let discs =
            (2..=TALLEST_DISC).rev().map(move |rows| Self::text(rows, 2 * rows + 1 + u16::from(ascii)));
        let narrow = (!ascii).then_some(Self::text(2, 4));
        discs.chain(narrow).chain([4, 3, 2, 1].map(|columns| Self::text(1, columns)))
    }

    /// Whether a piece is a single character.
    pub(super) const fn is_tiny(self) -> bool {
        self.rows == 1
    }

    /// Whether a word fits inside a disc without touching its edge.
    pub(super) const fn holds_a_word(self) -> bool {
        self.rows > 1 && self.columns + self.is_pictured as u16 > 4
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
    /// The screen rows that one row of the board takes. In a picture it need not be a whole number.
    pub(super) pitch: f32,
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
    pub(super) fn fit(setup: &Setup, area: Rect, panels: Panels, grain: Grain) -> (Self, Areas) {
        let beside_panels = Stage::room_beside_panels(area);
        let [alone, shared] = [area.width, beside_panels].map(|room| {
            let in_text =
                || largest(setup, room, area, grain == Grain::Ascii).map(|size| (size, size.rows.into()));
            largest_picture(setup, room, area, grain).or_else(in_text)
        });
        // Panels give way to the board, unless it is still comfortable beside them or scrolls either way.
        let is_comfortable = shared.is_some_and(|(size, _)| {
            size.columns > 1 && (!size.is_tiny() || alone.is_some_and(|(size, _)| size.is_tiny()))
        });
        let has_panels = panels == Panels::Beside
            && (is_comfortable || alone.is_none() && beside_panels >= NARROWEST_PANELS);
        let (fit, room) = if has_panels { (shared, beside_panels) } else { (alone, area.width) };
        let (size, pitch) = fit.unwrap_or((Size::SCROLLING, 1.0));

        let most = if matches!(grain, Grain::Pixels(_)) { MOST_PICTURED } else { (u16::MAX, u16::MAX) };
        let columns = setup.width().min(most.0).min(room.saturating_sub(2 * size.margin()) / size.columns);
        let width = columns * size.columns + 2 * size.margin();
        let (rows, slab, lane, base) = if size.is_pictured {
            let slab = (pitch * (f32::from(setup.height()) + 2.0 * RIM)).ceil() as u16;
            (setup.height(), slab, area.height.saturating_sub(slab + 2).min(size.rows), 1)
        } else {
            let rows =
                setup.height().min(most.1).min(area.height.saturating_sub(size.least_lane() + 1) / size.rows);
            let spare = area.height.saturating_sub(rows * size.rows + 1);
            (rows, rows * size.rows, spare.min(size.rows), u16::from(spare > size.rows))
        };
        let height = lane + slab + base + 1;

        let Stage { board: stage, panels } = Stage::set(area, (width, height), has_panels);
        let lane = Rect { height: lane, ..centred(stage, width, height) };
        let below = |above: Rect, height| Rect { y: above.bottom(), height, ..above };
        let slab = below(lane, slab);
        let base = below(slab, base);
        let names = below(base, 1).intersection(area);
        let extent = (setup.width(), setup.height());
        let geometry =
            Self { size, pitch, columns: 0..columns, rows: 0..rows, lane, slab, base, names, extent };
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

    /// Arrows on the frame towards whatever is scrolled out of view, each with its cell of the screen.
    pub(super) fn arrows(&self) -> impl Iterator<Item = (&'static str, (u16, u16))> {
        let (slab, middle) = (self.slab, self.slab.y + self.slab.height / 2);
        let (left, right, bottom) = (slab.left(), slab.right() - 1, slab.bottom() - 1);
        let sides = [
            (self.columns.start > 0, "◀", [(left, middle), (left, middle.saturating_sub(1))]),
            (self.columns.end < self.extent.0, "▶", [(right, middle), (right, middle.saturating_sub(1))]),
            (self.rows.start > 0, "▼", [(left, bottom), (right, bottom)]),
            (self.rows.end < self.extent.1, "▲", [(left, slab.top()), (right, slab.top())]),
        ];
        sides
            .into_iter()
            .filter(|&(is_cut, ..)| is_cut)
            .flat_map(|(_, arrow, cells)| cells.map(|cell| (arrow, cell)))
    }

    /// The screen column at the left of a board column that is in view.
    pub(super) fn left_of(&self, column: u16) -> u16 {
        self.slab.x + self.size.margin() + (column - self.columns.start) * self.size.columns
    }

    /// The screen cells of a board cell that is in view.
    pub(super) fn area_of(&self, place: Place) -> Rect {
        let [top, bottom] =
            [0.5, -0.5].map(|edge| self.middle_of(f32::from(place.row) + edge).round() as u16);
        Rect::new(self.left_of(place.column), top, self.size.columns, bottom - top)
    }

    /// The height on screen of a row's middle. The row may be out of view, or between two.
    pub(super) fn middle_of(&self, row: f32) -> f32 {
        let rim = (f32::from(self.slab.height) - self.rows.len() as f32 * self.pitch) / 2.0;
        f32::from(self.slab.bottom()) - rim - (row - f32::from(self.rows.start) + 0.5) * self.pitch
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

/// The same for a picture, with its pitch. Its columns keep to whole cells, since their names are text.
fn largest_picture(setup: &Setup, room: u16, area: Rect, grain: Grain) -> Option<(Size, f32)> {
    let Grain::Pixels(cell) = grain else { return None };
    // The lane takes one row of the board, and the verdicts and the names a row of the screen each.
    let tallest = f32::from(area.height.saturating_sub(2)) / (f32::from(setup.height()) + 1.0 + 2.0 * RIM);
    let fit = |columns: i32| {
        let pixels = (columns * cell.width).max(cell.height).min((tallest * cell.height as f32) as i32);
        let pitch = pixels as f32 / cell.height as f32;
        let size = Size { rows: (pitch.ceil() as u16).max(2), columns: columns as u16, is_pictured: true };
        // The mouse needs a row of the screen for each of the board's.
        let is_nearly_square = 5 * pixels >= 4 * columns * cell.width && pitch >= 1.0;
        (is_nearly_square && setup.width() * size.columns + 2 * size.margin() <= room)
            .then_some((size, pitch))
    };
    let is_small_enough = setup.width() <= MOST_PICTURED.0 && setup.height() <= MOST_PICTURED.1;
    (2..=WIDEST_PICTURED_CELL / cell.width).rev().filter(|_| is_small_enough).find_map(fit)
}

fn slide(range: &mut Range<u16>, start: u16, extent: u16) {
    let length = range.len() as u16;
    let start = start.min(extent - length);
    *range = start..start + length;
}
