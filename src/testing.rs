//! Helpers shared by the unit tests.

use proptest::test_runner::{Config, RngSeed};

use crate::record::Record;
use crate::rules::Notation;
use crate::session::Session;

/// `TOPSY_TURVY_FUZZ` multiplies the number of random cases, for a longer hunt.
pub(crate) fn fuzz_factor() -> u32 {
    std::env::var("TOPSY_TURVY_FUZZ").map_or(1, |factor| factor.parse().unwrap())
}

/// The same cases on every run, so that a failure is never a matter of luck.
pub(crate) fn seeded(cases: u32) -> Config {
    let cases = cases * fuzz_factor();
    Config { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..Config::default() }
}

/// The game that a record's text leads to.
pub(crate) fn session<G: Notation>(record: &str) -> Session<G> {
    Record::parse(record.as_bytes()).unwrap().open().unwrap().0
}
