//! Working through exercises, one after another. Both front ends only show this and pass moves to it.

use super::exercise::Exercise;
use super::mistake::{OtherMove, Ruling};
use super::{CourseEnd, Tracker};
use crate::bots::{Problem, describe_merit};
use crate::games::AnyMove;
use crate::rules::{Ignore, Message, by_medium, message};
use crate::session::{Annotation, Cursor, Player, Refusal, Session, Terms};
use crate::text::sentence;

/// Something that the solver did.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(super) enum Mark {
    Hinted,
    /// It is noted at once, so that quitting cannot undo it.
    Missed,
    /// The last miss has turned out to be no fault.
    Excused,
    Solved,
    GaveUp,
}

/// Where the exercises come from, and what becomes of their results.
pub(super) trait Course {
    /// `None` once there are no more.
    fn next_exercise(&mut self, tracker: &mut Tracker) -> Option<Exercise>;
    fn note(&mut self, mark: Mark, tracker: &mut Tracker);
    fn caption(&self, tracker: &Tracker) -> Caption;
    /// What to say and to offer once there are no more.
    fn end(&self, tracker: &Tracker) -> CourseEnd;

    fn hints(&self) -> Hints {
        Hints::StepByStep
    }
}

/// What asking for a hint gives.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Hints {
    Nothing,
    StepByStep,
    TheAnswer,
}

/// The words round an exercise.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caption {
    pub(crate) title: &'static str,
    pub(crate) subtitle: Message,
    /// Such as the player's rating.
    pub(crate) standing: Message,
    /// Whether missing it now would lower that rating.
    pub(crate) is_rated: bool,
    /// A sentence on what a wrong move has cost, if that needs saying.
    pub(crate) setback: Message,
    /// Sentences for when it is over.
    pub(crate) afterword: Message,
    pub(crate) line_to_share: Option<String>,
}

pub(crate) enum Answer {
    /// With the other side's reply, unless that was the last move.
    Right(Option<AnyMove>),
    /// What a search finds of it is to be given to [`Practice::conclude`].
    Other(Box<OtherMove>),
}

pub(crate) struct Practice {
    course: Box<dyn Course>,
    tracker: Tracker,
    exercise: Exercise,
    /// After the right moves so far.
    cursor: Cursor,
    /// How many have been given for the next move.
    hints_given: usize,
    is_over: bool,
    caption: Caption,
}

impl Practice {
    pub(super) fn new(mut course: Box<dyn Course>, mut tracker: Tracker) -> Result<Self, CourseEnd> {
        let exercise = course.next_exercise(&mut tracker).ok_or_else(|| course.end(&tracker))?;
        let (cursor, caption) = (exercise.session.live().clone(), course.caption(&tracker));
        Ok(Self { course, tracker, exercise, cursor, hints_given: 0, is_over: false, caption })
    }

    pub(crate) const fn exercise(&self) -> &Exercise {
        &self.exercise
    }

