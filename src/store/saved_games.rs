//! A person's saved games, wherever they are kept.

use std::fmt;
use std::path::{Path, PathBuf};

use super::{FileError, RecordFile, Summary};
use crate::text::printable_name;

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

    /// Whether there is a game worth a reminder. It looks for as long as `go_on` says so.
    fn has_unfinished(&self, go_on: &dyn Fn() -> bool) -> bool {
        let ids = self.list().into_iter().flatten().take_while(|_| go_on());
        ids.filter_map(|id| Summary::read(&self.read(&id).ok()?).ok()).any(|game| game.is_unfinished())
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
