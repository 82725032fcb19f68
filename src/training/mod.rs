//! Getting better: lessons, puzzles, ratings and the player's record. Nothing here knows a screen.

mod daily;
mod exercise;
mod lessons;
mod mistake;
mod practice;
mod puzzles;
mod rating;
mod retry;
mod stats;
#[cfg(test)]
mod tests;
mod tracker;

pub(crate) use daily::{describe_daily, today};
pub(crate) use lessons::Lesson;
pub(crate) use mistake::{Mistake, Ruling};
pub(crate) use practice::{Answer, Hints, Practice};
pub(crate) use puzzles::Selection;
pub(crate) use rating::{Rating, Report, record_game};
pub(crate) use retry::retry;
pub(crate) use stats::{Page, Stats, Trend, measure_accuracy};
pub(crate) use tracker::Tracker;
