//! Which puzzle comes next, and what solving or missing it counts for.

use std::collections::HashMap;

use jiff::civil::Date;

use super::exercise::Exercise;
use super::practice::{Caption, Course, Hints, Mark, Practice};
use super::puzzle_exercise::{exercise, idea};
use super::{CourseEnd, NextStep, Rating, Selection, Tracker, daily, errors_due};
use crate::bots::{Motif, Puzzle, PuzzleId};
use crate::games::GameKind;
use crate::rules::{Numbering, by_medium, message};
use crate::store::{Attempt, Progress, Streak, Success};
use crate::text::{count, list};

/// The next is drawn from so many of the nearest.
const NEAREST: usize = 24;
/// A missed puzzle comes back on another day, or after so many others.
const PUZZLES_BEFORE_A_RETURN: usize = 8;
/// At most one in so many is such a return.
const PUZZLES_PER_RETURN: usize = 3;
/// A streak's first rating, and what each puzzle adds.
const STREAK_RATINGS: (i32, i32) = (500, 60);

pub(super) fn start(
    selection: Selection,
    today: Date,
    seed: u64,
    numbering: Numbering,
    tracker: Tracker,
) -> Result<Practice, CourseEnd> {
    let (streak, best) =
        (tracker.progress().streak.map_or(0, |streak| streak.solved), tracker.progress().best_streak);
    let trainer = Trainer {
        dice: fastrand::Rng::with_seed(seed),
        served: Vec::new(),
        streak,
        // A streak that is taken up again may be the best already.
        best_before: if streak == best { best.saturating_sub(1) } else { best },
        rating_before: Rating::at_puzzles(tracker.progress()),
        is_a_return: false,
        is_last_miss_counted: false,
        success: None,
        selection,
        numbering,
        today,
    };
    Practice::new(Box::new(trainer), tracker)
}

struct Trainer {
    selection: Selection,
    today: Date,
    dice: fastrand::Rng,
    numbering: Numbering,
    /// The last is the current one, which the rest is about.
    served: Vec<&'static Puzzle>,
    streak: usize,
    /// The best streak, as it stood when the course began.
    best_before: usize,
    rating_before: Rating,
    is_a_return: bool,
    /// Whether the latest wrong move is what settled the puzzle, so that excusing it leaves the puzzle open again.
    is_last_miss_counted: bool,
    /// How the puzzle went. Only the first outcome counts.
    success: Option<Success>,
}

/// The latest attempt at each puzzle that it fell short of, with how many others came before it.
pub(super) fn missed(progress: &Progress) -> impl Iterator<Item = (usize, &Attempt)> {
    let latest: HashMap<PuzzleId, usize> =
        progress.puzzles.iter().map(|attempt| attempt.id).zip(0..).collect();
    let attempts = progress.puzzles.iter().enumerate();
    attempts
        .filter(move |&(index, attempt)| latest[&attempt.id] == index && attempt.success != Success::Solved)
}

/// The missed puzzles that have waited long enough to come back, the longest first.
pub(crate) fn due(progress: &Progress, today: Date) -> impl Iterator<Item = &'static Puzzle> {
    let has_waited = move |&(index, attempt): &(usize, &Attempt)| {
        attempt.date < today || index + PUZZLES_BEFORE_A_RETURN < progress.puzzles.len()
    };
    missed(progress).filter(has_waited).filter_map(|(_, attempt)| Puzzle::with_id(attempt.id))
}

