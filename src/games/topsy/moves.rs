//! Moves and their text.

use std::fmt;

use super::{Setup, Side};

const COLUMN_NAMES: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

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
    #[error("there is no column {}: the last is {}", name_past_the_edge(*.column), ColumnName(*.last))]
    #[non_exhaustive]
    NoSuchColumn {
        /// The column asked for.
        column: u16,
        /// The board's last column.
        last: u16,
    },
    /// This column has no room.
    #[error("column {} is full", ColumnName(*.0))]
    ColumnFull(u16),
    /// This side has no piece for an offset to remove.
    #[error("an offset takes a piece of each side, and {0} has none")]
    NothingToOffset(Side),
    /// The special moves are off.
    #[error("classic rules have no disarray or offset")]
    Classic,
}

impl Move {
    /// Reads one move. The setup matters because a board of at most 36 columns reads a lower-case
    /// letter as its capital.
    pub fn parse(text: &str, setup: &Setup) -> Result<Self, ParseError> {
        match text.as_bytes() {
            b"!" => Ok(Self::Disarray),
            b"^" => Ok(Self::Offset),
            b"." => Ok(Self::Forfeit),
            [b'@', digits @ ..] if digits.iter().all(u8::is_ascii_digit) => {
                text[1..].parse().map(Self::Drop).map_err(|_| ParseError)
            }
            &[name] => {
                let folds_case = setup.width() <= ColumnName::FIRST_LOWER_CASE;
                let name = if folds_case { name.to_ascii_uppercase() } else { name };
                let column = COLUMN_NAMES.find(char::from(name)).ok_or(ParseError)?;
                Ok(Self::Drop(column as u16))
            }
            _ => Err(ParseError),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Drop(column) => ColumnName(column).fmt(f),
            Self::Disarray => f.pad("!"),
            Self::Offset => f.pad("^"),
            Self::Forfeit => f.pad("."),
        }
    }
}

/// Displays a column as moves and screens name it.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct ColumnName(pub(crate) u16);

impl ColumnName {
    pub(crate) const FIRST_LOWER_CASE: u16 = 36;

    /// The name, if it is a single character.
    pub(crate) fn letter(&self) -> Option<&'static str> {
        COLUMN_NAMES.get(usize::from(self.0)..=usize::from(self.0))
    }
}

impl fmt::Display for ColumnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter() {
            Some(letter) => f.pad(letter),
            None => f.pad(&format!("@{}", self.0)),
        }
    }
}

/// On a narrow board a lower-case letter means another column, so the number is the safe name.
fn name_past_the_edge(column: u16) -> String {
    if column < ColumnName::FIRST_LOWER_CASE { ColumnName(column).to_string() } else { format!("@{column}") }
}

/// Cuts a line into moves, which may run together or stand between commas and semicolons.
pub(super) fn split(mut line: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        line = line.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
        let length = match line.chars().next()? {
            '@' => 1 + line[1..].bytes().take_while(u8::is_ascii_digit).count(),
            other => other.len_utf8(),
        };
        let (text, rest) = line.split_at(length);
        line = rest;
        Some(text)
    })
}
