//! A puzzle's motifs, by rules.

use super::positions;
use crate::bots::topsy::puzzles::{Goal, Motif, Motifs};
use crate::bots::topsy::threat::{self, Threat, after};
use crate::bots::topsy::{self, facts};
use crate::games::topsy::{Move, Outcome, Position};

pub(in crate::bots::topsy::puzzles) fn motifs(start: &Position, goal: Goal, solution: &[Move]) -> Motifs {
    let kind = match (goal, solution.len().div_ceil(2)) {
        (Goal::Save, _) => Motif::Save,
        (Goal::Win, 1) => Motif::OneMove,
        (Goal::Win, 2..=3) => Motif::Short,
        (Goal::Win, _) => Motif::Long,
    };
    let positions = positions(start.clone(), solution);
    let steps = positions.windows(2).zip(solution).step_by(2);
    steps.fold(kind.into(), |motifs, (pair, &mv)| motifs | of_a_move(&pair[0], mv, &pair[1], goal))
}

fn of_a_move(position: &Position, mv: Move, next: &Position, goal: Goal) -> Motifs {
    let does = |motif| facts::of(position, mv).iter().any(|fact| fact.motif == motif);
    let is_a_double_line = |end: &Position| end.outcome() == Some(Outcome::BothLines);
    let threats = if goal == Goal::Win { threat::all(next) } else { Vec::new() };
    let is_quiet = goal == Goal::Win && next.outcome().is_none() && threats.is_empty();
    let draws_the_turned_board = does(topsy::Motif::DisarrayDefence)
        && after(next, Move::Disarray).is_some_and(|end| is_a_double_line(&end));
    let tests = [
        (Motif::DoubleLine, is_a_double_line(next) || goal == Goal::Save && draws_the_turned_board),
        (Motif::Defender, goal == Goal::Win && does(topsy::Motif::Defender)),
        (Motif::QuietMove, is_quiet),
        (
            Motif::TurnedLine,
            matches!(mv, Move::Drop(_)) && threats.iter().any(|threat| matches!(threat, Threat::Disarray(_))),
        ),
        (Motif::OffsetThreat, threats.iter().any(|threat| matches!(threat, Threat::Offset(_)))),
        (Motif::DoubleThreat, threats.len() > 1),
        (Motif::Disarray, mv == Move::Disarray),
        (Motif::Offset, mv == Move::Offset),
        (Motif::Block, goal == Goal::Save && matches!(mv, Move::Drop(_)) && does(topsy::Motif::Block)),
    ];
    tests.into_iter().filter(|&(_, holds)| holds).map(|(motif, _)| motif).collect()
}
