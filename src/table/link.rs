//! The ways to a table: a listener's, its owner's, and the door that guests come in by.

use std::collections::VecDeque;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::listeners::{ListenerId, Party, State, Update};
use super::{ChatLine, Client, Control, Dismissal, GuestId, Table, TableError, TableOptions};
use crate::bots::Bot;
use crate::job::Waker;
use crate::rules::Seats;
use crate::session::{Annotation, AnnotationError, Session, Turn};
use crate::store::{Autosave, Existing, SaveError};

struct Shared<G: Bot>(Arc<Mutex<Table<G>>>);

impl<G: Bot> Clone for Shared<G> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<G: Bot> Shared<G> {
    fn join(&self, table: &mut Table<G>, party: impl FnOnce(ListenerId) -> Party, waker: Waker) -> Client<G> {
        let id = table.listeners.next_id();
        let party = party(id);
        table
            .listeners
            .dismiss(Dismissal::Replaced, |other| other == party && matches!(party, Party::Guest(_)));
        table.listeners.join(id, party, waker);
        table.note_attendance(party, true);
        let arrival = Arrival {
            session: table.session_for(party),
            seats: table.seats_of(party),
            state: table.state(),
            chat: table.chat.heard_by(party),
        };
        Client::new(Link { table: self.clone(), party, id }, arrival)
    }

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

/// What a listener starts from.
pub(super) struct Arrival<G: Bot> {
    pub(super) session: Session<G>,
    pub(super) seats: Seats,
    pub(super) state: State,
    pub(super) chat: VecDeque<ChatLine>,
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
    /// Acts for its party, unless it has been dismissed.
    pub(super) fn act(
        &self,
        now: Duration,
        act: impl FnOnce(&mut Table<G>, Party) -> Result<(), TableError<G::Illegal>>,
    ) -> Result<(), TableError<G::Illegal>> {
        self.table.act(now, |table| match table.listeners.dismissal(self.id) {
            Some(dismissal) => Err(dismissal.into()),
            None => act(table, self.party),
        })
    }

    pub(super) const fn party(&self) -> Party {
        self.party
    }

    pub(super) fn dismissal(&self) -> Option<Dismissal> {
        self.table.lock().listeners.dismissal(self.id)
    }

    pub(super) fn was_asked_a_name(&self) -> bool {
        self.table.lock().chat.was_asked_a_name(self.party)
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
        // Nobody waits for a watcher.
        if matches!(self.party, Party::Watcher(_)) {
            return;
        }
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
        let mut table = self.table.lock();
        if table.listeners.dismissal(self.id).is_none() {
            table.note_attendance(self.party, false);
        }
        if matches!(self.party, Party::Watcher(_)) {
            table.chat.forget(self.party);
        }
        table.listeners.leave(self.id);
        let state = table.state();
        table.listeners.wake(state);
    }
}

/// Who comes in by a [`Door`].
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Visitor {
    /// Takes over from any older connection of theirs.
    Guest(GuestId),
    Watcher,
    /// Follows the game unseen.
    Onlooker,
}

/// It gives out clients and nothing else, so whoever holds it can reach no file.
#[derive(Clone)]
pub(crate) struct Door<G: Bot> {
    table: Shared<G>,
}

impl<G: Bot> Door<G> {
    pub(crate) fn admit(&self, visitor: Visitor, waker: Waker, now: Duration) -> Client<G> {
        let party = |id| match visitor {
            Visitor::Guest(guest) => Party::Guest(guest),
            Visitor::Watcher => Party::Watcher(id),
            Visitor::Onlooker => Party::Onlooker,
        };
        self.table.act(now, |table| self.table.join(table, party, waker))
    }

    /// The round trip of a guest's link, which their clock is refunded.
    pub(crate) fn report_lag(&self, visitor: Visitor, round_trip: Duration, now: Duration) {
        if let Visitor::Guest(guest) = visitor {
            self.table.act(now, |table| table.note_lag(Party::Guest(guest), round_trip));
        }
    }
}

/// Whoever started a table. Only they can reach its file, or change the game without playing it.
#[derive(Clone)]
pub(crate) struct Owner<G: Bot> {
    table: Shared<G>,
}

impl<G: Bot> Owner<G> {
    pub(crate) fn new(session: Session<G>, autosave: Autosave, options: TableOptions, now: Duration) -> Self {
        Self { table: Shared(Arc::new(Mutex::new(Table::new(session, autosave, options, now)))) }
    }

    /// A client for the seats at this keyboard.
    pub(crate) fn sit_down(&self, waker: Waker) -> Client<G> {
        self.table.join(&mut self.table.lock(), |_| Party::Keyboard, waker)
    }

    pub(crate) fn door(&self) -> Door<G> {
        Door { table: self.table.clone() }
    }

    pub(crate) fn control(
        &self,
        control: Control<G::Move>,
        now: Duration,
    ) -> Result<(), TableError<G::Illegal>> {
        self.table.act(now, |table| table.control(control))
    }

    /// The game with its variations and comments, which no client hears of, unless its deal is still a secret.
    pub(crate) fn annotated_game(&self) -> Option<Session<G>> {
        Some(&self.table.lock().session).filter(|session| !session.has_secrets()).cloned()
    }

    pub(crate) fn has_annotations(&self) -> bool {
        self.table.lock().session.has_annotations()
    }

    pub(crate) fn annotate(
        &self,
        line: &[Turn<G::Move>],
        annotation: &Annotation,
        now: Duration,
    ) -> Result<(), AnnotationError> {
        self.table.act(now, |table| table.session.annotate(line, annotation))
    }

    /// Stops the clocks while the program is stopped, and starts them again unless they were stopped before.
    pub(crate) fn suspend(&self, now: Duration, stop: impl FnOnce() -> Duration) {
        let was_paused = self.table.lock().clock.is_paused();
        self.table.act(now, |table| table.pause(true));
        self.table.act(stop(), |table| table.pause(was_paused));
    }

    /// Stops the clocks and the computers for good, sends any guests away, and tries once more to save whatever
    /// could not be.
    pub(crate) fn close(&self, now: Duration) {
        self.table.act(now, |table| table.pause(true));
        let table = &mut *self.table.lock();
        table.autosave.flush(&table.session);
        table.listeners.dismiss(Dismissal::Closed, |party| party != Party::Keyboard);
    }

    /// Whether any guest or watcher is at the table.
    pub(crate) fn has_company(&self) -> bool {
        self.table
            .lock()
            .listeners
            .parties()
            .any(|party| matches!(party, Party::Guest(_) | Party::Watcher(_)))
    }

    pub(crate) fn saved_at(&self) -> Option<PathBuf> {
        self.table.lock().autosave.path().map(Path::to_owned)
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
