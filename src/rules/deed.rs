//! A move as something that a player does, for sentences that say who does what.

use super::{Message, Seat, by_reader, message, who};

/// The forms of a verb, such as "drop", "drops" and "dropped".
pub(crate) type Verb = [&'static str; 3];

pub(crate) struct Deed {
    /// The move by itself, such as "Column 3".
    pub(crate) name: String,
    verb: Verb,
    /// What follows the verb, such as "in column 3".
    object: String,
}

impl Deed {
    pub(crate) const PLAY: Verb = ["play", "plays", "played"];

    pub(crate) fn new(name: impl Into<String>, verb: Verb, object: impl Into<String>) -> Self {
        Self { name: name.into(), verb, object: object.into() }
    }

    pub(crate) fn forfeit() -> Self {
        Self::new("Forfeit", ["forfeit", "forfeits", "forfeited"], "the game")
    }

    /// "White dropped in column 3".
    pub(crate) fn done_by(&self, seat: Seat) -> Message {
        who(seat).and(format!(" {} {}", self.verb[2], self.object))
    }

    /// "White then drops in column 3".
    pub(crate) fn done_next_by(&self, seat: Seat) -> Message {
        message![who(seat), " then ", self.doing(seat)]
    }

    /// "drops in column 3", to follow its player's name.
    pub(crate) fn doing(&self, seat: Seat) -> Message {
        message![by_reader(seat, self.verb[1], self.verb[0]), " ", &self.object]
    }

    /// "drop in column 3".
    pub(crate) fn to_do(&self) -> String {
        format!("{} {}", self.verb[0], self.object)
    }
}
