//! The computer's levels, and how far up them the player has climbed.

use crate::bots::ratings;
use crate::games::GameKind;
use crate::session::Level;
use crate::store::{Outcome, Progress};

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Ladder(pub(crate) Vec<Rung>);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Rung {
    pub(crate) level: Level,
    pub(crate) rating: u16,
    /// Only a rated win counts.
    pub(crate) is_beaten: bool,
}

impl Ladder {
    pub(crate) fn of(progress: &Progress, kind: GameKind) -> Self {
        let wins = || {
            progress
                .games
                .iter()
                .filter(|game| game.game == kind && game.rated && game.outcome == Outcome::Won)
        };
        let rung =
            |(level, rating)| Rung { level, rating, is_beaten: wins().any(|game| game.level == level) };
        Self(Level::all().zip(ratings(kind)).map(rung).collect())
    }

    /// The level above the highest that has been beaten, or the best once that has been.
    pub(crate) fn next_level(&self) -> Level {
        let beaten = self.0.iter().rposition(|rung| rung.is_beaten);
        self.0.get(beaten.map_or(0, |index| index + 1)).map_or(Level::BEST, |rung| rung.level)
    }

    /// The whole of it as a sentence.
    pub(crate) fn describe(&self) -> String {
        let rung = |&Rung { level, rating, is_beaten }| {
            format!("{level} {} ({rating}{})", level.name(), if is_beaten { ", beaten" } else { "" })
        };
        format!("Levels: {}.", Vec::from_iter(self.0.iter().map(rung)).join(", "))
    }
}
