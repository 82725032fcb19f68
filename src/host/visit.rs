//! A call that is being answered: waiting, printing, and its end.

use std::cell::{Cell, RefCell};
use std::thread;
use std::time::Duration;

use super::throttle::Throttle;
use crate::runner::Client;
use crate::ssh::{Call, Wire};
use crate::time::{self, Time};

/// Watchers are woken this much later, so that the players' frames never wait for a core.
const WATCHERS_DELAY: Duration = Duration::from_millis(15);

pub(super) struct Visit<'a> {
    pub(super) wire: &'a Wire,
    pub(super) has_a_terminal: bool,
    /// Whether it can show the full screen.
    pub(super) has_a_screen: bool,
    /// Says whether the caller has been sent away, by anything but their table.
    is_sent_away: &'a dyn Fn() -> bool,
    /// How long the caller may go without pressing a key, while no clock runs.
    patience: Option<Duration>,
    /// When a clock was last known to be running.
    clock_ran_at: Cell<Time>,
    throttle: RefCell<Throttle>,
    /// When the work that has not yet been paid for began.
    busy_since: Cell<Time>,
}

impl<'a> Visit<'a> {
    pub(super) fn new(call: &'a Call) -> Self {
        let term = call.variables.get("TERM");
        Self {
            wire: &call.wire,
            has_a_terminal: term.is_some(),
            has_a_screen: term.is_some_and(|term| term != "dumb"),
            is_sent_away: &|| false,
            patience: None,
            clock_ran_at: Cell::default(),
            throttle: RefCell::default(),
            busy_since: time::now().into(),
        }
    }

    pub(super) fn with_limits(self, patience: Option<Duration>, is_sent_away: &'a dyn Fn() -> bool) -> Self {
        Self { patience, is_sent_away, ..self }
    }

    /// Sleeps until there is something to do in `game`, or anywhere else. False once the visit is over.
    pub(super) fn wait(&self, deadline: Option<Time>, game: Option<&Client>) -> bool {
        self.rest();
        let is_timed = game.is_some_and(|game| game.state().clock.is_some());
        self.wire.wait(deadline.into_iter().chain(self.idle_at().filter(|_| !is_timed)).min());
        if game.is_some_and(|game| game.seats().is_empty()) {
            thread::sleep(WATCHERS_DELAY);
        }
        self.busy_since.set(time::now());
        if is_timed {
            self.clock_ran_at.set(time::now());
        }
        if let Some((game, round_trip)) = game.and_then(|game| Some((game, self.wire.take_round_trip()?))) {
            game.link().report_lag(round_trip, time::now());
        }
        !self.is_over()
    }

    /// Keeps the caller to their share of a core. Any loop that may go round without waiting calls it.
    pub(super) fn rest(&self) {
        self.throttle.borrow_mut().rest(self.busy_since.get());
        self.busy_since.set(time::now());
    }

    pub(super) fn is_over(&self) -> bool {
        self.wire.is_closed() || (self.is_sent_away)() || self.is_idle()
    }

    pub(super) fn is_idle(&self) -> bool {
        self.idle_at().is_some_and(|time| time <= time::now())
    }

    fn idle_at(&self) -> Option<Time> {
        Some(self.wire.last_input().max(self.clock_ran_at.get()) + self.patience?)
    }

    pub(super) fn print(&self, text: &str) {
        self.wire.send(self.encode(text));
    }

    /// Writes a line to standard error, apart from what a script is reading.
    pub(super) fn remark(&self, words: &str) {
        self.wire.send_diagnostic(self.encode(&format!("{words}\n")));
    }

    /// Says why the visit failed, if it did, and gives the status for `ssh` to exit with.
    pub(super) fn conclude(&self, failure: Option<String>) -> u32 {
        match &failure {
            Some(words) => self.remark(words),
            // A long record takes its time on a slow link.
            None => while !self.wire.has_room() && self.wait(None, None) {},
        }
        failure.is_some().into()
    }

    /// `ssh` keeps a terminal in raw mode, where a line feed does not go back to the margin.
    fn encode(&self, text: &str) -> Vec<u8> {
        text.replace('\n', if self.has_a_terminal { "\r\n" } else { "\n" }).into()
    }
}
