//! The moves so far, in words.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::rules::side;
use crate::session::Session;
use crate::text::shorten;
use crate::tui::boards;
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_left, take_top, width_of};
use crate::tui::theme::Role;

/// Two sides take turns, so each has its own columns. More seats, some of them skipped, get a row a move.
fn columns(session: &Session) -> usize {
    if session.players().len() == 2 { boards::moves_in_a_row(session.live().position()) } else { 1 }
}

/// `scroll` is how many rows the wheel has moved the list from following the move in view.
pub(crate) fn draw(session: &Session, viewed: usize, scroll: isize, area: Rect, surface: &mut Surface<'_>) {
    if area.height < 3 {
        return;
    }
    // It must show a whole round, even if that takes the border of the panel above.
    let is_joined = usize::from(area.height) == session.players().len() && area.y > 0;
    let area = Rect { y: area.y - u16::from(is_joined), height: area.height + u16::from(is_joined), ..area };
    let mut inside = surface.panel(area, "Moves");
    for (x, corner) in
        [(area.x, "├"), (area.right().saturating_sub(1), "┤")].into_iter().filter(|_| is_joined)
    {
        surface.put(x, area.y, corner, surface.style(Role::Border));
    }
    let (columns, turns) = (columns(session), session.turns());
    let rows = turns.len().div_ceil(columns);
    // Entries in words need the room more than numbers do.
    let is_numbered = boards::looks(session.kind()).moves_are_short || inside.width > 40;
    let number_width = if is_numbered { width_of(&turns.len().to_string()).max(2) + 1 } else { 0 };
    let column_width = inside.width.saturating_sub(number_width) / columns as u16;

    if columns > 1 && inside.height > 2 {
        let mut heading = take_top(&mut inside, 1);
        take_left(&mut heading, number_width + u16::from(columns == 2));
        for seat in session.seats().cycle().take(columns) {
            let name = if columns == 2 {
                surface.words(side(seat), Role::Muted)
            } else {
                boards::token(seat, surface).into()
            };
            surface.line(take_left(&mut heading, column_width), name);
        }
    }
    let visible = usize::from(inside.height);
    let viewed_row = viewed.saturating_sub(1) / columns;
    let last_top = rows.saturating_sub(visible);
    let top =
        viewed_row.saturating_sub(visible / 2).min(last_top).saturating_add_signed(scroll).min(last_top);

    for (row, mut line) in (top..rows).zip(inside.rows()) {
        let number = Line::from(surface.span(format!("{} ", row * columns + 1), Role::Muted)).right_aligned();
        surface.line(take_left(&mut line, number_width), number);
        for (index, turn) in turns.iter().enumerate().skip(row * columns).take(columns) {
            let mut cell = take_left(&mut line, column_width);
            surface.hotspot(cell, Spot::Entry(index + 1));
            if columns == 1 {
                surface.line(take_left(&mut cell, 3), boards::token(turn.seat, surface));
            }
            let role = match (index + 1).cmp(&viewed) {
                std::cmp::Ordering::Less => Role::Text,
                std::cmp::Ordering::Equal => Role::Selected,
                std::cmp::Ordering::Greater => Role::Muted,
            };
            surface.fill(cell, surface.style(role));
            take_left(&mut cell, 1);
            let entry = session
                .referee()
                .undos()
                .get(index)
                .and_then(|before| boards::log_entry(before, turn.mv, cell.width, surface));
            let name = || {
                let short =
                    (columns > 2).then(|| boards::short_name(session.live().position(), turn.mv, cell.width));
                short.flatten().unwrap_or_else(|| session.describe(turn.mv))
            };
            surface.line(cell, entry.unwrap_or_else(|| shorten(&name(), cell.width.into()).into()));
        }
    }
    point_to_the_rest(area, top > 0, top < last_top, surface);
}

/// Arrows on a panel's border, towards the rows that are out of view.
pub(crate) fn point_to_the_rest(area: Rect, above: bool, below: bool, surface: &mut Surface<'_>) {
    for (is_cut, y, arrow) in [(above, area.y, " ▲ "), (below, area.bottom() - 1, " ▼ ")] {
        if is_cut {
            surface.put(area.right().saturating_sub(5), y, arrow, surface.style(Role::Muted));
        }
    }
}

/// Keeps the wheel from winding on past either end of the list.
pub(crate) fn clamp_scroll(session: &Session, viewed: usize, scroll: isize) -> isize {
    let rows = |moves: usize| (moves / columns(session)) as isize;
    scroll.clamp(-rows(viewed), rows(session.turns().len() - viewed))
}
