//! Players' boards, and the supply.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::coral::{self, Coral};
use super::scene::Tableau;
use crate::games::reef::{Cell, Cells, Colour, Move, View};
use crate::rules::Seat;
use crate::tui::boards::counter::{self, COLOURS};
use crate::tui::boards::grid::{Coordinates, Emphasis, Grid, MARGIN, Square};
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, glide_exactly, take_bottom, take_left, take_top};
use crate::tui::theme::Role;

/// So few corals or cards that the next round may be the last.
pub(super) const RUNNING_OUT: usize = 4;

const fn place(cell: Cell) -> Coordinates {
    (cell.column(), cell.row())
}

/// The board that can be played on.
pub(super) fn large(tableau: &Tableau<'_>, seat: Seat, mut area: Rect, surface: &mut Surface<'_>) {
    take_left(&mut area, MARGIN);
    take_bottom(&mut area, 1);
    let Some(grid) = reef(tableau, seat, area, surface) else { return };
    grid.name_edges('i', tableau.cursor.map(place), surface);
    for cell in Cells::ALL {
        surface.hotspot(grid.cell(place(cell)), Spot::Board(cell.index()));
    }
}

/// A seat's board under its heading. Gives where the cells went, if there was room for them.
pub(super) fn reef(
    tableau: &Tableau<'_>,
    seat: Seat,
    mut area: Rect,
    surface: &mut Surface<'_>,
) -> Option<Grid> {
    heading(tableau, seat, take_top(&mut area, 1), surface);
    if area.height < 4 || area.width < 12 {
        return None;
    }
    let (grid, is_movers) = (Grid { area, side: 4 }, seat == tableau.seat);
    let board = if is_movers { tableau.board } else { tableau.view.board(seat) };
    let falling = tableau.falling.filter(|_| is_movers).map(|(placement, share)| {
        let target = grid.cell(place(placement.cell()));
        let (area, nudge) = glide_exactly(Rect { y: area.y, ..target }, target, share);
        Coral { area, nudge, stack: placement.stack(), is_shaded: false }
    });
    let note = |cell| {
        let covers =
            |mv| matches!(mv, Move::Play(_, own) if own.as_slice().iter().any(|coral| coral.cell() == cell));
        tableau.compared.iter().rfind(|&&(_, mv)| covers(mv)).map(|&(note, _)| note)
    };
    let square = |cell: Cell| {
        let emphasis = match tableau.cursor {
            _ if !is_movers => None,
            _ if note(cell).is_some() => note(cell).map(Emphasis::Noted),
            Some(cursor) if cursor == cell => Some(Emphasis::Cursor),
            _ if tableau.lit.contains(cell) => Some(Emphasis::Match),
            _ => tableau.placed.contains(cell).then_some(Emphasis::Held),
        };
        let coral = |stack| Coral {
            area: grid.cell(place(cell)),
            nudge: (0.0, 0.0),
            stack,
            is_shaded: (cell.column() + cell.row()).is_multiple_of(2),
        };
        Square { place: place(cell), emphasis, piece: board.get(cell).map(coral) }
    };
    grid.draw(&Cells::ALL.map(square).collect::<Vec<_>>(), falling.as_ref(), surface);
    Some(grid)
}

/// Whose board it is.
fn heading(tableau: &Tableau<'_>, seat: Seat, row: Rect, surface: &mut Surface<'_>) {
    let name = if surface.names.you() == Some(seat) {
        "Your reef".into()
    } else {
        surface.names.within(seat, row.width.into())
    };
    surface.line(row, surface.span(name, if seat == tableau.seat { Role::Heading } else { Role::Text }));
}

pub(super) fn supply(view: &View, area: Rect, surface: &mut Surface<'_>) {
    let left = |colour: Colour| {
        [
            surface.icon(
                colour,
                counter::chip(
                    format!("{} ", coral::symbol(colour, surface)),
                    COLOURS[colour.index()],
                    surface,
                ),
            ),
            surface.span(
                format!("{:3} ", view.supply(colour)),
                if view.supply(colour) <= RUNNING_OUT { Role::Warning } else { Role::Text },
            ),
        ]
    };
    let rows =
        Colour::ALL.chunks(2).map(|pair| pair.iter().flat_map(|&colour| left(colour)).collect::<Line<'_>>());
    let is_ending = view.is_last_round() && view.to_move().is_some();
    let heading = if is_ending {
        surface.span("Last round", Role::Warning)
    } else {
        surface.span("Corals left", Role::Muted)
    };
    let lines: Vec<Line<'_>> = [heading.into()].into_iter().chain(rows).collect();
    surface.lines(area, lines);
}

/// What the figure beside a coral means, and the star in a pattern.
pub(super) fn key(area: Rect, surface: &mut Surface<'_>) {
    let lines = [format!("{}4 = 4 high", coral::symbol(Colour::Red, surface)), "* = any coral".into()];
    surface.lines(area, lines.map(|line| surface.span(line, Role::Muted).into()));
}
