//! How the puzzles are made: found in the computer's games, proven, tagged, chosen and rated.

mod mining;
mod prover;
mod rating;
mod selection;
mod tags;

pub(crate) use self::mining::mine;
#[cfg(test)]
pub(super) use self::mining::{is_sound, look_alike};
pub(crate) use self::rating::rate;
pub(crate) use self::selection::select;
#[cfg(test)]
pub(super) use self::tags::motifs;
use crate::games::topsy::{Move, Position};

/// The position before each of these legal moves, and after the last.
pub(super) fn positions(start: Position, moves: &[Move]) -> Vec<Position> {
    let mut moves = moves.iter();
    std::iter::successors(Some(start), |position| super::super::threat::after(position, *moves.next()?))
        .collect()
}

/// Where legal moves lead from the empty standard board.
pub(super) fn reached_by(moves: &[Move]) -> Position {
    positions(Position::default(), moves).pop().unwrap_or_default()
}
