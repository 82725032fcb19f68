//! A row of pages to choose from.

use ratatui::layout::Rect;

use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_left, width_of};
use crate::tui::theme::Role;

/// A narrow row starts at the open one.
pub(crate) fn draw(titles: &[&str], open: usize, mut row: Rect, surface: &mut Surface<'_>) {
    let is_cramped = titles.iter().map(|title| width_of(title) + 2).sum::<u16>() > row.width;
    for (page, title) in titles.iter().enumerate().skip(if is_cramped { open } else { 0 }) {
        let tab = take_left(&mut row, width_of(title) + 2);
        surface.line(
            tab,
            surface.span(format!(" {title} "), if page == open { Role::Selected } else { Role::Text }),
        );
        surface.hotspot(tab, Spot::Entry(page));
        if page == open {
            surface.rest_cursor(tab.x, tab.y);
        }
    }
}
