//! One thread's walk below the root.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::time::Instant;

use super::selectivity::{
    Selectivity, is_too_unlikely, late_move_reduction, lead_reduction, policy_reduction,
};
use super::table::{Bound, Entry};
use super::{
    Code, DEEPEST, End, LARGEST_ESTIMATE, PROVEN, Tactics, TranspositionTable, Tree, WIN, Wanted, is_proven,
};
use crate::rules::scramble;

/// How far past the horizon the quiescence search follows a run of threats.
const LONGEST_CHASE: i32 = 6;
/// Shallower subtrees are over too soon for threads to keep out of each other's way.
const DEPTH_TO_SHARE: i32 = 4;
const HISTORY_LIMIT: i32 = 1 << 13;

/// What all of a search's threads have in common.
pub(super) struct Shared<'a> {
    pub(super) table: &'a TranspositionTable,
    /// Mixed into every key. It changes with whatever, besides the position, decides a result.
    pub(super) salt: u64,
    pub(super) repeats_that_draw: &'a [u64],
    pub(super) moves_left: usize,
    /// How far below even the side at the root rates a draw.
    pub(super) contempt: i32,
    pub(super) stop: &'a AtomicBool,
    pub(super) is_done: AtomicBool,
    pub(super) helpers_nodes: AtomicU64,
    /// The depth that the first thread is working on.
    pub(super) depth: AtomicI32,
    /// Marks for the moves that some thread is searching now. Empty when there is only one.
    pub(super) busy: Vec<AtomicU64>,
}

/// When a stretch of searching must end.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    pub(super) nodes: u64,
    pub(super) deadline: Option<Instant>,
}

pub(super) struct Searcher<'a, T> {
    pub(super) tree: T,
    pub(super) shared: &'a Shared<'a>,
    pub(super) nodes: u64,
    /// Once set, every score on the way up is meaningless.
    pub(super) is_halted: bool,
    /// Whether only wins and losses count, and every move gets the full depth.
    pub(super) is_exhaustive: bool,
    /// Threats are followed for free only down to here.
    pub(super) extension_limit: usize,
    budget: Budget,
    next_look_at_clock: u64,
    /// The keys from the root down.
    path: [u64; DEEPEST + 1],
    /// One stack for every level's moves.
    moves: Vec<(Code, i32)>,
    killers: [Option<Code>; DEEPEST + 1],
    history: Vec<[i16; 2]>,
}

impl<'a, T: Tree> Searcher<'a, T> {
    pub(super) fn new(tree: T, shared: &'a Shared<'a>, budget: Budget) -> Self {
        Self {
            path: [tree.key(); DEEPEST + 1],
            nodes: 0,
            is_halted: false,
            is_exhaustive: false,
            extension_limit: 0,
            next_look_at_clock: 0,
            moves: Vec::with_capacity(1024),
            killers: [None; DEEPEST + 1],
            history: vec![[0; 2]; Code::COUNT],
            tree,
            shared,
            budget,
        }
    }

    /// Does some work within a smaller budget, and then goes back to the whole one.
    pub(super) fn within(&mut self, budget: Budget, work: impl FnOnce(&mut Self)) {
        let whole = self.budget;
        let deadline = budget.deadline.into_iter().chain(whole.deadline).min();
        self.set_budget(Budget { nodes: budget.nodes.min(whole.nodes), deadline });
        work(self);
        self.set_budget(whole);
    }

    fn set_budget(&mut self, budget: Budget) {
        (self.budget, self.is_halted) = (budget, false);
        self.look_at_clock();
    }

    /// The score of a move for its mover, at a node `ply` moves below the root.
    #[inline]
    pub(super) fn try_move(&mut self, code: Code, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        self.tree.play(code);
        let score = -self.search(depth - 1, ply + 1, -beta, -alpha);
        self.tree.take_back();
        score
    }

