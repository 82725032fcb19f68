//! Running a table for a club, whose games are in no file. Whatever the club cannot store has not happened.

use std::sync::Arc;
use std::time::Duration;

use super::{Client, Runner, Running, Storage};
use crate::job::{Jobs, lock};
use crate::person::PersonId;
use crate::session::Player;
use crate::table::{Arrival, Effect, Input, Table, TableError};
use crate::time::Time;
use crate::training::Report;

/// Stores one table's game.
pub(crate) trait Keeper: Send {
    /// Stores the table as it stands, whole or not at all. A game against the computer that has just ended is reported
    /// to its person.
    fn store(&mut self, table: &Table, now: Time) -> Result<Option<(PersonId, Report)>, NotStored>;
}

pub(crate) struct NotStored;

impl Runner {
    /// With no keeper, the game lasts only as long as the runner. Whoever `jobs` wakes must call [`Self::tick`].
    pub(crate) fn kept_by(keeper: Option<Box<dyn Keeper>>, table: Table, jobs: Jobs) -> Self {
        Self::with_storage(table, keeper.map_or(Storage::Nothing, Storage::Kept), jobs)
    }

    /// Lets a person in to their seat, or else to watch. A visitor has no name.
    pub(crate) fn admit(&self, person: PersonId, name: Option<Player>, jobs: Jobs, now: Time) -> Client {
        let role = lock(&self.0).table.role_of(person);
        let client = Client::join(self, person, role, jobs, now);
        name.into_iter().for_each(|name| lock(&self.0).tell(Input::Name(person, name), now));
        client
    }

    /// Gives the table an input that comes from no client.
    pub(crate) fn submit(&self, input: Input, now: Time) -> Result<(), TableError> {
        lock(&self.0).submit(input, now)
    }

    /// How the game stands at `now`, as far as a person may know.
    pub(crate) fn glimpse(&self, person: PersonId, now: Time) -> Arrival {
        let mut running = lock(&self.0);
        running.catch_up(now);
        running.table.glimpse(person)
    }

    pub(crate) fn stall(&self, now: Time) {
        let mut running = lock(&self.0);
        running.table.stall();
        running.catch_up(now);
    }

    /// Goes on after a stall of this length.
    pub(crate) fn give_back(&self, length: Duration, now: Time) {
        let mut running = lock(&self.0);
        running.table.give_back(length, now);
        running.jobs.waker().wake();
    }

    /// Whether anyone else holds it, as each client does.
    pub(crate) fn is_shared(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    pub(crate) fn is_thinking(&self) -> bool {
        lock(&self.0).table.is_thinking()
    }
}

impl Running {
    /// Gives the table an input. If what that changes cannot be stored, the table is put back as it was, and stalled.
    pub(super) fn handle(&mut self, input: Input, now: Time) -> (Result<(), TableError>, Vec<Effect>) {
        let Storage::Kept(keeper) = &mut self.storage else { return self.table.handle(input, now) };
        let before = self.table.clone();
        let (result, effects) = self.table.handle(input.clone(), now);
        if !effects.iter().any(|effect| matches!(effect, Effect::StoreGame | Effect::StoreTable)) {
            return (result, effects);
        }
        let Ok(report) = keeper.store(&self.table, now) else {
            self.table = before;
            self.table.stall();
            // A stalled table refuses a request, and still notes who has come or gone.
            return self.table.handle(input, now);
        };
        self.report = report;
        (result, effects)
    }
}
