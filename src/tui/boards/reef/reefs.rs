//! Players' boards, and the supply.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::scene::Instant;
use crate::game::Seat;
use crate::games::reef::{Board, Cell, Cells, Colour, Stack, View};
use crate::text::count;
use crate::tui::boards::pieces::{COLOURS, Counter, bracket, chip, fill};
use crate::tui::input::Spot;
use crate::tui::paint::{Canvas, Surface, take_bottom, take_left, take_top};
use crate::tui::theme::Role;

fn cell_area(grid: Rect, cell: Cell) -> Rect {
    let (width, height) = (grid.width / 4, grid.height / 4);
    Rect::new(
        grid.x + u16::from(cell.column()) * width,
        grid.y + u16::from(3 - cell.row()) * height,
        width,
        height,
    )
}

fn counter(stack: Stack, area: Rect) -> Counter {
    let label =
        if area.height > 1 { format!("{} {}", stack.colour(), stack.tier()) } else { stack.to_string() };
    Counter::at(area, COLOURS[stack.colour().index()], label)
}

/// The mover's board, which can be played on.
pub(super) fn large(instant: &Instant<'_>, mut area: Rect, surface: &mut Surface<'_>) {
    let mut numbers = take_left(&mut area, 2);
    heading(instant.view, instant.seat, take_top(&mut area, 1), Role::Heading, surface);
    let letters = take_bottom(&mut area, 1);
    if area.height < 4 || area.width < 12 {
        return;
    }
    take_top(&mut numbers, 1);
    let falling = instant.falling.map(|(placement, share)| {
        let target = cell_area(area, placement.cell());
        counter(placement.stack(), Rect { y: area.y, ..target }).towards(target, share)
    });
    grid(instant.board, area, (instant.lit, instant.cursor), falling, surface);
    for cell in Cells::ALL {
        let (place, name) = (cell_area(area, cell), cell.to_string());
        surface.hotspot(place, Spot::Board(cell.index()));
        surface.put(place.x + (place.width - 1) / 2, letters.y, &name[..1], surface.style(Role::Muted));
        surface.put(numbers.x, place.y + (place.height - 1) / 2, &name[1..], surface.style(Role::Muted));
        if instant.cursor == Some(cell) {
            surface.rest_cursor(place.x + (place.width - 1) / 2, place.y + (place.height - 1) / 2);
        }
    }
}

pub(super) fn small(view: &View, seat: Seat, mut area: Rect, surface: &mut Surface<'_>) {
    heading(view, seat, take_top(&mut area, 1), Role::Text, surface);
    if area.height >= 4 {
        grid(view.board(seat), area, (Cells::default(), None), None, surface);
    }
}

fn heading(view: &View, seat: Seat, row: Rect, role: Role, surface: &mut Surface<'_>) {
    let (score, cards) = (view.score(seat), view.hand_size(seat));
    let text = match row.width {
        _ if view.has_forfeited(seat) => "out".into(),
        20.. => format!("{score} pts, {}", count(cards, "card")),
        _ => count(cards, "card"),
    };
    surface.line(row, vec![surface.span(format!("{seat} "), role), surface.span(text, Role::Muted)]);
}

fn grid(
    board: Board,
    area: Rect,
    (lit, cursor): (Cells, Option<Cell>),
    falling: Option<Counter>,
    surface: &mut Surface<'_>,
) {
    let look = |cell: Cell| match (cell.column() + cell.row()) % 2 {
        _ if cursor == Some(cell) => (Role::Cursor, Some(["[", "]"])),
        _ if lit.contains(cell) => (Role::Target, Some(["", "!"])),
        0 => (Role::DarkSquare, None),
        _ => (Role::LightSquare, None),
    };
    let counters: Vec<_> = Cells::ALL
        .filter_map(|cell| Some(counter(board.get(cell)?, cell_area(area, cell))))
        .chain(falling)
        .collect();
    let mut canvas = Canvas::new(area, surface.paper());
    for cell in Cells::ALL {
        fill(&mut canvas, cell_area(area, cell), surface.ground(look(cell).0));
    }
    for counter in &counters {
        counter.paint(&mut canvas, surface);
    }
    canvas.show(surface);
    for cell in Cells::ALL {
        let (place, (role, brackets)) = (cell_area(area, cell), look(cell));
        if board.get(cell).is_none() && surface.ground(role) == surface.paper() {
            surface.put(
                place.x + (place.width - 1) / 2,
                place.y + (place.height - 1) / 2,
                "·",
                surface.style(Role::Muted),
            );
        }
        if let Some(brackets) = brackets {
            bracket(place, brackets, surface.ground(role), surface);
        }
    }
    for counter in &counters {
        counter.write(surface);
    }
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
