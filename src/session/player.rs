//! Who sits in a seat.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::rules::Seat;
use crate::text::{has_ink, is_control, quote, visible};

/// How well the computer plays.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(try_from = "u8")]
pub(crate) struct Level(u8);

impl Level {
    pub(crate) const COUNT: usize = 6;
    pub(crate) const BEST: Self = Self(Self::COUNT as u8);

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (1..=Self::BEST.0).map(Self)
    }

    pub(crate) fn next(self) -> Option<Self> {
        Self::all().nth(self.index() + 1)
    }

    /// How well it plays, in a word.
    pub(crate) fn name(self) -> &'static str {
        ["beginner", "learner", "regular", "strong", "expert", "full strength"][self.index()]
    }

    /// What a computer of this level is called where room is short.
    pub(crate) fn short_title(self) -> String {
        format!("CPU {self}")
    }

    /// Its place among the levels, from 0 for the weakest.
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - 1)
    }
}

impl Default for Level {
    fn default() -> Self {
        Self(3)
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("the computer's levels are 1 to {}, not {}", Level::BEST, quote(.0))]
pub(crate) struct ParseLevelError(String);

impl FromStr for Level {
    type Err = ParseLevelError;

    fn from_str(text: &str) -> Result<Self, ParseLevelError> {
        let level = Self::all().find(|level| text.trim().parse() == Ok(level.0));
        level.ok_or_else(|| ParseLevelError(text.trim().into()))
    }
}

impl TryFrom<u8> for Level {
    type Error = ParseLevelError;

    fn try_from(number: u8) -> Result<Self, ParseLevelError> {
        number.to_string().parse()
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Text that is safe to show and to write in a record's list of players.
#[derive(Clone, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Name(String);

/// Who a record says plays a seat. It parses from and displays as one entry of `--players`.
#[derive(Clone, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) enum Player {
    /// A person who gave no name.
    #[default]
    Someone,
    Named(Name),
    Computer(Level),
}

impl Player {
    const LONGEST_NAME: usize = 100;

    pub(crate) fn parse_list(text: &str) -> Result<Vec<Self>, ParsePlayerError> {
        text.split(',').map(str::parse).collect()
    }

    pub(crate) const fn level(&self) -> Option<Level> {
        match *self {
            Self::Computer(level) => Some(level),
            Self::Someone | Self::Named(_) => None,
        }
    }

    pub(crate) const fn is_computer(&self) -> bool {
        self.level().is_some()
    }

    /// What a screen calls this player, beside the seat's name.
    pub(crate) fn title(&self) -> Option<String> {
        match self {
            Self::Someone => None,
            Self::Named(Name(name)) => Some(name.clone()),
            Self::Computer(level) => Some(format!("Computer {level}")),
        }
    }
}

/// The seat of a person who has only computers for company.
pub(crate) fn lone_person(players: &[Player]) -> Option<Seat> {
    next_person(players, Seat::P1)
        .filter(|_| players.iter().filter(|player| !player.is_computer()).count() == 1)
}

/// The first seat with a person in it, going round in turn order from `first`.
pub(crate) fn next_person(players: &[Player], first: Seat) -> Option<Seat> {
    let in_turn_order = Seat::ALL.into_iter().zip(players).cycle().skip(first.index());
    in_turn_order.take(players.len()).find(|(_, player)| !player.is_computer()).map(|(seat, _)| seat)
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) enum ParsePlayerError {
    #[error("a name cannot hold a comma or a control character, as {} does", quote(.0))]
    BadCharacter(String),
    #[error("a name has at most {} characters, and {} has more", Player::LONGEST_NAME, quote(.0))]
    TooLong(String),
    #[error(transparent)]
    Level(#[from] ParseLevelError),
}

impl FromStr for Player {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, ParsePlayerError> {
        if text.trim().chars().any(|c| c == ',' || is_control(c) && c != '\t') {
            return Err(ParsePlayerError::BadCharacter(text.into()));
        }
        let name = visible(text).split_whitespace().collect::<Vec<_>>().join(" ");
        let lower_case = name.to_ascii_lowercase();
        match lower_case.split_once(':') {
            Some((word, level)) if word.trim_end() == "cpu" => Ok(Self::Computer(level.parse()?)),
            None if lower_case == "cpu" => Ok(Self::Computer(Level::default())),
            None if lower_case == "human" || !has_ink(&name) => Ok(Self::Someone),
            _ if name.chars().count() > Self::LONGEST_NAME => Err(ParsePlayerError::TooLong(name)),
            _ => Ok(Self::Named(Name(name))),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Someone => f.write_str("human"),
            Self::Named(Name(name)) => f.write_str(name),
            Self::Computer(level) => write!(f, "cpu:{level}"),
        }
    }
}
