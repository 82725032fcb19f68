//! A person's saved games, wherever they are kept.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{Entry, FileError, RecordFile, Summary};
use crate::text::printable_name;

/// A game that lies under so many later ones has been given up.
const MOST_TO_LOOK_THROUGH: usize = 100;

/// Names one saved game. It displays as a name that its owner can recognise.
#[derive(Clone, Debug, Eq, Hash, PartialEq)]
pub(crate) struct SavedId(pub(super) PathBuf);

/// Lists, reads and deletes saved games. A table saves its own.
pub(crate) trait SavedGames: Send + Sync {
    /// All of them, the most recently played first.
    fn list(&self) -> Result<Vec<SavedId>, FileError>;

    fn read(&self, id: &SavedId) -> Result<RecordFile, FileError>;

    fn delete(&self, id: &SavedId) -> Result<(), FileError>;

    /// Whether games are kept at all.
    fn is_lasting(&self) -> bool;

    /// The latest game that could be played on, if it is among the last few.
    fn latest_unfinished(&self) -> Option<Entry> {
        self.list().into_iter().flatten().take(MOST_TO_LOOK_THROUGH).find_map(|id| {
            let summary = Summary::read(&self.read(&id).ok()?).ok().filter(Summary::is_unfinished)?;
            Some(Entry { id, summary: Ok(summary) })
        })
    }
}

/// The saved games of someone who has no files.
pub(crate) struct NoSavedGames;

impl SavedGames for NoSavedGames {
    fn list(&self) -> Result<Vec<SavedId>, FileError> {
        Ok(Vec::new())
    }

    fn read(&self, id: &SavedId) -> Result<RecordFile, FileError> {
        Err(FileError::content(&id.0, "no games are kept here"))
    }

    fn delete(&self, id: &SavedId) -> Result<(), FileError> {
        self.read(id).map(drop)
    }

    fn is_lasting(&self) -> bool {
        false
    }
}

impl SavedId {
    pub(super) fn of_file(path: &Path) -> Self {
        Self(path.to_owned())
    }

    /// Whether both name one game, even by different ways.
    pub(crate) fn is_same_game(&self, other: &Self) -> bool {
        self.0.canonicalize().is_ok_and(|own| other.0.canonicalize().is_ok_and(|other| own == other))
    }
}

impl fmt::Display for SavedId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&printable_name(&self.0))
    }
}
