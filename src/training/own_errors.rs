//! The player's own errors as puzzles, each of which comes back at longer and longer intervals.

use jiff::ToSpan;
use jiff::civil::Date;

use super::exercise::{Exercise, PastError, Script};
use super::practice::{Caption, Course, Hints, Mark, Practice};
use super::{CourseEnd, NextStep, Selection, Tracker};
use crate::bots::{Judgement, Problem, Verdict, describe_merit};
use crate::record::{self, Record};
use crate::rules::{Ignore, Numbering, message};
use crate::session::{Session, Turn};
use crate::store::{OwnError, PositionId, Progress};
use crate::text::count;

/// The days that an error waits after its game or a miss, and then after each time that it is solved.
const INTERVALS: [i64; 4] = [1, 3, 7, 21];
const TITLE: &str = "Your own errors";

/// An error of a game that was played on `date`, as it is kept.
pub(super) fn of(session: &Session, error: &Judgement, date: Date) -> (PositionId, OwnError) {
    let record = record::write_line(session, &session.turns()[..error.index]);
    let position = session.cursor_at(error.index).position().write_position();
    let id = PositionId::of_text(position.as_ref().unwrap_or(&record));
    let (played, best) = (error.turn.mv.to_string(), error.best.0.to_string());
    let wins = matches!(error.best.1, Verdict::WinIn(_));
    (
        id,
        OwnError {
            record,
            played,
            best,
            wins,
            date,
            solved: 0,
            due: date.saturating_add(INTERVALS[0].days()),
        },
    )
}

pub(crate) fn errors_due(progress: &Progress, today: Date) -> usize {
    progress.errors.values().filter(|error| error.due <= today).count()
}

fn next_due(progress: &Progress) -> Option<Date> {
    progress.errors.values().map(|error| error.due).min()
}

/// How the player's errors stand, in a few words.
pub(crate) fn describe_own_errors(progress: &Progress, today: Date) -> String {
    match (errors_due(progress, today), next_due(progress)) {
        (0, Some(due)) => format!("next {}", when(due, today)),
        (0, None) => "none kept".into(),
        (due, _) => format!("{due} due"),
    }
}

fn when(date: Date, today: Date) -> String {
    match (date - today).get_days() {
        ..=0 => "today".into(),
        1 => "tomorrow".into(),
        days => format!("in {days} days"),
    }
}

/// Sets those that are due. With none due, it sets the others early, which changes no date.
pub(super) fn start(
    today: Date,
    numbering: Option<Numbering>,
    tracker: Tracker,
) -> Result<Practice, CourseEnd> {
    let is_early = errors_due(tracker.progress(), today) == 0;
    let errors = tracker.progress().errors.iter().filter(|(_, error)| is_early || error.due <= today);
    let mut errors = Vec::from_iter(errors.map(|(id, error)| (id.clone(), error.clone())));
    errors.sort_by_key(|(_, error)| error.due);
    let course = OwnErrors { errors, today, numbering, set: 0, misses: 0, put_right: 0 };
    Practice::new(Box::new(course), tracker)
}

struct OwnErrors {
    /// As they stood when the course began.
    errors: Vec<(PositionId, OwnError)>,
    today: Date,
    numbering: Option<Numbering>,
    /// How many have been set, the current one too.
    set: usize,
    /// The misses and hints at the current one.
    misses: usize,
    put_right: usize,
}

impl OwnErrors {
    fn current(&self) -> Option<&(PositionId, OwnError)> {
        self.errors.get(self.set.checked_sub(1)?)
    }

    /// An error that has been solved so many times running. `None` once it has been solved at every interval.
    fn rescheduled(&self, error: &OwnError, solved: usize) -> Option<OwnError> {
        Some(OwnError {
            solved,
            due: self.today.saturating_add(INTERVALS.get(solved)?.days()),
            ..error.clone()
        })
    }
}

