//! A player's errors in a game, as a course of exercises with the answers hidden.

use super::Tracker;
use super::exercise::{Exercise, Script};
use super::practice::{Caption, Course, Hints, Mark, Practice};
use crate::bots::Judgement;
use crate::rules::{Ignore, message};
use crate::session::{Command, Session};

struct Retry {
    session: Session,
    errors: Vec<Judgement>,
    /// How many have been set, the current one too.
    set: usize,
    put_right: usize,
}

/// `None` if there are no errors.
pub(crate) fn retry(session: &Session, errors: Vec<Judgement>, tracker: Tracker) -> Option<Practice> {
    Practice::new(Box::new(Retry { session: session.clone(), errors, set: 0, put_right: 0 }), tracker)
}

impl Course for Retry {
    fn next_exercise(&mut self, _: &Tracker) -> Option<Exercise> {
        let (error, mut session) = (self.errors.get(self.set)?.clone(), self.session.clone());
        session.apply(Command::Rewind(error.index), &mut Ignore).ok()?;
        self.set += 1;
        let text = format!("The review marked this move: {}.", error.remark());
        Some(Exercise {
            solution: vec![error.best.0],
            tasks: vec![message![session.describe_turn(error.turn), ". Find a better move."]],
            praise: message!["Yes: ", &error.tip],
            script: Script { text, ..Script::default() },
            error: Some(error),
            session,
        })
    }

    fn note(&mut self, mark: Mark, _: &mut Tracker) {
        self.put_right += usize::from(mark == Mark::Solved);
    }

    fn caption(&self, _: &Tracker) -> Caption {
        Caption {
            title: "Retry my mistakes",
            subtitle: format!("{} of {}", self.set, self.errors.len()).into(),
            standing: format!("{} put right", self.put_right).into(),
            ..Caption::default()
        }
    }

    fn hints(&self) -> Hints {
        Hints::TheAnswer
    }
}
