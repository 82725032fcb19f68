//! Reef's computer player. It plans its own next turns with the cards that it holds and can see.
//!
//! Each candidate move gets a beam search. Round by round the beams widen and the weaker candidates drop out.

mod candidates;
mod facts;
mod odds;
mod plan;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use self::candidates::{Candidate, candidates, keep_best};
pub(crate) use self::facts::Motif;
use self::plan::{Planner, Value};
use super::coach::Fact;
use super::{Analysis, Bot, Breadth, Memory, Observer, Problem, SearchRequest, Skill, Verdict};
use crate::games::reef::{Move, Position, View};
use crate::session::Level;

/// Longer plans play no better: by then the cards on offer have changed.
const LONGEST_PLAN: u32 = 4;
const FINALISTS: usize = 5;
const WIDEST_BEAM: usize = 1 << 12;

impl Bot for Position {
    type Motif = Motif;

    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 0, noise: 200, lapse_rate: 0.4 },
        Skill { depth: 1, nodes: 0, noise: 140, lapse_rate: 0.15 },
        Skill { depth: 1, nodes: 0, noise: 70, lapse_rate: 0.0 },
        Skill { depth: 2, nodes: 10_000, noise: 140, lapse_rate: 0.0 },
        Skill { depth: 2, nodes: 10_000, noise: 50, lapse_rate: 0.0 },
    ];
    const RATINGS: [u16; Level::COUNT] = [800, 1060, 1280, 1380, 1470, 1530];
    const REVIEW_NODES: u64 = 600_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &SearchRequest,
        _: &mut Memory,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        let (limits, start) = (request.limits, Instant::now());
        let turns = limits.depth.unwrap_or(LONGEST_PLAN).clamp(1, LONGEST_PLAN);
        let planner = Planner::new(&problem.view, problem.mover, turns);
        let (mut candidates, mut nodes) = candidates(problem, &planner, request);
        let mut analysis = summarise(&candidates, &planner, 1, nodes);

        let build = || rayon::ThreadPoolBuilder::new().num_threads(request.threads.get()).build().ok();
        let pool = (request.threads.get() > 1).then(build).flatten();
        let is_late = |stop: &AtomicBool| {
            stop.load(Ordering::Relaxed) || limits.time.is_some_and(|time| start.elapsed() >= time)
        };
        // With only a depth to go by, a modest beam stands in for the missing limit.
        let is_bounded = limits.time.is_some() || limits.nodes.is_some() || limits.depth.is_none();
        let widths = std::iter::successors(Some(1_usize), |width| Some(width + width.div_ceil(2)));
        for width in widths.take_while(|&width| width <= if is_bounded { WIDEST_BEAM } else { 32 }) {
            if request.breadth == Breadth::Glance
                || planner.turns() == 1
                || limits.nodes.is_some_and(|limit| nodes >= limit)
            {
                break;
            }
            let deepen =
                |candidate: &Candidate| planner.best_plan(candidate.start, width, &|| is_late(observer.stop));
            let results: Option<Vec<(Value, u64)>> = match &pool {
                Some(pool) => pool.install(|| candidates.par_iter().map(deepen).collect()),
                None => candidates.iter().map(deepen).collect(),
            };
            let Some(results) = results else { break };
            for (candidate, (value, cost)) in candidates.iter_mut().zip(results) {
                candidate.value = if width == 1 { value } else { value.max(candidate.value) };
                nodes += cost;
            }
            let kept = (candidates.len() * 3 / 4).max(FINALISTS);
            keep_best(&mut candidates, problem.of_interest, |rank, _| rank < kept);
            analysis = summarise(&candidates, &planner, planner.turns(), nodes);
            (observer.progress)(&analysis);
        }
        analysis
    }

    fn points_for(problem: &Problem<Self>, score: i32) -> Option<f32> {
        Some(odds::points(plan::turns_left(&problem.view), score))
    }

    fn facts(view: &View, mv: Move) -> Vec<Fact<Motif>> {
        facts::of(view, mv)
    }
}

fn summarise(candidates: &[Candidate], planner: &Planner<'_>, depth: u32, nodes: u64) -> Analysis<Move> {
    let mut moves: Vec<_> = candidates
        .iter()
        .map(|candidate| (candidate.mv, Verdict::Score(planner.score(candidate.value))))
        .collect();
    if moves.is_empty() {
        moves.push((Move::Forfeit, Verdict::Score(0)));
    }
    Analysis { line: vec![moves[0].0], moves, depth, nodes }
}
