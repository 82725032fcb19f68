//! A player's errors in a game, as a course of exercises with the answers hidden.

use super::exercise::{Exercise, PastError, Script};
use super::practice::{Caption, Course, Hints, Mark, Practice};
use super::{CourseEnd, NextStep, Selection, Tracker};
use crate::bots::Judgement;
use crate::rules::{Ignore, message};
use crate::session::{Command, Player, Session};
use crate::text::count;

const TITLE: &str = "Retry my mistakes";

struct Retry {
    session: Session,
    errors: Vec<Judgement>,
    /// How many have been set, the current one too.
    set: usize,
    put_right: usize,
}

/// Errors in a position that was already lost are skipped. `None` if that leaves none.
pub(crate) fn retry<'a>(
    session: &Session,
    errors: impl Iterator<Item = &'a Judgement>,
    tracker: Tracker,
) -> Option<Practice> {
    let errors = errors.filter(|error| error.is_worth_retrying()).cloned().collect();
    Practice::new(Box::new(Retry { session: session.clone(), errors, set: 0, put_right: 0 }), tracker).ok()
}

impl Course for Retry {
    fn next_exercise(&mut self, _: &mut Tracker) -> Option<Exercise> {
        let (error, mut session) = (self.errors.get(self.set)?.clone(), self.session.clone());
        session.apply(Command::Rewind(error.index), &mut Ignore).ok()?;
        self.set += 1;
        let text = format!("The review marked this move: {}.", error.remark());
        Some(Exercise {
            solution: vec![error.best.0],
            tasks: vec![message![session.describe_turn(error.turn), ". Find a better move."]],
            praise: message!["Yes: ", &error.tip],
            script: Script { text, ..Script::default() },
            error: Some(PastError { turn: error.turn, tip: error.tip.clone(), judgement: Some(error) }),
            session,
        })
    }

    fn note(&mut self, mark: Mark, _: &mut Tracker) {
        self.put_right += usize::from(mark == Mark::Solved);
    }

    fn caption(&self, _: &Tracker) -> Caption {
        Caption {
            title: TITLE,
            subtitle: format!("{} of {}", self.set, self.errors.len()).into(),
            standing: format!("{} put right", self.put_right).into(),
            ..Caption::default()
        }
    }

    fn end(&self, tracker: &Tracker) -> CourseEnd {
        let kind = self.session.kind();
        let level = self.session.players().iter().find_map(Player::level);
        let game = level
            .map_or_else(|| NextStep::game(tracker.progress(), kind), |level| NextStep::Game(kind, level));
        CourseEnd {
            title: TITLE,
            words: format!("You put right {} of {}.", self.put_right, count(self.errors.len(), "error")),
            next: vec![game, NextStep::Puzzles(Selection::Rated(None))],
        }
    }

    fn hints(&self) -> Hints {
        Hints::TheAnswer
    }
}
