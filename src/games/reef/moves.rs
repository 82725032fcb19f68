//! Moves and their text.

use std::fmt;
use std::str::FromStr;

use super::{Card, Cell, Colour, Opening, ParseError, Placement, Stack};

/// A card's placements in the order made: two, less any that the supply lacks. They are written between
/// commas.
#[derive(Clone, Copy, Eq, Hash, PartialEq)]
pub struct Placements {
    /// Those past `count` are all the same filler, so that equal lists compare equal.
    items: [Placement; Self::MOST],
    count: u8,
}

impl Placements {
    const MOST: usize = 2;
    const FILLER: Placement = Placement::new(Stack { colour: Colour::Red, tier: 1 }, Cell::CENTRE[0]);

    /// `None` for more than two.
    pub fn new(placements: &[Placement]) -> Option<Self> {
        (placements.len() <= Self::MOST).then(|| Self::of(placements))
    }

    /// Those that fit, for a caller that never has more.
    pub(super) fn of(placements: &[Placement]) -> Self {
        let items = std::array::from_fn(|index| placements.get(index).copied().unwrap_or(Self::FILLER));
        Self { items, count: placements.len().min(Self::MOST) as u8 }
    }

    /// The placements in order.
    pub fn as_slice(&self) -> &[Placement] {
        &self.items[..self.count.into()]
    }
}

impl fmt::Display for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.as_slice().iter().map(Placement::to_string).collect::<Vec<_>>().join(","))
    }
}

impl fmt::Debug for Placements {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Placements({self})")
    }
}

/// One turn. It parses from and displays as its text in a record.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Move {
    /// `r1j2,g1j3,b1k2,y1k3`: a player's first turn. The placements are read in any order.
    Open(Opening),
    /// `take:17`: a card from the display, with the points that lie on it.
    Take(Card),
    /// `buy:23`: the deck's top card, for a point that goes on this display card.
    Buy(Card),
    /// `play:41,y2j2,y1i1`: the card's corals are placed, and then it scores.
    Play(Card, Placements),
    /// `.`: the seat takes no more turns and cannot win.
    Forfeit,
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let unknown = || {
            ParseError::new(text, "a move: take:17, buy:23, play:41,y2j2,y1i1, four opening placements, or .")
        };
        let placements = |list: &str| {
            list.split_terminator(',').map(|text| text.trim().parse()).collect::<Result<Vec<_>, _>>()
        };
        let Some((verb, rest)) = text.split_once(':') else {
            return match text.trim() {
                "." => Ok(Self::Forfeit),
                _ if text.contains(',') => Opening::of(&placements(text)?).map(Self::Open).ok_or_else(|| {
                    ParseError::new(
                        text,
                        "an opening: one coral of each colour, at tier 1, on four different cells",
                    )
                }),
                _ => Err(unknown()),
            };
        };
        match (verb.trim().to_ascii_lowercase().as_str(), rest.split_once(',').unwrap_or((rest, ""))) {
            ("take", _) => rest.trim().parse().map(Self::Take),
            ("buy", _) => rest.trim().parse().map(Self::Buy),
            ("play", (card, corals)) => {
                let too_many = || ParseError::new(text, "a card's play, which places two corals at most");
                Ok(Self::Play(
                    card.trim().parse()?,
                    Placements::new(&placements(corals)?).ok_or_else(too_many)?,
                ))
            }
            _ => Err(unknown()),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Open(opening) => write!(f, "{opening}"),
            Self::Take(card) => write!(f, "take:{card}"),
            Self::Buy(card) => write!(f, "buy:{card}"),
            Self::Play(card, Placements { count: 0, .. }) => write!(f, "play:{card}"),
            Self::Play(card, placements) => write!(f, "play:{card},{placements}"),
            Self::Forfeit => f.write_str("."),
        }
    }
}
