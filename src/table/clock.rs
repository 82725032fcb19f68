//! The mover's clock: when it runs, and what a turn has cost.

use std::time::Duration;

use super::{Attendance, Effect, Table};
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Command, Reading};
use crate::time::Time;

/// The times that matter to the turn in progress.
#[derive(Clone)]
pub(super) struct TurnClock {
    now: Time,
    turn_began: Time,
    /// When the mover's clock last started, which is later than the turn did if it has been stopped since.
    started: Time,
    /// Until then the mover's screen is showing the last move, and their clock waits.
    mover_watches_until: Time,
    /// Until then someone's screen is showing it, and a computer keeps its answer back.
    anyone_watches_until: Time,
    pub(super) stops: Stops,
}

/// The reasons for which a game can stand still. It goes on once none is left.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Stops {
    pub(crate) is_paused: bool,
    /// Another screen is open over the game.
    pub(crate) is_held: bool,
    /// The program is stopped, or is about to end.
    pub(super) is_suspended: bool,
    /// The club cannot store anything just now.
    pub(crate) is_stalled: bool,
}

/// A clock that is running down from its last reading.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) struct RunningClock {
    pub(crate) seat: Seat,
    pub(crate) since: Time,
    /// What a computer took to choose. Its clock stops there, though the move is yet to be shown.
    pub(crate) at_most: Option<Duration>,
}

impl RunningClock {
    pub(crate) fn spent(self, now: Time) -> Duration {
        now.since(self.since).min(self.at_most.unwrap_or(Duration::MAX))
    }
}

impl TurnClock {
    pub(super) fn new(now: Time) -> Self {
        let stops = Stops::default();
        Self {
            now,
            turn_began: now,
            started: now,
            mover_watches_until: now,
            anyone_watches_until: now,
            stops,
        }
    }

    pub(super) const fn now(&self) -> Time {
        self.now
    }

    /// Threads read the time before they reach the table, so it may come a little out of order.
    pub(super) fn advance(&mut self, now: Time) {
        self.now = self.now.max(now);
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stops != Stops::default()
    }

    pub(super) const fn turn_began(&self) -> Time {
        self.turn_began
    }

    pub(super) fn start_turn(&mut self) {
        *self = Self { stops: self.stops, ..Self::new(self.now) };
    }

    /// Goes on with a turn that had lasted this long at an earlier table.
    pub(super) const fn continue_turn(&mut self, length: Duration) {
        self.turn_began = self.now.earlier_by(length);
    }

    /// Goes on with a turn that has been costing its mover time since then.
    pub(super) fn continue_turn_from(&mut self, began: Time) {
        *self = Self { now: self.now, stops: self.stops, ..Self::new(began.min(self.now)) };
    }

    /// Starts the clock of a mover who has just come for the first time.
    pub(super) const fn wait_for_the_mover_no_longer(&mut self) {
        self.started = self.now;
    }

    pub(super) const fn screens_are_still_at(&self) -> Time {
        self.anyone_watches_until
    }
}

impl Table {
    /// When the turn began to cost its mover time. A clock's earlier cost is in the session, if it has been stopped.
    pub(crate) fn charged_since(&self) -> Time {
        if self.session.stopped_clock().is_some() { self.clock.started } else { self.clock.turn_began }
    }

    /// A seat's clock starts after its first move.
    pub(super) fn clock_has_started(&self, seat: Seat) -> bool {
        self.session.terms().clock.is_some() && self.has_moved(seat)
    }

    pub(super) fn has_moved(&self, seat: Seat) -> bool {
        self.session.turns().iter().any(|turn| turn.seat == seat)
    }

    pub(super) fn running_clock(&self) -> Option<RunningClock> {
        let seat = self.session.status().to_move().filter(|&seat| self.clock_has_started(seat))?;
        let shown_at = self.clock.started.max(self.clock.mover_watches_until);
        let (since, at_most) = match (self.person_in(seat), self.guest(seat)) {
            (None, _) => (self.thinking.move_began()?, self.thinking.time_taken()),
            (_, None) => (shown_at, None),
            // A resumed game waits until its mover has had the chance to come back.
            (_, Some((_, guest))) if guest.attendance == Attendance::Expected => return None,
            (_, Some((_, guest))) => (shown_at + guest.lag, None),
        };
        (!self.clock.is_stopped()).then_some(RunningClock { seat, since, at_most })
    }

    /// The running clock with its last reading, unless it is a computer's, whose time is judged by its answer.
    fn persons_clock(&self) -> Option<(RunningClock, Reading)> {
        let running = self.running_clock().filter(|running| self.person_in(running.seat).is_some())?;
        Some((running, self.session.clock(running.seat)?))
    }

    pub(super) fn time_spent(&self) -> Duration {
        self.persons_clock().map_or(Duration::ZERO, |(running, _)| running.spent(self.clock.now))
    }

    pub(super) fn flag_falls_at(&self) -> Option<Time> {
        self.persons_clock().map(|(running, left)| running.since + left.duration())
    }

    /// Writes the time spent so far into the game, so that the turn can go on from that reading.
    pub(super) fn stop_clock(&mut self) {
        let spent = self.time_spent();
        if let Some((_, left)) = self.persons_clock().filter(|(_, left)| left.minus(spent) != *left) {
            // A clock runs only in a game that is not over, which is all that could refuse this.
            let _ = self.commit(Command::StopClock(left.minus(spent)));
        }
        self.clock.started = self.clock.now;
    }

    pub(super) fn change_stops(&mut self, change: impl FnOnce(&mut Stops)) {
        self.stop_clock();
        change(&mut self.clock.stops);
        self.store(Effect::StoreTable);
    }

    /// Holds the mover's clock and the computers while a player's screen shows the last move. The length counts
    /// from the move, however late the screen is.
    pub(super) fn allow_for_animation(&mut self, person: PersonId, length: Option<Duration>) {
        let own = self.seats_of(person);
        if own.is_empty() && person != PersonId::HOST {
            return;
        }
        let (clock, is_movers) =
            (&mut self.clock, self.session.status().to_move().is_some_and(|seat| own.contains(seat)));
        let (anyone, mover) = match length.map(|length| clock.started + length) {
            Some(end) => (clock.anyone_watches_until.max(end), end),
            None => (clock.anyone_watches_until.min(clock.now), clock.mover_watches_until.min(clock.now)),
        };
        clock.anyone_watches_until = anyone;
        if is_movers {
            clock.mover_watches_until = mover;
        }
    }
}
