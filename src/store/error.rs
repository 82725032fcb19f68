//! Why a file could not be used.

use std::fmt::Display;
use std::io;
use std::path::Path;

use crate::record::RecordError;
use crate::text::{printable, printable_path};

/// What is wrong with a file, in one line that starts with its name.
#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) struct FileError(pub(super) String);

impl FileError {
    pub(crate) fn io(path: &Path, error: &io::Error) -> Self {
        Self(format!("{}: {}", printable_path(path), describe(error)))
    }

    pub(crate) fn content(path: &Path, reason: impl Display) -> Self {
        Self(format!("{}: {}", printable_path(path), printable(&reason.to_string())))
    }

    pub(super) fn too_new(path: &Path) -> Self {
        Self::content(path, "it was written by a newer version; upgrade to use it")
    }

    pub(super) fn record(path: &Path, error: &RecordError) -> Self {
        Self(format!("{}: {error}", printable_path(path)))
    }
}

/// The system's words for an error, without its number or the name of a temporary file.
fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    let words = printable(text.split(" (os error").next().unwrap_or_default());
    words.char_indices().map(|(index, c)| if index == 0 { c.to_ascii_lowercase() } else { c }).collect()
}
