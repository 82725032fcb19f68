//! Random moves to start a round of a match, so that rounds differ.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicBool;

use super::{Breadth, Limits, Problem, SearchRequest, Verdict};
use crate::games::AnyMove;
use crate::rules::Ignore;
use crate::session::Referee;

const SHORT: usize = 3;
const LONG: RangeInclusive<usize> = 4..=10;
/// The lead, in score, that leaves a game about as likely to be won as drawn: 62% to 80% of the points.
const CLEAR_LEAD: RangeInclusive<i32> = 100..=280;
const LOOK: Limits = Limits { time: None, depth: Some(8), nodes: Some(4_000) };
/// Some boards have no such opening.
const MOST_TRIES: usize = 100;

#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) enum Opening {
    #[default]
    Short,
    /// One side is clearly ahead, so that fewer pairs of games end level.
    Unbalanced,
}

impl Opening {
    pub(crate) fn moves(self, start: &Referee, seed: u64) -> Vec<AnyMove> {
        let mut dice = fastrand::Rng::with_seed(seed);
        for _ in 0..if self == Self::Unbalanced { MOST_TRIES } else { 0 } {
            let (moves, end) = play_at_random(start, dice.usize(LONG), &mut dice);
            let request = SearchRequest { weighs_nodes: true, ..SearchRequest::new(LOOK, Breadth::BestMove) };
            let verdict = Problem::of(&end)
                .map(|problem| problem.analyse_alone(&request, &AtomicBool::new(false)).best().1);
            if matches!(verdict, Some(Verdict::Score(score)) if CLEAR_LEAD.contains(&score.abs())) {
                return moves;
            }
        }
        play_at_random(start, SHORT, &mut dice).0
    }
}

fn play_at_random(start: &Referee, moves: usize, dice: &mut fastrand::Rng) -> (Vec<AnyMove>, Referee) {
    let mut referee = start.clone();
    let play = |_| dice.choice(referee.legal_moves()).filter(|&mv| referee.play(mv, &mut Ignore).is_ok());
    ((0..moves).map_while(play).collect(), referee)
}
