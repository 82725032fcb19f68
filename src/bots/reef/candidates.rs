//! The few of a turn's thousands of moves that are worth planning from.

use super::plan::{Plan, Planner, Value};
use crate::bots::{Breadth, Problem, SearchRequest};
use crate::games::reef::{Card, Move, Position};

/// The ways of playing each card, or of opening, that are looked into.
const CANDIDATES_PER_CARD: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub(super) mv: Move,
    pub(super) start: Plan,
    pub(super) value: Value,
    bonus: Value,
}

/// Every draw, and the most promising ways of playing each card. With the number of moves looked at.
pub(super) fn candidates(
    problem: &Problem<Position>,
    planner: &Planner<'_>,
    request: &SearchRequest,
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
        Some(Candidate { mv, start, value, bonus: 0 })
    }));
    // One bonus for each card, or the best of its hundreds of placements would always seem to shine.
    let bonuses: Vec<Value> = (0..=Card::COUNT)
        .map(|_| dice.i32(-request.noise..=request.noise) + dice.i32(-request.noise..=request.noise))
        .collect();
    let subject = |mv| {
        if let Move::Play(card, _) | Move::Take(card) | Move::Buy(card) = mv {
            usize::from(card.id())
        } else {
            0
        }
    };
    for candidate in &mut candidates {
        candidate.bonus = bonuses[subject(candidate.mv)];
    }
    let mut taken = [0; Card::COUNT + 1];
    keep_best(&mut candidates, problem.of_interest, |_, mv| {
        taken[subject(mv)] += 1;
        taken[subject(mv)] <= CANDIDATES_PER_CARD
    });
    (candidates, moves.len() as u64)
}

/// Sorts, and keeps the move of interest and those that `keep` accepts by rank.
pub(super) fn keep_best(
    candidates: &mut Vec<Candidate>,
    of_interest: Option<Move>,
    mut keep: impl FnMut(usize, Move) -> bool,
) {
    candidates.sort_by_key(|candidate| -(candidate.value + candidate.bonus));
    let mut ranks = 0..;
    candidates.retain(|candidate| {
        keep(ranks.next().unwrap_or(0), candidate.mv) || Some(candidate.mv) == of_interest
    });
}
