//! Exact verdicts for classic games, wherever the solver finishes in time.

use std::time::Instant;

use crate::bots::solver::{Effort, Score, Solver};
use crate::bots::{Analysis, Breadth, Limits, Observer, SearchRequest, Verdict};
use crate::games::topsy::{Move, Position};

/// The ordinary search gets one part in this many of the budget, so that there is always an answer.
const PARTS: u32 = 4;
/// The solver's nodes are this many times cheaper than the search's.
const NODE_RATE: u64 = 2;

/// `search` is the ordinary search, whose estimates are replaced one by one.
pub(super) fn analyse(
    position: &Position,
    mut solver: Solver,
    request: &SearchRequest,
    observer: Observer<'_, Move>,
    search: impl FnOnce(&SearchRequest, Observer<'_, Move>) -> Analysis<Move>,
) -> Analysis<Move> {
    let (Limits { time, nodes, depth }, start, Observer { stop, progress }) =
        (request.limits, Instant::now(), observer);
    let first_look = nodes.map(|nodes| nodes / u64::from(PARTS)).or(time.is_none().then_some(1 << 20));
    let limits = Limits { time: time.map(|time| time / PARTS), nodes: first_look, depth };
    let mut analysis = search(&SearchRequest { limits, ..*request }, Observer { stop, progress });

    let deadline = time.and_then(|time| start.checked_add(time));
    let nodes = nodes.map_or(u64::MAX, |nodes| nodes.saturating_mul(NODE_RATE));
    let effort = Effort { threads: request.threads, stop, deadline, nodes, progress: &|_, _| {} };
    let (searched, mut solved) = (analysis.nodes, Vec::new());
    let mut adopt = |analysis: &mut Analysis<Move>, mv, score, solver: &mut Solver| {
        let exact = verdict(position, score);
        analysis.moves.retain(|&(other, _)| other != mv && request.breadth == Breadth::EveryMove);
        let place = analysis.moves.partition_point(|(_, other)| other.rank() >= exact.rank());
        analysis.moves.insert(place, (mv, exact));
        solved.push((mv, score));
        let best = analysis.best().0;
        if analysis.line.first() != Some(&best) || best == mv {
            let score = solved.iter().find(|&&(mv, _)| mv == best);
            analysis.line =
                score.map_or(vec![best], |&(_, score)| best_line(position, best, score, solver, &effort));
        }
        analysis.nodes = searched + solver.nodes();
        progress(analysis);
    };
    if request.breadth == Breadth::EveryMove {
        for (mv, _) in analysis.moves.clone() {
            let Some(score) = score_of(position, mv, Solver::ANY_SCORE, &mut solver, &effort) else { break };
            adopt(&mut analysis, mv, score, &mut solver);
        }
    } else if let Some(score) = solver.solve(position, Solver::ANY_SCORE, &effort)
        && let Some(mv) = achieving(position, score, Some(analysis.best().0), &mut solver, &effort)
    {
        adopt(&mut analysis, mv, score, &mut solver);
    }
    analysis
}

fn score_of(
    position: &Position,
    mv: Move,
    [least, most]: [Score; 2],
    solver: &mut Solver,
    effort: &Effort<'_>,
) -> Option<Score> {
    let mut after = position.clone();
    after.play(mv).ok()?;
    solver.solve(&after, [-most, -least], effort).map(|score| -score)
}

/// A move that keeps a position's score: the favourite if it does.
fn achieving(
    position: &Position,
    score: Score,
    favourite: Option<Move>,
    solver: &mut Solver,
    effort: &Effort<'_>,
) -> Option<Move> {
    favourite
        .into_iter()
        .chain(position.legal_moves())
        .find(|&mv| score_of(position, mv, [score - 1, score], solver, effort) == Some(score))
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
