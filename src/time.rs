//! The time of day. Tables and screens are told it and never read it, so that no test of them sleeps.
//!
//! Code that only measures how long its own work takes, such as a search, uses [`Instant`] directly.

use std::ops::{Add, AddAssign};
use std::sync::LazyLock;
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant, SystemTime};

use jiff::Timestamp;
use jiff::civil::DateTime;
use jiff::tz::TimeZone;

/// A moment, counted from the start of 1970, so that it means the same after a restart.
#[derive(Clone, Copy, Debug, Default, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct Time(Duration);

impl Time {
    pub(crate) const EPOCH: Self = Self(Duration::ZERO);

    /// How long after an earlier moment this one is. It is zero if the other is later.
    pub(crate) const fn since(self, earlier: Self) -> Duration {
        self.0.saturating_sub(earlier.0)
    }

    /// The moment that came so long before this one.
    pub(crate) const fn earlier_by(self, length: Duration) -> Self {
        Self(self.0.saturating_sub(length))
    }

    /// Past the year 9999 it is the last moment that can be written.
    pub(crate) fn timestamp(self) -> Timestamp {
        SystemTime::UNIX_EPOCH
            .checked_add(self.0)
            .and_then(|time| time.try_into().ok())
            .unwrap_or(Timestamp::MAX)
    }

    /// The date and time in this machine's zone.
    pub(crate) fn local(self) -> DateTime {
        TimeZone::system().to_datetime(self.timestamp())
    }
}

impl Add<Duration> for Time {
    type Output = Self;

    fn add(self, length: Duration) -> Self {
        Self(self.0.saturating_add(length))
    }
}

impl AddAssign<Duration> for Time {
    fn add_assign(&mut self, length: Duration) {
        *self = *self + length;
    }
}

/// The time for games. It moves steadily, so that setting the system's clock takes nothing from a player's.
pub(crate) fn now() -> Time {
    static START: LazyLock<(Time, Instant)> = LazyLock::new(|| (system_time(), Instant::now()));
    START.0 + START.1.elapsed()
}

/// The date and time that the system's clock shows, for dating things.
pub(crate) fn local_now() -> DateTime {
    system_time().local()
}

fn system_time() -> Time {
    Time(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default())
}

/// Waits for the next message. It gives `None` if the deadline comes first.
pub(crate) fn receive_by<T>(messages: &Receiver<T>, deadline: Option<Time>) -> Option<T> {
    match deadline {
        Some(deadline) => messages.recv_timeout(deadline.since(now())).ok(),
        None => messages.recv().ok(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_set_to_the_last_day_or_beyond_still_gives_a_date() {
        const LAST_DAY: u64 = 253_402_214_400;
        for seconds in [LAST_DAY, LAST_DAY + 86_399, u64::MAX] {
            assert_eq!((Time::EPOCH + Duration::from_secs(seconds)).local().year(), 9999);
        }
    }
}
