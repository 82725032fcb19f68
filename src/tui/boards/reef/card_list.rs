//! Cards in a small window, where each is one row of words.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::cards::Face;
use super::coral;
use crate::games::reef::sketch_pattern;
use crate::text::pad;
use crate::tui::boards::counter::{COLOURS, chip};
use crate::tui::paint::Surface;
use crate::tui::theme::Role;

/// The columns at the left of each row that say what can be done with its card.
pub(super) const HEADING_WIDTH: u16 = 5;

/// The corals that it places, its pattern, and any points that lie on it.
pub(super) fn draw_row(face: &Face, role: Role, row: Rect, surface: &mut Surface<'_>) {
    let card = face.card;
    let corals =
        card.corals().map(|colour| chip(coral::symbol(colour, surface), COLOURS[colour.index()], surface));
    let number = if surface.cx.is_typing { format!("{card}: ") } else { String::new() };
    let lying = if face.points_lying > 0 { format!(" +{}pt", face.points_lying) } else { String::new() };
    let words = format!(" {number}{} per {}", card.points(), sketch_pattern(card));
    let mut line = Line::from_iter(corals);
    line.push_span(surface.span(pad(&words, usize::from(row.width).saturating_sub(2 + lying.len())), role));
    line.push_span(surface.span(lying, Role::Caption));
    surface.line(row, line);
}
