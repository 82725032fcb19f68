//! A position with moves to find: a puzzle, a part of a lesson, or an error to put right.

use serde::Deserialize;

use crate::bots::{AnyMotif, Judgement, facts};
use crate::games::AnyMove;
use crate::rules::{Game, Ignore, Message, Seat, Status};
use crate::session::{Cursor, Session, Turn};

pub(crate) struct Exercise {
    /// The game that leads to it.
    pub(crate) session: Session,
    /// Both sides' moves, the solver's first and last.
    pub(super) solution: Vec<AnyMove>,
    /// One for each of the solver's moves, short enough for a narrow window.
    pub(super) tasks: Vec<Message>,
    pub(crate) praise: Message,
    pub(crate) script: Script,
    /// What was played here in a game, if the exercise is to do better. Any move as good as the solution then counts.
    pub(crate) error: Option<PastError>,
}

#[derive(Clone)]
pub(crate) struct PastError {
    pub(crate) turn: Turn,
    /// The better move and why, as a sentence.
    pub(crate) tip: Message,
    /// What its review found, if that is still at hand.
    pub(super) judgement: Option<Judgement>,
}

/// What is said, in whole sentences. They never name a column, since players count those differently.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Script {
    /// The idea, to be read first.
    pub(crate) text: String,
    /// How to make such a move on screen, with `{action-name}` for keys, and in plain mode.
    pub(crate) keys: String,
    pub(crate) typed: String,
    pub(super) hint: String,
    /// For a wrong move that no search refutes.
    pub(super) wrong: Option<String>,
    /// Whether the board's own panel would speak of things not yet taught.
    pub(crate) hides_panel: bool,
    /// Any last move that does this is right, as well as the solution's own.
    pub(super) goal: Option<Goal>,
}

/// Something that the rules can show a move to do.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Goal {
    motif: AnyMotif,
    /// The least amount of it: lines, pieces or points.
    #[serde(default)]
    size: u32,
    /// The card that it must be done to, if that matters.
    card: Option<u8>,
}

impl Exercise {
    pub(crate) fn solver(&self) -> Seat {
        self.session.status().to_move().unwrap_or(Seat::P1)
    }

    /// How many of the solution's moves lead to a cursor.
    pub(super) fn progress(&self, cursor: &Cursor) -> usize {
        cursor.turns().len() - self.session.turns().len()
    }

    /// Whether a legal move is as good as the solution's, from a cursor on its way.
    pub(super) fn accepts(&self, cursor: &Cursor, mv: AnyMove) -> bool {
        let play = |mv| {
            let mut position = cursor.position().clone();
            position.apply(mv, &mut Ignore).ok().map(|_| position)
        };
        let (Some(position), [answer, rest @ ..]) = (play(mv), &self.solution[self.progress(cursor)..])
        else {
            return false;
        };
        let reaches = |goal: Goal| {
            let facts = facts(&cursor.position().view(Some(self.solver())), mv);
            facts.iter().any(|fact| {
                fact.motif == goal.motif
                    && fact.size >= goal.size
                    && goal.card.is_none_or(|card| fact.card == Some(card))
            })
        };
        play(*answer).is_some_and(|expected| expected == position)
            || position.status() == Status::Won(self.solver().into())
            || rest.is_empty() && self.script.goal.is_some_and(reaches)
    }
}
