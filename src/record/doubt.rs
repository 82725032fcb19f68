//! What was read in one way, and may have been meant in another.

use std::fmt;

use crate::rules::Numbering;
use crate::text::quote;

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Doubt {
    /// Nothing said how these moves count their columns.
    Numbering { moves: String, read: Numbering, is_in_a_file: bool },
    /// A forfeit's mark touches the move before it, whose text this is.
    FullStop { after: String, seat: &'static str },
    /// A position was read from a drawn board, with what this clause says.
    Assumed(String),
    /// Lines that were read as moves would also make a board.
    MaybeDrawn,
    /// The numbers of a numbered list do not fit its moves, from this one on.
    MoveNumber(usize),
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Assumed(clause) => f.write_str(clause),
            Self::MaybeDrawn => f.write_str(
                "that was read as moves; if it is a drawn board, draw its empty cells as full stops",
            ),
            Self::MoveNumber(number) => write!(
                f,
                "the moves after number {number} do not fit the numbering; a ! is read as a disarray, and not as praise"
            ),
            Self::Numbering { moves, read, is_in_a_file } => {
                let other = read.other();
                let way = if *is_in_a_file { "the line count-from:" } else { "--count-from" };
                write!(
                    f,
                    "{} was read with columns from {read}; {way} {other} counts from {other}",
                    quote(moves)
                )
            }
            Self::FullStop { after, seat } => {
                write!(
                    f,
                    "the full stop after {} was read as {seat}'s forfeit; leave it out to play on",
                    quote(after)
                )
            }
        }
    }
}
