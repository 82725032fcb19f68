//! Which puzzle comes next, and what solving or missing it counts for.

use std::collections::HashMap;

use jiff::civil::Date;

use super::exercise::{Exercise, Script};
use super::practice::{Caption, Course, Hints, Mark, Practice};
use super::{Rating, Tracker, daily};
use crate::bots::{Goal, Motif, Puzzle, PuzzleId};
use crate::games::topsy::Setup;
use crate::games::{AnyMove, AnySetup};
use crate::rules::{Ignore, Message, Numbering, by_medium, message};
use crate::session::{Command, Session, Terms};
use crate::store::{Attempt, Progress, Success};
use crate::text::{count, list};

/// The next is drawn from so many of the nearest.
const NEAREST: usize = 24;
/// A missed puzzle comes back on another day, or after so many others.
const PUZZLES_BEFORE_A_RETURN: usize = 8;
/// At most one in so many is such a return.
const PUZZLES_PER_RETURN: usize = 3;
/// A streak's first rating, and what each puzzle adds.
const STREAK_RATINGS: (i32, i32) = (500, 60);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Selection {
    /// Near the player's rating.
    Rated(Option<Motif>),
    Daily,
    /// This one, and then rated ones.
    One(&'static Puzzle),
    /// Harder each time, until the first error.
    Streak,
}

impl Selection {
    /// Every puzzle that it can start with.
    pub(crate) fn all(self, today: Date) -> Vec<&'static Puzzle> {
        match self {
            Self::Daily => vec![daily::puzzle_of(today)],
            Self::One(puzzle) => vec![puzzle],
            Self::Rated(Some(motif)) => {
                Puzzle::all().iter().filter(|puzzle| puzzle.motifs.contains(motif)).collect()
            }
            Self::Rated(None) | Self::Streak => Puzzle::all().iter().collect(),
        }
    }

    pub(crate) fn start(
        self,
        today: Date,
        seed: u64,
        numbering: Option<Numbering>,
        tracker: Tracker,
    ) -> Option<Practice> {
        let trainer = Trainer {
            selection: self,
            dice: fastrand::Rng::with_seed(seed),
            numbering: numbering.unwrap_or_default(),
            served: Vec::new(),
            streak: 0,
            rating_before: Rating::at_puzzles(tracker.progress()),
            is_a_return: false,
            is_last_miss_counted: false,
            success: None,
            today,
        };
        Practice::new(Box::new(trainer), tracker)
    }
}

struct Trainer {
    selection: Selection,
    today: Date,
    dice: fastrand::Rng,
    numbering: Numbering,
    /// The last is the current one, which the rest is about.
    served: Vec<&'static Puzzle>,
    streak: usize,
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
pub(super) fn due(progress: &Progress, today: Date) -> impl Iterator<Item = &'static Puzzle> {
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
            Selection::Streak => STREAK_RATINGS.0 + STREAK_RATINGS.1 * self.streak as i32,
            Selection::Rated(_) => self.rating_before.points(),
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
        self.streak += usize::from(is_streak && success == Success::Solved);
        self.success = Some(success);
        tracker.change(|progress| {
            let is_new = progress.puzzles.iter().all(|attempt| attempt.id != puzzle.id);
            let against = (is_new && !is_streak && success != Success::Helped).then_some(puzzle.rating);
            progress.puzzles.push(Attempt { id: puzzle.id, date: self.today, success, against });
            // A miss keeps the hint, since it may yet be excused.
            if success != Success::Missed {
                progress.hinted.remove(&puzzle.id);
            }
            progress.best_streak = progress.best_streak.max(self.streak);
        });
    }

    /// Takes back the miss that has just been counted.
    fn reopen(&mut self, puzzle: &Puzzle, tracker: &mut Tracker) {
        self.success = None;
        tracker.change(|progress| {
            if let Some(index) = progress.puzzles.iter().rposition(|attempt| attempt.id == puzzle.id) {
                progress.puzzles.remove(index);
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
    fn next_exercise(&mut self, tracker: &Tracker) -> Option<Exercise> {
        match self.selection {
            Selection::Daily | Selection::One(_) if !self.served.is_empty() => {
                self.selection = Selection::Rated(None)
            }
            Selection::Streak if self.success != Some(Success::Solved) => self.streak = 0,
            _ => {}
        }
        let progress = tracker.progress();
        (self.rating_before, self.success) = (Rating::at_puzzles(progress), None);
        let puzzle = self.choose(progress)?;
        self.served.push(puzzle);
        self.is_a_return = progress.puzzles.iter().any(|attempt| attempt.id == puzzle.id);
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
                if is_over { " The next puzzle starts a new streak." } else { "" }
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

    fn hints(&self) -> Hints {
        if self.selection == Selection::Streak && self.success.is_none() {
            Hints::Nothing
        } else {
            Hints::StepByStep
        }
    }
}

/// The most telling of a puzzle's motifs, as a sentence.
fn idea(puzzle: &Puzzle) -> String {
    puzzle.motifs.take(1).map(|motif| format!("In this one, {}.", motif.meaning())).collect()
}

fn exercise(puzzle: &Puzzle, numbering: Numbering) -> Option<Exercise> {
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
