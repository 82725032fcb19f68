//! The puzzle of the day, which follows from the date alone.

use jiff::civil::Date;

use crate::bots::{Motif, Puzzle};
use crate::store::{Daily, Progress};
use crate::text::count;

/// Neither trivial nor for experts only.
const RATINGS: std::ops::RangeInclusive<u16> = 850..=1600;

pub(crate) fn today() -> Date {
    crate::time::local_now().date()
}

/// Ids are hashes, so their order is a shuffle. None comes again until all have had their day.
pub(super) fn puzzle_of(date: Date) -> &'static Puzzle {
    let is_suitable =
        |puzzle: &&Puzzle| RATINGS.contains(&puzzle.rating) && !puzzle.motifs.contains(Motif::OneMove);
    let suitable: Vec<&Puzzle> = Puzzle::all().iter().filter(is_suitable).collect();
    let days = date.duration_since(Date::ZERO).as_hours() / 24;
    suitable[days.rem_euclid(suitable.len() as i64) as usize]
}

/// The days in a row that have been solved. Today's does not break it until the day is over.
pub(super) fn streak(progress: &Progress, today: Date) -> usize {
    let solved = |date: &Date| progress.daily.get(date).and_then(|daily| daily.solved);
    let days = std::iter::successors(Some(today), |date| date.yesterday().ok());
    days.skip(solved(&today).is_none().into()).take_while(|date| solved(date) == Some(true)).count()
}

/// How today's stands, in a few words.
pub(crate) fn describe_daily(progress: &Progress, today: Date) -> String {
    let standing = match progress.daily.get(&today).and_then(|daily| daily.solved) {
        Some(true) => "solved",
        Some(false) => "given up",
        None => "waiting",
    };
    match streak(progress, today) {
        0 => standing.into(),
        days => format!("{standing}, {} in a row", count(days, "day")),
    }
}

/// It says nothing of the position or the moves. `None` until the puzzle is done with.
pub(super) fn line_to_share(progress: &Progress, date: Date) -> Option<String> {
    let &Daily { misses, hints, solved } = progress.daily.get(&date)?;
    let hints = if hints == 0 { String::new() } else { format!(" with {}", count(hints, "hint")) };
    let result = match (solved?, misses) {
        (false, _) => "it beat me".into(),
        (true, 0) => format!("solved first time{hints}"),
        (true, _) => format!("solved in {} tries{hints}", misses + 1),
    };
    let streak = match streak(progress, date) {
        days @ 2.. => format!(", {days} days in a row"),
        _ => String::new(),
    };
    Some(format!("Topsy-Turvy daily {date}: {result}{streak}"))
}
