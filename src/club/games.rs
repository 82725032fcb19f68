//! A club's games in its database: starting one, reading it into a table, and storing what the table has done.

use std::sync::Arc;

use rusqlite::{Connection, params};

use super::database::Sql;
use super::office::{Change, Occasion, Office};
use super::{ClubError, GameNumber, Listing, Result, SeatListing, Stage, documents, leagues, ratings};
use crate::person::PersonId;
use crate::record::{self, Notes, Record};
use crate::rules::Seat;
use crate::runner::{Keeper, NotStored};
use crate::session::Session;
use crate::store::Outcome;
use crate::table::{ClubTerms, Input, SHORTEST_TURN, Snapshot, Table, TableOptions, Venue};
use crate::time::Time;
use crate::training::Report;

/// A mover who is away is warned once only this share of their time is left.
const SHARE_LEFT_AT_THE_WARNING: u32 = 5;

/// All that a table is built from.
pub(super) struct StoredGame {
    pub(super) session: Session,
    pub(super) notes: Notes,
    pub(super) terms: ClubTerms,
    snapshot: Snapshot,
    charged_since: Time,
}

impl StoredGame {
    /// A game that starts now.
    pub(super) fn new(session: Session, terms: ClubTerms, now: Time) -> Self {
        let mut notes = Notes::default();
        notes.date = Some(record::write_date(now.local()));
        Self { session, notes, terms, snapshot: Snapshot::default(), charged_since: now }
    }

    /// `seed` decides its computers' choices.
    pub(super) fn into_table(self, seed: u64, now: Time) -> Table {
        let options = TableOptions {
            venue: Venue::Club(self.terms),
            seed,
            shortest_turn: SHORTEST_TURN,
            has_given_moves: false,
        };
        Table::new(self.session, options, self.snapshot, now).continued_from(self.charged_since)
    }
}

/// A game as it has been read. Replaying it may take a while, so that is done once the database is free again.
pub(super) struct GameRow {
    listing: Listing,
    record: String,
    snapshot: String,
    charged_since: Time,
}

impl GameRow {
    pub(super) fn read(sql: &Connection, listing: &Listing) -> Result<Self> {
        let row =
            sql.row("SELECT record, snapshot, charged_since FROM games WHERE id = ?1", [listing.number])?;
        let (record, snapshot, charged_since) = row.ok_or(ClubError::NoSuchGame(listing.number))?;
        Ok(Self { listing: listing.clone(), record, snapshot, charged_since })
    }

    pub(super) fn replay(&self) -> Result<StoredGame> {
        let (session, notes) = self.record()?.open().map_err(|error| self.damaged(error))?;
        let snapshot = serde_json::from_str(&self.snapshot).map_err(|error| self.damaged(error))?;
        Ok(StoredGame {
            session,
            notes,
            terms: terms_of(&self.listing),
            snapshot,
            charged_since: self.charged_since,
        })
    }

    /// The players have the names that they go by today, whatever the text says.
    fn record(&self) -> Result<Record> {
        let mut record = Record::parse(self.record.as_bytes()).map_err(|error| self.damaged(error))?;
        record.players = self.listing.seats.iter().map(SeatListing::player).collect();
        Ok(record)
    }

    fn damaged(&self, error: impl ToString) -> ClubError {
        ClubError::DamagedGame(self.listing.number, error.to_string())
    }
}

fn terms_of(listing: &Listing) -> ClubTerms {
    let people = std::array::from_fn(|seat| listing.seats.get(seat)?.person());
    ClubTerms { people, pace: listing.pace, is_rated: listing.is_rated, is_passing: false }
}

/// Draws any lots and makes the deal. Neither is known before now, so nobody can withdraw from a bad one.
pub(super) fn start(change: &mut Change<'_>, mut listing: Listing) -> Result<Listing> {
    let (sql, number) = (change.sql, listing.number);
    if sql.value("SELECT is_by_lot FROM games WHERE id = ?1", [number])? == Some(true) {
        fastrand::Rng::with_seed((change.chance)()?).shuffle(&mut listing.seats);
        for (seat, own) in Seat::ALL.into_iter().zip(&listing.seats) {
            sql.run(
                "UPDATE seats SET member = ?3, level = ?4 WHERE game = ?1 AND seat = ?2",
                (number, seat, own.person(), own.level),
            )?;
        }
    }
    let (session, _) = GameRow::read(sql, &listing)?.record()?.dealt((change.chance)()?).open()?;
    let game = StoredGame::new(session, terms_of(&listing), change.now);
    let (notes, mut table) = (game.notes.clone(), game.into_table(0, change.now));
    // Only a table knows the first deadline, and whether a computer begins. The table that is opened later does the thinking.
    let _ = table.handle(Input::Tick, change.now);
    store(change, number, &table, &notes, &Texts::of(&table, &notes)?)?;
    Listing::read(sql, number)
}

/// The parts of a game that are stored as text.
#[derive(PartialEq)]
struct Texts {
    record: String,
    snapshot: String,
}

