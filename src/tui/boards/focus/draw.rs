//! One frame of the Focus board.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{FocusBoard, Holding};
use crate::games::focus::{Cell, Cells, Colour, Effect, Move, Position, Stack};
use crate::tui::boards::pieces::{COLOURS, Counter, bracket, chip, chip_style, fill};
use crate::tui::boards::{Phase, Scene};
use crate::tui::input::Spot;
use crate::tui::paint::{Canvas, Paint, Surface, centred, take_top};
use crate::tui::theme::Role;
use crate::tui::timeline::{Clip, Moment, progress};

// Lengths in seconds.
const SLIDE: f32 = 0.32;
const SPILL: f32 = 0.58;

pub(super) fn seconds(clip: &Clip<Position>) -> f32 {
    let length = |effect: &Effect| match effect {
        Effect::Carried { .. } => SLIDE,
        Effect::Spilled(_) => SPILL,
        Effect::Skipped(_) | Effect::Forfeited => 0.0,
    };
    clip.effects.iter().map(length).sum()
}

/// Once the stack has landed: where pieces are spilling from, which, and how far they have got.
pub(super) fn spilling(moment: &Moment<'_, Position>) -> Option<(Cell, Stack, f32)> {
    let [Effect::Carried { to, .. }, Effect::Spilled(pieces), ..] = *moment.clip.effects else { return None };
    (moment.seconds >= SLIDE).then(|| (to, pieces, progress(moment.seconds, SLIDE, SPILL)))
}

/// The position to draw, and any pieces on their way across it.
struct Picture<'a> {
    position: &'a Position,
    /// What is left on the cell that they came from.
    left: Option<(Cell, Stack)>,
    flying: Option<Counter>,
}

fn picture<'a>(board: &FocusBoard, scene: &'a Scene<'_, Position>) -> Picture<'a> {
    let resting = |position| Picture { position, left: None, flying: None };
    match &scene.phase {
        Phase::Still | Phase::Choosing => resting(scene.view),
        Phase::Previewing(clip) => resting(&clip.after),
        Phase::Moving(Moment { clip, seconds, .. }) => match clip.effects.first() {
            Some(&Effect::Carried { pieces, from, to }) if *seconds < SLIDE => {
                // A reserve piece comes in from the side where the tallies are.
                let beside = Rect {
                    x: board.grid.right() - board.cell_area(to).width,
                    y: board.grid.y,
                    ..board.cell_area(to)
                };
                let start = from.map_or(beside, |from| board.cell_area(from));
                Picture {
                    position: &clip.before,
                    left: from.map(|from| (from, clip.before.stack(from).split(pieces.height()).0)),
                    flying: counter(pieces, start)
                        .map(|counter| counter.towards(board.cell_area(to), seconds / SLIDE)),
                }
            }
            _ => resting(&clip.after),
        },
    }
}

fn counter(stack: Stack, area: Rect) -> Option<Counter> {
    let owner = stack.top()?;
    let letter = owner.letter().to_ascii_uppercase();
    let label = match (stack.height(), area.height) {
        (1, _) => letter.into(),
        (height, 1) => format!("{letter}{height}"),
        (height, _) => format!("{letter} {height}"),
    };
    Some(Counter::at(area, COLOURS[owner.index()], label))
}

pub(super) fn board(board: &FocusBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let Picture { position, left, flying } = picture(board, scene);
    let stack =
        |cell| left.filter(|&(origin, _)| origin == cell).map_or(position.stack(cell), |(_, stack)| stack);
    let look = |cell| look(board, scene, cell, surface);
    let cells: Vec<_> = Cells::BOARD.map(|cell| (cell, board.cell_area(cell), look(cell))).collect();
    let counters: Vec<Counter> = cells
        .iter()
        .filter(|&&(cell, area, _)| !is_pile(stack(cell), area))
        .filter_map(|&(cell, area, _)| counter(stack(cell), area))
        .collect();

    let mut canvas = Canvas::new(board.grid, surface.paper());
    for &(_, area, (ground, _)) in &cells {
        fill(&mut canvas, area, ground);
    }
    for counter in counters.iter().chain(&flying) {
        counter.paint(&mut canvas, surface);
    }
    canvas.show(surface);

    for counter in &counters {
        counter.write(surface);
    }
    for &(cell, area, (ground, brackets)) in &cells {
        surface.hotspot(area, Spot::Board(cell.index()));
        if stack(cell) == Stack::EMPTY && ground == surface.paper() {
            surface.put(
                area.x + (area.width - 1) / 2,
                area.y + (area.height - 1) / 2,
                "·",
                surface.style(Role::Muted),
            );
        } else if is_pile(stack(cell), area) {
            draw_pile(stack(cell), area, surface);
        } else if stack(cell).height() > 1 && area.height > 1 {
            let row = Rect { y: area.bottom() - 1, height: 1, ..area };
            surface.line(row, Line::from(make_up(stack(cell), (area.width / 5).into(), surface)).centered());
        }
        if let Some(brackets) = brackets {
            bracket(area, brackets, ground, surface);
        }
    }
    if let Some(counter) = &flying {
        counter.write(surface);
    }
    name_edges(board, matches!(scene.phase, Phase::Choosing), surface);
}

