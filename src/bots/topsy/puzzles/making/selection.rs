//! Chooses a balanced set from all that has been mined.

use std::collections::{HashMap, HashSet};

use super::mining::look_alike;
use super::{positions, reached_by};
use crate::bots::topsy::puzzles::{Goal, Motif, Puzzle};
use crate::games::topsy::Move;

/// How many of each goal and length. The scarcest choose first, since a game gives only so many.
const QUOTAS: [(Goal, usize, usize); 7] = [
    (Goal::Win, 6, 160),
    (Goal::Win, 5, 240),
    (Goal::Win, 4, 340),
    (Goal::Save, 1, 480),
    (Goal::Win, 3, 440),
    (Goal::Win, 2, 500),
    (Goal::Win, 1, 240),
];
/// The most that may be solved by drops alone, and that may start with any one move, in each quota.
const PERCENT_PLAIN: usize = 40;
const PERCENT_ALIKE: usize = 30;

/// From the puzzles of each game, in the order of their ids. The error names a quota that they cannot fill.
pub(crate) fn select(games: &[Vec<Puzzle>]) -> Result<Vec<Puzzle>, (Goal, usize)> {
    let (mut chosen, mut boards, mut ids) = (Vec::new(), HashSet::new(), HashSet::new());
    let mut used_games = HashSet::new();
    for (goal, length, quota) in QUOTAS {
        let (mut taken, mut plain, mut by_first_move) = (0, 0, HashMap::<Move, usize>::new());
        let of_each_game =
            games.iter().enumerate().flat_map(|(game, all)| all.iter().map(move |one| (game, one)));
        let mut candidates: Vec<(usize, &Puzzle)> =
            of_each_game.filter(|(_, puzzle)| (puzzle.goal, puzzle.length()) == (goal, length)).collect();
        candidates.sort_by_key(|(_, puzzle)| !puzzle.motifs.contains(Motif::DoubleLine));
        for (game, puzzle) in candidates {
            let is_plain = !puzzle.motifs.contains(Motif::Disarray) && !puzzle.motifs.contains(Motif::Offset);
            let alike = by_first_move.entry(puzzle.solution[0]).or_default();
            let line: Vec<u64> =
                positions(reached_by(&puzzle.moves), &puzzle.solution).iter().map(look_alike).collect();
            let is_needed = taken < quota
                && (!is_plain || 100 * plain < PERCENT_PLAIN * quota)
                && 100 * *alike < PERCENT_ALIKE * quota;
            let is_new = !used_games.contains(&(game, goal == Goal::Win))
                && !ids.contains(&puzzle.id)
                && !line.iter().any(|board| boards.contains(board));
            if is_needed && is_new {
                (taken, plain, *alike) = (taken + 1, plain + usize::from(is_plain), *alike + 1);
                used_games.insert((game, goal == Goal::Win));
                ids.insert(puzzle.id);
                boards.extend(line);
                chosen.push(puzzle.clone());
            }
        }
        if taken < quota {
            return Err((goal, length));
        }
    }
    chosen.sort_by_key(|puzzle| puzzle.id);
    Ok(chosen)
}