    /// The score where the game is over, by its own rules or the referee's.
    #[inline]
    pub(super) fn final_score(&self, ply: usize) -> Option<i32> {
        let repeats = self.shared.repeats_that_draw;
        match self.tree.end() {
            Some(End::Won) => Some(WIN - ply as i32),
            Some(End::Lost) => Some(ply as i32 - WIN),
            Some(End::Drawn) => Some(self.draw_score(ply)),
            None if ply >= self.shared.moves_left => Some(self.draw_score(ply)),
            None => (!repeats.is_empty() && self.tree.is_among(repeats)).then(|| self.draw_score(ply)),
        }
    }

    /// The move that the table holds for the tree's position.
    pub(super) fn remembered_move(&self, ply: usize) -> Option<Code> {
        self.shared.table.get(self.table_key(self.tree.key(), ply)).map(|entry| entry.best)
    }

    fn search(&mut self, depth: i32, ply: usize, alpha: i32, beta: i32) -> i32 {
        self.nodes += 1;
        if self.nodes >= self.next_look_at_clock {
            self.look_at_clock();
        }
        if let Some(score) = self.final_score(ply) {
            return score;
        }
        let tactics = self.tree.tactics();
        if tactics == Tactics::Winning {
            return WIN - ply as i32 - 1;
        }
        // A side that can force a position round again can do so for ever.
        let key = self.tree.key();
        if self.path[ply % 2..ply].iter().step_by(2).any(|&earlier| earlier == key) {
            return self.draw_score(ply);
        }
        let floor = if self.tree.has_a_draw_in_hand() { self.draw_score(ply) } else { -WIN };
        if floor >= beta {
            return floor;
        }
        self.search_undecided(depth, ply, (alpha, beta), tactics, key).max(floor)
    }

    /// Scores a position whose result cannot be seen at once: by its estimate, by the table, or by its moves.
    #[inline]
    fn search_undecided(
        &mut self,
        mut depth: i32,
        ply: usize,
        (mut alpha, mut beta): (i32, i32),
        tactics: Tactics,
        key: u64,
    ) -> i32 {
        let is_chased = tactics == Tactics::Threatened && !self.is_exhaustive;
        if depth <= if is_chased { -LONGEST_CHASE } else { 0 } || ply >= DEEPEST || self.is_halted {
            return if self.is_exhaustive { 0 } else { self.tree.estimate() };
        }
        self.path[ply] = key;

        // Mate distance pruning: nothing found here can beat a faster win that is already known.
        alpha = alpha.max(ply as i32 + 1 - WIN);
        beta = beta.min(WIN - ply as i32 - 1 - i32::from(T::SEES_EVERY_WIN));
        if alpha >= beta {
            return alpha;
        }
        let is_narrow = beta - alpha == 1;
        if is_narrow && tactics == Tactics::Quiet && !is_proven(beta) && !self.is_exhaustive {
            match self.depth_deserved(depth, beta) {
                0 => return self.tree.estimate(),
                deserved => depth = deserved,
            }
        }
        let key = self.table_key(key, ply);
        let entry = if depth > 0 { self.shared.table.get(key) } else { None };
        if let Some(score) =
            entry.filter(|_| is_narrow).and_then(|entry| usable_score(entry, depth, ply, beta))
        {
            return score;
        }
        let extension = i32::from(is_chased && depth > 0 && ply < self.extension_limit);
        let (score, best) =
            self.search_moves(depth + extension, ply, (alpha, beta), tactics, entry.map(|entry| entry.best));
        if !self.is_halted && depth > 0 {
            let bound = match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            // Proofs are stored by their distance from this node, not from the root.
            let score = (score + if is_proven(score) { score.signum() * ply as i32 } else { 0 }) as i16;
            self.shared.table.put(key, Entry { score, depth: depth as u8, bound, best });
        }
        score
    }

    /// A position whose estimate is far from beta needs less search to show which side of it it is on, or none.
    #[inline]
    fn depth_deserved(&mut self, depth: i32, beta: i32) -> i32 {
        let Selectivity { futility_margin, deepest_futility, has_a_network } = T::SELECTIVITY;
        if depth > deepest_futility && !has_a_network {
            return depth;
        }
        let lead = self.tree.estimate() - beta;
        if depth <= deepest_futility && lead >= futility_margin * depth {
            0
        } else if has_a_network {
            (depth - lead_reduction(lead)).max(1)
        } else {
            depth
        }
    }

