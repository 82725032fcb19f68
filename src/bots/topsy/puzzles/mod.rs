//! Proven puzzles for the standard game: what one is, and those that are built in.

#[cfg(any(test, feature = "internals"))]
pub(crate) mod making;
mod motif;
#[cfg(test)]
mod tests;

use std::fmt;
use std::str::FromStr;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

pub(crate) use self::motif::{Motif, Motifs};
use crate::games::topsy::{Move, Setup};
use crate::text::quote;

const BUILT_IN: &str = include_str!("../../../../assets/puzzles.tsv");

/// Made from the position, so that a puzzle keeps it in every release. It is written as five hexadecimal digits.
#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
#[serde(into = "String", try_from = "String")]
pub(crate) struct PuzzleId(u32);

#[derive(Clone, Copy, Debug, Display, EnumString, Eq, PartialEq)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Goal {
    Win,
    Save,
}

/// It parses from and displays as one line of the built-in list.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Puzzle {
    pub(crate) id: PuzzleId,
    /// From the empty standard board.
    pub(crate) moves: Vec<Move>,
    pub(crate) goal: Goal,
    /// Both sides' moves, the solver's first and last.
    pub(crate) solution: Vec<Move>,
    pub(crate) motifs: Motifs,
    pub(crate) rating: u16,
}

impl Puzzle {
    /// In the order of their ids. A test checks that every line reads.
    pub(crate) fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Puzzle>> =
            LazyLock::new(|| BUILT_IN.lines().filter_map(|line| line.parse().ok()).collect());
        &ALL
    }

    pub(crate) fn with_id(id: PuzzleId) -> Option<&'static Self> {
        Self::all().binary_search_by_key(&id, |puzzle| puzzle.id).ok().map(|index| &Self::all()[index])
    }

    /// How many moves the solver makes.
    pub(crate) const fn length(&self) -> usize {
        self.solution.len().div_ceil(2)
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{} is not a puzzle's line", quote(.0))]
pub(crate) struct ParsePuzzleError(String);

impl FromStr for Puzzle {
    type Err = ParsePuzzleError;

    fn from_str(line: &str) -> Result<Self, ParsePuzzleError> {
        let read_moves = |text: &str| -> Option<Vec<Move>> {
            text.split_inclusive(|_| true).map(|name| Move::parse(name, &Setup::default()).ok()).collect()
        };
        let read = || {
            let [id, moves, goal, solution, motifs, rating] = line.split('\t').collect::<Vec<_>>()[..] else {
                return None;
            };
            Some(Self {
                id: id.parse().ok()?,
                moves: read_moves(moves)?,
                goal: goal.parse().ok()?,
                solution: read_moves(solution)?,
                motifs: motifs.split(' ').map(|name| name.parse().ok()).collect::<Option<_>>()?,
                rating: rating.parse().ok()?,
            })
        };
        read().ok_or_else(|| ParsePuzzleError(line.into()))
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [moves, solution] =
            [&self.moves, &self.solution].map(|moves| moves.iter().map(Move::to_string).collect::<String>());
        let motifs = self.motifs.map(|motif| motif.to_string()).collect::<Vec<_>>().join(" ");
        write!(f, "{}\t{moves}\t{}\t{solution}\t{motifs}\t{}", self.id, self.goal, self.rating)
    }
}

impl PuzzleId {
    const DIGITS: usize = 5;
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a puzzle's id is five digits or letters from a to f, such as 3fa07, not {}", quote(.0))]
pub(crate) struct ParsePuzzleIdError(String);

impl FromStr for PuzzleId {
    type Err = ParsePuzzleIdError;

    fn from_str(text: &str) -> Result<Self, ParsePuzzleIdError> {
        let digits = text.trim().trim_start_matches('#');
        let is_whole = digits.len() == Self::DIGITS && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let number = u32::from_str_radix(digits, 16).ok().filter(|_| is_whole);
        number.map(Self).ok_or_else(|| ParsePuzzleIdError(text.into()))
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:01$x}", self.0, Self::DIGITS)
    }
}

impl TryFrom<String> for PuzzleId {
    type Error = ParsePuzzleIdError;

    fn try_from(text: String) -> Result<Self, ParsePuzzleIdError> {
        text.parse()
    }
}

impl From<PuzzleId> for String {
    fn from(id: PuzzleId) -> Self {
        id.to_string()
    }
}
