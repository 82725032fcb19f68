//! Exact distances, and certain draws. The ordinary search proves wins, but its reductions can hide a faster one.

use super::node::Searcher;
use super::root::{self, RootMove};
use super::{PROVEN, Tactics, Tree, WIN, Wanted, is_proven};

/// A draw is sought this many moves ahead, through at most so many positions.
const LONGEST_DRAW: usize = 9;
const NODES_FOR_A_DRAW: u64 = 4_000;

impl<T: Tree> Searcher<'_, T> {
    /// Looks for the fastest win of at most `longest` moves, and every move that achieves it.
    pub(super) fn find_fastest_win(&mut self, moves: &mut [RootMove], longest: i32) {
        for length in (3..=longest).step_by(2) {
            if moves[0].score > WIN - length {
                return;
            }
            for mv in moves.iter_mut().filter(|mv| mv.score > -PROVEN && mv.score < WIN - length) {
                self.test(mv, WIN - length);
            }
            if moves.iter().any(|mv| mv.score >= WIN - length) {
                root::sort(moves);
            }
        }
    }

    /// Shortens each proof to the true distance, the shortest ones first.
    pub(super) fn tighten(&mut self, moves: &mut [RootMove]) {
        let longest = moves.iter().filter(|mv| is_proven(mv.score)).map(|mv| WIN - mv.score.abs()).max();
        for length in 2..longest.unwrap_or(0) {
            // A side wins on its own moves, which are the odd ones.
            let sign = if length % 2 == 1 { 1 } else { -1 };
            for mv in moves.iter_mut().filter(|mv| (PROVEN..WIN - length).contains(&(sign * mv.score))) {
                self.test(mv, sign * (WIN - length));
            }
        }
        root::sort(moves);
    }

    /// Looks for a proof of each move that scores exactly a draw.
    pub(super) fn find_draws(&mut self, moves: &mut [RootMove], depth: i32) {
        let (draw, length) = (self.draw_score(0), LONGEST_DRAW.min(depth as usize + 1));
        for mv in moves.iter_mut().filter(|mv| mv.score == draw && !mv.is_drawn) {
            let (mut path, mut allowance) = (vec![self.tree.key()], NODES_FOR_A_DRAW / self.tree.node_cost());
            self.tree.play(mv.code);
            mv.is_drawn = [0, 1].into_iter().all(|side| self.holds(side, length, &mut path, &mut allowance));
            self.tree.take_back();
        }
    }

    /// Whether the side that moves at the plies of this parity can be sure not to lose. `path` has the keys above.
    fn holds(&mut self, side: usize, length: usize, path: &mut Vec<u64>, allowance: &mut u64) -> bool {
        let (ply, key) = (path.len(), self.tree.key());
        let is_movers = ply % 2 == side;
        match self.final_score(ply) {
            Some(score) => return !is_proven(score) || (score > 0) == is_movers,
            None if self.tree.tactics() == Tactics::Winning => return is_movers,
            // Back at the root the other side would face every move, and not just this one.
            None if path[side..].contains(&key) => return true,
            None if ply >= length || *allowance == 0 || !self.tree.is_faithful() => return false,
            None => *allowance -= 1,
        }
        let mut moves = Vec::new();
        self.tree.list(Wanted::All, &mut moves);
        path.push(key);
        // The mover needs one move that holds, and the other side one that does not.
        let is_decided = moves.into_iter().any(|(code, _)| {
            self.tree.play(code);
            let holds = self.holds(side, length, path, allowance);
            self.tree.take_back();
            holds == is_movers
        });
        path.pop();
        is_decided == is_movers
    }

    /// Settles whether a move wins, or loses, as fast as `score` says.
    fn test(&mut self, mv: &mut RootMove, score: i32) {
        let length = WIN - score.abs();
        if self.is_halted || mv.cleared >= length && score > 0 {
            return;
        }
        let depth = length - i32::from(T::SEES_EVERY_WIN);
        let alpha = if score > 0 { score - 1 } else { score };
        self.is_exhaustive = true;
        let found = self.try_move(mv.code, depth, 0, alpha, alpha + 1);
        self.is_exhaustive = false;
        match (self.is_halted, (found > alpha) == (score > 0)) {
            (true, _) => {}
            (false, true) => mv.score = found,
            (false, false) if score > 0 => mv.cleared = length,
            (false, false) => {}
        }
    }
}