    fn search_moves(
        &mut self,
        depth: i32,
        ply: usize,
        (mut alpha, beta): (i32, i32),
        tactics: Tactics,
        remembered: Option<Code>,
    ) -> (i32, Code) {
        let first = self.moves.len();
        let (floor, top) = self.list_moves(ply, tactics, remembered);
        let listed = self.moves.len() - first;
        let may_reduce = !self.is_exhaustive
            && if T::SELECTIVITY.has_a_network { depth > 0 } else { depth >= 3 && tactics == Tactics::Quiet };
        let mut best = (-WIN, remembered.unwrap_or_default());
        // The ranks of moves that another thread was in. They go last, by when the table may have them.
        let mut put_off = Vec::new();
        for step in 0.. {
            let rank = if step < listed { Some(step) } else { put_off.get(step - listed).copied() };
            let Some(rank) = rank else { break };
            sort_as_needed(&mut self.moves[first..], step);
            let (code, worth) = self.moves[first + rank];
            let shortfall = (top - worth).max(0);

            if T::SELECTIVITY.has_a_network
                && may_reduce
                && beta - alpha == 1
                && best.0 > -PROVEN
                && is_too_unlikely(shortfall, depth)
            {
                continue;
            }
            let mark = self.mark_for(code, depth, ply).filter(|_| rank > 0);
            if mark.is_some_and(|(slot, mark)| slot.swap(mark, Relaxed) == mark && step < listed) {
                put_off.push(rank);
                continue;
            }
            let reduction = match (may_reduce, T::SELECTIVITY.has_a_network) {
                (true, true) if rank > 0 => policy_reduction(depth, rank, shortfall, beta - alpha > 1),
                (true, false) if rank >= 2 => late_move_reduction(depth, rank, beta - alpha > 1),
                _ => 0,
            };
            let score = self.scout(code, depth, reduction, ply, (alpha, beta), rank == 0);
            if let Some((slot, _)) = mark {
                slot.store(0, Relaxed);
            }
            if score > best.0 {
                best = (score, if score > alpha || rank == 0 { code } else { best.1 });
                alpha = alpha.max(score);
            }
            if alpha >= beta && depth > 0 {
                self.learn_from_cutoff(first..first + rank, code, depth, ply);
            }
            if alpha >= beta || self.is_halted {
                break;
            }
        }
        self.moves.truncate(first);
        (best.0.max(floor), best.1)
    }

    /// Adds a node's moves to the stack, each with its promise. Gives the least that those left out are worth,
    /// and the highest promise, by the policy, the history heuristic and the killer move.
    #[inline]
    fn list_moves(&mut self, ply: usize, tactics: Tactics, remembered: Option<Code>) -> (i32, i32) {
        // A move that ignores a threat can still draw on the spot, if the referee is about to step in.
        let referee_is_far = self.shared.repeats_that_draw.is_empty() && ply + 1 < self.shared.moves_left;
        let wanted = if tactics == Tactics::Threatened && referee_is_far {
            Wanted::Defences
        } else {
            Wanted::Promising
        };
        let first = self.moves.len();
        let is_complete = self.tree.list(wanted, &mut self.moves);
        let mut top = i32::MIN;
        for (code, worth) in &mut self.moves[first..] {
            *worth += i32::from(self.history[usize::from(code.0)][ply % 2])
                + i32::from(Some(*code) == self.killers[ply]) * HISTORY_LIMIT / 2;
            top = top.max(*worth);
            *worth += i32::from(Some(*code) == remembered) * (1 << 24);
        }
        let floor = match (is_complete, wanted) {
            (false, _) => -LARGEST_ESTIMATE,
            (true, Wanted::Defences) => ply as i32 + 2 - WIN,
            (true, _) => -WIN,
        };
        (floor, top)
    }

