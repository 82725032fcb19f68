//! A game or a challenge as the lobby lists it, which takes no replay, and its words for each reader.

use std::fmt;
use std::str::FromStr;

use rusqlite::Connection;

use super::database::Sql;
use super::office::{Alert, News, Occasion};
use super::{ClubError, Name, Result};
use crate::games::GameKind;
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Level, Pace, Player, TimeControl, TimeLeft};
use crate::store::Outcome;
use crate::table::Offer;
use crate::text::{capitalised, count, list, quote};
use crate::time::Time;

/// Names a challenge, and then the game that it becomes.
#[derive(Clone, Copy, Debug, Eq, Ord, PartialEq, PartialOrd)]
pub(crate) struct GameNumber(pub(crate) i64);

#[derive(Clone, Copy, Debug, strum::Display, strum::EnumString, Eq, PartialEq)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Stage {
    Challenge,
    Declined,
    Lapsed,
    Playing,
    Over,
    CalledOff,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct Listing {
    pub(crate) number: GameNumber,
    pub(crate) stage: Stage,
    pub(crate) kind: GameKind,
    variant: String,
    pub(crate) clock: Option<TimeControl>,
    pub(crate) pace: Option<Pace>,
    pub(super) is_rated: bool,
    pub(crate) maker: Option<PersonId>,
    pub(crate) league: Option<Name>,
    pub(crate) rematch_of: Option<GameNumber>,
    pub(super) mover: Option<Seat>,
    pub(crate) moves: u32,
    /// When the mover loses, or a challenge lapses.
    pub(crate) deadline: Option<Time>,
    /// In turn order.
    pub(crate) seats: Vec<SeatListing>,
}

#[derive(Clone, Debug, Eq, PartialEq)]
pub(crate) struct SeatListing {
    pub(crate) member: Option<(PersonId, Name)>,
    pub(super) level: Option<Level>,
    /// Whether the challenge left it to anyone.
    pub(super) is_open: bool,
    pub(super) has_accepted: bool,
    /// What it has been offered, and has yet to answer.
    pub(crate) offer: Option<Offer>,
    outcome: Option<Outcome>,
    pub(super) rating_change: Option<i32>,
}

impl SeatListing {
    pub(crate) fn person(&self) -> Option<PersonId> {
        self.member.as_ref().map(|&(id, _)| id)
    }

    pub(crate) fn player(&self) -> Player {
        let member = self.member.as_ref().map(|(_, name)| name.player());
        member.or(self.level.map(Player::Computer)).unwrap_or_default()
    }

    fn name_for(&self, reader: Option<PersonId>) -> String {
        match self.player().title() {
            _ if reader.is_some() && self.person() == reader => "you".into(),
            title => title.unwrap_or("anyone".into()),
        }
    }
}

impl Listing {
    pub(super) fn read(sql: &Connection, number: GameNumber) -> Result<Self> {
        let query = "SELECT stage, kind, variant, clock, games.pace, is_rated, maker, name, rematch_of, mover, moves, deadline
                     FROM games LEFT JOIN leagues ON leagues.id = league WHERE games.id = ?1";
        let (stage, kind, variant, clock, pace, is_rated, maker, league, rematch_of, mover, moves, deadline) =
            sql.row(query, [number])?.ok_or(ClubError::NoSuchGame(number))?;
        let query = "SELECT member, name, level, is_open, has_accepted, offer, outcome, rating_change
                     FROM seats LEFT JOIN members ON id = member WHERE game = ?1 ORDER BY seat";
        let seats = sql.rows(query, [number])?.into_iter().map(
            |(id, name, level, is_open, has_accepted, offer, outcome, rating_change)| SeatListing {
                member: Option::zip(id, name),
                level,
                is_open,
                has_accepted,
                offer,
                outcome,
                rating_change,
            },
        );
        Ok(Self {
            number,
            stage,
            kind,
            variant,
            clock,
            pace,
            is_rated,
            maker,
            league,
            rematch_of,
            mover,
            moves,
            deadline,
            seats: seats.collect(),
        })
    }

    /// Those whose numbers a query gives.
    pub(super) fn read_all(
        sql: &Connection,
        query: &str,
        values: impl rusqlite::Params,
    ) -> Result<Vec<Self>> {
        sql.column(query, values)?.into_iter().map(|number| Self::read(sql, number)).collect()
    }

