//! Getting better: lessons, puzzles, ratings and the player's record. Nothing here knows a screen.

mod daily;
mod exercise;
mod insight;
mod ladder;
mod lessons;
mod mistake;
mod next_step;
mod own_errors;
mod practice;
mod puzzle_exercise;
mod puzzles;
mod rating;
mod retry;
mod reviews;
mod selection;
mod stats;
#[cfg(test)]
mod tests;
mod tracker;
mod trend;

pub(crate) use daily::{describe_daily, today};
pub(crate) use insight::Insight;
pub(crate) use ladder::{Ladder, Rung};
pub(crate) use lessons::Lesson;
pub(crate) use mistake::{Mistake, Ruling};
pub(crate) use next_step::{AfterGame, CourseEnd, NextStep};
pub(crate) use own_errors::{describe_own_errors, errors_due};
pub(crate) use practice::{Answer, Hints, Practice};
pub(crate) use puzzles::due as missed_puzzles_due;
pub(crate) use rating::{Rating, Report, record_game};
pub(crate) use retry::retry;
pub(crate) use reviews::{GameReview, Reviews};
pub(crate) use selection::Selection;
pub(crate) use stats::{Page, Stats};
pub(crate) use tracker::Tracker;
pub(crate) use trend::Trend;
