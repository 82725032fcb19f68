//! What is kept about the player, as JSON files beside the saved games.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::FileError;
use super::atomic::{self, Existing};
use super::folders::{create_private, data_folder};
use super::record_file::read_ordinary_file;
use crate::record;

const FORMAT: u32 = 1;
/// Each failed try means that another copy of the program has just succeeded.
const MOST_TRIES: usize = 200;

/// The contents of one file.
pub(crate) trait Document: Default + DeserializeOwned + Serialize {
    const FILE_NAME: &str;
}

#[derive(Deserialize, Serialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

#[derive(Clone, Debug)]
pub(crate) struct Profile {
    folder: PathBuf,
}

impl Profile {
    /// `None` for a user with no home.
    pub(crate) fn locate() -> Option<Self> {
        data_folder().map(Self::at)
    }

    pub(crate) const fn at(folder: PathBuf) -> Self {
        Self { folder }
    }

    pub(crate) fn read<T: Document>(&self) -> Result<T, FileError> {
        load(&self.folder.join(T::FILE_NAME)).map(|(content, _)| content)
    }

    /// Changes the file as it stands now, and again if another copy of the program got in between. One that cannot
    /// be read is left as it is.
    pub(crate) fn update<T: Document>(&self, mut change: impl FnMut(&mut T)) -> Result<T, FileError> {
        let path = self.folder.join(T::FILE_NAME);
        for _ in 0..MOST_TRIES {
            let (mut content, bytes) = load(&path)?;
            change(&mut content);
            let file = Versioned { format: FORMAT, content };
            let text = serde_json::to_string(&file).map_err(|error| FileError::content(&path, error))? + "\n";
            let existing = bytes.as_deref().map_or(Existing::Keep, Existing::ReplaceIfStill);
            match create_private(&self.folder).and_then(|()| atomic::write(&path, &text, existing)) {
                Ok(()) => return Ok(file.content),
                Err(error) if error.kind() == ErrorKind::AlreadyExists && self.folder.is_dir() => {}
                Err(error) => return Err(FileError::io(&path, &error)),
            }
        }
        Err(FileError::content(&path, "something else keeps changing it"))
    }
}

/// With the file's bytes, if there is one.
fn load<T: Document>(path: &Path) -> Result<(T, Option<Vec<u8>>), FileError> {
    let bytes = match read_ordinary_file(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok((T::default(), None)),
        bytes => bytes.map_err(|error| FileError::io(path, &error))?,
    };
    let text = record::decode(&bytes).map_err(|error| FileError::record(path, &error))?;
    let damaged = |error| FileError::content(path, format!("it is damaged: {error}"));
    // Read first and alone, since a newer format explains whatever else looks wrong.
    if serde_json::from_str::<Versioned<()>>(&text).map_err(damaged)?.format != FORMAT {
        return Err(FileError::content(path, "it was written by a newer version"));
    }
    Ok((serde_json::from_str(&text).map_err(damaged)?, Some(bytes)))
}
