//! Whether the first column is called 0 or 1.

use std::fmt;
use std::str::FromStr;

use crate::text::quote;

/// It changes how moves are read and shown, and never what is stored.
#[derive(Clone, Copy, Debug, Default, Eq, Hash, PartialEq)]
pub(crate) enum Numbering {
    #[default]
    FromZero,
    FromOne,
}

impl Numbering {
    pub(crate) const KEY: &str = "count-from";

    pub(crate) const fn first(self) -> u16 {
        self as u16
    }

    pub(crate) const fn other(self) -> Self {
        match self {
            Self::FromZero => Self::FromOne,
            Self::FromOne => Self::FromZero,
        }
    }
}

#[derive(Clone, Debug, Eq, PartialEq, thiserror::Error)]
#[error("count-from must be 0 or 1, not {}", quote(.0))]
pub(crate) struct ParseNumberingError(String);

impl FromStr for Numbering {
    type Err = ParseNumberingError;

    fn from_str(text: &str) -> Result<Self, ParseNumberingError> {
        match text.trim() {
            "0" => Ok(Self::FromZero),
            "1" => Ok(Self::FromOne),
            _ => Err(ParseNumberingError(text.into())),
        }
    }
}

impl fmt::Display for Numbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.first().fmt(f)
    }
}
