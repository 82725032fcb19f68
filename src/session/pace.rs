//! The time for each move of a slow game, and how much of it is left.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use super::clock::describe_time;
use crate::text::quote;

const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;
const DAY: u64 = 24 * HOUR;
const UNITS: [(u64, &[&str]); 4] = [
    (DAY, &["d", "day", "days"]),
    (HOUR, &["h", "hr", "hrs", "hour", "hours"]),
    (MINUTE, &["m", "min", "mins", "minute", "minutes"]),
    (1, &["s", "sec", "secs", "second", "seconds"]),
];

/// Whole seconds. It parses from and displays as `30s`, `10m`, `12h` or `3d`.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct Pace(u64);

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a pace is the time for each move, from 1s to 30d, such as 30s, 10m, 12h or 3d; not {}", quote(.0))]
pub(crate) struct ParsePaceError(String);

impl Pace {
    pub(crate) const USUAL: Self = Self(3 * DAY);
    pub(crate) const PRESETS: [Self; 6] =
        [Self(7 * DAY), Self::USUAL, Self(DAY), Self(12 * HOUR), Self(10 * MINUTE), Self(30)];

    pub(crate) const fn duration(self) -> Duration {
        Duration::from_secs(self.0)
    }

    /// Such as "3 days a move".
    pub(crate) fn in_words(self) -> String {
        describe_time(self.duration()) + " a move"
    }
}

impl FromStr for Pace {
    type Err = ParsePaceError;

    fn from_str(text: &str) -> Result<Self, ParsePaceError> {
        let lower_case = text.trim().to_lowercase().replace(',', ".");
        let (number, unit) = lower_case.split_at(lower_case.find(char::is_alphabetic).unwrap_or(0));
        let unit = UNITS.iter().find(|(_, names)| names.contains(&unit)).map(|&(seconds, _)| seconds as f64);
        let seconds =
            number.trim().parse::<f64>().ok().zip(unit).map(|(number, unit)| (number * unit).round());
        let seconds = seconds.filter(|seconds| (1.0..=(30 * DAY) as f64).contains(seconds));
        seconds.map(|seconds| Self(seconds as u64)).ok_or_else(|| ParsePaceError(text.into()))
    }
}

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, names) =
            UNITS.into_iter().find(|&(unit, _)| self.0.is_multiple_of(unit)).unwrap_or(UNITS[3]);
        write!(f, "{}{}", self.0 / unit, names[0])
    }
}

/// The time until a deadline. It displays as "2 h 10 min left", and so changes seldom until the last minute.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TimeLeft(pub(crate) Duration);

impl TimeLeft {
    /// How long it goes on displaying as it does. `None` once it is all gone.
    pub(crate) fn lasts(self) -> Option<Duration> {
        (!self.0.is_zero()).then(|| self.0 - self.shown() + Duration::from_millis(1))
    }

    /// Such as "2 h 10 min".
    pub(crate) fn length(self) -> String {
        describe_time(self.shown())
    }

    fn shown(self) -> Duration {
        let step = match self.0.as_secs() {
            ..MINUTE => 1,
            MINUTE..DAY => MINUTE,
            DAY.. => HOUR,
        };
        Duration::from_secs(self.0.as_secs() / step * step)
    }
}

impl fmt::Display for TimeLeft {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} left", self.length())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pace_reads_as_people_type_it_and_needs_its_unit() {
        for (text, meaning) in
            [("30s", "30s"), (" 10 Min ", "10m"), ("1,5h", "90m"), ("3 days", "3d"), ("48h", "2d")]
        {
            assert_eq!(text.parse::<Pace>().unwrap().to_string(), meaning);
        }
        for text in ["", "3", "d", "0s", "-1h", "31d", "3+2", "nan", "1e9d", "2 weeks", "3dé"] {
            assert!(text.parse::<Pace>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_time_left_changes_just_when_it_says_that_it_will() {
        for (seconds, words) in
            [(45, "45 s left"), (601, "10 min left"), (7830, "2 h 10 min left"), (190_000, "2 days 4 h left")]
        {
            let left = TimeLeft(Duration::from_secs(seconds) + Duration::from_millis(500));
            let later = |wait| TimeLeft(left.0 - wait).to_string();
            assert_eq!(later(left.lasts().unwrap() - Duration::from_millis(1)), words);
            assert_ne!(later(left.lasts().unwrap()), words);
        }
    }
}