impl Trainer {
    fn choose(&mut self, progress: &Progress) -> Option<&'static Puzzle> {
        let mut pool = self.selection.all(self.today);
        let rating = match self.selection {
            Selection::Daily | Selection::One(_) => return pool.pop(),
            Selection::Missed => {
                return due(progress, self.today).find(|puzzle| !self.served.contains(puzzle));
            }
            Selection::Streak => match progress.streak.and_then(|streak| Puzzle::with_id(streak.puzzle?)) {
                Some(unanswered) => return Some(unanswered),
                None => STREAK_RATINGS.0 + STREAK_RATINGS.1 * self.streak.min(1_000) as i32,
            },
            Selection::Rated(_) | Selection::Mine => self.rating_before.points(),
        };
        // Today's is left for its own occasion.
        let todays = daily::puzzle_of(self.today);
        pool.retain(|puzzle| puzzle.id != todays.id);
        let is_just_served = |puzzle: &Puzzle| {
            self.served.iter().rev().take(PUZZLES_BEFORE_A_RETURN).any(|last| last.id == puzzle.id)
        };
        if self.selection != Selection::Streak
            && self.served.len() % PUZZLES_PER_RETURN == 1
            && let Some(missed) =
                due(progress, self.today).find(|puzzle| pool.contains(puzzle) && !is_just_served(puzzle))
        {
            return Some(missed);
        }
        let mut times_seen: HashMap<PuzzleId, usize> = HashMap::new();
        for id in progress
            .puzzles
            .iter()
            .map(|attempt| attempt.id)
            .chain(self.served.iter().map(|puzzle| puzzle.id))
        {
            *times_seen.entry(id).or_default() += 1;
        }
        let fewest = pool.iter().map(|puzzle| times_seen.get(&puzzle.id)).min()?;
        pool.retain(|puzzle| times_seen.get(&puzzle.id) == fewest);
        self.dice.shuffle(&mut pool);
        pool.sort_by_key(|puzzle| rating.abs_diff(puzzle.rating.into()));
        pool.truncate(NEAREST.min(pool.len().div_ceil(8)));
        self.dice.choice(pool)
    }

    fn settle(&mut self, puzzle: &Puzzle, success: Success, tracker: &mut Tracker) {
        let is_streak = self.selection == Selection::Streak;
        self.streak = self.streak.saturating_add((is_streak && success == Success::Solved).into());
        self.success = Some(success);
        tracker.change(|progress| {
            let is_new = progress.puzzles.iter().all(|attempt| attempt.id != puzzle.id);
            let against = (is_new && !is_streak && success != Success::Helped).then_some(puzzle.rating);
            progress.puzzles.push(Attempt { id: puzzle.id, date: self.today, success, against });
            // A miss keeps the hint, since it may yet be excused.
            if success != Success::Missed {
                progress.hinted.remove(&puzzle.id);
            }
            if is_streak {
                progress.best_streak = progress.best_streak.max(self.streak);
                progress.streak =
                    (success == Success::Solved).then_some(Streak { solved: self.streak, puzzle: None });
            }
        });
    }

    /// Takes back the miss that has just been counted.
    fn reopen(&mut self, puzzle: &Puzzle, tracker: &mut Tracker) {
        self.success = None;
        tracker.change(|progress| {
            if let Some(index) = progress.puzzles.iter().rposition(|attempt| attempt.id == puzzle.id) {
                progress.puzzles.remove(index);
            }
            if self.selection == Selection::Streak {
                progress.streak = Some(Streak { solved: self.streak, puzzle: Some(puzzle.id) });
            }
        });
    }

    fn note_daily(&self, mark: Mark, tracker: &mut Tracker) {
        tracker.change(|progress| match (progress.daily.entry(self.today).or_default(), mark) {
            (daily, _) if daily.solved.is_some() => {}
            (daily, Mark::Hinted) => daily.hints += 1,
            (daily, Mark::Missed) => daily.misses += 1,
            (daily, Mark::Excused) => daily.misses = daily.misses.saturating_sub(1),
            (daily, Mark::Solved | Mark::GaveUp) => daily.solved = Some(mark == Mark::Solved),
        });
    }
}

impl Course for Trainer {
    fn next_exercise(&mut self, tracker: &mut Tracker) -> Option<Exercise> {
        match self.selection {
            Selection::Daily | Selection::One(_) if !self.served.is_empty() => {
                self.selection = Selection::Rated(None)
            }
            // Skipping one ends a streak too.
            Selection::Streak if !self.served.is_empty() && self.success != Some(Success::Solved) => {
                tracker.change(|progress| progress.streak = None);
                return None;
            }
            _ => {}
        }
        let progress = tracker.progress();
        (self.rating_before, self.success) = (Rating::at_puzzles(progress), None);
        let puzzle = self.choose(progress)?;
        self.served.push(puzzle);
        self.is_a_return = progress.puzzles.iter().any(|attempt| attempt.id == puzzle.id);
        if self.selection == Selection::Streak {
            tracker.change(|progress| {
                progress.streak = Some(Streak { solved: self.streak, puzzle: Some(puzzle.id) })
            });
        }
        exercise(puzzle, self.numbering)
    }

