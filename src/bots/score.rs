//! A contestant's share of a match's points, and how sure that is.

use std::collections::BTreeMap;

use crate::rules::{Seat, Status};

/// One side's results.
#[derive(Clone, Debug, Default)]
pub(crate) struct Score {
    pub(crate) won: usize,
    /// Shared wins too.
    pub(crate) drawn: usize,
    pub(crate) lost: usize,
    /// The points of each round's games. They share an opening, so it is rounds that are independent.
    rounds: BTreeMap<usize, Vec<f64>>,
}

impl Score {
    /// A game's one point goes to its winners, or in a draw to all its `sides`. A team is one side, with one seat here.
    pub(crate) fn add(&mut self, round: usize, status: Status, seat: Seat, sides: usize) {
        let (tally, points) = match (status.winners().len(), status.winners().contains(seat)) {
            (0, _) => (&mut self.drawn, 1.0 / sides as f64),
            (1, true) => (&mut self.won, 1.0),
            (winners, true) => (&mut self.drawn, 1.0 / winners as f64),
            (_, false) => (&mut self.lost, 0.0),
        };
        *tally += 1;
        self.rounds.entry(round).or_default().push(points);
    }

    /// The share of the points in each round of which so many games have been played.
    pub(super) fn rounds(&self, least_games: usize) -> impl Iterator<Item = f64> + Clone {
        let played = self.rounds.values().filter(move |games| games.len() >= least_games);
        played.map(|games| games.iter().sum::<f64>() / games.len() as f64)
    }

    /// The share of the points, and its 95% interval. Wilson's form of it, with the variance that
    /// draws and pairing take away, stays honest at a clean sweep.
    pub(crate) fn share(&self) -> (f64, [f64; 2]) {
        const Z: f64 = 1.96;
        let (games, rounds) =
            ((self.won + self.drawn + self.lost).max(1) as f64, self.rounds.len().max(1) as f64);
        let mean = self.rounds.values().flatten().sum::<f64>() / games;
        let variance = self.rounds(1).map(|share| (share - mean).powi(2)).sum::<f64>() / rounds;
        let pull = Z * Z / rounds;
        let reach = (pull * variance + pull * pull / 4.0).sqrt();
        (mean, [-reach, reach].map(|reach| ((mean + pull / 2.0 + reach) / (1.0 + pull)).clamp(0.0, 1.0)))
    }
}
