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
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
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