    pub(crate) const fn cursor(&self) -> &Cursor {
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

    pub(crate) fn hints(&self) -> Hints {
        self.course.hints()
    }

    pub(crate) fn task(&self) -> Message {
        self.exercise.tasks.get(self.exercise.progress(&self.cursor) / 2).into()
    }

    pub(crate) fn attempt(&mut self, mv: AnyMove) -> Result<Answer, Refusal> {
        let (mut trial, mut effects) = (self.cursor.clone(), Vec::new());
        let turn = trial.play(mv, &mut effects)?;
        if !self.exercise.accepts(&self.cursor, mv) {
            let mut end = self.cursor.clone();
            let is_a_win = self.rest().iter().all(|&mv| end.play(mv, &mut Ignore).is_ok())
                && end.status().winners().contains(turn.seat);
            // The caption waits for the search, which may yet excuse the move.
            self.course.note(Mark::Missed, &mut self.tracker);
            return Ok(Answer::Other(Box::new(OtherMove {
                error: self.exercise.error.clone(),
                session: self.exercise.session.clone(),
                narration: Message::join(trial.position().narrate(turn.seat, &effects), " "),
                advice: self.exercise.script.wrong.clone(),
                moves_to_win: is_a_win.then(|| self.rest().len().div_ceil(2)),
                cursor: trial,
            })));
        }
        let reply = self.rest().get(1).copied().filter(|&reply| trial.play(reply, &mut Ignore).is_ok());
        (self.cursor, self.hints_given, self.is_over) = (trial, 0, reply.is_none());
        if self.is_over {
            self.note(Mark::Solved);
        }
        Ok(Answer::Right(reply))
    }

    pub(crate) fn conclude(&mut self, ruling: &Ruling) {
        match ruling {
            Ruling::AlsoGood(_) => {
                self.is_over = true;
                self.note(Mark::Excused);
                self.note(Mark::Solved);
            }
            Ruling::Mistake(mistake) if mistake.is_a_slower_win => self.note(Mark::Excused),
            Ruling::Mistake(_) => self.caption = self.course.caption(&self.tracker),
        }
    }

    /// Each says more than the last: the idea, what the move does, and then the move, which it also gives.
    pub(crate) fn hint(&mut self) -> (Message, Option<AnyMove>) {
        let Some(&mv) = self.rest().first().filter(|_| self.hints() != Hints::Nothing) else {
            return ("There are no hints in a streak.".into(), None);
        };
        let idea = Some(Message::from(self.exercise.script.hint.as_str()))
            .filter(|_| self.exercise.progress(&self.cursor) == 0);
        let merit = Problem::of(self.cursor.referee()).and_then(|problem| describe_merit(&problem, mv));
        // What a lesson asks for need not be the move's merit in a game.
        let merit = merit
            .filter(|_| self.exercise.script.wrong.is_none())
            .map(|words| message!["Look for a move that ", words, "."]);
        let mut steps: Vec<_> = idea.into_iter().chain(merit).map(|words| (words, None)).collect();
        let numbering = self.exercise.session.numbering();
        let words = by_medium(
            sentence(mv.deed(numbering).to_do()),
            format!("The move is {}.", mv.describe(numbering)),
        );
        steps.push((words, Some(mv)));
        if self.hints_given < steps.len() {
            self.hints_given += 1;
            self.note(Mark::Hinted);
        }
        steps.swap_remove(self.hints_given - 1)
    }

    /// Gives the rest of the solution.
    pub(crate) fn give_up(&mut self) -> Vec<AnyMove> {
        let rest = self.rest().to_vec();
        self.is_over = true;
        self.note(Mark::GaveUp);
        rest
    }

    /// Sets the next exercise, or else says how the course ended.
    pub(crate) fn go_on(&mut self) -> Result<(), CourseEnd> {
        let exercise =
            self.course.next_exercise(&mut self.tracker).ok_or_else(|| self.course.end(&self.tracker))?;
        (self.cursor, self.hints_given, self.is_over) = (exercise.session.live().clone(), 0, false);
        (self.exercise, self.caption) = (exercise, self.course.caption(&self.tracker));
        Ok(())
    }

    /// Its position with the solution as a variation, in a game that can be set up.
    pub(crate) fn for_analysis(&self) -> Option<Session> {
        let session = &self.exercise.session;
        let position =
            Some(session.live().position().clone()).filter(|position| position.write_position().is_some())?;
        let mut study = Session::new(Terms {
            position: Some(position),
            players: vec![Player::Someone; session.players().len()],
            clock: None,
            ..session.terms().clone()
        });
        let mut line = study.live().clone();
        self.exercise.solution.iter().try_for_each(|&mv| line.play(mv, &mut Ignore).map(drop)).ok()?;
        study.annotate(line.turns(), &Annotation::Add).ok().map(|()| study)
    }

    fn rest(&self) -> &[AnyMove] {
        if self.is_over { &[] } else { &self.exercise.solution[self.exercise.progress(&self.cursor)..] }
    }

    fn note(&mut self, mark: Mark) {
        self.course.note(mark, &mut self.tracker);
        self.caption = self.course.caption(&self.tracker);
    }
}
