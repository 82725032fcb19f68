//! How a board and the panels share the window.

use ratatui::layout::Rect;

use crate::tui::paint::{centred, take_left};

pub(super) const NARROWEST_PANELS: u16 = 28;
const WIDEST_PANELS: u16 = 40;
const SHORTEST_PANELS: u16 = 10;
/// The panels' height beside a board that is shorter.
const USUAL_PANELS_HEIGHT: u16 = 20;
/// A banner needs about this much, however narrow the board.
const NARROWEST_BANNER: u16 = 38;

pub(super) struct Stage {
    /// The board goes in the middle of this.
    pub(super) board: Rect,
    pub(super) panels: Rect,
}

impl Stage {
    /// The width that panels would leave for a board: none, if they cannot be shown at all.
    pub(super) fn room_beside_panels(area: Rect) -> u16 {
        if area.height < SHORTEST_PANELS { 0 } else { area.width.saturating_sub(NARROWEST_PANELS + 2) }
    }

    /// Centres a board of this size, with the panels on its right if it `has_panels`.
    pub(super) fn set(area: Rect, (width, height): (u16, u16), has_panels: bool) -> Self {
        if !has_panels {
            return Self { board: centred(area, width.max(NARROWEST_BANNER), height), panels: Rect::ZERO };
        }
        let width = width.max(NARROWEST_BANNER).min(Self::room_beside_panels(area));
        let panels_width = area.width.saturating_sub(width + 3).clamp(NARROWEST_PANELS, WIDEST_PANELS);
        let mut panels = centred(area, width + 1 + panels_width, height.max(USUAL_PANELS_HEIGHT));
        let board = take_left(&mut panels, width);
        take_left(&mut panels, 1);
        Self { board, panels }
    }
}
