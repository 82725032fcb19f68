//! Working through exercises, one after another. Both front ends only show this and pass moves to it.

use super::Tracker;
use super::exercise::Exercise;
use super::mistake::{Mistake, WrongMove};
use crate::bots::{Bot, Problem, describe_merit};
use crate::rules::Ignore;
use crate::session::{Annotation, Cursor, Refusal, Session, Terms};

/// Something that the solver did.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Mark {
    Hinted,
    Missed,
    Solved,
    GaveUp,
}

/// Where the exercises come from, and what becomes of their results.
pub(super) trait Course<G: Bot> {
    /// `None` once there are no more.
    fn next_exercise(&mut self, tracker: &Tracker) -> Option<Exercise<G>>;
    fn note(&mut self, mark: Mark, tracker: &mut Tracker);
    fn caption(&self, tracker: &Tracker) -> Caption;

    fn allows_hints(&self) -> bool {
        true
    }
}

/// The words round an exercise.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) title: &'static str,
    pub(crate) subtitle: String,
    /// Such as the player's rating.
    pub(crate) standing: String,
    /// Sentences for when it is over.
    pub(crate) afterword: String,
    pub(crate) line_to_share: Option<String>,
}

pub(crate) enum Answer<G: Bot> {
    /// With the other side's reply, unless that was the last move.
    Right(Option<G::Move>),
    /// Its mistake is to be given to [`Practice::note_mistake`].
    Wrong(Box<WrongMove<G>>),
}

pub(crate) struct Practice<G: Bot> {
    course: Box<dyn Course<G>>,
    tracker: Tracker,
    exercise: Exercise<G>,
    /// After the right moves so far.
    cursor: Cursor<G>,
    /// How many have been given for the next move.
    hints: usize,
    is_over: bool,
    caption: Caption,
}

impl<G: Bot> Practice<G> {
    pub(super) fn new(mut course: Box<dyn Course<G>>, tracker: Tracker) -> Option<Self> {
        let exercise = course.next_exercise(&tracker)?;
        let (cursor, caption) = (exercise.session.live().clone(), course.caption(&tracker));
        Some(Self { course, tracker, exercise, cursor, hints: 0, is_over: false, caption })
    }

    pub(crate) const fn exercise(&self) -> &Exercise<G> {
        &self.exercise
    }

    pub(crate) const fn cursor(&self) -> &Cursor<G> {
        &self.cursor
    }

    pub(crate) const fn caption(&self) -> &Caption {
        &self.caption
    }

    pub(crate) fn warning(&self) -> Option<String> {
        self.tracker.warning()
    }

    pub(crate) const fn is_over(&self) -> bool {
        self.is_over
    }

    pub(crate) fn allows_hints(&self) -> bool {
        self.course.allows_hints()
    }

    pub(crate) fn task(&self) -> &str {
        self.exercise.script.tasks.get(self.exercise.progress(&self.cursor) / 2).map_or("", String::as_str)
    }

    pub(crate) fn attempt(&mut self, mv: G::Move) -> Result<Answer<G>, Refusal<G::Illegal>> {
        let (mut trial, mut effects) = (self.cursor.clone(), Vec::new());
        let turn = trial.play(mv, &mut effects)?;
        if !self.exercise.accepts(&self.cursor, mv) {
            let mut end = self.cursor.clone();
            let is_a_win = self.rest().iter().all(|&mv| end.play(mv, &mut Ignore).is_ok())
                && end.status().winners().contains(turn.seat);
            return Ok(Answer::Wrong(Box::new(WrongMove {
                session: self.exercise.session.clone(),
                narration: G::narrate(self.exercise.session.numbering(), turn.seat, &effects),
                advice: self.exercise.script.wrong.clone(),
                moves_to_win: is_a_win.then(|| self.rest().len().div_ceil(2)),
                cursor: trial,
            })));
        }
        let reply = self.rest().get(1).copied().filter(|&reply| trial.play(reply, &mut Ignore).is_ok());
        (self.cursor, self.hints, self.is_over) = (trial, 0, reply.is_none());
        if self.is_over {
            self.note(Mark::Solved);
        }
        Ok(Answer::Right(reply))
    }

    pub(crate) fn note_mistake(&mut self, mistake: &Mistake<G::Move>) {
        if !mistake.is_a_slower_win {
            self.note(Mark::Missed);
        }
    }

    /// Each says more than the last: the idea, what the move does, and then the move, which it also gives.
    pub(crate) fn hint(&mut self) -> (String, Option<G::Move>) {
        let Some(&mv) = self.rest().first().filter(|_| self.allows_hints()) else {
            return ("There are no hints in a streak.".into(), None);
        };
        let idea =
            Some(self.exercise.script.hint.clone()).filter(|_| self.exercise.progress(&self.cursor) == 0);
        let merit = Problem::of(self.cursor.referee()).and_then(|problem| describe_merit(&problem, mv));
        // What a lesson asks for need not be the move's merit in a game.
        let merit = merit
            .filter(|_| self.exercise.script.wrong.is_none())
            .map(|words| format!("Look for a move that {words}."));
        let mut steps: Vec<_> = idea.into_iter().chain(merit).map(|words| (words, None)).collect();
        steps.push((format!("The move is {}.", self.exercise.session.describe(mv)), Some(mv)));
        if self.hints < steps.len() {
            self.hints += 1;
            self.note(Mark::Hinted);
        }
        steps.swap_remove(self.hints - 1)
    }

    /// Gives the rest of the solution.
    pub(crate) fn give_up(&mut self) -> Vec<G::Move> {
        let rest = self.rest().to_vec();
        self.is_over = true;
        self.note(Mark::GaveUp);
        rest
    }

    /// Says whether there was another exercise.
    pub(crate) fn go_on(&mut self) -> bool {
        let Some(exercise) = self.course.next_exercise(&self.tracker) else { return false };
        (self.cursor, self.hints, self.is_over) = (exercise.session.live().clone(), 0, false);
        (self.exercise, self.caption) = (exercise, self.course.caption(&self.tracker));
        true
    }

    /// Its position with the solution as a variation, in a game that can be set up.
    pub(crate) fn for_analysis(&self) -> Option<Session<G>> {
        let session = &self.exercise.session;
        let position =
            Some(session.live().position().clone()).filter(|position| position.write_position().is_some())?;
        let mut study = Session::new(Terms { position: Some(position), ..session.terms().clone() });
        let mut line = study.live().clone();
        self.exercise.solution.iter().try_for_each(|&mv| line.play(mv, &mut Ignore).map(drop)).ok()?;
        study.annotate(line.turns(), &Annotation::Add).ok().map(|()| study)
    }

    fn rest(&self) -> &[G::Move] {
        if self.is_over { &[] } else { &self.exercise.solution[self.exercise.progress(&self.cursor)..] }
    }

    fn note(&mut self, mark: Mark) {
        self.course.note(mark, &mut self.tracker);
        self.caption = self.course.caption(&self.tracker);
    }
}
