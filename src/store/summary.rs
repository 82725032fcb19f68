//! What the list of saved games says of each, and of each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{FileError, RecordFile};
use crate::game::{Seat, Status, Words};
use crate::games::{GameKind, with_game};
use crate::session::Session;
use crate::text::printable;

/// One player's games.
#[derive(Clone, Copy, Debug, Default, Eq, PartialEq)]
pub(crate) struct Tally {
    pub(crate) won: u32,
    pub(crate) drawn: u32,
    pub(crate) lost: u32,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    pub(crate) summary: Result<Summary, FileError>,
}

#[derive(Clone, Debug)]
pub(crate) struct Summary {
    pub(crate) kind: GameKind,
    pub(crate) players: String,
    pub(crate) date: String,
    pub(crate) moves: usize,
    pub(crate) result: String,
    status: Status,
    /// Those with a name or a level, who are the ones that get a tally.
    titled: Vec<(Seat, String)>,
}

impl Entry {
    /// Replays every record, since nothing less shows that one is whole.
    pub(crate) fn read_all(paths: &[PathBuf]) -> Vec<Self> {
        paths.par_iter().map(|path| Self { path: path.clone(), summary: Summary::read(path) }).collect()
    }
}

impl Summary {
    fn read(path: &Path) -> Result<Self, FileError> {
        let file = RecordFile::read(path)?;
        let kind = file.record.kind;
        with_game!(kind, G => {
            let (session, notes) = file.record.open::<G>().map_err(|error| file.blame(&error))?;
            Ok(Self::of(kind, &session, notes.date))
        })
    }

    fn of<G: Words>(kind: GameKind, session: &Session<G>, date: Option<String>) -> Self {
        let status = session.result();
        let name = |seat| session.player(seat).title().unwrap_or_else(|| G::seat_name(seat).into());
        Self {
            kind,
            players: session.seats().map(name).collect::<Vec<_>>().join(" v "),
            date: printable(&date.unwrap_or_default()),
            moves: session.turns().len(),
            result: if status.is_over() { Session::<G>::short_verdict(status) } else { "Unfinished".into() },
            status,
            titled: session.seats().filter_map(|seat| Some((seat, session.player(seat).title()?))).collect(),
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
                match summary.status {
                    Status::ToMove(_) => {}
                    Status::Won(winners) if winners.contains(*seat) => tally.won += 1,
                    Status::Won(_) => tally.lost += 1,
                    Status::Drawn => tally.drawn += 1,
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
