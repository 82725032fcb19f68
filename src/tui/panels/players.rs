//! Who is playing, and whose turn it is.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::game::Seat;
use crate::session::Session;
use crate::text::shorten;
use crate::tui::boards::{Board, Shown};
use crate::tui::paint::{Surface, take_top, width_of};
use crate::tui::theme::Role;

/// Draws at the top of `area`, and leaves it what remains.
pub(crate) fn draw<G: Shown>(
    session: &Session<G>,
    view: &G::View,
    mover: Option<Seat>,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    let outer = take_top(area, session.players().len() as u16 + 2);
    let inside = surface.panel(outer, "Players");
    let legend = if G::Board::TALLY_LEGEND.is_empty() {
        String::new()
    } else {
        format!(" {} ", G::Board::TALLY_LEGEND)
    };
    let legend = Line::from(surface.span(legend, Role::Muted)).right_aligned();
    surface.line(Rect { y: outer.y, ..inside }, legend);
    for (seat, row) in session.seats().zip(inside.rows()) {
        let is_mover = mover == Some(seat);
        let tally = G::Board::tally(view, seat);
        let room = usize::from(row.width)
            .saturating_sub(6 + usize::from(width_of(&tally)) + usize::from(!tally.is_empty()));
        let name = Some(session.full_name(seat))
            .filter(|name| !G::Board::TOKEN_IS_NAME && usize::from(width_of(name)) <= room)
            .or(session.player(seat).title());
        let name =
            shorten(name.as_deref().unwrap_or(if G::Board::TOKEN_IS_NAME { "Person" } else { "" }), room);
        let spans = vec![
            surface.span(if is_mover { "▸ " } else { "  " }, Role::Heading),
            G::Board::token(seat, surface),
            Span::raw(" "),
            surface.span(name, if is_mover { Role::Heading } else { Role::Text }),
        ];
        surface.line(row, spans);
        surface.line(row, Line::from(tally).right_aligned());
    }
}
