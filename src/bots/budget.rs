//! How much of its clock the computer spends on a move.

use std::time::Duration;

/// Never planned for, since a busy machine can hold any search up.
const RESERVE: Duration = Duration::from_secs(1);
/// However far the game has come, it may have this many of the computer's moves to go.
const MOVES_TO_GO: u32 = 30;
const LEAST: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Budget {
    /// There is no clock.
    Unlimited,
    Time(Duration),
    /// Only the reserve is left, so the move gets a look at the reply and no more.
    Instant,
}

impl Budget {
    pub(crate) fn of(left: Duration, increment: Duration) -> Self {
        let spare = left.saturating_sub(RESERVE);
        let time = (spare / MOVES_TO_GO + increment * 3 / 4).min(spare / 2);
        if time < LEAST { Self::Instant } else { Self::Time(time) }
    }
}
