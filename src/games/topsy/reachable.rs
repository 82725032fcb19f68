//! Whether a set-up position could have come about.

use std::collections::HashSet;

use super::{Cell, ColumnName, Position, Side};
use crate::rules::scramble;

/// Past these, a classic position gets the benefit of the doubt.
const MOST_PIECES: usize = 256;
const MOST_TRIES: usize = 50_000;

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum Unreachable {
    #[error(
        "under classic rules Black moves when the sides have as many pieces, and White when Black has one more"
    )]
    Turn,
    #[error("no game by classic rules stacks the pieces like this, since the sides take turns")]
    Stacking,
    #[error(
        "in column {0} a piece of {1}'s lies between two older ones, but a new piece always lands on an end"
    )]
    Ages(ColumnName, Side),
}

pub(super) fn check(position: &Position) -> Result<(), Unreachable> {
    let setup = position.setup();
    if !setup.is_classic() {
        let mut piles = (0..setup.width()).flat_map(|column| Side::BOTH.map(|side| (column, side)));
        return piles
            .find(|&(column, side)| has_a_peak(position, column, side))
            .map_or(Ok(()), |(column, side)| Err(Unreachable::Ages(setup.column_name(column), side)));
    } else if position.pieces(Side::Black).len()
        != position.pieces(Side::White).len() + position.mover().index()
    {
        return Err(Unreachable::Turn);
    }
    let (mut heights, pieces) = (
        Vec::from_iter((0..setup.width()).map(|column| position.column_height(column))),
        position.piece_count(),
    );
    let is_possible =
        pieces > MOST_PIECES || can_unstack(position, &mut heights, pieces, 0, &mut HashSet::new());
    if is_possible { Ok(()) } else { Err(Unreachable::Stacking) }
}

fn has_a_peak(position: &Position, column: u16, side: Side) -> bool {
    let cells = (0..position.column_height(column)).map(|row| Cell::new(column, row));
    let ranks: Vec<_> =
        cells.filter(|&cell| position.get(cell) == Some(side)).map(|cell| position.rank(cell)).collect();
    ranks.windows(3).any(|ranks| ranks[0] < ranks[1] && ranks[1] > ranks[2])
}

/// Whether the pieces can be taken off the tops by turns. `key` stands for those that are gone.
fn can_unstack(
    position: &Position,
    heights: &mut [u16],
    pieces: usize,
    key: u64,
    tried: &mut HashSet<u64>,
) -> bool {
    if pieces == 0 || tried.len() > MOST_TRIES {
        return true;
    }
    tried.insert(key)
        && (0..heights.len()).any(|column| {
            let top =
                heights[column].checked_sub(1).and_then(|row| position.get(Cell::new(column as u16, row)));
            top == Some(Side::BOTH[(pieces - 1) % 2]) && {
                heights[column] -= 1;
                let can = can_unstack(
                    position,
                    heights,
                    pieces - 1,
                    key.wrapping_add(scramble(!(column as u64))),
                    tried,
                );
                heights[column] += 1;
                can
            }
        })
}
