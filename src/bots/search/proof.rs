//! Exact distances. The ordinary search proves wins, but its reductions can hide a faster one.

use super::node::Searcher;
use super::root::{self, RootMove};
use super::{PROVEN, Tree, WIN, is_proven};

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
