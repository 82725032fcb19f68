//! A person's progress or preferences as a JSON file beside the saved games.
//!
//! A file that cannot be read is never replaced. Changes made meanwhile wait in a second file, or in memory if that
//! cannot be written either, and are added to the first as soon as it can be used.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::atomic::{self, Existing};
use super::folders::create_private;
use super::record_file::check_ordinary;
use super::{FileError, Kept, Shelf};
use crate::job::lock;
use crate::record;

const FORMAT: u32 = 1;
/// Each failed try means that another copy of the program has just succeeded.
const MOST_TRIES: usize = 200;

/// The contents of one file.
pub(crate) trait Document: Clone + Default + DeserializeOwned + Send + Serialize {
    /// The file's name, without `.json`.
    const NAME: &str;

    /// Adds the changes that had to wait. Adding the same ones twice must do no more than adding them once.
    fn catch_up(&mut self, waiting: Self);
}

/// A file's format is read first and alone, since a newer one explains whatever else looks wrong.
#[derive(Deserialize)]
pub(super) struct Header {
    pub(super) format: u32,
}

#[derive(Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

pub(crate) struct FileShelf<T> {
    folder: PathBuf,
    /// The document as it should be, while not even the second file can be written.
    unwritten: Mutex<Option<T>>,
}

impl<T: Document> FileShelf<T> {
    pub(crate) const fn new(folder: PathBuf) -> Self {
        Self { folder, unwritten: Mutex::new(None) }
    }

    fn path(&self) -> PathBuf {
        self.folder.join(format!("{}.json", T::NAME))
    }

    fn waiting_path(&self) -> PathBuf {
        self.folder.join(format!("{}-waiting.json", T::NAME))
    }

    fn waiting(&self) -> impl Iterator<Item = T> + use<T> {
        let in_a_file = load(&self.waiting_path()).ok().and_then(|(content, _)| content);
        in_a_file.into_iter().chain(lock(&self.unwritten).clone())
    }

    /// Changes a file as it stands now, and again if another copy of the program got in between.
    fn change_file(&self, path: &Path, mut change: impl FnMut(&mut T)) -> Result<T, FileError> {
        for _ in 0..MOST_TRIES {
            let (content, bytes) = load(path)?;
            let mut file = Versioned { format: FORMAT, content: content.unwrap_or_default() };
            self.waiting().for_each(|waiting| T::catch_up(&mut file.content, waiting));
            change(&mut file.content);
            let text = serde_json::to_string(&file).map_err(|error| FileError::content(path, error))? + "\n";
            let existing = bytes.as_deref().map_or(Existing::Keep, Existing::ReplaceIfStill);
            match create_private(&self.folder).and_then(|()| atomic::write(path, &text, existing)) {
                Ok(()) => {
                    *lock(&self.unwritten) = None;
                    return Ok(file.content);
                }
                Err(error) if error.kind() == ErrorKind::AlreadyExists && self.folder.is_dir() => {}
                Err(error) => return Err(FileError::io(path, &error)),
            }
        }
        Err(FileError::content(path, "something else keeps changing it"))
    }
}

impl<T: Document> Shelf<T> for FileShelf<T> {
    fn read(&self) -> Kept<T> {
        let (mut content, failure) = match load::<T>(&self.path()) {
            Ok((content, _)) => (content.unwrap_or_default(), None),
            Err(error) => (T::default(), Some(error)),
        };
        self.waiting().for_each(|waiting| content.catch_up(waiting));
        Kept { content, failure }
    }

    fn update(&self, change: &mut dyn FnMut(&mut T)) -> Kept<T> {
        let failure = match self.change_file(&self.path(), &mut *change) {
            Ok(content) => {
                // If it cannot be removed, it is only added again, which changes nothing.
                let _ = fs::remove_file(self.waiting_path());
                return Kept { content, failure: None };
            }
            Err(error) => Some(error),
        };
        let mut content = self.read().content;
        change(&mut content);
        if self.change_file(&self.waiting_path(), |waiting| waiting.clone_from(&content)).is_err() {
            *lock(&self.unwritten) = Some(content.clone());
        }
        Kept { content, failure }
    }

    fn is_lasting(&self) -> bool {
        true
    }
}

/// A file's content and its bytes. One that is missing has neither, and one that is empty has no content.
fn load<T: Document>(path: &Path) -> Result<(Option<T>, Option<Vec<u8>>), FileError> {
    // Unlike a record it has no greatest length, since it grows for as long as someone plays.
    let bytes = match check_ordinary(path).and_then(|()| fs::read(path)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            return Ok((None, None));
        }
        bytes => bytes.map_err(|error| FileError::io(path, &error))?,
    };
    let damaged = |error: &dyn std::fmt::Display| {
        FileError::content(path, format!("it is damaged: {error}; mend it, or delete it to start afresh"))
    };
    let text = record::decode(&bytes).map_err(|error| damaged(&error))?;
    if text.trim().is_empty() {
        return Ok((None, Some(bytes)));
    }
    // A file as it was written here starts with its format, which spares a pass over years of results.
    if !text.starts_with(&format!("{{\"format\":{FORMAT},"))
        && serde_json::from_str::<Header>(&text).map_err(|error| damaged(&error))?.format != FORMAT
    {
        return Err(FileError::too_new(path));
    }
    Ok((Some(serde_json::from_str(&text).map_err(|error| damaged(&error))?), Some(bytes)))
}
