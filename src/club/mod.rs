//! A lasting place for a group to play: members, challenges, slow games, ratings and leagues.
//!
//! The database is the truth, and a table runs only while its game is needed. Nothing here has a socket or a screen,
//! and only a member's documents read the clock. A connection asks through its [`Account`].

mod account;
mod attendance;
mod challenges;
mod columns;
mod database;
mod documents;
mod error;
mod games;
mod leagues;
mod listing;
mod members;
mod name;
mod office;
mod organiser;
mod overview;
mod ratings;
mod tables;
#[cfg(test)]
pub(crate) mod tests;
mod upkeep;

use std::collections::VecDeque;
use std::fs::{File, TryLockError};
use std::net::IpAddr;
use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use self::account::{Account, Ticket};
pub(crate) use self::attendance::{Farewell, Stay};
use self::database::{Database, Sql};
pub(crate) use self::error::ClubError;
use self::error::Result;
pub(crate) use self::leagues::{League, Placing};
pub(crate) use self::listing::{GameNumber, Listing, SeatListing, Stage};
pub(crate) use self::members::Member;
pub(crate) use self::name::Name;
#[cfg(test)]
pub(crate) use self::office::Occasion;
use self::office::Office;
pub(crate) use self::office::{Alert, Chance, Event};
pub(crate) use self::organiser::{Organiser, Signboard};
pub(crate) use self::overview::Overview;
pub(crate) use self::ratings::Standing;
use self::tables::Tables;
use self::upkeep::Schedule;
use crate::code::random_number;
use crate::job::{Pool, Waker, lock};
use crate::key::{Credential, Key};
use crate::store::{FileError, create_private};
use crate::time::Time;

/// How many may join from one address within [`JOINING_PERIOD`].
const MOST_JOINERS: usize = 60;
const JOINING_PERIOD: Duration = Duration::from_secs(60 * 60);
/// A move waits this long for another program's write, before the database counts as locked.
const PATIENCE: Duration = Duration::from_secs(1);

/// All that a club is given by whoever runs it.
pub(crate) struct Surroundings {
    /// The club's name and address. One that is left out keeps its stored value.
    pub(crate) signboard: Signboard,
    /// Whether anyone may come in as a visitor.
    pub(crate) is_open: bool,
    pub(crate) pool: Pool,
    pub(crate) chance: Chance,
    /// Hears each line for the log and each alert. It must not block.
    pub(crate) listener: Box<dyn Fn(Event) + Send + Sync>,
    /// Whoever it wakes must then call [`Club::tick`].
    pub(crate) waker: Waker,
}

/// Who a connection has shown itself to be.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) enum Identity {
    Member(Member),
    /// With the key that they proved, if they came with one.
    Visitor(Option<Key>),
}

pub(crate) struct Club {
    name: String,
    is_open: bool,
    office: Arc<Office>,
    tables: Tables,
    schedule: Mutex<Schedule>,
    following_orders: Mutex<()>,
    /// Those who have joined lately, the earliest first.
    joiners: Mutex<VecDeque<(Time, IpAddr)>>,
}

/// Keeps a second server out of a folder, for as long as it is held.
pub(crate) struct FolderLock(#[expect(dead_code, reason = "it is only held")] File);

impl FolderLock {
    pub(crate) fn take(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join("server.lock");
        let file = create_private(folder)
            .and_then(|()| File::create(&path))
            .map_err(|error| FileError::io(folder, &error))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::WouldBlock) => {
                Err(FileError::content(folder, "a club is already running from this folder"))
            }
            Err(TryLockError::Error(error)) => Err(FileError::io(&path, &error)),
        }
    }
}

/// Random numbers from the system, which no member can foresee.
pub(crate) fn true_chance() -> Chance {
    Box::new(|| {
        random_number().map(|number| number as u64).map_err(|error| ClubError::NoChance(error.to_string()))
    })
}

