//! Deepens a search until its limits are reached, on as many threads as asked.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicI32, AtomicU64};
use std::thread;
use std::time::Instant;

use super::node::{Budget, Searcher, Shared};
use super::root::RootMove;
use super::{DEEPEST, LARGEST_ESTIMATE, PROVEN, TranspositionTable, Tree, WIN, Wanted, is_proven};
use crate::bots::{Analysis, Breadth, Observer, Problem, SearchRequest, Verdict};
use crate::rules::{Game, Status, scramble};

/// A player gives up this much of an estimate to keep a game going, since the opponent may yet go wrong.
const CONTEMPT: i32 = 40;
/// The score of a draw where the rules give draws to one side. It is no proof of a win, since the search calls a draw
/// at the first repetition.
const DECISIVE_DRAW: i32 = 1_500;

/// Each move of depth multiplies the nodes by less than this.
const BRANCHING: u64 = 8;
const BUSY_SLOTS: usize = 1 << 12;
/// More nodes than this are never searched in a millisecond.
const NODES_PER_MILLISECOND: u64 = 10_000;

pub(in crate::bots) fn analyse<G: Game, T: Tree<Move = G::Move>>(
    tree: T,
    problem: &Problem<G>,
    request: &SearchRequest,
    table: &mut TranspositionTable,
    observer: Observer<'_, G::Move>,
) -> Analysis<G::Move> {
    let (limits, start) = (request.limits, Instant::now());
    let weight = if request.weighs_nodes { tree.node_cost() } else { 1 };
    let nodes = limits.nodes.map_or(u64::MAX, |nodes| nodes / weight);
    let budget = Budget { nodes, deadline: limits.time.and_then(|time| start.checked_add(time)) };
    let in_time = limits.time.map(|time| (time.as_millis() as u64).saturating_mul(NODES_PER_MILLISECOND));
    let to_depth = limits.depth.map(|depth| BRANCHING.saturating_pow(depth.saturating_add(3)));
    let most_nodes = in_time.into_iter().chain(to_depth).fold(nodes, u64::min);
    table.prepare(if request.breadth == Breadth::Glance { 0 } else { most_nodes });
    let contempt = match problem.draw {
        Status::Won(winners) if winners.contains(problem.mover) => -DECISIVE_DRAW,
        Status::Won(_) => DECISIVE_DRAW,
        _ if request.plays_to_win => CONTEMPT,
        _ => 0,
    };
    let shared = Shared {
        table,
        salt: problem
            .repeats_that_draw
            .iter()
            .fold(scramble(contempt as u64 * problem.mover.index() as u64), |salt, &repeat| {
                scramble(salt ^ repeat)
            }),
        repeats_that_draw: &problem.repeats_that_draw,
        moves_left: problem.moves_left,
        contempt,
        stop: observer.stop,
        is_done: AtomicBool::new(false),
        helpers_nodes: AtomicU64::new(0),
        depth: AtomicI32::new(0),
        busy: (0..if request.threads.get() > 1 { BUSY_SLOTS } else { 0 })
            .map(|_| AtomicU64::new(0))
            .collect(),
    };
    let mut searcher = Searcher::new(tree, &shared, budget);
    let moves = first_look(&mut searcher, request);
    let mut deepening = Deepening { searcher, moves, request, start, depth: 0 };
    if request.breadth != Breadth::Glance {
        thread::scope(|scope| {
            for _ in 1..request.threads.get() {
                let (tree, moves, shared) =
                    (deepening.searcher.tree.clone(), deepening.moves.clone(), &shared);
                // A helper that cannot be started only makes the search weaker.
                let _ = thread::Builder::new().spawn_scoped(scope, move || {
                    help(Searcher::new(tree, shared, budget), moves, request.breadth);
                });
            }
            deepening.run(observer.progress);
            shared.is_done.store(true, Relaxed);
        });
    }
    deepening.analysis()
}

fn first_look<T: Tree>(searcher: &mut Searcher<'_, T>, request: &SearchRequest) -> Vec<RootMove> {
    let mut dice = fastrand::Rng::with_seed(request.seed);
    let mut order = dice.fork();
    // Two dice, so that small values are commoner than large ones. Integers are the same everywhere.
    let bonus = || dice.i32(-request.noise..=request.noise) + dice.i32(-request.noise..=request.noise);
    searcher.first_look(request.breadth, bonus, &mut order)
}

/// A helper searches the same tree at the same depth, taking the moves that no other thread is in, and
/// the others meet its results in the table.
fn help<T: Tree>(mut searcher: Searcher<'_, T>, mut moves: Vec<RootMove>, breadth: Breadth) {
    let shared = searcher.shared;
    let next_depth = |depth: &i32| Some(shared.depth.load(Relaxed).max(depth + 1));
    for depth in std::iter::successors(Some(2), next_depth).take_while(|&depth| depth <= DEEPEST as i32 / 2) {
        let before = searcher.nodes;
        if breadth == Breadth::EveryMove {
            moves.reverse();
            searcher.score_all(&mut moves, depth);
        } else {
            searcher.find_best(&mut moves, depth);
        }
        searcher.shared.helpers_nodes.fetch_add(searcher.nodes - before, Relaxed);
        if searcher.is_halted {
            return;
        }
    }
}

