//! Making and answering challenges. One that everyone has accepted becomes a game.

use std::time::Duration;

use rusqlite::{Connection, params};

use super::database::Sql;
use super::office::{Change, Occasion};
use super::{ClubError, GameNumber, Listing, Member, Name, Result, Stage, games, members};
use crate::person::PersonId;
use crate::record::{self, Notes, Record};
use crate::rules::Seat;
use crate::runner::Proposal;
use crate::session::{Pace, Player, Session};
use crate::time::Time;

pub(super) const MOST_GAMES: usize = 50;
pub(super) const MOST_CHALLENGES: usize = 20;
pub(super) const LIFETIME: Duration = Duration::from_secs(7 * 24 * 60 * 60);
/// For a challenge with a clock that was made by a command, whose maker never enters the lobby and so never leaves it.
pub(super) const SHORT_LIFETIME: Duration = Duration::from_secs(10 * 60);

/// A game that has been checked, and has yet to be stored.
pub(super) struct Draft {
    /// With a stand-in deal, since the real one is made when the game starts.
    session: Session,
    /// By seat.
    members: Vec<Option<PersonId>>,
    pace: Option<Pace>,
    is_casual: bool,
    pub(super) is_by_lot: bool,
    pub(super) maker: Option<PersonId>,
    pub(super) league: Option<i64>,
    pub(super) rematch_of: Option<GameNumber>,
}

impl Draft {
    /// The record's named players must be members.
    pub(super) fn new(sql: &Connection, record: &Record, pace: Option<Pace>) -> Result<Self> {
        let (mut record, mut seated) = (record.clone(), Vec::new());
        for player in &mut record.players {
            let member = matches!(player, Player::Named(_))
                .then(|| members::named(sql, &player.to_string()))
                .transpose()?;
            if let Some(Member { id, name, .. }) = &member {
                if seated.contains(&Some(*id)) {
                    return Err(ClubError::SeatedTwice(name.clone()));
                }
                *player = name.player();
            }
            seated.push(member.map(|member| member.id));
        }
        let session = check(&record, pace)?;
        Ok(Self {
            session,
            members: seated,
            pace,
            is_casual: record.is_casual,
            is_by_lot: false,
            maker: None,
            league: None,
            rematch_of: None,
        })
    }

    /// A game is rated if it is not casual, and two members play it with the usual options.
    fn is_rated(&self) -> bool {
        !self.is_casual
            && !self.session.players().iter().any(Player::is_computer)
            && self.session.setup().unusual_options().is_empty()
    }

    /// Stores the draft as a challenge.
    pub(super) fn insert(&self, change: &mut Change<'_>, lapses_at: Time) -> Result<Listing> {
        let (sql, session) = (change.sql, &self.session);
        sql.run(
            "INSERT INTO games (stage, kind, variant, clock, pace, is_rated, is_by_lot, maker, league, rematch_of, charged_since, deadline, record)
             VALUES ('challenge', ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)",
            params![
                session.kind(), session.setup().name_variant(), session.terms().clock, self.pace, self.is_rated(), self.is_by_lot,
                self.maker, self.league, self.rematch_of, change.now, lapses_at, record::write(session, &Notes::default())
            ],
        )?;
        let number = GameNumber(sql.last_insert_rowid());
        for (seat, &member) in session.seats().zip(&self.members) {
            let level = session.player(seat).level();
            let has_accepted = level.is_some() || self.maker.is_none() || member == self.maker;
            sql.run(
                "INSERT INTO seats (game, seat, member, level, is_open, has_accepted) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
                (number, seat, member, level, *session.player(seat) == Player::Someone, has_accepted),
            )?;
        }
        Listing::read(sql, number)
    }
}

/// The game that a record describes, if a club can have it, with a stand-in deal.
pub(super) fn check(record: &Record, pace: Option<Pace>) -> Result<Session> {
    Proposal::check_the_size(&record.options)?;
    if record.clock.is_some() && pace.is_some() {
        return Err(ClubError::ClockAndPace);
    }
    let mut bare =
        Record::new(record.kind, record.options.clone(), record.players.clone(), record.repetition);
    (bare.clock, bare.is_casual) = (record.clock, record.is_casual);
    // A club ignores `--matrix` and `--bits`, so that neither can make a game unrated.
    bare.options.remove("storage");
    Ok(bare.dealt(0).open()?.0)
}

