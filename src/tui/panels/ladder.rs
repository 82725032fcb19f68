//! The computer's levels with their ratings, and which have been beaten.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::session::Level;
use crate::training::{Ladder, Rung};
use crate::tui::paint::{Surface, take_top};
use crate::tui::theme::Role;

pub(crate) const SIZE: (u16, u16) = (33, Level::COUNT as u16 + 2);

/// At the top of `area`, if it fits there.
pub(crate) fn draw(ladder: &Ladder, area: &mut Rect, surface: &mut Surface<'_>) {
    if area.height < SIZE.1 {
        return;
    }
    let inside = surface.panel(take_top(area, SIZE.1), "Levels and their ratings");
    let line = |&Rung { level, rating, is_beaten }| {
        let role = if is_beaten || level == ladder.next_level() { Role::Text } else { Role::Muted };
        let standing = match is_beaten {
            true => surface.span("beaten", Role::Good),
            false => surface.span(if level == ladder.next_level() { "next" } else { "" }, Role::Heading),
        };
        Line::from(vec![surface.span(format!("{level} {:13} {rating:4}  ", level.name()), role), standing])
    };
    surface.lines(inside, Vec::from_iter(ladder.0.iter().map(line)));
}
