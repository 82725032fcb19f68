//! What a club does by itself: deadlines, lapses, warnings, the organiser's orders, and giving lost time back.

use std::time::Duration;

use rusqlite::Connection;

use super::database::Sql;
use super::office::Occasion;
use super::overview::own_games;
use super::{Club, ClubError, GameNumber, Listing, Result, Stage, challenges, leagues, members};
use crate::job::lock;
use crate::person::PersonId;
use crate::table::{Input, Request, TableError};
use crate::time::Time;

/// How often the club looks for things to do, beside its running tables.
const ROUND: Duration = Duration::from_millis(100);
/// How often the club notes that it is running, and tries a database that has failed.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// The heartbeat while no deadline is within [`NEAR`]. After a crash, players may get this much extra time back.
const SLOW_HEARTBEAT: Duration = Duration::from_secs(5);
const NEAR: Duration = Duration::from_secs(60 * 60);
/// These keep a round short, however much has fallen due.
const GAMES_IN_A_ROUND: usize = 50;
const LOBBIES_IN_A_ROUND: usize = 10;

/// When each kind of upkeep is next due.
#[derive(Default)]
pub(super) struct Schedule {
    round: Time,
    heartbeat: Time,
    retry: Time,
}

impl Club {
    /// Does whatever has fallen due, and says when to call again unless woken sooner.
    pub(crate) fn tick(&self, now: Time) -> Time {
        let schedule = &mut *lock(&self.schedule);
        if schedule.round <= now {
            schedule.round = now + ROUND;
            self.tables.let_go_of_the_idle(now);
            // The office has logged any failure, and the next round tries again.
            let _ = self.make_a_round(schedule, now);
            self.office.attendance.wake_stale_lobbies(LOBBIES_IN_A_ROUND);
        }
        self.tables.tick(now).map_or(schedule.round, |time| time.min(schedule.round))
    }

    fn make_a_round(&self, schedule: &mut Schedule, now: Time) -> Result<()> {
        if let Some((since, error)) = self.office.outage() {
            if now < schedule.retry {
                return Err(error);
            }
            schedule.retry = now + HEARTBEAT;
            self.tables.stall(now);
            // It may wait for a lock, so it is tried before any table has to wait with it.
            self.office.database.write(probe)?;
            self.tables.resume(now.since(since), now, || {
                self.office.database.write(|sql| give_back(sql, since, now))
            })?;
            self.office.log(format!(
                "the database works again, and {} s are given back",
                now.since(since).as_secs()
            ));
        }
        self.follow_orders(now)?;
        self.see_off_those_who_left(now)?;
        let (next_deadline, has_a_warning, thinking) = self.office.read(|sql| {
            let first = |column| {
                sql.value::<Option<Time>>(
                    &format!("SELECT min({column}) FROM games WHERE {column} IS NOT NULL"),
                    [],
                )
            };
            let thinking = sql.column("SELECT id FROM games WHERE is_thinking", [])?;
            Ok((
                first("deadline")?.flatten(),
                first("warn_at")?.flatten().is_some_and(|time| time <= now),
                thinking,
            ))
        })?;
        let is_due = has_a_warning || next_deadline.is_some_and(|deadline| deadline <= now);
        let late = if is_due { self.meet_deadlines(now)? } else { Vec::new() };
        if self.tables.wake([late, thinking].concat(), GAMES_IN_A_ROUND, now) == GAMES_IN_A_ROUND {
            schedule.round = now;
        }
        if let Some(deadline) = next_deadline.filter(|_| schedule.heartbeat <= now) {
            schedule.heartbeat = now + if deadline < now + NEAR { HEARTBEAT } else { SLOW_HEARTBEAT };
            self.office.change(now, |_| Ok(()))?;
        }
        Ok(())
    }

    /// Gives the games that are late, since each one's own table judges that.
    fn meet_deadlines(&self, now: Time) -> Result<Vec<GameNumber>> {
        const LAPSED: &str = "SELECT id FROM games WHERE deadline <= ?1 AND stage = 'challenge'";
        const TO_WARN: &str = "SELECT id FROM games WHERE warn_at <= ?1";
        let (late, has_more) = self.office.read(|sql| {
            let late = sql.column("SELECT id FROM games INDEXED BY deadlines WHERE deadline <= ?1 AND stage = 'playing' ORDER BY deadline", [now])?;
            Ok((late, sql.value::<GameNumber>(LAPSED, [now])?.or(sql.value(TO_WARN, [now])?).is_some()))
        })?;
        if !has_more {
            return Ok(late);
        }
        self.office.change(now, |change| {
            for game in Listing::read_all(change.sql, TO_WARN, [now])? {
                change.sql.run("UPDATE games SET warn_at = NULL WHERE id = ?1", [game.number])?;
                if game.deadline > Some(now) {
                    game.alert(Occasion::Deadline, now, change.news);
                }
            }
            Listing::read_all(change.sql, LAPSED, [now])?
                .iter()
                .try_for_each(|challenge| challenges::close(change, challenge, Stage::Lapsed))?;
            Ok(late)
        })
    }

