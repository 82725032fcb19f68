//! The tables that are running. A game is read in when someone needs it or its time comes, and let go soon after.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::games::{GameKeeper, GameRow, StoredGame};
use super::office::Office;
use super::{ClubError, GameNumber, Listing, Result, Stage};
use crate::job::{Jobs, Pool, Waker, contain, lock};
use crate::person::PersonId;
use crate::runner::{Keeper, Runner};
use crate::table::Table;
use crate::time::Time;

/// A table is kept this long after it was last asked for, which is as far back as the limit on chat looks.
const LINGER: Duration = Duration::from_secs(10);

/// A game that could not be read or run is tried again after this long.
const TIME_ASIDE: Duration = Duration::from_secs(10 * 60);

/// When a table next needs to be told the time.
type Alarm = Arc<Mutex<Option<Time>>>;

struct RunningTable {
    runner: Runner,
    alarm: Alarm,
    kept_until: Time,
}

pub(super) struct Tables {
    office: Arc<Office>,
    pub(super) pool: Pool,
    /// Wakes whoever calls [`Self::tick`].
    waker: Waker,
    /// It is locked before any table, and a table before the database.
    running: Mutex<Running>,
}

#[derive(Default)]
struct Running {
    stored: BTreeMap<GameNumber, RunningTable>,
    /// Visitors' games, and analysis boards.
    passing: Vec<RunningTable>,
    /// The games that could not be read or run. Each is passed over until this time, so that it holds up no other.
    broken: BTreeMap<GameNumber, Time>,
}

impl Tables {
    pub(super) fn new(office: Arc<Office>, pool: Pool, waker: Waker) -> Self {
        Self { office, pool, waker, running: Mutex::default() }
    }

    /// The one table of a game that has begun.
    pub(super) fn open(&self, number: GameNumber, now: Time) -> Result<Runner> {
        let running = &mut *lock(&self.running);
        if let Some(table) = running.stored.get_mut(&number) {
            table.kept_until = now + LINGER;
            return Ok(table.runner.clone());
        }
        let game = self.office.read(|sql| match Listing::read(sql, number)? {
            Listing { stage: Stage::Challenge, .. } => Err(ClubError::NotBegun(number)),
            Listing { stage: Stage::Declined | Stage::Lapsed, .. } => Err(ClubError::Dropped(number)),
            listing => GameRow::read(sql, &listing),
        })?;
        let game = game.replay().inspect_err(|error| self.office.complain_of(error))?;
        let (notes, owner) = (game.notes.clone(), game.terms.people.into_iter().flatten().next());
        let mut table = game.into_table((self.office.chance)()?, now);
        let keeper = GameKeeper::new(Arc::clone(&self.office), number, notes, &table);
        if self.office.outage().is_some() {
            table.stall();
        }
        let table = self.run(
            Some(Box::new(keeper)),
            table,
            owner.ok_or(ClubError::NoSuchGame(number))?,
            now + LINGER,
        );
        running.broken.remove(&number);
        Ok(running.stored.entry(number).or_insert(table).runner.clone())
    }

    /// A table whose game is stored nowhere, and ends when its person leaves it.
    pub(super) fn open_passing(&self, game: StoredGame, owner: PersonId, now: Time) -> Result<Runner> {
        let table = self.run(None, game.into_table((self.office.chance)()?, now), owner, now);
        let runner = table.runner.clone();
        lock(&self.running).passing.push(table);
        Ok(runner)
    }

    /// Its computers think in `owner`'s share of the pool.
    fn run(
        &self,
        keeper: Option<Box<dyn Keeper>>,
        table: Table,
        owner: PersonId,
        kept_until: Time,
    ) -> RunningTable {
        let alarm = Alarm::default();
        let (own_alarm, club_waker) = (Arc::clone(&alarm), self.waker.clone());
        let waker = Waker::new(move || {
            *lock(&own_alarm) = Some(Time::EPOCH);
            club_waker.wake();
        });
        waker.wake();
        let jobs =
            Jobs::new(self.pool.clone(), owner, waker).urgent_if(table.session().terms().clock.is_some());
        RunningTable { runner: Runner::kept_by(keeper, table, jobs), alarm, kept_until }
    }

    #[cfg(test)]
    pub(super) fn count(&self) -> usize {
        let running = lock(&self.running);
        running.stored.len() + running.passing.len()
    }

    pub(super) fn running(&self, number: GameNumber) -> Option<Runner> {
        lock(&self.running).stored.get(&number).map(|table| table.runner.clone())
    }

    /// Reads in so many of these games, which have something to do, unless they are running already. Gives how many.
    pub(super) fn wake(&self, mut due: Vec<GameNumber>, most: usize, now: Time) -> usize {
        {
            let running = lock(&self.running);
            due.retain(|number| !running.stored.contains_key(number) && !running.broken.contains_key(number));
        }
        due.truncate(most);
        for &number in &due {
            if let Err(reason) = contain(|| self.open(number, now).map_err(|error| error.cause())).flatten() {
                self.set_aside(number, &reason, now);
            }
        }
        due.len()
    }

    /// Tells the time to each table that needs it, and says when the next will.
    pub(super) fn tick(&self, now: Time) -> Option<Time> {
        let (mut due, mut next) = (Vec::new(), None);
        {
            let Running { stored, passing, .. } = &*lock(&self.running);
            let tables = stored
                .iter()
                .map(|(&number, table)| (Some(number), table))
                .chain(passing.iter().map(|table| (None, table)));
            for (number, RunningTable { runner, alarm, .. }) in tables {
                let time = &mut *lock(alarm);
                due.extend(
                    time.take_if(|time| *time <= now).map(|_| (number, runner.clone(), Arc::clone(alarm))),
                );
                next = earliest(next, *time);
            }
        }
        for (number, runner, alarm) in due {
            match (contain(|| runner.tick(now)), number) {
                (Ok(wanted), _) => {
                    let time = &mut *lock(&alarm);
                    *time = earliest(*time, wanted);
                    next = earliest(next, *time);
                }
                (Err(reason), Some(number)) => self.set_aside(number, &reason, now),
                (Err(reason), None) => self.office.log(format!("a visitor's game has failed: {reason}")),
            }
        }
        next
    }

    pub(super) fn let_go_of_the_idle(&self, now: Time) {
        let running = &mut *lock(&self.running);
        running.stored.retain(|_, RunningTable { runner, kept_until, .. }| {
            now < *kept_until || runner.is_shared() || runner.is_thinking()
        });
        running.passing.retain(|table| table.runner.is_shared());
        running.broken.retain(|_, retry_at| now < *retry_at);
    }

    /// Stops the time of every stored game.
    pub(super) fn stall(&self, now: Time) {
        lock(&self.running).stored.values().for_each(|table| table.runner.stall(now));
    }

    /// Ends a stall, if `give_back` can store that. No table is read in meanwhile, so each gets the time once.
    pub(super) fn resume(
        &self,
        length: Duration,
        now: Time,
        give_back: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let running = lock(&self.running);
        give_back()?;
        self.office.end_the_outage();
        running.stored.values().for_each(|table| table.runner.give_back(length, now));
        Ok(())
    }

    fn set_aside(&self, number: GameNumber, reason: &str, now: Time) {
        lock(&self.running).broken.insert(number, now + TIME_ASIDE);
        self.office.log(format!("game {number} is set aside: {reason}"));
    }
}

fn earliest(one: Option<Time>, other: Option<Time>) -> Option<Time> {
    one.into_iter().chain(other).min()
}