    pub(crate) fn seat_of(&self, person: PersonId) -> Option<(Seat, &SeatListing)> {
        Seat::ALL.into_iter().zip(&self.seats).find(|(_, seat)| seat.person() == Some(person))
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &(PersonId, Name)> {
        self.seats.iter().flat_map(|seat| &seat.member)
    }

    pub(crate) fn is_the_move_of(&self, person: PersonId) -> bool {
        self.seat_of(person).is_some_and(|(seat, _)| self.mover == Some(seat))
    }

    /// Whether it is a game in which someone has a move to make, or an offer to answer.
    pub(crate) fn waits_for(&self, person: PersonId) -> bool {
        self.is_the_move_of(person) || self.seat_of(person).is_some_and(|(_, seat)| seat.offer.is_some())
    }

    /// Whether it is a challenge that names someone, who has yet to answer.
    pub(crate) fn challenges(&self, person: PersonId) -> bool {
        self.stage == Stage::Challenge && self.seat_of(person).is_some_and(|(_, seat)| !seat.has_accepted)
    }

    /// Who plays and how it stands, such as "Bo challenges you" or "You beat Bo".
    pub(crate) fn headline(&self, reader: Option<PersonId>) -> String {
        let is_own = |seat: &SeatListing| reader.is_some() && seat.person() == reader;
        let is_makers = |seat: &SeatListing| self.maker.is_some() && seat.person() == self.maker;
        let names = |is_wanted: &dyn Fn(&SeatListing) -> bool| {
            let mut seats = Vec::from_iter(self.seats.iter().filter(|seat| is_wanted(seat)));
            seats.sort_by_key(|seat| !is_own(seat));
            Vec::from_iter(seats.into_iter().map(|seat| seat.name_for(reader)))
        };
        let (maker, others) = (list(names(&is_makers)), list(names(&|seat| !is_makers(seat))));
        let with = |outcome| list(names(&|seat| seat.outcome == Some(outcome)));
        let (pairing, own) = (names(&|_| true).join(" v "), self.seats.iter().find(|seat| is_own(seat)));
        // The reader comes first in a list, and "you" needs a capital there. A name keeps its own case.
        let opening = |words: String, is_you: bool| if is_you { capitalised(words) } else { words };
        let own_outcome = own.and_then(|own| own.outcome);
        match self.stage {
            Stage::Challenge if self.maker == reader => format!("You challenge {others}"),
            Stage::Challenge if self.rematch_of.is_some() && own.is_some() => {
                format!("{maker} offers a rematch")
            }
            Stage::Challenge => format!("{maker} challenges {others}"),
            Stage::Declined => format!("Declined: {pairing}"),
            Stage::Lapsed => format!("Lapsed: {pairing}"),
            Stage::CalledOff => format!("Called off: {pairing}"),
            Stage::Playing => opening(pairing, own.is_some()),
            Stage::Over if with(Outcome::Lost).is_empty() => opening(pairing, own.is_some()) + ", drawn",
            Stage::Over if own_outcome == Some(Outcome::Lost) => {
                format!("You lost to {}", with(Outcome::Won))
            }
            Stage::Over => {
                format!("{} beat {}", opening(with(Outcome::Won), own.is_some()), with(Outcome::Lost))
            }
        }
    }

    /// The one thing that the reader most needs beside the headline.
    pub(crate) fn remark(&self, reader: PersonId, now: Time) -> String {
        let own = self.seat_of(reader).map(|(_, seat)| seat);
        match (self.stage, own.and_then(|own| own.offer), self.time_left(now).filter(|_| own.is_some())) {
            (Stage::Challenge, ..) => {
                self.clock.map_or_else(|| self.time_allowed(), |_| "with a clock".into())
            }
            (Stage::Playing, Some(offer), _) => format!("{offer} offered"),
            (Stage::Playing, None, Some(_)) if self.clock.is_some() => "clock running".into(),
            (Stage::Playing, None, Some(left)) => left.to_string(),
            (Stage::Playing, None, None) => count(self.moves as usize, "move"),
            _ => own
                .and_then(|own| own.rating_change)
                .map(|change| format!("rating {change:+}"))
                .unwrap_or_default(),
        }
    }

    pub(crate) fn time_left(&self, now: Time) -> Option<TimeLeft> {
        self.deadline.filter(|_| self.stage == Stage::Playing).map(|deadline| TimeLeft(deadline.since(now)))
    }

    /// What is played and how, as a clause.
    pub(crate) fn terms(&self) -> String {
        let stakes = if self.is_rated { ", rated" } else { "" };
        let league = self.league.as_ref().map(|name| format!(", in the league {name}")).unwrap_or_default();
        format!("{}, {}{stakes}{league}", self.variant, self.time_allowed())
    }

    fn time_allowed(&self) -> String {
        self.clock
            .map(TimeControl::in_words)
            .or(self.pace.map(Pace::in_words))
            .unwrap_or("no time limit".into())
    }

    /// Has its members' lobbies and everyone else's brought up to date, and a line logged.
    pub(super) fn announce(&self, what: impl fmt::Display, news: &mut News) {
        news.log.push(format!("game {}: {what}", self.number));
        news.concerns.extend(self.members().map(|&(id, _)| id));
        news.is_public = true;
    }

    /// Adds an alert for each member whom the occasion concerns. The office sends it only if they are away.
    pub(super) fn alert(&self, occasion: Occasion, now: Time, news: &mut News) {
        for (id, member) in self.members().cloned() {
            let (headline, left) =
                (self.headline(Some(id)), self.time_left(now).map(|left| format!(", with {left}")));
            let text = match occasion {
                Occasion::Challenge if self.challenges(id) => format!("{headline}: {}.", self.terms()),
                Occasion::Turn | Occasion::Deadline if self.is_the_move_of(id) => {
                    format!("{headline}: it is your move{}.", left.unwrap_or_default())
                }
                Occasion::Result => format!("{headline}."),
                _ => continue,
            };
            news.alerts.push((id, Alert { occasion, member, game: self.number, text }));
        }
    }
}

impl fmt::Display for GameNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, thiserror::Error)]
#[error("a game's id is a number, as status shows it, not {}", quote(.0))]
pub(crate) struct ParseGameNumberError(String);

impl FromStr for GameNumber {
    type Err = ParseGameNumberError;

    fn from_str(text: &str) -> Result<Self, ParseGameNumberError> {
        text.trim().trim_start_matches('#').parse().map(Self).map_err(|_| ParseGameNumberError(text.into()))
    }
}
