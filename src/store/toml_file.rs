//! A TOML file whose mistakes are reported by line.

use std::fmt::Display;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::{FileError, read_ordinary_file};
use crate::record;
use crate::text::{printable, printable_path};

#[derive(Clone, Debug, Default)]
pub(crate) struct TomlFile {
    path: PathBuf,
    text: String,
}

impl TomlFile {
    pub(crate) fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text }
    }

    /// Accepts the same encodings and line ends as a record.
    pub(crate) fn read(path: &Path) -> Result<Self, FileError> {
        let bytes = read_ordinary_file(path).map_err(|error| FileError::io(path, &error))?;
        let text = record::decode(&bytes).map_err(|error| FileError::record(path, &error))?;
        // Text copied from a web page has non-breaking spaces, which TOML does not count as spaces.
        Ok(Self::new(path, text.replace('\u{a0}', " ")))
    }

    pub(crate) fn parse<T: DeserializeOwned>(&self) -> Result<T, FileError> {
        toml::from_str(&self.text)
            .map_err(|error| self.error_at(error.span().unwrap_or_default(), error.message()))
    }

    pub(crate) fn error_at(&self, place: Range<usize>, reason: impl Display) -> FileError {
        let line = self.text.bytes().take(place.start).filter(|&byte| byte == b'\n').count() + 1;
        FileError(format!(
            "{}, line {line}: {}",
            printable_path(&self.path),
            printable(reason.to_string().trim())
        ))
    }
}
