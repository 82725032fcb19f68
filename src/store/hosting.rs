//! What a host keeps beside the records, which never hold an address or a code: its key, and its invitations.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::file_shelf::Header;
use super::folders::hosting_folder;
use super::{Existing, FileError, atomic, read_ordinary_file};
use crate::table::Snapshot;

/// Format 2 added what the table remembers. A file of format 1 is read as having nothing to remember.
const FORMAT: u32 = 2;

/// All that is needed to host a game again, as it was.
#[derive(Clone, Debug, Deserialize, Eq, PartialEq, Serialize)]
pub(crate) struct HostedGame {
    pub(crate) record: PathBuf,
    pub(crate) listen: SocketAddr,
    pub(crate) coach: bool,
    /// By seat, the code of each that is a guest's.
    pub(crate) seats: Vec<Option<String>>,
    pub(crate) watch: String,
    #[serde(default)]
    pub(crate) table: Snapshot,
}

#[derive(Serialize)]
struct HostedGameFile {
    format: u32,
    #[serde(flatten)]
    game: HostedGame,
}

#[derive(Clone, Debug)]
pub(crate) struct HostingFolder(PathBuf);

impl HostingFolder {
    /// `None` for a user with no home.
    pub(crate) fn locate() -> Option<Self> {
        hosting_folder().map(Self)
    }

    /// A club keeps its key in a folder of its own.
    pub(crate) const fn at(folder: PathBuf) -> Self {
        Self(folder)
    }

    /// The host's key and its file. It is made the first time, and of two made at once, one is kept for both.
    pub(crate) fn key(
        &self,
        make: impl FnOnce() -> io::Result<String>,
    ) -> Result<(Vec<u8>, PathBuf), FileError> {
        let path = self.0.join("host-key");
        let read = || {
            if path.symlink_metadata().is_err() {
                match atomic::write_secret(&path, &make()?, Existing::Keep) {
                    Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                    _ => {}
                }
            }
            read_ordinary_file(&path)
        };
        Ok((read().map_err(|error| FileError::io(&path, &error))?, path))
    }

    /// A name for a new table's file.
    pub(crate) fn new_path(&self) -> PathBuf {
        self.0.join(format!("table-{:016x}.json", fastrand::u64(..)))
    }

    /// The file of the table that a record was last hosted at, and what it says.
    pub(crate) fn table_of(&self, record: &Path) -> Option<(PathBuf, HostedGame)> {
        let (record, paths) = (fs::canonicalize(record).ok()?, self.paths().ok()?);
        let mut tables =
            paths.into_iter().filter_map(|path| HostedGame::read(&path).ok().map(|game| (path, game)));
        tables.find(|(_, game)| fs::canonicalize(&game.record).is_ok_and(|own| own == record))
    }

    /// Each table's file, the latest first.
    pub(crate) fn paths(&self) -> Result<Vec<PathBuf>, FileError> {
        let entries = match fs::read_dir(&self.0).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            entries => entries.map_err(|error| FileError::io(&self.0, &error))?,
        };
        let mut paths: Vec<_> = entries.iter().map(fs::DirEntry::path).collect();
        paths.retain(|path| path.extension().is_some_and(|extension| extension == "json"));
        paths.sort_by_cached_key(|path| Reverse(fs::metadata(path).and_then(|file| file.modified()).ok()));
        Ok(paths)
    }
}

impl HostedGame {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_ordinary_file(path).map_err(|error| FileError::io(path, &error))?;
        let damaged = |error| FileError::content(path, error);
        match serde_json::from_slice(&bytes).map_err(damaged)? {
            Header { format: 1..=FORMAT } => serde_json::from_slice(&bytes).map_err(damaged),
            _ => Err(FileError::too_new(path)),
        }
    }

    pub(crate) fn write(&self, path: &Path) -> Result<(), FileError> {
        let text = serde_json::to_string_pretty(&HostedGameFile { format: FORMAT, game: self.clone() });
        let text = text.map_err(|error| FileError::content(&self.record, error))?;
        atomic::write_secret(path, &(text + "\n"), Existing::Replace)
            .map_err(|error| FileError::io(path, &error))
    }
}
