//! The way in for people at a distance.

use super::{Client, Runner};
use crate::job::{Jobs, Pool, Waker, lock};
use crate::rules::Seat;
use crate::table::{Role, guest_in};
use crate::time::Time;

/// What a caller is let in to do.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
pub(crate) enum Access {
    /// Play as the guest who began in this seat.
    Play(Seat),
    Watch,
    /// Wait for the record, unseen.
    Record,
}

/// It gives out clients and nothing else, so whoever holds it can reach no file.
#[derive(Clone)]
pub(crate) struct Door {
    runner: Runner,
    pool: Pool,
}

impl Runner {
    pub(crate) fn door(&self) -> Door {
        Door { runner: self.clone(), pool: lock(&self.0).jobs.pool().clone() }
    }
}

impl Door {
    /// `waker` is woken whenever there is something for the client to hear.
    pub(crate) fn admit(&self, access: Access, waker: Waker, now: Time) -> Client {
        let new_id = || {
            let last = &mut lock(&self.runner.0).last_id;
            *last = last.next();
            *last
        };
        let (person, role) = match access {
            Access::Play(seat) => (guest_in(seat), Role::Guest),
            Access::Watch => (new_id(), Role::Watcher),
            Access::Record => (new_id(), Role::Unseen),
        };
        Client::join(&self.runner, person, role, Jobs::new(self.pool.clone(), person, waker), now)
    }
}
