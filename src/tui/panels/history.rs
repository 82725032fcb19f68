//! The moves so far, a row for each round and a column for each seat.

use std::cmp::Ordering;

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::session::{Session, Turn};
use crate::text::shorten;
use crate::tui::boards;
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_left, take_top, width_of};
use crate::tui::theme::Role;

/// Whether a turn starts another round after the one before it. A seat that is skipped leaves a gap in its round.
pub(super) fn starts_a_round(before: Turn, turn: Turn) -> bool {
    turn.seat <= before.seat
}

/// The number of the round that the last of some turns is in, from 1.
pub(crate) fn round_of(turns: &[Turn]) -> usize {
    1 + turns.windows(2).filter(|pair| starts_a_round(pair[0], pair[1])).count()
}

/// `scroll` is how many rows the wheel has moved the list from following the move in view.
pub(crate) fn draw(session: &Session, viewed: usize, scroll: isize, area: Rect, surface: &mut Surface<'_>) {
    if area.height < 3 {
        return;
    }
    surface.spare_panel = area;
    let (mut inside, turns) = (surface.panel(area, "Moves"), session.turns());
    if turns.is_empty() {
        return surface.line(inside, surface.span("None yet.", Role::Muted));
    }
    let rows = round_of(turns);
    let number_width = width_of(&rows.to_string());
    let column_width = (inside.width + 1).saturating_sub(number_width) / session.players().len() as u16;
    let cell = |turn_row: Rect, seat: usize| Rect {
        x: turn_row.x + seat as u16 * column_width,
        width: column_width,
        ..turn_row
    };
    if inside.height > 2 {
        let mut heading = take_top(&mut inside, 1);
        take_left(&mut heading, number_width + 1);
        for seat in session.seats() {
            let name = surface.names.within(seat, column_width.saturating_sub(1).into());
            surface.line(cell(heading, seat.index()), surface.span(name, Role::Muted));
        }
    }
    let visible = usize::from(inside.height);
    let (viewed_row, last_top) =
        (round_of(&turns[..viewed.min(turns.len())]) - 1, rows.saturating_sub(visible));
    let top =
        viewed_row.saturating_sub(visible / 2).min(last_top).saturating_add_signed(scroll).min(last_top);
    let mut rounds = turns.chunk_by(|&one, &next| !starts_a_round(one, next));
    let mut index: usize = rounds.by_ref().take(top).map(<[Turn]>::len).sum();
    for ((round, number), mut row) in rounds.zip(top + 1..).zip(inside.rows()) {
        let number = Line::from(surface.span(number.to_string(), Role::Muted)).right_aligned();
        surface.line(take_left(&mut row, number_width), number);
        for turn in round {
            let (place, room) = (cell(row, turn.seat.index()), column_width.saturating_sub(1));
            let entry = session
                .referee()
                .undos()
                .get(index)
                .and_then(|before| boards::log_entry(before, turn.mv, room));
            // In a crowded row, names with spaces in them need two between them to read apart.
            let name_room = room.saturating_sub((session.players().len() > 2).into());
            let name = entry.unwrap_or_else(|| boards::short_name(turn.mv, session.numbering(), name_room));
            index += 1;
            let role = match index.cmp(&viewed) {
                Ordering::Less => Role::Text,
                Ordering::Equal => Role::Selected,
                Ordering::Greater => Role::Muted,
            };
            surface.line(place, surface.span(format!(" {} ", shorten(&name, room.into())), role));
            surface.hotspot(place, Spot::Entry(index));
        }
    }
    point_to_the_rest(area, top > 0, top < last_top, surface);
}

/// Says on a panel's border that there are rows out of view.
pub(crate) fn point_to_the_rest(area: Rect, above: bool, below: bool, surface: &mut Surface<'_>) {
    for (is_cut, y, words) in
        [(above, area.y, " ▲ more "), (below, area.bottom().saturating_sub(1), " ▼ more ")]
    {
        if is_cut {
            surface.put(area.right().saturating_sub(10), y, words, surface.style(Role::Muted));
        }
    }
}

/// Keeps the wheel from winding on past either end of the list.
pub(crate) fn clamp_scroll(session: &Session, viewed: usize, scroll: isize) -> isize {
    let (before, after) = session.turns().split_at(viewed.min(session.turns().len()));
    scroll.clamp(-(round_of(before) as isize), round_of(after) as isize)
}
