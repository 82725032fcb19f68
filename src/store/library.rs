//! The folder of saved games.

use std::cmp::Reverse;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::folders::games_folder;
use super::{Existing, RecordFile, atomic};
use crate::games::with_game;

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

    /// Every file but drafts and other hidden ones, the most recently played first.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        let entries = fs::read_dir(&self.folder).into_iter().flatten().flatten();
        let visible = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
        let dated = |path: PathBuf| {
            let metadata = fs::metadata(&path).ok().filter(fs::Metadata::is_file)?;
            Some(Reverse((metadata.modified().ok(), path)))
        };
        let mut files: Vec<_> = visible.filter_map(|entry| dated(entry.path())).collect();
        files.sort_unstable();
        files.into_iter().map(|Reverse((_, path))| path).collect()
    }

    /// The most recently played game that can go on, of those in `paths`.
    pub(crate) fn first_unfinished(paths: impl IntoIterator<Item = PathBuf>) -> Option<RecordFile> {
        let can_go_on = |file: &RecordFile| {
            let result = with_game!(file.record.kind, G => file.open::<G>().map(|game| game.result()));
            result.is_ok_and(|result| !result.is_over())
        };
        paths.into_iter().filter_map(|path| RecordFile::read(&path).ok()).find(can_go_on)
    }

    /// Writes a record under a name that no other file has, whoever else is writing.
    pub(super) fn add(&self, game: &str, text: &str) -> io::Result<PathBuf> {
        fs::create_dir_all(&self.folder)?;
        let stem = format!("{}-{game}", jiff::ZonedDateTime::now().strftime("%Y-%m-%d-%H%M%S"));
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
