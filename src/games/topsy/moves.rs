//! Moves and their text.

use std::fmt;

use super::{ColumnName, Setup, Side};
use crate::rules::Numbering;

/// One turn. It displays as its text in a record.
///
/// ```
/// use topsy_turvy::topsy::{Move, Setup};
///
/// assert_eq!(Move::parse("^", &Setup::default()), Ok(Move::Offset));
/// assert_eq!(Move::Drop(10).to_string(), "A");
/// assert_eq!(Move::Drop(62).to_string(), "@62");
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// A piece falls into this column, counted from 0.
    Drop(u16),
    /// `!`: every column's stack is reversed.
    Disarray,
    /// `^`: the mover's oldest piece and the opponent's newest both go.
    Offset,
    /// `.`: the opponent wins.
    Forfeit,
}

/// The text is not a move on any board.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a move is a column's name, @ and a column's number, ! (disarray), ^ (offset) or . (forfeit)")]
#[non_exhaustive]
pub struct ParseError;

/// Why a position does not allow a move.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// The board is not that wide.
    #[error("{}", no_such_column(*.column, *.last, Numbering::FromZero))]
    #[non_exhaustive]
    NoSuchColumn {
        /// The column asked for.
        column: u16,
        /// The board's last column.
        last: u16,
    },
    /// This column has no room.
    #[error("{}", column_full(*.0, Numbering::FromZero))]
    ColumnFull(u16),
    /// This side has no piece for an offset to remove.
    #[error("an offset takes a piece of each side, and {0} has none")]
    NothingToOffset(Side),
    /// The special moves are off.
    #[error("classic rules have no disarray or offset")]
    Classic,
}

/// An illegal move, with columns named as its player names them.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) struct Refusal {
    pub(crate) illegal: IllegalMove,
    pub(super) numbering: Numbering,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.illegal {
            IllegalMove::NoSuchColumn { column, last } => {
                f.write_str(&no_such_column(column, last, self.numbering))
            }
            IllegalMove::ColumnFull(column) => f.write_str(&column_full(column, self.numbering)),
            other => other.fmt(f),
        }
    }
}

fn no_such_column(column: u16, last: u16, numbering: Numbering) -> String {
    let cause = match numbering {
        Numbering::FromZero if column == last + 1 => ", as columns count from 0 here (see count-from)",
        _ => "",
    };
    let [column, last] = [column, last].map(|column| ColumnName::new(column, numbering));
    format!("there is no column {}: the last is {last}{cause}", column.past_the_edge())
}

fn column_full(column: u16, numbering: Numbering) -> String {
    format!("column {} is full", ColumnName::new(column, numbering))
}

impl Move {
    /// Reads one move. The setup matters because a board of at most 36 columns reads a lower-case
    /// letter as its capital.
    pub fn parse(text: &str, setup: &Setup) -> Result<Self, ParseError> {
        match text {
            "!" => Ok(Self::Disarray),
            "^" => Ok(Self::Offset),
            "." => Ok(Self::Forfeit),
            _ => ColumnName::parse(text, setup)
                .and_then(|name| name.column(setup.numbering()))
                .map(Self::Drop)
                .ok_or(ParseError),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Drop(column) => ColumnName::new(column, Numbering::FromZero).fmt(f),
            Self::Disarray => f.pad("!"),
            Self::Offset => f.pad("^"),
            Self::Forfeit => f.pad("."),
        }
    }
}
