//! Exact verdicts for classic games, wherever the solver finishes in time.

use std::time::{Duration, Instant};

use super::threat::after;
use crate::bots::solver::{Effort, Score, Solver, book};
use crate::bots::{Analysis, Breadth, Limits, Observer, SearchRequest, Verdict};
use crate::games::topsy::{Move, Position};

/// The ordinary search gets one part in this many of the budget, so that there is always an answer. On the book's
/// board it is seldom needed.
const PARTS: u32 = 4;
const PARTS_WITH_A_BOOK: u32 = 16;
/// The solver's nodes are this many times cheaper than the search's.
const NODE_RATE: u64 = 2;
/// Enough to choose among moves that the book rates alike.
const NODES_IN_THE_BOOK: u64 = 2_000;

/// `search` is the ordinary search, whose estimates are replaced one by one.
pub(super) fn analyse(
    position: &Position,
    solver: &mut Solver,
    request: &SearchRequest,
    observer: Observer<'_, Move>,
    search: impl FnOnce(&SearchRequest, Observer<'_, Move>) -> Analysis<Move>,
) -> Analysis<Move> {
    let (start, Observer { stop, progress }) = (Instant::now(), observer);
    let limits = limits_of_the_search(position, request.limits);
    let mut analysis = search(&SearchRequest { limits, ..*request }, Observer { stop, progress });

    let Limits { mut time, mut nodes, .. } = request.limits;
    nodes = nodes.map(|nodes| nodes.saturating_mul(NODE_RATE));
    if book::covers(position.setup()) {
        time = time.map(|time| time.max(request.time_for_a_proof));
        nodes = nodes.filter(|_| request.time_for_a_proof < Duration::MAX);
    }
    let (searched, before, mut solved) = (analysis.nodes, solver.nodes(), Vec::new());
    let deadline = time.and_then(|time| start.checked_add(time));
    let nodes = nodes.map_or(u64::MAX, |nodes| nodes.saturating_add(before));
    let effort = Effort { threads: request.threads, stop, deadline, nodes, progress: &|_, _| {} };
    let mut adopt = |analysis: &mut Analysis<Move>, mv, score, solver: &mut Solver| {
        let exact = verdict(position, score);
        analysis.moves.retain(|&(other, _)| other != mv && request.breadth == Breadth::EveryMove);
        let place = analysis.moves.partition_point(|(_, other)| other.rank() >= exact.rank());
        analysis.moves.insert(place, (mv, exact));
        solved.push((mv, score));
        let best = analysis.best().0;
        if analysis.line.first() != Some(&best) || best == mv {
            let score = solved.iter().rfind(|&&(mv, _)| mv == best);
            analysis.line =
                score.map_or(vec![best], |&(_, score)| best_line(position, best, score, solver, &effort));
        }
        analysis.nodes = searched + solver.nodes() - before;
        progress(analysis);
    };
    if request.breadth == Breadth::EveryMove {
        let mut moves = analysis.moves.clone();
        moves.sort_by_key(|&(mv, _)| !is_in_the_book(position, mv));
        for (mv, _) in moves {
            let Some(score) = score_of(position, mv, Solver::ANY_SCORE, solver, &effort) else { break };
            adopt(&mut analysis, mv, score, solver);
        }
        return analysis;
    }
    // Who wins matters most and is known soonest, so it is settled before how fast.
    let is_known = matches!(analysis.best().1, Verdict::WinIn(_) | Verdict::LossIn(_))
        || book::score(position).is_some();
    for range in [[-1, 1], Solver::ANY_SCORE].into_iter().skip(is_known.into()) {
        if let Some(score) = solver.solve(position, range, &effort)
            && let Some(mv) = achieving(position, score, Some(analysis.best().0), solver, &effort)
        {
            adopt(&mut analysis, mv, score, solver);
        }
    }
    analysis
}

fn limits_of_the_search(position: &Position, Limits { time, nodes, depth }: Limits) -> Limits {
    let parts = if book::covers(position.setup()) { PARTS_WITH_A_BOOK } else { PARTS };
    let nodes = nodes.map(|nodes| nodes / u64::from(parts)).or(time.is_none().then_some(1 << 20));
    let is_all_known = position.legal_moves().all(|mv| is_in_the_book(position, mv));
    let nodes = nodes.into_iter().chain(is_all_known.then_some(NODES_IN_THE_BOOK)).min();
    Limits { time: time.map(|time| time / parts), nodes, depth }
}

fn is_in_the_book(position: &Position, mv: Move) -> bool {
    after(position, mv).is_some_and(|next| next.outcome().is_some() || book::score(&next).is_some())
}

fn score_of(
    position: &Position,
    mv: Move,
    [least, most]: [Score; 2],
    solver: &mut Solver,
    effort: &Effort<'_>,
) -> Option<Score> {
    solver.solve(&after(position, mv)?, [-most, -least], effort).map(|score| -score)
}

/// A move that keeps a position's score: one from the book, or else the favourite if it does.
fn achieving(
    position: &Position,
    score: Score,
    favourite: Option<Move>,
    solver: &mut Solver,
    effort: &Effort<'_>,
) -> Option<Move> {
    let mut moves: Vec<Move> = favourite.into_iter().chain(position.legal_moves()).collect();
    moves.sort_by_key(|&mv| !is_in_the_book(position, mv));
    moves.into_iter().find(|&mv| score_of(position, mv, [score - 1, score], solver, effort) == Some(score))
}

/// Perfect play from a move on, as far as a little more work can tell.
fn best_line(
    position: &Position,
    first: Move,
    mut score: Score,
    solver: &mut Solver,
    effort: &Effort<'_>,
) -> Vec<Move> {
    let effort = Effort { nodes: effort.nodes.min(solver.nodes() + 20_000), ..*effort };
    let (mut position, mut line, mut next) = (position.clone(), Vec::new(), Some(first));
    while let Some(mv) = next.filter(|&mv| position.play(mv).is_ok()) {
        line.push(mv);
        score = -score;
        next = achieving(&position, score, None, solver, &effort);
    }
    line
}

fn verdict(position: &Position, score: Score) -> Verdict {
    // The winning piece lands with this many free cells left or one more, and on the winner's own turn.
    let free = (position.setup().cells() - position.piece_count()) as u32;
    let longest = free + 2 - 2 * score.unsigned_abs();
    match score {
        0 => Verdict::Drawn,
        1.. => Verdict::WinIn(longest - (longest + 1) % 2),
        _ => Verdict::LossIn(longest - longest % 2),
    }
}
