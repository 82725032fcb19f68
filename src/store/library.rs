//! The folder of saved games.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::folders::{create_private, games_folder};
use super::{Existing, FileError, RecordFile, SavedGames, SavedId, atomic};

#[derive(Clone, Debug)]
pub(crate) struct Library {
    folder: PathBuf,
}

impl Library {
    /// `None` for a user with no home.
    pub(crate) fn locate() -> Option<Self> {
        games_folder().map(Self::at)
    }

    pub(crate) fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// Makes the folder, and checks that it can be written in.
    pub(crate) fn prepare(&self) -> Result<(), FileError> {
        let written = fs::create_dir_all(&self.folder).and_then(|()| tempfile::tempfile_in(&self.folder));
        written.map(drop).map_err(|error| FileError::io(&self.folder, &error))
    }

    /// Every file but drafts and other hidden ones, the most recently played first.
    pub(crate) fn paths(&self) -> Result<Vec<PathBuf>, FileError> {
        let entries = match fs::read_dir(&self.folder).and_then(Iterator::collect::<io::Result<Vec<_>>>) {
            Err(error) if error.kind() == ErrorKind::NotFound && !self.folder.is_symlink() => Vec::new(),
            entries => entries.map_err(|error| FileError::io(&self.folder, &error))?,
        };
        let visible =
            entries.par_iter().filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        // One that cannot be looked at is listed too, so that reading it says why.
        let dated = |entry: &fs::DirEntry| {
            let (path, own) = (entry.path(), entry.metadata().ok());
            let target = own.as_ref().filter(|own| own.is_symlink()).and_then(|_| fs::metadata(&path).ok());
            let metadata = target.or(own);
            let is_listed = metadata.as_ref().is_none_or(|file| file.is_file() || file.is_symlink());
            is_listed.then(|| Reverse((metadata.and_then(|file| file.modified().ok()), path)))
        };
        let mut files: Vec<_> = visible.filter_map(dated).collect();
        files.sort_unstable();
        Ok(files.into_iter().map(|Reverse((_, path))| path).collect())
    }

    /// Whether a file belongs here, and the folder has been removed from under it.
    pub(super) fn has_lost(&self, path: &Path) -> bool {
        !self.folder.exists()
            && std::path::absolute(path).is_ok_and(|path| path.parent() == Some(&self.folder))
    }

    pub(super) fn create_folder(&self) -> io::Result<()> {
        create_private(&self.folder)
    }

    /// Writes a record under a name that no other file has, whoever else is writing.
    pub(super) fn add(&self, game: &str, text: &str) -> io::Result<PathBuf> {
        self.create_folder()?;
        let stem = format!("{}-{game}", crate::time::local_now().strftime("%Y-%m-%d-%H%M%S"));
        let names = (0..100).map(|_| format!("{stem}-{:06x}.txt", fastrand::u32(..1 << 24)));
        for path in [format!("{stem}.txt")].into_iter().chain(names).map(|name| self.folder.join(name)) {
            match atomic::write(&path, text, Existing::Keep) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                result => return result.map(|()| path),
            }
        }
        Err(ErrorKind::AlreadyExists.into())
    }
}

impl SavedGames for Library {
    fn list(&self) -> Result<Vec<SavedId>, FileError> {
        Ok(self.paths()?.into_iter().map(SavedId).collect())
    }

    fn read(&self, SavedId(path): &SavedId) -> Result<RecordFile, FileError> {
        // The list has only ordinary files, so the slower look is needed only to explain a failure.
        RecordFile::read(path).or_else(|_| RecordFile::read_saved(path))
    }

    fn delete(&self, SavedId(path): &SavedId) -> Result<(), FileError> {
        fs::remove_file(path).map_err(|error| FileError::io(path, &error))
    }

    fn is_lasting(&self) -> bool {
        true
    }
}
