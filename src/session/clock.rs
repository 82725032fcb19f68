//! Time controls and clock readings. Both are whole milliseconds, so that a record holds them exactly.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::text::{count, quote};

const MINUTE: f64 = 60_000.0;
const SECOND: f64 = 1_000.0;
const WEEK: f64 = 7.0 * 24.0 * 60.0 * MINUTE;

/// It parses from and displays as `3+2`: minutes for each seat, then seconds added after each move.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct TimeControl {
    pub(crate) base: Duration,
    pub(crate) increment: Duration,
}

impl TimeControl {
    pub(crate) const PRESETS: [Self; 6] = [
        Self::new(1, 0),
        Self::new(2, 1),
        Self::new(3, 2),
        Self::new(5, 3),
        Self::new(10, 5),
        Self::new(15, 10),
    ];

    /// Whether a clock has so little left that its owner should be warned.
    pub(crate) fn is_short(self, left: Reading) -> bool {
        left.duration() < (self.base / 8).clamp(Reading::LAST_SECONDS.duration(), Duration::from_secs(30))
    }

    /// Such as "3 min each plus 2 s a move".
    pub(crate) fn in_words(self) -> String {
        match [self.base, self.increment].map(describe_time) {
            [base, _] if self.increment.is_zero() => format!("{base} each"),
            [_, increment] if self.base.is_zero() => format!("{increment} a move"),
            [base, increment] => format!("{base} each plus {increment} a move"),
        }
    }

    const fn new(minutes: u64, seconds: u64) -> Self {
        Self { base: Duration::from_secs(60 * minutes), increment: Duration::from_secs(seconds) }
    }
}

/// A time control, or `off`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ClockChoice(pub(crate) Option<TimeControl>);