impl Club {
    /// Takes up the club in a folder, and gives back the time since it last ran.
    pub(crate) fn open(
        folder: &Path,
        _: &FolderLock,
        surroundings: Surroundings,
        now: Time,
    ) -> Result<Arc<Self>, FileError> {
        let Surroundings { signboard, is_open, pool, chance, listener, waker } = surroundings;
        let database = Database::open(folder, PATIENCE)?;
        let signboard = database.write(|sql| {
            let alive_at = sql.value("SELECT alive_at FROM club", [])?;
            upkeep::give_back(sql, alive_at.unwrap_or(now), now)?;
            // Whoever was waiting with a clock has been cut off.
            sql.run("UPDATE games SET deadline = ?1 WHERE deadline IS NOT NULL AND stage = 'challenge' AND clock IS NOT NULL", [now])?;
            sql.run("UPDATE club SET name = coalesce(?1, name), listen = coalesce(?2, listen), host_key = NULL", (signboard.name, signboard.listen))?;
            organiser::read_signboard(sql)
        });
        let signboard = signboard
            .map_err(|error| FileError::content(&folder.join(database::FILE_NAME), error.cause()))?;
        let office = Arc::new(Office::new(database, chance, listener));
        Ok(Arc::new(Self {
            name: signboard.name(),
            tables: Tables::new(Arc::clone(&office), pool, waker),
            schedule: Mutex::default(),
            following_orders: Mutex::default(),
            joiners: Mutex::default(),
            is_open,
            office,
        }))
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// `None` for someone who cannot come in, or not yet.
    pub(crate) fn identify(&self, user: &str, credential: Credential<'_>) -> Result<Option<Identity>> {
        let identity = self.office.database.read_at_the_door(|sql| {
            if let Some(member) =
                user.parse().ok().map(|code| members::with_code(sql, code)).transpose()?.flatten()
            {
                return Ok(Some(Identity::Member(member)));
            }
            let key = match credential {
                Credential::None => return Ok(None),
                Credential::LastResort => return Ok(self.is_open.then_some(Identity::Visitor(None))),
                Credential::Key(key) => key,
            };
            Ok(match (members::with_key(sql, key)?, members::with_name(sql, user)?) {
                (Some(owner), named) if named.as_ref().is_none_or(|named| *named == owner) => {
                    Some(Identity::Member(owner))
                }
                // Someone who gives a member's name may have that member's key still to offer.
                (_, Some(_)) => None,
                (_, None) => self.is_open.then(|| Identity::Visitor(Some(key.clone()))),
            })
        });
        identity.inspect_err(|error| self.office.complain_of(error))
    }

    /// `waker` is woken whenever there is something new for the connection.
    pub(crate) fn enter(
        self: &Arc<Self>,
        identity: Identity,
        address: IpAddr,
        stay: Stay,
        waker: Waker,
        now: Time,
    ) -> Result<Ticket> {
        // Orders that cannot be stored wait for the next round, and the member may still look at their games.
        let _ = self.follow_orders(now);
        let (member, key) = match identity {
            Identity::Member(member) => (Some(member), None),
            Identity::Visitor(key) => (None, key),
        };
        let id = member.as_ref().map(|member| member.id);
        let last_visit =
            self.office.read(|sql| sql.value("SELECT left_at FROM members WHERE id = ?1", [id]))?;
        let line = self.office.attendance.add(member, stay, waker.clone())?;
        let ticket =
            Ticket(Account::new(Arc::clone(self), line, address, key, last_visit.unwrap_or(now), waker));
        if let Some(id) = id {
            // The organiser may have acted since they logged in, and before they were on the register.
            let member = self.office.read(|sql| members::with_id(sql, id))?;
            self.office.attendance.update(id, member.as_ref());
        }
        ticket.0.farewell().map_or(Ok(ticket), |farewell| Err(farewell.into()))
    }

    pub(crate) fn log(&self, line: String) {
        self.office.log(line);
    }

    /// Sends everyone away, and stops every game's time from now.
    pub(crate) fn close(&self, now: Time) {
        let departures = self.office.attendance.close();
        self.tables.stall(now);
        // If it cannot be stored, the last heartbeat stands for it.
        let _ = self.office.change(now, |change| {
            departures.iter().try_for_each(|&person| members::note_departure(change.sql, person, now))
        });
    }

    /// Lets someone join, unless too many have from the same address.
    fn count_a_joiner<T>(&self, address: IpAddr, now: Time, join: impl FnOnce() -> Result<T>) -> Result<T> {
        let mut joiners = lock(&self.joiners);
        joiners.retain(|&(time, _)| now < time + JOINING_PERIOD);
        if joiners.iter().filter(|&&(_, other)| other == address).count() >= MOST_JOINERS {
            return Err(ClubError::TooManyJoiners);
        }
        join().inspect(|_| joiners.push_back((now, address)))
    }
}
