//! What the list of saved games says of each, and of each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{FileError, GameResult, OpenGame, Outcome, RecordFile, SavedGames, SavedId};
use crate::games::GameKind;
use crate::record::Record;
use crate::rules::{Seat, Status};
use crate::session::{Departure, Ending, Fairness, Player, Session, Unrated, lone_person};
use crate::text::printable;

/// An ordinary game replays in a thousandth of this. One that needs longer must not hold up the rest.
const QUICK_REPLAY: Duration = Duration::from_millis(15);

/// One player's games.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Tally {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

impl Tally {
    pub(crate) const fn count(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Won => self.won += 1,
            Outcome::Drawn => self.drawn += 1,
            Outcome::Lost => self.lost += 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) id: SavedId,
    pub(crate) summary: Result<Summary, FileError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// The game's title and its setup.
    pub(crate) variant: String,
    kind: GameKind,
    players: Vec<Player>,
    pub(crate) date: String,
    /// `None` while a long replay is still to be done.
    pub(crate) outcome: Option<Conclusion>,
    /// For its one person, if it is a finished game against the computer.
    pub(crate) result: Option<GameResult>,
    pub(crate) fairness: Fairness,
    claims_a_result: bool,
}

/// What only a replay tells.
#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    pub(crate) moves: usize,
    /// In a few words.
    result: String,
    /// The same for a narrow list, if that is any shorter.
    brief_result: Option<String>,
    status: Status,
    is_only_analysis: bool,
}

impl Entry {
    /// Replays every record that is quick, since nothing less shows that one is whole.
    pub(crate) fn read_all(games: &dyn SavedGames, ids: &[SavedId]) -> Vec<Self> {
        let entry = |id: &SavedId| Self {
            id: id.clone(),
            summary: games.read(id).and_then(|file| Summary::read(&file)),
        };
        ids.par_iter().map(entry).collect()
    }
}

impl Summary {
    pub(super) fn read(file: &RecordFile) -> Result<Self, FileError> {
        let (start, mut is_slow) = (Instant::now(), false);
        let watch = &mut |_| {
            is_slow = start.elapsed() > QUICK_REPLAY;
            if is_slow { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match file.open_watched(watch) {
            Ok(game) => Ok(Self::of(&file.record, Some(&game))),
            Err(_) if is_slow => Ok(Self::of(&file.record, None)),
            Err(error) => Err(error),
        }
    }

    pub(crate) fn of(record: &Record, game: Option<&OpenGame>) -> Self {
        let session = game.map(|game| &game.session);
        let unnamed = vec![Player::Someone; record.options.seats().unwrap_or(2)];
        let players = session
            .map_or(if record.players.is_empty() { &unnamed[..] } else { &record.players }, Session::players);

        Self {
            variant: session.map_or(record.kind.title().into(), |session| session.setup().name_variant()),
            result: game.and_then(|game| GameResult::of(&game.session, &game.notes)),
            fairness: session.map(Session::fairness).unwrap_or_default(),
            kind: record.kind,
            players: players.to_vec(),
            date: printable(record.date.as_deref().unwrap_or_default()),
            outcome: session.map(Conclusion::of),
            claims_a_result: record.claims_a_result(),
        }
    }

    /// Who played, as `Ada v Computer 3`. With `is_brief`, computers get their short names.
    pub(crate) fn describe_players(&self, is_brief: bool) -> String {
        let name = |(seat, player): (Seat, &Player)| match player.level().filter(|_| is_brief) {
            Some(level) => level.short_title(),
            None => self.title_of(seat).unwrap_or_else(|| self.kind.seat_name(seat).into()),
        };
        Vec::from_iter(Seat::ALL.into_iter().zip(&self.players).map(name)).join(" v ")
    }

    /// The players who get a tally: those with a name or a level, and "You".
    fn titled(&self) -> impl Iterator<Item = (Seat, String)> {
        Seat::first(self.players.len()).filter_map(|seat| Some((seat, self.title_of(seat)?)))
    }

    fn title_of(&self, seat: Seat) -> Option<String> {
        let is_you =
            || lone_person(&self.players) == Some(seat) && self.fairness.unrated != Some(Unrated::Guest);
        self.players[seat.index()].title().or_else(|| is_you().then(|| "You".into()))
    }

    /// A long record is taken at its word.
    pub(super) fn is_unfinished(&self) -> bool {
        self.outcome
            .as_ref()
            .map_or(!self.claims_a_result, |outcome| !outcome.status.is_over() && !outcome.is_only_analysis)
    }
}

impl Conclusion {
    pub(crate) fn result(&self, is_brief: bool) -> &str {
        self.brief_result.as_ref().filter(|_| is_brief).unwrap_or(&self.result)
    }

    fn of(session: &Session) -> Self {
        let status = session.status();
        let result = match session.ending() {
            Some(Ending::Agreed) => "Draw agreed".into(),
            Some(Ending::Left(seat, Departure::Timeout)) => {
                format!("{} out of time", session.kind().seat_name(seat))
            }
            Some(Ending::Left(seat, departure)) => format!("{} {departure}", session.kind().seat_name(seat)),
            None if session.is_only_analysis() => "Analysis".into(),
            None if status.is_over() => session.text(&status.short_verdict()),
            None => "Unfinished".into(),
        };

        let winner =
            Some(status.winners()).filter(|winners| winners.len() == 1 && session.ending().is_none());
        let computer = winner.and_then(|winners| session.player(winners.into_iter().next()?).level());
        Self {
            moves: session.turns().len(),
            brief_result: computer.map(|level| level.short_title() + " wins"),
            result,
            status,
            is_only_analysis: session.is_only_analysis(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Standings(BTreeMap<String, Tally>);

impl Standings {
    pub(crate) fn count(&mut self, entries: &[Entry]) {
        for summary in entries.iter().flat_map(|entry| &entry.summary) {
            for (seat, name) in summary.titled() {
                let tally = self.0.entry(name).or_default();
                if let Some(outcome) = summary.outcome.as_ref().and_then(|end| Outcome::of(end.status, seat))
                {
                    tally.count(outcome);
                }
            }
        }
    }

    /// The players of `first`, then the others, each by their wins.
    pub(crate) fn ranked(&self, first: Option<&Summary>) -> Vec<(&str, Tally)> {
        let plays_in_it =
            |name: &str| first.is_some_and(|game| game.titled().any(|(_, player)| player == name));
        let mut ranked: Vec<_> = self.0.iter().map(|(name, &tally)| (name.as_str(), tally)).collect();
        ranked.sort_by_key(|&(name, tally)| Reverse((plays_in_it(name), tally.won)));
        ranked
    }
}