impl FromStr for ClockChoice {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, ParseTimeControlError> {
        let is_off = ["off", "none", "no", "false"].iter().any(|word| word.eq_ignore_ascii_case(text.trim()));
        Ok(Self(if is_off { None } else { Some(text.parse()?) }))
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a clock is minutes (up to a week's) + seconds added each move, such as 3+2, or off; not {}", quote(.0))]
pub(crate) struct ParseTimeControlError(String);

impl FromStr for TimeControl {
    type Err = ParseTimeControlError;

    fn from_str(text: &str) -> Result<Self, ParseTimeControlError> {
        let (minutes, seconds) = text.split_once(['+', '|']).unwrap_or((text, "0"));
        let parts = milliseconds(minutes, MINUTE).zip(milliseconds(seconds, SECOND));
        let control = parts.map(|(base, increment)| Self { base, increment });
        control
            .filter(|control| !(control.base + control.increment).is_zero())
            .ok_or_else(|| ParseTimeControlError(text.into()))
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Five places tell every millisecond from the next.
        let minutes = (self.base.as_millis() as f64 / MINUTE * 1e5).round() / 1e5;
        write!(f, "{minutes}+{}", self.increment.as_millis() as f64 / SECOND)
    }
}

/// The time on one seat's clock. It parses from and displays as `2:58.125`.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Reading(u64);

impl Reading {
    pub(crate) const ZERO: Self = Self(0);
    /// Under this, a clock's face shows tenths.
    const LAST_SECONDS: Self = Self(10_000);

    pub(crate) const fn milliseconds(self) -> u64 {
        self.0
    }

    pub(crate) const fn duration(self) -> Duration {
        Duration::from_millis(self.0)
    }

    /// Part of a millisecond costs nothing.
    pub(crate) fn minus(self, spent: Duration) -> Self {
        Self(self.0.saturating_sub(Self::from(spent).0))
    }

    pub(crate) fn plus(self, gained: Duration) -> Self {
        Self(self.0.saturating_add(Self::from(gained).0))
    }

    /// As a clock shows it: `2:58`, or `9.4` in the last seconds.
    pub(crate) fn face(self) -> String {
        let seconds = self.0 / 1000;
        match seconds {
            _ if self < Self::LAST_SECONDS => format!("{seconds}.{}", self.0 / 100 % 10),
            ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
            _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
        }
    }

    /// The same for the full screen, where an hour or more is in words.
    pub(crate) fn plain_face(self) -> String {
        if self.0 < 3_600_000 { self.face() } else { describe_time(self.duration()) }
    }

    /// How long a running clock keeps this face.
    pub(crate) fn until_next_face(self) -> Duration {
        Duration::from_millis(self.0 % if self < Self::LAST_SECONDS { 100 } else { 1000 } + 1)
    }
}

impl From<Duration> for Reading {
    fn from(time: Duration) -> Self {
        Self(time.as_millis().try_into().unwrap_or(u64::MAX))
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("a clock's reading is minutes and seconds, such as 2:58.1, not {}", quote(.0))]
pub(crate) struct ParseReadingError(String);

impl FromStr for Reading {
    type Err = ParseReadingError;

    fn from_str(text: &str) -> Result<Self, ParseReadingError> {
        let mut parts = text.rsplitn(3, ':');
        let seconds = parts.next().and_then(|seconds| milliseconds(seconds, SECOND));
        let total = parts.zip([60, 3600]).try_fold(seconds.unwrap_or_default(), |total, (part, unit)| {
            Some(total + Duration::from_secs(u64::from(part.trim().parse::<u32>().ok()?) * unit))
        });
        seconds.and(total).map(Self::from).ok_or_else(|| ParseReadingError(text.into()))
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fraction = format!(".{:03}", self.0 % 1000);
        write!(f, "{}:{:02}{}", self.0 / 60_000, self.0 / 1000 % 60, fraction.trim_end_matches(['0', '.']))
    }
}

/// A time in its largest unit and the next, such as "2 h 10 min".
pub(super) fn describe_time(time: Duration) -> String {
    let seconds = time.as_secs();
    let (large, rest, unit) = match seconds {
        ..60 => return format!("{} s", time.as_millis() as f64 / SECOND),
        60..3600 => (format!("{} min", seconds / 60), seconds % 60, "s"),
        3600..86_400 => (format!("{} h", seconds / 3600), seconds / 60 % 60, "min"),
        _ => (count((seconds / 86_400) as usize, "day"), seconds / 3600 % 24, "h"),
    };
    if rest == 0 { large } else { format!("{large} {rest} {unit}") }
}

/// A number of units, with a decimal point or comma.
fn milliseconds(text: &str, unit: f64) -> Option<Duration> {
    let milliseconds = (text.trim().replace(',', ".").parse::<f64>().ok()? * unit).round();
    (0.0..=WEEK).contains(&milliseconds).then(|| Duration::from_millis(milliseconds as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_controls_read_as_people_type_them() {
        let read = |text: &str| text.parse::<TimeControl>().map(|control| control.to_string());
        for (text, meaning) in
            [("3+2", "3+2"), (" 3 + 2 ", "3+2"), ("5", "5+0"), ("0,5|0.25", "0.5+0.25"), ("0+1", "0+1")]
        {
            assert_eq!(read(text).as_deref(), Ok(meaning));
        }
        for text in ["", "0+0", "3+", "-1+2", "nan", "inf+1", "1e30", "3+2+1", "3:00"] {
            assert!(read(text).is_err(), "{text}");
        }
    }

    #[test]
    fn every_millisecond_is_written_and_read_back() {
        for time in (1..3000).chain([59_999, 60_000, 3_600_001, 604_800_000]).map(Duration::from_millis) {
            let (reading, control) = (Reading::from(time), TimeControl { base: time, increment: time });
            assert_eq!(reading.to_string().parse(), Ok(reading));
            assert_eq!(control.to_string().parse(), Ok(control));
        }
    }

    #[test]
    fn times_are_put_in_words() {
        let words =
            ["3+2", "0.5+0", "130+0", "0+259200"].map(|text| text.parse::<TimeControl>().unwrap().in_words());
        assert_eq!(words, ["3 min each plus 2 s a move", "30 s each", "2 h 10 min each", "3 days a move"]);
    }

    #[test]
    fn a_face_shows_tenths_under_ten_seconds() {
        let faces = [0, 9_999, 10_000, 178_900, 3_661_000].map(|time| Reading(time).face());
        assert_eq!(faces, ["0.0", "9.9", "0:10", "2:58", "1:01:01"]);
    }
}
