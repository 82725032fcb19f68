//! Reef's computer player. It plans its own next turns with the cards that it holds and can see.
//!
//! Each candidate move gets a beam search. Round by round the beams widen and the weaker candidates drop out.

mod plan;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use rayon::prelude::*;

use self::plan::{Plan, Planner, Value};
use super::{Analysis, Bot, Breadth, Observer, Problem, Request, Skill, Table, Verdict};
use crate::games::reef::{Card, Move, Position, View};
use crate::text::count;

/// Longer plans play no better: by then the cards on offer have changed.
const LONGEST_PLAN: u32 = 4;
/// The ways of playing each card, or of opening, that are looked into.
const CANDIDATES_PER_CARD: usize = 8;
const FINALISTS: usize = 5;
const WIDEST_BEAM: usize = 1 << 12;

#[derive(Clone, Copy)]
struct Candidate {
    mv: Move,
    start: Plan,
    value: Value,
    liking: Value,
}

impl Bot for Position {
    const SKILLS: [Skill; 5] = [
        Skill { depth: 1, nodes: 0, whim: 200, haste: 0.4 },
        Skill { depth: 1, nodes: 0, whim: 140, haste: 0.15 },
        Skill { depth: 1, nodes: 0, whim: 70, haste: 0.0 },
        Skill { depth: 2, nodes: 10_000, whim: 140, haste: 0.0 },
        Skill { depth: 2, nodes: 10_000, whim: 50, haste: 0.0 },
    ];
    const REVIEW_NODES: u64 = 600_000;

    fn analyse(
        problem: &Problem<Self>,
        request: &Request,
        _: &mut Table,
        observer: Observer<'_, Move>,
    ) -> Analysis<Move> {
        let (limits, start) = (request.limits, Instant::now());
        let turns = limits.depth.unwrap_or(LONGEST_PLAN).clamp(1, LONGEST_PLAN);
        let planner = Planner::new(&problem.view, problem.mover, turns);
        let (mut candidates, mut nodes) = candidates(problem, &planner, request);
        let mut analysis = summarise(&candidates, &planner, 1, nodes);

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
            let results: Option<Vec<(Value, u64)>> = if request.threads.get() > 1 {
                candidates.par_iter().map(deepen).collect()
            } else {
                candidates.iter().map(deepen).collect()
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

    fn reason_for(view: &View, mv: Move) -> Option<String> {
        let board = view.board(view.to_move()?);
        let (card, lying) = match mv {
            Move::Play(card, placements) => {
                let after = board.after(placements.as_slice()).ok()?;
                let gain = |other: &Card| i64::from(other.score(&after)) - i64::from(other.score(&board));
                let helped = view
                    .visible_hand(view.to_move()?)?
                    .without(card)
                    .max_by_key(gain)
                    .filter(|other| gain(other) > 0);
                let help =
                    helped.map(|other| format!(" and makes card {other} worth {}", other.score(&after)));
                return Some(format!("it scores {}{}", card.score(&after), help.unwrap_or_default()));
            }
            Move::Take(card) => (card, view.points_on(card)?),
            Move::Buy(_) => (view.deck_top()?, 0),
            Move::Open(_) => return Some("it suits the cards in hand".into()),
            Move::Forfeit => return None,
        };
        match (card.score(&board), lying) {
            (0, 0) => None,
            (0, lying) => Some(format!("it comes with {}", count(lying as usize, "point"))),
            (score, _) => Some(format!("it gets a card that is worth {score} already")),
        }
    }
}

/// Every draw, and the most promising ways of playing each card. With the number of moves looked at.
fn candidates(
    problem: &Problem<Position>,
    planner: &Planner<'_>,
    request: &Request,
) -> (Vec<Candidate>, u64) {
    let mut dice = fastrand::Rng::with_seed(request.seed);
    let mut moves: Vec<Move> = problem.view.legal_moves().collect();
    dice.shuffle(&mut moves);
    // The move of interest goes first, so that it is the one kept of those that come to the same.
    moves.sort_by_key(|&mv| Some(mv) != problem.of_interest);
    let mut seen = std::collections::BTreeSet::new();
    let mut candidates: Vec<Candidate> = Vec::from_iter(moves.iter().filter_map(|&mv| {
        let start = planner
            .after(mv)
            .filter(|start| seen.insert((*start, matches!(mv, Move::Buy(_)).then(|| mv.to_string()))))?;
        let value = if request.breadth == Breadth::Glance { start.points() } else { planner.value(&start) };
        Some(Candidate { mv, start, value, liking: 0 })
    }));
    // One liking for each card, or the best of its hundreds of placements would always seem to shine.
    let likings: Vec<Value> = (0..=Card::COUNT)
        .map(|_| dice.i32(-request.whim..=request.whim) + dice.i32(-request.whim..=request.whim))
        .collect();
    let subject = |mv| {
        if let Move::Play(card, _) | Move::Take(card) | Move::Buy(card) = mv {
            usize::from(card.id())
        } else {
            0
        }
    };
    candidates.iter_mut().for_each(|candidate| candidate.liking = likings[subject(candidate.mv)]);
    let mut taken = [0; Card::COUNT + 1];
    keep_best(&mut candidates, problem.of_interest, |_, mv| {
        taken[subject(mv)] += 1;
        taken[subject(mv)] <= CANDIDATES_PER_CARD
    });
    (candidates, moves.len() as u64)
}

/// Sorts, and keeps the move of interest and those that `keep` accepts by rank.
fn keep_best(
    candidates: &mut Vec<Candidate>,
    of_interest: Option<Move>,
    mut keep: impl FnMut(usize, Move) -> bool,
) {
    candidates.sort_by_key(|candidate| -(candidate.value + candidate.liking));
    let mut ranks = 0..;
    candidates.retain(|candidate| {
        keep(ranks.next().unwrap_or(0), candidate.mv) || Some(candidate.mv) == of_interest
    });
}

fn summarise(candidates: &[Candidate], planner: &Planner<'_>, depth: u32, nodes: u64) -> Analysis<Move> {
    let mut moves: Vec<_> = candidates
        .iter()
        .map(|candidate| (candidate.mv, Verdict::Score(planner.score(candidate.value))))
        .collect();
    if moves.is_empty() {
        moves.push((Move::Forfeit, Verdict::Score(0)));
    }
    Analysis { line: vec![moves[0].0], moves, depth, nodes }.against(planner.rivals())
}