impl Texts {
    fn of(table: &Table, notes: &Notes) -> Result<Self> {
        let snapshot =
            serde_json::to_string(&table.snapshot()).map_err(|error| ClubError::Rules(error.to_string()))?;
        Ok(Self { record: record::write(table.session(), notes), snapshot })
    }
}

/// An ending is rated and counted in the same transaction that stores it, and so exactly once.
fn store(
    change: &mut Change<'_>,
    number: GameNumber,
    table: &Table,
    notes: &Notes,
    texts: &Texts,
) -> Result<Option<(PersonId, Report)>> {
    let (sql, session, before) = (change.sql, table.session(), Listing::read(change.sql, number)?);
    let (mover, moves, deadline) =
        (session.status().to_move(), session.turns().len() as u32, table.deadline());
    let stage = match mover {
        Some(_) => Stage::Playing,
        None if session.is_called_off() => Stage::CalledOff,
        None => Stage::Over,
    };
    sql.run(
        "UPDATE games SET stage = ?2, mover = ?3, moves = ?4, is_thinking = ?5, charged_since = ?6, deadline = ?7, snapshot = ?8, record = ?9 WHERE id = ?1",
        params![number, stage, mover, moves, table.is_thinking(), table.charged_since(), deadline, texts.snapshot, texts.record],
    )?;
    for (seat, _) in
        session.seats().zip(&before.seats).filter(|&(seat, old)| old.offer != table.offer_to(seat))
    {
        sql.run(
            "UPDATE seats SET offer = ?3 WHERE game = ?1 AND seat = ?2",
            (number, seat, table.offer_to(seat)),
        )?;
    }
    if (before.stage, before.mover, before.moves) == (stage, mover, moves) {
        change.news.concerns.extend(before.members().map(|&(id, _)| id));
        return Ok(None);
    }
    let warn_at = deadline
        .zip(before.pace)
        .map(|(deadline, pace)| deadline.earlier_by(pace.duration() / SHARE_LEFT_AT_THE_WARNING));
    sql.run("UPDATE games SET warn_at = ?2 WHERE id = ?1", (number, warn_at))?;
    let report = if stage == Stage::Playing { None } else { finish(change, &before, session, notes)? };
    let after = Listing::read(sql, number)?;
    let words = match before.stage {
        Stage::Playing if stage == Stage::Playing => format!("move {moves}"),
        _ => after.headline(None) + if stage == Stage::Playing { " begins" } else { "" },
    };
    after.announce(words, change.news);
    after.alert(
        if stage == Stage::Playing { Occasion::Turn } else { Occasion::Result },
        change.now,
        change.news,
    );
    Ok(report)
}

fn finish(
    change: &mut Change<'_>,
    game: &Listing,
    session: &Session,
    notes: &Notes,
) -> Result<Option<(PersonId, Report)>> {
    let outcomes = Vec::from_iter(session.seats().filter_map(|seat| Outcome::of(session.status(), seat)));
    for (seat, outcome) in session.seats().zip(&outcomes) {
        let values = (game.number, seat, change.now, Some(outcome).filter(|_| !session.is_called_off()));
        change
            .sql
            .run("UPDATE seats SET ended_at = ?3, outcome = ?4 WHERE game = ?1 AND seat = ?2", values)?;
    }
    // In a league, whoever never came forfeits the points.
    leagues::count_a_game(change, game.number, &outcomes)?;
    match terms_of(game).lone_person() {
        _ if session.is_called_off() => Ok(None),
        Some(person) => {
            Ok(documents::record_a_game(change, person, session, notes)?.map(|report| (person, report)))
        }
        None if game.is_rated => ratings::rate(change.sql, game, &outcomes).map(|()| None),
        None => Ok(None),
    }
}

/// Stores one game for as long as its table runs.
pub(super) struct GameKeeper {
    office: Arc<Office>,
    number: GameNumber,
    notes: Notes,
    /// People come and go without changing the game, and that is not worth a write.
    stored: Option<Texts>,
}

impl GameKeeper {
    pub(super) fn new(office: Arc<Office>, number: GameNumber, notes: Notes, table: &Table) -> Self {
        Self { stored: Texts::of(table, &notes).ok(), office, number, notes }
    }
}

impl Keeper for GameKeeper {
    fn store(&mut self, table: &Table, now: Time) -> Result<Option<(PersonId, Report)>, NotStored> {
        let mut attempt = || {
            let texts = Texts::of(table, &self.notes)?;
            if self.stored.as_ref() == Some(&texts) {
                return Ok(None);
            }
            let report =
                self.office.change(now, |change| store(change, self.number, table, &self.notes, &texts))?;
            self.stored = Some(texts);
            Ok(report)
        };
        // The table stalls whatever the cause, and only the end of an outage starts it again.
        attempt().inspect_err(|error| self.office.begin_an_outage(error, now)).map_err(|_| NotStored)
    }
}
