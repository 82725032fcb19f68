//! What the list of saved games says of each, and of each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::{FileError, RecordFile};
use super::{GameResult, OpenGame, Outcome};
use crate::games::with_game;
use crate::record::Record;
use crate::rules::{Seat, Status, Words};
use crate::session::lone_person;
use crate::session::{Departure, Ending, Player, Session};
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
    pub(crate) path: PathBuf,
    pub(crate) summary: Result<Summary, FileError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    /// The game's title and its setup.
    pub(crate) variant: String,
    pub(crate) players: String,
    pub(crate) date: String,
    /// `None` while a long replay is still to be done.
    pub(crate) outcome: Option<Conclusion>,
    /// For its one person, if it is a finished game against the computer.
    pub(crate) result: Option<GameResult>,
    pub(crate) is_assisted: bool,
    claims_a_result: bool,
    /// Those with a name or a level, and "You", who are the ones that get a tally.
    titled: Vec<(Seat, String)>,
}

/// What only a replay tells.
#[derive(Clone, Debug)]
pub(crate) struct Conclusion {
    pub(crate) moves: usize,
    /// In a few words.
    pub(crate) result: String,
    /// How a finished game ended, as a sentence.
    pub(crate) ending: Option<String>,
    status: Status,
    is_only_analysis: bool,
}

impl Entry {
    /// Replays every record that is quick, since nothing less shows that one is whole.
    pub(crate) fn read_all(paths: &[PathBuf]) -> Vec<Self> {
        paths.par_iter().map(|path| Self { path: path.clone(), summary: Summary::read(path) }).collect()
    }
}

impl Summary {
    pub(super) fn read(path: &Path) -> Result<Self, FileError> {
        let (file, start, mut is_slow) = (RecordFile::read_saved(path)?, Instant::now(), false);
        let watch = &mut |_| {
            is_slow = start.elapsed() > QUICK_REPLAY;
            if is_slow { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        with_game!(file.record.kind, G => match file.open_watched::<G>(watch) {
            Ok(game) => Ok(Self::of(&file.record, Some(&game))),
            Err(_) if is_slow => Ok(Self::of::<G>(&file.record, None)),
            Err(error) => Err(error),
        })
    }

    pub(crate) fn of<G: Words>(record: &Record, game: Option<&OpenGame<G>>) -> Self {
        let session = game.map(|game| &game.session);
        let unnamed = vec![Player::Someone; record.options.seats().unwrap_or(2)];
        let players = session
            .map_or(if record.players.is_empty() { &unnamed[..] } else { &record.players }, Session::players);
        let you = |seat| (lone_person(players) == Some(seat)).then(|| "You".to_owned());
        let seated = || {
            Seat::ALL
                .into_iter()
                .zip(players)
                .map(|(seat, player)| (seat, player.title().or_else(|| you(seat))))
        };
        let names: Vec<_> =
            seated().map(|(seat, title)| title.unwrap_or_else(|| G::seat_name(seat).into())).collect();
        Self {
            variant: session.map_or(G::TITLE.into(), |session| G::name_variant(session.setup())),
            result: game.and_then(|game| GameResult::of(&game.session, &game.notes)),
            is_assisted: game.is_some_and(|game| game.notes.is_assisted()),
            players: names.join(" v "),
            date: printable(record.date.as_deref().unwrap_or_default()),
            outcome: session.map(Conclusion::of),
            claims_a_result: record.claims_a_result(),
            titled: seated().filter_map(|(seat, title)| Some((seat, title?))).collect(),
        }
    }

    /// A long record is taken at its word.
    pub(super) fn is_unfinished(&self) -> bool {
        self.outcome
            .as_ref()
            .map_or(!self.claims_a_result, |outcome| !outcome.status.is_over() && !outcome.is_only_analysis)
    }
}

impl Conclusion {
    fn of<G: Words>(session: &Session<G>) -> Self {
        let status = session.status();
        let result = match session.ending() {
            Some(Ending::Agreed) => "Draw agreed".into(),
            Some(Ending::Left(seat, Departure::Timeout)) => format!("{} out of time", G::seat_name(seat)),
            Some(Ending::Left(seat, departure)) => format!("{} {departure}", G::seat_name(seat)),
            None if session.is_only_analysis() => "Analysis".into(),
            None if status.is_over() => Session::<G>::short_verdict(status),
            None => "Unfinished".into(),
        };
        let ending = session.reason().map(|reason| format!("{}: {reason}.", session.verdict(status)));
        Self {
            moves: session.turns().len(),
            result,
            ending,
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
            for (seat, name) in &summary.titled {
                let tally = self.0.entry(name.clone()).or_default();
                if let Some(outcome) = summary.outcome.as_ref().and_then(|end| Outcome::of(end.status, *seat))
                {
                    tally.count(outcome);
                }
            }
        }
    }

    /// The players of `first`, then the others, each by their wins.
    pub(crate) fn ranked(&self, first: Option<&Summary>) -> Vec<(&str, Tally)> {
        let plays_in_it =
            |name| first.is_some_and(|game| game.titled.iter().any(|(_, player)| player == name));
        let mut ranked: Vec<_> = self.0.iter().map(|(name, &tally)| (name.as_str(), tally)).collect();
        ranked.sort_by_key(|&(name, tally)| Reverse((plays_in_it(name), tally.won)));
        ranked
    }
}
