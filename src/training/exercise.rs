//! A position with moves to find: a puzzle, or a part of a lesson.

use serde::Deserialize;

use crate::bots::Bot;
use crate::rules::{Seat, Status};
use crate::session::{Cursor, Session};

pub(crate) struct Exercise<G: Bot> {
    /// The game that leads to it.
    pub(crate) session: Session<G>,
    /// Both sides' moves, the solver's first and last.
    pub(super) solution: Vec<G::Move>,
    pub(crate) script: Script,
}

/// What is said, in whole sentences. They never name a column, since players count those differently.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Script {
    /// The idea, to be read first.
    pub(crate) text: String,
    /// One for each of the solver's moves, short enough for a narrow window.
    pub(super) tasks: Vec<String>,
    /// How to make such a move on screen, with `{action-name}` for keys, and in plain mode.
    pub(crate) keys: String,
    pub(crate) typed: String,
    pub(super) hint: String,
    /// For a wrong move that no search refutes.
    pub(super) wrong: Option<String>,
    pub(crate) praise: String,
    /// Whether the board's own panel would speak of things not yet taught.
    pub(crate) hides_panel: bool,
    /// Any last move is right whose narration or facts have these words.
    pub(super) effect: Option<String>,
}

impl<G: Bot> Exercise<G> {
    pub(crate) fn solver(&self) -> Seat {
        self.session.status().to_move().unwrap_or(Seat::P1)
    }

    /// How many of the solution's moves lead to a cursor.
    pub(super) fn progress(&self, cursor: &Cursor<G>) -> usize {
        cursor.turns().len() - self.session.turns().len()
    }

    /// Whether a legal move is as good as the solution's, from a cursor on its way.
    pub(super) fn accepts(&self, cursor: &Cursor<G>, mv: G::Move) -> bool {
        let play = |mv| {
            let (mut position, mut effects) = (cursor.position().clone(), Vec::new());
            position.apply(mv, &mut effects).ok().map(|_| (position, effects))
        };
        let (Some((position, effects)), [answer, rest @ ..]) =
            (play(mv), &self.solution[self.progress(cursor)..])
        else {
            return false;
        };
        let has_effect = |wanted: &String| {
            let facts =
                G::facts(&cursor.position().view(Some(self.solver())), mv).into_iter().map(|fact| fact.words);
            facts
                .chain([G::narrate(position.numbering(), self.solver(), &effects)])
                .any(|words| words.contains(wanted))
        };
        play(*answer).is_some_and(|(expected, _)| expected == position)
            || position.status() == Status::Won(self.solver().into())
            || rest.is_empty() && self.script.effect.as_ref().is_some_and(has_effect)
    }
}
