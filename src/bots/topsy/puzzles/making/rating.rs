//! Estimates a puzzle's rating from which of the computer's levels and budgets solve it.

use std::sync::atomic::AtomicBool;

use super::{positions, reached_by};
use crate::bots::topsy::puzzles::Puzzle;
use crate::bots::topsy::threat::after;
use crate::bots::{Bot, Breadth, Budget, Limits, Memory, Problem, SearchRequest, Strength};
use crate::games::topsy::{Move, Outcome, Position};
use crate::games::{AnyMove, OneGame};
use crate::session::{Level, Referee, Repetition};

/// A level's moves vary, so each tries this many times.
const TRIES: u64 = 4;
/// Searches past the levels' own, as nodes and the rating that they stand for.
const BUDGETS: [(u64, f64); 2] = [(20_000, 1900.0), (80_000, 2200.0)];
/// A search follows a run of threats and sees a turned board for nothing, and people do not.
const FOR_EACH_FURTHER_MOVE: f64 = 110.0;
const FOR_A_SPECIAL_MOVE: f64 = 90.0;
const FOR_EACH_PIECE: f64 = 5.0;

pub(crate) fn rate(puzzle: &Puzzle) -> u16 {
    let (start, stop) = (reached_by(&puzzle.moves), AtomicBool::new(false));
    let mut attempts: Vec<(f64, bool)> = Vec::new();
    for (level, seed) in Level::all()
        .filter(|&level| level != Level::BEST)
        .flat_map(|level| (0..TRIES).map(move |seed| (level, seed)))
    {
        let choose = |problem: &Problem| {
            Strength::Level(level).choose(problem, seed, Budget::Unlimited, &mut Memory::default(), &stop)
        };
        attempts.push((Position::RATINGS[level.index()].into(), solves(&start, puzzle, choose)));
    }
    for (nodes, rating) in BUDGETS {
        let request = SearchRequest::new(Limits::nodes(nodes), Breadth::BestMove);
        let choose = |problem: &Problem| problem.analyse_alone(&request, &stop).best().0;
        attempts.push((rating, solves(&start, puzzle, choose)));
    }
    let special_moves = puzzle.solution.iter().step_by(2).filter(|mv| !matches!(mv, Move::Drop(_))).count();
    let allowance = FOR_EACH_FURTHER_MOVE * (puzzle.length() - 1) as f64
        + FOR_A_SPECIAL_MOVE * special_moves.min(2) as f64
        + FOR_EACH_PIECE * start.piece_count() as f64;
    (performance(&attempts) + allowance).round() as u16
}

fn solves(start: &Position, puzzle: &Puzzle, choose: impl Fn(&Problem) -> AnyMove) -> bool {
    positions(start.clone(), &puzzle.solution).iter().zip(&puzzle.solution).step_by(2).all(
        |(position, &right)| {
            let wins = |mv| {
                after(position, mv).is_some_and(|end| end.outcome() == Some(Outcome::Line(position.mover())))
            };
            let chosen = Problem::of(&Referee::new(position.clone().into(), Repetition::Off))
                .and_then(|problem| Position::own_move(choose(&problem)));
            chosen.is_some_and(|mv| mv == right || wins(mv))
        },
    )
}

/// The Elo rating that would be expected to beat these solvers as often as the puzzle did, plus half a time so that
/// a clean sweep has one too.
fn performance(attempts: &[(f64, bool)]) -> f64 {
    let failures = attempts.iter().filter(|&&(_, is_solved)| !is_solved).count() as f64;
    let expected = |rating: f64| -> f64 {
        attempts.iter().map(|(solver, _)| 1.0 / (1.0 + 10_f64.powf((solver - rating) / 400.0))).sum()
    };
    let target = (failures + 0.5).min(attempts.len() as f64 - 0.5);
    (0..3000).map(f64::from).find(|&rating| expected(rating) >= target).unwrap_or(3000.0)
}
