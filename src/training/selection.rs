//! The ways to choose puzzles.

use jiff::civil::Date;

use super::{CourseEnd, Practice, Tracker, daily, own_errors, puzzles};
use crate::bots::{Motif, Puzzle};
use crate::rules::Numbering;

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Selection {
    /// Near the player's rating.
    Rated(Option<Motif>),
    Daily,
    /// This one, and then rated ones.
    One(&'static Puzzle),
    /// Harder each time, until the first error.
    Streak,
    /// Those that were missed, and are due to come back.
    Missed,
    /// The player's own errors.
    Mine,
}

impl Selection {
    /// Every built-in puzzle that it could start with, for any player.
    pub(crate) fn all(self, today: Date) -> Vec<&'static Puzzle> {
        match self {
            Self::Daily => vec![daily::puzzle_of(today)],
            Self::One(puzzle) => vec![puzzle],
            Self::Rated(Some(motif)) => {
                Puzzle::all().iter().filter(|puzzle| puzzle.motifs.contains(motif)).collect()
            }
            Self::Rated(None) | Self::Streak | Self::Missed => Puzzle::all().iter().collect(),
            Self::Mine => Vec::new(),
        }
    }

    pub(crate) fn start(
        self,
        today: Date,
        seed: u64,
        numbering: Option<Numbering>,
        tracker: Tracker,
    ) -> Result<Practice, CourseEnd> {
        match self {
            Self::Mine => own_errors::start(today, numbering, tracker),
            _ => puzzles::start(self, today, seed, numbering.unwrap_or_default(), tracker),
        }
    }

    pub(crate) fn title(self) -> String {
        match self {
            Self::Rated(None) => "Rated puzzles".into(),
            Self::Rated(Some(motif)) => format!("Puzzles: {}", motif.title()),
            Self::Daily => "Daily puzzle".into(),
            Self::One(puzzle) => format!("Puzzle {}", puzzle.id),
            Self::Streak => "New streak".into(),
            Self::Missed => "Missed puzzles".into(),
            Self::Mine => "Your own errors".into(),
        }
    }

    /// As `puzzle` takes it.
    pub(super) fn flag(self) -> String {
        match self {
            Self::Rated(None) => String::new(),
            Self::Rated(Some(motif)) => format!("--motif {motif}"),
            Self::Daily => "--daily".into(),
            Self::One(puzzle) => format!("--id {}", puzzle.id),
            Self::Streak => "--streak".into(),
            Self::Missed => "--missed".into(),
            Self::Mine => "--mine".into(),
        }
    }
}
