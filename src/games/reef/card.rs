//! The 60 cards.

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use super::{Board, Colour, ParseError, Pattern};
use crate::rules::{Member, Set};

struct Face {
    corals: [Colour; 2],
    pattern: Pattern,
    points: u32,
}

/// In the order of their ids. A test checks that every line reads.
static FACES: LazyLock<Vec<Face>> = LazyLock::new(|| {
    let face = |line: &str| {
        let [_, corals, pattern, points] = line.split('\t').collect::<Vec<_>>()[..] else { return None };
        let (first, second) = corals.split_at_checked(1)?;
        Some(Face {
            corals: [first.parse().ok()?, second.parse().ok()?],
            pattern: pattern.parse().ok()?,
            points: points.parse().ok()?,
        })
    };
    include_str!("../../../assets/reef-deck.tsv").lines().skip(1).map_while(face).collect()
});

/// One of the 60 cards, written as its id from 1.
#[derive(Clone, Copy, Debug, Eq, Hash, Ord, PartialEq, PartialOrd)]
pub struct Card(u8);

impl Card {
    /// How many there are.
    pub const COUNT: usize = 60;

    /// The card with an id from 1 to 60.
    pub const fn new(id: u8) -> Option<Self> {
        if id >= 1 && id as usize <= Self::COUNT { Some(Self(id)) } else { None }
    }

    /// Its id.
    pub const fn id(self) -> u8 {
        self.0
    }

    /// The two corals that playing it places.
    pub fn corals(self) -> [Colour; 2] {
        self.face().corals
    }

    /// The pattern that it scores.
    pub fn pattern(self) -> &'static Pattern {
        &self.face().pattern
    }

    /// Its printed points, which it scores for each match.
    pub fn points(self) -> u32 {
        self.face().points
    }

    /// What it scores on a board.
    pub fn score(self, board: &Board) -> u32 {
        self.points() * self.pattern().count(board)
    }

    /// What it scores if it is still in hand at the end.
    pub(crate) fn final_score(self, board: &Board) -> u32 {
        self.points() * self.pattern().final_count(board)
    }

    fn face(self) -> &'static Face {
        &FACES[usize::from(self.0) - 1]
    }
}

impl FromStr for Card {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().ok().and_then(Self::new).ok_or_else(|| ParseError::new(text, "a card's id from 1 to 60"))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Member for Card {
    fn place(self) -> u32 {
        self.0.into()
    }

    fn at_place(place: u32) -> Self {
        Self(place as u8)
    }
}

/// It iterates by id.
pub(crate) type Cards = Set<Card>;

impl Cards {
    pub(crate) const ALL: Self = Self::from_bits(((1 << Card::COUNT) - 1) << 1);
}
