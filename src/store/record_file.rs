//! A record read from a file.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::{FileError, Home};
use crate::record::{self, Notes, OnProgress, Record, RecordError};
use crate::rules::{Numbering, Options};
use crate::session::Session;

/// A record with the bytes it was read from.
#[derive(Clone, Debug)]
pub(crate) struct RecordFile {
    pub(crate) path: PathBuf,
    pub(crate) record: Record,
    bytes: Vec<u8>,
}

/// A game that has been replayed, and is ready for a table.
#[derive(Clone)]
pub(crate) struct OpenGame {
    pub(crate) record: Record,
    pub(crate) session: Session,
    pub(crate) notes: Notes,
    pub(crate) home: Home,
}

impl OpenGame {
    /// A game with no file yet. It gets one among the saved games once something is added to it.
    pub(crate) fn unsaved(session: Session) -> Self {
        let record = Record::new(session.kind(), session.setup().options(), session.players().to_vec(), None);
        Self { record, session, notes: Notes::default(), home: Home::SavedGames }
    }

    /// Whether its moves come from anywhere but a file of its own, which would say how they were played.
    pub(crate) const fn has_given_moves(&self) -> bool {
        !matches!(self.home, Home::Opened { .. })
    }

    /// For a record that is too short to be worth watching.
    pub(crate) fn new(record: &Record, home: Home) -> Result<Self, RecordError> {
        Self::watched(record, home, &mut |_| std::ops::ControlFlow::Continue(()))
    }

    pub(crate) fn watched(
        record: &Record,
        home: Home,
        progress: OnProgress<'_>,
    ) -> Result<Self, RecordError> {
        let (session, notes) = record.open_watched(progress)?;
        Ok(Self { record: record.clone(), session, notes, home })
    }
}

impl RecordFile {
    /// For a path that the program came across, and which therefore must not be waited on.
    pub(crate) fn read_saved(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, read_ordinary_file(path))
    }

    /// For a path that the user named, which may be a pipe.
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        Self::parse(path, read_bytes(path))
    }

    /// For a source that is not a file, under the name that errors give it.
    pub(crate) fn read_from(name: &str, source: impl io::Read) -> Result<Self, FileError> {
        Self::parse(Path::new(name), record::read_limited(source, None))
    }

    /// Adds options that a record cannot hold, such as the storage.
    pub(crate) fn with_options(mut self, options: Options) -> Self {
        self.record.options = self.record.options.overridden_by(options);
        self
    }

    /// For showing the game. The file's own key says how it is read.
    pub(crate) const fn with_numbering(mut self, numbering: Option<Numbering>) -> Self {
        self.record.numbering = numbering;
        self
    }

    /// Playing on from it saves to the same file.
    pub(crate) fn open_watched(&self, progress: OnProgress<'_>) -> Result<OpenGame, FileError> {
        let home = Home::Opened { path: self.path.clone(), bytes: self.bytes.clone() };
        OpenGame::watched(&self.record, home, progress).map_err(|error| FileError::record(&self.path, &error))
    }

    fn parse(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, FileError> {
        let bytes = bytes.map_err(|error| FileError::io(path, &error))?;
        let record = Record::parse(&bytes).map_err(|error| FileError::record(path, &error))?;
        Ok(Self { path: path.to_owned(), record, bytes })
    }
}

/// Refuses a pipe or a terminal, since opening one would wait for ever.
pub(super) fn check_ordinary(path: &Path) -> io::Result<()> {
    match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && path.is_symlink() => {
            Err(io::Error::other("it is a link to a file that is not there"))
        }
        Ok(metadata) if !metadata.is_file() && fs::canonicalize(path)? != Path::new("/dev/null") => {
            Err(io::Error::other("it is not an ordinary file"))
        }
        _ => Ok(()),
    }
}

pub(super) fn read_ordinary_file(path: &Path) -> io::Result<Vec<u8>> {
    check_ordinary(path).and_then(|()| read_bytes(path))
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    record::read_limited(file, Some(length))
}
