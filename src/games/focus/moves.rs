//! Moves and their text.

use std::fmt;
use std::str::FromStr;

use super::{Cell, Colour};
use crate::text::count;

/// One turn. It parses from and displays as its text in a record.
///
/// ```
/// use topsy_turvy::focus::{Move, ParseError};
///
/// assert_eq!("@E3".parse::<Move>()?, Move::Place("e3".parse()?));
/// assert_eq!("b2-a1".parse::<Move>(), Err(ParseError::OffTheBoard));
/// # Ok::<(), ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// `b7-d7`: from the first cell onto the second. The rules say how many pieces go.
    Slide(Cell, Cell),
    /// `@e3`: a piece from the reserve goes on top of a cell.
    Place(Cell),
    /// `.`: the player takes no more turns, and their pieces stay.
    Forfeit,
}

/// Why text is not a cell or a move.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseError {
    /// It is not a letter and a number.
    #[error("a cell is a letter and a number, such as e3")]
    Cell,
    /// It names a place past an edge, or in a cut corner.
    #[error("that is off the board, which runs from a to h and 1 to 8, less three cells at each corner")]
    OffTheBoard,
    /// It has none of a move's forms.
    #[error("a move is b7-d7, @e3 (place from the reserve) or . (forfeit)")]
    Move,
}

/// Why a position does not allow a move.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
    /// Nothing stands on this cell.
    #[error("there is no stack on {0}")]
    NoStack(Cell),
    /// This player controls the stack on this cell.
    #[error("that is not your stack: {1} is on top of {0}")]
    NotYourStack(Cell, Colour),
    /// The move ends where it starts.
    #[error("a stack must move to another cell")]
    SameCell,
    /// Under the standard rules, the cells share no row or column.
    #[error("that is not a straight line: stacks move along a row or column")]
    NotStraight,
    /// The stack is not tall enough.
    #[error("too far: that is {}, and a stack of {height} moves at most {height}", count(*.distance, "cell"))]
    #[non_exhaustive]
    TooFar {
        /// The steps between the cells.
        distance: usize,
        /// The stack's height.
        height: usize,
    },
    /// The player has no piece to place.
    #[error("{0} has no reserve to place")]
    NoReserve(Colour),
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        // Word processors turn a hyphen into a dash.
        match (text.strip_prefix('@'), text.split_once(['-', '–'])) {
            _ if text == "." => Ok(Self::Forfeit),
            (Some(cell), _) => Ok(Self::Place(cell.parse()?)),
            (None, Some((from, to))) => Ok(Self::Slide(from.parse()?, to.parse()?)),
            (None, None) => Err(ParseError::Move),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Slide(from, to) => write!(f, "{from}-{to}"),
            Self::Place(cell) => write!(f, "@{cell}"),
            Self::Forfeit => f.write_str("."),
        }
    }
}
