//! What can end a game, or one seat's part in it, without a move.

use strum::{Display, EnumString};

use crate::rules::Seat;

/// Why a seat left. It parses from and displays as its word in records and JSON.
#[derive(Clone, Copy, Debug, Display, EnumString, Eq, PartialEq)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub(crate) enum Departure {
    Resigned,
    Timeout,
    Abandoned,
}

/// A fact beside the moves. While two others play on, a seat that has left forfeits when its turn comes.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Ending {
    Left(Seat, Departure),
    /// Everyone still playing agreed to a draw.
    Agreed,
}

impl Ending {
    pub(crate) const AGREED: &str = "agreed";

    pub(crate) const fn seat(self) -> Option<Seat> {
        match self {
            Self::Left(seat, _) => Some(seat),
            Self::Agreed => None,
        }
    }

    /// Its kind, as records and JSON spell it.
    pub(crate) fn word(self) -> String {
        match self {
            Self::Left(_, departure) => departure.to_string(),
            Self::Agreed => Self::AGREED.into(),
        }
    }
}
