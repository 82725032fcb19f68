//! A built-in puzzle as an exercise.

use super::exercise::{Exercise, Script};
use crate::bots::{Goal, Puzzle};
use crate::games::topsy::Setup;
use crate::games::{AnyMove, AnySetup};
use crate::rules::{Ignore, Message, Numbering, by_medium, message};
use crate::session::{Command, Session, Terms};
use crate::text::count;

/// The most telling of a puzzle's motifs, as a sentence.
pub(super) fn idea(puzzle: &Puzzle) -> String {
    puzzle.motifs.take(1).map(|motif| format!("In this one, {}.", motif.meaning())).collect()
}

pub(super) fn exercise(puzzle: &Puzzle, numbering: Numbering) -> Option<Exercise> {
    let setup = AnySetup::from(Setup::default()).numbered(numbering);
    let mut session =
        Session::new(Terms { setup, position: None, players: Vec::new(), repetition: None, clock: None });
    puzzle
        .moves
        .iter()
        .try_for_each(|&mv| session.apply(Command::Play(mv.into(), None), &mut Ignore))
        .ok()?;
    let (to_move, length) = (session.status().short_verdict(), puzzle.length());
    let task = |left: usize| match puzzle.goal {
        Goal::Save => to_move.clone().and(". Find the only defence."),
        Goal::Win if left == length => {
            message![&to_move, by_medium(". Win", ", and win"), format!(" in {}.", count(left, "move"))]
        }
        Goal::Win => Message::from(format!("Now win in {}.", count(left, "move"))),
    };

    Some(Exercise {
        solution: puzzle.solution.iter().copied().map(AnyMove::from).collect(),
        tasks: (1..=length).rev().map(task).collect(),
        praise: if puzzle.goal == Goal::Win { "Solved." } else { "Solved: every other move loses." }.into(),
        script: Script { hint: idea(puzzle), ..Script::default() },
        error: None,
        session,
    })
}
