//! Counting move sequences, the usual check on a game's rules.

use rayon::prelude::*;

use super::Referee;
use crate::rules::{Game, Ignore};

/// The number of sequences of `depth` moves. A finished game is not extended.
pub(crate) fn perft<G: Game>(referee: &Referee<G>, depth: u8) -> u64 {
    if depth < 2 {
        return perft_on_one_thread(&mut referee.clone(), depth);
    }
    let branch = |referee: &mut Referee<G>, mv| count_after(referee, mv, depth, &mut Vec::new());
    referee.legal_moves().into_par_iter().map_init(|| referee.clone(), branch).sum()
}

pub(crate) fn perft_on_one_thread<G: Game>(referee: &mut Referee<G>, depth: u8) -> u64 {
    count(referee, depth, &mut Vec::new())
}

/// `moves` is one stack for every level of the walk, so that no level allocates.
fn count<G: Game>(referee: &mut Referee<G>, depth: u8, moves: &mut Vec<G::Move>) -> u64 {
    if depth == 0 {
        return 1;
    }
    let first = moves.len();
    referee.list_moves(moves);
    let listed = first..moves.len();
    let total = match depth {
        1 => listed.len() as u64,
        _ => listed.map(|index| count_after(referee, moves[index], depth, moves)).sum(),
    };
    moves.truncate(first);
    total
}

fn count_after<G: Game>(referee: &mut Referee<G>, mv: G::Move, depth: u8, moves: &mut Vec<G::Move>) -> u64 {
    referee.play(mv, &mut Ignore).map_or(0, |()| {
        let total = count(referee, depth - 1, moves);
        referee.take_back();
        total
    })
}
