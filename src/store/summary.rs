//! What the list of saved games says of each, and of each player.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{FileError, RecordFile};
use crate::game::{Status, Words};
use crate::games::{GameKind, with_game};
use crate::session::Session;
use crate::text::printable;

/// Wins, draws and losses.
pub(crate) type Tally = [u32; 3];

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
    /// What the game adds to each named player's tally.
    tallies: Vec<(String, Tally)>,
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
        let summary = with_game!(kind, G => file.record.open::<G>().map(|(game, notes)| Self::of(kind, &game, notes.date)));
        summary.map_err(|error| file.blame(&error))
    }

    fn of<G: Words>(kind: GameKind, session: &Session<G>, date: Option<String>) -> Self {
        let status = session.result();
        let name = |seat| session.player(seat).title().unwrap_or_else(|| G::seat_name(seat).into());
        let tally = |seat| match status {
            Status::ToMove(_) => [0, 0, 0],
            Status::Won(winners) if winners.contains(seat) => [1, 0, 0],
            Status::Drawn => [0, 1, 0],
            Status::Won(_) => [0, 0, 1],
        };
        Self {
            kind,
            players: session.seats().map(name).collect::<Vec<_>>().join(" v "),
            date: printable(&date.unwrap_or_default()),
            moves: session.turns().len(),
            result: if status.is_over() { Session::<G>::short_verdict(status) } else { "Unfinished".into() },
            tallies: session
                .seats()
                .filter_map(|seat| Some((session.player(seat).title()?, tally(seat))))
                .collect(),
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Standings(BTreeMap<String, Tally>);

impl Standings {
    pub(crate) fn count(&mut self, entries: &[Entry]) {
        for (name, tally) in
            entries.iter().flat_map(|entry| &entry.summary).flat_map(|summary| &summary.tallies)
        {
            let total = self.0.entry(name.clone()).or_default();
            total.iter_mut().zip(tally).for_each(|(total, more)| *total += more);
        }
    }

    /// The players of `first`, then the others, each by their wins.
    pub(crate) fn ranked(&self, first: Option<&Summary>) -> Vec<(&str, Tally)> {
        let plays_in_it =
            |name| first.is_some_and(|game| game.tallies.iter().any(|(player, _)| player == name));
        let mut ranked: Vec<_> = self.0.iter().map(|(name, &tally)| (name.as_str(), tally)).collect();
        ranked.sort_by_key(|&(name, [won, ..])| Reverse((plays_in_it(name), won)));
        ranked
    }
}
