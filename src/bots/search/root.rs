//! The moves at the root, and one pass over them at a given depth.

use super::node::Searcher;
use super::{Code, DEEPEST, LARGEST_ESTIMATE, Tactics, Tree, WIN, Wanted, is_proven};
use crate::bots::Breadth;

/// Half the width of the first window tried round a move's last score.
const ASPIRATION: i32 = 30;
/// So many moves get a first look, however late it is.
const MOVES_ALWAYS_SEEN: usize = 128;

#[derive(Clone, Debug)]
pub(super) struct RootMove {
    pub(super) code: Code,
    pub(super) score: i32,
    /// Added to an estimate when moves are compared.
    pub(super) bonus: i32,
    /// It is known to have no forced win this short or shorter, other than the one that `score` may hold.
    pub(super) cleared: i32,
    /// Whether each side has been proven able to hold a draw after it.
    pub(super) is_drawn: bool,
}

impl RootMove {
    pub(super) const fn is_settled(&self) -> bool {
        self.is_drawn || is_proven(self.score)
    }

    pub(super) const fn appeal(&self) -> i32 {
        if is_proven(self.score) { self.score } else { self.score + self.bonus }
    }
}

pub(super) fn sort(moves: &mut [RootMove]) {
    moves.sort_by_key(|mv| -mv.appeal());
}

impl<T: Tree> Searcher<'_, T> {
    /// The moves, best first by how each looks with no search. Unless it is only a glance, that includes whether
    /// the reply wins, so no budget is too small to see a win in one or to stop it.
    pub(super) fn first_look(
        &mut self,
        breadth: Breadth,
        mut bonus: impl FnMut() -> i32,
        order: &mut fastrand::Rng,
    ) -> Vec<RootMove> {
        let mut listed = Vec::new();
        self.tree
            .list(if breadth == Breadth::EveryMove { Wanted::All } else { Wanted::Promising }, &mut listed);
        // Moves that look the same are equally likely to come first.
        order.shuffle(&mut listed);
        if listed.len() > MOVES_ALWAYS_SEEN {
            listed.sort_by_key(|&(_, worth)| -worth);
        }
        let assess = |(rank, (code, _))| {
            let score = if rank < MOVES_ALWAYS_SEEN || !self.is_late() {
                self.look_at(code, breadth)
            } else {
                -LARGEST_ESTIMATE
            };
            RootMove { code, score, bonus: bonus(), cleared: 1, is_drawn: false }
        };
        let mut moves: Vec<RootMove> = listed.into_iter().enumerate().map(assess).collect();
        sort(&mut moves);
        moves
    }

    fn look_at(&mut self, code: Code, breadth: Breadth) -> i32 {
        self.tree.play(code);
        let reply = self.final_score(1).unwrap_or_else(|| match self.tree.tactics() {
            _ if breadth == Breadth::Glance => self.tree.glance(),
            Tactics::Winning => WIN - 2,
            Tactics::Quiet | Tactics::Threatened => self.tree.estimate(),
        });
        self.tree.take_back();
        -reply
    }

    /// Brings the best move to the front. Even a pass that is cut short leaves a sound choice there.
    pub(super) fn find_best(&mut self, moves: &mut [RootMove], depth: i32) {
        self.extension_limit = 2 * depth as usize;
        self.score_exactly(&mut moves[0], depth);
        for index in 1..moves.len() {
            let (RootMove { code, bonus, .. }, to_beat) = (moves[index].clone(), moves[0].appeal());
            let alpha = if is_proven(to_beat) { to_beat } else { to_beat - bonus };
            let depths = [(index > 2 && depth > 3).then_some(depth - 1), Some(depth)];
            if depths
                .into_iter()
                .flatten()
                .all(|depth| self.try_move(code, depth, 0, alpha, alpha + 1) > alpha)
            {
                let score = self.try_move(code, depth, 0, alpha, WIN);
                if score > alpha && !self.is_halted {
                    moves[index].score = score;
                    moves[..=index].rotate_right(1);
                }
            }
            if self.is_halted {
                return;
            }
        }
    }

    /// Scores and sorts every move. A pass that is cut short keeps only its proofs, since estimates
    /// from two depths do not compare well.
    pub(super) fn score_all(&mut self, moves: &mut [RootMove], depth: i32) {
        self.extension_limit = 2 * depth as usize;
        let mut deeper = moves.to_vec();
        for mv in deeper.iter_mut().filter(|mv| !mv.is_settled()) {
            self.score_exactly(mv, depth);
        }
        for (mv, deeper) in moves.iter_mut().zip(deeper) {
            if !self.is_halted || is_proven(deeper.score) {
                *mv = deeper;
            }
        }
        sort(moves);
    }

    /// The expected play from a root move on, as the table remembers it.
    pub(super) fn line_from(&mut self, first: Code, longest: usize) -> Vec<T::Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some((code, mv)) = next.and_then(|code| Some((code, self.tree.decode(code)?))) {
            line.push(mv);
            self.tree.play(code);
            let goes_on = line.len() < longest.min(DEEPEST) && self.final_score(line.len()).is_none();
            next = goes_on.then(|| self.expected_move(line.len())).flatten();
        }
        for _ in 0..line.len() {
            self.tree.take_back();
        }
        line
    }

    fn expected_move(&mut self, ply: usize) -> Option<Code> {
        let mut listed = Vec::new();
        self.tree.list(Wanted::Promising, &mut listed);
        // The search never stores the last move of a win: it sees it coming.
        let wins = listed.iter().map(|&(code, _)| code).find(|&code| {
            self.tree.play(code);
            let score = self.final_score(ply + 1);
            self.tree.take_back();
            score.is_some_and(|score| score < 0)
        });
        let proving = std::mem::replace(&mut self.is_exhaustive, true);
        let from_a_proof = self.remembered_move(ply);
        self.is_exhaustive = proving;
        wins.or(self
            .remembered_move(ply)
            .or(from_a_proof)
            .filter(|&best| listed.iter().any(|&(code, _)| code == best)))
    }

    /// Widens a window round the last score until the new one falls inside it.
    fn score_exactly(&mut self, mv: &mut RootMove, depth: i32) {
        let mut reach = if depth < 4 || is_proven(mv.score) { 2 * WIN } else { ASPIRATION };
        let mut centre = mv.score;
        while !self.is_halted {
            let (alpha, beta) = ((centre - reach).max(-WIN), (centre + reach).min(WIN));
            centre = self.try_move(mv.code, depth, 0, alpha, beta);
            if alpha < centre && centre < beta && !self.is_halted {
                // A proof stands, even if a later and differently pruned search loses sight of it.
                if !is_proven(mv.score) || centre.abs() > mv.score.abs() {
                    mv.score = centre;
                }
                return;
            }
            reach = if is_proven(centre) { 2 * WIN } else { reach * 3 };
        }
    }
}
