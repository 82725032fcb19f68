//! The exact score of each opening of Connect Four. `tools/book.rs` computes them.
//!
//! The book holds no keys. It has a byte for every way to stack up to [`MOVES`] pieces and to colour them, so a
//! position's place in it is worked out, and nothing is read until it is asked for.

use super::Score;
use crate::games::topsy::{Cell, Position, Setup, Side};

pub(crate) const MOVES: usize = 9;
const COLUMNS: usize = 7;
/// The byte of a position that no game reaches, or that is a mirror image.
pub(crate) const UNKNOWN: u8 = i8::MIN as u8;
pub(crate) const LENGTH: usize = first_with(MOVES + 1);
static SCORES: &[u8; LENGTH] = include_bytes!("../../../assets/connect-four-book.bin");

pub(in crate::bots) fn covers(setup: &Setup) -> bool {
    (setup.width(), setup.height(), setup.run()) == (COLUMNS as u16, 6, 4)
}

pub(in crate::bots) fn score(position: &Position) -> Option<Score> {
    Some(SCORES[index(position)?]).filter(|&byte| byte != UNKNOWN).map(|byte| (byte as i8).into())
}

/// The same for a position and its mirror image.
pub(crate) fn index(position: &Position) -> Option<usize> {
    let pieces = position.piece_count();
    let has_alternated = position.pieces(Side::White).len() == pieces / 2
        && position.to_move() == Some(Side::BOTH[pieces % 2]);
    (covers(position.setup()) && pieces <= MOVES && has_alternated).then(|| {
        let columns = || 0..COLUMNS as u16;
        first_with(pieces) + rank(position, columns()).min(rank(position, columns().rev()))
    })
}

/// Among positions with as many pieces: by where the columns divide the pieces, and then by which are White's. Each
/// is a subset, and is ranked in the combinatorial number system.
fn rank(position: &Position, columns: impl Iterator<Item = u16>) -> usize {
    let (mut stacking, mut colouring, mut pieces, mut white) = (0, 0, 0, 0);
    for (dividers, column) in columns.enumerate() {
        if dividers > 0 {
            stacking += choose(pieces + dividers - 1, dividers);
        }
        for side in (0..).map_while(|row| position.get(Cell::new(column, row))) {
            if side == Side::White {
                white += 1;
                colouring += choose(pieces, white);
            }
            pieces += 1;
        }
    }
    stacking * choose(pieces, white) + colouring
}

/// Where the positions with so many pieces start.
const fn first_with(pieces: usize) -> usize {
    match pieces.checked_sub(1) {
        None => 0,
        Some(fewer) => first_with(fewer) + choose(fewer + COLUMNS - 1, fewer) * choose(fewer, fewer / 2),
    }
}

const fn choose(from: usize, some: usize) -> usize {
    match (from, some) {
        (_, 0) => 1,
        (0, _) => 0,
        _ => choose(from - 1, some - 1) * from / some,
    }
}
