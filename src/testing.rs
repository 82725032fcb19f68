//! Helpers shared by the unit tests.

use std::time::{Duration, Instant};

use proptest::prelude::{Strategy, any, prop};
use proptest::test_runner::{Config, RngSeed};

use crate::games::OneGame;
use crate::record::Record;
use crate::session::{Referee, Session};

/// `TOPSY_TURVY_FUZZ` multiplies the number of random cases, for a longer hunt.
pub(crate) fn fuzz_factor() -> u32 {
    std::env::var("TOPSY_TURVY_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

/// Thins out a long sweep to one case in `step`, beginning at a different one in each `round`. With
/// `TOPSY_TURVY_FUZZ` set, it keeps them all.
pub(crate) fn sample<T>(
    cases: impl IntoIterator<Item = T>,
    step: usize,
    round: usize,
) -> impl Iterator<Item = T> {
    let step = if std::env::var_os("TOPSY_TURVY_FUZZ").is_some() { 1 } else { step };
    cases.into_iter().skip(round % step).step_by(step)
}

/// The same cases on every run, so that a failure is never a matter of luck.
pub(crate) fn seeded(cases: u32) -> Config {
    let cases = cases * fuzz_factor();
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The same for a test whose cases are slow. It takes a quarter of them, as [`sample`] does.
pub(crate) fn seeded_sweep(cases: u32) -> Config {
    seeded(sample(0..cases, 4, 0).count() as u32)
}

/// One of the samples, with a few characters replaced by text that the pattern matches.
pub(crate) fn damaged(samples: Vec<&'static str>, pattern: &'static str) -> impl Strategy<Value = String> {
    let edit = (any::<prop::sample::Index>(), 0..4_usize, pattern);
    (prop::sample::select(samples), prop::collection::vec(edit, 1..4)).prop_map(|(sample, edits)| {
        let mut text: Vec<char> = sample.chars().collect();
        for (place, length, new) in edits {
            let start = place.index(text.len() + 1);
            text.splice(start..text.len().min(start + length), new.chars());
        }
        text.into_iter().collect()
    })
}

/// The game that a record's text leads to.
pub(crate) fn session(record: &str) -> Session {
    Record::parse(record.as_bytes()).unwrap().open().unwrap().0
}

/// The same in one game's own types.
pub(crate) fn referee<G: OneGame>(record: &str) -> Referee<G> {
    session(record).referee().narrowed().unwrap()
}

/// Gives other threads the real time that they need to make something true.
#[track_caller]
pub(crate) fn wait_until(mut is_true: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !is_true() {
        assert!(Instant::now() < deadline, "it never came true");
        std::thread::sleep(Duration::from_millis(1));
    }
}
