//! The number of players and the rules in force.

use std::num::NonZero;

use super::{Cell, Colour};

/// How stacks move.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Rules {
    /// As published: the top *n* pieces go exactly *n* cells along a row or column.
    #[default]
    Standard,
    /// The whole stack goes as many steps as it is tall, or fewer, and may turn corners.
    Taxicab,
}

/// A game that can be played. The default is two players and the standard rules, to the last move.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Setup {
    seats: u8,
    rules: Rules,
    captures: Option<NonZero<u8>>,
}

/// Why a game cannot be played.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Focus is not for that number of players.
    #[error("Focus is for 2 to 4 players")]
    Seats,
}

/// For 2, 3 and 4 players, from row 8 down.
const LAYOUTS: [[&str; 8]; 3] = [
    ["        ", " rrggrr ", " ggrrgg ", " rrggrr ", " ggrrgg ", " rrggrr ", " ggrrgg ", "        "],
    ["        ", " rrbbgg ", " ggrrbb ", " bbggrr ", " rrbbgg ", " ggrrbb ", " bbggrr ", "        "],
    ["  bbry  ", " yyyryr ", "bbbbryry", "yyyyryry", "gbgbgggg", "gbgbrrrr", " bgbggg ", "  gbrr  "],
];

impl Setup {
    /// A game for 2 to 4 players.
    pub const fn new(seats: usize) -> Result<Self, SetupError> {
        match seats {
            2..=4 => Ok(Self { seats: seats as u8, rules: Rules::Standard, captures: None }),
            _ => Err(SetupError::Seats),
        }
    }

    /// The same game with stacks that move by these rules.
    #[must_use]
    pub const fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// The short game, which this many captures also win.
    #[must_use]
    pub const fn with_captures(self, captures: Option<NonZero<u8>>) -> Self {
        Self { captures, ..self }
    }

    /// The number of players.
    pub const fn seats(&self) -> usize {
        self.seats as usize
    }

    /// How stacks move.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The captures that win the short game.
    pub const fn captures(&self) -> Option<NonZero<u8>> {
        self.captures
    }

    pub(crate) fn colours(&self) -> impl Iterator<Item = Colour> + Clone + use<> {
        Colour::ALL.into_iter().take(self.seats())
    }

    pub(super) fn starting_piece(&self, cell: Cell) -> Option<Colour> {
        let letter = LAYOUTS[self.seats() - 2][usize::from(7 - cell.row())].chars().nth(cell.column().into());
        self.colours().find(|colour| Some(colour.letter()) == letter)
    }

    pub(super) fn starting_reserve(&self, colour: Colour) -> u8 {
        (self.seats == 3 && colour != Colour::Yellow).into()
    }
}

impl Default for Setup {
    fn default() -> Self {
        Self { seats: 2, rules: Rules::Standard, captures: None }
    }
}
