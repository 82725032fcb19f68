//! Why a record was refused.

use std::fmt;

use crate::text::quote;

/// A line of a record, for an error to point at.
#[derive(Clone, Debug, Eq, PartialEq)]
pub(super) struct Location {
    /// From 1, for a line of a file.
    pub(super) line: Option<usize>,
    /// Printable and short.
    pub(super) text: String,
}

impl Location {
    pub(super) fn new(line: impl Into<Option<usize>>, text: &str) -> Self {
        Self { line: line.into(), text: quote(text) }
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
pub(crate) struct RecordError {
    location: Option<Location>,
    reason: String,
    /// The key at fault, for a form to point at.
    pub(crate) key: Option<&'static str>,
}

impl RecordError {
    pub(super) fn at(location: impl Into<Option<Location>>, reason: impl ToString) -> Self {
        Self { location: location.into(), reason: reason.to_string(), key: None }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.location {
            Some(Location { line: Some(line), text }) => write!(f, "line {line}, {text}: {}", self.reason),
            Some(Location { line: None, text }) => write!(f, "{text}: {}", self.reason),
            None => f.write_str(&self.reason),
        }
    }
}
