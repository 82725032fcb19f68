//! Saved games and settings on disk.

mod atomic;
mod autosave;
mod library;
mod settings;
mod summary;
#[cfg(test)]
mod tests;
mod toml_file;

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub(crate) use atomic::Existing;
pub(crate) use autosave::{Autosave, Home, SaveNews};
pub(crate) use library::Library;
pub(crate) use settings::{Binding, Settings, Speed};
pub(crate) use summary::{Entry, Standings};
pub(crate) use toml_file::TomlFile;

use crate::game::{Notation, Options};
use crate::record::{self, Record, RecordError};
use crate::session::Session;
use crate::text::{printable, printable_path};

const FOLDER_NAME: &str = "topsy-turvy";

/// What is wrong with a file, in one line that starts with its name.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FileError(String);

impl FileError {
    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self(format!("{}: {}", printable_path(path), describe(error)))
    }

    fn record(path: &Path, error: &RecordError) -> Self {
        Self(format!("{}: {error}", printable_path(path)))
    }
}

/// The system's words for an error, without its number or the name of a temporary file.
fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    let words = printable(text.split(" (os error").next().unwrap_or_default());
    words.char_indices().map(|(index, c)| if index == 0 { c.to_ascii_lowercase() } else { c }).collect()
}

/// A record with the bytes it was read from.
#[derive(Clone, Debug)]
pub(crate) struct RecordFile {
    pub(crate) path: PathBuf,
    pub(crate) record: Record,
    bytes: Vec<u8>,
}

impl RecordFile {
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, read_bytes(path))
    }

    /// For a source that is not a file, under the name that errors give it.
    pub(crate) fn read_from(name: &str, source: impl io::Read) -> Result<Self, FileError> {
        Self::parse(Path::new(name), record::read_limited(source, None))
    }

    /// Where playing on from this record saves.
    pub(crate) fn home(&self) -> Home {
        Home::Opened { path: self.path.clone(), bytes: self.bytes.clone() }
    }

    /// Adds options that a record cannot hold, such as the storage.
    pub(crate) fn with_options(mut self, options: Options) -> Self {
        self.record.options = self.record.options.overridden_by(options);
        self
    }

    pub(crate) fn open<G: Notation>(&self) -> Result<Session<G>, FileError> {
        self.record.open().map(|(session, _)| session).map_err(|error| self.blame(&error))
    }

    pub(crate) fn blame(&self, error: &RecordError) -> FileError {
        FileError::record(&self.path, error)
    }

    fn parse(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, FileError> {
        let bytes = bytes.map_err(|error| FileError::io(path, &error))?;
        let record = Record::parse(&bytes).map_err(|error| FileError::record(path, &error))?;
        Ok(Self { path: path.to_owned(), record, bytes })
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    record::read_limited(file, Some(length))
}

/// The XDG folders on Linux and macOS, as is usual for terminal programs, and AppData on Windows.
fn platform_folders() -> Option<impl BaseStrategy> {
    etcetera::choose_base_strategy().ok().filter(|folders| folders.home_dir().is_absolute())
}

/// Holds the settings file and the user's own themes.
pub(crate) fn config_folder() -> Option<PathBuf> {
    Some(platform_folders()?.config_dir().join(FOLDER_NAME))
}