    /// Principal variation search: tries to show cheaply that a move is no better than alpha, and looks properly only if it is.
    #[inline]
    fn scout(
        &mut self,
        code: Code,
        depth: i32,
        reduction: i32,
        ply: usize,
        (alpha, beta): (i32, i32),
        is_first: bool,
    ) -> i32 {
        self.tree.play(code);
        let mut score = alpha + 1;
        if reduction > 0 && (T::SELECTIVITY.has_a_network || self.tree.tactics() == Tactics::Quiet) {
            score = -self.search(depth - 1 - reduction, ply + 1, -alpha - 1, -alpha);
        }
        if score > alpha && !is_first {
            score = -self.search(depth - 1, ply + 1, -alpha - 1, -alpha);
        }
        if is_first || score > alpha && score < beta {
            score = -self.search(depth - 1, ply + 1, -beta, -alpha);
        }
        self.tree.take_back();
        score
    }

    fn learn_from_cutoff(&mut self, failed: std::ops::Range<usize>, code: Code, depth: i32, ply: usize) {
        self.killers[ply] = Some(code);
        let bonus = (16 * depth * depth).min(HISTORY_LIMIT / 4);
        for (code, change) in
            self.moves[failed].iter().map(|&(code, _)| (code, -bonus)).chain([(code, bonus)])
        {
            let history = &mut self.history[usize::from(code.0)][ply % 2];
            *history += (change - i32::from(*history) * bonus / HISTORY_LIMIT) as i16;
        }
    }

    /// Where to say that this thread is searching a move, and what to put there.
    fn mark_for(&self, code: Code, depth: i32, ply: usize) -> Option<(&'a AtomicU64, u64)> {
        let busy = &self.shared.busy;
        (depth >= DEPTH_TO_SHARE && !busy.is_empty()).then(|| {
            let mark = scramble(self.path[ply] ^ u64::from(code.0));
            (&busy[mark as usize % busy.len()], mark)
        })
    }

    pub(super) fn draw_score(&self, ply: usize) -> i32 {
        if ply.is_multiple_of(2) { -self.shared.contempt } else { self.shared.contempt }
    }

    fn table_key(&self, key: u64, ply: usize) -> u64 {
        let moves_left = self.shared.moves_left.saturating_sub(ply);
        let near_the_limit = if moves_left < 2 * DEEPEST { scramble(moves_left as u64) } else { 0 };
        key ^ self.shared.salt ^ near_the_limit ^ if self.is_exhaustive { u64::MAX / 3 } else { 0 }
    }

    /// Whether it has been told to stop, or its time is up.
    pub(super) fn is_late(&self) -> bool {
        self.shared.stop.load(Relaxed)
            || self.budget.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    #[cold]
    fn look_at_clock(&mut self) {
        self.is_halted |=
            self.nodes >= self.budget.nodes || self.shared.is_done.load(Relaxed) || self.is_late();
        self.next_look_at_clock = self.budget.nodes.min(self.nodes + 512 / self.tree.node_cost());
    }
}

/// The first move often ends the matter, so the rest are not sorted until it has failed to.
#[inline]
fn sort_as_needed(moves: &mut [(Code, i32)], step: usize) {
    match step {
        0 => moves.swap(0, (0..moves.len()).max_by_key(|&index| moves[index].1).unwrap_or(0)),
        1 => moves[1..].sort_unstable_by_key(|&(code, worth)| (-worth, code.0)),
        _ => {}
    }
}

/// A stored score, if it settles a search whose window is just below `beta`.
fn usable_score(entry: Entry, depth: i32, ply: usize, beta: i32) -> Option<i32> {
    let stored = i32::from(entry.score);
    let score = stored - if is_proven(stored) { stored.signum() * ply as i32 } else { 0 };
    let is_deep_enough = i32::from(entry.depth) >= depth;
    let settles = if score >= beta {
        entry.bound != Bound::AtMost && (is_deep_enough || score > PROVEN)
    } else {
        entry.bound != Bound::AtLeast && (is_deep_enough || score < -PROVEN)
    };
    settles.then_some(score)
}
