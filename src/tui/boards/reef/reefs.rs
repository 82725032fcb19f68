//! Players' boards, and the supply.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::scene::Instant;
use crate::game::Seat;
use crate::games::reef::{Board, Cell, Cells, Colour, Stack, View};
use crate::text::count;
use crate::tui::boards::counter::{Below, COLOURS, Counter, chip};
use crate::tui::boards::grid::{Emphasis, Grid, MARGIN, Place, Square};
use crate::tui::input::Spot;
use crate::tui::paint::{Surface, take_bottom, take_left, take_top, width_of};
use crate::tui::theme::Role;

const fn place(cell: Cell) -> Place {
    (cell.column(), cell.row())
}

fn counter(stack: Stack, area: Rect) -> Counter {
    let (letter, tier) = (stack.colour().letter(), stack.tier());
    let label = if area.height > 1 { format!("{letter} {tier}") } else { stack.to_string() };
    Counter { area, colour: COLOURS[stack.colour().index()], letter, label, below: Below::Tiers(tier - 1) }
}

fn squares(board: Board, grid: Grid, emphasis: impl Fn(Cell) -> Option<Emphasis>) -> Vec<Square> {
    let square = |cell| Square {
        place: place(cell),
        emphasis: emphasis(cell),
        counter: board.get(cell).map(|stack| counter(stack, grid.cell(place(cell)))),
    };
    Cells::ALL.map(square).collect()
}

/// The mover's board, which can be played on.
pub(super) fn large(instant: &Instant<'_>, mut area: Rect, surface: &mut Surface<'_>) {
    take_left(&mut area, MARGIN);
    heading(instant, instant.seat, take_top(&mut area, 1), surface);
    take_bottom(&mut area, 1);
    if area.height < 4 || area.width < 12 {
        return;
    }
    let grid = Grid { area, side: 4 };
    let falling = instant.falling.map(|(placement, share)| {
        let target = grid.cell(place(placement.cell()));
        counter(placement.stack(), Rect { y: area.y, ..target }).towards(target, share)
    });
    let emphasis = |cell| {
        let is_lit = instant.lit.contains(cell);
        (instant.cursor == Some(cell)).then_some(Emphasis::Cursor).or(is_lit.then_some(Emphasis::Match))
    };
    grid.draw(&squares(instant.board, grid, emphasis), falling.as_ref(), surface);
    grid.name_edges('i', instant.cursor.map(place), surface);
    for cell in Cells::ALL {
        surface.hotspot(grid.cell(place(cell)), Spot::Board(cell.index()));
    }
}

pub(super) fn small(instant: &Instant<'_>, seat: Seat, mut area: Rect, surface: &mut Surface<'_>) {
    heading(instant, seat, take_top(&mut area, 1), surface);
    if area.height >= 4 {
        let grid = Grid { area, side: 4 };
        grid.draw(&squares(instant.view.board(seat), grid, |_| None), None, surface);
    }
}

/// The fullest that fits.
fn heading(instant: &Instant<'_>, seat: Seat, row: Rect, surface: &mut Surface<'_>) {
    let view = instant.view;
    let cards = if view.has_forfeited(seat) { "out".into() } else { count(view.hand_size(seat), "card") };
    let (name, whole) = (instant.full_name(seat), format!("{} pts, {cards}", view.score(seat)));
    let (name, facts) = [(&name, &whole), (&name, &cards), (&seat.to_string(), &whole)]
        .into_iter()
        .find(|(name, facts)| width_of(name) + width_of(facts) < row.width)
        .map_or_else(|| (seat.to_string(), cards.clone()), |(name, facts)| (name.clone(), facts.clone()));
    let role = if seat == instant.seat { Role::Heading } else { Role::Text };
    surface.line(row, vec![surface.span(name + " ", role), surface.span(facts, Role::Muted)]);
}

/// With the scores too, if it `has_scores` because no panel does.
pub(super) fn supply(view: &View, has_scores: bool, mut area: Rect, surface: &mut Surface<'_>) {
    let seats = if has_scores { view.seats() } else { 0 };
    let scores = Seat::first(seats).map(|seat| format!("{seat} {:3} pts", view.score(seat)).into());
    surface.lines(take_top(&mut area, seats.max(1) as u16), scores);
    let left = |colour: Colour| {
        [
            chip(format!(" {colour}"), COLOURS[colour.index()], surface),
            Span::raw(format!("{:3} ", view.supply(colour))),
        ]
    };
    let rows =
        Colour::ALL.chunks(2).map(|pair| pair.iter().flat_map(|&colour| left(colour)).collect::<Line<'_>>());
    let warning = (view.is_last_round() && view.to_move().is_some())
        .then(|| surface.span("Last round", Role::Warning).into());
    let lines: Vec<Line<'_>> =
        [surface.span("Supply", Role::Muted).into()].into_iter().chain(rows).chain(warning).collect();
    surface.lines(area, lines);
}
