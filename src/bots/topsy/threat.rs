//! The ways in which the side that is not to move is about to win.

use crate::games::topsy::{Cell, Move, Outcome, Position};
use crate::text::list;

/// A special move's cells are the pieces that it would line up, where they stand now.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(super) enum Threat {
    Drop(Cell),
    /// The cell over a threatened one, which the block would open.
    Above(Cell),
    Disarray(Vec<Cell>),
    /// After any drop, since it takes that piece away again.
    Offset(Vec<Cell>),
}

impl Threat {
    pub(super) const fn mv(&self) -> Move {
        match self {
            Self::Drop(cell) | Self::Above(cell) => Move::Drop(cell.column()),
            Self::Disarray(_) => Move::Disarray,
            Self::Offset(_) => Move::Offset,
        }
    }

    pub(super) fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Drop(cell) | Self::Above(cell) => vec![*cell],
            Self::Disarray(cells) | Self::Offset(cells) => cells.clone(),
        }
    }
}

pub(super) fn after(position: &Position, mv: Move) -> Option<Position> {
    let mut next = position.clone();
    next.play(mv).ok().map(|()| next)
}

/// Where a disarray takes a piece, or where it took it from.
pub(super) fn turned(position: &Position, cell: Cell) -> Cell {
    Cell::new(cell.column(), position.column_height(cell.column()) - 1 - cell.row())
}

pub(super) fn all(position: &Position) -> Vec<Threat> {
    let Some(side) = position.to_move().map(|mover| !mover) else { return Vec::new() };
    let (setup, mut threats) = (position.setup(), Vec::new());
    let completes = |cell: &Cell| cell.row() < setup.height() && position.would_complete(side, *cell);
    for cell in
        (0..setup.width()).map(|column| Cell::new(column, position.column_height(column))).filter(completes)
    {
        threats.push(Threat::Drop(cell));
        threats.extend(Some(Cell::new(cell.column(), cell.row() + 1)).filter(completes).map(Threat::Above));
    }
    let winning_cells = |end: Position| {
        (end.outcome() == Some(Outcome::Line(side)))
            .then(|| Vec::from_iter(end.lines().iter().flat_map(|line| line.cells())))
    };
    if let Some(cells) = after(position, Move::Disarray).and_then(winning_cells) {
        threats.push(Threat::Disarray(cells.into_iter().map(|cell| turned(position, cell)).collect()));
    }
    let drops = position.legal_moves().filter(|mv| matches!(mv, Move::Drop(_)));
    let dropped = drops.filter_map(|drop| after(position, drop)).find(|next| next.outcome().is_none());
    let offset = dropped.and_then(|next| winning_cells(after(&next, Move::Offset)?));
    if let Some((cells, gap)) = offset.zip(position.pieces(side).next()) {
        let lift = |cell: Cell| {
            Cell::new(
                cell.column(),
                cell.row() + u16::from(cell.column() == gap.column() && cell.row() >= gap.row()),
            )
        };
        threats.push(Threat::Offset(cells.into_iter().map(lift).collect()));
    }
    threats
}

/// What follows "threatens".
pub(super) fn describe(position: &Position, threats: &[Threat]) -> Option<String> {
    let drops: Vec<Cell> = threats
        .iter()
        .filter_map(|threat| if let Threat::Drop(cell) = threat { Some(*cell) } else { None })
        .collect();
    let others = threats.iter().filter_map(|threat| match threat {
        Threat::Above(_) if drops.len() == 1 => Some("just above it".to_owned()),
        Threat::Disarray(_) => Some("by disarray".into()),
        Threat::Offset(_) => Some("by offset".into()),
        Threat::Drop(_) | Threat::Above(_) => None,
    });
    let columns =
        (!drops.is_empty()).then(|| format!("at {}", name_columns(position, drops.iter().copied())));
    let noun = if threats.len() == 1 { "a line" } else { "lines" };
    (!threats.is_empty()).then(|| format!("{noun} {}", list(columns.into_iter().chain(others))))
}

/// `column 3`, or `columns 2 and 5`.
pub(super) fn name_columns(position: &Position, cells: impl IntoIterator<Item = Cell>) -> String {
    let columns = std::collections::BTreeSet::from_iter(cells.into_iter().map(Cell::column));
    let names = list(columns.iter().map(|&column| position.setup().column_name(column)));
    format!("column{} {names}", if columns.len() == 1 { "" } else { "s" })
}
