//! The mover's clock: when it runs, and what a turn has cost.

use std::time::Duration;

use super::{Attendance, Guest, Holder, Table};
use crate::bots::Bot;
use crate::rules::Seat;
use crate::session::{Command, Reading};

/// The times that matter to the turn in progress.
pub(super) struct TurnClock {
    now: Duration,
    /// When the turn began, or its clock last started again.
    began: Duration,
    /// Until then the mover's screen is showing the last move, and their clock waits.
    mover_watches_until: Duration,
    /// Until then someone's screen is, and a computer keeps its answer back.
    anyone_watches_until: Duration,
    is_paused: bool,
}

/// A clock that is running down from its last reading.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct RunningClock {
    pub(crate) seat: Seat,
    pub(super) since: Duration,
    /// A computer's stops once it has chosen, though the move is yet to be shown.
    pub(super) at_most: Option<Duration>,
}

impl RunningClock {
    pub(super) fn spent(self, now: Duration) -> Duration {
        now.saturating_sub(self.since).min(self.at_most.unwrap_or(Duration::MAX))
    }
}

impl TurnClock {
    pub(super) const fn new(now: Duration) -> Self {
        Self { now, began: now, mover_watches_until: now, anyone_watches_until: now, is_paused: false }
    }

    pub(super) const fn now(&self) -> Duration {
        self.now
    }

    /// Threads read the time before they reach the table, so it may come a little out of order.
    pub(super) fn advance(&mut self, now: Duration) {
        self.now = self.now.max(now);
    }

    pub(super) const fn is_paused(&self) -> bool {
        self.is_paused
    }

    pub(super) const fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    pub(super) const fn start_turn(&mut self) {
        *self = Self { is_paused: self.is_paused, ..Self::new(self.now) };
    }

    pub(super) const fn screens_are_still_at(&self) -> Duration {
        self.anyone_watches_until
    }

    /// A screen needs this long to show the last move. It counts from the move, however late the screen is.
    pub(super) fn wait_for_animation(&mut self, length: Duration, is_movers: bool) {
        self.anyone_watches_until = self.anyone_watches_until.max(self.began + length);
        if is_movers {
            self.mover_watches_until = self.began + length;
        }
    }

    pub(super) fn skip_animation(&mut self, is_movers: bool) {
        self.anyone_watches_until = self.anyone_watches_until.min(self.now);
        if is_movers {
            self.mover_watches_until = self.mover_watches_until.min(self.now);
        }
    }
}

impl<G: Bot> Table<G> {
    /// A seat's clock starts after its first move.
    pub(super) fn clock_has_started(&self, seat: Seat) -> bool {
        self.session.terms().clock.is_some() && self.has_moved(seat)
    }

    pub(super) fn has_moved(&self, seat: Seat) -> bool {
        self.session.turns().iter().any(|turn| turn.seat == seat)
    }

    pub(super) fn running_clock(&self) -> Option<RunningClock> {
        let seat = self.session.status().to_move().filter(|&seat| self.clock_has_started(seat))?;
        let shown_at = self.clock.began.max(self.clock.mover_watches_until);
        let (since, at_most) = match self.holders[seat.index()] {
            Holder::Keyboard => (shown_at, None),
            // A resumed game waits until its mover has had the chance to come back.
            Holder::Guest(Guest { attendance: Attendance::Expected(_), .. }, _) => return None,
            Holder::Guest(_, lag) => (shown_at + lag, None),
            Holder::Computer(_) | Holder::Engine(_) => {
                (self.computers.thinking_since()?, self.computers.time_taken())
            }
        };
        (!self.clock.is_paused).then_some(RunningClock { seat, since, at_most })
    }

    /// A computer's time is judged by its answer instead.
    fn persons_clock(&self) -> Option<(RunningClock, Reading)> {
        let running = self.running_clock().filter(|running| self.people().contains(running.seat))?;
        Some((running, self.session.clock(running.seat)?))
    }

    pub(super) fn time_spent(&self) -> Duration {
        self.persons_clock().map_or(Duration::ZERO, |(running, _)| running.spent(self.clock.now))
    }

    pub(super) fn flag_falls_at(&self) -> Option<Duration> {
        self.persons_clock().map(|(running, left)| running.since.saturating_add(left.duration()))
    }

    /// Writes the time spent so far into the game, so that the turn can go on from that reading.
    pub(super) fn stop_clock(&mut self) {
        if let Some((_, left)) =
            self.persons_clock().filter(|(_, left)| left.minus(self.time_spent()) != *left)
        {
            // A clock runs only in a game that is not over, which is all that could refuse this.
            let _ = self.commit(Command::StopClock(left.minus(self.time_spent())));
        }
        self.clock.began = self.clock.now;
    }
}
