//! A match between two networks, which decides whether new weights replace the old.

use rayon::prelude::*;

use super::network::Network;
use super::policy::Policy;
use crate::bots::Score;
use crate::games::reef::{Position, Seat, Setup};
use crate::rules::Game;

const PAIRS_IN_A_MATCH: u64 = 1_000;

/// Whether a match without search shows the first weights to be stronger than the second, and their share of it.
pub fn challenge(challenger: &[u8], holder: &[u8]) -> (bool, f64) {
    let (networks, mut score) = ([challenger, holder].map(Network::from_bytes), Score::default());
    let play = |game: u64| {
        let (setup, own) = (Setup::shuffled(2, !(game / 2)).ok()?, Seat::new(game as usize % 2));
        let mut position = Position::new(setup);
        while let Some(mover) = position.to_move() {
            position.play(Policy::new(&networks[usize::from(mover != own)]).best_move(&position)?).ok()?;
        }
        Some((game as usize / 2, position.status(), own))
    };
    for (pair, status, seat) in (0..2 * PAIRS_IN_A_MATCH).into_par_iter().filter_map(play).collect::<Vec<_>>()
    {
        score.add(pair, status, seat, 2);
    }
    let (share, [least, _]) = score.share();
    (least > 0.5, share)
}
