//! The two ways to a table: a listener's, and its owner's.

use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::listeners::{ListenerId, Party, State, Update};
use super::{Client, Control, Request, Table, TableError, TableOptions};
use crate::bots::Bot;
use crate::job::Waker;
use crate::rules::{Seat, Seats};
use crate::session::Session;
use crate::store::{Autosave, Existing, SaveError};

struct Shared<G: Bot>(Arc<Mutex<Table<G>>>);

impl<G: Bot> Shared<G> {
    fn lock(&self) -> MutexGuard<'_, Table<G>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Acts on the table as it stands at `now`, and then lets it do what follows.
    fn act<T>(&self, now: Duration, act: impl FnOnce(&mut Table<G>) -> T) -> T {
        let mut table = self.lock();
        table.tick(now);
        let result = act(&mut table);
        table.tick(now);
        result
    }
}

/// What one look at the table gives a listener.
pub(super) struct Poll<G: Bot> {
    pub(super) updates: Vec<Update<G>>,
    pub(super) state: State,
    pub(super) seats: Seats,
    pub(super) wake_at: Option<Duration>,
}

/// It can act only for its party's seats, and hears only what they may know.
pub(super) struct Link<G: Bot> {
    table: Shared<G>,
    party: Party,
    id: ListenerId,
}

impl<G: Bot> Link<G> {
    pub(super) fn request(
        &self,
        seat: Seat,
        request: Request<G::Move>,
        now: Duration,
    ) -> Result<(), TableError<G::Illegal>> {
        self.table.act(now, |table| table.request(self.party, seat, request))
    }

    pub(super) fn poll(&self, now: Duration) -> Poll<G> {
        let mut table = self.table.lock();
        table.tick(now);
        let state = table.state();
        let updates = table.listeners.collect(self.id, &state);
        Poll { updates, state, seats: table.seats_of(self.party), wake_at: table.wake_at() }
    }

    /// With `None`, the animation has been cut short.
    pub(super) fn report_animation(&self, length: Option<Duration>, now: Duration) {
        let mut table = self.table.lock();
        table.clock.advance(now);
        let is_movers =
            table.session.status().to_move().is_some_and(|seat| table.seats_of(self.party).contains(seat));
        match length {
            Some(length) => table.clock.wait_for_animation(length, is_movers),
            None => table.clock.skip_animation(is_movers),
        }
    }
}

impl<G: Bot> Drop for Link<G> {
    fn drop(&mut self) {
        self.table.lock().listeners.leave(self.id);
    }
}

/// Whoever started a table. Only they can reach its file, or change the game without playing it.
pub(crate) struct Owner<G: Bot> {
    table: Shared<G>,
}

impl<G: Bot> Owner<G> {
    pub(crate) fn new(session: Session<G>, autosave: Autosave, options: TableOptions, now: Duration) -> Self {
        Self { table: Shared(Arc::new(Mutex::new(Table::new(session, autosave, options, now)))) }
    }

    /// A client for the seats at this keyboard.
    pub(crate) fn sit_down(&self, waker: Waker) -> Client<G> {
        let (mut table, party) = (self.table.lock(), Party::Keyboard);
        let link =
            Link { table: Shared(Arc::clone(&self.table.0)), party, id: table.listeners.join(party, waker) };
        Client::new(link, table.session_for(party), table.seats_of(party))
    }

    pub(crate) fn control(
        &self,
        control: Control<G::Move>,
        now: Duration,
    ) -> Result<(), TableError<G::Illegal>> {
        self.table.act(now, |table| table.control(control))
    }

    /// Stops the clocks while the program is stopped, and starts them again unless they were stopped before.
    pub(crate) fn suspend(&self, now: Duration, stop: impl FnOnce() -> Duration) {
        let was_paused = self.table.lock().clock.is_paused();
        // Pausing is never refused.
        let _ = self.control(Control::Pause(true), now);
        let _ = self.control(Control::Pause(was_paused), stop());
    }

    /// Stops the clocks and the computers for good, and tries once more to save whatever could not be.
    pub(crate) fn close(&self, now: Duration) {
        let _ = self.control(Control::Pause(true), now);
        let table = &mut *self.table.lock();
        table.autosave.flush(&table.session);
    }

    /// Why the game on disk is behind the game being played, if it is.
    pub(crate) fn save_failure(&self) -> Option<SaveError> {
        self.table.lock().autosave.failure().cloned()
    }

    pub(crate) fn save_as(&self, path: &Path, existing: Existing<'_>, now: Duration) -> io::Result<()> {
        self.table.act(now, |table| {
            table.stop_clock();
            table.autosave.save_as(&table.session, path, existing)
        })
    }

    #[cfg(test)]
    pub(super) fn session(&self) -> Session<G> {
        self.table.lock().session.clone()
    }

    /// How to come back to the game, or else the game itself.
    pub(crate) fn parting_words(&self) -> String {
        let table = self.table.lock();
        table.autosave.parting_words(&table.session)
    }
}
