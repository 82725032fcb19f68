//! What a beginner sees at a glance: the stretches of cells that could still become lines.

use crate::games::topsy::{Cell, Position, Side};

/// What an open line is worth, by how many pieces it still lacks.
const LINE_WORTH: [i32; 4] = [0, 48, 12, 2];
const DIRECTIONS: [(i32, i32); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];
/// A longer run is estimated by its stretches of this length.
const LONGEST_WINDOW: usize = 8;

/// What is some steps from a cell: `None` off the board, and `Some(None)` for a free cell.
#[inline]
fn look(position: &Position, from: Cell, (right, up): (i32, i32), steps: i32) -> Option<Option<Side>> {
    let (column, row) = (i32::from(from.column()) + right * steps, i32::from(from.row()) + up * steps);
    let setup = position.setup();
    let is_inside = (0..setup.width().into()).contains(&column) && (0..setup.height().into()).contains(&row);
    is_inside.then(|| position.get(Cell::new(column as u16, row as u16)))
}

/// Calls `visit` for each window through a cell: with each side's pieces in it, the cell aside, and
/// whether any of them comes before the cell.
fn windows(position: &Position, cell: Cell, mut visit: impl FnMut([usize; 2], bool)) {
    let length = window_length(position);
    for direction in DIRECTIONS {
        // A bit for each cell of the stretch round this one: Black's, White's, and off the board.
        let mut masks = [0_u32; 3];
        for place in (0..2 * length - 1).filter(|&place| place != length - 1) {
            match look(position, cell, direction, place as i32 + 1 - length as i32) {
                Some(Some(side)) => masks[side.index()] |= 1 << place,
                Some(None) => {}
                None => masks[2] |= 1 << place,
            }
        }
        let before = (masks[0] | masks[1]) & ((1 << (length - 1)) - 1);
        for window in
            (0..length).map(|start| ((1 << length) - 1) << start).filter(|window| window & masks[2] == 0)
        {
            visit([0, 1].map(|side| (masks[side] & window).count_ones() as usize), before & window != 0);
        }
    }
}

fn window_length(position: &Position) -> usize {
    usize::from(position.setup().run()).min(LONGEST_WINDOW)
}

/// A window's worth to Black.
fn worth(length: usize, pieces: [usize; 2]) -> i32 {
    let of = |held: usize| LINE_WORTH.get((length - held).max(1)).copied().unwrap_or(held as i32 / 2);
    match pieces {
        [black @ (1..), 0] => of(black),
        [0, white @ (1..)] => -of(white),
        _ => 0,
    }
}

fn with(mut pieces: [usize; 2], side: Side) -> [usize; 2] {
    pieces[side.index()] += 1;
    pieces
}

/// The worth of Black's open lines less White's. It counts each window once, at its first piece.
pub(super) fn balance(position: &Position) -> i32 {
    let (length, mut total) = (window_length(position), 0);
    for (side, cell) in
        Side::BOTH.into_iter().flat_map(|side| position.pieces(side).map(move |cell| (side, cell)))
    {
        windows(position, cell, |pieces, is_later| {
            total += if is_later { 0 } else { worth(length, with(pieces, side)) }
        });
    }
    total
}