    fn note(&mut self, mark: Mark, tracker: &mut Tracker) {
        if self.selection == Selection::Daily {
            self.note_daily(mark, tracker);
        }
        let Some(&puzzle) = self.served.last() else { return };
        let is_open = self.success.is_none();
        let was_counted = std::mem::replace(&mut self.is_last_miss_counted, is_open && mark == Mark::Missed);
        match mark {
            Mark::Excused if was_counted => self.reopen(puzzle, tracker),
            Mark::Excused => {}
            _ if !is_open => {}
            Mark::Hinted => tracker.change(|progress| progress.hinted.extend([puzzle.id])),
            Mark::Solved if tracker.progress().hinted.contains(&puzzle.id) => {
                self.settle(puzzle, Success::Helped, tracker)
            }
            Mark::Solved => self.settle(puzzle, Success::Solved, tracker),
            Mark::Missed | Mark::GaveUp => self.settle(puzzle, Success::Missed, tracker),
        }
    }

    fn caption(&self, tracker: &Tracker) -> Caption {
        let (progress, Some(puzzle)) = (tracker.progress(), self.served.last()) else {
            return Caption::default();
        };
        let rating =
            message!["Your rating ", Rating::at_puzzles(progress).describe_since(self.rating_before)];
        let motif = if let Selection::Rated(Some(motif)) = self.selection {
            Some(format!(", {}", motif.words()))
        } else {
            None
        };
        let name = message![
            by_medium("id ", ""),
            puzzle.id.to_string(),
            self.is_a_return.then_some(", seen before"),
            motif
        ];
        let mut caption = Caption { title: "Puzzle", subtitle: name, standing: rating, ..Caption::default() };
        let sequel = match (self.selection, self.success) {
            (Selection::Daily, _) => {
                (caption.title, caption.subtitle) = ("Daily puzzle", self.today.to_string().into());
                caption.line_to_share = daily::line_to_share(progress, self.today);
                ""
            }
            (Selection::Streak, success) => {
                let is_over = success == Some(Success::Missed);
                let verb = if is_over { "Ended at" } else { "Streak" };
                (caption.title, caption.standing) = (
                    "Puzzle streak",
                    format!("{verb} {}, best {}", self.streak, progress.best_streak).into(),
                );
                caption.setback = is_over.then(|| format!("Your streak ends at {}.", self.streak)).into();
                ""
            }
            (_, Some(Success::Helped)) => " With a hint it is not counted, and comes back later.",
            (_, Some(Success::Missed)) => " It will come back later.",
            _ => "",
        };
        let about = by_medium(
            format!("{} Its difficulty is rated {}.", idea(puzzle), puzzle.rating),
            format!("Rated {}. Motifs: {}.", puzzle.rating, list(puzzle.motifs.map(Motif::words))),
        );
        let is_rated = self.success.is_none() && !self.is_a_return && self.selection != Selection::Streak;
        Caption { afterword: about.and(sequel), is_rated, ..caption }
    }

    fn end(&self, tracker: &Tracker) -> CourseEnd {
        let (progress, today) = (tracker.progress(), self.today);
        let due = [
            (Selection::Mine, errors_due(progress, today)),
            (Selection::Missed, due(progress, today).count()),
        ];
        let due = due
            .into_iter()
            .filter(|&(other, due)| due > 0 && other != self.selection)
            .map(|(other, _)| other);
        let again = Some(Selection::Streak).filter(|&streak| streak == self.selection);
        let puzzles = again.into_iter().chain(due).chain([Selection::Rated(None)]).map(NextStep::Puzzles);
        let (title, words) = match self.streak {
            _ if again.is_none() => {
                ("Missed puzzles", "No more are due. One that you miss comes back on another day.".into())
            }
            solved if solved > self.best_before => {
                ("Streak over", format!("You solved {} in a row, your best yet.", count(solved, "puzzle")))
            }
            solved => (
                "Streak over",
                format!(
                    "You solved {} in a row. Your best is {}.",
                    count(solved, "puzzle"),
                    progress.best_streak
                ),
            ),
        };
        CourseEnd { title, words, next: puzzles.chain([NextStep::game(progress, GameKind::Topsy)]).collect() }
    }

    fn hints(&self) -> Hints {
        if self.selection == Selection::Streak && self.success.is_none() {
            Hints::Nothing
        } else {
            Hints::StepByStep
        }
    }
}
