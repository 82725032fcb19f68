//! A record read from a file.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use super::{FileError, Home};
use crate::game::{Notation, Options};
use crate::record::{self, Record, RecordError};
use crate::session::Session;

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

pub(super) fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    record::read_limited(file, Some(length))
}
