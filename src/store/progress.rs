//! All that the player has done. Ratings and streaks are worked out from it, and never stored.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::file_shelf::Document;
use super::game_result::digest;
use super::{GameId, GameResult};
use crate::bots::PuzzleId;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The ids of the lessons that have been finished.
    pub(crate) lessons: BTreeSet<String>,
    /// The games against the computer, in the order they ended.
    pub(crate) games: Vec<GameResult>,
    /// The accuracy of each game that has been reviewed, from 0 to 100.
    pub(crate) accuracy: BTreeMap<GameId, f32>,
    /// The attempts at puzzles, in the order they were made.
    pub(crate) puzzles: Vec<Attempt>,
    pub(crate) daily: BTreeMap<Date, Daily>,
    pub(crate) best_streak: usize,
    /// The puzzles that have had a hint since they were last attempted, so that leaving does not wipe it out.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub(crate) hinted: BTreeSet<PuzzleId>,
    /// The streak that is under way, which outlasts leaving.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) streak: Option<Streak>,
    /// The finished games that are still to be searched for errors.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) unreviewed: BTreeMap<GameId, UnreviewedGame>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) errors: BTreeMap<PositionId, OwnError>,
}

impl Document for Progress {
    const NAME: &str = "progress";

    fn catch_up(&mut self, waiting: Self) {
        let Self {
            lessons,
            games,
            accuracy,
            puzzles,
            daily,
            best_streak,
            hinted,
            streak,
            unreviewed,
            errors,
        } = waiting;
        let known: BTreeSet<GameId> = self.games.iter().map(|game| game.id.clone()).collect();
        self.games.extend(games.into_iter().filter(|game| !known.contains(&game.id)));
        self.add_attempts(puzzles);
        for (date, day) in daily {
            let own = self.daily.entry(date).or_default();
            *own = Daily {
                misses: own.misses.max(day.misses),
                hints: own.hints.max(day.hints),
                solved: own.solved.or(day.solved),
            };
        }
        self.lessons.extend(lessons);
        self.accuracy.extend(accuracy);
        self.hinted.extend(hinted);
        self.streak = streak.or(self.streak);
        self.unreviewed.extend(unreviewed);
        self.errors.extend(errors);
        self.best_streak = self.best_streak.max(best_streak);
    }
}

impl Progress {
    /// Adds those that it does not have yet. Only the first attempt at a puzzle stays rated.
    fn add_attempts(&mut self, attempts: Vec<Attempt>) {
        let key = |attempt: &Attempt| (attempt.id, attempt.date, attempt.success as u8);
        let mut unmatched = BTreeMap::<_, usize>::new();
        self.puzzles.iter().for_each(|attempt| *unmatched.entry(key(attempt)).or_default() += 1);
        let tried: BTreeSet<PuzzleId> = self.puzzles.iter().map(|attempt| attempt.id).collect();
        for attempt in attempts {
            match unmatched.get_mut(&key(&attempt)) {
                Some(count @ 1..) => *count -= 1,
                _ => self.puzzles.push(Attempt {
                    against: attempt.against.filter(|_| !tried.contains(&attempt.id)),
                    ..attempt
                }),
            }
        }
    }
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Attempt {
    pub(crate) id: PuzzleId,
    pub(crate) date: Date,
    pub(crate) success: Success,
    /// The puzzle's rating at the time, if this attempt counts towards the player's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) against: Option<u16>,
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Success {
    Solved,
    /// Solved after a hint.
    Helped,
    Missed,
}

/// One day's puzzle.
#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Daily {
    pub(crate) misses: usize,
    pub(crate) hints: usize,
    /// `None` until it has been solved or given up.
    pub(crate) solved: Option<bool>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct Streak {
    pub(crate) solved: usize,
    /// The one that has been set and not answered, so that leaving is no way round it.
    pub(crate) puzzle: Option<PuzzleId>,
}

/// A game that waits for its review. It has its own copy of the record, since the saved one may move or go.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct UnreviewedGame {
    pub(crate) record: String,
    pub(crate) date: Date,
}

/// Identifies a position, however it was reached.
#[derive(Clone, Debug, Deserialize, Eq, Ord, PartialEq, PartialOrd, Serialize)]
pub(crate) struct PositionId(String);

impl PositionId {
    pub(crate) fn of_text(position: &str) -> Self {
        Self(digest(position))
    }
}

/// An error from one of the player's games, kept as a puzzle. Its moves are spelled as in records.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct OwnError {
    /// The game up to the error, as one line.
    pub(crate) record: String,
    pub(crate) played: String,
    pub(crate) best: String,
    /// Whether the best move is a proven win.
    pub(crate) wins: bool,
    /// The day of the game.
    pub(crate) date: Date,
    /// How many times running it has been solved when it was due.
    pub(crate) solved: usize,
    pub(crate) due: Date,
}