impl Course for OwnErrors {
    fn next_exercise(&mut self, _: &mut Tracker) -> Option<Exercise> {
        self.misses = 0;
        while let Some((_, error)) = self.errors.get(self.set) {
            self.set += 1;
            if let Some(exercise) = exercise(error, self.numbering) {
                return Some(exercise);
            }
        }
        None
    }

    fn note(&mut self, mark: Mark, tracker: &mut Tracker) {
        match mark {
            Mark::Missed | Mark::GaveUp | Mark::Hinted => self.misses += 1,
            Mark::Excused => self.misses = self.misses.saturating_sub(1),
            Mark::Solved => self.put_right += usize::from(self.misses == 0),
        }
        let Some((id, error)) = self.current().filter(|(_, error)| error.due <= self.today) else { return };
        let error = match (self.misses, mark) {
            (0, Mark::Solved) => self.rescheduled(error, error.solved.saturating_add(1)),
            (0, _) => Some(error.clone()),
            _ => self.rescheduled(error, 0),
        };
        tracker.change(|progress| {
            progress.errors.remove(id);
            progress.errors.extend(error.clone().map(|error| (id.clone(), error)));
        });
    }

    fn caption(&self, tracker: &Tracker) -> Caption {
        let Some((id, error)) = self.current() else { return Caption::default() };
        let afterword = match tracker.progress().errors.get(id) {
            Some(error) => format!("It comes back {}.", when(error.due, self.today)),
            None => "You have solved it at every interval, so it will not come back.".into(),
        };
        let early = (error.due > self.today).then_some(", before it is due");
        Caption {
            title: TITLE,
            subtitle: message![format!("{} of {}", self.set, self.errors.len()), early],
            standing: format!("{} put right", self.put_right).into(),
            afterword: afterword.into(),
            ..Caption::default()
        }
    }

    fn end(&self, tracker: &Tracker) -> CourseEnd {
        let progress = tracker.progress();
        let score = match self.errors.len() {
            0 => "None is kept. After a game against the computer, your missed wins and blunders come here."
                .into(),
            all => format!("You put right {} of {} at the first try.", self.put_right, count(all, "error")),
        };
        let next = next_due(progress);
        let next = next.map(|due| format!(" The next is due {}.", when(due, self.today))).unwrap_or_default();
        let waiting =
            if progress.unreviewed.is_empty() { "" } else { " Your last game is still being reviewed." };
        CourseEnd {
            title: TITLE,
            words: score + &next + waiting,
            next: vec![
                NextStep::game(progress, progress.games.last().map(|game| game.game).unwrap_or_default()),
                NextStep::Puzzles(Selection::Rated(None)),
            ],
        }
    }

    fn hints(&self) -> Hints {
        Hints::TheAnswer
    }
}

/// `None` if it no longer reads.
fn exercise(error: &OwnError, numbering: Option<Numbering>) -> Option<Exercise> {
    let mut record = Record::parse(error.record.as_bytes()).ok()?;
    record.numbering = numbering;
    let (session, _) = record.open().ok()?;
    let read = |text| session.live().position().read_move(Numbering::FromZero, text).ok();
    let (problem, best) = (Problem::of(session.referee())?, read(&error.best)?);
    session.live().clone().play(best, &mut Ignore).ok()?;
    let turn = Turn { seat: problem.mover, mv: read(&error.played)? };
    let merit = describe_merit(&problem, best).map(|words| message![", as it ", words]);
    let tip =
        message![session.name_move(best), merit.or(error.wins.then(|| ", as it wins by force".into())), "."];
    let (task, fault) = if error.wins {
        ("Find the win instead.", "missed a win")
    } else {
        ("Find a better move.", "blundered")
    };
    Some(Exercise {
        solution: vec![best],
        tasks: vec![message![session.describe_turn(turn), " here. ", task]],
        praise: message!["Yes: ", &tip],
        script: Script {
            text: format!("In your game of {}, you {fault} here.", error.date),
            ..Script::default()
        },
        error: Some(PastError { turn, tip, judgement: None }),
        session,
    })
}
