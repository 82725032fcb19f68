//! Leagues: a double round robin that starts its own games, and its table.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rusqlite::Connection;

use super::challenges::{self, Draft};
use super::database::Sql;
use super::name::key_of;
use super::office::Change;
use super::{ClubError, GameNumber, Name, Result, games, members};
use crate::person::PersonId;
use crate::record::{self, Notes, Record};
use crate::session::{Pace, Player, Repetition};
use crate::store::{Outcome, Tally};
use crate::text::{list, pad};

pub(super) const MOST_PLAYERS: usize = 100;
const MOST_GAMES_AT_ONCE: usize = 4;
const POINTS_FOR_A_WIN: u32 = 2;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct League {
    pub(crate) name: Name,
    /// What is played, and at what pace.
    pub(crate) terms: String,
    pub(crate) games: usize,
    pub(crate) games_left: usize,
    /// The leader first.
    pub(crate) table: Vec<Placing>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placing {
    /// From 1. Those who cannot be parted share one.
    pub(crate) rank: usize,
    pub(crate) name: Name,
    pub(crate) points: u32,
    /// Sonneborn–Berger: the points of each opponent beaten, and half those of each one drawn with.
    pub(crate) tie_break: f32,
    pub(crate) tally: Tally,
}

/// Only its fixtures are stored. The server starts their games.
pub(super) fn create(
    sql: &Connection,
    name: &Name,
    record: &Record,
    pace: Pace,
    players: &[&str],
) -> Result<()> {
    let mut entrants = Vec::new();
    for player in players {
        let member = members::named(sql, player)?;
        if entrants.contains(&member.id) {
            return Err(ClubError::SeatedTwice(member.name));
        }
        entrants.push(member.id);
    }
    if !(2..=MOST_PLAYERS).contains(&entrants.len()) {
        return Err(ClubError::LeagueSize);
    } else if let Some(name) = sql.value("SELECT name FROM leagues WHERE name_key = ?1", [name.key()])? {
        return Err(ClubError::LeagueTaken(name));
    }
    let mut record = record.clone();
    // Without it, two players could keep a league open for ever.
    record.repetition = record.repetition.or(record.kind.can_repeat().then_some(Repetition::WITH_COMPUTER));
    record.players = vec![Player::Someone; 2];
    let session = challenges::check(&record, Some(pace))?;
    let terms = format!("{}, {}", session.setup().name_variant(), pace.in_words());
    sql.run(
        "INSERT INTO leagues (name, name_key, terms, pace, is_casual, record) VALUES (?1, ?2, ?3, ?4, ?5, ?6)",
        (name, name.key(), terms, pace, record.is_casual, record::write(&session, &Notes::default())),
    )?;
    let league = sql.last_insert_rowid();
    for [first, second] in pairings(&entrants) {
        sql.run("INSERT INTO fixtures (league, first, second) VALUES (?1, ?2, ?3)", (league, first, second))?;
    }
    Ok(())
}

/// Round by round, so that everyone has games from the start. The second half is the first with the seats changed.
fn pairings(players: &[PersonId]) -> Vec<[PersonId; 2]> {
    let mut circle = Vec::from_iter(players.iter().copied().map(Some));
    circle.resize(players.len().next_multiple_of(2), None);
    let mut pairs = Vec::new();
    for round in 1..circle.len() {
        let facing = circle.iter().zip(circle.iter().rev()).take(circle.len() / 2);
        for (table, (&one, &other)) in facing.enumerate() {
            let is_turned = if table == 0 { round % 2 == 0 } else { table % 2 == 1 };
            pairs.extend(
                one.zip(other).map(|(one, other)| if is_turned { [other, one] } else { [one, other] }),
            );
        }
        circle[1..].rotate_right(1);
    }
    let returns = Vec::from_iter(pairs.iter().map(|&[first, second]| [second, first]));
    [pairs, returns].concat()
}

/// Gives a finished game's points, if it is a league's, and starts the games that were waiting for it.
pub(super) fn count_a_game(change: &mut Change<'_>, game: GameNumber, outcomes: &[Outcome]) -> Result<()> {
    let points = match outcomes {
        [Outcome::Won, Outcome::Lost] => [POINTS_FOR_A_WIN, 0],
        [Outcome::Lost, Outcome::Won] => [0, POINTS_FOR_A_WIN],
        _ => [POINTS_FOR_A_WIN / 2; 2],
    };
    let statement =
        "UPDATE fixtures SET first_points = ?2, second_points = ?3 WHERE game = ?1 RETURNING league";
    change
        .sql
        .column(statement, (game, points[0], points[1]))?
        .into_iter()
        .try_for_each(|league| advance(change, league))
}

pub(super) fn advance_all(change: &mut Change<'_>) -> Result<()> {
    let query = "SELECT id FROM leagues WHERE EXISTS (SELECT 1 FROM fixtures WHERE league = leagues.id AND first_points IS NULL)";
    change.sql.column(query, [])?.into_iter().try_for_each(|league| advance(change, league))
}

/// Starts each fixture that both players have room for. A removed member forfeits theirs.
fn advance(change: &mut Change<'_>, league: i64) -> Result<()> {
    let sql = change.sql;
    let query = "SELECT id, first, second, game IS NOT NULL FROM fixtures WHERE league = ?1 AND first_points IS NULL ORDER BY game IS NULL, id";
    let mut in_play = BTreeMap::<PersonId, usize>::new();
    for (fixture, first, second, has_begun) in sql.rows::<(i64, PersonId, PersonId, bool)>(query, [league])? {
        let has_room = [first, second].iter().all(|player| in_play.get(player) < Some(&MOST_GAMES_AT_ONCE));
        if has_begun || has_room && start_or_forfeit(change, league, fixture, [first, second])? {
            [first, second].into_iter().for_each(|player| *in_play.entry(player).or_default() += 1);
        }
    }
    if sql.count("SELECT count(*) FROM fixtures WHERE league = ?1 AND first_points IS NULL", [league])? == 0 {
        let name = sql.value::<Name>("SELECT name FROM leagues WHERE id = ?1", [league])?;
        change.news.log.extend(name.map(|name| format!("the league {name} is over")));
    }
    change.news.is_public = true;
    Ok(())
}

/// Gives whether a game has begun.
fn start_or_forfeit(
    change: &mut Change<'_>,
    league: i64,
    fixture: i64,
    players: [PersonId; 2],
) -> Result<bool> {
    let sql = change.sql;
    let players = [members::with_id(sql, players[0])?, members::with_id(sql, players[1])?];
    let terms = sql
        .row::<(String, Pace, bool)>("SELECT record, pace, is_casual FROM leagues WHERE id = ?1", [league])?;
    let ([Some(first), Some(second)], Some((text, pace, is_casual))) = (&players, terms) else {
        let [first, second] = players.map(|member| member.map_or(0, |_| POINTS_FOR_A_WIN));
        sql.run(
            "UPDATE fixtures SET first_points = ?2, second_points = ?3 WHERE id = ?1",
            (fixture, first, second),
        )?;
        return Ok(false);
    };
    let draft = Record::parse(text.as_bytes()).map_err(ClubError::from).and_then(|mut record| {
        (record.players, record.is_casual) = (vec![first.name.player(), second.name.player()], is_casual);
        Draft::new(sql, &record, Some(pace))
    });
    let mut draft = match draft {
        // The game that has just ended must be stored all the same.
        Err(ClubError::Rules(reason)) => {
            change
                .news
                .log
                .push(format!("a league's next game cannot start, since its terms are damaged: {reason}"));
            return Ok(false);
        }
        draft => draft?,
    };
    draft.league = Some(league);
    let challenge = draft.insert(change, change.now)?;
    sql.run("UPDATE fixtures SET game = ?2 WHERE id = ?1", (fixture, challenge.number))?;
    games::start(change, challenge).map(|_| true)
}

/// The latest so many, the newest first.
pub(super) fn latest(sql: &Connection, most: u32) -> Result<Vec<League>> {
    let leagues = sql.rows("SELECT id, name, terms FROM leagues ORDER BY id DESC LIMIT ?1", [most])?;
    leagues.into_iter().map(|league| read(sql, league)).collect()
}

pub(super) fn named(sql: &Connection, name: &str) -> Result<League> {
    let league = sql.row("SELECT id, name, terms FROM leagues WHERE name_key = ?1", [key_of(name)])?;
    read(sql, league.ok_or_else(|| ClubError::NoSuchLeague(name.into()))?)
}

fn read(sql: &Connection, (league, name, terms): (i64, Name, String)) -> Result<League> {
    let query = "SELECT first, second, first_points, second_points FROM fixtures WHERE league = ?1";
    let fixtures = sql.rows::<(PersonId, PersonId, Option<u32>, Option<u32>)>(query, [league])?;
    // Each player has the first seat once against each other.
    let query = "SELECT id, name FROM members WHERE id IN (SELECT first FROM fixtures WHERE league = ?1)";
    let placing =
        |(id, name)| (id, Placing { rank: 0, name, points: 0, tie_break: 0.0, tally: Tally::default() });
    let mut placings: BTreeMap<PersonId, Placing> =
        sql.rows(query, [league])?.into_iter().map(placing).collect();
    let decided = fixtures
        .iter()
        .filter_map(|&(first, second, one, other)| Some([(first, second, one?), (second, first, other?)]));
    let results = Vec::from_iter(decided.flatten());
    for &(player, _, points) in &results {
        placings.entry(player).and_modify(|placing| {
            placing.points += points;
            placing.tally.count(match points {
                0 => Outcome::Lost,
                POINTS_FOR_A_WIN => Outcome::Won,
                _ => Outcome::Drawn,
            });
        });
    }
    for &(player, opponent, points) in &results {
        let share = (points * placings.get(&opponent).map_or(0, |opponent| opponent.points)) as f32
            / POINTS_FOR_A_WIN as f32;
        placings.entry(player).and_modify(|placing| placing.tie_break += share);
    }
    let (mut table, merit) = (Vec::from_iter(placings.into_values()), |placing: &Placing| {
        Reverse((placing.points, (2.0 * placing.tie_break) as u32))
    });
    table.sort_by_key(|placing| (merit(placing), placing.name.clone()));
    let merits = Vec::from_iter(table.iter().map(merit));
    table
        .iter_mut()
        .for_each(|placing| placing.rank = 1 + merits.partition_point(|&other| other < merit(placing)));
    Ok(League { name, terms, games: fixtures.len(), games_left: fixtures.len() - results.len() / 2, table })
}

impl League {
    /// Such as "5 of 12 games played" or "won by Ada".
    pub(crate) fn progress(&self) -> String {
        let winners = self.table.iter().filter(|placing| placing.rank == 1).map(|placing| &placing.name);
        match self.games_left {
            0 => format!("won by {}", list(winners)),
            left => format!("{} of {} games played", self.games - left, self.games),
        }
    }

    /// All of it, as whole lines.
    pub(crate) fn describe(&self) -> String {
        let table = String::from_iter(self.lines(usize::MAX).into_iter().map(|line| line + "\n"));
        format!("{}: {}; {}.\n{table}", self.name, self.terms, self.progress())
    }

    /// Its table under a line of headings, in so many columns.
    pub(crate) fn lines(&self, width: usize) -> Vec<String> {
        let line = |name: String, [points, won, drawn, lost, tie_break]: [String; 5]| match width {
            56.. => format!("{}{points:>7}{won:>4}{drawn:>6}{lost:>5}{tie_break:>10}", pad(&name, 24)),
            _ => format!("{}{points:>7}{won:>4}{drawn:>6}{lost:>5}", pad(&name, width.saturating_sub(22))),
        };
        let rows = self.table.iter().map(|Placing { rank, name, points, tie_break, tally }| {
            let figures: [&dyn ToString; 5] = [points, &tally.won, &tally.drawn, &tally.lost, tie_break];
            line(format!("{rank:>2} {name}"), figures.map(ToString::to_string))
        });
        [line(String::new(), ["Points", "Won", "Drawn", "Lost", "Tie-break"].map(String::from))]
            .into_iter()
            .chain(rows)
            .collect()
    }
}
