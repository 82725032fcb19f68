//! All that the player has done. Ratings and streaks are worked out from it, and never stored.

use std::collections::{BTreeMap, BTreeSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::profile::Document;
use super::{GameId, GameResult};
use crate::bots::PuzzleId;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub(crate) struct Progress {
    /// The ids of those that have been finished.
    pub(crate) lessons: BTreeSet<String>,
    /// In the order they ended.
    pub(crate) games: Vec<GameResult>,
    /// From 0 to 100, for the games that have been reviewed.
    pub(crate) accuracy: BTreeMap<GameId, f32>,
    /// In the order they were made.
    pub(crate) puzzles: Vec<Attempt>,
    pub(crate) daily: BTreeMap<Date, Daily>,
    pub(crate) best_streak: usize,
}

impl Document for Progress {
    const FILE_NAME: &str = "progress.json";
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
