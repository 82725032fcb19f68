//! The sequential probability ratio test, which ends a match as soon as its pairs of games tell two strengths apart.

use std::str::FromStr;

use super::Score;
use crate::text::quote;

/// Each way of being wrong has this chance.
const ERROR_RATE: f64 = 0.05;
/// Counted in with the squared deviations, so that a few like results do not pass for certainty.
const PRIOR_SPREAD: f64 = 0.5;

/// Whether a player is better than another by the higher number of Elo, or only by the lower. It parses from `0,5`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sprt {
    pub(crate) elo: [f64; 2],
}

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Decision {
    Lower,
    Higher,
}

impl Sprt {
    /// The ratio is decisive past this, either way.
    pub(crate) fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    /// The log-likelihood ratio, taking the pairs' shares to be normal.
    pub(crate) fn ratio(self, score: &Score) -> f64 {
        let [lower, higher] = self.elo.map(|elo| 1.0 / (1.0 + 10_f64.powf(-elo / 400.0)));
        let pairs = score.rounds(2).count() as f64;
        let mean = score.rounds(2).sum::<f64>() / pairs.max(1.0);
        let spread = score.rounds(2).map(|share| (share - mean).powi(2)).sum::<f64>() + PRIOR_SPREAD;
        pairs * pairs * (higher - lower) * (2.0 * mean - lower - higher) / (2.0 * spread)
    }

    pub(crate) fn decide(self, score: &Score) -> Option<Decision> {
        let ratio = self.ratio(score);
        (ratio.abs() >= Self::bound()).then_some(if ratio > 0.0 { Decision::Higher } else { Decision::Lower })
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("the test takes two numbers of Elo from -1000 to 1000, the lower first, such as 0,5, not {}", quote(.0))]
pub(crate) struct ParseSprtError(String);

impl FromStr for Sprt {
    type Err = ParseSprtError;

    fn from_str(text: &str) -> Result<Self, ParseSprtError> {
        let read = |elo: &str| elo.trim().parse().ok().filter(|elo: &f64| elo.abs() <= 1000.0);
        let elo = text.split_once(',').and_then(|(lower, higher)| Some([read(lower)?, read(higher)?]));
        elo.filter(|[lower, higher]| lower < higher)
            .map(|elo| Self { elo })
            .ok_or_else(|| ParseSprtError(text.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Seat, Status};

    /// Half of the games are drawn.
    fn decision(share: f64, seed: u64) -> Decision {
        let (test, mut score, mut dice) =
            ("0,50".parse::<Sprt>().unwrap(), Score::default(), fastrand::Rng::with_seed(seed));
        let mut play = |game: usize| {
            let winner = Seat::new(usize::from(dice.f64() > 2.0 * share - 0.5));
            score.add(game / 2, Status::decided(dice.bool().then_some(winner)), Seat::P1, 2);
            test.decide(&score)
        };
        (0..).find_map(&mut play).unwrap()
    }

    #[test]
    fn it_is_wrong_about_as_often_as_it_says() {
        // 50 Elo is 57.1% of the points.
        for (share, wrong) in [(0.5, Decision::Higher), (0.571, Decision::Lower)] {
            let errors = (0..400).filter(|&seed| decision(share, seed) == wrong).count();
            assert!((4..=32).contains(&errors), "{errors} in 400");
        }
    }

    #[test]
    fn bounds_are_two_numbers_in_order() {
        assert_eq!("-5, 0".parse::<Sprt>().unwrap().elo, [-5.0, 0.0]);
        for text in ["5", "5,0", "3,3", "0,inf", "nan,1", "0,1,2"] {
            assert!(text.parse::<Sprt>().is_err(), "{text}");
        }
    }
}