/// A cell's background, and the characters that say the same without colour.
fn look(
    board: &FocusBoard,
    scene: &Scene<'_, Position>,
    cell: Cell,
    surface: &Surface<'_>,
) -> (Paint, Option<[&'static str; 2]>) {
    let square = surface.ground(if (cell.column() + cell.row()).is_multiple_of(2) {
        Role::DarkSquare
    } else {
        Role::LightSquare
    });
    let is_choosing = matches!(scene.phase, Phase::Choosing);
    let is_last = !matches!(scene.phase, Phase::Moving(_))
        && scene.last.is_some_and(|mv| {
            matches!(mv, Move::Slide(from, to) if cell == from || cell == to) || mv == Move::Place(cell)
        });
    match board.holding {
        _ if is_choosing && cell == board.cursor => (surface.ground(Role::Cursor), Some(["[", "]"])),
        Holding::Stack(from) if is_choosing && cell == from => {
            (surface.ground(Role::Cursor), Some(["<", ">"]))
        }
        Holding::Stack(from) if is_choosing && scene.view.targets(from).contains(cell) => {
            (surface.ground(Role::Target), Some(["", "+"]))
        }
        _ if is_last => (
            square.towards(surface.ground(Role::Target), 0.4),
            (square == surface.paper()).then_some(["'", ""]),
        ),
        _ => (square, None),
    }
}

/// Whether a cell has the rows to show a stack from the side.
fn is_pile(stack: Stack, area: Rect) -> bool {
    stack.height() > 1 && usize::from(area.height) >= Stack::TALLEST
}

fn draw_pile(stack: Stack, area: Rect, surface: &mut Surface<'_>) {
    let thickness = area.height / Stack::TALLEST as u16;
    let mut pile = centred(area, area.width - 4, thickness * stack.height() as u16);
    for (depth, piece) in stack.pieces().rev().enumerate() {
        let (slice, colour) = (take_top(&mut pile, thickness), COLOURS[piece.index()]);
        let label =
            counter(stack, area).filter(|_| depth == 0).map_or(piece.letter().into(), |top| top.label);
        // The top piece overhangs, and a line under each keeps like colours apart.
        let slice = if depth == 0 { Rect { x: slice.x - 1, width: slice.width + 2, ..slice } } else { slice };
        surface.fill(slice, chip_style(colour, surface));
        surface.fill(
            Rect { y: slice.bottom() - 1, height: 1, ..slice },
            chip_style(colour, surface).underlined(),
        );
        surface.line(centred(slice, slice.width, 1), Line::from(label).centered());
    }
}

/// A stack's pieces from the bottom, each `width` wide.
fn make_up(stack: Stack, width: usize, surface: &Surface<'_>) -> Vec<Span<'static>> {
    stack
        .pieces()
        .map(|piece| chip(format!("{:^width$}", piece.letter()), COLOURS[piece.index()], surface))
        .collect()
}

fn name_edges(board: &FocusBoard, shows_cursor: bool, surface: &mut Surface<'_>) {
    let (grid, cursor) = (board.grid, board.cell_area(board.cursor));
    let role = |is_cursors| if is_cursors && shows_cursor { Role::Selected } else { Role::Muted };
    for (index, letter) in (0..8).zip('a'..) {
        let (x, y) = (grid.x + index * cursor.width, grid.y + (7 - index) * cursor.height);
        surface.put(
            x + cursor.width / 2,
            grid.bottom(),
            &letter.to_string(),
            surface.style(role(x == cursor.x)),
        );
        surface.put(
            grid.x - 2,
            y + (cursor.height - 1) / 2,
            &(index + 1).to_string(),
            surface.style(role(y == cursor.y)),
        );
    }
    if shows_cursor {
        surface.rest_cursor(cursor.x + (cursor.width - 1) / 2, cursor.y + (cursor.height - 1) / 2);
    }
}

/// The stack under the cursor.
pub(super) fn peek(
    board: &FocusBoard,
    scene: &Scene<'_, Position>,
    area: &mut Rect,
    surface: &mut Surface<'_>,
) {
    let stack = scene.view.stack(board.cursor);
    let inside = surface.panel(take_top(area, 3), &format!("Stack on {}", board.cursor));
    let line = match stack.height() {
        0 => vec![surface.span("empty", Role::Muted)],
        _ => [
            vec![surface.span("base ", Role::Muted)],
            make_up(stack, 3, surface),
            vec![surface.span(" top", Role::Muted)],
        ]
        .concat(),
    };
    surface.line(inside, line);
}

/// Spilled pieces travel, one after another, to the mover's reserve or captures.
pub(super) fn spill(board: &FocusBoard, scene: &Scene<'_, Position>, surface: &mut Surface<'_>) {
    let Phase::Moving(moment) = &scene.phase else { return };
    let Some((cell, pieces, share)) = spilling(moment).filter(|_| !board.grid.is_empty()) else { return };
    let (mover, start, panels) =
        (Colour::of(moment.clip.turn.seat), board.cell_area(cell), board.places.panels);
    for (index, piece) in pieces.pieces().enumerate() {
        let (right, y) = if panels.is_empty() {
            (board.grid.right() + 2, board.grid.y)
        } else {
            (panels.right(), panels.y + 1 + mover.index() as u16)
        };
        let tally = Rect::new(right - if piece == mover { 6 } else { 3 }, y, 2, 1);
        let leaves = Rect::new(start.x + start.width / 2, start.bottom() - 1, 2, 1);
        let counter = Counter::at(leaves, COLOURS[piece.index()], piece.letter().into());
        counter.towards(tally, progress(share, index as f32 * 0.08, 0.66)).write(surface);
    }
}