/// A challenge to computers alone starts at once.
pub(super) fn make(
    change: &mut Change<'_>,
    maker: &Member,
    proposal: &Proposal,
    lifetime: Duration,
    rematch_of: Option<GameNumber>,
) -> Result<Listing> {
    let (sql, record) = (change.sql, proposal.record_with(maker.name.player()));
    let draft = Draft::new(sql, &record, proposal.pace).map_err(|error| match error {
        ClubError::SeatedTwice(name) if name == maker.name => ClubError::Oneself,
        _ => error,
    })?;
    let draft = Draft { is_by_lot: proposal.is_by_lot, maker: Some(maker.id), rematch_of, ..draft };
    check_for_room(sql, maker.id, &maker.name)?;
    let query = "SELECT count(*) FROM games WHERE stage = 'challenge' AND maker = ?1";
    if sql.count(query, [maker.id])? >= MOST_CHALLENGES
        && record.players.iter().filter(|player| !player.is_computer()).count() > 1
    {
        return Err(ClubError::TooManyChallenges);
    }
    // Those that came to nothing are kept only for their maker to hear of.
    sql.run(
        "DELETE FROM games WHERE stage IN ('declined', 'lapsed') AND maker = ?1 AND charged_since < ?2",
        (maker.id, change.now.earlier_by(2 * LIFETIME)),
    )?;
    let challenge = draft.insert(change, change.now + lifetime)?;
    challenge.announce(format!("{}: {}", challenge.headline(None), challenge.terms()), change.news);
    challenge.alert(Occasion::Challenge, change.now, change.news);
    start_if_all_have_accepted(change, challenge.number)
}

pub(super) fn accept(change: &mut Change<'_>, member: &Member, challenge: &Listing) -> Result<Listing> {
    let number = challenge.number;
    let open_seat =
        || Seat::ALL.into_iter().zip(&challenge.seats).find(|(_, seat)| seat.player() == Player::Someone);
    match challenge.seat_of(member.id).or_else(open_seat) {
        None => return Err(ClubError::NotForYou(number)),
        Some((_, seat)) if seat.has_accepted => return Err(ClubError::AlreadyAccepted(number)),
        Some((seat, _)) => change.sql.run(
            "UPDATE seats SET member = ?3, has_accepted = true WHERE game = ?1 AND seat = ?2",
            (number, seat, member.id),
        )?,
    };
    check_for_room(change.sql, member.id, &member.name)?;
    Listing::read(change.sql, number)?.announce(format!("{} accepts", member.name), change.news);
    start_if_all_have_accepted(change, number)
}

/// Its maker withdraws it, and someone who took an open seat gives that back.
pub(super) fn decline(change: &mut Change<'_>, person: PersonId, challenge: &Listing) -> Result<()> {
    let (seat, own) = challenge.seat_of(person).ok_or(ClubError::NotForYou(challenge.number))?;
    if challenge.maker == Some(person) {
        challenge.announce("withdrawn", change.news);
        change.sql.run("DELETE FROM games WHERE id = ?1", [challenge.number]).map(drop)
    } else if own.is_open {
        challenge.announce("a seat is open again", change.news);
        change
            .sql
            .run(
                "UPDATE seats SET member = NULL, has_accepted = false WHERE game = ?1 AND seat = ?2",
                (challenge.number, seat),
            )
            .map(drop)
    } else {
        close(change, challenge, Stage::Declined)
    }
}

/// Ends a challenge that will not become a game.
pub(super) fn close(change: &mut Change<'_>, challenge: &Listing, stage: Stage) -> Result<()> {
    change
        .sql
        .run("UPDATE games SET stage = ?2, deadline = NULL WHERE id = ?1", (challenge.number, stage))?;
    change.sql.run("UPDATE seats SET ended_at = ?2 WHERE game = ?1", (challenge.number, change.now))?;
    challenge.announce(stage, change.news);
    Ok(())
}

fn start_if_all_have_accepted(change: &mut Change<'_>, number: GameNumber) -> Result<Listing> {
    let challenge = Listing::read(change.sql, number)?;
    if !challenge.seats.iter().all(|seat| seat.has_accepted) {
        return Ok(challenge);
    }
    challenge.members().try_for_each(|(id, name)| check_for_room(change.sql, *id, name))?;
    games::start(change, challenge)
}

fn check_for_room(sql: &Connection, id: PersonId, name: &Name) -> Result<()> {
    let query = "SELECT count(*) FROM seats JOIN games ON id = game WHERE member = ?1 AND ended_at IS NULL AND stage = 'playing'";
    if sql.count(query, [id])? < MOST_GAMES { Ok(()) } else { Err(ClubError::TooManyGames(name.clone())) }
}