struct Deepening<'a, T> {
    searcher: Searcher<'a, T>,
    moves: Vec<RootMove>,
    request: &'a SearchRequest,
    start: Instant,
    /// Of the last pass that was finished.
    depth: i32,
}

impl<T: Tree> Deepening<'_, T> {
    fn run(&mut self, progress: &mut dyn FnMut(&Analysis<T::Move>)) {
        let deepest = self.request.limits.depth.unwrap_or(u32::MAX).clamp(1, DEEPEST as u32 / 2) as i32;
        let is_broad = self.request.breadth == Breadth::EveryMove;
        if is_broad && self.searcher.tree.is_faithful() {
            let allowance = self.request.limits.nodes.unwrap_or(u64::MAX) / 3;
            let nodes = allowance.min(1_000_000) / self.searcher.tree.node_cost();
            let deadline = self.request.limits.time.and_then(|time| self.start.checked_add(time / 2));
            self.searcher.within(Budget { nodes, deadline }, |searcher| {
                searcher.find_fastest_win(&mut self.moves, T::QUICK_WIN.min(deepest));
            });
        }
        while self.depth < deepest && !self.searcher.is_halted && !self.is_settled() {
            let (before, proofs) = (self.searcher.nodes, self.proofs());
            self.searcher.shared.depth.store(self.depth + 1, Relaxed);
            if is_broad {
                self.searcher.score_all(&mut self.moves, self.depth + 1);
                if self.searcher.shared.contempt.abs() < DECISIVE_DRAW {
                    self.searcher.find_draws(&mut self.moves, self.depth + 1);
                }
            } else {
                self.searcher.find_best(&mut self.moves, self.depth + 1);
            }
            self.depth += i32::from(!self.searcher.is_halted);
            if self.proofs() != proofs && self.searcher.tree.is_faithful() {
                self.sharpen(self.searcher.nodes - before, deepest);
            }
            progress(&self.analysis());
        }
    }

    /// Spends about as much as the last pass did on making its proofs exact.
    fn sharpen(&mut self, last_pass: u64, deepest: i32) {
        let allowance = (2 * last_pass).max(200_000 / self.searcher.tree.node_cost());
        let budget = Budget { nodes: self.searcher.nodes + allowance, deadline: None };
        self.searcher.within(budget, |searcher| {
            if self.moves[0].score > PROVEN {
                let length = WIN - self.moves[0].score;
                searcher.find_fastest_win(&mut self.moves, (length - 2).min(deepest));
            }
            if self.request.breadth == Breadth::EveryMove {
                searcher.tighten(&mut self.moves);
            }
        });
    }

    fn proofs(&self) -> Vec<i32> {
        self.moves.iter().map(|mv| mv.score).filter(|&score| is_proven(score)).collect()
    }

    /// Whether more depth could change nothing that was asked for.
    fn is_settled(&self) -> bool {
        let best = self.moves[0].score;
        self.depth > 0
            && match self.request.breadth {
                Breadth::EveryMove => self.moves.iter().all(RootMove::is_settled),
                _ => self.moves.len() == 1 || is_proven(best) && WIN - best.abs() <= self.depth,
            }
    }

    fn analysis(&mut self) -> Analysis<T::Move> {
        let listed = if self.request.breadth == Breadth::EveryMove { self.moves.len() } else { 1 };
        let tree = &mut self.searcher.tree;
        // A loss is no proof while some move was never looked at.
        let saw_all =
            self.request.breadth == Breadth::EveryMove || tree.list(Wanted::Promising, &mut Vec::new());
        let verdict = |score: i32| match (WIN - score.abs()) as u32 {
            moves if score > PROVEN && (tree.is_faithful() || moves == 1) => Verdict::WinIn(moves),
            moves if score < -PROVEN && tree.is_faithful() && saw_all => Verdict::LossIn(moves),
            _ => Verdict::Score(score.clamp(-LARGEST_ESTIMATE, LARGEST_ESTIMATE)),
        };
        let moves = self.moves[..listed]
            .iter()
            .filter_map(|mv| {
                Some((tree.decode(mv.code)?, if mv.is_drawn { Verdict::Drawn } else { verdict(mv.score) }))
            })
            .collect();
        let best = &self.moves[0];
        let length = if is_proven(best.score) { WIN - best.score.abs() } else { self.depth.max(1) };
        Analysis {
            moves,
            line: self.searcher.line_from(best.code, length as usize),
            chances: Vec::new(),
            depth: self.depth as u32,
            nodes: self.searcher.nodes + self.searcher.shared.helpers_nodes.load(Relaxed),
        }
    }
}