    /// Notes the end of each visit. A challenge with a clock lapses once its maker has gone.
    fn see_off_those_who_left(&self, now: Time) -> Result<()> {
        let (attendance, mut departures) =
            (&self.office.attendance, self.office.attendance.take_departures());
        departures.retain(|&person| !attendance.is_in_the_lobby(person));
        if departures.is_empty() {
            return Ok(());
        }
        self.office.change(now, |change| {
            for person in departures {
                let is_waiting = |game: &Listing| {
                    game.stage == Stage::Challenge && game.maker == Some(person) && game.clock.is_some()
                };
                super::members::note_departure(change.sql, person, now)?;
                own_games(change.sql, person)?
                    .iter()
                    .filter(|game| is_waiting(game))
                    .try_for_each(|game| challenges::close(change, game, Stage::Lapsed))?;
            }
            Ok(())
        })
    }

    /// Acts on what the organiser has changed. An order stays until it has all been done, and can be done twice.
    pub(super) fn follow_orders(&self, now: Time) -> Result<()> {
        let read = || {
            self.office.read(|sql| {
                sql.rows::<(i64, Option<PersonId>)>("SELECT id, member FROM orders ORDER BY id", [])
            })
        };
        if read()?.is_empty() {
            return Ok(());
        }
        let _one_at_a_time = lock(&self.following_orders);
        let orders = read()?;
        orders
            .iter()
            .filter_map(|&(_, person)| person)
            .try_for_each(|person| self.look_again_at(person, now))?;
        self.office.change(now, |change| {
            change.news.is_public = true;
            change.sql.run("DELETE FROM orders WHERE id <= ?1", [orders.last().map(|&(id, _)| id)])?;
            leagues::advance_all(change)
        })
    }

    /// Brings a member's connections and games up to date after they were renamed, reset or removed.
    fn look_again_at(&self, person: PersonId, now: Time) -> Result<()> {
        let (member, games) =
            self.office.read(|sql| Ok((members::with_id(sql, person)?, own_games(sql, person)?)))?;
        self.office.attendance.update(person, member.as_ref());
        for game in games {
            let outcome = match (&member, game.stage) {
                (Some(member), _) => self
                    .tables
                    .running(game.number)
                    .map(|table| table.submit(Input::Name(person, member.name.player()), now)),
                (None, Stage::Playing) => self
                    .tables
                    .open(game.number, now)
                    .ok()
                    .map(|table| table.submit(Input::Request(person, Request::Resign(None)), now)),
                (None, _) => {
                    self.office.change(now, |change| match Listing::read(change.sql, game.number) {
                        Ok(challenge) if challenge.stage == Stage::Challenge => {
                            challenges::decline(change, person, &challenge)
                        }
                        _ => Ok(()),
                    })?;
                    None
                }
            };
            if outcome == Some(Err(TableError::NotStored)) {
                return Err(ClubError::Table(TableError::NotStored));
            }
        }
        Ok(())
    }
}

/// Tests whether the disk has room again. It writes 64 KiB, since a small write may fit where a game's would not.
fn probe(sql: &Connection) -> Result<()> {
    sql.run("UPDATE club SET probe = randomblob(65536)", [])?;
    sql.run("UPDATE club SET probe = NULL", []).map(drop)
}

/// Moves every deadline on by the time since the club last worked, so that each has as long to go as it had then.
pub(super) fn give_back(sql: &Connection, since: Time, now: Time) -> Result<()> {
    // It is negative if the system's clock has been set back.
    let shift = "(?2 - max(?1, charged_since))";
    let statement = format!(
        "UPDATE games SET charged_since = charged_since + {shift}, deadline = deadline + {shift}, warn_at = warn_at + {shift}
         WHERE id IN (SELECT id FROM games WHERE stage = 'playing' UNION SELECT id FROM games WHERE deadline IS NOT NULL)"
    );
    sql.run(&statement, (since, now))?;
    sql.run("UPDATE club SET alive_at = ?1", [now]).map(drop)
}
