//! One connection's way of asking things of its table.

use std::sync::Arc;
use std::time::Duration;

use super::mailbox::{Letter, Mailbox};
use super::{Dismissal, Permit, Runner};
use crate::job::{Jobs, lock};
use crate::person::PersonId;
use crate::session::Session;
use crate::store::SaveNews;
use crate::table::{Ability, Arrival, Input, Request, Role, TableError};
use crate::time::Time;

/// It acts for one person and no other. A screen that lies over the game can have a clone.
#[derive(Clone)]
pub(crate) struct Link {
    runner: Runner,
    person: PersonId,
    pub(super) mailbox: Arc<Mailbox>,
    jobs: Jobs,
}

impl Link {
    /// Connects a person, in place of any older connection of theirs.
    pub(super) fn open(
        runner: &Runner,
        person: PersonId,
        role: Role,
        jobs: Jobs,
        now: Time,
    ) -> (Self, Arrival) {
        let mailbox = Arc::new(Mailbox::new(jobs.waker().clone(), role != Role::Host));
        let running = &mut *lock(&runner.0);
        running.tell(Input::Join(person, role), now);
        let arrival = running.table.arrival(person).expect("the person has just joined");
        if let Some(older) = running.mailboxes.insert(person, Arc::clone(&mailbox)) {
            older.dismiss(Dismissal::Replaced);
        }
        let failure = running.storage.failure().map(SaveNews::Failed);
        if let Some(letter) = failure.and_then(|news| Letter::about_saving(&news, person)) {
            mailbox.post(letter);
            mailbox.deliver(true);
        }
        if running.is_closed && role != Role::Host {
            mailbox.dismiss(Dismissal::Closed);
        }
        (Self { runner: runner.clone(), person, mailbox, jobs }, arrival)
    }

    pub(crate) fn request(&self, request: Request, now: Time) -> Result<(), TableError> {
        self.submit(Input::Request(self.person, request), now)
    }

    /// Asks for one of the coach's abilities. Its searches need the permit, so the table always knows of them.
    pub(crate) fn ask_for(&self, ability: Ability, now: Time) -> Result<Permit, TableError> {
        self.request(Request::Help(ability), now).map(|()| Permit::new(self.jobs.clone()))
    }

    /// Says how long the link takes there and back.
    pub(crate) fn report_lag(&self, round_trip: Duration, now: Time) {
        let _ = self.submit(Input::Lag(self.person, round_trip), now);
    }

    /// A fresh copy of the game. Unlike a client's own, the host's has the latest variations and comments.
    pub(crate) fn copy_of_the_game(&self) -> Session {
        lock(&self.runner.0).table.session_for(self.person)
    }

    pub(crate) const fn person(&self) -> PersonId {
        self.person
    }

    /// The record of a game before the present one, by its number in the series, if it is still known.
    pub(crate) fn earlier_record(&self, game: usize) -> Option<String> {
        lock(&self.runner.0).earlier_games.get(&game).cloned()
    }

    /// The person's share of the pool.
    pub(crate) const fn jobs(&self) -> &Jobs {
        &self.jobs
    }

    /// Whether the person's games against the computer go on their record.
    pub(super) fn counts_results(&self) -> bool {
        self.runner.counts_results()
    }

    /// The table itself, for the host alone.
    pub(crate) fn runner(&self) -> Option<&Runner> {
        (self.person == PersonId::HOST).then_some(&self.runner)
    }

    /// The table notes the leaving at its next tick, which this brings about, and so at the true time.
    pub(super) fn hang_up(&self) {
        self.mailbox.hang_up();
        lock(&self.runner.0).jobs.waker().wake();
    }

    fn submit(&self, input: Input, now: Time) -> Result<(), TableError> {
        let mut running = lock(&self.runner.0);
        self.mailbox.dismissal().map_or_else(|| running.submit(input, now), |_| Err(TableError::Gone))
    }
}
