//! A plan's value as a chance of winning. It only words a verdict, and never changes a choice.
//!
//! The weights are a logistic fit to the results of self-play games. A plan is the best of many, so its
//! value flatters: without the fit, every seat thinks that it is ahead.

use super::plan::{POINT, Value};
use crate::bots::analysis::SCORE_SCALE;
use crate::games::reef::View;
use crate::rules::Seat;

/// In points, but for `trust`.
struct Weights {
    /// The share of a plan's gain that comes true.
    trust: f32,
    /// For a rival: each card in hand, a turn still to come in this round, and all else.
    card: f32,
    turn: f32,
    rest: f32,
    /// How `rest` changes with each turn left.
    rest_per_turn: f32,
    /// The lead that gives odds of e to 1 with one turn left. It grows with the root of the turns.
    spread: f32,
}

const USUAL: Weights =
    Weights { trust: 0.81, card: 3.8, turn: 7.2, rest: 2.1, rest_per_turn: -0.54, spread: 2.5 };
const LAST_ROUND: Weights =
    Weights { trust: 1.0, card: 4.4, turn: 2.7, rest: 0.0, rest_per_turn: 0.0, spread: 1.8 };

const fn weights(turns_left: u32) -> Weights {
    if turns_left == 1 { LAST_ROUND } else { USUAL }
}

/// The lead that a score stands for.
pub(super) fn points(turns_left: u32, score: i32) -> f32 {
    score as f32 / SCORE_SCALE * weights(turns_left).spread * (turns_left as f32).sqrt()
}

pub(super) fn score(view: &View, seat: Seat, turns_left: u32, value: Value) -> i32 {
    let (weights, turns_left) = (weights(turns_left), turns_left as f32);
    let banked = view.score(seat) as f32;
    let own = banked + weights.trust * (value as f32 / POINT as f32 - banked);
    let odds_against = |rival: Seat| {
        let theirs = view.score(rival) as f32
            + weights.card * view.hand_size(rival) as f32
            + weights.turn * f32::from(rival > seat)
            + weights.rest
            + weights.rest_per_turn * turns_left;
        f64::from((theirs - own) / (weights.spread * turns_left.sqrt())).exp()
    };
    let odds: f64 = view.contenders().filter(|&rival| rival != seat).map(odds_against).sum();
    (-odds.ln() as f32 * SCORE_SCALE) as i32
}
