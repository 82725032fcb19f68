//! Every change that a running club makes goes through here: it is stored first, and only then is anyone told.

use std::sync::Mutex;

use rusqlite::Connection;

use super::attendance::Attendance;
use super::database::{Database, Sql};
use super::{ClubError, GameNumber, Name, Result};
use crate::job::lock;
use crate::person::PersonId;
use crate::time::Time;

/// Gives numbers that nobody can foresee, for deals and lots.
pub(crate) type Chance = Box<dyn Fn() -> Result<u64> + Send + Sync>;

/// Something for the world outside to know. Each text is one safe line.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Event {
    Log(String),
    /// For a member who is away.
    Alert(Alert),
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Alert {
    pub(crate) occasion: Occasion,
    pub(crate) member: Name,
    pub(crate) game: GameNumber,
    pub(crate) text: String,
}

/// It displays as scripts know it.
#[derive(Clone, Copy, Debug, strum::Display, Eq, PartialEq)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Occasion {
    Challenge,
    Turn,
    Deadline,
    Result,
}

pub(super) struct Office {
    pub(super) database: Database,
    pub(super) attendance: Attendance,
    pub(super) chance: Chance,
    listener: Box<dyn Fn(Event) + Send + Sync>,
    /// Since when nothing could be stored, and why. Only giving that time back ends it.
    outage: Mutex<Option<(Time, ClubError)>>,
    /// The last failure to read, so that one that lasts is logged once.
    complaint: Mutex<String>,
}

/// One transaction, with what is to be said of it if it is stored.
pub(super) struct Change<'a> {
    pub(super) sql: &'a Connection,
    pub(super) now: Time,
    pub(super) chance: &'a Chance,
    pub(super) news: &'a mut News,
}

#[derive(Default)]
pub(super) struct News {
    pub(super) log: Vec<String>,
    pub(super) alerts: Vec<(PersonId, Alert)>,
    /// Those whose own games, challenges or keys have changed.
    pub(super) concerns: Vec<PersonId>,
    /// Whether anyone else's lobby may have changed.
    pub(super) is_public: bool,
}

impl Office {
    pub(super) fn new(
        database: Database,
        chance: Chance,
        listener: Box<dyn Fn(Event) + Send + Sync>,
    ) -> Self {
        Self {
            database,
            attendance: Attendance::default(),
            chance,
            listener,
            outage: Mutex::default(),
            complaint: Mutex::default(),
        }
    }

    pub(super) fn log(&self, line: impl Into<String>) {
        (self.listener)(Event::Log(line.into()));
    }

    pub(super) fn read<T>(&self, read: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.database.read(read).inspect_err(|error| self.complain_of(error))
    }

    /// Logs a fault in what is stored, unless it is the same as the last.
    pub(super) fn complain_of(&self, error: &ClubError) {
        let is_a_fault = matches!(
            error,
            ClubError::Database(_) | ClubError::DamagedGame(..) | ClubError::DamagedDocument(..)
        );
        if is_a_fault && std::mem::replace(&mut *lock(&self.complaint), error.cause()) != error.cause() {
            self.log(format!("the database could not be read: {}", error.cause()));
        }
    }

    pub(super) fn change<T>(
        &self,
        now: Time,
        change: impl FnOnce(&mut Change<'_>) -> Result<T>,
    ) -> Result<T> {
        let check = || lock(&self.outage).as_ref().map_or(Ok(()), |(_, error)| Err(error.clone()));
        let mut news = News::default();
        check()?;
        let result = self.database.write(|sql| {
            // It may have begun while this waited its turn.
            check()?;
            sql.run("UPDATE club SET alive_at = max(alive_at, ?1)", [now])?;
            change(&mut Change { sql, now, chance: &self.chance, news: &mut news })
        });
        match &result {
            Ok(_) => self.publish(news),
            Err(error @ ClubError::Database(_)) => self.begin_an_outage(error, now),
            Err(_) => {}
        }
        result
    }

    pub(super) fn begin_an_outage(&self, error: &ClubError, now: Time) {
        lock(&self.outage).get_or_insert_with(|| {
            self.log(format!(
                "the database cannot be written, so every game's time stands still: {}",
                error.cause()
            ));
            self.attendance.note_a_public_change();
            (now, error.clone())
        });
    }

    pub(super) fn outage(&self) -> Option<(Time, ClubError)> {
        lock(&self.outage).clone()
    }

    pub(super) fn end_the_outage(&self) {
        *lock(&self.outage) = None;
        self.attendance.note_a_public_change();
    }

    fn publish(&self, News { log, alerts, concerns, is_public }: News) {
        concerns.into_iter().for_each(|person| self.attendance.note_a_change_for(person));
        if is_public {
            self.attendance.note_a_public_change();
        }
        log.into_iter().for_each(|line| self.log(line));
        let alerts = alerts.into_iter().filter(|&(person, _)| !self.attendance.is_here(person));
        alerts.for_each(|(_, alert)| (self.listener)(Event::Alert(alert)));
    }
}
