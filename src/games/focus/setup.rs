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

/// What becomes of a game that would be drawn.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
#[non_exhaustive]
pub enum Draws {
    /// It is a draw.
    #[default]
    Stand,
    /// Red wins it, so Green gains nothing by copying Red's moves.
    First,
}

/// A game that can be played. The default is two players and the standard rules, to the last move.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Setup {
    seats: u8,
    rules: Rules,
    captures: Option<NonZero<u8>>,
    has_teams: bool,
    draws: Draws,
}

/// Why a game cannot be played.
#[derive(Clone, Copy, Debug, Eq, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum SetupError {
    /// Focus is not for that number of players.
    #[error("Focus is for 2 to 4 players")]
    Seats,
    /// Partnerships were asked for with fewer than four players.
    #[error("teams need four players")]
    Teams,
    /// Draws were given to Red in a game of three or four.
    #[error("draws can go to the first player only in a game for two")]
    Draws,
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
            2..=4 => Ok(Self {
                seats: seats as u8,
                rules: Rules::Standard,
                captures: None,
                has_teams: false,
                draws: Draws::Stand,
            }),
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

    /// With `true`, a game for four in which Red plays with Blue, and Green with Yellow.
    pub const fn with_teams(self, has_teams: bool) -> Result<Self, SetupError> {
        if has_teams && self.seats != 4 { Err(SetupError::Teams) } else { Ok(Self { has_teams, ..self }) }
    }

    /// The same game with another rule for draws. [`Draws::First`] is for two players.
    pub const fn with_draws(self, draws: Draws) -> Result<Self, SetupError> {
        if matches!(draws, Draws::First) && self.seats != 2 {
            Err(SetupError::Draws)
        } else {
            Ok(Self { draws, ..self })
        }
    }

    /// Whether it is played in partnerships.
    pub const fn has_teams(&self) -> bool {
        self.has_teams
    }

    /// What becomes of a game that would be drawn. A caller that draws by repetition should follow it too.
    pub const fn draws(&self) -> Draws {
        self.draws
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

    /// The first colour of a player's team, which is their own if they play alone.
    #[inline]
    pub(crate) const fn captain(&self, colour: Colour) -> Colour {
        if self.has_teams { Colour::ALL[colour.index() % 2] } else { colour }
    }

    #[inline]
    pub(crate) fn are_allies(&self, one: Colour, other: Colour) -> bool {
        self.captain(one) == self.captain(other)
    }

    /// The player, and any partner.
    pub(crate) fn team(self, colour: Colour) -> impl Iterator<Item = Colour> + Clone {
        self.colours().filter(move |&other| self.are_allies(colour, other))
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
        Self { seats: 2, rules: Rules::Standard, captures: None, has_teams: false, draws: Draws::Stand }
    }
}
